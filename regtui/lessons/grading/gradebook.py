"""A class's hand-ins as a grade sheet, with remarks for the instructor."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from regtui.errors import InputError
from regtui.lessons.format.lesson import Lesson
from regtui.lessons.grading.handin import Handin, read_handin
from regtui.lessons.grading.marking import FULL, Marker, points, points_text
from regtui.render.theme import Theme
from regtui.spelling import counted

_MOST_LISTED = 5
# Where the list separator is a semicolon, a spreadsheet also starts a cell after each.
_FORMULA = re.compile(r"""(^|;)(?=[\s"]*[-=+@＝＋－＠])""")


@dataclass(frozen=True)
class Row:
    path: Path
    shares: dict[str, float]
    missed: set[str]
    """Skipping a step that carries no points is not a miss."""
    remarks: list[str]


def text_cell(text: str) -> str:
    """Text on which neither a spreadsheet nor a terminal will act."""
    return _FORMULA.sub(r"\1'", Theme.FULL.text(text))


class Gradebook:
    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.rows: dict[str, Row] = {}
        self.refusals: list[str] = []
        self._marker = Marker(lesson)

    def add(self, path: Path) -> None:
        """Mark a hand-in, or note why it gets no row."""
        try:
            handin = read_handin(path)
            self._admit(handin)
        except InputError as error:
            self.refusals.append(f"{path} is not marked: {error}")
            return
        steps = self._marker.steps
        shares, unjudged = self._marker.mark(handin)
        tried = {name for name, record in handin.steps.items() if record.attempted}
        missed = {s.id for s in steps if shares[s.id] < FULL and (s.worth or s.id in tried)}
        remarks = list(self._oddities(path, handin, unjudged))
        self.rows[handin.student] = Row(path, shares, missed, remarks)

    def _oddities(self, path: Path, handin: Handin, unjudged: dict[str, str]) -> Iterator[str]:
        """What the instructor should know before trusting this row."""
        if handin.restarts > 0:
            yield f"{handin.student} erased their answers {counted(handin.restarts, 'time')}."
        if handin.empty:
            yield f"{path} holds no answers. {handin.student} may have worked under another name."
        if unseen := sum(step.id not in handin.steps for step in self._marker.steps):
            yield (
                f"{path} lacks {counted(unseen, 'step')}, marked 0. "
                "It may come from a release with other built-in steps."
            )
        for name, reason in unjudged.items():
            yield f"{path}: step {name!r} cannot be judged, and is marked 0: {reason}."

    def _admit(self, handin: Handin) -> None:
        lesson = self.lesson
        if lesson.built_in and handin.digest:
            raise InputError(f"it is for the lab {handin.lesson!r}; name its file with --tour")
        if handin.lesson != lesson.id or bool(handin.digest) != bool(lesson.digest):
            other = f"another lab, {handin.lesson!r}" if handin.digest else "the walkthrough"
            raise InputError(f"it is for {other}")
        if handin.digest != lesson.digest:
            raise InputError(f"it is for another version of {lesson.path.name} or its data")
        if first := self.rows.get(handin.student):
            raise InputError(f"it is a second hand-in from {handin.student}, after {first.path}")

    def sheet(self) -> str:
        """CSV: a header, then a row a student, in the order of the hand-ins."""
        chapters, text = self.lesson.chapters, io.StringIO()
        groups = [*(chapter.steps for chapter in chapters), self.lesson.steps]
        writer = csv.writer(text, lineterminator="\n")
        writer.writerow(["student", *(text_cell(chapter.title) for chapter in chapters), "total"])
        for student, row in self.rows.items():
            marks = (points_text(points(steps, row.shares)) for steps in groups)
            writer.writerow([text_cell(student), *marks])
        return text.getvalue()

    def remarks(self) -> list[str]:
        rows, steps = self.rows, self._marker.steps
        possible = points_text(sum(step.worth for step in steps))
        lines = [f"Marked {counted(len(rows), 'hand-in')}. The total is out of {possible}."]
        missed = {s.id: sum(s.id in row.missed for row in rows.values()) for s in steps}
        if worst := sorted(filter(missed.get, missed), key=lambda name: -missed[name]):
            lines.append("Most often missed:")
            lines += [f"  {name}: {missed[name]} of {len(rows)}" for name in worst[:_MOST_LISTED]]
        return lines + [remark for row in rows.values() for remark in row.remarks]
