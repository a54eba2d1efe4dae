"""Keys that are typed ahead, as on a slow link, each reach the screen that they were meant for.

Textual sends a key on to the focused widget and takes the next at once, which may be before
the first has opened or closed a dialog. Here, each waits until the last has had its effect.
"""

import asyncio
import contextlib
import re
from collections import deque

from textual import events
from textual.driver import Driver
from textual.message_pump import MessagePump

from regtui.ui.internals import DiffingApp, key_for

_ROUNDS = 3
"""A key, the message that its widget sends, and the callback that this leads to."""
_CLOSED_SECONDS = 1.0
_LONGEST_LINE = 200


class TypeAheadApp(DiffingApp):
    def __init__(self, driver: type[Driver] | None) -> None:
        super().__init__(driver, ansi_color=True)
        self._typed: deque[events.Event] = deque()
        self._feeding: asyncio.Task[None] | None = None

    async def before_input(self, event: events.Event) -> None:
        """Wait for anything else that this event should find in place. A screen may have a
        method of the same name."""
        if before_input := getattr(self.screen, "before_input", None):
            await before_input(event)

    def after_input(self) -> None:
        """Called once, when a burst of input has had all its effects."""

    @property
    def has_input(self) -> bool:
        return self._feeding is not None

    async def on_event(self, event: events.Event) -> None:
        hovering = isinstance(event, events.MouseMove) and not event.button
        if (
            not isinstance(event, events.InputEvent | events.Paste)
            or event.is_forwarded
            or hovering
        ):
            await super().on_event(event)
            return
        self._typed.append(event)
        self._feeding = self._feeding or asyncio.create_task(self._feed())

    async def _feed(self) -> None:
        try:
            while self._typed and self.return_code is None:
                event = self._next_event()
                screen = self.screen
                await self.before_input(event)
                if self.screen is not screen and self.screen.is_modal:
                    await self._caught_up()
                screen = self.screen
                if isinstance(event, events.Paste) and not getattr(screen, "TAKES_PROSE", False):
                    event.text = event.text.replace("\n", "")[:_LONGEST_LINE]
                await super().on_event(event)
                if event.is_forwarded or screen.is_modal or self.screen is not screen:
                    await self._caught_up()
            self.after_input()
        except Exception as fault:
            self.call_later(reraise, fault)
        finally:
            self._feeding = None

    def _next_event(self) -> events.Event:
        """No key takes Alt. But on a slow link, Escape and a letter arrive as Alt and that letter,
        so in a dialog they are read as the two. Even then, Alt+q does not quit."""
        event = self._typed.popleft()
        alt = isinstance(event, events.Key) and re.fullmatch(r"alt\+(.)", event.key)
        if not alt or not self.screen.is_modal:
            return event
        if alt[1] != "q":
            self._typed.appendleft(key_for(alt[1]))
        return events.Key("escape", None)

    async def _caught_up(self) -> None:
        rounds = 0
        while rounds < _ROUNDS and self.return_code is None:
            screen = self.screen
            for node in (screen, *screen.walk_children(reverse=True), screen, self):
                await _emptied(node)
            rounds = rounds + 1 if self.screen is screen else 0


async def _emptied(node: MessagePump) -> None:
    """Wait until a node has handled the messages that it now has, or has closed."""
    done = asyncio.Event()
    if node.call_later(done.set):
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_CLOSED_SECONDS):
                await done.wait()


def reraise(fault: Exception) -> None:
    """For `call_later`: a fault that is raised in the app's own loop ends the app."""
    raise fault
