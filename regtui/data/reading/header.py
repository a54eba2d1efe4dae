"""Which row names the columns, and what it calls them."""

import itertools
import re
from collections import Counter
from collections.abc import Sequence

_FIGURE = re.compile(r"[-+−(]?[$€£¥]?\s?[.,]?\d[\d.,:/'\s-]*+(?:[eE][-+]?\d+)?\s?[%$€£¥)]?")
_NO_VALUE = {"", "NA", "N/A", "NAN", "?", "NULL", "NONE", "INF", "-INF"}

Row = Sequence[str]


def find_header(rows: Sequence[Row]) -> int:
    """The place of the header among a file's first rows. Titles and comments stand above it."""
    places = [place for place, row in enumerate(rows) if _filled(row)]
    counts = Counter(_filled(rows[place]) for place in places[len(places) // 2 :])
    usual = max(counts, key=lambda count: (counts[count], count))
    has_figures = any(_figures(rows[place]) for place in places[len(places) // 2 :])
    for place, below in itertools.pairwise(places):
        row, next_row = rows[place], rows[below]
        labelled = not row[0].strip() and len(row) == len(next_row)
        names = _filled(row) + labelled
        above_data = names > 1 and _figures(next_row) and 2 * _filled(next_row) > usual
        if 2 * names <= usual and not above_data:
            continue
        comment = row[0].lstrip().startswith("#")
        weaker = names < _filled(next_row) or below > place + 1 or _figures(row) or comment
        if not (weaker and has_figures and not _figures(next_row) and _filled(next_row) >= usual):
            return place
    return places[0]


def is_data(header: Row, below: Sequence[Row]) -> bool:
    """Whether the supposed header has a number wherever the rows below it do.

    Whole numbers that count up in even steps, such as years, are names all the same.
    """
    cells = [cell for cell in _above_figures(header, below) if cell]
    if not cells or _figures(cells) < len(cells):
        return False
    if len(cells) > 1 and all(cell.isdecimal() and len(cell) < 9 for cell in cells):
        steps = {int(b) - int(a) for a, b in itertools.pairwise(cells)}
        return len(steps) > 1 or min(steps) <= 0 or (len(cells) == 2 and min(steps) > 1)
    return True


def is_units(row: Row, below: Sequence[Row]) -> bool:
    """Whether the row under the header has words such as kg, and no number, above the numbers."""
    cells = [cell for cell in _above_figures(row, below) if cell.upper() not in _NO_VALUE]
    return len(below) > 1 and len(cells) > 1 and not _figures(row)


def _above_figures(row: Row, below: Sequence[Row]) -> list[str]:
    return [
        cell.strip()
        for place, cell in enumerate(row)
        if 2 * sum(_figures(other[place : place + 1]) for other in below[:20]) > len(below[:20])
    ]


def distinct_names(header: Row) -> tuple[list[str], list[str]]:
    """A name of its own for each column, and notes on repeats. An empty name stays empty."""
    given = [" ".join(cell.split("\n")).strip() for cell in header]
    taken, names, notes = set(given), [], []
    seen: set[str] = set()
    for name in given:
        if name and name in seen:
            copy = next(n for k in range(2, len(given) + 2) if (n := f"{name}.{k}") not in taken)
            notes.append(f"Another column is also named {name}; it is called {copy} here.")
            taken.add(name := copy)
        seen.add(name)
        names.append(name)
    return names, notes


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _figures(row: Row) -> int:
    """How many cells look like a number or a date."""
    return sum(len(cell) < 200 and bool(_FIGURE.fullmatch(cell.strip())) for cell in row)
