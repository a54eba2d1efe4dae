"""A user's table: each column as numbers, dates or words."""

import math
from collections import Counter
from pathlib import Path

import numpy as np

from regtui.data.reading.grid import BETWEEN, Grid, read_grid
from regtui.data.reading.numbers import LARGEST, Doubt, ParsedColumn, read_all
from regtui.data.reading.text import if_large, is_json, lines_named, quoted, read_text
from regtui.data.tables.dates import read_dates
from regtui.data.tables.table import Column, DataTable, folded
from regtui.engine.arrays import Vector
from regtui.engine.progress import Tick, silent
from regtui.errors import InputError

_FEWEST_SUMMED = 5
"""Fewer numbers than this may add up to the next by chance."""
_FEW_WORDS = 50
"""Up to this many, words are categories, and their case is a slip. Past it they may be codes."""


def read_table(path: Path, *, tick: Tick = silent) -> DataTable:
    """Read delimited text, or raise an InputError that names the cause."""
    text = read_text(path, tick)
    if is_json(text):
        raise InputError(f"{path.name} is JSON, not a table; save it as CSV")
    tick = if_large(text, tick)
    grid = read_grid(path.name, text, tick)
    del text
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
        if place == 0 and grid.names[0] in ("", "Unnamed: 0") and grid.names[1:]:
            notes.append("The first column has no name, so it is taken for row labels.")
        else:
            columns.append(_column(grid, place, numbers, notes))
    tick(100, 100)
    return DataTable(str(path), tuple(columns), grid.lines, tuple(notes))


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


def _column(
    grid: Grid, place: int, numbers: ParsedColumn | Doubt | None, notes: list[str]
) -> Column:
    """One column. What had to be decided about it is added to `notes`."""
    name = grid.names[place] or f"column{place + 1}"
    if isinstance(numbers, ParsedColumn):
        sizes = np.nan_to_num(np.abs(numbers.values), posinf=np.inf)
        if sizes.max() > LARGEST:
            why = f"is past the limit of {LARGEST:g}; empty the cell or rescale the column"
            numbers = Doubt(int(np.argmax(sizes > LARGEST)), why)
        elif sizes.max() < 2**53 and not numbers.strays:
            return Column(name, "number", numbers.values)

    cells = grid.columns[place].split(BETWEEN)
    reading = numbers or read_dates(cells)
    if isinstance(reading, Doubt):
        doubt = reading.message(grid, place)
        notes.append(f"{doubt[0].upper()}{doubt[1:]}.")
        words = _words(name, cells, [])
        return Column(name, "word", words.values, words.words, doubt)
    if reading is None or _are_long_codes(cells, reading):
        return _words(name, cells, notes)
    kind = "number" if numbers else "date"
    if reading.strays:
        where = lines_named(grid.lines[reading.strays].tolist())
        stray = quoted(cells[reading.strays[0]])
        notes.append(f"{name}: {stray} on {where} is no {kind}, so it counts as missing.")
    return Column(name, "number" if numbers else "date", reading.values)


def _are_long_codes(cells: list[str], reading: ParsedColumn) -> bool:
    """Whether these are strings of digits that differ only past what a float can hold."""
    long = np.flatnonzero(np.abs(reading.values) >= 2**53)
    codes = {cells[row].strip() for row in long}
    return all(map(str.isdecimal, codes)) and len(codes) > len(np.unique(reading.values[long]))


def _words(name: str, cells: list[str], notes: list[str]) -> Column:
    counts = Counter(cells)
    word_of = {cell: cell.strip() for cell in counts}
    if len(counts) <= 10 * _FEW_WORDS and len(set(map(folded, counts))) <= _FEW_WORDS:
        usual: dict[str, str] = {}
        for cell, _ in counts.most_common():
            word_of[cell] = usual.setdefault(folded(cell), word_of[cell])
        if slip := next((cell for cell in counts if word_of[cell] != cell.strip()), ""):
            notes.append(f"{name}: {quoted(slip)} is taken for {quoted(word_of[slip])}.")
    words = sorted(sorted(set(word_of.values()) - {""}), key=str.casefold)
    place_of = {"": np.nan} | {word: float(place) for place, word in enumerate(words)}
    value_of = {cell: place_of[word] for cell, word in word_of.items()}
    values = np.fromiter(map(value_of.__getitem__, cells), np.float64, len(cells))
    return Column(name, "word", values, tuple(words))
