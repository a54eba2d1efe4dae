"""The shape of a curve, in a sentence."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from regtui.plain.describe.axes import Floats, across, amount, height, joined, shares
from regtui.scene import Chart, Role

_VISIBLE = 0.03
"""A move of less than this share of the chart's height is no turn. It is half a row at 80×24."""
_APART = 0.1
"""Curves this share of the height apart have a clear row between them."""
_MOST_LEGS = 3
"""A listener can follow a fall, a rise and a fall. Past that, the small turns are left out."""
_COARSER = (0.06, 0.1, 0.15, 0.2, 0.3)
_NOISY = 20
"""Among more turns than this, a third leg is only the largest of the spikes."""


def turning_points(levels: Floats, least: float = _VISIBLE) -> list[int]:
    """The places of the peaks and troughs, in turn, each more than `least` from the last."""
    places: list[int] = []
    low = high = direction = 0
    for place, level in enumerate(levels.tolist()):
        low = place if level < levels[low] else low
        high = place if level > levels[high] else high
        if direction <= 0 and level - levels[low] > least:
            places.append(low)
            direction, high = 1, place
        elif direction >= 0 and levels[high] - level > least:
            places.append(high)
            direction, low = -1, place
    return [*places, high if direction > 0 else low] if places else []


def curve_text(x: Floats, y: Floats, chart: Chart) -> str:
    """Where it starts, turns and ends. Its lowest and highest places are always among those."""

    def level(place: int) -> str:
        return height(y[place], chart.y)

    def spot(place: int) -> str:
        return f"{level(place)} at {across(x[place], chart)}"

    levels, last = shares(y, chart.y), len(y) - 1
    turns, low, high = turning_points(levels), int(levels.argmin()), int(levels.argmax())
    if level(low) == level(high):
        return f"level at {level(low)}"
    if not turns:
        return f"nearly level; lowest {spot(low)}, highest {spot(high)}"
    shapes = (turning_points(levels, least) for least in (_VISIBLE, *_COARSER))
    most = _MOST_LEGS - (len(turns) > _NOISY)
    main = next((shape for shape in shapes if len(shape) - 1 <= most), [])
    if not main:
        return (
            f"swings up and down from {spot(0)} to {spot(last)}; "
            f"lowest {spot(low)}, highest {spot(high)}"
        )
    ragged = main != turns
    starts_there = level(main[0]) == level(0) or (ragged and main[0] not in (low, high))
    stops = [0, *main[starts_there:]]
    legs = [f"{'rises' if y[b] > y[a] else 'falls'} to {spot(b)}" for a, b in pairwise(stops)]
    outside = level(last).startswith(("over", "under"))
    ending = f"ends {'at ' * (not outside)}{level(last)}"
    if level(stops[-1]) == level(last):
        ending = "ends off the chart" if outside else "stays about there"
    return (
        f"from {spot(0)}, {', then '.join(legs)}"
        + f", and {ending}" * (stops[-1] != last)
        + ", with smaller ups and downs on the way" * ragged
    )


def parting_text(chart: Chart) -> Iterator[str]:
    """Where the training and validation curves, having run together, part for good."""
    curves = {s.role: s for s in chart.series if s.label and s.shape in ("line", "joined")}
    train, validation = curves.get(Role.TRAIN), curves.get(Role.VALIDATION)
    if not (train and validation and np.array_equal(train.x, validation.x)):
        return
    low, high = (shares(np.asarray(curve.y, float), chart.y) for curve in (train, validation))
    close = np.flatnonzero(high - low < _APART)
    for side, end, way in ((0, 0, "before"), (-1, len(low) - 1, "after")):
        if len(close) and high[end] - low[end] > 2 * _APART:
            place = across(train.x[close[side]], chart)
            yield f"The gap: {validation.label} lies clear above {train.label} {way} {place}."


def _bundle_text(runs: list[tuple[Floats, Floats]], chart: Chart) -> str:
    """Several curves over one range: where they lie furthest apart, and closest."""
    x, heights = runs[0][0], np.array([y for _, y in runs])
    gaps = np.ptp(shares(heights, chart.y), axis=0)

    def span(place: np.intp) -> str:
        low, high = (height(end(heights[:, place]), chart.y) for end in (np.min, np.max))
        return f"at {across(x[place], chart)}, " + (low if low == high else f"{low} to {high}")

    return (
        f"{len(runs)} curves; furthest apart {span(gaps.argmax())}; closest {span(gaps.argmin())}"
    )


def lines_text(runs: list[tuple[Floats, Floats]], chart: Chart) -> str:
    """A series of lines: a curve, which may have gaps, an upright line, a bundle, or an outline."""
    x, y = joined(runs)
    if np.ptp(x) == 0 and len(x) > 1:
        return f"an upright line at {across(x[0], chart)}"
    if len(runs) > 1 and all(np.ptp(run[0]) == 0 for run in runs):
        place, ends = max(runs, key=lambda run: float(np.ptp(shares(run[1], chart.y))))
        span = f"{height(ends.min(), chart.y)} to {height(ends.max(), chart.y)}"
        return f"{len(runs)} upright lines; the longest, at {across(place[0], chart)}, is {span}"
    if np.all(np.diff(x) >= 0):
        return curve_text(x, y, chart)
    if np.all(np.diff(x) <= 0):
        return curve_text(x[::-1], y[::-1], chart)
    if len(runs) > 1 and all(np.array_equal(run[0], runs[0][0]) for run in runs):
        return _bundle_text(runs, chart)
    return (
        f"{'lines' if len(runs) > 1 else 'an outline'} from {across(x.min(), chart)} to "
        f"{amount(x.max(), chart.x)}, at heights from {height(y.min(), chart.y)} to "
        f"{height(y.max(), chart.y)}"
    )
