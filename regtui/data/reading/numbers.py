"""Cells as numbers, however a spreadsheet or a country spells them."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from regtui.data.reading.grid import BETWEEN, Grid
from regtui.data.reading.text import quoted
from regtui.engine.arrays import Vector
from regtui.engine.progress import Tick

LARGEST = 1e60
"""Variances of squares must still fit in a float."""

MISSING = frozenset(
    ["", "na", "n/a", "nan", "?", "null", "none", "#n/a", "<na>", "nat", "-", "–", "—", "."]
)
"""In lower case, what stands for no value among numbers or dates."""

MONEY = r"(?:(?:R|US|CA?|AU?)?\$|[€£¥₹]|USD|EUR|GBP|CHF|INR|JPY|kr\.?|zł)"
_DRESSED = re.compile(
    rf"(?P<sign>[-+])?(?:{MONEY} *)?(?P<open>\()?(?:{MONEY} *)? ?(?P<inner_sign>-)?"
    r"(?P<digits>[\d.,](?:[\d.,'’\s]*[\d.,])?)(?P<power>[eE][-+]?\d+)?"
    rf"(?P<last_sign>-)?\s?(?:(?P<percent>%)|{MONEY})?(?(open)\))",
    re.ASCII,
)
_SPELLINGS = {
    ".": re.compile(r"(?:\d*|[1-9]\d{0,2}(?:[,'’ ]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d*)?"),
    ",": re.compile(r"(?:\d*|[1-9]\d{0,2}(?:[.'’ ]\d{3})+)(?:,\d*)?"),
}
_TYPESET = str.maketrans({"−": "-", "–": "-", "\xa0": " ", "\u202f": " ", "\u2009": " "})
_TYPESET |= {code + 0xFEE0: chr(code) for code in range(0x21, 0x7F)}  # full-width forms
_DIGIT = re.compile(r"\d")
_MIXED = "has another decimal mark than other cells; use one mark throughout"
_SURE_POINT = re.compile(r"\.(?!\d{3}(?![\deE]))|\d{4}\.|(?<!\d)0?\.")


@dataclass(frozen=True, eq=False)
class ParsedColumn:
    """One way to read a column."""

    values: Vector
    strays: list[int]
    """The rows whose cell is filled but cannot be read this way. Their value is NaN."""
    mark: str = ""
    """The decimal mark of its numbers. It is "" if they are plain, as programs write them."""


@dataclass(frozen=True)
class Doubt:
    """A cell that cannot be read with certainty. `why` continues "which …"."""

    row: int
    why: str

    def message(self, grid: Grid, place: int) -> str:
        cell = quoted(grid.columns[place].split(BETWEEN)[self.row])
        column = quoted(grid.names[place])
        return f"{grid.word} {grid.lines[self.row]} has {cell} in column {column}, which {self.why}"


def unambiguous(number: float) -> str:
    """A number as a cell that reads back the same: 1.234 could be over a thousand, 1.2340 not."""
    text = repr(number).removesuffix(".0")
    return text + "0" if text[-4:-3] == "." else text


def _strays_allowed(filled: int) -> int:
    """A column is of one kind when 95% of its filled cells are, or all but one."""
    return max(filled // 20, 1 if filled > 2 else 0)


def read_all(grid: Grid, tick: Tick) -> list[ParsedColumn | Doubt | None]:
    """Each column's numbers, or None for words. This is the second half of the progress.

    Alone, 1,234 can be read in two ways. It follows the decimal mark of the other columns.
    """
    found = []
    for done, column in enumerate(grid.columns):
        tick(50 + 40 * done // len(grid.columns), 100)
        found.append(_readings(column))
    marks = {mark for readings in found if len(readings) == 1 for mark in readings} - {""}
    return [_settle(grid, place, readings, marks) for place, readings in enumerate(found)]


def _settle(
    grid: Grid, place: int, readings: dict[str, ParsedColumn], marks: set[str]
) -> ParsedColumn | Doubt | None:
    if len(readings) < 2:
        return next(iter(readings.values()), None) or _mixed(grid.columns[place])
    if len(marks) == 1:
        return readings[min(marks)]
    if not marks and grid.delimiter != ";" and "," not in grid.columns[place]:
        return readings["."]  # nothing in the file hints at a decimal comma
    point, comma = readings["."].values, readings[","].values
    row = int(np.argmax((point != comma) & ~(np.isnan(point) & np.isnan(comma))))
    if np.isnan(point[row] + comma[row]):
        return Doubt(row, _MIXED)
    return Doubt(
        row,
        f"can mean {point[row]:.12g} or {comma[row]:.12g}; "
        "save it with a decimal point and no thousands separator",
    )


def _readings(column: str) -> dict[str, ParsedColumn]:
    """The best readings of a column, by decimal mark. The mark is "" if it makes no odds."""
    if "," not in column and "\n" not in column and (plain := _plain(column)):
        if "." not in column:
            return {"": plain}
        if _SURE_POINT.search(column):
            return {".": plain}
    if not _DIGIT.search(column):
        return {}
    cells = column.split(BETWEEN)
    tried = {mark: read_cells(cells, partial(_number, mark=mark)) for mark in ".,"}
    readings = {mark: replace(found, mark=mark) for mark, found in tried.items() if found}
    if not readings:
        return {}
    fewest = min(len(reading.strays) for reading in readings.values())
    readings = {mark: found for mark, found in readings.items() if len(found.strays) == fewest}
    if len(readings) == 2 and np.array_equal(readings["."].values, readings[","].values, True):
        return {"": readings["."]}
    return readings


def _plain(column: str) -> ParsedColumn | None:
    """The quick way, for a column of numbers as programs write them, with or without gaps."""
    line = f",{column.replace(BETWEEN, ',')},"
    for gap in (",,", ",NA,", ",?,"):
        if gap in line:  # twice, since neighbouring gaps share a comma
            line = line.replace(gap, ",nan,").replace(gap, ",nan,")
    try:
        return ParsedColumn(np.loadtxt([line[1:-1]], delimiter=",", comments=None, ndmin=1), [])
    except ValueError:
        return None


def _mixed(column: str) -> Doubt | None:
    """Where each cell is a number, but some have a decimal point and some a comma."""
    if "." not in column or "," not in column:
        return None
    cells = column.split(BETWEEN)
    either = read_cells(cells, lambda cell: _number(cell, "," if "," in cell else "."))
    if either is None:
        return None
    rows = np.flatnonzero(~np.isnan(either.values)).tolist()
    return Doubt(next(row for row in rows if _number(cells[row], ".") is None), _MIXED)


def read_cells(cells: list[str], read: Callable[[str], float | None]) -> ParsedColumn | None:
    """Every cell through `read`, or None if too many of the filled ones defeat it."""
    values, strays, found = np.full(len(cells), np.nan), [], 0
    hopeless = _strays_allowed(len(cells))
    for row, cell in enumerate(cells):
        if (value := read(cell)) is not None:
            values[row] = value
            found += 1
        elif cell.strip().casefold() not in MISSING:
            strays.append(row)
            if len(strays) > hopeless:
                return None
    if not found or len(strays) > _strays_allowed(found + len(strays)):
        return None
    return ParsedColumn(values, strays)


def _number(cell: str, mark: str) -> float | None:
    other_mark = "," if mark == "." else "."
    if other_mark not in cell and "_" not in cell:
        try:
            value = float(cell.replace(",", "."))
        except ValueError:
            pass
        else:
            return None if math.isnan(value) else value
    parts = _DRESSED.fullmatch(cell.translate(_TYPESET).strip()) if len(cell) < 200 else None
    if not parts or not _SPELLINGS[mark].fullmatch(parts["digits"]) or parts["digits"] == mark:
        return None
    digits = re.sub(rf"[^\d{mark}]", "", parts["digits"]).replace(",", ".")
    if parts["percent"] and not parts["power"]:
        digits += "e-2"  # exact, where dividing by 100 would round twice
    value = float(digits + (parts["power"] or ""))
    if parts["percent"] and parts["power"]:
        value /= 100
    negative = parts["open"] or "-" in parts.group("sign", "inner_sign", "last_sign")
    return -value if negative else value
