"""Standard input and output, a whole line at a time."""

import sys
import time

from regtui.engine.progress import Tick
from regtui.errors import InputError
from regtui.plain.wording import spoken
from regtui.render.theme import Theme

_LONGEST_LINE = 10_000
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
        echoes = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
        print(self.theme.text(spoken(prompt)), end=" " if echoes else "\n", flush=True)
        line = _read()
        if len(line) < _LONGEST_LINE:
            reply = line.decode(sys.stdin.encoding, "replace").lstrip("\ufeff").strip()
            if reply.lower() in ("q", "quit"):
                raise EOFError
            return reply
        while not line.endswith(b"\n"):
            line = _read()
        raise InputError(f"that line was ignored, as it has over {_LONGEST_LINE:,} bytes")

    def patience(self) -> Tick:
        """A tick that breaks a long silence now and then."""
        due = time.monotonic() + _PATIENT_SECONDS

        def tick(done: int, total: int) -> None:
            nonlocal due
            if time.monotonic() > due:
                due = time.monotonic() + _REMINDER_SECONDS
                self.say("Working.")

        return tick


def _read() -> bytes:
    try:
        line = sys.stdin.buffer.readline(_LONGEST_LINE) if sys.stdin else b""
    except OSError:  # the terminal has gone
        line = b""
    if not line:
        raise EOFError
    return line
