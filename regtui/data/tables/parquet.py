"""The columns of a Parquet file, through pyarrow."""

import shlex
import sys
from dataclasses import dataclass
from typing import Any

import numpy as np

from regtui.data.reading.source import InputFile
from regtui.data.reading.text import MAX_BYTES, MAX_CELLS, check_size, too_large
from regtui.data.tables.typed import TypedColumn
from regtui.engine.progress import Tick
from regtui.errors import InputError

MAX_UNPACKED = 8 * MAX_CELLS + MAX_BYTES
"""Room for a table of floats at the limit on cells, and for its text."""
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


def read_parquet(source: InputFile, tick: Tick) -> Stored:
    try:
        import pyarrow.parquet
    except ImportError:
        install = shlex.join([sys.executable, "-m", "pip", "install", "pyarrow"])
        raise InputError(f"{source.name} is Parquet, which needs pyarrow; run: {install}") from None
    try:
        return _read(source.name, pyarrow.BufferReader(source.raw), tick)
    except InputError:
        raise
    except (pyarrow.ArrowException, OSError, ValueError, LookupError, OverflowError) as error:
        if "crypt" in str(error).lower():
            raise InputError(f"{source.name} is encrypted; save a copy that is not") from None
        raise InputError(f"{source.name} is a Parquet file that is damaged or cut short") from None


def _read(name: str, stream: Any, tick: Tick) -> Stored:
    from pyarrow.parquet import ParquetFile

    file = ParquetFile(stream)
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

    # The sizes of single columns are not asked for: pyarrow aborts if their record is damaged.
    sizes = [max(group.total_byte_size, 1) for group in groups]
    if sum(sizes) > MAX_UNPACKED:
        raise too_large(name, "once unpacked", MAX_UNPACKED)
    # A text that is stored once can fill every row, so it is read as a dictionary.
    texts = [column.path for column in file.schema if column.physical_type == "BYTE_ARRAY"]
    sharing = ParquetFile(stream, metadata=metadata, read_dictionary=texts)
    lengths = {column.path: column.length for column in file.schema}
    columns, room = [], MAX_UNPACKED
    for done, field in enumerate(kept):
        tick(40 * done // len(kept), 100)
        if rows * (lengths.get(field.name) or 0) > room:
            raise too_large(name, "once unpacked", MAX_UNPACKED)
        try:
            parts = _parts(name, sharing, field.name, rows, room)
        except (OSError, NotImplementedError):
            # Some encodings give no dictionary. No cell is longer than its group of rows, though.
            parts = _parts(name, file, field.name, MAX_BYTES // max(sizes) + 4, room)
        room -= sum(part.nbytes for part in parts)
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


def _parts(name: str, file: Any, title: str, rows_at_once: int, room: int) -> list[Any]:
    """One column in pieces, if they fit in `room` bytes."""
    parts = []
    for batch in file.iter_batches(rows_at_once, columns=[title], use_threads=False):
        parts.append(batch.column(title))
        if (room := room - parts[-1].nbytes) < 0:
            raise too_large(name, "once unpacked", MAX_UNPACKED)
    return parts


def _typed(field: Any, parts: list[Any]) -> TypedColumn:
    import pyarrow

    types = pyarrow.types
    if types.is_dictionary(parts[0].type):
        values = np.concatenate([_decoded(part) for part in parts])
        return TypedColumn(field.name, values, categorical=types.is_dictionary(field.type))
    cells = pyarrow.chunked_array(parts)
    if types.is_decimal(field.type):
        cells = cells.cast(pyarrow.string()).cast(pyarrow.float64())
    values = cells.to_numpy()
    # Whole numbers with gaps come as floats, which may have merged long codes.
    if types.is_integer(field.type) and values.dtype.kind == "f" and (abs(values) >= 2**53).any():
        values = np.array(cells.to_pylist(), object)
    return TypedColumn(field.name, values)


def _decoded(part: Any) -> Any:
    """Each value is made once, and shared by its rows."""
    categories = np.array([*part.dictionary.to_pylist(), None], object)
    return categories[part.indices.cast("int64").fill_null(-1).to_numpy()]
