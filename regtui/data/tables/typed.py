"""Columns that come with types, from a DataFrame or a Parquet file, as a table's columns.

Numbers and dates are taken as they are. Anything else is written out, and read as a file's cells.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regtui.data.reading.grid import BETWEEN, Grid
from regtui.data.reading.header import distinct_names
from regtui.data.reading.numbers import LARGEST, read_all, unambiguous
from regtui.data.reading.text import MAX_BYTES, too_large
from regtui.data.tables.cells import (
    ROW_LABELS,
    ReadColumn,
    as_words,
    read_column,
    starts_with_labels,
)
from regtui.data.tables.table import Column
from regtui.engine.progress import Tick


@dataclass(frozen=True, eq=False)
class TypedColumn:
    name: str
    values: NDArray[Any]
    categorical: bool = False
    """Whether its owner declared its values to be categories, even if they look like numbers."""


def read_typed(
    name: str, given: Sequence[TypedColumn], tick: Tick
) -> tuple[list[ReadColumn], list[str]]:
    """The columns, and notes on what had to be decided. Rows are counted from 0."""
    names, notes = distinct_names([column.name for column in given])
    places = range(len(given))
    if starts_with_labels(names):
        notes.append(ROW_LABELS)
        places = places[1:]
    names = [name or f"column{place + 1}" for place, name in enumerate(names)]
    read: dict[int, ReadColumn] = {}
    written: dict[int, str] = {}
    room = MAX_BYTES
    for place in places:
        tick(50 * place // len(given), 100)
        if column := _as_it_is(names[place], given[place], notes):
            read[place] = ReadColumn(column, "")
            continue
        cells = [_cell(value) for value in given[place].values.tolist()]
        if (room := room - sum(map(len, cells))) < 0:
            raise too_large(name, "as text")
        if given[place].categorical:
            read[place] = ReadColumn(as_words(names[place], cells, notes), BETWEEN.join(cells))
        else:
            written[place] = BETWEEN.join(cells)
    rows = np.arange(len(given[0].values))
    grid = Grid([names[k] for k in written], list(written.values()), rows, "", [], [], word="row")
    for k, (place, numbers) in enumerate(zip(written, read_all(grid, tick), strict=True)):
        read[place] = read_column(grid, k, numbers, notes)
    return [read[place] for place in places], notes


def _as_it_is(name: str, given: TypedColumn, notes: list[str]) -> Column | None:
    values, kind = given.values, given.values.dtype.kind
    if kind == "M":
        since = values.astype("datetime64[us]") - np.datetime64(0, "us")
        return Column(name, "date", since / np.timedelta64(1, "D"))
    if kind == "m":
        notes.append(f"{name} holds lengths of time, which are counted in seconds.")
        return Column(name, "number", values.astype("timedelta64[us]") / np.timedelta64(1, "s"))
    if kind not in "fiu" or given.categorical:
        return None
    numbers = values.astype(float)
    # Larger ones are in doubt, or are codes that a float would merge. The cells' reader says which.
    largest = LARGEST if kind == "f" else 2**53 - 1
    return None if (np.abs(numbers) > largest).any() else Column(name, "number", numbers)


def _cell(value: Any) -> str:
    """A value as a file would hold it."""
    if isinstance(value, bytes):
        value = value.decode(errors="backslashreplace")
    if isinstance(value, str):
        return value.replace(BETWEEN, "\ufffd")
    if isinstance(value, float | np.floating):
        return "" if np.isnan(value) else unambiguous(float(value))
    # pandas.NA and NaT can be known by their spelling, without importing pandas.
    text = "" if value is None else str(value)
    return "" if text in ("<NA>", "NaT", "NaN") else text.replace(BETWEEN, "\ufffd")
