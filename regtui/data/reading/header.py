"""Whether a table's first rows name its columns, and what they call them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from regtui.data.reading.looks import (
    Row,
    cells_at,
    extent,
    figure_columns,
    filled,
    has_figure,
    is_comment,
    is_date,
    is_figure,
    is_word,
    marked_names,
)
from regtui.data.reading.preamble import find_start
from regtui.data.reading.rows import Numbered

_CODE = re.compile(r"(?:[A-Z]{1,3}|var|col|column|field|feature)[_ .]?\d+(?:[_.]\d+)?", re.I)
_UNIT = re.compile(r".{1,3}|[(\[].*|.*[/°%].*")
_ROWS_LOOKED_AT = 200
_MOST_RENAMINGS_TOLD = 5


@dataclass
class Header:
    names: list[str]
    first_row: int
    """The place of the first row of data among the rows that were looked at."""
    notes: list[str]
    line: int = 0
    """The line of the names, or 0 if there is none."""
    cells: Row = ()
    """That line as it stands."""
    aliases: Row = ()
    """For each column, another name that the file gives it."""
    skipped: list[int] = field(default_factory=list)
    """The lines between the names and the data."""


def find_header(head: Sequence[Numbered], word: str, spaced: bool, no_header: bool) -> Header:
    """The header among a file's first rows, where an empty row stands for a gap."""
    place = find_start([row for _, row in head], spaced, no_header)
    line, top = head[place]
    below = [row for _, row in head[place + 1 :] if row][:_ROWS_LOOKED_AT]
    notes = [f"The table starts on {word} {line}; what stands above is skipped."] * bool(place)
    data = [row for row in below if not is_comment(row)]
    names = (marked_names(top, data) if data else []) or top
    if no_header and is_comment(top) and names != top:
        return _numbered(below, place + 1, notes)
    if no_header or (names == top and _is_data(top, below)):
        said = f"{word.title()} {line} holds no names, so the columns are column1, column2, …"
        return _numbered([top, *below], place, notes + [said] * (not no_header))
    if names == top and _may_be_data(top, below):
        notes.append(f"{word.title()} {line} is taken for names; if it is data, give --no-header.")
    header = Header(names, place + 1, notes, line, top, top if len(top) == len(names) else ())
    if _lacks_a_name_for_labels(names, below):
        header.names, header.aliases = ["", *names], ()
    if place and len(above := head[place - 1][1]) == len(names) and _are_codes(above):
        header.aliases = above
    _take_second_row(header, head, below, word)
    return header


def _numbered(rows: Sequence[Row], first_row: int, notes: list[str]) -> Header:
    """Made-up names. A first row may be short, and a separator that ends each row is no column."""
    width = max(len(rows[0]), sorted(map(extent, rows))[len(rows) // 2])
    used = max(map(extent, rows))
    return Header([f"column{k + 1}" * (k < used) for k in range(width)], first_row, notes)


def _is_data(top: Row, below: Sequence[Row]) -> bool:
    """Whether the supposed header is just like the rows below it."""
    numeric = figure_columns(below)
    cells = cells_at(top, numeric)
    if any(map(is_word, cells)):
        return False
    dated = [place for place, cell in zip(numeric, cells, strict=False) if is_date(cell)]
    if dated and not any(is_date(cell) for row in below for cell in cells_at(row, dated[-1:])):
        return False  # dates above amounts are names
    recurring, categories = _recurring(top, below)
    if not (figures := list(filter(is_figure, cells))):
        return not any(cells) and recurring > 1 and 2 * recurring > categories
    return not _count_up(figures) or 0 < recurring == categories


def _may_be_data(top: Row, below: Sequence[Row]) -> bool:
    cells = cells_at(top, figure_columns(below))
    if cells:
        return sum(map(is_figure, cells)) >= max(sum(map(is_word, cells)), 1)
    return _recurring(top, below)[0] > 0


def _count_up(figures: Row) -> bool:
    """Whole numbers that count up in even steps, such as years, are names."""
    if len(figures) < 2 or not all(cell.isdecimal() and len(cell) < 9 for cell in figures):
        return False
    steps = {int(b) - int(a) for a, b in pairwise(figures)}
    return len(steps) == 1 and min(steps) > 0 and (len(figures) > 2 or steps == {1})


def _recurring(row: Row, below: Sequence[Row]) -> tuple[int, int]:
    """How many of a row's words come again in their columns, and how many columns repeat words."""
    # A header that is repeated further down is no evidence, if it is all that holds these words.
    others = [other for other in below if other != row]
    recurring = categories = 0
    for place, cell in enumerate(row):
        if is_word(cell):
            words = [other[place].strip() for other in others if place < len(other)]
            words = list(filter(None, words))
            again = cell.strip() in words
            recurring += again
            categories += again or 0 < 2 * len(set(words)) <= len(words)
    return recurring, categories


def _lacks_a_name_for_labels(names: Row, below: Sequence[Row]) -> bool:
    """R writes no name above its row labels, which never repeat."""
    longer = all(len(row) == len(names) + 1 and row[-1].strip() for row in below)
    return bool(below) and longer and len({row[0] for row in below}) == len(below)


def _take_second_row(
    header: Header, head: Sequence[Numbered], below: Sequence[Row], word: str
) -> None:
    """Skip a row of units under the names. Under a row of codes, take the real names instead."""
    if len(below) < 3 or is_comment(second := below[0]) or has_figure(second):
        return
    place = next(k for k in range(header.first_row, len(head)) if head[k][1])
    line, data = head[place][0], below[1:]
    over_figures = sum(map(is_word, cells_at(second, figure_columns(data))))
    recurring, categories = _recurring(second, data)
    unlike_data = over_figures or (not recurring and categories > 1)
    if _are_codes(header.names) and _are_names(second, header.names) and unlike_data:
        codes, named = header.names, [*second, *[""] * len(header.names)]
        header.names = [
            name if name.strip() else code for name, code in zip(named, codes, strict=False)
        ]
        header.notes.append(
            f"{word.title()} {line} names the columns; the codes on {word} {header.line} work too."
        )
        header.line, header.cells, header.aliases = line, second, codes
    elif over_figures > 1 or _is_ruled(second):
        header.notes.append(
            f"{word.title()} {line} holds no numbers; it is skipped as a row of units."
        )
        header.aliases = second
        header.skipped.append(line)
    else:
        return
    header.first_row = place + 1


def _are_codes(row: Row) -> bool:
    """As X1, X2 or Q1, Q2 are."""
    codes = sum(bool(_CODE.fullmatch(cell.strip())) for cell in row)
    return codes > 0 and 2 * codes >= filled(row)


def _are_names(row: Row, codes: Row) -> bool:
    """Units are short, or repeat, or leave some columns out."""
    cells = [cell.strip() for cell in row if cell.strip()]
    complete = len(set(cells)) == len(cells) >= filled(codes) and extent(row) <= len(codes)
    return complete and 3 * sum(bool(_UNIT.fullmatch(cell)) for cell in cells) <= 2 * len(cells)


def _is_ruled(row: Row) -> bool:
    """A line drawn under the names, or a dash for each unit."""
    return filled(row) > 1 and bool(re.fullmatch(r"[-–—=_:+\s]*", "".join(row)))


def distinct_names(header: Row) -> tuple[list[str], list[str]]:
    """A name of its own for each column, and notes on repeats. An empty name stays empty."""
    given = [" ".join(cell.split("\n")).strip() for cell in header]
    taken, names, notes = set(given), [], []
    copies: dict[str, int] = {}
    for name in given:
        if name and name in copies:
            while (copy := f"{name}.{copies[name]}") in taken:
                copies[name] += 1
            notes.append(f"Another column is also named {name}; it is called {copy} here.")
            taken.add(name := copy)
        copies.setdefault(name, 2)
        names.append(name)
    if notes[_MOST_RENAMINGS_TOLD:]:
        more = len(notes) - _MOST_RENAMINGS_TOLD
        notes[_MOST_RENAMINGS_TOLD:] = [
            f"Repeated names get a number in {more:,} more of the columns."
        ]
    return names, notes
