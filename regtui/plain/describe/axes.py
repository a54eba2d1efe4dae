"""A chart's numbers, as they are said."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from regtui.scene import Axis, Chart, Series, spell
from regtui.spelling import decimal, number

Floats = NDArray[np.float64]
T = TypeVar("T")

_DUST = 1e-9
"""A value under this share of its axis is what rounding left of 0."""


def amount(value: float, axis: Axis) -> str:
    """Three digits, or all that stand before the point."""
    if axis.names and round(value) in range(len(axis.names)):
        return axis.names[round(value)] or amount(value, Axis(axis.low, axis.high))
    if axis.percent:
        return f"{round(100 * value, 1) + 0.0:g}%"
    if not axis.log and abs(value) < _DUST * (axis.high - axis.low):
        return "0"
    if 100 <= abs(value) < 1e9:
        return f"{value:,.0f}"
    return decimal(value, 3) if 1e-9 <= abs(value) < 100 else number(value)


def height(value: float, axis: Axis) -> str:
    """What lies off the chart stays unknown, as it does to the eye: a step may ask for it."""
    if value > axis.high and amount(value, axis) != amount(axis.high, axis):
        return f"over {amount(axis.high, axis)}"
    if value < axis.low and amount(value, axis) != amount(axis.low, axis):
        return f"under {amount(axis.low, axis)}"
    return number(value) if abs(value) >= 1e4 and not axis.whole else amount(value, axis)


def reading(value: float, axis: Axis) -> str:
    """A cursor's height. A figure may give the same value, so it is spelt as figures are."""
    said = height(value, axis)
    if axis.names or axis.whole or said == "0" or not axis.low <= value <= axis.high:
        return said
    return spell(float(value), axis.percent)


def short_label(chart: Chart) -> str:
    """The name of the x axis, if it is one word, and so can be said at every place."""
    return chart.x.label if chart.x.label != "x" and " " not in chart.x.label else ""


def across(value: float, chart: Chart) -> str:
    """A place along the chart, such as "degree 3"."""
    return f"{short_label(chart) or 'x ='} {amount(value, chart.x)}"


def shares(values: Floats, axis: Axis) -> Floats:
    """How far along the axis each value is drawn, from 0 to 1."""
    ends = np.array([axis.low, axis.high], float)
    drawn = np.clip(values, *ends)
    if axis.log and axis.low > 0:
        drawn, ends = np.log(drawn), np.log(ends)
    along: Floats = (drawn - ends[0]) / (ends[1] - ends[0] or 1)
    return along


def pieces(series: Series, chart: Chart) -> list[tuple[Floats, Floats]]:
    """The x and y of each unbroken run of the series, between the chart's two sides."""
    x, y = np.asarray(series.x, float), np.asarray(series.y, float)
    slack = _DUST * (chart.x.high - chart.x.low)
    inside = (x <= chart.x.high + slack) & ((x >= chart.x.low - slack) | chart.x.zero)
    runs = np.split(np.arange(len(x)), np.flatnonzero(np.isnan(x) | np.isnan(y)))
    kept = (run[inside[run] & ~np.isnan(y[run])] for run in runs)
    return [(x[run], y[run]) for run in kept if len(run)]


def joined(runs: Sequence[tuple[Floats, Floats]]) -> tuple[Floats, Floats]:
    return np.concatenate([x for x, _ in runs]), np.concatenate([y for _, y in runs])


def evenly(items: Sequence[T], most: int) -> list[T]:
    """At most so many, from the first to the last."""
    places = np.linspace(0, len(items) - 1, min(most, len(items))).round().astype(int)
    return [items[place] for place in places]
