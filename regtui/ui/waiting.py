"""A page whose content may take a while to work out."""

from collections.abc import Callable
from typing import Generic, TypeVar

from regtui.engine.progress import Tick
from regtui.render.lines import Line, wrapped
from regtui.render.theme import Theme
from regtui.ui.dialogs import Reader, progress_bar
from regtui.ui.loader import Loader

T = TypeVar("T")


class WaitingReader(Reader, Generic[T]):
    def __init__(
        self,
        opener: str,
        job: Callable[[Tick], T],
        page: Callable[[T, int, Theme], list[Line]],
        on_change: Callable[[], None],
    ) -> None:
        def laid_out(width: int, theme: Theme) -> list[Line]:
            content = self._loader.result
            if content is None:
                return wrapped(self._loader.problem, width, theme)
            return page(content, width, theme)

        super().__init__(opener, laid_out)
        self._loader: Loader[T] = Loader(on_change)
        self._loader.start(job)

    def lines(self, width: int, height: int, theme: Theme) -> list[Line]:
        if self._loader.progress is not None:
            return [progress_bar("Working", self._loader.progress, width, theme)]
        return super().lines(width, height, theme)

    def close(self) -> None:
        self._loader.cancel()
        super().close()
