"""A Textual driver for a shared machine at the end of a poor link.

It has no threads and no polling, so an idle app uses no CPU. It sends only the cells that
changed, and skips frames while the terminal is behind. It ends the app when the terminal goes
away, and puts the terminal back on every exit.
"""

import asyncio
import contextlib
import os
import select
import signal
import termios
import time
from collections.abc import Iterable
from typing import Any

from rich.segment import Segment
from textual import events
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from regtui.ui.terminal.cell_diff import CellDiff
from regtui.ui.terminal.key_reader import KeyReader

_INPUT, _OUTPUT = 0, 1
# The alternate screen, no cursor, no wrapping, and brackets around a paste; then their undoing.
_ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h"
# The screen is wiped first, as tmux would spill one that has grown over the shell's.
_LEAVE = "\x1b[m\x1b[2J\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l"
# Reports of clicks and drags, but not of every move.
_TAKE_MOUSE, _LEAVE_MOUSE = "\x1b[?1002h\x1b[?1006h", "\x1b[?1006l\x1b[?1002l"
_ESCAPE_SECONDS, _RESIZE_SECONDS, _LAST_WRITE_SECONDS = 0.05, 0.1, 1.0
_FATAL_SIGNALS = (signal.SIGTERM, signal.SIGHUP, signal.SIGINT, signal.SIGQUIT)


class LinkDriver(Driver):
    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self.app, self.loop = app, asyncio.get_running_loop()
        self.cell_diff = CellDiff(colour=not os.environ.get("NO_COLOR"))
        self._keys = KeyReader()
        self._unsent = b""
        self._escape_timer: asyncio.TimerHandle | None = None
        self._saved: list[Any] | None = None

    def start_application_mode(self) -> None:
        # Wait for `fg` before catching any signal, or `kill` could not end a stopped job.
        with contextlib.suppress(termios.error):
            termios.tcdrain(_INPUT)
        for number in _FATAL_SIGNALS:
            self.loop.add_signal_handler(number, self._end, 128 + number)
        self.loop.add_signal_handler(signal.SIGWINCH, self._repaint)
        self.loop.add_signal_handler(signal.SIGTSTP, self._suspend)
        self.loop.add_signal_handler(signal.SIGCONT, self._take_terminal)
        self._take_terminal()

    def _take_terminal(self) -> None:
        try:
            termios.tcdrain(_INPUT)  # in the background, this stops the process until `fg`
            self._saved = self._saved or termios.tcgetattr(_INPUT)
            modes = termios.tcgetattr(_INPUT)
            modes[0] &= ~(termios.IXON | termios.IXOFF | termios.ICRNL | termios.INLCR)
            modes[3] &= ~(termios.ECHO | termios.ICANON | termios.IEXTEN | termios.ISIG)
            modes[6][termios.VMIN], modes[6][termios.VTIME] = 1, 0
            termios.tcsetattr(_INPUT, termios.TCSANOW, modes)
        except termios.error:
            self._end(128 + signal.SIGHUP)
            return
        os.set_blocking(_OUTPUT, False)
        self.loop.add_reader(_INPUT, self._read)
        self.write(_ENTER + _TAKE_MOUSE * self._mouse)
        self._repaint()

    def _repaint(self) -> None:
        with contextlib.suppress(OSError):
            columns, rows = os.get_terminal_size(_OUTPUT)
            size = Size(columns or 80, rows or 24)
            self.cell_diff.reset(*size)
            self.app.post_message(events.Resize(size, size))
            # A new size brings a new frame. If the size is the same, send the old one again.
            self.loop.call_later(_RESIZE_SECONDS, self.flush)

    def _read(self) -> None:
        try:
            data = os.read(_INPUT, 1 << 16)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if not data:
            self._end(128 + signal.SIGHUP)
            return
        if self._escape_timer:
            self._escape_timer.cancel()
        self._press(self._keys.feed(data, time.monotonic()))
        if self._keys.waiting:
            self._escape_timer = self.loop.call_later(
                _ESCAPE_SECONDS, lambda: self._press(self._keys.pause())
            )

    def _press(self, found: list[Message]) -> None:
        for event in found:
            key = event.key if isinstance(event, events.Key) else ""
            if key == "ctrl+z":
                self._suspend()
            elif key == "ctrl+l":
                self._repaint()
            elif self._mouse or not isinstance(event, events.MouseEvent):
                event.set_sender(self.app)
                self.app.post_message(event)

    def paint(self, frame: Iterable[Segment]) -> None:
        """Show the compositor's frame: runs of text, each after a control that moves the cursor."""
        x = y = 0
        for text, style, control in frame:
            if control:
                x, y = (int(place) for place in control[0][1:])
            elif text != "\n":
                x = self.cell_diff.put(x, y, text, style)
        self.flush()

    def write(self, data: str) -> None:
        self._unsent += data.encode(errors="replace")
        self.flush()

    def flush(self) -> None:
        """Send what the terminal will take. A new frame waits until the last has gone."""
        if self._saved is None:
            return
        try:
            while unsent := self._unsent or self.cell_diff.changes().encode(errors="replace"):
                self._unsent = unsent
                self._unsent = unsent[os.write(_OUTPUT, unsent) :]
        except BlockingIOError:
            self.loop.add_writer(_OUTPUT, self.flush)
            return
        except OSError:
            self._end(128 + signal.SIGHUP)
        self.loop.remove_writer(_OUTPUT)

    def _end(self, status: int) -> None:
        self.disable_input()
        self.app.exit(return_code=status)

    @property
    def can_suspend(self) -> bool:
        return True

    def suspend_application_mode(self) -> None:
        """Give the terminal and its signals to the shell, or to an editor."""
        self.stop_application_mode()
        for number in (*_FATAL_SIGNALS, signal.SIGTSTP):
            self.loop.remove_signal_handler(number)

    def _suspend(self) -> None:
        self.suspend_application_mode()
        os.killpg(0, signal.SIGTSTP)
        self.start_application_mode()

    def disable_input(self) -> None:
        self.loop.remove_reader(_INPUT)

    def stop_application_mode(self) -> None:
        saved, self._saved = self._saved, None
        if saved is None:
            return
        self.disable_input()
        self.loop.remove_writer(_OUTPUT)
        self.loop.remove_signal_handler(signal.SIGCONT)
        unsent, self._unsent = self._unsent + (_LEAVE_MOUSE * self._mouse + _LEAVE).encode(), b""
        deadline = time.monotonic() + _LAST_WRITE_SECONDS
        with contextlib.suppress(OSError):
            while unsent and (left := deadline - time.monotonic()) > 0:
                if select.select([], [_OUTPUT], [], left)[1]:
                    unsent = unsent[os.write(_OUTPUT, unsent) :]
        with contextlib.suppress(OSError, termios.error):
            os.set_blocking(_OUTPUT, True)
            termios.tcsetattr(_INPUT, termios.TCSANOW, saved)
            termios.tcflush(_INPUT, termios.TCIFLUSH)
