"""Leaks between rows: copies, a test set seen in training, an order, groups and time."""

from dataclasses import dataclass, replace

import numpy as np

from regtui.data.audit.case import AuditedTable
from regtui.data.audit.copies import copies_by_chance, first_copies, later_copies, stacked
from regtui.data.audit.scoring import (
    FOLDS,
    MOST_ROWS,
    clearly_above,
    forward_splits,
    sample_of_clusters,
    scored,
    task_of,
)
from regtui.data.audit.skill import correlation, places, ranks
from regtui.data.tables.columns import filled, in_safe_units, varies
from regtui.data.tables.table import Column, DataTable
from regtui.engine.arrays import Indices, Vector
from regtui.engine.validation.scores import Score
from regtui.engine.validation.splits import group_folds, in_turn
from regtui.errors import InputError

_FOLLOWS_ORDER = 0.5
_DEVIATIONS_PAST_LUCK = 3
_ROWS_IN_A_RUN = 100


@dataclass(frozen=True)
class ScorePair:
    leaky: Score
    honest: Score


@dataclass(frozen=True, eq=False)
class Copies:
    exact: int
    firsts: Indices
    """For each row, the first row that equals it in all but its identifiers."""
    by_chance: int
    scores: ScorePair | None = None

    @property
    def later(self) -> Indices:
        return later_copies(self.firsts)

    @property
    def beyond_chance(self) -> bool:
        return len(self.later) > 2 * self.by_chance


@dataclass(frozen=True, eq=False)
class Shared:
    exact: int
    twins: Indices
    """For each test row, a training row that equals it in all but identifiers, or −1."""
    unmatched: tuple[str, ...]
    """Training columns that the test table lacks."""
    groups: int
    """How many groups have rows in both tables."""
    scores: ScorePair | None


@dataclass(frozen=True)
class Order:
    is_sorted: bool
    likeness: float
    """The correlation of each row's target with the next row's (Cohen's kappa, for classes)."""
    trend: float
    """The rank correlation of the target with the row number."""
    scores: ScorePair


@dataclass(frozen=True)
class Parting:
    """A shuffled split beside one that keeps groups whole, or the future out of training."""

    column: str
    distinct: int
    missing: int
    scores: ScorePair
    leaks: bool


def copies(case: AuditedTable, rng: np.random.Generator) -> Copies:
    table = case.selection.table
    columns = [c.values for c in table.columns if c.name not in case.identifiers]
    # With only the target left to compare, rows are told apart by their identifiers after all.
    disguisable = case.identifiers and len(columns) > 1
    firsts = first_copies(columns) if disguisable else case.firsts
    found = Copies(len(later_copies(case.firsts)), firsts, 0)
    if not len(found.later):
        return found
    rows = case.labelled[sample_of_clusters(firsts[case.labelled], rng)]
    originals = rows[np.unique(firsts[rows], return_index=True)[1]]
    found = replace(found, by_chance=copies_by_chance(columns, rng) if len(columns) > 1 else 0)
    if len(originals) < FOLDS:
        return found
    scores = (scored(task, task.shuffled(rng)) for task in map(case.task, (rows, originals)))
    return replace(found, scores=ScorePair(*scores))


def shared(case: AuditedTable, test: DataTable, rng: np.random.Generator) -> Shared:
    train, target = case.selection.table, case.target.name
    both, size = stacked(train, test), len(train)
    if target in both and not len(filled(both[target].values[size:])):
        del both[target]
    if not both.keys() - {target}:
        raise InputError(f"{test.name} has none of the features of {train.name}")

    def twins_in(names: list[str]) -> Indices:
        firsts = first_copies([both[name].values for name in names])[size:]
        return np.where(firsts < size, firsts, -1)

    exact = twins_in(list(both))
    telling = [name for name in both if name not in case.identifiers]
    twins = twins_in(telling) if set(telling) - {target} else exact
    groups = 0
    if group := both.get(case.selection.group):
        groups = len(np.intersect1d(filled(group.values[:size]), filled(group.values[size:])))
    unmatched = tuple(column.name for column in train.columns if column.name not in both)
    scores = _test_scores(case, both, twins, rng) if target in both else None
    return Shared(int((exact >= 0).sum()), twins, unmatched, groups, scores)


def _test_scores(
    case: AuditedTable, both: dict[str, Column], twins: Indices, rng: np.random.Generator
) -> ScorePair | None:
    """The score on the whole test set, and on its unseen rows alone."""
    size, target = len(case.selection.table), _safe(both[case.target.name])
    known = np.isfinite(target.values)
    asked = rng.permutation(np.flatnonzero(known[size:]))[:MOST_ROWS]
    seen = twins[asked] >= 0
    if seen.all() or not seen.any():
        return None
    train = np.union1d(
        rng.permutation(np.flatnonzero(known[:size]))[:MOST_ROWS], twins[asked[seen]]
    )
    features = [_safe(both[column.name]) for column in case.features if column.name in both]
    task = task_of(features, target, case.classes, np.concatenate([train, size + asked]))
    learnt, held = np.arange(len(train)), len(train) + np.arange(len(asked))
    return ScorePair(scored(task, [(learnt, held)]), scored(task, [(learnt, held[~seen])]))


def order(case: AuditedTable, rows: Indices, rng: np.random.Generator) -> Order | None:
    """Whether the target of these rows depends on their place in the file."""
    y = case.target.values[rows]
    steps, distinct = np.diff(y), np.unique(y, return_counts=True)[1]
    if len(distinct) < 2:
        return None
    ranked = ranks(y)
    if case.classes:
        by_luck = float(((distinct / len(y)) ** 2).sum())
        likeness = (float(np.mean(steps == 0)) - by_luck) / (1 - by_luck)
    else:
        likeness = correlation(ranked[:-1], ranked[1:])
    # The order of words means nothing, so it cannot make a trend.
    trend = (
        0.0 if case.target.kind == "word" else correlation(ranked, np.arange(len(y), dtype=float))
    )
    if max(likeness, abs(trend)) < max(_FOLLOWS_ORDER, _DEVIATIONS_PAST_LUCK / len(y) ** 0.5):
        return None
    in_blocks = case.classes and np.count_nonzero(steps) == len(distinct) - 1
    is_sorted = bool(in_blocks or (steps >= 0).all() or (steps <= 0).all())
    task = case.task(rows[sample_of_clusters(np.arange(len(rows)) // _ROWS_IN_A_RUN, rng)])
    blocks = in_turn(np.array_split(np.arange(len(task.targets)), FOLDS))
    scores = ScorePair(scored(task, task.shuffled(rng)), scored(task, blocks))
    return Order(is_sorted, likeness, trend, scores)


def by_group(case: AuditedTable, rng: np.random.Generator) -> Parting:
    column = case.selection.table.column(case.selection.group)
    values = _several(column, case, "group")
    # A row of no known group is a group of its own.
    groups = np.unique(values, return_inverse=True, equal_nan=False)[1]
    sample = sample_of_clusters(groups, rng)
    task, groups = case.task(case.labelled[sample]), groups[sample]
    folds = group_folds(groups, min(FOLDS, len(np.unique(groups))), rng)
    scores = ScorePair(scored(task, task.shuffled(rng)), scored(task, in_turn(folds)))
    return _parting(column, values, scores, clearly_above(scores.leaky, scores.honest))


def by_time(case: AuditedTable, rng: np.random.Generator) -> Parting:
    column = case.selection.table.column(case.selection.time)
    if column.kind == "word":
        raise InputError(f"the time column {column.name} must hold dates or numbers, not words")
    values = _several(column, case, "time")
    dated = np.flatnonzero(np.isfinite(values))
    # Runs of neighbours in time are sampled whole, since it is the neighbours that leak.
    runs = places(ranks(values[dated]) // _ROWS_IN_A_RUN)
    sample = dated[sample_of_clusters(runs if runs.any() else places(values[dated]), rng)]
    rows, times = case.labelled[sample], values[sample]
    task = case.task(rows)
    clocked = case.task(rows, [*case.features, _safe(column)])
    shuffled = task.shuffled(rng)
    leaky, with_clock = scored(task, shuffled), scored(clocked, shuffled)
    # Whoever shuffles would keep the time itself as a feature if it raised their score.
    if clearly_above(with_clock, leaky):
        task, leaky = clocked, with_clock
    scores = ScorePair(leaky, scored(task, forward_splits(times)))
    # Training on the past alone also means fewer rows. Shuffled times cost just as many.
    control = scored(task, forward_splits(rng.permutation(times)))
    leaks = all(clearly_above(score, scores.honest) for score in (scores.leaky, control))
    return _parting(column, values, scores, leaks)


def _safe(column: Column) -> Column:
    return replace(column, values=in_safe_units(column.values)[0])


def _several(column: Column, case: AuditedTable, role: str) -> Vector:
    values = column.values[case.labelled]
    if not varies(values):
        raise InputError(f"the {role} column {column.name} needs at least two different values")
    return values


def _parting(column: Column, values: Vector, scores: ScorePair, leaks: bool) -> Parting:
    known = filled(values)
    return Parting(column.name, len(np.unique(known)), len(values) - len(known), scores, leaks)
