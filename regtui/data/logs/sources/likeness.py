"""Whether two readings are of one run: unchanged, grown, or written down in another format."""

from collections.abc import Sequence

import numpy as np

from regtui.data.logs.run_log import Curve, RunLog
from regtui.engine.arrays import Vector

_COMPARED = 200


def _curves(run: RunLog) -> list[Curve]:
    pairs = ((metric.validation, metric.training) for metric in run.metrics)
    return [curve for pair in (*pairs, (run.training_loss,)) for curve in pair if curve]


def _starts_with(curve: Curve, start: Curve) -> bool:
    return (
        curve.name == start.name
        and np.array_equal(curve.positions[: len(start)], start.positions)
        and np.array_equal(curve.values[: len(start)], start.values, equal_nan=True)
    )


def are_equal(one: RunLog, other: RunLog) -> bool:
    ones, others = _curves(one), _curves(other)
    return list(map(len, ones)) == list(map(len, others)) and all(map(_starts_with, ones, others))


def carries_on(runs: Sequence[RunLog], earlier: Sequence[RunLog]) -> bool:
    """Whether these are the earlier runs, with nothing lost from their default curves."""
    return len(runs) == len(earlier) and all(
        any(_starts_with(metric.validation, old.metrics[0].validation) for metric in run.metrics)
        for run, old in zip(runs, earlier, strict=True)
    )


def are_copies(one: RunLog, other: RunLog) -> bool:
    """Whether the values agree as far as both go, to the digits that were written."""
    values = one.metrics[0].validation.values[:_COMPARED]
    return any(
        _agree(values[: len(metric.validation)], metric.validation.values[: len(values)])
        for metric in other.metrics
        if metric.held_out == one.has_validation
    )


def _agree(one: Vector, other: Vector) -> bool:
    if abs(float(one[0]) - float(other[0])) > 0.01 + 1e-3 * abs(float(one[0])):
        return False  # most pairs end here, cheaply
    rounding = np.maximum(_last_digit(one), _last_digit(other)) / 2
    with np.errstate(invalid="ignore", over="ignore"):
        close = np.abs(one - other) <= rounding + 1e-5 * np.abs(one)
    return bool((close | ~(np.isfinite(one) | np.isfinite(other))).all())


def _last_digit(values: Vector) -> Vector:
    """The worth of the last decimal place that each value uses, of at least two."""
    values, worth = values.clip(-1e12, 1e12), np.zeros(len(values))
    for places in range(6, 1, -1):
        worth[values.round(places) == values] = 10.0**-places
    return worth
