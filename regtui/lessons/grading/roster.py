"""A gradebook that Canvas or Moodle exported: who is in it, and the same file with marks in."""

import codecs
import csv
import io
import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Literal

from regtui.data.reading.source import read_source
from regtui.data.reading.text import too_large
from regtui.engine.progress import silent
from regtui.errors import InputError

Export = Literal["Canvas", "Moodle worksheet", "Moodle export"]

_LARGEST_FILE = 10 * 2**20
_DELIMITERS = ",;\t:"
_HEADER_WITHIN = 10
_GIVEN_NAME = ("firstname", "givenname")
_FAMILY_NAME = ("lastname", "surname", "familyname")
_LOGINS = ("sisloginid", "sisuserid", "username", "idnumber", "emailaddress", "email")
_WANTED = (
    "give the CSV of Canvas's gradebook (it starts Student, ID), of Moodle's grading worksheet "
    "(Identifier, Grade) or of Moodle's grade export (First name, Last name), with English headings"
)


@dataclass(frozen=True, eq=False)
class Person:
    cells: list[str]
    """Their row of the file."""
    name: str
    id: str
    """The number that the download also has. Moodle's grade export has none."""
    logins: list[str]

    @property
    def is_test_student(self) -> bool:
        """Canvas adds one when a teacher looks at the course as a student."""
        return self.name in ("Student, Test", "Test Student")

    def __str__(self) -> str:
        known_by = self.id or next(iter(self.logins[-1:]), "")
        return f"{self.name or 'Participant'} ({known_by})" if known_by else self.name


def _key(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.casefold())


def _export_of(header: list[str]) -> Export | None:
    keys = set(map(_key, header))
    if "id" in keys and ("student" in keys or {"lastname", "firstname", "section"} <= keys):
        return "Canvas"
    if {"identifier", "grade"} <= keys:
        return "Moodle worksheet"
    if keys.intersection(_GIVEN_NAME) and keys.intersection(_FAMILY_NAME):
        return "Moodle export"
    return None


@dataclass(frozen=True, eq=False)
class Roster:
    name: str
    export: Export
    header: list[str]
    rows: list[list[str]]
    """All that follows the header, students or not."""
    delimiter: str
    ending: str
    byte_order_mark: bool

    def place(self, *keys: str) -> int | None:
        """The first column with one of these headings, spelt in small letters with no spaces."""
        return next((n for n, heading in enumerate(self.header) if _key(heading) in keys), None)

    def reader(self, *keys: str) -> Callable[[list[str]], str]:
        """What gives a row's cell in that column, or nothing if there is no such column."""
        place = self.place(*keys)
        return lambda row: "" if place is None or place >= len(row) else row[place].strip()

    @property
    def points_row(self) -> list[str] | None:
        """Canvas's row of what each assignment is out of."""
        return next((row for row in self.rows if "pointspossible" in map(_key, row)), None)

    def people(self) -> list[Person]:
        whole = self.reader("student", "fullname")
        given, family = self.reader(*_GIVEN_NAME), self.reader(*_FAMILY_NAME)
        number = self.reader(
            {"Canvas": "id", "Moodle worksheet": "identifier"}.get(self.export, "?")
        )
        logins, points = [self.reader(key) for key in _LOGINS], self.points_row
        people = []
        for row in self.rows:
            name = whole(row) or f"{given(row)} {family(row)}".strip()
            digits = re.search("[0-9]+", number(row))  # as in "Participant 4821"
            if row is not points and (name or digits):
                known_as = [login for read in logins if (login := read(row))]
                people.append(Person(row, name, digits[0] if digits else "", known_as))
        return people

    def text(self) -> str:
        out = io.StringIO()
        writer = csv.writer(out, delimiter=self.delimiter, lineterminator=self.ending)
        writer.writerows([self.header, *self.rows])
        return out.getvalue()


def read_roster(path: Path) -> Roster:
    source = read_source(path, silent)
    name, marked = source.name, source.raw.startswith(codecs.BOM_UTF8)
    if source.format != "text":
        raise InputError(f"{name} is a {source.format} file; export the gradebook as CSV")
    if len(source.raw) > _LARGEST_FILE:
        raise too_large(name, limit=_LARGEST_FILE)
    try:
        text, spelling = source.take_text(None)
    except InputError as error:  # its advice names a flag that grade lacks
        raise InputError(f"{str(error).rpartition('; ')[0] or error}; {_WANTED}") from None
    lines = io.StringIO(text).readlines()
    # Neither system imports a file with lines above its header, so those are left out.
    for top, line in enumerate(islice(lines, _HEADER_WITHIN)):
        for delimiter in _DELIMITERS:
            if export := _export_of(line.split(delimiter)):
                header, *rows = _rows(name, lines, top, delimiter)
                ending = "\r\n" if "\r\n" in spelling.ending else "\n"
                return Roster(name, export, header, rows, delimiter, ending, marked)
    raise InputError(f"{name} is not a gradebook that regtui knows; {_WANTED}")


def _rows(name: str, lines: list[str], top: int, delimiter: str) -> list[list[str]]:
    reader = csv.reader(lines[top:], delimiter=delimiter, strict=True)
    rows: list[list[str]] = []
    line = top + 1
    try:
        for row in reader:
            # A mark would land under the wrong heading.
            if rows and "".join(row[len(rows[0]) :]).strip():
                raise InputError(f"{name}: line {line} has more cells than the header")
            rows.append(row)
            line = top + reader.line_num + 1
    except csv.Error:
        raise InputError(f"{name}: line {line} has a stray quote, or a cell far too long") from None
    for row in rows:
        row += [""] * (len(rows[0]) - len(row)) * bool(row)
    return rows
