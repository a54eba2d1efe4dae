"""A chart as lines: title, legend, axes and marks."""

import numpy as np
from numpy.typing import NDArray
from rich.cells import cell_len

from regtui.render.curves import BRAILLE, trace
from regtui.render.lines import TITLE, Line, Span, cut, flow, width_of
from regtui.render.scales import Places, Scale, scale_of
from regtui.render.theme import Theme
from regtui.scene import Chart, Regions, Role, Series

_CELLS_PER_CLOUD_POINT = 20
_MARKER_SPACING = 7


class _Plot:
    """The area inside the axes. Row 0 is at the bottom; only marked cells are stored."""

    def __init__(self, x: Scale, y: Scale, theme: Theme) -> None:
        self.x, self.y, self.theme = x, y, theme
        self.rows: list[dict[int, Span]] = [{} for _ in range(y.cells)]

    def shade(self, regions: Regions) -> None:
        height, width = regions.shaded.shape
        rows = np.rint(np.linspace(0, height - 1, self.y.cells)).astype(int)
        columns = np.rint(np.linspace(0, width - 1, self.x.cells)).astype(int)
        mark = (self.theme.drawing("░"), Role.FAINT)
        for row, shaded in zip(self.rows, regions.shaded[np.ix_(rows, columns)], strict=True):
            row.update(dict.fromkeys(np.flatnonzero(shaded).tolist(), mark))

    def draw(self, everything: list[Series]) -> None:
        """Lines go under all points, and cursors on top."""
        placed = [(s, self.x.place(s.x), self.y.place(s.y)) for s in everything]
        for series, x, y in placed:
            if series.shape in ("line", "joined"):
                self._line(series, x, y)
        for series, x, y in sorted(placed, key=lambda item: item[0].shape == "cursor"):
            chosen = self._marked(series, x, y)
            self._points(series, x[chosen], y[chosen])

    def _line(self, series: Series, x: Places, y: Places) -> None:
        pen = _pen(series, self.theme)
        dotted = series.role is Role.RIVAL and pen == BRAILLE
        for column, row, mark in trace(x, y, (self.x.cells, self.y.cells), pen, dotted):
            self.rows[row][column] = (mark, series.role)

    def _marked(self, series: Series, x: Places, y: Places) -> NDArray[np.intp]:
        """Which of a series' points get a marker."""
        known = np.flatnonzero(~np.isnan(x + y))
        if series.shape == "line":
            if series.role in (Role.RIVAL, Role.TRUTH, Role.FAINT):
                return known[:0]
            # A line is marked only where it leaves the chart or comes back.
            off = (y[known] < -0.5) | (y[known] > self.y.cells - 0.5)
            if off.all():
                return known[[0, -1]] if len(known) else known
            beside_chart = np.append(False, ~off[:-1]) | np.append(~off[1:], False)
            return known[np.flatnonzero(off & beside_chart)]
        if series.shape == "cloud":
            most = max(12, self.x.cells * self.y.cells // _CELLS_PER_CLOUD_POINT)
            return known[np.linspace(0, len(known) - 1, min(most, len(known)), dtype=np.intp)]
        if series.shape == "joined" and len(known) > self.x.cells * 0.6:
            return known[np.unique(x[known] // _MARKER_SPACING, return_index=True)[1]]
        return known

    def _points(self, series: Series, x: Places, y: Places) -> None:
        marker = self.theme.text(series.marker)[:1] or self.theme.marker(series.role)
        up, down, left, right = map(self.theme.drawing, "↑↓←→")
        last, top = self.x.cells - 1, self.y.cells - 1
        columns, rows = (np.floor(places + 0.5).astype(int).tolist() for places in (x, y))
        for column, row in dict.fromkeys(zip(columns, rows, strict=True)):
            mark = up if row > top else down if row < 0 else marker
            mark = right if column > last else left if column < 0 else mark
            cells, column = self.rows[min(max(row, 0), top)], min(max(column, 0), last)
            cells[column] = (mark, series.role)
            if series.shape == "cursor":
                cells[column - 1], cells[column + 1] = ("[", TITLE), ("]", TITLE)

    def line(self, row: int, edge: str) -> Line:
        """One row, from the y axis on. A cursor's bracket may stand on the axis."""
        cells = {-1: (edge, Role.FAINT), **self.rows[row]}
        spans, reached = [], -1
        text, style = "", cells[-1][1]
        for column in sorted(cells):
            mark, role = cells[column]
            text += " " * (column - reached)
            if role != style:
                spans.append((text, style))
                text, style = "", role
            text += mark
            reached = column + 1
        return [*spans, (text, style)]


def _pen(series: Series, theme: Theme) -> str:
    if series.role is Role.TRUTH:
        return theme.marker(Role.TRUTH)
    if theme is Theme.FULL:
        return BRAILLE
    return "." if series.shape == "joined" else series.marker or theme.marker(series.role)


def _legend(chart: Chart, theme: Theme) -> list[Line]:
    entries: dict[str, Line] = {}
    order = list(Role)
    for series in sorted(chart.series, key=lambda s: (s.shape == "cursor", order.index(s.role))):
        key: Span = (series.marker or theme.marker(series.role), series.role)
        if series.shape == "cursor":
            key = ("[]", TITLE)
        elif series.shape == "line" and _pen(series, theme) == BRAILLE:
            key = ("⠡" if series.role is Role.RIVAL else "⠶", series.role)
        if series.label:
            entries.setdefault(series.label, [key, (" " + theme.text(series.label), Role.PLAIN)])
    if chart.regions:
        label = " " + theme.text(chart.regions.label)
        entries[label] = [(theme.drawing("░"), Role.FAINT), (label, Role.PLAIN)]
    return list(entries.values())


def heading(title: str, legend: list[Line], width: int, theme: Theme) -> list[Line]:
    """The title, with the legend beside it if there is room and under it if not."""
    first: Line = [(theme.text(title), TITLE)]
    if len(together := flow([[*first, (" ", Role.PLAIN)], *legend], width)) == 1:
        return [cut(together[0], width, theme)]
    lines = min(flow(legend, width), flow(legend, width, gap=1), key=len)
    return [cut(line, width, theme) for line in [first, *lines]]


def _x_axis(x: Scale, margin: int, theme: Theme) -> list[Line]:
    rule, labels = ["─"] * x.cells, ""
    for cell, text in x.ticks:
        text = theme.text(text)
        size = cell_len(text)
        start = min(margin + 1 + cell - (size - 1) // 2, margin + x.cells + 2 - size)
        if start > cell_len(labels):
            rule[cell] = "┬"
            labels += " " * (start - cell_len(labels)) + text
    name = cut([(" " + theme.text(x.axis.label), Role.PLAIN)], x.cells - 2, theme)
    name = name if x.axis.label else []
    frame = theme.drawing("└" + "".join(rule)[: x.cells + 1 - width_of(name)])
    return [[(" " * margin + frame, Role.FAINT), *name], [(labels, Role.PLAIN)]]


def chart_lines(chart: Chart, width: int, height: int, theme: Theme) -> list[Line]:
    head = heading(chart.title, _legend(chart, theme), width, theme)[: max(1, height - 6)]
    rows = height - len(head) - 2
    if rows < 3 or width < 14:
        return head
    y = scale_of(chart.y, rows, True)
    labels = {row: theme.text(text)[: width // 3] for row, text in y.ticks}
    margin = max(map(cell_len, labels.values()), default=0)
    # One column stays free on the right, for a cursor's bracket.
    x = scale_of(chart.x, width - margin - 2, False)
    plot = _Plot(x, y, theme)
    if chart.regions:
        plot.shade(chart.regions)
    plot.draw(list(chart.series))

    tick, edge = map(theme.drawing, "┤│")
    body = []
    for row in reversed(range(rows)):
        label = labels.get(row, "")
        start = (" " * (margin - cell_len(label)) + label, Role.PLAIN)
        body.append([start, *plot.line(row, tick if label else edge)])
    return [*head, *body, *_x_axis(x, margin, theme)]
