"""The numbers in a training log, from CSV or JSON, before any meaning is given to them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from regtui.data.logs.csv_log import log_grid, unwrapped
from regtui.data.logs.json_log import parse_json
from regtui.data.logs.run_log import Framework
from regtui.data.logs.shapes import Gathered, gather_log
from regtui.data.reading.grid import BETWEEN, Grid
from regtui.data.reading.numbers import MISSING, Doubt, ParsedColumn, read_all
from regtui.data.reading.text import lines_named, quoted
from regtui.engine.arrays import Indices, Vector
from regtui.engine.progress import Tick

MAX_RUNS = 1_000
_NAN = {"nan", "-nan", "+nan"}


@dataclass(frozen=True, eq=False)
class Entries:
    """The filled cells of one column. NaN here was written out; a gap has no entry."""

    rows: Indices
    values: Vector
    note: str = ""
    fault: str = ""
    """Why the column cannot be read, if so."""


@dataclass(frozen=True, eq=False)
class Categories:
    """A column whose rows each hold one of a few words."""

    codes: Indices
    """For each row, the place of its word, or -1 for none."""
    words: list[str]
    """In the order in which they first appear."""


@dataclass(frozen=True, eq=False)
class Records:
    columns: dict[str, Entries]
    lines: Indices
    """For each row, its line in a CSV file or its place in a JSON list."""
    word: str
    """What `lines` are called."""
    notes: list[str] = field(default_factory=list)
    framework: Framework | None = None
    """Set by a reader that can tell who wrote the log, where the names alone would not."""
    printed: bool = False
    """Whether this is console output, whose counters are those that the framework shows."""
    texts: dict[str, Categories] = field(default_factory=dict)
    """The columns of a few words, such as the names of runs. In `columns` they are faults."""


def _unreadable(fault: str) -> Entries:
    return Entries(np.empty(0, np.intp), np.empty(0), fault=fault)


def _categories(rows: Sequence[int], cells: Sequence[Any], count: int) -> Categories | None:
    """None for a column of too many words to be the names of runs."""
    codes, places = np.full(count, -1), dict[str, int]()
    for row, cell in zip(rows, cells, strict=True):
        if isinstance(cell, str) and (word := " ".join(cell.split())):
            codes[row] = places.setdefault(word, len(places))
            if len(places) > MAX_RUNS:
                return None
    return Categories(codes, list(places)) if places else None


def csv_records(name: str, text: str, tick: Tick) -> Records:
    grid = log_grid(name, text, tick)
    columns, texts, count = {}, {}, len(grid.lines)
    for place, numbers in enumerate(read_all(grid, tick)):
        title = grid.names[place]
        columns[title] = _entries(grid, place, numbers)
        if numbers is None and columns[title].fault:
            cells = grid.columns[place].split(BETWEEN)
            if found := _categories(range(count), cells, count):
                texts[title] = found
    return Records(columns, grid.lines, "line", grid.notes, texts=texts)


def _entries(grid: Grid, place: int, numbers: ParsedColumn | Doubt | None) -> Entries:
    if isinstance(numbers, Doubt):
        return _unreadable(numbers.message(grid, place))
    if numbers and not np.isnan(numbers.values).any():
        return Entries(np.arange(len(grid.lines)), numbers.values)
    cells = [cell.strip().casefold() for cell in grid.columns[place].split(BETWEEN)]
    if numbers is None:
        for row, cell in enumerate(cells):
            if cell not in MISSING and not re.fullmatch(r"[-+]?(nan|inf|[\d.,]+(e.\d+)?)", cell):
                return _unreadable(Doubt(row, "is no number").message(grid, place))
        if not MISSING.union(_NAN).issuperset(cells):
            return _unreadable(f"column {quoted(grid.names[place])} mixes decimal marks")
        numbers = ParsedColumn(np.full(len(cells), np.nan), [])
    written = np.fromiter((cell in _NAN for cell in cells), np.bool_, len(cells))
    rows = np.flatnonzero(written | ~np.isnan(numbers.values))
    strays = [row for row in numbers.strays if not written[row]]
    note = ""
    if strays:
        where = lines_named(grid.lines[strays].tolist())
        note = f"{quoted(cells[strays[0]])} on {where} is no number, so it counts as a gap."
    return Entries(rows, numbers.values[rows], note)


def json_records(name: str, text: str, tick: Tick) -> Records:
    data, notes = parse_json(name, text, tick)
    records = records_of(gather_log(name, data, tick))
    return replace(records, notes=[*records.notes, *notes])


def records_of(found: Gathered) -> Records:
    columns, texts = {}, {}
    for key, (rows, values) in found.columns.items():
        columns[key] = _numbers(key, rows, values, found.word)
        if columns[key].fault and (words := _categories(rows, values, found.count)):
            texts[key] = words
    lines = np.arange(found.count) + 1
    return Records(columns, lines, found.word, found.notes, found.framework, texts=texts)


def _numbers(key: str, rows: Sequence[int], values: Sequence[Any], word: str) -> Entries:
    if set(map(type, values)) <= {float}:
        return Entries(np.array(rows, np.intp), np.array(values, np.float64))
    kept, numbers = [], []
    for row, value in zip(rows, values, strict=True):
        try:
            number = _number(value)
        except (TypeError, ValueError, OverflowError):
            shown = quoted(value) if isinstance(value, str) else "a list or an object"
            return _unreadable(f"{word} {row + 1} has {shown} as {quoted(key)}, which is no number")
        if number is not None:
            kept.append(row)
            numbers.append(number)
    return Entries(np.array(kept, np.intp), np.array(numbers, np.float64))


def _number(value: Any) -> float | None:
    """None for a gap. A float32 or a tensor is often saved as a string, or in a list of one."""
    while isinstance(value, list) and len(value) == 1:
        value = value[0]
    if not isinstance(value, str):
        return None if value is None else float(value)
    text = unwrapped(value.strip())
    if text.lower() in MISSING - _NAN:
        return None
    return float(text[:-1].rstrip() + "e-2" if text.endswith("%") else text)
