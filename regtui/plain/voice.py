"""Standard input and output, a whole line at a time."""

import os
import sys
import time
from contextlib import suppress
from functools import cache
from importlib import import_module

from regtui.engine.progress import Tick
from regtui.errors import InputError
from regtui.plain.wording import spoken
from regtui.render.theme import Theme

_LONGEST_LINE = 10_000
_TOO_LONG = f"that line was ignored, as it has over {_LONGEST_LINE:,} bytes"
_PATIENT_SECONDS, _REMINDER_SECONDS = 2.0, 10.0


class Voice:
    def __init__(self, theme: Theme) -> None:
        self.theme = theme

    def say(self, *texts: str) -> None:
        lines = (spoken(line) for text in texts for line in text.splitlines())
        self.quote(*filter(None, lines))

    def quote(self, *lines: str) -> None:
        """For what must not be reworded: code, a path, or the learner's own words."""
        for line in lines:
            print(self.theme.text(line), flush=True)

    def ask(self, prompt: str) -> str:
        """The next line of input. At its end, or if it says quit, an EOFError."""
        prompt = self.theme.text(spoken(prompt))
        at_terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
        reply = (_edited_line if at_terminal else _piped_line)(prompt).lstrip("\ufeff").strip()
        if reply.lower() in ("q", "quit"):
            raise EOFError
        return reply

    def patience(self) -> Tick:
        """A tick that breaks a long silence now and then."""
        due = time.monotonic() + _PATIENT_SECONDS

        def tick(done: int, total: int) -> None:
            nonlocal due
            if time.monotonic() > due:
                due = time.monotonic() + _REMINDER_SECONDS
                self.say("Working.")

        return tick


@cache
def _allow_editing() -> None:
    """Told that the terminal is dumb, readline edits with backspaces and writes no escapes."""
    os.environ["TERM"] = "dumb"
    with suppress(ImportError):  # Windows has none, and its console edits lines itself
        import_module("readline")


def _edited_line(prompt: str) -> str:
    _allow_editing()
    try:
        line = input(f"{prompt} ").encode(errors="replace")
    except UnicodeDecodeError:
        raise InputError("that line was ignored, as it could not be decoded") from None
    except OSError:  # the terminal has gone
        raise EOFError from None
    if len(line) < _LONGEST_LINE:
        return line.decode()
    raise InputError(_TOO_LONG)


def _piped_line(prompt: str) -> str:
    print(prompt, flush=True)
    line = _read()
    if len(line) < _LONGEST_LINE:
        return line.decode(sys.stdin.encoding, "replace")
    while not line.endswith(b"\n"):
        line = _read()
    raise InputError(_TOO_LONG)


def _read() -> bytes:
    try:
        line = sys.stdin.buffer.readline(_LONGEST_LINE) if sys.stdin else b""
    except OSError:
        line = b""
    if not line:
        raise EOFError
    return line
