"""Columns with one value that marks an outcome, as a letter does that is sent once it is known."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from regtui.data.audit.case import AuditedTable
from regtui.data.audit.gaps import divergence
from regtui.data.audit.learners import linear
from regtui.data.audit.scoring import MOST_ROWS, predicted
from regtui.data.audit.skill import places, ranks
from regtui.data.audit.task import Task
from regtui.data.tables.table import Column
from regtui.engine.arrays import Indices, Mask, Vector
from regtui.engine.progress import Tick

_MOST_VALUES = 6
_EXCEPTIONS = 0.15
"""Rows without the outcome may be this many times as common as they are in the whole table.
Among the women on the Titanic, an honest sign, deaths were 0.44 times as common."""
_COVERS = 0.25
"""A flag on less of its outcome than this moves a score little."""
_WIDE = 0.4
"""A yes-or-no column on this much of one class, and almost no other, is worth a look even where
the other columns do as well."""
_TAILS = (0.1, 0.2, 0.3, 0.5)
_ABOUT_HALF, _WIDEST = 0.55, 0.7
"""Nearly any value marks an outcome that is commoner than the second."""
_ODDS_AGAINST_LUCK = 10_000
_FAR_BETTER = 4
"""How many times the flag's misses the other columns must make, on as many rows."""
_MOST_TRIED = 4


@dataclass(frozen=True, eq=False)
class Flag:
    """Of the `rows` where the column has this `value`, `hits` have a target in `outcomes`."""

    column: str
    value: float
    rows: int
    hits: int
    outcomes: Vector
    covers: float
    """The share of that outcome's rows that it marks."""
    decisive: bool
    """Whether it is a yes-or-no column that marks a class with at most half the rows."""
    rival_hits: int
    """The hits among as many rows that the other columns pick."""

    @property
    def far_better(self) -> bool:
        return self.rows - self.rival_hits >= _FAR_BETTER * (self.rows - self.hits + 1)

    @property
    def wide(self) -> bool:
        return self.covers >= _WIDE

    @property
    def leaks(self) -> bool:
        return self.decisive and self.wide and self.far_better


@dataclass(frozen=True, eq=False)
class _Mark:
    column: Column
    value: float
    marked: Mask
    outcome: Mask
    surprise: float
    of_two: bool


def flags(
    case: AuditedTable,
    columns: Sequence[Column],
    rows: Indices,
    rng: np.random.Generator,
    tick: Tick,
) -> Iterator[Flag]:
    """Try these columns against the case's other features. The rows come shuffled."""
    rows = rows[: 4 * MOST_ROWS]
    targets = case.target.values[rows]
    outcomes, marks = list(_outcomes(targets, case.classes)), list[_Mark]()
    most = _MOST_VALUES if case.classes else 2  # some category always holds a number's extremes
    luck = math.log(_ODDS_AGAINST_LUCK * _MOST_VALUES * max(len(columns) * len(outcomes), 1))
    for done, column in enumerate(columns):
        tick(done, len(columns))
        best = max(
            _marks(column, rows, outcomes, most), key=lambda mark: mark.surprise, default=None
        )
        marks += [best] if best and best.surprise >= luck else []
    for mark in sorted(marks, key=lambda mark: -mark.surprise)[:_MOST_TRIED]:
        tick(len(columns), len(columns))
        others = case.without([mark.column.name])
        if not others.features:
            continue
        count, hits = int(mark.marked.sum()), int((mark.marked & mark.outcome).sum())
        task = Task(others.task(rows).features, mark.outcome.astype(float), False)
        said, order = predicted(task, task.shuffled(rng), linear)
        rival_hits = int(mark.outcome[order[np.argsort(-said)[:count]]].sum())
        values, covers = np.unique(targets[mark.outcome]), hits / mark.outcome.sum()
        decisive = bool(case.classes and mark.of_two and mark.outcome.mean() <= _ABOUT_HALF)
        flag = Flag(mark.column.name, mark.value, count, hits, values, covers, decisive, rival_hits)
        if flag.far_better or (case.classes and flag.wide and mark.of_two):
            yield flag


def _outcomes(targets: Vector, classes: bool) -> Iterator[Mask]:
    """Each class or, for a number, its highest and lowest tails."""
    if classes:
        labels = places(targets)
        found = [labels == label for label in np.argsort(-np.bincount(labels))[:30]]
    else:
        place = ranks(targets) / len(targets)
        found = [side for tail in _TAILS for side in (place < tail, place >= 1 - tail)]
    yield from (outcome for outcome in found if 0 < outcome.mean() < _WIDEST)


def _marks(column: Column, rows: Indices, outcomes: Sequence[Mask], most: int) -> Iterator[_Mark]:
    values = column.values[rows]
    distinct = np.unique(values[np.isfinite(values)])
    for value in distinct if 2 <= len(distinct) <= most else ():
        marked = values == value
        count = int(marked.sum())
        for outcome in outcomes if count <= _WIDEST * len(rows) else ():
            hits, total = int((marked & outcome).sum()), int(outcome.sum())
            usual = total / len(rows)
            if hits >= _COVERS * total and 1 - hits / count <= _EXCEPTIONS * (1 - usual):
                elsewhere = (total - hits) / (len(rows) - count)
                surprise = count * divergence(hits / count, usual)
                surprise += (len(rows) - count) * divergence(elsewhere, usual)
                yield _Mark(column, float(value), marked, outcome, surprise, len(distinct) == 2)
