"""A class's hand-ins, marked against the lab as it now stands: a row for each student."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from regtui.engine.progress import Tick
from regtui.errors import InputError
from regtui.lessons.format.lesson import Lesson
from regtui.lessons.grading.downloads import Upload
from regtui.lessons.grading.handin import Handin, parse_handin
from regtui.lessons.grading.marking import Marker, points
from regtui.lessons.grading.resubmissions import Submission, by_student
from regtui.lessons.grading.senders import Sender
from regtui.lessons.grading.versions import require_same_lesson


@dataclass(frozen=True, eq=False)
class Row:
    student: str
    """The name in the hand-in and, if another row has it too, what tells the two apart."""
    path: str
    sender: Sender | None
    handin: Handin
    shares: dict[str, float]
    unjudged: dict[str, str]
    total: float
    earlier: dict[str, float]
    """The student's other hand-ins, by path, with the total that each would earn."""


class Gradebook:
    def __init__(self, lesson: Lesson, uploads: Iterable[Upload], tick: Tick) -> None:
        self.lesson, self.marker = lesson, Marker(lesson)
        self.written = [step for step in lesson.steps if step.kind == "write"]
        self.possible = sum(step.worth for step in lesson.steps)
        self.written_points = sum(step.points or 0 for step in self.written)
        """What a person may add to `possible`."""
        self.refusals: list[str] = []
        self.passed_over: list[str] = []
        """Files that nobody meant as a hand-in."""
        self.refused_senders: list[Sender] = []
        self.unread: dict[str, Sender | None] = {}
        """By path, who sent each file that may have been meant as a hand-in, and is not marked."""
        groups = by_student(lesson, self._sift(uploads))
        names = Counter(group[0].handin.student for group in groups)
        self.rows: list[Row] = []
        for done, group in enumerate(groups):
            tick(done, len(groups))
            self.rows.append(self._row(group, shared=names[group[0].handin.student] > 1))

    def _sift(self, uploads: Iterable[Upload]) -> list[Submission]:
        """The hand-ins for this lesson. Whoever sent only other files is refused by name."""
        accepted: list[Submission] = []
        strays: list[tuple[Upload, str]] = []
        for upload in uploads:
            try:
                if upload.fault:
                    raise InputError(upload.fault)
                handin = parse_handin(upload.content)
                require_same_lesson(self.lesson, handin)
                accepted.append(Submission(upload.name, upload.sender, handin))
            except InputError as error:
                if upload.expected or ".json" in upload.file_name:
                    self.unread[upload.name] = upload.sender
                if upload.expected:
                    self._refuse(upload, str(error))
                else:
                    strays.append((upload, str(error)))
        heard = {None, *self.refused_senders, *(each.sender for each in accepted)}
        for upload, reason in sorted(strays, key=lambda stray: ".json" not in stray[0].name):
            if upload.sender in heard:
                self.passed_over.append(upload.file_name)
            else:
                heard.add(upload.sender)
                self._refuse(upload, reason)
        return accepted

    def _refuse(self, upload: Upload, reason: str) -> None:
        self.refusals.append(f"{upload.name} is not marked: {reason}")
        self.refused_senders += filter(None, [upload.sender])

    def _row(self, group: list[Submission], shared: bool) -> Row:
        latest, steps = group[0], self.lesson.steps
        handin, sender = latest.handin, next(filter(None, (each.sender for each in group)), None)
        shares, unjudged = self.marker.mark(handin)
        earlier = {
            each.path: points(steps, self.marker.mark(each.handin)[0])
            for each in group[1:]
            # A zip and the folder that it was unpacked into hold the same files.
            if not (each.sender and each.handin == handin)
        }
        student = f"{handin.student} ({sender or latest.path})" if shared else handin.student
        total = points(steps, shares)
        return Row(student, latest.path, sender, handin, shares, unjudged, total, earlier)
