"""Pages to read: help, the explanation of a scene, and its spread over many seeds."""

from dataclasses import replace
from typing import Any

from regtui.concepts import luck
from regtui.concepts.explain import Section, explanation
from regtui.concepts.tabs import TABS
from regtui.controls import SEED
from regtui.engine.progress import Tick
from regtui.errors import InputError
from regtui.render.lines import Line, at_least, wrapped
from regtui.render.page import printed_views
from regtui.render.readout import progress_bar
from regtui.scene import Role
from regtui.spelling import counted
from regtui.ui.explorer import Explorer
from regtui.ui.screens.page import Page
from regtui.ui.screens.page_text import explain_text, help_text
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
    def __init__(self, explorer: Explorer, worker: Worker) -> None:
        self._sections: list[Section] = []
        session = explorer.session
        super().__init__(explorer, worker, f"{TABS[session.tab]}, {session.scenario.name}", "e")

    def work(self, tick: Tick) -> None:
        self._sections = explanation(self.concept, self.request(tick), tick)

    def lines(self, width: int) -> list[Line]:
        theme = self.explorer.theme
        if self.progress is not None:
            return [progress_bar("Working", self.progress, width, theme)]
        return wrapped(self.problem, width, theme) or explain_text(self._sections, width, theme)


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
