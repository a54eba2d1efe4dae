"""A column of cells as numbers, dates or words."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from regtui.data.reading.grid import BETWEEN, Grid
from regtui.data.reading.numbers import LARGEST, Doubt, ParsedColumn
from regtui.data.reading.text import lines_named, quoted
from regtui.data.tables.dates import read_dates
from regtui.data.tables.table import Column, folded

ROW_LABELS = "The first column has no name, so it is taken for row labels."
_TOO_LARGE = f"is past the limit of {LARGEST:g}; empty the cell or rescale the column"
_FEW_WORDS = 50
"""Up to this many, words are categories, and their case is a slip. Past it they may be codes."""


@dataclass(frozen=True, eq=False)
class ReadColumn:
    """A column, beside the text that it was read from."""

    column: Column
    text: str
    """Its cells, joined by BETWEEN."""
    mark: str = ""
    """The decimal mark of its numbers, or "" if they are plain."""


def starts_with_labels(names: list[str]) -> bool:
    return names[0] in ("", "Unnamed: 0") and len(names) > 1


def read_column(
    grid: Grid, place: int, numbers: ParsedColumn | Doubt | None, notes: list[str]
) -> ReadColumn:
    """One column. What had to be decided about it is added to `notes`."""
    mark = numbers.mark if isinstance(numbers, ParsedColumn) else ""
    return ReadColumn(_column(grid, place, numbers, notes), grid.columns[place], mark)


def _column(
    grid: Grid, place: int, numbers: ParsedColumn | Doubt | None, notes: list[str]
) -> Column:
    name = grid.names[place] or f"column{place + 1}"
    if isinstance(numbers, ParsedColumn):
        sizes = np.nan_to_num(np.abs(numbers.values), posinf=np.inf)
        if sizes.max() > LARGEST:
            numbers = Doubt(int(np.argmax(sizes > LARGEST)), _TOO_LARGE)
        elif sizes.max() < 2**53 and not numbers.strays:
            return Column(name, "number", numbers.values)

    cells = grid.columns[place].split(BETWEEN)
    reading = numbers or read_dates(cells)
    if isinstance(reading, Doubt):
        doubt = reading.message(grid, place)
        notes.append(f"{doubt[0].upper()}{doubt[1:]}.")
        words = as_words(name, cells, [])
        return Column(name, "word", words.values, words.words, doubt)
    if reading is None or _are_long_codes(cells, reading):
        return as_words(name, cells, notes)
    kind = "number" if numbers else "date"
    if reading.strays:
        where = lines_named(grid.lines[reading.strays].tolist(), grid.word)
        stray = quoted(cells[reading.strays[0]])
        notes.append(f"{name}: {stray} on {where} is no {kind}, so it counts as missing.")
    return Column(name, "number" if numbers else "date", reading.values)


def _are_long_codes(cells: list[str], reading: ParsedColumn) -> bool:
    """Whether these are strings of digits that differ only past what a float can hold."""
    long = np.flatnonzero(np.abs(reading.values) >= 2**53)
    codes = {cells[row].strip() for row in long}
    return all(map(str.isdecimal, codes)) and len(codes) > len(np.unique(reading.values[long]))


def as_words(name: str, cells: list[str], notes: list[str]) -> Column:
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
