"""The rows under a header, as named columns of cells. Tables and logs both start here."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

import numpy as np

from regtui.data.reading.header import Header, distinct_names, find_header
from regtui.data.reading.looks import extent
from regtui.data.reading.rows import Numbered, Rows, split_rows
from regtui.data.reading.text import MAX_CELLS, MAX_ROWS, MAX_WIDTH, check_size, lines_named, quoted
from regtui.engine.arrays import Indices
from regtui.engine.progress import Tick
from regtui.errors import InputError

BETWEEN = "\0"
"""Joins the cells of a column. No text holds it, and one string is far smaller than a list."""

_HEAD_ROWS, _HEAD_CELLS, _FEWEST_HEAD_ROWS = 2_000, 100_000, 30
_CELLS_AT_ONCE = 20_000
_TOTALS = {"total", "totals", "grand total", "sum", "average", "mean"}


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
    aliases: Sequence[str] = ()
    """For each column, another name that the file gives it, or ""."""

    def without_last_row(self, why: str) -> Grid:
        """`why` continues "Line 9 …"."""
        columns = [column.rpartition(BETWEEN)[0] for column in self.columns]
        notes = [*self.notes, f"{self.word.title()} {self.lines[-1]} {why}."]
        layout = replace(self.layout, skipped=[*self.layout.skipped, int(self.lines[-1])])
        return replace(self, columns=columns, lines=self.lines[:-1], notes=notes, layout=layout)


def read_grid(name: str, text: str, tick: Tick, no_header: bool = False) -> Grid:
    """The table in delimited text. This is the first half of the progress that `tick` hears."""
    return gather(name, split_rows(name, text, tick), no_header)


def gather(name: str, rows: Rows, no_header: bool) -> Grid:
    """Find the header, and put each cell under it in its column."""
    head, blank = _head(name, rows)
    header = find_header(head, rows.word, rows.dialect.delimiter == " ", no_header)
    body = _Body(name, header, rows, unread=[*blank, *header.skipped])
    most = min(MAX_ROWS, MAX_CELLS // body.width)
    if rows.are_more_than(most + sum(bool(row) for _, row in head[: header.first_row])):
        check_size(name, most + 1, min(body.width, MAX_WIDTH))
    watched = {"", "#", *(cell.strip() for cell in header.cells[:1])}
    for line, row in chain(head[header.first_row :], rows.numbered):
        # Nearly every row is plain, and this loop is the cost of a large file.
        if len(row) == body.width and row[0].strip() not in watched:
            body.rows.append(row)
            body.lines.append(line)
        else:
            body.add_unusual(line, row)
        if len(body.rows) > body.batch:
            body.pack(keep=5)
    return body.finish()


def _head(name: str, rows: Rows) -> tuple[list[Numbered], list[int]]:
    """The first rows, with one empty row for each gap; and the lines of only empty cells."""
    head: list[Numbered] = []
    blank, count, cells = [], 0, 0
    for line, row in rows.numbered:
        if not "".join(row).strip():
            blank += [line] * bool(row)
            if head and head[-1][1]:
                head.append((line, []))
            continue
        check_size(name, 0, extent(row) - 1)  # one cell may be a comment's mark
        head.append((line, row[: MAX_WIDTH + 1]))
        count, cells = count + 1, cells + len(row)
        if count == _HEAD_ROWS or (cells > _HEAD_CELLS and count >= _FEWEST_HEAD_ROWS):
            break
    if not head:
        raise InputError(f"{name} holds nothing but separators")
    return head, blank


@dataclass
class _Body:
    """The rows under a header, as they are gathered."""

    name: str
    header: Header
    source: Rows
    unread: list[int]
    rows: list[list[str]] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    packed: list[list[str]] = field(default_factory=list)
    short_lines: list[int] = field(default_factory=list)
    skipped: dict[str, list[int]] = field(default_factory=dict)
    overhang: bool = False

    def __post_init__(self) -> None:
        self.width = len(self.header.names)
        self.named = max(extent(self.header.names), 1)
        self.batch = max(_CELLS_AT_ONCE // self.width, 100)

    def add_unusual(self, line: int, row: list[str]) -> None:
        if not "".join(row).strip():
            return self.unread.extend([line] * bool(row))
        if row == self.header.cells:
            return self._skip("a repeat of the header", line)
        if self._is_comment(row):
            return self._skip("a comment", line)
        if extra := next(filter(str.strip, row[self.width :]), ""):
            raise InputError(
                f"{self.name}: line {line} has {len(row)} cells, but the header has {self.width}, "
                f"so {quoted(extra)} has no column; quote any cell that holds the separator"
            )
        self.overhang |= len(row) > self.width
        if len(row) < self.named:
            self.short_lines.append(line)
        self.rows.append(row[: self.width] + [""] * (self.width - len(row)))
        self.lines.append(line)
        return None

    def _is_comment(self, row: list[str]) -> bool:
        """Split at spaces, a comment may happen to have as many cells as a row."""
        if len(row) == self.width:
            return row[0] == "#" and self.source.dialect.delimiter == " "
        return row[0].lstrip().startswith("#")

    def _skip(self, what: str, line: int) -> None:
        self.unread.append(line)
        self.skipped.setdefault(what, []).append(line)

    def pack(self, keep: int = 0) -> None:
        """Join all rows but the last few, which may yet prove to be a footer."""
        check_size(self.name, len(self.lines) - keep, min(self.width, MAX_WIDTH))
        count = len(self.rows) - keep
        self.packed.append([BETWEEN.join(cells) for cells in zip(*self.rows[:count], strict=True)])
        del self.rows[:count]

    def finish(self) -> Grid:
        while len(self.rows) > 1 and self._ends_in_footer():
            self.rows.pop()
            self._skip("a footer", line := self.lines.pop())
            if self.short_lines[-1:] == [line]:
                self.short_lines.pop()
        if not self.lines:
            raise InputError(f"{self.name} has a header but no rows")
        self.pack()
        columns = [BETWEEN.join(parts) for parts in zip(*self.packed, strict=True)]
        if len(self.short_lines) == len(self.lines):
            self._check_split(columns)
        header, source = self.header, self.source
        names, renamed = distinct_names(header.names)
        used = [k for k, name in enumerate(names) if name or columns[k].strip(BETWEEN + " \t")]
        check_size(self.name, len(self.lines), len(used))
        skipped = [
            f"Skipped {what} on {lines_named(sorted(at), source.word)}."
            for what, at in self.skipped.items()
        ]
        layout = Layout(
            header.line,
            header.cells,
            self.width,
            used,
            self.unread,
            source.wrapped,
            self.overhang,
            source.padded,
            source.dialect.escape,
        )
        return Grid(
            [names[k] for k in used],
            [columns[k] for k in used],
            np.array(self.lines, np.intp),
            source.dialect.delimiter,
            self.short_lines,
            [*header.notes, *renamed, *skipped],
            layout,
            source.word,
            [header.aliases[k].strip() if k < len(header.aliases) else "" for k in used],
        )

    def _check_split(self, columns: list[str]) -> None:
        """A header that is longer than every row may have been split in the wrong places."""
        delimiter = self.source.dialect.delimiter
        if not "".join(columns[1:]).strip(BETWEEN):
            raise InputError(
                f"{self.name}: {delimiter!r} splits the header but no row; "
                "name the separator in a first line such as sep=;"
            )
        if delimiter == " ":
            raise InputError(
                f"{self.name}: line {self.header.line} has {self.width} names, but no row has as "
                "many cells; put quotes around any name that holds a space"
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
