"""Columns that predict the target only because both drift, as any two growing things do."""

from collections.abc import Sequence

import numpy as np

from regtui.data.audit.case import AuditedTable
from regtui.data.audit.skill import correlation, is_sorted, ranks
from regtui.data.audit.timelines import TimeOrder
from regtui.data.tables.columns import varies
from regtui.data.tables.table import Column
from regtui.engine.arrays import Matrix, Vector

_FEWEST_ROWS, _SHORT = 8, 40
_STEADY = 0.98
_SMOOTH = 0.8
"""The correlation of a series with its next value, from which a shared trend can mislead."""
_LINGERS = 0.5
"""A noisy copy's misses are fresh in every row. Those of another series correlate with the next."""
_MOVES_WITH = 0.85
"""A function of the target follows its wiggles at over 0.9; spending follows output at 0.6."""


def shares_a_trend(case: AuditedTable, column: Column, lines: Sequence[TimeOrder]) -> bool:
    if case.classes or column.kind == "word":
        return False
    return any(_drifts_with(column.values, case.target.values, timeline) for timeline in lines)


def _drifts_with(x: Vector, y: Vector, timeline: TimeOrder) -> bool:
    xs, ys = (np.column_stack([timeline.shifted(v, step) for step in (-1, 0, 1)]) for v in (x, y))
    known = np.isfinite(xs + ys).all(axis=1)
    xs, ys = xs[known], ys[known]
    if len(xs) < _FEWEST_ROWS or not (varies(xs[:, 1]) and varies(ys[:, 1])):
        return False
    if correlation(ranks(ys[:, 0]), ranks(ys[:, 1])) < _SMOOTH:
        return False
    wiggles = [ranks(np.round(np.diff(v / v.std(), 2)[:, 0], 9)) for v in (xs, ys)]
    if abs(correlation(*wiggles)) >= _MOVES_WITH:
        return False
    x, y = ((v[:, 1] - v[:, 1].mean()) / v[:, 1].std() for v in (xs, ys))
    # In a short series lingering cannot be measured, so rising steadily has to do.
    steady = abs(correlation(ranks(x), np.arange(len(x), dtype=float))) >= _STEADY
    return is_sorted(x) or (steady and len(x) < _SHORT) or lingers(misses_of(y[:, None], x))


def misses_of(inputs: Matrix, x: Matrix) -> Matrix:
    """What a least-squares fit on these inputs leaves of x, or of each column of it."""
    inputs = np.column_stack([inputs, np.ones(len(inputs))])
    return np.asarray(x - inputs @ np.linalg.lstsq(inputs, x, rcond=None)[0], float)


def lingers(misses: Vector) -> bool:
    """Whether these misses are a series of their own, rather than noise."""
    # In a short series the measured correlation falls well short of the true one.
    return correlation(misses[:-1], misses[1:]) >= _LINGERS - 5 / len(misses)
