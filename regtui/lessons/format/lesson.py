"""Reading a lesson: the built-in walkthrough, or a lab file."""

from __future__ import annotations

import hashlib
import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from regtui.concepts.concept import NO_FILES, Files
from regtui.data.tables.table import DataTable, Selection
from regtui.errors import InputError
from regtui.lessons.format.mistakes import LessonError, convert, format_mistakes, shape_mistakes
from regtui.lessons.format.schema import DEFAULT_POINTS, FORMAT, ChapterFile, LessonFile, Step
from regtui.lessons.format.toml_file import read_toml

CONTENT = Path(__file__).parents[1] / "content"
WALKTHROUGH = CONTENT / "walkthrough.toml"
_MOST_STEPS, _MOST_CHAPTERS = 500, 50


@dataclass(frozen=True, eq=False)
class Chapter:
    id: str
    title: str
    point: str
    steps: list[Step]


@dataclass(frozen=True, eq=False)
class Lesson:
    id: str
    title: str
    chapters: list[Chapter]
    path: Path
    files: Files = NO_FILES
    digest: str = ""
    """Tells versions of a lab apart. The walkthrough has none, as it changes with regtui."""
    data_digest: str = ""
    """Of the lab's own table or log and the roles of its columns, if it has any."""
    own_ids: frozenset[str] = frozenset()
    """The steps that the lab's file holds itself, and does not take from a built-in chapter."""

    @property
    def built_in(self) -> bool:
        return not self.digest

    @property
    def steps(self) -> list[Step]:
        return [step for chapter in self.chapters for step in chapter.steps]

    def chapter_of(self, step: Step) -> Chapter:
        return next(c for c in self.chapters if any(other is step for other in c.steps))

    def number_of(self, step: Step) -> tuple[int, int]:
        """Its chapter's number, and its own within that."""
        chapter = self.chapter_of(step)
        return self.chapters.index(chapter) + 1, chapter.steps.index(step) + 1

    def mistake(self, step: Step, fault: str) -> str:
        return f"{self.path.name}: step {step.id!r}: {fault}"


class _LessonReader:
    """One lesson being read. It collects every mistake, not only the first."""

    def __init__(self, path: Path, own_steps: list[dict[str, Any]], version: int) -> None:
        self.path, self.version = path, version
        self.own_ids = [step.get("id") for step in own_steps]
        # A core route of built-in steps alone would lead a student past the whole lab.
        self.has_core = not own_steps or any(step.get("core") for step in own_steps)
        self.mistakes: list[str] = []
        self.step_ids: set[str] = set()

    def steps(self, tables: list[dict[str, Any]], chapter: str, points: float | None) -> list[Step]:
        steps = []
        for place, raw in enumerate(tables, 1):
            named = isinstance(raw.get("id"), str)
            name = f"step {raw['id']!r}" if named else f"step {place} of {chapter!r}"
            try:
                step = convert(raw, Step, f"{self.path.name}: {name}")
            except LessonError as error:
                self.mistakes += error.mistakes
                continue
            faults = shape_mistakes(step)
            if not faults and step.id in self.own_ids:
                faults = format_mistakes(step, self.version)
            faults += ["another step has this id"] * (step.id in self.step_ids)
            self.mistakes += [f"{self.path.name}: {name}: {fault}" for fault in faults]
            self.step_ids.add(step.id)
            if step.points is None and step.kind != "explain":
                worth = DEFAULT_POINTS if points is None else points
                step = msgspec.structs.replace(step, points=worth)
            if not faults:
                steps.append(step)
        return steps

    def chapter(self, raw: dict[str, Any], place: int) -> Chapter | None:
        where = f"{self.path.name}: chapter {place}"
        try:
            own = convert(raw, ChapterFile, where)
            base = _built_in(own.use, where) if own.use else ChapterFile()
            name, title = own.id or base.id, own.title or base.title
            if not name or not title or not (own.step or base.step):
                needs = "it needs `use`, or else `id`, `title` and at least one [[chapter.step]]"
                raise LessonError([f"{where}: {needs}"])
        except LessonError as error:
            self.mistakes += error.mistakes
            self.steps(_step_tables(raw), str(raw.get("id", place)), None)
            return None
        # A lab must still open when a later release gives a built-in step one of its ids.
        kept = [step for step in base.step if step.get("id") not in self.own_ids]
        inherited = kept if self.has_core else [step | {"core": False} for step in kept]
        steps = self.steps(inherited + own.step, name, own.points)
        return Chapter(name, title, own.point or base.point, steps)


def _step_tables(chapter: dict[str, Any]) -> list[dict[str, Any]]:
    steps = chapter.get("step")
    return [step for step in steps if isinstance(step, dict)] if isinstance(steps, list) else []


def _built_in(name: str, where: str) -> ChapterFile:
    names = [chapter["use"] for chapter in read_toml(WALKTHROUGH)["chapter"]]
    if name not in names:
        allowed = f"the built-in chapters are {', '.join(names)}"
        raise LessonError([f"{where}: `use` cannot be {name!r}; {allowed}"])
    return convert(read_toml(CONTENT / f"{name}.toml"), ChapterFile, f"{name}.toml")


def _beside(lab: Path, name: str) -> Path:
    folder = os.path.realpath(lab.parent)
    plain = "\0" not in name and not Path(name).is_absolute()
    if not plain or not Path(os.path.realpath(lab.parent / name)).is_relative_to(folder):
        raise InputError(
            f"{name!r} must be a relative path to a file in the lab's folder, or in one below it"
        )
    if (lab.parent / name).is_dir():
        raise InputError(f"{name!r} is a folder; a lab takes a file")
    return lab.parent / name


def _files(head: LessonFile, lab: Path) -> Files:
    def table(name: str) -> DataTable:
        from regtui.data.tables.read import read_table

        return read_table(_beside(lab, name))

    selection = log = None
    needing = ("target", "features", "test", "group", "time")
    if not head.table and (stray := [key for key in needing if getattr(head, key)]):
        raise InputError(f"`{stray[0]}` needs `table`, the name of a file beside the lab")
    if head.table:
        if not head.target:
            raise InputError("`table` needs `target`, the column to predict")
        data = table(head.table)
        target, group, time = (
            n and data.column(n).name for n in (head.target, head.group, head.time)
        )
        features = tuple(data.column(name).name for name in head.features)
        selection = Selection(
            data, target, features, table(head.test) if head.test else None, group, time
        )
    if head.log:
        from regtui.data.logs.read import read_logs

        log = read_logs([_beside(lab, head.log)])
    return Files(selection, log)


def _digest(said: object, head: LessonFile, lab: Path) -> str:
    """Of what the lab says and the data that it names. Comments and line ends do not count."""
    digest = hashlib.sha256(json.dumps(said, sort_keys=True, default=str).encode())
    for name in filter(None, (head.table, head.test, head.log)):
        digest.update(b"\n".join(_beside(lab, name).read_bytes().splitlines()))
    return digest.hexdigest()[:16]


def read_lesson(path: Path | None = None) -> tuple[Lesson, list[str]]:
    """The lesson without its faulty steps, and a line for each mistake."""
    source = path or WALKTHROUGH
    raw = read_toml(source)
    if isinstance(version := raw.get("format"), int) and version > FORMAT:
        raise InputError(f"{source.name} has format {version}; this regtui reads up to {FORMAT}")
    head = convert(raw, LessonFile, source.name)
    loose = {"id": head.id, "title": head.title, "point": head.point, "step": head.step}
    tables = list(head.chapter)
    if head.step:
        leading = next(key for key in raw if key in ("step", "chapter")) == "step"
        tables.insert(0 if leading else len(tables), loose)
    own_steps = [step for table in tables for step in _step_tables(table)]
    if len(own_steps) > _MOST_STEPS or len(tables) > _MOST_CHAPTERS:
        limits = f"{_MOST_STEPS} steps in {_MOST_CHAPTERS} chapters"
        raise InputError(f"{source.name} is too long; a lab may have {limits}")
    reader = _LessonReader(source, own_steps, head.format)
    read = (reader.chapter(table, place) for place, table in enumerate(tables, 1))
    chapters = [chapter for chapter in read if chapter and chapter.steps]
    if not tables:
        reader.mistakes.append(f"{source.name}: it needs at least one [[step]] or [[chapter]]")
    ids = [chapter.id for chapter in chapters]
    for twice in sorted({name for name in ids if ids.count(name) > 1}):
        reader.mistakes.append(f"{source.name}: two chapters have the id {twice!r}")
    try:
        files = _files(head, source)
    except InputError as error:
        raise LessonError([f"{source.name}: {error}", *reader.mistakes]) from None
    digest = _digest(raw, head, source) if path else ""
    roles = head.target, head.features, head.group, head.time
    data = _digest(roles, head, source) if head.table or head.log else ""
    own = frozenset(name for name in reader.step_ids if name in reader.own_ids)
    return Lesson(head.id, head.title, chapters, source, files, digest, data, own), reader.mistakes


def load_lesson(path: Path | None = None) -> Lesson:
    """The lab at `path`, or the walkthrough. A mistake in it is an InputError."""
    lesson, mistakes = read_lesson(path)
    if mistakes:
        raise LessonError(mistakes)
    return lesson
