"""A Line API widget that shows ready-made lines, and repaints only those that changed."""

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from regtui.render.lines import KEY, SELECTED, TITLE, Line
from regtui.scene import Role
from regtui.ui.driver import LinkDriver

# The terminal's own colours, and only those that read on both a dark and a light background.
_STYLES = {
    name: Style.parse(style)
    for name, style in {
        Role.TRAIN: "bright_blue",
        Role.TRAIN_B: "bright_blue",
        Role.VALIDATION: "red",
        Role.TEST: "magenta",
        Role.TRUTH: "green",
        Role.MODEL: "bold",
        Role.RIVAL: "dim",
        Role.FIRST: "magenta",
        Role.SECOND: "cyan",
        Role.THIRD: "none",
        Role.GOOD: "green",
        Role.BAD: "red",
        Role.PLAIN: "none",
        Role.FAINT: "dim",
        TITLE: "bold",
        KEY: "bold bright_blue",
        SELECTED: "reverse",
    }.items()
}


class LineView(Widget):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[Line] = []

    def show(self, lines: list[Line], link: LinkDriver | None, top: int) -> None:
        """Show lines, the first on row `top` of the screen.

        Changed lines go straight to the terminal: a trip through the compositor would add
        half again to the time that a key takes. Textual still asks for them after a layout.
        """
        old, self.lines = self.lines, lines
        if link is None:
            self.refresh()
            return
        for y, line in enumerate(lines):
            if y >= len(old) or line != old[y]:
                link.cell_diff.put_row(top + y, [(text, _STYLES[style]) for text, style in line])
        link.flush()

    def render_line(self, y: int) -> Strip:
        line = self.lines[y] if y < len(self.lines) else []
        strip = Strip([Segment(text, _STYLES[style]) for text, style in line if text])
        return strip.adjust_cell_length(self.size.width, _STYLES[Role.PLAIN])

    def render_lines(self, crop: Region) -> list[Strip]:
        """This widget has no border, padding or tint, so Textual's styling pass is skipped."""
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]
