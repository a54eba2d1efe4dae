"""Pages to read: help, the explanation of a scene, and its spread over many seeds."""

import asyncio
import shlex
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from regtui.concepts import luck
from regtui.concepts.explain import EXACT, RECIPE, Section, explanation
from regtui.concepts.tabs import TABS
from regtui.controls import SEED
from regtui.engine.progress import Tick
from regtui.errors import InputError
from regtui.new_files import cannot_write, unused_path
from regtui.render.lines import Line, at_least, wrapped
from regtui.render.page import printed_views
from regtui.render.readout import progress_bar
from regtui.scene import Role
from regtui.spelling import counted
from regtui.ui.explorer import Explorer
from regtui.ui.screens.dialog import QUIT
from regtui.ui.screens.page import Page
from regtui.ui.screens.page_text import explain_text, help_text
from regtui.ui.widgets.notice import Notice
from regtui.ui.worker import QUICK_SECONDS, Job, Worker

_SENTENCE_ROWS = 3


class HelpPage(Page):
    def __init__(self, explorer: Explorer) -> None:
        super().__init__(explorer.theme, "Help", "?")
        self.explorer = explorer

    def lines(self, width: int) -> list[Line]:
        explorer = self.explorer
        return help_text(explorer.session, explorer.grip is not None, width, explorer.theme)


class WorkedOutPage(Page):
    """A page whose content comes from the worker."""

    def __init__(self, explorer: Explorer, worker: Worker, title: str, opener: str) -> None:
        super().__init__(explorer.theme, title, opener)
        self.explorer = explorer
        self.concept, self.request = explorer.session.concept, explorer.session.request_job()
        self.progress: float | None = None
        self.problem = ""
        self.job: Job[Any] | None = worker.submit(Job(self.work, self._finish, self.advance))

    def work(self, tick: Tick) -> None:
        raise NotImplementedError

    def on_mount(self) -> None:
        self.set_timer(QUICK_SECONDS, lambda: self.advance(self.progress or 0.0))

    def on_screen_suspend(self) -> None:
        if self.job:
            self.job.cancel()

    def advance(self, share: float) -> None:
        self.progress = share if self.job else None
        self.text.redraw()

    def _finish(self, result: InputError | None) -> None:
        self.problem = str(result or "")
        self.action_stop()

    def action_stop(self) -> None:
        self.on_screen_suspend()
        self.job, self.stoppable = None, False
        self.advance(1.0)
        self.refresh_bindings()


class ExplainPage(WorkedOutPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        *Page.BINDINGS[:-1],
        Binding("w", "write('usual')", "save the usual code", priority=True),
        Binding("W", "write('scene')", "save this scene's", priority=True),
        QUIT,
    ]

    def __init__(self, explorer: Explorer, worker: Worker) -> None:
        self._sections: list[Section] = []
        session = explorer.session
        super().__init__(explorer, worker, f"{TABS[session.tab]}, {session.scenario.name}", "e")
        self._notice = Notice(explorer)

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield self._notice

    def work(self, tick: Tick) -> None:
        self._sections = explanation(self.concept, self.request(tick), tick)

    def lines(self, width: int) -> list[Line]:
        theme = self.explorer.theme
        if self.progress is not None:
            return [progress_bar("Working", self.progress, width, theme)]
        return wrapped(self.problem, width, theme) or explain_text(self._sections, width, theme)

    async def before_input(self, event: events.Event) -> None:
        """A key that is typed ahead must find the code there."""
        while getattr(event, "key", "") in ("w", "W") and self.job:
            await asyncio.sleep(QUICK_SECONDS)
        self._tell("")

    def _tell(self, notice: str) -> None:
        self.explorer.notice = notice
        self._notice.redraw()

    def action_write(self, which: str) -> None:
        heading = RECIPE if which == "usual" else EXACT
        lines = next((s.parts for s in self._sections if s.heading == heading), None)
        if lines is None:
            self._tell("This page has no such code.")
            return
        path = unused_path(Path(f"regtui_{self.concept.name}_{which}.py").absolute())
        try:
            path.write_text("\n".join(lines) + "\n", "utf-8")
        except OSError as error:
            self._tell(f"Nothing was saved: {cannot_write(path, error)}.")
        else:
            self._tell(f"Saved. Run it with: {shlex.join([sys.executable, str(path)])}")


class LuckPage(WorkedOutPage):
    """The spread over many seeds, drawn as the results come in."""

    def __init__(self, explorer: Explorer, worker: Worker) -> None:
        self._runs: list[luck.Run] = []
        self._first, self._headline = (
            explorer.session.settings[SEED],
            explorer.session.scenario.luck,
        )
        super().__init__(explorer, worker, "Is it luck?", "m")
        self.stoppable = True

    def work(self, tick: Tick) -> None:
        def report(*_: int) -> None:
            tick(len(self._runs), luck.DEFAULT_SEEDS)

        # Other seeds have other test sets, and nobody asked to open those.
        request = replace(self.request(report), test_open=False)
        for run in luck.runs(self.concept, request, luck.DEFAULT_SEEDS):
            report()
            self._runs.append(run)

    def lines(self, width: int) -> list[Line]:
        theme, runs = self.explorer.theme, self._runs.copy()
        done = f"The same settings on {counted(len(runs), 'seed')}, from seed {self._first}"
        head = [*wrapped((done, Role.FAINT), width, theme), []]
        if self.job:
            head = [progress_bar("Trying seeds", self.progress or 0.0, width, theme), []]
        if self.problem or not runs:
            return head + wrapped(self.problem, width, theme)
        scene = luck.spread(runs, self._headline)
        sentence = at_least(wrapped(scene.verdict.text, width, theme), _SENTENCE_ROWS)
        return [*head, *sentence, *printed_views(scene.views, width, theme)[:-1]]
