"""A table from Python: a path, a DataFrame or a mapping of columns.

Neither pandas nor polars is imported. Their objects are known by what they can do.
"""

import os
from collections.abc import Mapping, Sized
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regtui.data.reading.text import check_size, quoted
from regtui.data.tables.read import read_table
from regtui.data.tables.table import DataTable
from regtui.data.tables.typed import TypedColumn, read_typed
from regtui.engine.progress import Tick, silent
from regtui.errors import InputError


def as_table(source: object, *, name: str = "the table", tick: Tick = silent) -> DataTable:
    """The table in `source`, or an InputError. Messages call it `name`, unless it is a file."""
    if isinstance(source, DataTable):
        return source
    if isinstance(source, str | os.PathLike):
        return read_table(Path(os.fsdecode(source)).expanduser(), tick=tick)
    named = named_columns(source, name)
    rows = _common_length(named, name)
    check_size(name, rows, len(named))
    typed = [_typed(title, values) for title, values in named]
    read, notes = read_typed(name, typed, tick)
    columns = tuple(each.column for each in read)
    return DataTable(name, columns, np.arange(rows), tuple(notes), line_word="row")


def named_columns(source: Any, name: str) -> list[tuple[str, Any]]:
    if hasattr(source, "get_columns"):  # polars
        return [(series.name, series) for series in source.get_columns()]
    if isinstance(source, Mapping):
        return [(_title(key), values) for key, values in source.items()]
    if not (hasattr(source, "columns") and hasattr(source, "iloc")):
        raise InputError(
            f"{name} must be a path, a DataFrame or a mapping from names to columns, "
            f"not {type(source).__name__}"
        )
    check_size(name, *source.shape)
    # An index with a name, such as the date, is a column in all but its place.
    index = [
        (_title(key), source.index.get_level_values(level))
        for level, key in enumerate(source.index.names)
        if key is not None and key not in source.columns
    ]
    return index + [(_title(key), values) for key, values in source.items()]


def _title(key: object) -> str:
    """A name as text. Names on several levels are joined by spaces."""
    return " ".join(map(str, key)) if isinstance(key, tuple) else str(key)


def _common_length(named: list[tuple[str, Any]], name: str) -> int:
    if not named:
        raise InputError(f"{name} has no columns")
    first, first_values = named[0]
    for title, values in named:
        shape = getattr(values, "shape", None)
        if shape is not None and len(shape) != 1:
            raise InputError(f"column {quoted(title)} has the shape {shape}, not one value a row")
        if isinstance(values, str | bytes | set | Mapping) or not isinstance(values, Sized):
            raise InputError(
                f"column {quoted(title)} must be a list or an array, not {type(values).__name__}"
            )
        if len(values) != len(first_values):
            raise InputError(
                f"column {quoted(title)} has {len(values):,} values, "
                f"but {quoted(first)} has {len(first_values):,}"
            )
    if not len(first_values):
        raise InputError(f"{name} has no rows")
    return len(first_values)


def _typed(title: str, values: Any) -> TypedColumn:
    categorical = str(getattr(values, "dtype", "")).lower().startswith(("categor", "enum"))
    return TypedColumn(title, _array(values), categorical)


def _array(values: Any) -> NDArray[Any]:
    dtype = getattr(values, "dtype", None)
    if getattr(dtype, "tz", None):  # pandas, with a time zone
        return np.asarray(values.to_numpy(dtype="datetime64[us]"))
    if isinstance(values, np.ma.MaskedArray):
        return np.where(np.ma.getmaskarray(values), np.array(None), values.data.astype(object))
    if dtype is not None and (array := np.asarray(values)).ndim == 1:
        # Whole numbers with gaps come as floats, which may have merged long codes.
        rounded = "int" in str(dtype).lower() and array.dtype.kind == "f"
        if not (rounded and (np.abs(array) >= 2**53).any()):
            return array
    cells = np.fromiter(values, object, len(values))
    kinds = set(map(type, cells))
    if kinds <= {float, np.float64, type(None)}:
        return cells.astype(float)
    return cells
