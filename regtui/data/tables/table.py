"""A user's table, once read, and the roles that they gave its columns."""

import difflib
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePath
from typing import Literal

import numpy as np

from regtui.engine.arrays import Indices, Vector
from regtui.errors import InputError


def folded(text: str) -> str:
    """Text without what a reader would overlook: case, padding, how an accent is encoded."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


@dataclass(frozen=True, eq=False)
class Column:
    """`values` holds numbers, days since 1970, or places in `words`. NaN is missing."""

    name: str
    kind: Literal["number", "date", "word"]
    values: Vector
    words: tuple[str, ...] = ()
    doubt: str = ""
    """Why its numbers or dates cannot be read with certainty. They are then kept as words,
    which still tell rows apart, and asking for the column by name is refused."""
    alias: str = ""
    """Another name that the file gives it, such as the code in a second header row."""


@dataclass(frozen=True, eq=False)
class DataTable:
    name: str
    """The file's path, as it was given."""
    columns: tuple[Column, ...]
    lines: Indices
    """For each row, its line in the file."""
    notes: tuple[str, ...] = ()
    """What reading had to decide: rows skipped, stray words, a column of row labels."""
    pandas_code: str = ""
    """Lines that read the same rows and column names into `table`, with pandas as `pd`."""
    line_word: str = "line"
    """What `lines` are called: "row" in a workbook, in Parquet, and in a table from Python."""
    flags: tuple[str, ...] = ()
    """The words of a command line that read the file this way again, as `--sheet`, `2024`."""
    hint: str = ""
    """Where else a column might be: on the workbook's other sheets."""

    def __len__(self) -> int:
        return len(self.lines)

    @property
    def short_name(self) -> str:
        return "standard input" if self.name == "-" else PurePath(self.name).name

    @property
    def in_doubt(self) -> list[Column]:
        return [column for column in self.columns if column.doubt]

    def place_of(self, row: int | np.integer) -> str:
        """Where the user would look for a row: "line 7" of a file, or "row 5" of a DataFrame."""
        return f"{self.line_word} {self.lines[row]}"

    def column(self, name: str) -> Column:
        """The column of this name, whatever its case or padding, if it can be read."""
        found = self.find(name)
        if found.doubt:
            raise InputError(f"{self.short_name}: {found.doubt}")
        return found

    def find(self, name: str) -> Column:
        """As `column`, even if its values are in doubt."""
        alike = {folded(column.name): column for column in reversed(self.columns)}
        exact = {column.name: column for column in self.columns}
        wanted = name.strip()
        if found := exact.get(wanted) or alike.get(folded(wanted)):
            return found
        aliased = [column for column in self.columns if folded(column.alias) == folded(wanted)]
        if wanted and len(aliased) == 1:
            return aliased[0]
        close = difflib.get_close_matches(folded(wanted), alike, cutoff=0)
        nearest = ", ".join(alike[key].name for key in close)
        hint = f". {self.hint}" * bool(self.hint)
        raise InputError(
            f"{self.short_name} has no column {name!r}; the nearest are {nearest}{hint}"
        )


@dataclass(frozen=True)
class Selection:
    """A table with the names, as the table spells them, of the columns chosen for each role.

    No `features` means every usable column. An empty name means none was chosen.
    """

    table: DataTable
    target: str = ""
    features: tuple[str, ...] = ()
    test: DataTable | None = None
    group: str = ""
    time: str = ""
    excluded: tuple[str, ...] = ()
    """Columns that no model is offered."""

    @property
    def split_by(self) -> str:
        """The column that divides the rows, if any does. Where both are given, time decides."""
        return self.time or self.group

    def divider(self) -> tuple[Literal["group", "time"], Column] | None:
        """That column, with its role. It is refused if it cannot play that role."""
        for flag, name in (("--group", self.group), ("--time", self.time)):
            if name and name == self.target:
                raise InputError(f"{name} is the target, so it cannot also be the {flag} column")
        if not self.time:
            return ("group", self.table.column(self.group)) if self.group else None
        column = self.table.column(self.time)
        if column.kind == "word" and column.words:
            raise InputError(
                f"{column.name} holds words, such as {column.words[0][:30]!r}, which have no "
                "order; --time needs dates or numbers"
            )
        return "time", column


def select(
    table: DataTable,
    target: str | None = None,
    features: Iterable[str] = (),
    exclude: Iterable[str] = (),
    group: str | None = None,
    time: str | None = None,
    test: DataTable | None = None,
) -> Selection:
    """The selection that these names spell, as a user typed them."""
    target, group, time = (
        "" if name is None else table.column(name).name for name in (target, group, time)
    )
    named = tuple(dict.fromkeys(table.column(name).name for name in features))
    excluded = tuple(dict.fromkeys(table.find(name).name for name in exclude))
    for name in excluded:
        if name == target or name in named:
            role = "the target" if name == target else "a feature"
            raise InputError(f"{name} is {role}, so it cannot also be excluded")
    return Selection(table, target, named, test, group, time, excluded)
