"""The hand-in: one JSON file of what a student did. It holds no score."""

from __future__ import annotations

import os
import re
import shlex
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from regtui import __version__
from regtui.errors import InputError
from regtui.lessons.format.imprint import Imprint, imprint_of
from regtui.lessons.format.lesson import Lesson
from regtui.lessons.play.personal import student_name
from regtui.lessons.play.progress import Progress, Record, Tally
from regtui.lessons.play.saving import replace_atomically
from regtui.new_files import numbered

FORMAT = 3
KIND = "regtui hand-in"
LARGEST_FILE = 4_000_000


class Handin(msgspec.Struct):
    kind: str
    format: int
    lesson: str
    digest: str
    student: str
    steps: dict[str, Record]
    """Every step that the lesson had, and any that were answered before it lost them."""
    restarts: Tally = 0
    regtui: str = ""
    written: str = ""
    """When, by the student's clock, in UTC and as ISO 8601 spells it. Older formats lack it."""
    lab: Imprint | None = None

    @property
    def empty(self) -> bool:
        return not any(record.attempted for record in self.steps.values())

    def contradicts(self, other: Handin, step_ids: Iterable[str]) -> bool:
        """Whether the two cannot be one student's work at two times. Short of a restart, answers
        and tries are only ever added to."""
        pairs = ((self.record(name), other.record(name)) for name in step_ids)
        return self.restarts == other.restarts and any(
            mine != theirs
            for a, b in pairs
            for mine, theirs in zip(a.answers or a.tries, b.answers or b.tries, strict=False)
        )

    def record(self, step_id: str) -> Record:
        return self.steps.get(step_id) or Record()


class _Label(msgspec.Struct):
    kind: object = None
    format: object = None
    at: object = None
    """Only a progress file has this."""


def make_handin(lesson: Lesson, student: str, progress: Progress) -> Handin:
    steps = {step.id: Record() for step in lesson.steps} | progress.steps
    head = KIND, FORMAT, lesson.id, lesson.digest, student, steps, progress.restarts, __version__
    return Handin(*head, datetime.now(UTC).isoformat(timespec="seconds"), imprint_of(lesson))


def read_handin(path: Path) -> Handin:
    """The hand-in, or an InputError that says, without naming the file, why it is none."""
    try:
        if not path.is_file():
            raise InputError("it is not a file" if path.exists() else "it does not exist")
        if path.stat().st_size > LARGEST_FILE:
            raise InputError("it is over 4 MB, so it is not a hand-in")
        raw = path.read_bytes()
    except OSError as error:
        raise InputError(f"it cannot be read ({error.strerror})") from None
    return parse_handin(raw)


def parse_handin(raw: bytes) -> Handin:
    try:
        text = raw.decode("utf-8-sig")
        label = msgspec.json.decode(text, type=_Label)
        if label.kind is None and label.format and label.at is not None:
            raise InputError("it is a progress file, not a hand-in; `regtui report` writes that")
        if label.kind != KIND:
            raise InputError("it is not a hand-in, as `regtui report` writes them")
        if isinstance(label.format, int) and label.format > FORMAT:
            raise InputError(f"it has the newer format {label.format}; this regtui reads {FORMAT}")
        handin = msgspec.json.decode(text, type=Handin)
    except UnicodeDecodeError:
        raise InputError("it is damaged, or not a hand-in (it is not UTF-8 text)") from None
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"it is damaged, or not a hand-in ({error})") from None
    try:
        handin.student = student_name(handin.student)
    except InputError:
        raise InputError(f"it is damaged ({handin.student[:40]!r} is not a name)") from None
    return handin


def _objection(path: Path, new: Handin) -> str:
    """Why the file at `path` must stay as it is; empty if `new` only brings it up to date."""
    try:
        old = read_handin(path)
    except InputError as error:
        return str(error)
    if old.empty and not new.empty and old.lesson == new.lesson:
        return ""  # as after a mistyped name
    if old.student != new.student:
        return f"it is the hand-in of {old.student}"
    if (old.lesson, bool(old.digest)) != (new.lesson, bool(new.digest)):
        return f"it is a hand-in for {old.lesson!r}"
    if old.digest != new.digest and old.lab and new.lab and not old.lab.shares_answers(new.lab):
        return f"it is a hand-in for another lab with the same id, {old.lab.title[:60]!r}"
    if old.digest != new.digest and not old.lab and old.contradicts(new, old.steps):
        return "it holds other answers, perhaps to another lab with the same id"
    if new.empty:
        return "it holds answers, and none are saved here"
    lost = (name for name, r in old.steps.items() if r.answers and not new.record(name).answers)
    if new.restarts <= old.restarts and (name := next(lost, "")):
        return f"it holds an answer to {name[:60]!r}, and none is saved here"
    return ""


def write_handin(path: Path, handin: Handin) -> None:
    target = Path(os.path.realpath(path))
    try:
        if os.path.lexists(target) and (objection := _objection(target, handin)):
            raise InputError(f"{path} is left alone: {objection}; give --out another name")
        # The instructor must be able to read it, so only the umask limits who can.
        replace_atomically(target, msgspec.json.format(msgspec.json.encode(handin)) + b"\n", 0o666)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def handin_name(lesson: Lesson, student: str) -> str:
    return "-".join([lesson.id, *re.findall(r"[^\W_]+", student.lower()[:40])]) + ".json"


def report_command(lesson: Lesson, student: str, out: Path | None = None) -> str:
    lab = [] if lesson.built_in else [str(lesson.path)]
    flags = ["--student", student, "--out", str(out or handin_name(lesson, student))]
    return shlex.join(["regtui", "report", *lab, *flags])


def hand_in(lesson: Lesson, student: str, progress: Progress) -> str:
    """Write the hand-in in the current folder, and say how that went. It takes the place of
    this student's earlier one, and a file that must stay gets a numbered neighbour."""
    handin, wanted = make_handin(lesson, student, progress), Path(handin_name(lesson, student))
    if handin.empty:
        return "There is nothing to hand in yet: no step has been answered."
    free = (p for p in numbered(wanted) if not os.path.lexists(p) or not _objection(p, handin))
    try:
        write_handin(path := next(free), handin)
    except InputError as error:
        return f"No hand-in was written: {error}."
    return f"Your hand-in is {path.resolve()}. Send that file to your instructor."
