"""The training table and the test table as one, so that their rows can be compared."""

from collections.abc import Callable, Sequence
from contextlib import suppress

import numpy as np

from regtui.data.tables.table import Column, DataTable, folded
from regtui.engine.arrays import Vector
from regtui.errors import InputError


def stacked(train: DataTable, test: DataTable, target: str) -> dict[str, Column]:
    """The columns readable in both tables, by training name: training rows, then test rows."""
    found = {}
    for column in train.columns:
        with suppress(InputError):
            if not column.doubt:
                spelling = _as_label if column.name == target else folded
                found[column.name] = _joined(column, test.column(column.name), spelling)
    return found


def in_one_spelling(column: Column) -> Column:
    """The column, with words that differ only in case or spacing taken for the same word."""
    if column.kind != "word":
        return column
    firsts: dict[str, int] = {}
    places = [firsts.setdefault(folded(word), place) for place, word in enumerate(column.words)]
    return Column(column.name, "word", _translated(column, places), column.words)


def _as_label(word: str) -> str:
    """Some test files end each label with a full stop."""
    return folded(word).rstrip(".")


def _joined(top: Column, bottom: Column, spelling: Callable[[str], str]) -> Column:
    if top.kind == bottom.kind == "word":
        places: dict[str, int] = {}
        parts = [
            _translated(part, [places.setdefault(spelling(w), len(places)) for w in part.words])
            for part in (top, bottom)
        ]
        return Column(top.name, "word", np.concatenate(parts), tuple(places))
    if top.kind == "word" and not np.isfinite(bottom.values).any():
        return Column(top.name, "word", np.concatenate([top.values, bottom.values]), top.words)
    if top.kind == bottom.kind == "date":
        return Column(top.name, "date", np.concatenate([top.values, bottom.values]))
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
