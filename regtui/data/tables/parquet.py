"""The columns of a Parquet file, through pyarrow."""

import shlex
import sys
from dataclasses import dataclass
from typing import Any

import numpy as np

from regtui.data.reading.source import Source
from regtui.data.reading.text import MAX_BYTES, MAX_CELLS, check_size, too_large
from regtui.data.tables.typed import TypedColumn
from regtui.engine.progress import Tick
from regtui.errors import InputError

MAX_UNPACKED = 8 * MAX_CELLS + MAX_BYTES
"""Room for a table of floats at the limit on cells, and for its text."""
_MOST_ROWS_AT_ONCE = 2**16
_PLAIN_INDEX = {"kind": "range", "name": None, "start": 0, "step": 1}


@dataclass(frozen=True, eq=False)
class Stored:
    columns: list[TypedColumn]
    types: list[str]
    """For each column, Arrow's name for its type."""
    indexed: bool
    """Whether pandas would take an index from the file."""
    plain: bool
    """Whether pandas would show just these columns, under these names."""
    notes: list[str]


def read_parquet(source: Source, tick: Tick) -> Stored:
    try:
        import pyarrow
        import pyarrow.parquet
    except ImportError:
        install = shlex.join([sys.executable, "-m", "pip", "install", "pyarrow"])
        raise InputError(f"{source.name} is Parquet, which needs pyarrow; run: {install}") from None
    try:
        return _read(
            source.name, pyarrow.parquet.ParquetFile(pyarrow.BufferReader(source.raw)), tick
        )
    except InputError:
        raise
    except (pyarrow.ArrowException, OSError, ValueError, OverflowError) as error:
        if "crypt" in str(error).lower():
            raise InputError(f"{source.name} is encrypted; save a copy that is not") from None
        raise InputError(f"{source.name} is a Parquet file that is damaged or cut short") from None


def _read(name: str, file: Any, tick: Tick) -> Stored:
    metadata, schema = file.metadata, file.schema_arrow
    groups = [metadata.row_group(k) for k in range(metadata.num_row_groups)]
    rows = sum(group.num_rows for group in groups)
    check_size(name, rows, len(schema))
    if len(set(schema.names)) < len(schema):
        raise InputError(f"{name} has two columns of one name; rename one")
    nested = [field.name for field in schema if field.type.num_fields]
    labels = [title for title in schema.names if title.startswith("__index_level_")]
    kept = [field for field in schema if field.name not in {*nested, *labels}]
    if not (rows and kept):
        raise InputError(f"{name} has no {'columns of single values' if rows else 'rows'}")

    chunks = [group.column(k) for group in groups for k in range(group.num_columns)]
    if sum(chunk.total_uncompressed_size for chunk in chunks) > MAX_UNPACKED:
        raise too_large(name, "once unpacked", MAX_UNPACKED)
    # A text that is stored once can fill every row. None is longer than its chunk, though.
    longest: dict[str, int] = {}
    for chunk in chunks:
        if "BYTE_ARRAY" in chunk.physical_type:
            size = max(longest.get(chunk.path_in_schema, 1), chunk.total_uncompressed_size)
            longest[chunk.path_in_schema] = size
    columns, room = [], MAX_UNPACKED
    for done, field in enumerate(kept):
        tick(40 * done // len(kept), 100)
        at_once = min(2 * MAX_UNPACKED // longest.get(field.name, 1), _MOST_ROWS_AT_ONCE)
        parts = []
        for batch in file.iter_batches(at_once, columns=[field.name], use_threads=False):
            parts.append(batch.column(field.name))
            if (room := room - parts[-1].nbytes) < 0:
                raise too_large(name, "once unpacked", MAX_UNPACKED)
        columns.append(_typed(field, parts))
    if any(len(column.values) != rows for column in columns):
        raise ValueError("the columns differ in length")

    described = schema.pandas_metadata or {}
    indexed = any(i != _PLAIN_INDEX | {"stop": rows} for i in described.get("index_columns", ()))
    text_names = [level.get("pandas_type") for level in described.get("column_indexes", ())]
    plain = not (nested or labels or indexed) and text_names in ([], ["unicode"])
    notes = [f"Left out, since their cells hold lists or records: {', '.join(nested)}."] * bool(
        nested
    )
    return Stored(columns, [str(field.type) for field in kept], indexed, plain, notes)


def _typed(field: Any, parts: list[Any]) -> TypedColumn:
    import pyarrow

    types, cells = pyarrow.types, pyarrow.chunked_array(parts, field.type)
    if types.is_dictionary(field.type):
        values = np.concatenate([_decoded(part) for part in parts])
        return TypedColumn(field.name, values, categorical=True)
    if types.is_decimal(field.type):
        cells = cells.cast(pyarrow.string()).cast(pyarrow.float64())
    values = cells.to_numpy()
    # Whole numbers with gaps come as floats, which may have merged long codes.
    if types.is_integer(field.type) and values.dtype.kind == "f" and (abs(values) >= 2**53).any():
        values = np.array(cells.to_pylist(), object)
    return TypedColumn(field.name, values)


def _decoded(part: Any) -> Any:
    """Each category is made once, and shared by its rows."""
    categories = np.array([*part.dictionary.to_pylist(), None], object)
    return categories[part.indices.cast("int64").fill_null(-1).to_numpy()]
