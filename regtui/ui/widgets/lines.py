"""The base of regtui's own widgets: Textual's Line API over ready-made lines."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from rich.segment import Segment
from textual import events
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from regtui.render.lines import Line
from regtui.ui.explorer import Explorer
from regtui.ui.inks import Inks

_NARROWEST = 16
"""In less room than this, lines are drawn at this width and cropped."""


@dataclass(frozen=True)
class Target:
    """Cells that answer the mouse."""

    row: int
    columns: range
    act: Callable[[], object]
    drags: bool = False


class Lines(Widget):
    """It repaints only the rows that changed. It has no border, padding or background."""

    FILLS: ClassVar[bool] = False
    """Whether it draws to the height that it is given. If not, its lines set its height."""

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.targets: list[Target] = []
        self._lines: list[Line] = []
        self._strips: dict[int, Strip] = {}
        self._drawn_at: Size | None = None
        self._covered = False

    def draw(self, width: int, height: int) -> list[Line]:
        """The lines to show, none wider than `width`. It may fill `targets` too."""
        raise NotImplementedError

    def _lines_at(self, width: int, height: int) -> list[Line]:
        size = Size(max(width, _NARROWEST), height if self.FILLS else 0)
        if size != self._drawn_at:
            self.targets = []
            self._lines, self._strips, self._drawn_at = self.draw(*size), {}, size
        return self._lines

    def forget(self) -> None:
        """Draw afresh, once the layout has given this widget its new size."""
        drawn, self._drawn_at = self._drawn_at, None
        if drawn is not None:
            self.refresh(layout=True)

    def redraw(self) -> None:
        if (size := self._drawn_at) is None or not self.display:
            self._drawn_at = None
            return
        self.targets = []
        old, self._lines = self._lines, self.draw(*size)
        if len(old) != len(self._lines):
            self._strips = {}
            self.refresh(layout=True)
        elif changed := [y for y, line in enumerate(self._lines) if line != old[y]]:
            for y in changed:
                self._strips.pop(y, None)
            self.refresh(Region(0, changed[0], size.width, changed[-1] + 1 - changed[0]))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines_at(width, 0))

    def render_lines(self, crop: Region) -> list[Strip]:
        (width, height), inks = self.outer_size, Inks.of(self.app)
        top = self.app.screen
        covered = self.screen is not top and not getattr(top, "TAKES_PROSE", False)
        if covered != self._covered:
            self._strips, self._covered = {}, covered
        ink = inks.faded if covered else inks.ink
        lines = self._lines_at(width, height)
        for y in crop.line_range:
            if y not in self._strips:
                spans = lines[y] if y < len(lines) else []
                strip = Strip([Segment(text, ink(style)) for text, style in spans if text])
                self._strips[y] = strip.adjust_cell_length(width, ink("plain"))
        return [self._strips[y].crop(crop.x, crop.right) for y in crop.line_range]

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._hit(event, dragged=False)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button:
            self._hit(event, dragged=True)

    def _hit(self, event: events.MouseEvent, dragged: bool) -> None:
        for target in self.targets:
            if target.row == event.y and event.x in target.columns and target.drags >= dragged:
                target.act()
                return


class ExplorerLines(Lines):
    """Lines that show some part of the explorer's state."""

    def __init__(self, explorer: Explorer, id: str | None = None) -> None:
        super().__init__(id)
        self.explorer = explorer
