"""Rows that occur twice: within one table, or once in training and once in the test set."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from regtui.data.tables.table import Column, DataTable
from regtui.engine.arrays import Indices, Vector
from regtui.errors import InputError


def first_copies(columns: Sequence[Vector]) -> Indices:
    """For each row, the first row that equals it in every column. A gap equals a gap."""
    fingerprints = np.zeros(len(columns[0]), np.uint64)
    for values in columns:
        # Adding 0.0 gives −0.0 the bits of 0.0, and infinity stands in for every kind of NaN.
        bits = np.where(np.isfinite(values), values + 0.0, np.inf).view(np.uint64)
        fingerprints = _stirred(fingerprints ^ bits)
    _, firsts, kinds = np.unique(fingerprints, return_index=True, return_inverse=True)
    return firsts[kinds]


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


def stacked(train: DataTable, test: DataTable) -> dict[str, Column]:
    """The columns readable in both tables, by training name: training rows, then test rows."""
    found = {}
    for column in train.columns:
        with suppress(InputError):
            if not column.doubt:
                found[column.name] = _joined(column, test.column(column.name))
    return found


def _joined(top: Column, bottom: Column) -> Column:
    if top.kind == bottom.kind == "word":
        words = tuple(dict.fromkeys(top.words + bottom.words))
        places = {word: place for place, word in enumerate(words)}
        renumbered = _translated(bottom, [places[word] for word in bottom.words])
        return Column(top.name, "word", np.concatenate([top.values, renumbered]), words)
    if top.kind == "word" and not np.isfinite(bottom.values).any():
        return Column(top.name, "word", np.concatenate([top.values, bottom.values]), top.words)
    # Codes such as 113 and A5 may be read as words in one file and as numbers in the other.
    return Column(top.name, "number", np.concatenate([_as_numbers(top), _as_numbers(bottom)]))


def _as_numbers(column: Column) -> Vector:
    if column.kind != "word":
        return column.values
    numbers = np.full(len(column.words), np.nan)
    for place, word in enumerate(column.words):
        with suppress(ValueError):
            numbers[place] = float(word)
    return _translated(column, numbers)


def _translated(column: Column, meanings: Sequence[float] | Vector) -> Vector:
    """A column of words, with each word replaced by the number at its place in `meanings`."""
    return np.append(meanings, np.nan)[np.nan_to_num(column.values, nan=-1).astype(np.intp)]
