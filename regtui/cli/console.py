"""What kind of terminal or pipe regtui was started on, and plain output to it."""

import os
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from regtui.engine.progress import Tick
from regtui.render.theme import Theme
from regtui.spelling import shortened

PLAIN_HELP = "run line by line, with typed commands, as for a screen reader"
PLAIN_PAGE_HELP = "print whole lines, with no drawn characters, as for a screen reader"

_NARROWEST, _WIDEST = 40, 240
_TERMINAL = Path("/dev/tty")
_OVERLONG = re.compile(r"(?<!\S)\S{300,}")
_WINDOWS = sys.platform == "win32"


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()


def _is_served() -> bool:
    """`textual serve` runs the app on pipes, and names the driver that talks to the browser."""
    return "web_driver" in os.environ.get("TEXTUAL_DRIVER", "")


def can_open_app(file_piped_in: bool = False) -> bool:
    """Keys come from standard input or, if a file is piped in there, from the terminal itself."""
    capable = os.environ.get("TERM", "xterm" * _WINDOWS) not in ("", "dumb", "unknown")
    keyboard = is_terminal(sys.stdin) or (file_piped_in and _has_terminal())
    return _is_served() or (capable and is_terminal(sys.stdout) and keyboard)


def can_only_converse() -> bool:
    """Someone is at a terminal that the app cannot use, such as one with TERM=dumb."""
    return is_terminal(sys.stdin) and is_terminal(sys.stdout) and not can_open_app()


def _has_terminal() -> bool:
    try:
        os.close(os.open(_TERMINAL, os.O_RDWR))
    except OSError:
        return False
    return True


def take_back_keyboard() -> None:
    """Once a piped file has been read, make the terminal standard input again, if there is one."""
    with suppress(OSError), _TERMINAL.open("r+b", buffering=0) as terminal:
        os.dup2(terminal.fileno(), sys.stdin.fileno())


def _locale_may_be_utf8() -> bool:
    """Go by the locale's name: ssh often passes on one that the host has not installed."""
    ctype = os.environ.get("LC_CTYPE", "")
    if ctype == "C.UTF-8" and sys.flags.utf8_mode:
        ctype = ""  # Python wrote that itself, on finding no locale that it could use
    name = os.environ.get("LC_ALL") or ctype or os.environ.get("LANG", "")
    if "." in name:
        return "utf8" in name.lower().replace("-", "")
    return _WINDOWS or name not in ("", "C", "POSIX")  # such as en_IN; the encoding will tell


def theme_for(ascii_only: bool) -> Theme:
    encoding = getattr(sys.stdout, "encoding", None) or ""
    utf8 = _locale_may_be_utf8() and encoding.lower().replace("-", "") == "utf8"
    if ascii_only or not (utf8 or _is_served()):
        return Theme.ASCII
    return Theme.CONSOLE if os.environ.get("TERM", "").startswith(("linux", "vt")) else Theme.FULL


def text_width() -> int:
    return min(max(shutil.get_terminal_size().columns, _NARROWEST), _WIDEST) - 1


def complain(message: str) -> None:
    """One line on stderr, in which no character can act on the terminal."""
    message = _OVERLONG.sub(lambda word: shortened(word[0], 60) + word[0][-2:], message)
    if sys.stderr:
        print("regtui: " + theme_for("--ascii" in sys.argv).text(message), file=sys.stderr)


def is_watched() -> bool:
    """Whether stderr is a terminal on which a bar can be drawn."""
    return (
        is_terminal(sys.stderr) and os.environ.get("TERM") != "dumb" and "--plain" not in sys.argv
    )


@contextmanager
def progress(label: str) -> Iterator[Tick]:
    """A tick that keeps a bar on stderr, if someone is watching it, and wipes it after."""
    watched, shown = is_watched(), ""
    label = theme_for(ascii_only=True).text(label)[:40] if watched else label

    def tick(done: int, total: int) -> None:
        nonlocal shown
        filled = 20 * min(done, total) // max(total, 1)
        if watched and (bar := f"{label} [{'#' * filled:<20}] {5 * filled}%") != shown:
            shown = bar
            print("\r" + bar.ljust(len(label) + 28), end="", file=sys.stderr, flush=True)

    try:
        yield tick
    finally:
        if shown:
            print("\r" + " " * (len(label) + 28) + "\r", end="", file=sys.stderr, flush=True)
