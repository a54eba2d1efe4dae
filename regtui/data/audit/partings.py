"""A shuffled split beside one that keeps groups whole, or the future out of training."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

import numpy as np

from regtui.data.audit.case import AuditedTable, in_safe_unit, thinned
from regtui.data.audit.learners import Learner, blend, drifting, linear, memoriser, recognising
from regtui.data.audit.roles import Clock, Key
from regtui.data.audit.scoring import (
    ROWS_IN_A_RUN,
    ScorePair,
    clearly_above,
    forward_splits,
    sample_of_clusters,
    scored,
)
from regtui.data.audit.skill import correlation, places, ranks
from regtui.data.audit.task import FOLDS, Splits, Task
from regtui.data.tables.columns import filled, varies
from regtui.data.tables.table import Column
from regtui.engine.arrays import Indices, Mask, Vector
from regtui.engine.models.scaling import standardiser
from regtui.engine.progress import Tick
from regtui.engine.validation.scores import Score
from regtui.engine.validation.splits import group_folds, in_turn
from regtui.errors import InputError

_HARMFUL = 0.1
"""A tenth of the way from a guess to perfection. A steady trend costs a linear model less."""
_HARMLESS = 0.02
"""A column that nobody named is not worth a finding for less."""
_FEWEST_GROUPS = 8
"""Fewer are usually a category, such as a region, that new rows will share with these."""
MANY_GROUPS = 15
"""Up to this many may still be a category, such as the month, so they are only a check."""
_ALIKE = 0.1
"""Two rows of one group must correlate this much, in the target and in the features."""
_STEADY = 0.1
"""A trait, such as height, has under this share of its variance within groups."""
_MEASURED = 0.6
"""A number that the other columns predict with this R² measures something, and names nobody."""
_PAST_LUCK = 2.5
"""In standard errors. It only decides what is worth scoring."""
_LARGE = 5000
_MOST_PAIRS, _MOST_SCREENED, _MOST_GROUPS, _MOST_CLOCKS = 1000, 12, 3, 2


@dataclass(frozen=True)
class Parting:
    column: str
    named: bool
    """Whether the user gave the column this role."""
    distinct: int
    missing: int
    scores: ScorePair
    """By 1-NN or, if that shows no drop, by a model that follows the group or the time."""
    lower: bool
    """Whether the honest score is clearly the lower."""
    best: ScorePair
    """By whichever model does best on each split."""
    harm: float
    """The drop in the best score, as a share of the way from a guess to perfection."""
    certain: bool = True
    """False if the column may be no time or group at all, but a row number or a category."""
    alike: tuple[str, ...] = ()
    """Other columns that put the rows in the same order."""

    @property
    def leaks(self) -> bool:
        return self.lower and self.certain and self.harm >= _HARMFUL


def groups_of(
    case: AuditedTable, keys: Sequence[Key], rows: Indices, rng: np.random.Generator, tick: Tick
) -> list[Parting]:
    """The group that the user named, and any other by which these rows score clearly lower."""
    named = [key for key in keys if key.column.name == case.selection.group]
    found = [(key, _by_group(case, key, case.labelled, rng)) for key in named]
    others = [key for key in keys if key not in named]
    likely = sorted(_likely_groups(case, others, rows, rng, tick), key=lambda key: -key.count)
    for done, key in enumerate(likely):
        tick(done, len(likely))
        parting = _by_group(case, key, rows, rng)
        # A trait of each patient, such as a birthplace, keeps patients whole too.
        explained = any(
            finer.fixes(key.column.values)
            and not (parting.certain and clearly_above(known.best.honest, parting.best.honest))
            for finer, known in found
        )
        if parting.lower and parting.harm >= _HARMLESS and not explained:
            found.append((key, parting))
    return [parting for _, parting in found]


def _likely_groups(
    case: AuditedTable, keys: Sequence[Key], rows: Indices, rng: np.random.Generator, tick: Tick
) -> Iterator[Key]:
    """The few keys worth scoring: those whose rows are most alike in target and features."""
    rows, screened = rng.permutation(rows), []
    y = case.target.values if case.classes else ranks(np.nan_to_num(case.target.values))
    for done, key in enumerate(keys):
        tick(done, len(keys))
        if len(np.unique(filled(key.column.values))) >= _FEWEST_GROUPS:
            pairs = key.pairs(rows)
            if len(pairs[0]) >= _FEWEST_GROUPS:
                likeness = _likeness(y[pairs[0]], y[pairs[1]], case.classes)
                if likeness >= max(_ALIKE, _PAST_LUCK / len(pairs[0]) ** 0.5):
                    screened.append((likeness, key, pairs))
    ranked = []
    for likeness, key, pairs in sorted(screened, key=lambda found: -found[0])[:_MOST_SCREENED]:
        tick(len(keys), len(keys))
        columns = thinned(case.without([key.column.name]).features)
        if not columns:
            continue
        kept = rng.permutation(len(pairs[0]))[:_MOST_PAIRS]
        x = case.task(np.concatenate(pairs[:, kept]), columns).features
        first, second = np.split(standardiser(x)(x), 2)
        spread = np.var(np.vstack([first, second]), axis=0).sum() or 1.0
        alike = 1 - ((first - second) ** 2).sum(axis=1).mean() / (2 * spread)
        if alike >= _ALIKE and not _is_measured(case, key, rows, rng):
            ranked.append((likeness * alike + _names_many(key.column), key))
    yield from (key for _, key in sorted(ranked, key=lambda found: -found[0])[:_MOST_GROUPS])


def _likeness(first: Vector, second: Vector, classes: bool) -> float:
    """The correlation of paired targets; for classes, Cohen's kappa."""
    if not classes:
        return correlation(first, second)
    by_luck = float(((np.bincount(places(first)) / len(first)) ** 2).sum())
    return (float(np.mean(first == second)) - by_luck) / (1 - by_luck) if by_luck < 1 else 0.0


def _is_measured(case: AuditedTable, key: Key, rows: Indices, rng: np.random.Generator) -> bool:
    """Whether a number is a measurement, such as an engine's size, rather than a code."""
    column = key.column
    if column.kind == "word":
        return False
    rows = rows[np.isfinite(column.values[rows])]
    rows = rows[sample_of_clusters(key.groups[rows], rng)]
    # Measurements pile up on some values, such as 0, and leave a thin tail of others.
    sizes = np.bincount(places(column.values[rows]))
    if sizes.max() > len(rows) / 3 or len(sizes) < FOLDS:
        return True
    features = case.without([column.name]).task(rows).features
    task = Task(features, ranks(column.values[rows]), False)
    splits = list(in_turn(group_folds(key.groups[rows], FOLDS, rng)))
    return scored(task, splits, linear).value >= _MEASURED


def _by_group(case: AuditedTable, key: Key, rows: Indices, rng: np.random.Generator) -> Parting:
    _require_several(key.column, case, "group")
    rows = rows[sample_of_clusters(key.groups[rows], rng)]
    task, groups = case.without([key.column.name]).task(rows), key.groups[rows]
    whole = list(in_turn(group_folds(groups, min(FOLDS, len(np.unique(groups))), rng)))
    trials: list[tuple[Task, Learner]] = [(task, model) for model in (memoriser, linear, blend)]
    shuffled, traits, recognises = task.shuffled(rng), _traits(task, key.groups[rows]), False
    # Among many columns that vary from visit to visit, 1-NN overlooks the few that do not.
    if traits.any() and not traits.all():
        model = partial(recognising, traits)
        recognises = clearly_above(scored(task, shuffled, model), scored(task, shuffled, linear))
        if recognises:
            trials.insert(1, (task, model))
    parting = _parting(case, key.column, trials, 1 + recognises, [shuffled], whole)
    return replace(parting, certain=parting.named or _names_many(key.column))


def _traits(task: Task, groups: Indices) -> Mask:
    """The features that hardly change within a group."""
    order = np.argsort(groups, kind="stable")
    steps = np.diff(task.features[order], axis=0)[np.diff(groups[order]) == 0]
    within = (steps**2).sum(axis=0) / (2 * max(len(steps), 1))
    return np.asarray(within < _STEADY * task.features.var(axis=0))


def _names_many(column: Column) -> bool:
    """Whether a column looks like the names or codes of many people, not like a category or a
    count. Codes are handed out in turn, or each is used about as often."""
    values, sizes = np.unique(filled(column.values), return_counts=True)
    if len(values) < MANY_GROUPS or column.kind == "word":
        return len(values) >= MANY_GROUPS
    serial = len(values) >= 0.8 * (np.ptp(values) + 1) and sizes.max() <= 10 * np.median(sizes)
    return bool(serial or sizes.std() <= 0.6 * sizes.mean())


def times_of(
    case: AuditedTable, clocks: Sequence[Clock], rows: Indices, rng: np.random.Generator, tick: Tick
) -> list[Parting]:
    """The time that the user named, and any other by which these rows score clearly lower."""
    named = case.selection.time
    if named and case.selection.table.column(named).kind == "word":
        raise InputError(f"the time column {named} must hold dates or numbers, not words")
    found, left = [], list(clocks)
    for done in range(_MOST_CLOCKS):
        if not left:
            break
        tick(done, _MOST_CLOCKS)
        clock, *left = left
        alike = [other for other in left if _same_order(clock.column, other.column)]
        left = [other for other in left if other not in alike]
        is_named = clock.column.name == named
        if not (is_named or _worth_scoring(case, clock.column, rows)):
            continue
        parting = _by_time(case, clock.column, case.labelled if is_named else rows, rng)
        names = tuple(other.column.name for other in alike)
        # A steady trend costs a line nothing, but a shuffled split still flatters a forest on it.
        if is_named or (parting.lower and (clock.calendar or parting.harm >= _HARMLESS)):
            found.append(replace(parting, certain=clock.calendar, alike=names))
    return found


def _worth_scoring(case: AuditedTable, clock: Column, rows: Indices) -> bool:
    """In a large table, even a slight drift makes neighbours in time alike in their target."""
    rows = rows[np.isfinite(clock.values[rows])]
    if len(rows) <= _LARGE or not varies(clock.values[rows]):
        return varies(clock.values[rows])
    y = case.target.values[rows[np.argsort(clock.values[rows], kind="stable")]]
    y = y if case.classes else ranks(y)
    return bool(_likeness(y[:-1], y[1:], case.classes) >= _PAST_LUCK / len(y) ** 0.5)


def _same_order(first: Column, second: Column) -> bool:
    both = np.isfinite(first.values) & np.isfinite(second.values)
    x, y = first.values[both], second.values[both]
    return bool(both.any() and (np.diff(y[np.lexsort((y, x))]) >= 0).all())


def _by_time(
    case: AuditedTable, column: Column, rows: Indices, rng: np.random.Generator
) -> Parting:
    _require_several(column, case, "time")
    rows = rows[np.isfinite(column.values[rows])]
    runs = places(ranks(column.values[rows]) // ROWS_IN_A_RUN)
    rows = rows[sample_of_clusters(runs if runs.any() else places(column.values[rows]), rng)]
    times, features = column.values[rows], case.without([column.name]).features
    task = case.task(rows, features)
    clock = in_safe_unit(column).values[rows]
    clocked = replace(task, features=np.column_stack([task.features, clock]))
    shuffled, forward = task.shuffled(rng), forward_splits(times)
    # Training on the past alone also means fewer rows. Shuffled times cost just as many.
    control = forward_splits(rng.permutation(times))
    # Whoever shuffles would keep the time itself as a feature if it raised their score.
    if clearly_above(scored(clocked, shuffled), scored(task, shuffled)):
        task = clocked
    trials = [(task, memoriser), (task, linear), (task, blend)]
    if drifts := clearly_above(scored(clocked, shuffled, drifting), scored(task, shuffled, linear)):
        trials.insert(1, (clocked, drifting))
    return _parting(case, column, trials, 1 + drifts, [shuffled, control], forward)


def _require_several(column: Column, case: AuditedTable, role: str) -> None:
    if not varies(column.values[case.labelled]):
        raise InputError(f"the {role} column {column.name} needs at least two different values")


def _parting(
    case: AuditedTable,
    column: Column,
    trials: Sequence[tuple[Task, Learner]],
    witnesses: int,
    shuffles: Sequence[Splits],
    honest: Splits,
) -> Parting:
    """The honest split is `lower` if one of the first few trials, the `witnesses`, scores
    clearly more on each of the `shuffles`. All the trials then measure the harm."""

    @cache
    def score(trial: int, split: int) -> Score:
        task, model = trials[trial]
        return scored(task, [*shuffles, honest][split], model)

    def best_on(split: int) -> Score:
        return max((score(trial, split) for trial in range(len(trials))), key=lambda s: s.value)

    splits, last = range(len(shuffles)), len(shuffles)
    lower = [
        trial
        for trial in range(witnesses)
        if all(clearly_above(score(trial, split), score(trial, last)) for split in splits)
    ]
    witness = lower[0] if lower else 0
    scores = best = ScorePair(score(witness, 0), score(witness, last))
    harm, guess = 0.0, trials[0][0].guess
    if lower:
        # 1-NN cannot follow a trend out of its training rows, though a better model can.
        best = ScorePair(best_on(0), best_on(last))
        # Nobody is misled by a score that is worse than a guess.
        flattery = min(best_on(split).value for split in splits) - max(best.honest.value, guess)
        harm = flattery / (1 - guess or 1)
    values = column.values[case.labelled]
    known = filled(values)
    named = column.name in (case.selection.group, case.selection.time)
    distinct, missing = len(np.unique(known)), len(values) - len(known)
    return Parting(column.name, named, distinct, missing, scores, bool(lower), best, harm)
