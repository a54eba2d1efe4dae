"""Rows that are exactly equal, and whether coarse values explain that."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from regtui.engine.arrays import Indices, Vector

_MOST_TO_LEAVE_OUT = 30
"""Leaving a column out costs a sort of every row. In a wider table these few stand for all."""


def first_copies(columns: Sequence[Vector]) -> Indices:
    """For each row, the first row that equals it in every column. A gap equals a gap."""
    return _first_equal(_fingerprints(columns))


def _first_equal(fingerprints: NDArray[np.uint64]) -> Indices:
    _, firsts, kinds = np.unique(fingerprints, return_index=True, return_inverse=True)
    return firsts[kinds]


def _fingerprints(columns: Sequence[Vector]) -> NDArray[np.uint64]:
    """The sum of each row's marks, so that a column can be taken out again by subtraction."""
    total = np.zeros(len(columns[0]), np.uint64)
    for place, values in enumerate(columns):
        total += _mark(values, place)
    return total


def _mark(values: Vector, place: int) -> NDArray[np.uint64]:
    """A scrambled number for each value, which differs from one column to the next."""
    # Adding 0.0 gives −0.0 the bits of 0.0, and infinity stands in for every kind of NaN.
    bits = np.where(np.isfinite(values), values + 0.0, np.inf).view(np.uint64)
    return _stirred(bits ^ _stirred(np.array([place + 1], np.uint64)))


def _stirred(bits: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """The SplitMix64 mixer: two different rows share a fingerprint about once in 2^64."""
    bits = (bits ^ (bits >> 30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> 27)) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


def later_copies(firsts: Indices) -> Indices:
    """The rows that repeat an earlier one."""
    return np.flatnonzero(firsts != np.arange(len(firsts)))


def copies_by_chance(columns: Sequence[Vector], rng: np.random.Generator) -> int:
    """How many rows repeat once each column is shuffled on its own.

    A few columns of a few values each must repeat, though no row was ever copied.
    """
    return len(later_copies(first_copies([rng.permutation(values) for values in columns])))


def near_misses(columns: Sequence[Vector]) -> int:
    """How many rows equal an earlier row in all columns but one, and none in every column.

    Survey answers that coincide come with many more that just fail to. Copied rows do not.
    """
    if len(columns) < 2:
        return 0
    whole = _fingerprints(columns)
    originals = np.sort(np.unique(whole, return_index=True)[1])
    missed = np.zeros(len(originals), bool)
    for place, values in enumerate(columns[:_MOST_TO_LEAVE_OUT]):
        others = whole[originals] - _mark(values[originals], place)
        missed[later_copies(_first_equal(others))] = True
    return int(missed.sum())


def repeated(firsts: Indices) -> int:
    """How many different rows occur more than once."""
    return int((np.bincount(firsts) > 1).sum())
