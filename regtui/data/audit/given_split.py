"""The split that the user made: are rows, groups or times on both sides of it?"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from regtui.data.audit.case import AuditedTable, in_safe_unit, thinned
from regtui.data.audit.copies import FEWEST_THAT_MATTER, coincide, harmful
from regtui.data.audit.digits import SINGLE_PRECISION, rounding
from regtui.data.audit.fingerprints import first_copies
from regtui.data.audit.nearness import (
    between_others,
    close_twins,
    kinds_of,
    neighbourhoods,
    points_of,
)
from regtui.data.audit.scoring import MOST_ROWS, ScorePair, scored
from regtui.data.audit.stacking import stacked
from regtui.data.audit.task import task_of
from regtui.data.tables.columns import filled, is_whole
from regtui.data.tables.table import Column, DataTable
from regtui.engine.arrays import Indices, Mask, Vector
from regtui.engine.progress import Tick
from regtui.errors import InputError

_MOST_COMPARISONS = 50_000_000
"""About a second's work. Only a large table with no fine column needs more."""
_MUCH_OF_THE_TEST = 0.1
"""In a tiny test set, even one or two rows are this much of it."""


@dataclass(frozen=True, eq=False)
class Shared:
    """Test rows that training has too."""

    exact: int
    """How many agree in every feature, identifiers included."""
    twins: Indices
    """For each test row, a training row that it matches, or −1."""
    scores: ScorePair | None
    by_chance: bool = False
    rounded: bool = False
    """Whether some agree only to the precision of the coarser file."""

    @property
    def seen(self) -> Indices:
        return np.flatnonzero(self.twins >= 0)

    @property
    def leaks(self) -> bool:
        count, rows = len(self.seen), len(self.twins)
        matters = count >= _MUCH_OF_THE_TEST * rows or harmful(count, rows, None)
        return matters and not self.by_chance


@dataclass(frozen=True, eq=False)
class GivenSplit:
    both: dict[str, Column]
    """The columns of both tables: the training rows, then the test rows."""
    size: int
    """How many of those rows are training rows."""
    unmatched: tuple[str, ...]
    """Training columns that the test table lacks."""
    shared: Shared
    near: Shared

    def sides(self, name: str) -> tuple[Vector, Vector] | None:
        """A column's values in training and in the test, unless one side has none."""
        if name not in self.both:
            return None
        train, test = map(filled, np.split(self.both[name].values, [self.size]))
        return (train, test) if len(train) and len(test) else None

    def shared_groups(self, name: str) -> int | None:
        sides = self.sides(name)
        return len(np.intersect1d(*sides)) if sides else None

    def test_after_train(self, name: str) -> bool | None:
        """The cut may fall inside one moment, such as a day, if most of the test comes later."""
        if not (sides := self.sides(name)):
            return None
        end, test = sides[0].max(), sides[1]
        return bool(test.min() >= end and np.median(test) > end)


def given_split(
    case: AuditedTable, test: DataTable, rng: np.random.Generator, tick: Tick
) -> GivenSplit:
    train, target = case.selection.table, case.target.name
    both, size = stacked(train, test, target), len(train)
    compared = [c for name, c in both.items() if name not in (target, *case.selection.excluded)]
    if not compared:
        raise InputError(f"{test.name} has none of the features of {train.name}")
    exact = twins = _matches(compared, size, tick)
    by_chance = _by_chance(compared, exact, rng)
    telling = [column for column in compared if column.name not in case.identifiers]
    if 0 < len(telling) < len(compared):
        loose = _matches(telling, size, tick)
        if not _by_chance(telling, loose, rng):
            twins, by_chance = loose, False
    scores = _test_scores(case, both, twins, rng)
    seen = np.flatnonzero(twins >= 0)
    rounded = any(
        not np.array_equal(c.values[size + seen], c.values[twins[seen]], equal_nan=True)
        for c in telling
    )
    shared = Shared(int((exact >= 0).sum()), twins, scores, by_chance, rounded)
    close = _near_matches(case, both, twins, rng, tick)
    near = Shared(0, close, _test_scores(case, both, close, rng))
    unmatched = tuple(column.name for column in train.columns if column.name not in both)
    return GivenSplit(both, size, unmatched, shared, near)


def _matches(columns: Sequence[Column], size: int, tick: Tick) -> Indices:
    """For each test row, a training row that agrees to the coarser file's precision, or −1."""
    firsts = first_copies([column.values for column in columns])[size:]
    twins = np.where(firsts < size, firsts, -1)
    numbers = [c.values for c in columns if c.kind == "number" and not is_whole(filled(c.values))]
    if not numbers:
        return twins
    exact = [c.values for c in columns if not any(c.values is values for values in numbers)]
    kinds = first_copies([*exact, *(np.isnan(values).astype(float) for values in numbers)])
    numbers = [np.nan_to_num(values) for values in numbers]
    # Sorting by the finest column leaves few training rows to try for each test row.
    lead = max(numbers[:20], key=lambda values: len(np.unique(values[size:][:MOST_ROWS])))
    order = np.argsort(lead[:size])
    slack = _slack(lead, size)
    reach = np.maximum(slack[size:], np.interp(lead[size:], lead[order], slack[order]))
    low = np.searchsorted(lead[order], lead[size:] - reach)
    high = np.searchsorted(lead[order], lead[size:] + reach, "right")
    slacks: dict[int, Vector] = {}
    steps = min(int((high - low).max()), _MOST_COMPARISONS // len(twins))
    for step in range(steps):
        tick(step, steps)
        asked = np.flatnonzero((twins < 0) & (low + step < high))
        pairs = np.stack([order[low[asked] + step], size + asked])
        pairs = pairs[:, kinds[pairs[0]] == kinds[pairs[1]]]
        for place, values in enumerate(numbers):
            if not pairs.size:
                break
            if place not in slacks:
                slacks[place] = _slack(values, size)
            gaps = np.abs(values[pairs[0]] - values[pairs[1]])
            pairs = pairs[:, gaps <= slacks[place][pairs].max(axis=0)]
        twins[pairs[1] - size] = pairs[0]
    return twins


def _slack(values: Vector, size: int) -> Vector:
    """How far each value may lie from its true self, in the file that it comes from."""
    parts = [rounding(part) for part in np.split(values, [size])]
    return np.concatenate(parts) + SINGLE_PRECISION * np.abs(values)


def _by_chance(columns: Sequence[Column], twins: Indices, rng: np.random.Generator) -> bool:
    """Whether coarse values make training rows match each other as often as test rows do."""
    count = int((twins >= 0).sum())
    if not count:
        return False
    train = [column.values[: -len(twins)] for column in columns]
    firsts = first_copies(train)
    expected = len(twins) * np.mean(np.bincount(firsts)[firsts] > 1)
    if not expected or count > expected + 3 * expected**0.5:
        return False
    return len(train) == 1 or coincide(train, firsts, rng)


def _near_matches(
    case: AuditedTable,
    both: dict[str, Column],
    twins: Indices,
    rng: np.random.Generator,
    tick: Tick,
) -> Indices:
    """For each test row with no twin, a training row that it was made from or made, or −1."""
    size, found = len(case.selection.table), np.full(len(twins), -1)
    columns = [in_safe_unit(both[c.name]) for c in thinned(case.features) if c.name in both]
    if not columns:
        return found
    rows = neighbourhoods(columns, np.r_[:size, size + np.flatnonzero(twins < 0)], rng)
    points = points_of(columns, rows)
    # Training rows come first, so the first of a test row's twins is one of them if any is.
    made, sources = rows, rows[close_twins(points, kinds_of(columns, [], rows), tick).firsts]
    mixes, ends = between_others(points, rng, tick)
    made, sources = np.r_[made, rows[mixes], rows[ends]], np.r_[sources, rows[ends], rows[mixes]]
    across: Mask = (made >= size) & (sources < size)
    if across.sum() >= FEWEST_THAT_MATTER:
        found[made[across] - size] = sources[across]
    return found


def _test_scores(
    case: AuditedTable, both: dict[str, Column], twins: Indices, rng: np.random.Generator
) -> ScorePair | None:
    """The score on the whole test set, and on its unseen rows alone."""
    if case.target.name not in both:
        return None
    size, target = len(case.selection.table), in_safe_unit(both[case.target.name])
    known = np.isfinite(target.values)
    if case.classes:  # a label that is spelt another way can never be predicted
        known &= np.isin(target.values, target.values[:size])
    asked = rng.permutation(np.flatnonzero(known[size:]))[:MOST_ROWS]
    seen = twins[asked] >= 0
    train = np.union1d(
        rng.permutation(np.flatnonzero(known[:size]))[:MOST_ROWS], twins[asked[seen]]
    )
    train = train[known[train]]
    if seen.all() or not seen.any() or not len(train):
        return None
    features = [in_safe_unit(both[c.name]) for c in thinned(case.features) if c.name in both]
    task = task_of(features, target, case.classes, np.concatenate([train, size + asked]))
    learnt, held = np.arange(len(train)), len(train) + np.arange(len(asked))
    return ScorePair(scored(task, [(learnt, held)]), scored(task, [(learnt, held[~seen])]))
