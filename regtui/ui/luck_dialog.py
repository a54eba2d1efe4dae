"""Is it luck? The spread over many seeds, drawn as the results come in."""

from collections.abc import Callable
from dataclasses import replace

from regtui.concepts import luck
from regtui.concepts.concept import Concept, Request
from regtui.controls import SEED
from regtui.engine.progress import Tick
from regtui.render.lines import TITLE, Line, at_least, wrapped
from regtui.render.page import printed_views, verdict_lines
from regtui.render.theme import Theme
from regtui.scene import Role
from regtui.spelling import counted
from regtui.ui.dialogs import Hint, Reader, progress_bar
from regtui.ui.loader import Loader

_SENTENCE_ROWS = 3


class LuckDialog(Reader):
    def __init__(
        self, opener: str, concept: Concept, request: Request, on_change: Callable[[], None]
    ) -> None:
        super().__init__(opener, self._so_far)
        self._headline = concept.scenario(request.settings).luck
        self._first = request.settings[SEED]
        self._runs: list[luck.Run] = []
        # Other seeds have other test sets, and nobody asked to open those.
        request = replace(request, test_open=False)

        def job(tick: Tick) -> None:
            def report(*_: int) -> None:
                tick(len(self._runs), luck.DEFAULT_SEEDS)

            report()
            for run in luck.runs(concept, replace(request, tick=report), luck.DEFAULT_SEEDS):
                report()
                self._runs.append(run)

        self._loader: Loader[None] = Loader(on_change)
        self._loader.start(job)

    def press(self, key: str) -> None:
        if self._loader.progress is None:
            super().press(key)
        self._loader.cancel()

    def close(self) -> None:
        self._loader.cancel()
        super().close()

    def lines(self, width: int, height: int, theme: Theme) -> list[Line]:
        _ = self._loader.result  # raises, if the thread met a fault
        self.lay_out_again()
        return super().lines(width, height, theme)

    def _so_far(self, width: int, theme: Theme) -> list[Line]:
        runs, progress = self._runs.copy(), self._loader.progress
        done = f"The same settings on {counted(len(runs), 'seed')}, from seed {self._first}"
        head: list[Line] = [[("Is it luck? ", TITLE), (done, Role.PLAIN)], []]
        if progress is not None:
            head[0] = progress_bar("Is it luck? Trying seeds", progress, width, theme)
        if self._loader.problem or not runs:
            return head + wrapped(self._loader.problem, width, theme)
        scene = luck.spread(runs, self._headline)
        sentence = at_least(verdict_lines(scene.verdict, width, theme), _SENTENCE_ROWS)
        return [*head, *sentence, *printed_views(scene.views, width, theme)[:-1]]

    def hints(self) -> list[Hint]:
        return super().hints() if self._loader.progress is None else [("any key", "stop")]
