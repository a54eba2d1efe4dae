"""A chart in words: its axes, a line for each curve or set of points, and its cursor."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from regtui.plain.describe.axes import (
    Floats,
    across,
    amount,
    evenly,
    height,
    joined,
    pieces,
    reading,
    shares,
)
from regtui.plain.describe.curves import lines_text, parting_text
from regtui.plain.describe.maps import map_numbers, map_text, on_own_side
from regtui.scene import Chart, Role, Series
from regtui.spelling import counted

_LINES = ("line", "joined")
_MARKS = {
    Role.TRAIN: ("dot", "dots"),
    Role.TRAIN_B: ("triangle", "triangles"),
    Role.VALIDATION: ("cross", "crosses"),
    Role.TEST: ("plus sign", "plus signs"),
}
"""Lessons call points by their marks."""
_FEW_POINTS, _MOST_NUMBERS, _MOST_CURVES = 4, 20, 6
_WIDE_GAP = 0.2
"""As a share of the chart's width."""
_STRAIGHT, _SLOPING = 0.95, 0.6
"""Correlations at which points look like a straight line, and like a slope."""


def _pairs(x: Floats, y: Floats, chart: Chart, most: int) -> str:
    places = evenly(np.argsort(x, kind="stable").tolist(), most)
    return "; ".join(f"{height(y[p], chart.y)} at {amount(x[p], chart.x)}" for p in places)


def _trend(x: Floats, y: Floats) -> str:
    if not (np.isfinite(y).all() and np.ptp(x) and np.ptp(y)):
        return ""
    correlation = np.corrcoef(x, y)[0, 1]
    way = "rising" if correlation > 0 else "falling"
    if abs(correlation) > _STRAIGHT:
        return f", near a {way} straight line"
    return f", mostly {way}" * bool(abs(correlation) > _SLOPING)


def _gaps(series: Series, x: Floats, chart: Chart) -> str:
    """The wide stretches that have no training point, in which a fit can only guess."""
    if series.role is not Role.TRAIN:
        return ""
    edges = np.array([chart.x.low, *np.sort(x), chart.x.high], float)
    wide = np.flatnonzero(np.diff(shares(edges, chart.x)) > _WIDE_GAP)
    spans = [f"from {across(edges[n], chart)} to {amount(edges[n + 1], chart.x)}" for n in wide]
    return f"; no points in the gap {', and '.join(spans)}" * bool(spans)


def _points_text(series: Series, x: Floats, y: Floats, chart: Chart) -> str:
    hollow = series.shape == "hollow"
    one, many = ("hollow " * hollow + noun for noun in _MARKS.get(series.role, ("point", "points")))
    count = counted(len(x), one, many)
    if chart.regions and hollow:
        own = on_own_side(series, chart.regions.chance, chart)
        some = "none" if not own else "all" if own == len(x) else f"about {own}"
        return f"{count}, and the map follows {some} of their labels"
    if chart.regions:
        return count
    if len(x) <= _FEW_POINTS:
        return f"{count}: {_pairs(x, y, chart, _FEW_POINTS)}"
    if height(y.min(), chart.y) == height(y.max(), chart.y):
        return f"{count}, all at {height(y[0], chart.y)}"
    low, high = (
        f"{height(y[p], chart.y)} at {across(x[p], chart)}" for p in (y.argmin(), y.argmax())
    )
    return f"{count}{_trend(x, y)}; lowest {low}, highest {high}{_gaps(series, x, chart)}"


def _name(series: Series, chart: Chart) -> str:
    """A series with no label goes by that of the curve in its colour."""
    alike = (s.label for s in chart.series if s.role is series.role and s.shape in _LINES)
    own = series.role.value if series.role in _MARKS else ""
    return series.label or next(filter(None, alike), own)


def _cursors(chart: Chart) -> Iterator[str]:
    readings: dict[str, list[str]] = defaultdict(list)
    for series in (s for s in chart.series if s.shape == "cursor"):
        for x, y in zip(series.x, series.y, strict=True):
            name = _name(series, chart)
            repeats = name.startswith("at ")  # such as "at 3.5"
            if not np.isnan([x, y]).any():
                said = f"{name if name and not repeats else 'height'} {reading(y, chart.y)}"
                readings[across(x, chart)].append(said)
    return (f"Cursor at {place}: {', '.join(said)}." for place, said in readings.items())


def chart_text(chart: Chart) -> Iterator[str]:
    """The title says what the height is."""
    if chart.regions:
        yield map_text(chart.regions.chance, chart)
    elif chart.x.names:
        yield f"Across: {chart.x.label or 'x'}, {chart.x.names[0]} to {chart.x.names[-1]}."
    elif " " in chart.x.label:
        yield f"Across, as x: {chart.x.label}."
    for series in chart.series:
        if series.shape == "cursor" or not (runs := pieces(series, chart)):
            continue
        if series.shape not in _LINES:
            points = _points_text(series, *joined(runs), chart)
            yield f"{_name(series, chart) or 'Marked'}: {points}."
        elif series.label:
            yield f"{series.label}: {lines_text(runs, chart)}."
        elif len(runs) == 1 and np.ptp(runs[0][1]) == 0:  # the rest are stems, bars and borders
            yield f"A level line at {height(runs[0][1][0], chart.y)}."
    yield from parting_text(chart)
    yield from _cursors(chart)


def chart_numbers(chart: Chart) -> Iterator[str]:
    if chart.regions:
        yield from map_numbers(chart.regions.chance, chart)
    yield f"Each pair is a height, at a value of {chart.x.label or 'x'}."
    for series in chart.series:
        if series.shape == "cursor" or not (runs := pieces(series, chart)):
            continue
        name = series.label or "Unnamed"
        if series.shape in _LINES and not series.label:
            spans = [(x[0], *sorted(y)) for x, y in runs if len(x) == 2 and x[0] == x[1]]
            said = (
                f"{height(low, chart.y)} to {height(high, chart.y)} at {amount(x, chart.x)}"
                for x, low, high in evenly(spans, _MOST_NUMBERS)
            )
            yield from [f"Upright bars: {'; '.join(said)}."] * bool(spans)
            continue
        runs = runs[:_MOST_CURVES] if series.shape in _LINES else [joined(runs)]
        most = _MOST_NUMBERS // (2 if series.shape == "line" else 1)
        for place, (x, y) in enumerate(runs, 1):
            which = f" {place}" * (len(runs) > 1) + f", {most} of {len(x):,}" * (
                len(x) > most and series.shape != "line"
            )
            yield f"{_name(series, chart) or name}{which}: {_pairs(x, y, chart, most)}."
    yield from _cursors(chart)
