"""Columns that hold a statistic of the target for each group, such as its mean by postcode."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from regtui.data.audit.case import AuditedTable
from regtui.data.audit.roles import Key
from regtui.data.audit.skill import correlation, mean_lookup_skill, places, r_squared
from regtui.data.tables.columns import filled, is_whole
from regtui.data.tables.table import Column
from regtui.engine.arrays import Indices, Mask, Vector
from regtui.engine.progress import Tick

Statistic = Literal["mean", "leave-one-out mean", "median", "sum", "highest", "lowest"]

_WEAKEST = 0.005
"""A column with a lower R² than this cannot flatter a score by more."""
_RELABELLED = 0.99
"""The opposite of the target also falls as the target rises, and is caught as a give-away."""
_HARMFUL = 0.01
"""A mean over a few large groups holds too little of each row's own target to gain this much."""
_TOO_CLOSE, _EXACTLY = 0.35, 1e-3
"""An honest column misses the groups' means by their sampling noise or more, which is 1 here.
In another unit the match must be exact, since a balanced experiment can come down to 0.1."""
_MOST_SMOOTHING = 300
"""In rows. Recipes for target encoding use from 1 to about this many."""
_ODDS_AGAINST_LUCK = 10_000
_PROBED, _PAIRS = 20_000, 100
_FEWEST_GROUPS, _MOST_KEYS, _FINE_TARGET = 8, 20, 30


@dataclass(frozen=True)
class GroupStatistic:
    column: str
    statistic: Statistic
    key: str
    """The column that makes the groups, if the table still has it."""
    groups: int
    gain: float
    """How much of the column's R² comes from each row's own target."""

    @property
    def leaks(self) -> bool:
        return self.gain >= _HARMFUL


def encodings(case: AuditedTable, keys: Sequence[Key], tick: Tick) -> dict[str, GroupStatistic]:
    """Search every row, since a sample would not have the same means."""
    y, found = case.target.values, dict[str, GroupStatistic]()
    keys = sorted(keys, key=lambda key: -key.count)[:_MOST_KEYS]
    # Of three or more classes, the share of any one may have been taken.
    labels = np.unique(filled(y))[: _MOST_KEYS if case.classes else 0]
    shares = [np.where(np.isnan(y), y, y == label) for label in labels]
    outcomes = shares if case.target.kind == "word" or len(shares) == 2 else [y, *shares]
    probes = {key: key.pairs(case.labelled[:_PROBED]) for key in keys}
    probes = {
        key: pairs[:, y[pairs[0]] != y[pairs[1]]][:, :_PAIRS] for key, pairs in probes.items()
    }
    for done, column in enumerate(case.candidates):
        tick(done, len(case.candidates))
        if column.kind == "number":
            # A share of a class lies from 0 to 1. Trying only those saves a pass for each class.
            is_share = not ((column.values < 0) | (column.values > 1)).any()
            wanted = outcomes if is_share else outcomes[:1]
            tried = (_encoding(column, o, probes, len(case.candidates)) for o in wanted)
            if encoding := next(filter(None, tried), None):
                found[column.name] = encoding
    return found


def _encoding(
    column: Column, targets: Vector, probes: dict[Key, Indices], rivals: int
) -> GroupStatistic | None:
    """`probes` holds, for each key, some pairs of rows that share a group but not a target."""
    known = np.isfinite(column.values) & np.isfinite(targets)
    x, y = column.values[known], targets[known]
    if len(x) < 2 * _FEWEST_GROUPS:
        return None
    keys, fit = [key for key in probes if key.column.name != column.name], correlation(x, y) ** 2
    for key in keys if fit < _RELABELLED else ():
        together = np.diff(column.values[probes[key]], axis=0) * np.diff(
            targets[probes[key]], axis=0
        )
        opposed = (together < 0).sum() > 10 * (together > 0).sum()
        if opposed and (count := _leaves_one_out(x, y, key, known)):
            return GroupStatistic(column.name, "leave-one-out mean", key.column.name, count, 1.0)
    if fit < _WEAKEST:
        return None
    fixing = [key for key in reversed(keys) if key.fixes(column.values)]
    name = fixing[0].column.name if fixing else ""
    # Groups with the same mean merge in the column, but their key still tells them apart.
    for groups in _groupings(x, fixing[:1], known):
        if statistic := _statistic(x, y, groups, rivals):
            means = (np.bincount(groups, y) / np.bincount(groups))[groups]
            gain = r_squared(means, y) - mean_lookup_skill(groups.astype(float), y)
            return GroupStatistic(column.name, statistic, name, int(groups.max()) + 1, gain)
    return None


def _groupings(x: Vector, keys: Sequence[Key], known: Mask) -> Iterator[Indices]:
    yield from (places(key.groups[known]) for key in keys)
    yield places(x)


def _leaves_one_out(x: Vector, y: Vector, key: Key, known: Mask) -> int:
    """How many groups there are, if x is the mean y of the other rows in each; or else 0.

    Within a group, such a column falls exactly as the row's own target rises.
    """
    groups = key.groups[known]
    sizes = np.bincount(groups)[groups]
    shared = sizes > 1
    if shared.sum() < 2 * _FEWEST_GROUPS:
        return 0
    own_x, own_y = (v - np.bincount(groups, v)[groups] / sizes for v in (x, y))
    falls = correlation(own_x[shared], -own_y[shared] / (sizes[shared] - 1)) > 0.99
    others = (np.bincount(groups, y)[groups] - y)[shared] / (sizes[shared] - 1)
    return len(np.unique(groups)) if falls and correlation(x[shared], others) > 0.99 else 0


def _statistic(x: Vector, y: Vector, groups: Indices, rivals: int) -> Statistic | None:
    sizes = np.bincount(groups)
    values, means = np.bincount(groups, x) / sizes, np.bincount(groups, y) / sizes
    variances = np.bincount(groups, (y - means[groups]) ** 2) / np.maximum(sizes - 1, 1)
    varied = variances > 1e-12 * y.var()
    if varied.sum() < 2 or len(sizes) < 3:
        return None
    if _are_the_means(values, means, sizes, np.where(varied, variances, 0), rivals):
        return "mean"
    if len(np.unique(values[varied])) < _FEWEST_GROUPS:
        return None
    in_order, ends = y[np.lexsort((y, groups))], np.cumsum(sizes)
    starts = ends - sizes
    exact: dict[Statistic, Vector] = {"sum": means * sizes}
    if len(np.unique(y)) >= _FINE_TARGET:  # a coarse target often equals an honest column's value
        middle = (in_order[(starts + ends - 1) // 2] + in_order[(starts + ends) // 2]) / 2
        exact |= {"median": middle, "highest": in_order[ends - 1], "lowest": in_order[starts]}
    for statistic, wanted in exact.items():
        slack = np.minimum(1e-3 * y.std(), np.sqrt(variances) / 20)
        if np.mean((np.abs(values - wanted) <= slack)[varied]) >= 0.95:
            return statistic
    return None


def _are_the_means(
    values: Vector, means: Vector, sizes: Indices, variances: Vector, rivals: int
) -> bool:
    """Whether the values match the groups' means more closely than sampling noise allows."""
    root, shared = np.sqrt(sizes), sizes > 1
    # Smoothing pulls a small group's value towards the overall mean; this term pulls it back.
    pull = (values - np.average(means, weights=sizes)) / sizes
    smoothing = np.linalg.lstsq((pull * root)[:, None], (means - values) * root, rcond=None)[0]
    fits = [(values + smoothing.clip(0, _MOST_SMOOTHING) * pull, _TOO_CLOSE)]
    # In a balanced panel the means can rise exactly in step with a count, such as the year.
    if len(sizes) >= _FEWEST_GROUPS and not is_whole(values):
        line = np.column_stack(
            [(values - values.mean()) / (values.std() or 1), np.ones(len(sizes))]
        )
        fits.append(
            (line @ np.linalg.lstsq(line * root[:, None], means * root, rcond=None)[0], _EXACTLY)
        )
    for weights, (fit, closest) in enumerate(fits, 1):
        misses = (sizes * (means - fit) ** 2)[shared]
        ratio = max(misses.sum() / variances.sum(), 1e-12)
        # Groups with little spread say little, so they count for less (Satterthwaite).
        freedom = 1 / ((variances / variances.sum()) ** 2).sum() - weights
        # Chernoff's bound on the chance of so small a chi-square.
        surprise = freedom / 2 * (ratio - 1 - math.log(ratio))
        if ratio <= closest and surprise >= math.log(_ODDS_AGAINST_LUCK * rivals):
            return True
    return False
