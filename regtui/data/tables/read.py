"""A user's file as a table."""

import math
from pathlib import Path

import numpy as np

from regtui.data.reading.grid import Grid, read_grid
from regtui.data.reading.numbers import LARGEST, Doubt, ParsedColumn, read_all
from regtui.data.reading.source import STANDARD_INPUT, read_source
from regtui.data.reading.text import decode, if_large, is_json, lines_named
from regtui.data.tables import pandas_code
from regtui.data.tables.cells import ROW_LABELS, ReadColumn, read_column, starts_with_labels
from regtui.data.tables.table import DataTable
from regtui.engine.arrays import Vector
from regtui.engine.progress import Tick, silent
from regtui.errors import InputError

_FEWEST_SUMMED = 5
"""Fewer numbers than this may add up to the next by chance."""


def read_table(path: Path, *, tick: Tick = silent) -> DataTable:
    """Read delimited text, or raise an InputError that names the cause."""
    source = read_source(path, tick)
    if source.format != "text":
        raise InputError(f"{path.name} is a workbook")
    gzipped = source.gzipped
    text, spelling = decode(path.name, source.raw)
    del source
    if is_json(text):
        raise InputError(f"{path.name} is JSON, not a table; save it as CSV")
    tick = if_large(text, tick)
    grid = read_grid(path.name, text, tick)
    del text
    grid, columns, notes = _read_columns(grid, tick)
    code = (
        ""
        if path == STANDARD_INPUT
        else pandas_code.for_text(path, gzipped, spelling, grid, columns)
    )
    tick(100, 100)
    return DataTable(
        str(path), tuple(c.column for c in columns), grid.lines, (*notes, *spelling.notes), code
    )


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
