"""The hand-in: one JSON file of what a student did. It holds no score."""

from __future__ import annotations

import os
from pathlib import Path

import msgspec

from regtui import __version__
from regtui.errors import InputError
from regtui.lessons.format.lesson import Lesson
from regtui.lessons.play.personal import student_name
from regtui.lessons.play.progress import Progress, Record, replace_atomically

FORMAT = 2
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
    restarts: int = 0
    regtui: str = ""
    written: str = ""
    """When, by the student's clock, in UTC and as ISO 8601 spells it. Older formats lack it."""

    @property
    def empty(self) -> bool:
        return not any(record.attempted for record in self.steps.values())


class _Label(msgspec.Struct):
    kind: object = None
    format: object = None


def make_handin(lesson: Lesson, student: str, progress: Progress) -> Handin:
    steps = {step.id: Record() for step in lesson.steps} | progress.steps
    return Handin(
        KIND, FORMAT, lesson.id, lesson.digest, student, steps, progress.restarts, __version__
    )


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
    if old.student != new.student:
        return f"it is the hand-in of {old.student}"
    if (old.lesson, bool(old.digest)) != (new.lesson, bool(new.digest)):
        return f"it is a hand-in for {old.lesson!r}"
    if new.empty and not old.empty:
        return "it holds answers, and none are saved here"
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
