"""A user's file as a table."""

import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from regtui.data.reading.grid import Grid, read_grid
from regtui.data.reading.numbers import LARGEST, Doubt, ParsedColumn, read_all
from regtui.data.reading.source import STANDARD_INPUT, InputFile, read_source
from regtui.data.reading.text import LARGE, if_large, is_json, lines_named
from regtui.data.reading.workbook import read_sheet
from regtui.data.tables import pandas_code
from regtui.data.tables.cells import ROW_LABELS, ReadColumn, read_column, starts_with_labels
from regtui.data.tables.parquet import read_parquet
from regtui.data.tables.table import DataTable
from regtui.data.tables.typed import read_typed
from regtui.engine.arrays import Vector
from regtui.engine.progress import Tick, silent
from regtui.errors import InputError

_FEWEST_SUMMED = 5
"""Fewer numbers than this may add up to the next by chance."""


def read_table(
    path: Path,
    *,
    no_header: bool = False,
    sheet: str | None = None,
    encoding: str | None = None,
    tick: Tick = silent,
) -> DataTable:
    """Read delimited text, a workbook or Parquet, or raise an InputError that names the cause.

    The path `-` is standard input. The table's `flags` list the options that its format used.
    """
    source = read_source(path, tick)
    if source.format == "text":
        table = _from_text(path, source, no_header, encoding, tick)
    elif source.gzipped:
        raise InputError(f"{source.name} is a gzipped {source.format} file; unpack it first")
    elif source.format == "workbook":
        table = _from_workbook(path, source, no_header, sheet, _if_large(source, tick))
    else:
        table = _from_parquet(path, source, _if_large(source, tick))
    return replace(table, pandas_code="") if path == STANDARD_INPUT else table


def _if_large(source: InputFile, tick: Tick) -> Tick:
    return tick if len(source.raw) >= LARGE else silent


def _from_text(
    path: Path, source: InputFile, no_header: bool, encoding: str | None, tick: Tick
) -> DataTable:
    text, spelling = source.take_text(encoding)
    if is_json(text):
        raise InputError(f"{source.name} is JSON, not a table; save it as CSV")
    tick = if_large(text, tick)
    grid = read_grid(source.name, text, tick, no_header)
    del text
    grid, columns, notes = _read_columns(grid, tick)
    code = pandas_code.for_text(path, source.gzipped, spelling, grid, columns)
    flags = ["--no-header"] * no_header + ([] if encoding is None else ["--encoding", encoding])
    tick(100, 100)
    return _table(path, grid, columns, [*spelling.notes, *notes], code, flags)


def _from_workbook(
    path: Path, source: InputFile, no_header: bool, wanted: str | None, tick: Tick
) -> DataTable:
    sheet = read_sheet(source, wanted, no_header, tick)
    grid, columns, notes = _read_columns(sheet.grid, tick)
    hint = sheet.hint if wanted is None and sheet.siblings[1:] else ""
    code = pandas_code.for_workbook(path, replace(sheet, grid=grid), columns)
    flags = ["--no-header"] * no_header + ([] if wanted is None else ["--sheet", sheet.name])
    tick(100, 100)
    return replace(_table(path, grid, columns, [hint] * bool(hint) + notes, code, flags), hint=hint)


def _from_parquet(path: Path, source: InputFile, tick: Tick) -> DataTable:
    stored = read_parquet(source, tick)
    read, notes = read_typed(source.name, stored.columns, tick)
    columns = tuple(each.column for each in read)
    code = pandas_code.for_parquet(path, stored, read)
    tick(100, 100)
    rows = np.arange(len(columns[0].values))
    return DataTable(str(path), columns, rows, (*stored.notes, *notes), code, "row")


def _table(
    path: Path,
    grid: Grid,
    read: Sequence[ReadColumn],
    notes: list[str],
    code: str,
    flags: list[str],
) -> DataTable:
    columns = tuple(each.column for each in read)
    return DataTable(str(path), columns, grid.lines, tuple(notes), code, grid.word, tuple(flags))


def _read_columns(grid: Grid, tick: Tick) -> tuple[Grid, list[ReadColumn], list[str]]:
    """The grid without a row of totals, its columns, and notes on what had to be decided."""
    readings = read_all(grid, tick)
    if _ends_in_totals(readings):
        grid = grid.without_last_row("adds up the rows above it, so it is skipped")
        readings = read_all(grid, lambda done, total: tick(90, 100))
    notes = list(grid.notes)
    if grid.short_lines:
        notes.append(f"Too few cells on {lines_named(grid.short_lines)}; the rest are missing.")
    columns = []
    for place, numbers in enumerate(readings):
        tick(90 + 10 * place // len(grid.names), 100)
        if place == 0 and starts_with_labels(grid.names):
            notes.append(ROW_LABELS)
        else:
            columns.append(read_column(grid, place, numbers, notes))
    return grid, columns, notes


def _ends_in_totals(readings: list[ParsedColumn | Doubt | None]) -> bool:
    """Whether the last row has a label or a gap, and sums in at least half of its numbers."""
    numbers = [
        r.values for r in readings if isinstance(r, ParsedColumn) and not np.isnan(r.values[-1])
    ]
    return 0 < len(numbers) < len(readings) and 2 * sum(map(_ends_in_sum, numbers)) >= len(numbers)


def _ends_in_sum(values: Vector) -> bool:
    above, last = values[:-1][np.abs(values[:-1]) > 0], float(values[-1])
    if len(above) < _FEWEST_SUMMED or not np.abs(above).max() < abs(last) <= LARGEST:
        return False
    return math.isclose(above.sum(), last, rel_tol=1e-3)  # a sheet shows its cells rounded
