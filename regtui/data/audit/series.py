"""Columns beside the target in time order: its past, its present or future, or a shared trend."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from regtui.data.audit.case import AuditedTable
from regtui.data.audit.fingerprints import first_copies, later_copies
from regtui.data.audit.roles import Clock, Key
from regtui.data.audit.scoring import MOST_ROWS
from regtui.data.audit.skill import correlation, is_sorted, ranks
from regtui.data.tables.columns import varies
from regtui.data.tables.table import Column
from regtui.engine.arrays import Indices, Matrix, Vector
from regtui.engine.progress import Tick

_REACHES = (31, 14, 7, 3, 1)
"""How many rows back and ahead to look: a month of days, or as many as the table allows."""
_ROWS_A_WEIGHT = 4
_MOST_CLOCKS, _MOST_KEYS, _KEYS_TRIED = 2, 2, 30
_NEARLY_ALL = 0.05
"""A rolling mean of the target leaves nothing. An honest driver leaves far more than this."""
_ROUNDED, _EXACT = 0.003, 1e-7
"""What rounding to two digits leaves, and what only the arithmetic does."""
_SMOOTH = 0.8
"""The correlation of a series with its next value, from which a shared trend can mislead."""
_LINGERS = 0.5
"""A noisy copy's misses are fresh in every row. Those of another series correlate with the next."""
_MOVES_WITH = 0.85
"""A function of the target follows its wiggles at over 0.9; spending follows output at 0.6."""


@dataclass(frozen=True, eq=False)
class Timeline:
    """Rows in time order: one series, or one for each group in turn."""

    clock: Clock | None
    """None stands for the order of the file."""
    group: str
    rows: Indices
    series: Indices

    def shifted(self, values: Vector, ahead: int) -> Vector:
        """For each row, the value so many rows later in its series, or NaN."""
        there = np.arange(len(self.rows)) + ahead
        inside = there.clip(0, len(self.rows) - 1)
        known = (there == inside) & (self.series[inside] == self.series)
        return np.where(known, values[self.rows[inside]], np.nan)


@dataclass(frozen=True, eq=False)
class Window:
    """A column that is worked out from the target's values in nearby rows."""

    column: str
    holds: Literal["past", "present", "future"]
    timeline: Timeline
    ahead: int
    """How many rows ahead it reaches."""
    skill: float


def timelines(
    case: AuditedTable, clocks: Sequence[Clock], keys: Sequence[Key], rows: Indices
) -> list[Timeline]:
    """The orders in which these rows may have happened, the likeliest first."""
    found = []
    for clock in clocks[:_MOST_CLOCKS]:
        times = clock.column.values
        dated = rows[np.isfinite(times[rows])]
        dated = dated[np.argsort(times[dated], kind="stable")]
        # Many shops, each with one row a day, are one series a shop.
        panels = [key for key in keys[:_KEYS_TRIED] if _one_row_a_moment(key, times, dated)]
        found += [_by_group(clock, key, dated) for key in panels[:_MOST_KEYS]]
        found.append(
            Timeline(clock, "", dated[:MOST_ROWS], np.zeros(len(dated), np.intp)[:MOST_ROWS])
        )
    targets = case.target.values[rows]
    if not (case.selection.time or is_sorted(targets[np.isfinite(targets)], case.classes)):
        runs = [
            k for k in keys[:_KEYS_TRIED] if np.count_nonzero(np.diff(k.groups[rows])) < k.count
        ]
        found.append(Timeline(None, "", rows[:MOST_ROWS], np.zeros(len(rows), np.intp)[:MOST_ROWS]))
        found += [_by_group(None, key, rows) for key in runs[:_MOST_KEYS]]
    return [timeline for timeline in found if len(timeline.rows)]


def _one_row_a_moment(key: Key, times: Vector, dated: Indices) -> bool:
    first = dated[:MOST_ROWS]
    if len(first) < 2 or np.mean(np.diff(times[first]) == 0) < 0.3:
        return False
    return not len(later_copies(first_copies([key.groups[first].astype(float), times[first]])))


def _by_group(clock: Clock | None, key: Key, in_order: Indices) -> Timeline:
    rows = in_order[np.argsort(key.groups[in_order], kind="stable")][:MOST_ROWS]
    return Timeline(clock, key.column.name, rows, key.groups[rows])


def windows(case: AuditedTable, lines: Sequence[Timeline], tick: Tick) -> dict[str, Window]:
    """Each column that is made from the target's past, present or future, by name."""
    found: dict[str, Window] = {}
    if case.target.kind == "word" and len(case.target.words) > 2:
        return found
    numbers = [column for column in case.candidates if column.kind == "number"]
    for done, timeline in enumerate(lines):
        tick(done, len(lines))
        left = [column for column in numbers if column.name not in found]
        found |= {window.column: window for window in _windows(case, timeline, left, tick)}
    return found


def _windows(
    case: AuditedTable, timeline: Timeline, columns: Sequence[Column], tick: Tick
) -> Iterator[Window]:
    for reach in _REACHES:
        steps = range(-reach, reach + 1)
        around = np.column_stack([timeline.shifted(case.target.values, step) for step in steps])
        whole = np.isfinite(around).all(axis=1)
        if whole.sum() >= max(_ROWS_A_WEIGHT * (len(steps) + 1), len(around) / 4):
            break
    else:
        return
    around, rows = around[whole], timeline.rows[whole]
    if not varies(around[:, reach]):
        return
    around = (around - around.mean()) / around.std()
    if _unexplained(around[:, :reach], around[:, reach]) <= _EXACT:
        return  # a target that repeats like a calendar has the same past and future
    # Columns with the same gaps share one fit.
    batches: dict[bytes, list[Column]] = {}
    for column in columns:
        if varies(column.values[rows]):
            batches.setdefault(np.isfinite(column.values[rows]).tobytes(), []).append(column)
    for batch in list(batches.values())[:_KEYS_TRIED]:
        tick(0, 1)
        known = np.isfinite(batch[0].values[rows])
        if known.sum() >= _ROWS_A_WEIGHT * len(steps):
            x = np.column_stack([column.values[rows[known]] for column in batch])
            yield from _made_from(around[known], x, batch, timeline)


def _made_from(
    around: Matrix, x: Matrix, columns: Sequence[Column], timeline: Timeline
) -> Iterator[Window]:
    """Explain each column of x by the target's past, by its present, and by the whole window."""
    x, reach = (x - x.mean(axis=0)) / x.std(axis=0), around.shape[1] // 2
    past, every = _unexplained(around[:, :reach], x), _unexplained(around, x)
    present = _unexplained(around[:, [reach]], x)
    for place, column in enumerate(columns):
        # Smooth series fit one another loosely, so only a rough column may be less than exact.
        tight = every[place] <= _ROUNDED or past[place] >= 0.5
        if tight and every[place] <= _NEARLY_ALL * min(past[place], 4 * present[place]):
            errors = (_unexplained(around[:, : reach + 1 + n], x[:, place]) for n in range(reach))
            ahead = next(
                (n for n, error in enumerate(errors) if error <= 1.5 * every[place]), reach
            )
            holds: Literal["present", "future"] = "future" if ahead else "present"
            yield Window(column.name, holds, timeline, ahead, float(1 - every[place]))
        # The past explains it better than the present does, and the rest of the window adds little.
        elif past[place] <= min(_NEARLY_ALL, present[place] / 2, 1.25 * every[place]) and not (
            _lingers(around[:, :reach], x[:, place])
        ):
            yield Window(column.name, "past", timeline, 0, float(1 - past[place]))


def _misses(inputs: Matrix, x: Matrix) -> Matrix:
    inputs = np.column_stack([inputs, np.ones(len(inputs))])
    return np.asarray(x - inputs @ np.linalg.lstsq(inputs, x, rcond=None)[0], float)


def _unexplained(inputs: Matrix, x: Matrix) -> Vector:
    """The variance that a least-squares fit leaves, allowing for the weights that it had."""
    spare_rows = len(inputs) - inputs.shape[1] - 1
    return np.asarray(np.maximum((_misses(inputs, x) ** 2).sum(axis=0) / spare_rows, _EXACT))


def _lingers(inputs: Matrix, x: Vector) -> bool:
    """Whether what these inputs leave of x is a series of its own."""
    misses = _misses(inputs, x)
    return bool(misses.var() > _EXACT and correlation(misses[:-1], misses[1:]) >= _LINGERS)


def shares_a_trend(case: AuditedTable, column: Column, lines: Sequence[Timeline]) -> bool:
    """Whether the column only drifts along with the target, as any two growing things do."""
    if case.classes or column.kind == "word":
        return False
    return any(_drifts_with(column.values, case.target.values, timeline) for timeline in lines)


def _drifts_with(x: Vector, y: Vector, timeline: Timeline) -> bool:
    xs, ys = (np.column_stack([timeline.shifted(v, step) for step in (-1, 0, 1)]) for v in (x, y))
    known = np.isfinite(xs + ys).all(axis=1)
    xs, ys = xs[known], ys[known]
    if len(xs) < 2 * _ROWS_A_WEIGHT or not (varies(xs[:, 1]) and varies(ys[:, 1])):
        return False
    if correlation(ranks(ys[:, 0]), ranks(ys[:, 1])) < _SMOOTH:
        return False
    wiggles = [ranks(np.round(np.diff(v / v.std(), 2)[:, 0], 9)) for v in (xs, ys)]
    if abs(correlation(*wiggles)) >= _MOVES_WITH:
        return False
    x, y = ((v[:, 1] - v[:, 1].mean()) / v[:, 1].std() for v in (xs, ys))
    return is_sorted(x) or _lingers(y[:, None], x)
