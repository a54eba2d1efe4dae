"""Horizontal bars as lines."""

import math

from regtui.render.lines import TITLE, Line, cut, fitted, width_of
from regtui.render.theme import Theme
from regtui.scene import Axis, Bar, Bars, Role, spell

_LONGEST_BAR, _THICKEST_BAR = 100, 4


def _bar(bar: Bar, axis: Axis, cells: int, theme: Theme) -> Line:
    """Exactly `cells` wide. Only an exact 0 draws nothing."""

    def share(value: float) -> float:
        if axis.log and axis.low > 0:
            return math.log(max(value, axis.low) / axis.low) / math.log(axis.high / axis.low)
        return (value - axis.low) / (axis.high - axis.low) if axis.high > axis.low else 0.0

    value = 0.0 if math.isnan(bar.value) else bar.value
    origin = min(max(round(share(0) * cells), 1 if axis.low < 0 else 0), cells)
    room = origin if value < 0 else cells - origin
    reach = abs(share(value) - min(max(share(0), 0), 1)) * cells
    halves = round(2 * min(reach, room))
    half, sliver, arrow = list("▐▕←" if value < 0 else "▌▏→")
    marks = "█" * (halves // 2) + half * (halves % 2)
    if value and not marks:
        marks = sliver
    if reach > room + 0.75:
        marks = marks[:-1] + arrow
    marks = theme.drawing(marks)[:room]
    text = marks[::-1].rjust(origin) if value < 0 else " " * origin + marks
    return [(text.ljust(cells), bar.role)]


def _value(bar: Bar, axis: Axis, brief: bool) -> str:
    if axis.whole and math.isfinite(bar.value):
        return f"{round(bar.value):,}"
    if brief and not axis.percent and 0 < abs(bar.value) < 100:
        return f"{bar.value:.2f}" if abs(bar.value) >= 0.005 else f"{bar.value:.0e}"
    return spell(float(bar.value), axis.percent)


def bar_rows(
    view: Bars, width: int, height: int, theme: Theme, grow: bool = False
) -> tuple[list[Line], list[Line]]:
    """The header, if there are columns, and the rows. With `grow`, bars thicken to fill."""
    count = max(len(view.columns), 1)
    labels: list[Line] = [[(theme.text(label), Role.PLAIN)] for label, _ in view.rows]
    widest = max(map(width_of, labels), default=0)
    brief = (width - widest) // count < 18
    values = [[_value(bar, view.axis, brief) for bar in bars] for _, bars in view.rows]
    digits = max((len(value) for row in values for value in row), default=1)

    stacked = not view.columns and widest > width // 4 and 2 * len(labels) <= height
    # The rows that each bar can have, with the gap under it and without a label over it.
    header_rows, label_rows = (1 if view.columns else 0), (1 if stacked else 0)
    each = (height + 1 - header_rows) // max(len(labels), 1) - label_rows if grow else 1
    thick, gap = min(max(each - 1, 1), _THICKEST_BAR), each > 1

    # Where labels are long and there is room, each bar gets the whole width, under its label.
    margin = 0 if stacked else min(widest, max(width // 4, width - count * (digits + 6)))
    column = min((width - margin) // count, _LONGEST_BAR)
    cells = max(column - digits - 2, 0)
    rows: list[Line] = []
    for label, (_, bars), texts in zip(labels, view.rows, values, strict=True):
        named: Line = [] if stacked else fitted(label, margin, theme)
        bare: Line = [(" " * margin, Role.PLAIN)]
        for bar, text in zip(bars, texts, strict=True):
            marks = _bar(bar, view.axis, cells, theme)
            style = TITLE if stacked else Role.FAINT if bar.value == 0 else Role.PLAIN
            named += [(f" {text:>{digits}} ", style), *marks]
            bare += [(" " * (digits + 2), Role.PLAIN), *marks]
        block = [cut(bare, width, theme)] * thick
        block[(thick - 1) // 2] = cut(named, width, theme)
        if rows and gap:
            rows.append([])
        rows += [cut(label, width, theme), *block] if stacked else block
    header: Line = [(" " * margin, Role.PLAIN)]
    for name in view.columns:
        header += fitted([(" " + theme.text(name).rjust(digits), TITLE)], column, theme)
    return [cut(header, width, theme)] if view.columns else [], rows
