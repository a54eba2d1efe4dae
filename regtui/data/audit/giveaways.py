"""Columns that predict the target, all alone, better than an honest measurement should."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from regtui.data.audit import skill
from regtui.data.tables.columns import varies
from regtui.data.tables.table import Column
from regtui.engine.arrays import Indices, Vector

Rule = Literal[
    "copy", "line", "order", "curve", "cuts", "relabelled", "lookup", "binned", "derived"
]

SUSPECT_FROM: dict[Rule, float] = {
    "copy": 0.95,  # the column, as it stands, is the prediction
    "relabelled": 0.9,  # it has one value for each class
    "line": 0.98,
    "order": 0.98,  # it rises or falls with the target
    "cuts": 0.98,  # each class has its own range of it
    "curve": 0.995,
    "binned": 0.995,  # these two go the other way round: it can be worked out from the target
    "derived": 0.995,
    "lookup": 0.98,  # rows that share its value share the target
}
EXACT = 0.9999

_FEWEST_ROWS = 8
_FEWEST_IN_CLASS = 3
_FEWEST_IN_BIN = 8
_MOST_PIECES = 30
_ROWS_FOR_A_BAND = 30
_ODDS_AGAINST_LUCK = 100


@dataclass(frozen=True)
class Giveaway:
    """The rule by which a column comes closest to giving the target away."""

    column: str
    rule: Rule
    skill: float
    rows: int
    values: int
    """How many distinct values the column has in those rows."""
    needed: float

    @property
    def suspect(self) -> bool:
        return self.skill >= self.needed


@dataclass(frozen=True, eq=False)
class Pair:
    """One column and the target, in the rows that have both."""

    column: Column
    target: Column
    classes: bool
    rivals: int
    """How many columns are being tried. The more there are, the likelier a fluke."""

    def beats_luck(self, labels: Indices) -> bool:
        return skill.information(labels) >= math.log(_ODDS_AGAINST_LUCK * self.rivals)


def giveaway(pair: Pair, *, exact_only: bool = False, grouped: bool = False) -> Giveaway | None:
    """The column's best rule, or None if these rows are too few to tell.

    With `exact_only`, a close fit to a numeric target is not enough to make it a suspect.
    Where rows are `grouped`, any trait of a group fixes its target, so that is not either.
    """
    x = pair.column.values
    if len(x) < _FEWEST_ROWS or not (varies(x) and varies(pair.target.values)):
        return None
    values, found = len(np.unique(x)), []
    for rule, score in (*_of_numbers(pair), *_of_classes(pair), *_from_target(pair)):
        tried = Giveaway(
            pair.column.name, rule, max(score, 0.0), len(x), values, SUSPECT_FROM[rule]
        )
        if exact_only and rule in ("copy", "line", "order", "curve", "derived"):
            tried = replace(tried, needed=EXACT)
        # How well the target predicts a column is of no interest unless it is perfect.
        backwards = rule in ("binned", "derived")
        if (tried.suspect or not backwards) and not (rule == "lookup" and grouped):
            found.append(tried)
    simplest_first = list(SUSPECT_FROM)
    found.sort(key=lambda tried: simplest_first.index(tried.rule))
    return max(found, key=lambda tried: (tried.suspect, round(tried.skill, 2)), default=None)


def _of_numbers(pair: Pair) -> Iterator[tuple[Rule, float]]:
    x, y = pair.column.values, pair.target.values
    if pair.target.kind == "word" or len(np.unique(y)) == 2:
        return
    # Ranks let no outlier dominate, and are the same after a log or any other rising function.
    order = skill.ranks(y)
    if not pair.beats_luck(skill.places(y)):
        return
    if pair.column.kind != "word":
        line = skill.line_skill(x, y)
        yield "copy", min(line, skill.r_squared(x, y))
        yield "line", line
        yield "order", skill.correlation(skill.ranks(x), order) ** 2
        yield "curve", skill.curve_skill(x, order)
        yield "derived", skill.curve_skill(y, skill.ranks(x))
    if not pair.classes:
        yield "lookup", min(skill.mean_lookup_skill(x, order), skill.mean_lookup_skill(x, y))


def _of_classes(pair: Pair) -> Iterator[tuple[Rule, float]]:
    if not pair.classes or not (common := _common(pair.target.values, _FEWEST_IN_CLASS)):
        return
    rows, labels = common
    x, sizes = pair.column.values[rows], np.bincount(labels)
    if not pair.beats_luck(labels):
        return
    one_each = len(np.unique(x)) <= len(np.unique(pair.target.values))
    yield "relabelled" if one_each else "lookup", skill.vote_lookup_skill(x, labels)
    if pair.column.kind != "word" and len(sizes) <= _MOST_PIECES:
        # One piece more finds a class that lies on both sides of another.
        yield "cuts", skill.cut_skill(x, labels, len(sizes) + int(sizes.min() >= _ROWS_FOR_A_BAND))


def _from_target(pair: Pair) -> Iterator[tuple[Rule, float]]:
    """A price band explains only part of a price, but the price explains all of the band."""
    if not (common := _common(pair.column.values, _FEWEST_IN_BIN)):
        return
    rows, bins = common
    y, count = pair.target.values[rows], int(bins.max()) + 1
    if count > _MOST_PIECES or len(rows) < 0.9 * len(pair.column.values):
        return
    words = pair.target.kind == "word"
    # Finding the best cuts is slow, and pointless if the bin keeps changing as the target rises.
    changes = np.count_nonzero(np.diff(bins[np.lexsort((bins, y))]))
    if changes <= count + len(rows) / 4 and pair.beats_luck(bins):
        yield (
            "binned",
            skill.vote_lookup_skill(y, bins) if words else skill.cut_skill(y, bins, count),
        )


def _common(values: Vector, fewest: int) -> tuple[Indices, Indices] | None:
    """The rows whose value occurs `fewest` times, and their labels, if two such values exist."""
    place = skill.places(values)
    rows = np.flatnonzero(np.bincount(place)[place] >= fewest)
    return (rows, skill.places(place[rows])) if varies(values[rows]) else None
