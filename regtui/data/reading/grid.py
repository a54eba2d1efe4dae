"""Delimited text, cut into named columns of cells. Tables and logs both start here."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from typing import TYPE_CHECKING

import numpy as np

from regtui.data.reading.header import distinct_names, find_header, is_data, is_units
from regtui.data.reading.text import MAX_ROWS, MAX_WIDTH, lines_named, quoted, too_many
from regtui.engine.arrays import Indices
from regtui.engine.progress import Tick
from regtui.errors import InputError

if TYPE_CHECKING:
    from clevercsv.dialect import SimpleDialect

BETWEEN = "\0"
"""Joins the cells of a column. No text holds it, and one string is far smaller than a list."""

_END = "\0end"  # a last line of our own: if no row is just this, a quote has swallowed it
_ONE_COLUMN = "\uffff"  # csv needs a delimiter, and this is no character
_MAX_LINES = 10 * MAX_ROWS
_HEAD_ROWS = 200
_SAMPLE, _SAMPLE_LINES = 20_000, 100
_BLOCK = 2**18
_CELLS_AT_ONCE = 20_000
_RECORD = re.compile(r'(?=[^\s,;|])(?:[^\n"]++|"[^"]*+"|")++')
_TOTALS = {"total", "totals", "grand total", "sum", "average", "mean"}

Numbered = tuple[int, list[str]]
"""A row, after the line on which it starts."""


@dataclass(frozen=True)
class Layout:
    """Where a grid lies in its file: what another program must be told to find the same cells."""

    header_line: int = 0
    """The line of the names, or 0 if there are none."""
    header: Sequence[str] = ()
    """The cells of that line, as they stand."""
    width: int = 0
    places: Sequence[int] = ()
    """For each column of the grid, its place in a row."""
    skipped: Sequence[int] = ()
    """The lines below the header that are no rows, but for those with nothing on them."""
    wrapped: Sequence[int] = ()
    """The lines that go on with a cell from the line before."""
    overhang: bool = False
    """Whether a row has empty cells past the last name."""
    padded: bool = False
    """Whether a cell starts with a space."""
    escape: str = ""


@dataclass(frozen=True, eq=False)
class Grid:
    names: list[str]
    """Empty for a column that the header leaves unnamed."""
    columns: list[str]
    """Each column's cells, joined by BETWEEN."""
    lines: Indices
    delimiter: str
    short_lines: list[int]
    """Lines with fewer cells than the header; the cells that they lack are empty."""
    notes: list[str]
    layout: Layout = field(default_factory=Layout)
    word: str = "line"
    """What `lines` are called."""

    def without_last_row(self, why: str) -> Grid:
        """`why` continues "Line 9 …"."""
        columns = [column.rpartition(BETWEEN)[0] for column in self.columns]
        notes = [*self.notes, f"{self.word.title()} {self.lines[-1]} {why}."]
        layout = replace(self.layout, skipped=[*self.layout.skipped, int(self.lines[-1])])
        return replace(self, columns=columns, lines=self.lines[:-1], notes=notes, layout=layout)


def read_grid(name: str, text: str, tick: Tick) -> Grid:
    """The rows under the header. This is the first half of the progress that `tick` hears."""
    if text.count("\n") > _MAX_LINES:
        raise too_many(name, MAX_ROWS, f"rows, or of {_MAX_LINES:,} lines with the empty ones")
    if declared := re.match(r'"?sep=([^"\'\\\n])"?[,;\t ]*\n', text, re.IGNORECASE):
        text, delimiter, escape = text[declared.end() - 1 :], declared[1], ""
    else:
        dialect = _dialect(name, text)
        delimiter, escape = dialect.delimiter or _ONE_COLUMN, dialect.escapechar or ""
    if text.count(delimiter, 0, text.find("\n") + 1 or None) > 100 * MAX_WIDTH:
        raise too_many(name, MAX_WIDTH, "columns")

    wrapped: list[int] = []
    rows = _rows(name, text, delimiter, escape, wrapped, tick)
    head: list[Numbered] = []
    filled, blank = 0, []
    for line, row in rows:
        if any(map(str.strip, row)):
            if len(row) > MAX_WIDTH + 1 and any(map(str.strip, row[MAX_WIDTH + 1 :])):
                raise too_many(name, MAX_WIDTH, "columns")
            head.append((line, row[: MAX_WIDTH + 1]))
            if (filled := filled + 1) == _HEAD_ROWS:
                break
            continue
        blank += [line] * bool(row)
        if head and head[-1][1]:
            head.append((line, []))
    if not head:
        raise InputError(f"{name} holds nothing but separators")

    body, first = _start(name, head)
    _check_length(name, text, sum(bool(row) for _, row in head[:first]))
    for line, row in chain(head[first:], rows):
        # Nearly every row is plain, and this loop is the cost of a large file.
        if len(row) == body.width and row[0].strip() and row[0] != body.header[0]:
            body.rows.append(row)
            body.lines.append(line)
        else:
            body.add_unusual(line, row)
        if len(body.rows) > body.batch:
            body.pack(keep=5)
    grid = body.finish(delimiter)
    layout = replace(
        grid.layout,
        skipped=sorted([*blank, *grid.layout.skipped]),
        wrapped=wrapped,
        padded=delimiter + " " in text or "\n " in text or text[0] == " ",
        escape=escape,
    )
    return replace(grid, layout=layout)


def _check_length(name: str, text: str, rows_above: int) -> None:
    """Refuse too many rows by counting them, which is far quicker than parsing them."""
    lines, most = text.count("\n") + (not text.endswith("\n")), MAX_ROWS + rows_above
    if lines > most and next(islice(_RECORD.finditer(text), most, None), None):
        raise too_many(name, MAX_ROWS, "rows")


def _dialect(name: str, text: str) -> SimpleDialect:
    from clevercsv import Detector

    sample = "".join(io.StringIO(text[: 2 * _SAMPLE]).readlines(_SAMPLE)[:_SAMPLE_LINES])
    delimiters = ",;\t|" if name.lower().endswith((".csv", ".tsv")) else ",;\t| "
    dialect = Detector().detect(sample, delimiters=delimiters)
    # Under a title, "1 May,20" splits as evenly at its space as at its comma.
    if dialect is None or (
        dialect.delimiter == " " and not dialect.quotechar and re.search("[,;\t|]", sample)
    ):
        raise InputError(f"{name}: its separator is unclear; add a first line such as sep=;")
    return dialect


def _rows(
    name: str, text: str, delimiter: str, escape: str, wrapped: list[int], tick: Tick
) -> Iterator[Numbered]:
    lines = chain.from_iterable(_blocks(text, tick))
    reader = csv.reader(
        lines, delimiter=delimiter, escapechar=escape or None, skipinitialspace=True
    )
    line, row = 1, []
    try:
        for row in reader:
            if row and _END in row[-1]:
                break
            yield line, row
            if reader.line_num > line:
                wrapped += range(line + 1, reader.line_num + 1)
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(
            f"{name}: line {line} has a quote that is never closed, or a cell of over "
            f"{csv.field_size_limit():,} characters"
        ) from None
    if row != [_END]:
        raise InputError(f"{name}: line {line} has a quote that is never closed")


def _blocks(text: str, tick: Tick) -> Iterator[io.StringIO]:
    """The text a block at a time, since a StringIO takes four bytes for each character."""
    start = 0
    while start < len(text):
        tick(50 * start // len(text), 100)
        end = text.find("\n", start + _BLOCK) + 1 or len(text)
        yield io.StringIO(text[start:end])
        start = end
    yield io.StringIO(_END)


def _start(name: str, head: list[Numbered]) -> tuple[_Body, int]:
    """An empty body under the right header, and the place in `head` of its first row."""
    place = find_header([row for _, row in head])
    line, header = head[place]
    below = [row for _, row in head[place + 1 :] if row]
    notes = [f"The table starts on line {line}; what stands above is skipped."] if place else []
    if is_data(header, below):
        notes.append(f"Line {line} holds no names, so the columns are column1, column2, …")
        return _Body(name, [f"column{k + 1}" for k in range(len(header))], notes), place
    body_header = header
    if below and all(len(row) == len(header) + 1 and row[-1].strip() for row in below):
        # R writes no name above its row labels, which never repeat.
        labels = [row[0] for row in below]
        if len(set(labels)) == len(labels):
            header = ["", *header]
    unread = []
    if head[place + 1 :] and is_units(head[place + 1][1], below[1:]):
        place += 1
        unread.append(head[place][0])
        notes.append(f"Line {head[place][0]} holds no numbers; it is skipped as a row of units.")
    return _Body(name, header, notes, Layout(line, body_header), unread), place + 1


@dataclass
class _Body:
    """The rows under a header, as they are gathered."""

    name: str
    header: list[str]
    notes: list[str]
    layout: Layout = field(default_factory=Layout)
    unread: list[int] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    packed: list[list[str]] = field(default_factory=list)
    short_lines: list[int] = field(default_factory=list)
    skipped: dict[str, list[int]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.width = len(self.header)
        self.batch = max(_CELLS_AT_ONCE // self.width, 100)

    def add_unusual(self, line: int, row: list[str]) -> None:
        if not "".join(row).strip():
            return self.unread.extend([line] * bool(row))
        if row[0] == self.header[0] and row == self.header:
            return self._skip("a repeat of the header", line)
        if len(row) != self.width and row[0].lstrip().startswith("#"):
            return self._skip("a comment", line)
        if extra := next(filter(str.strip, row[self.width :]), ""):
            raise InputError(
                f"{self.name}: line {line} has {len(row)} cells, but the header has {self.width}, "
                f"so {quoted(extra)} has no column; quote any cell that holds the separator"
            )
        if len(row) > self.width and not self.layout.overhang:
            self.layout = replace(self.layout, overhang=True)
        if len(row) < self.width and "".join(self.header[len(row) :]).strip():
            self.short_lines.append(line)
        self.rows.append(row[: self.width] + [""] * (self.width - len(row)))
        self.lines.append(line)
        return None

    def _skip(self, what: str, line: int) -> None:
        self.unread.append(line)
        self.skipped.setdefault(what, []).append(line)

    def pack(self, keep: int = 0) -> None:
        """Join all rows but the last few, which may yet prove to be a footer."""
        if len(self.lines) - keep > MAX_ROWS:
            raise too_many(self.name, MAX_ROWS, "rows")
        count = len(self.rows) - keep
        self.packed.append([BETWEEN.join(cells) for cells in zip(*self.rows[:count], strict=True)])
        del self.rows[:count]

    def finish(self, delimiter: str) -> Grid:
        while len(self.rows) > 1 and self._ends_in_footer():
            self.rows.pop()
            self._skip("a footer", line := self.lines.pop())
            if self.short_lines[-1:] == [line]:
                self.short_lines.pop()
        if not self.lines:
            raise InputError(f"{self.name} has a header but no rows")
        self.pack()
        columns = [BETWEEN.join(parts) for parts in zip(*self.packed, strict=True)]
        if len(self.short_lines) == len(self.lines) and not "".join(columns[1:]).strip(BETWEEN):
            raise InputError(
                f"{self.name}: {delimiter!r} splits the header but no row; "
                "name the separator in a first line such as sep=;"
            )
        names, renamed = distinct_names(self.header)
        used = [k for k, name in enumerate(names) if name or columns[k].strip(BETWEEN + " \t")]
        if len(used) > MAX_WIDTH:
            raise too_many(self.name, MAX_WIDTH, "columns")
        skipped = [
            f"Skipped {what} on {lines_named(sorted(at))}." for what, at in self.skipped.items()
        ]
        return Grid(
            [names[k] for k in used],
            [columns[k] for k in used],
            np.array(self.lines, np.intp),
            delimiter,
            self.short_lines,
            [*self.notes, *renamed, *skipped],
            replace(self.layout, width=self.width, places=used, skipped=self.unread),
        )

    def _ends_in_footer(self) -> bool:
        """A row of totals, or a lone remark in the first cell."""
        first, *rest = (cell.strip() for cell in self.rows[-1])
        if first.casefold().rstrip(":") in _TOTALS:
            return all(row[0].strip() != first for row in self.rows[:-1])
        if any(rest) or not rest or not (first == "```" or any(map(str.isalpha, first))):
            return False
        under_numbers = not any(map(str.isalpha, self.rows[0][0]))
        set_apart = self.lines[-1] > self.lines[-2] + 1
        return under_numbers or set_apart or self.short_lines[-1:] == self.lines[-1:]
