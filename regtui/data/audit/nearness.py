"""Rows that lie far closer to other rows than chance allows.

Among points scattered in m dimensions, the j-th neighbour is under r times as far away as the
next with a chance of r^(m·j), however dense the points are.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from regtui.data.audit.fingerprints import first_copies, later_copies
from regtui.data.audit.skill import places
from regtui.data.audit.task import task_of
from regtui.data.tables.columns import varies
from regtui.data.tables.table import Column
from regtui.engine.arrays import Indices, Mask, Matrix, Vector
from regtui.engine.models.scaling import standardiser
from regtui.engine.progress import Tick

MOST_SEARCHED = 5000
"""Every row is compared with every other, which takes about half a second at this size."""
_ANCHORS, _AROUND_EACH = 8, 300
_AT_ONCE = 200
_NEIGHBOURS, _MOST_TWINS = 20, 10
_FEWEST_ROWS = 30
_WIDEST_RATIO = 1 / 3
"""Noise of a tenth of each column's spread gives a ratio of about a quarter."""
_FALSE_SHARE = 0.05
"""About this share of the twins that are found may be chance."""
_MANY, _BEYOND_DOUBT = 0.1, 1e-4
"""With these, 7 of 400 real teaching tables show any near copies."""
_RARE_VALUE = 3
_ANGLES = (0.03, 0.01, 0.001)
"""How far from straight, in radians, rounding to three, four or five digits leaves a line."""
_ENDS_TRIED = 3
_FEWEST_MIXED = 5
_FEWEST_DIMENSIONS = 3


@dataclass(frozen=True, eq=False)
class Twins:
    firsts: Indices
    """For each point, the first of its near twins, or itself."""
    nearest: Indices
    beyond_doubt: bool = False
    """Whether most of the twins would stand out even if each were the only one."""


def points_of(columns: Sequence[Column], rows: Indices) -> Matrix:
    """These rows as points: their numbers, standardised.

    Words are left out. A change of word is a jump, beside which any two rows would look close.
    """
    x = task_of([c for c in columns if c.kind != "word"], columns[0], False, rows).features
    return standardiser(x)(x)


def kinds_of(columns: Sequence[Column], labels: Sequence[Column], rows: Indices) -> Indices:
    """For each of these rows, the first that has the same words and labels."""
    telling = [*(column for column in columns if column.kind == "word"), *labels]
    return first_copies([np.zeros(len(rows)), *(column.values[rows] for column in telling)])


def neighbourhoods(columns: Sequence[Column], rows: Indices, rng: np.random.Generator) -> Indices:
    """All the rows or, of too many, those around a few. A random sample would part the twins."""
    numbers = [column for column in columns if column.kind != "word"]
    if len(rows) <= MOST_SEARCHED:
        return rows
    anchors, distances = rng.choice(len(rows), _ANCHORS), np.zeros((_ANCHORS, len(rows)), "f4")
    for column in numbers[:_NEIGHBOURS]:
        values = column.values[rows]
        if np.isfinite(values).any() and (spread := np.nanstd(values)):
            z = np.nan_to_num((values - np.nanmean(values)) / spread).astype("f4")
            distances += (z - z[anchors, None]) ** 2
    return rows[np.unique(np.argpartition(distances, _AROUND_EACH)[:, :_AROUND_EACH])]


def close_twins(points: Matrix, kinds: Indices, tick: Tick) -> Twins:
    """Twins must also be of one kind: the same words, and the same class."""
    twins = _twins(points, kinds, tick)
    large = np.flatnonzero(np.bincount(kinds) >= _FEWEST_ROWS)
    if len(later_copies(twins.firsts)) or len(large) < 2:
        return twins
    # Among coarse numbers, rows of other kinds crowd in between twins. So try each kind alone.
    firsts, nearest = np.arange(len(points)), np.arange(len(points))
    for kind in large:
        rows = np.flatnonzero(kinds == kind)
        alone = _twins(points[rows], kinds[rows], tick)
        firsts[rows], nearest[rows] = rows[alone.firsts], rows[alone.nearest]
    # That is many more tries, so a few twins prove nothing.
    return Twins(firsts, nearest) if len(later_copies(firsts)) >= _MANY * len(points) else twins


def _twins(points: Matrix, kinds: Indices, tick: Tick) -> Twins:
    firsts, nearest = np.arange(len(points)), np.arange(len(points))
    rows = _distinct(np.column_stack([points, kinds]))
    if len(rows) < _FEWEST_ROWS:
        return Twins(firsts, nearest)
    x = points[rows]
    neighbours, distances = _nearest(x, tick)
    ratios = distances[:, :_MOST_TWINS] / distances[:, 1 : _MOST_TWINS + 1]
    # Two outliers may be near each other only beside their distance from all the rest.
    tight = distances[:, :_MOST_TWINS] < _WIDEST_RATIO * np.median(distances[:, -1])
    tight &= np.logical_and.accumulate(kinds[rows][neighbours] == kinds[rows, None], axis=1)[
        :, :_MOST_TWINS
    ]
    ratios = np.where(tight & (ratios < _WIDEST_RATIO), ratios, 1.0)
    twins = ratios.argmin(axis=1) + 1
    dimensions = np.minimum(_dimensions(distances), _telling_columns(x, neighbours[:, 0]))
    chances = ratios.min(axis=1) ** dimensions
    found = np.flatnonzero(_discoveries(chances))
    linked = np.arange(_NEIGHBOURS) < twins[found, None]
    firsts[rows] = rows[_joined(len(x), found.repeat(twins[found]), neighbours[found][linked])]
    nearest[rows] = rows[neighbours[:, 0]]
    sure = 2 * np.sum(chances[found] < _FALSE_SHARE / len(x)) > len(found)
    return Twins(firsts, nearest, bool(sure))


def _distinct(points: Matrix) -> Indices:
    return np.unique(first_copies(list(points.T)))


def _squared_distances(x: Matrix, rows: Indices) -> Matrix:
    """From these rows to every row. A row is infinitely far from itself."""
    lengths = (x**2).sum(axis=1)
    squares = -2 * x[rows] @ x.T
    squares += lengths
    squares += lengths[rows, None]
    squares[np.arange(len(rows)), rows] = np.inf
    return np.maximum(squares, 1e-14, out=squares)  # below this, only rounding error is left


def _nearest(x: Matrix, tick: Tick) -> tuple[Indices, Matrix]:
    """Each row's nearest rows, and how far off they are, nearest first."""
    neighbours, distances = [], []
    for rows in _batches(np.arange(len(x))):
        tick(int(rows[0]), len(x))
        squares = _squared_distances(x, rows)
        near = np.argpartition(squares, _NEIGHBOURS)[:, :_NEIGHBOURS]
        near = np.take_along_axis(near, np.take_along_axis(squares, near, 1).argsort(axis=1), 1)
        neighbours.append(near)
        distances.append(np.sqrt(np.take_along_axis(squares, near, 1)))
    return np.vstack(neighbours), np.vstack(distances)


def _batches(rows: Indices) -> list[Indices]:
    return [rows[start : start + _AT_ONCE] for start in range(0, len(rows), _AT_ONCE)]


def _dimensions(distances: Matrix) -> float:
    """In m dimensions, twice as many neighbours need a ball 2^(1/m) times as wide."""
    growth = np.median(np.log(distances[:, _NEIGHBOURS - 1] / distances[:, _NEIGHBOURS // 2 - 1]))
    return float(np.log(2) / max(growth, 1e-3))


def _telling_columns(x: Matrix, partners: Indices) -> Indices:
    """In how many columns a pair's closeness is news. Sharing a common value is none."""
    telling = np.zeros(len(x), np.intp)
    for values in x.T:
        place = places(values)
        telling += (values != values[partners]) | (np.bincount(place)[place] <= _RARE_VALUE)
    return telling


def _discoveries(chances: Vector) -> Mask:
    """Benjamini and Hochberg's rule. Real rows are lumpier than scattered points, so it counts
    only if it finds many rows, or some whose chance is beyond doubt."""
    ranked = np.sort(chances)
    expected = np.arange(1, len(ranked) + 1) / len(ranked)
    passed = ranked[ranked <= _FALSE_SHARE * expected]
    many = len(passed) >= max(_FEWEST_ROWS / 2, _MANY * len(ranked))
    if not many and (ranked / expected).min() > _BEYOND_DOUBT:
        return np.zeros(len(chances), bool)
    return np.asarray(chances <= passed[-1])


def _joined(count: int, left: Indices, right: Indices) -> Indices:
    """For each of so many rows, the first that a chain of these pairs joins it to."""
    firsts = np.arange(count)
    while (firsts[left] != firsts[right]).any():
        lower = np.minimum(firsts[left], firsts[right])
        np.minimum.at(firsts, left, lower)
        np.minimum.at(firsts, right, lower)
    return firsts


def between_others(points: Matrix, rng: np.random.Generator, tick: Tick) -> tuple[Indices, Indices]:
    """The points that lie on the straight line between two others, and one of those for each."""
    rows, none = _distinct(points), np.array([], np.intp)
    x = points[rows]
    # On a grid, such as whole-number answers, three points are often in line. A mix is off it.
    own = np.column_stack([np.bincount(place)[place] == 1 for place in map(places, x.T)])
    tried = np.flatnonzero(own.sum(axis=1) >= _FEWEST_DIMENSIONS)
    if len(x) < _FEWEST_ROWS or len(tried) < _FEWEST_MIXED:
        return none, none
    # One quantity in three columns is a line already.
    fine = x[np.ix_(tried[:_AT_ONCE], own[tried].mean(axis=0) >= 0.5)]
    spreads = np.linalg.svd(fine - fine.mean(axis=0), compute_uv=False)
    if np.sum(spreads > _ANGLES[0] * spreads.max(initial=0)) < _FEWEST_DIMENSIONS:
        return none, none
    tried = rng.permutation(tried)
    bends, ends = [], []
    for done, batch in enumerate(_batches(tried)):
        tick(done * _AT_ONCE, len(tried))
        bend, end = _straightest(x, batch)
        if not done and not (bend < _ANGLES[0]).any():  # most tables need no more than this probe
            return none, none
        bends.append(bend)
        ends.append(end)
    bend, end = np.concatenate(bends), np.concatenate(ends)
    for angle in _ANGLES:
        # By chance, a bend of up to three times this angle is the commoner by far.
        straight, bent = bend < angle, (bend >= angle) & (bend < 3 * angle)
        if straight.sum() >= max(_FEWEST_MIXED, 4 * bent.sum()):
            return rows[tried[straight]], rows[end[straight]]
    return none, none


def _straightest(x: Matrix, rows: Indices) -> tuple[Vector, Indices]:
    """For each row, the least bend in a path from a near row through it to any other row."""
    squares, each = _squared_distances(x, rows), np.arange(len(rows))
    lengths = np.sqrt(squares)
    near = np.argsort(squares, axis=1)[:, :_NEIGHBOURS]
    cosines, crowded = [], np.zeros(len(rows), bool)
    for end in near.T[:_ENDS_TRIED]:
        # The direction from this end to the row, against that from the row to every other.
        onward = (x[rows] - x[end]) / lengths[each, end, None]
        cosine = (onward @ x.T - (onward * x[rows]).sum(axis=1)[:, None]) / lengths
        cosine[lengths < 1e-5] = 0  # a twin has no direction to speak of
        cosines.append(np.where(lengths[each, end] < 1e-5, 0, cosine.max(axis=1)))
        # Where the data itself is a line, such as one length in three units, that is no news.
        in_line = np.abs(np.take_along_axis(cosine, near, 1)) > np.cos(3 * _ANGLES[0])
        crowded |= in_line.mean(axis=1) > 0.9
    bends = np.arccos(np.clip(np.max(cosines, axis=0), -1, 1))
    return np.where(crowded, np.pi, bends), near[each, np.argmax(cosines, axis=0)]


def radius(columns: Sequence[Column], rows: Indices, partners: Indices) -> float:
    """A distance that spans nearly all these pairs, in the standardised columns of numbers."""
    squares = np.zeros(len(rows))
    for values in (c.values for c in columns if c.kind == "number" and varies(c.values)):
        squares += np.nan_to_num((values[rows] - values[partners]) / np.nanstd(values)) ** 2
    return max(1.25 * float(np.quantile(squares, 0.95)) ** 0.5, 1e-5)
