"""Columns that are worked out from the target's past, present or future, in time order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from regtui.data.audit.case import AuditedTable
from regtui.data.audit.fingerprints import first_copies
from regtui.data.audit.skill import correlation
from regtui.data.audit.timelines import TimeOrder
from regtui.data.audit.trends import lingers, misses_of
from regtui.data.tables.columns import varies
from regtui.data.tables.table import Column
from regtui.engine.arrays import Matrix, Vector
from regtui.engine.progress import Tick

_REACHES = (31, 14, 7, 3, 1)
"""How many rows back and ahead to look: a month of days, or as many as the table allows."""
_LONGEST_MEAN = 400
"""A plain rolling mean is looked for further: over a year of days."""
_SLOW = 0.1
"""The variance of a slow column's steps, beside its own. For noise it is 2."""
_ROWS_A_WEIGHT, _MOST_FITS = 4, 30
_NEARLY_ALL = 0.05
"""A rolling mean of the target leaves nothing. An honest driver leaves far more than this."""
_ROUNDED, _EXACT = 0.003, 1e-7
"""What rounding to two digits leaves, and what only the arithmetic does."""


@dataclass(frozen=True, eq=False)
class TargetWindow:
    """A column that is worked out from the target's values in nearby rows."""

    column: str
    timeline: TimeOrder
    ahead: int
    """How many rows ahead it reaches. Under 0, it holds only the past."""
    skill: float

    @property
    def holds(self) -> Literal["past", "present", "future"]:
        return "past" if self.ahead < 0 else "future" if self.ahead else "present"


def windows(case: AuditedTable, lines: Sequence[TimeOrder], tick: Tick) -> dict[str, TargetWindow]:
    """Each column that is made from the target's past, present or future, by name."""
    found: dict[str, TargetWindow] = {}
    if case.target.kind == "word" and len(case.target.words) > 2:
        return found
    numbers = [column for column in case.candidates if column.kind == "number"]
    for done, timeline in enumerate(lines):
        tick(done, len(lines))
        means = (_running_mean(case.target.values, column, timeline) for column in numbers)
        found = {mean.column: mean for mean in means if mean} | found
        left = [column for column in numbers if column.name not in found]
        found |= {window.column: window for window in _windows(case, timeline, left, tick)}
    return found


def _windows(
    case: AuditedTable, timeline: TimeOrder, columns: Sequence[Column], tick: Tick
) -> Iterator[TargetWindow]:
    for reach in _REACHES:
        steps = range(-reach, reach + 1)
        around = np.column_stack([timeline.shifted(case.target.values, step) for step in steps])
        whole = np.isfinite(around).all(axis=1)
        if whole.sum() >= max(_ROWS_A_WEIGHT * (len(steps) + 1), len(around) / 4):
            break
    else:
        return
    around, rows = around[whole], timeline.rows[whole]
    # A target that seldom changes has few different windows, and those fit anything.
    if len(np.unique(first_copies(list(around.T)))) < _ROWS_A_WEIGHT * len(steps):
        return
    around = (around - around.mean()) / around.std()
    if _unexplained(around[:, :reach], around[:, reach]) <= _EXACT:
        return  # a target that repeats like a calendar has the same past and future
    # Columns with the same gaps share one fit.
    batches: dict[bytes, list[Column]] = {}
    for column in columns:
        if varies(column.values[rows]):
            batches.setdefault(np.isfinite(column.values[rows]).tobytes(), []).append(column)
    for batch in list(batches.values())[:_MOST_FITS]:
        tick(0, 1)
        known = np.isfinite(batch[0].values[rows])
        if known.sum() >= _ROWS_A_WEIGHT * len(steps):
            x = np.column_stack([column.values[rows[known]] for column in batch])
            yield from _made_from(around[known], x, batch, timeline)


def _made_from(
    around: Matrix, x: Matrix, columns: Sequence[Column], timeline: TimeOrder
) -> Iterator[TargetWindow]:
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
            yield TargetWindow(column.name, timeline, ahead, float(1 - every[place]))
        # The past explains it all, or better than the present does and with only noise left.
        elif past[place] <= _ROUNDED * present[place] or (
            past[place] <= min(_NEARLY_ALL, present[place] / 2, 1.25 * every[place])
            and not lingers(misses_of(around[:, :reach], x[:, place]))
        ):
            yield TargetWindow(column.name, timeline, -1, float(1 - past[place]))


def _unexplained(inputs: Matrix, x: Matrix) -> Vector:
    """The variance that a least-squares fit leaves, allowing for the weights that it had."""
    spare_rows = len(inputs) - inputs.shape[1] - 1
    return np.asarray(np.maximum((misses_of(inputs, x) ** 2).sum(axis=0) / spare_rows, _EXACT))


def _running_mean(targets: Vector, column: Column, timeline: TimeOrder) -> TargetWindow | None:
    """A mean that reaches further than the window does. It moves little from row to row."""
    x, before = (timeline.shifted(column.values, step) for step in (0, -1))
    known = np.isfinite(x - before)
    if known.sum() < _REACHES[0] or not varies((x - before)[known]):
        return None
    if (x - before)[known].var() >= _SLOW * x[known].var():
        return None
    found = _fading(targets, x, before, timeline) or _rolling(targets, x - before, timeline)
    return TargetWindow(column.name, timeline, *found) if found else None


def _fading(
    targets: Vector, x: Vector, before: Vector, timeline: TimeOrder
) -> tuple[int, float] | None:
    """An exponential mean moves by a share of the gap between its last value and one target."""
    fits = dict.fromkeys((-1, 0), 0.0)
    for ahead in fits:
        gap = timeline.shifted(targets, ahead) - before
        known = np.isfinite(gap + x)
        if known.sum() >= _REACHES[0]:
            fits[ahead] = correlation(gap[known], (x - before)[known]) ** 2
    best, other = sorted(fits, key=lambda ahead: -fits[ahead])
    # A series that merely grows fits both about equally.
    left, rival = 1 - fits[best], 1 - fits[other]
    return (best, fits[best]) if left <= min(_NEARLY_ALL, rival / 4) else None


def _rolling(targets: Vector, steps: Vector, timeline: TimeOrder) -> tuple[int, float] | None:
    """A rolling mean moves by the target that enters it, less the one that leaves."""
    jolts = np.nan_to_num(np.diff(steps)), np.nan_to_num(np.diff(targets[timeline.rows]))
    reach = min(_LONGEST_MEAN, len(steps) // 2)
    # How well the column's jolts match the target's, from `reach` rows back to as many ahead.
    matches = np.correlate(np.pad(jolts[1], reach), jolts[0], "valid")
    enters, leaves = int(matches.argmax()) - reach, int(matches.argmin()) - reach
    change = timeline.shifted(targets, enters) - timeline.shifted(targets, leaves)
    known = np.isfinite(steps + change)
    if enters - leaves < _REACHES[1] or known.sum() < _REACHES[0]:
        return None
    fit = correlation(steps[known], change[known]) ** 2
    return (enters, fit) if fit >= 1 - _NEARLY_ALL else None
