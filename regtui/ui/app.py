"""The Textual app: it has the scene built after each burst of keys, and shows its tab's screen."""

from __future__ import annotations

import asyncio
import contextlib
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from textual import events
from textual.driver import Driver

from regtui.errors import InputError
from regtui.render.theme import Theme
from regtui.scene import Scene
from regtui.ui import player
from regtui.ui.explorer import Explorer
from regtui.ui.inks import Inks
from regtui.ui.look_ahead import LookAhead
from regtui.ui.screens.concept import ConceptScreen
from regtui.ui.themed_app import ThemedApp
from regtui.ui.worker import QUICK_SECONDS, Job

if TYPE_CHECKING:
    from regtui.lessons.play.card import Card

_PAUSE_SECONDS = 0.1
_ECHO_SECONDS = 0.015
"""A key whose scene takes longer than this is first answered by its control alone."""


class Regtui(ThemedApp):
    def __init__(
        self, explorer: Explorer, driver: type[Driver] | None = None, exam: bool = False
    ) -> None:
        super().__init__(explorer.theme, driver)
        self.explorer = explorer
        shades = self.console.color_system in ("256", "truecolor") and not self.no_color
        if explorer.theme is Theme.FULL and shades:
            explorer.theme = Theme.SHADED
        self._job: Job[Any] | None = None
        self._built = asyncio.Event()
        self._slow_from = 0.0
        """When the progress bar is due, on the clock that events carry."""
        self._timer: asyncio.TimerHandle | None = None
        self._frame_timer: asyncio.TimerHandle | None = None
        self._opens_exam = exam
        self._ahead = LookAhead(explorer, self.worker)

    def on_mount(self) -> None:
        self._build()
        if not self.explorer.working:
            self._show()

    def on_unmount(self) -> None:
        self.explorer.close()

    async def before_input(self, event: events.Event) -> None:
        if isinstance(self.screen, Inks):
            self._show()
        await super().before_input(event)
        screen, explorer = self.screen, self.explorer
        if (
            isinstance(event, events.Key | events.MouseDown)
            and getattr(event, "key", "") != "space"
        ):
            explorer.pause()
        if isinstance(screen, ConceptScreen) and isinstance(event, events.Key):
            if patience := screen.patience_for(event.key):
                await self._scene_meant_by(event, patience)
            explorer.told_not_yet &= event.key == "enter"
        if (card := explorer.card) and card.wants_text and not explorer.lesson.offered_box:
            self._show()  # keys that were typed ahead are meant for its box
        if isinstance(event, events.Key | events.MouseDown):
            explorer.notice = ""

    async def _scene_meant_by(self, key: events.Key, patience: float) -> None:
        """A key that was typed before any progress bar was meant for the scene to come."""
        self._build()
        if self.explorer.working and key.time < self._slow_from:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(key.time + patience - time.monotonic()):
                    await self._built.wait()

    def after_input(self) -> None:
        self._build()
        if not self.explorer.working or time.monotonic() >= self._slow_from:
            self._show()
        self._await_frame()

    def _await_frame(self) -> None:
        if self._frame_timer:
            self._frame_timer.cancel()
        if (film := self.explorer.film) and film.running:
            loop, wait = asyncio.get_running_loop(), film.wait(time.monotonic())
            self._frame_timer = loop.call_later(wait, self.call_later, self._next_frame)

    def _next_frame(self) -> None:
        if not self.has_input:
            player.next_frame(self.explorer)
            self._build()
            self._await_frame()

    def _build(self) -> None:
        """Start the job that the latest changes call for, in place of any other."""
        explorer, was_working = self.explorer, self.explorer.working
        if self._job and (explorer.stale or not was_working):
            self._job.cancel()
        if not explorer.stale or not (work := explorer.job()):
            return
        self._built.clear()
        self._ahead.cancel()
        self._job = self.worker.submit(Job(work, self._receive, self._advance, explorer.look_at))
        if not was_working:  # a held key must not put the progress bar off for ever
            self._slow_from = time.monotonic() + QUICK_SECONDS
            self._after(_ECHO_SECONDS, self._echo)

    def _receive(self, result: Scene | Card | Callable[[], None] | InputError) -> None:
        if self.explorer.working and not self.explorer.stale:
            self.explorer.receive(result)
        if time.monotonic() >= self._slow_from:
            self.explorer.last_step = None  # slow work is not done on a guess
        player.play_if_asked(self.explorer)
        self._await_frame()
        self._build()
        if not self.explorer.working:
            self._built.set()
            if not self.has_input:
                self._show()

    def _echo(self) -> None:
        if not self.explorer.working or self.explorer.playing:
            return
        self._after(self._slow_from - time.monotonic(), self._show)
        if isinstance(self.screen, ConceptScreen) and self.explorer.scene:
            self.screen.redraw_controls()
        elif not isinstance(self.screen, Inks):
            self._show()

    def _advance(self, share: float) -> None:
        self.explorer.progress = share
        self._show()

    def _after(self, seconds: float, callback: Callable[[], None]) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, self.call_later, callback)

    def _screen_for(self, tab: str) -> ConceptScreen:
        name = tab or "no tab"
        if not self.is_screen_installed(name):
            self.install_screen(ConceptScreen(tab, self.explorer, self.worker), name)
        return self.get_screen(name, ConceptScreen)

    def _show(self) -> None:
        explorer = self.explorer
        if self.return_code is not None:
            return
        if explorer.guide and (told := explorer.guide.take_notices()):
            explorer.notice = told
        shown, wanted = self.screen_stack[1:2], self._screen_for(explorer.session.tab)
        if not shown:
            self.push_screen(wanted)
            if explorer.unchosen:
                wanted.action_columns()
            elif self._opens_exam:
                wanted.action_exam()
        elif shown == [self.screen]:  # under a dialog, another tab waits for that to close
            self.switch_screen(wanted)
        if wanted in self.screen_stack:
            wanted.redraw()
            wanted.offer_box()
        if not explorer.working and not explorer.playing:
            self._after(_PAUSE_SECONDS, self._look_ahead)

    def _look_ahead(self) -> None:
        if (
            isinstance(self.screen, ConceptScreen)
            and self.explorer.current
            and not self.explorer.playing
        ):
            self._ahead.cancel()
            self._ahead.one_step_on(self.screen.views)
            self._ahead.next_tab(self.screen.views, self._mount_ahead)

    def _mount_ahead(self, tab: str) -> None:
        self.mount_unseen(self._screen_for(tab))
