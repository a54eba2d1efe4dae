"""The app: it looks for saves, and has the worker check one file at a time."""

from functools import partial
from pathlib import Path

from textual.driver import Driver

from regtui.errors import InputError
from regtui.practice.catalogue import Exercise
from regtui.practice.checker import check
from regtui.practice.outcome import CheckOutcome
from regtui.practice.watch import Watch
from regtui.render.theme import Theme
from regtui.ui.practice.screen import PracticeScreen
from regtui.ui.themed_app import ThemedApp
from regtui.ui.worker import Job

_LOOK_SECONDS = 0.2
"""Files are polled, since a home folder on NFS sends no word of a change."""


class PracticeApp(ThemedApp):
    CSS_PATH = "../app.tcss"

    def __init__(self, folder: Path, theme: Theme, driver: type[Driver] | None = None) -> None:
        super().__init__(theme, driver)
        self.files = Watch(folder)
        self._screen = PracticeScreen(self.files, theme)
        self._checking: tuple[Exercise, Job[CheckOutcome]] | None = None

    def on_mount(self) -> None:
        self.push_screen(self._screen)
        self.set_interval(_LOOK_SECONDS, self._look)
        self._go_on()

    def after_input(self) -> None:
        if self.files.notice_saves():  # in the editor that a key opened, or by a reset
            self._cancel()
        self._go_on()

    def _look(self) -> None:
        if not self.has_input and self.files.notice_saves():
            self._screen.result.notice = ""
            self._cancel()
            self._go_on()

    def _cancel(self) -> None:
        if self._checking:
            self._checking[1].cancel()
        self._checking = None

    def _go_on(self) -> None:
        """Start the check that is due, in place of any other, and show how things stand."""
        if (due := self.files.due()) and not (self._checking and self._checking[0] is due):
            self._cancel()
            job = Job(partial(check, due, self.files.folder), partial(self._receive, due))
            self._checking = due, self.worker.submit(job)
        self._screen.redraw()

    def _receive(self, exercise: Exercise, result: CheckOutcome | InputError) -> None:
        outcome = result if isinstance(result, CheckOutcome) else CheckOutcome(False, str(result))
        self.files.record(exercise, outcome)
        self._checking = None
        self._go_on()
