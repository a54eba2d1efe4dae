"""Entering a class's marks in its roster. No other cell changes."""

from collections.abc import Iterator

from regtui.data.reading.text import quoted
from regtui.errors import InputError
from regtui.lessons.grading.gradebook import Gradebook, Row
from regtui.lessons.grading.mark_column import MarkColumn, assignments, number_in
from regtui.lessons.grading.marking import points_text
from regtui.lessons.grading.matching import Directory
from regtui.lessons.grading.remarks import some
from regtui.lessons.grading.roster import Person, Roster
from regtui.spelling import counted

_KEPT = {"EX": "excused", "N/A": "not set this assignment"}
"""What Canvas writes in place of a mark."""


class Transfer:
    def __init__(
        self, book: Gradebook, roster: Roster, column: MarkColumn, out_of: float | None
    ) -> None:
        self.book, self.roster, self.column = book, roster, column
        self.directory = Directory(roster)
        self.matched, self.unmatched = self.directory.match(book.rows)
        if not self.matched:
            row, reason = next(iter(self.unmatched.items()))
            raise InputError(
                f"no hand-in matches anyone in {roster.name}; is it for this course and "
                f"assignment? For {row.path}, {reason}"
            )
        stated = number_in(column.stated)
        if column.stated.strip() and stated is None:
            raise InputError(
                f"{roster.name} says that it is out of {quoted(column.stated)}, not a number"
            )
        if stated and out_of and stated != out_of:
            raise InputError(f"{roster.name} says that it is out of {stated:g}; drop --out-of")
        self.out_of = stated or out_of
        # Written answers keep their share, unless the assignment is out of just the rest.
        self.whole = book.possible + book.written_points * (self.out_of != book.possible)
        self.scale = self.out_of / self.whole if self.out_of and self.whole else 1.0
        self.kept: dict[Person, str] = {}
        self.replaced: list[Person] = []
        self._enter()

    def _spelt(self, amount: float) -> str:
        text = points_text(round(amount, 2))
        return text.replace(".", ",") if self.column.stated[-3:-2] == "," else text

    def _mark(self, row: Row) -> str:
        return self._spelt(row.total * self.scale)

    def _enter(self) -> None:
        place, may_change = self.column.place, self.roster.reader("gradecanbechanged")
        if self.column.added and (points := self.roster.points_row):
            points[place] = points[place] or self._spelt(self.out_of or self.whole)
        for person, row in self.matched.items():
            old, new = person.cells[place].strip().upper(), self._mark(row)
            if old in _KEPT or may_change(person.cells) == "No":
                self.kept[person] = _KEPT.get(old, "locked")
            elif number_in(old) != number_in(new):
                self.replaced += [person] * (number_in(old) is not None)
                person.cells[place] = new

    def remarks(self) -> Iterator[str]:
        yield from self._column()
        if self.replaced:
            names = some([str(person) for person in self.replaced])
            yield f"Replaced {counted(len(self.replaced), 'earlier mark')}: {names}."
        for person, why in self.kept.items():
            mark = self._mark(self.matched[person])
            yield f"{person} is {why}, and is left so; the hand-in earns {mark}."
        if self.unmatched:
            yield f"Unmatched, for you to enter ({len(self.unmatched)}):"
        for row, reason in self.unmatched.items():
            yield f"  {row.path} earns {self._mark(row)}, but {reason}."
        directory = self.directory
        refused = {p for sender in self.book.refused_senders for p in directory.senders(sender)}
        missing = [p for p in directory.people if p not in self.matched and not p.is_test_student]
        if missing:
            yield f"Missing, and left as they were ({len(missing)}):"
        for person in missing:
            why = _KEPT.get(person.cells[self.column.place].strip().upper(), "")
            if any(str(person) in reason for reason in self.unmatched.values()):
                why = "may have an unmatched hand-in"
            elif person in refused:
                why = "sent a file that is not marked"
            yield f"  {person}{why and ': '}{why}"

    def _column(self) -> Iterator[str]:
        heading, whole = self.roster.header[self.column.place], points_text(self.whole)
        marks = counted(len(self.matched) - len(self.kept), "mark")
        scaled = f"scaled from {whole} to {points_text(self.whole * self.scale)}"
        scaled = scaled if self.scale != 1 else f"out of {whole}"
        yield f"Entered {marks} in the {'new ' * self.column.added}column {heading!r}, {scaled}."
        if self.column.added and (titles := assignments(self.roster).values()):
            yield f"To fill an assignment instead, give --column: {some(list(map(repr, titles)))}."
        if not self.out_of and not self.column.added:
            yield f"The file gives no maximum. If it is not {whole}, give it with --out-of."
        if share := (self.whole - self.book.possible) * self.scale:
            yield f"Written answers are not in these marks: add up to {self._spelt(share)} to each."
