"""Saved progress: one small JSON file for each lesson and student.

Every change is made under a lock to the file as it then stands, and replaces it atomically,
so neither a killed process nor a second terminal can lose anything.
"""

from __future__ import annotations

import contextlib
import errno
import hashlib
import os
import re
import secrets
import warnings
from collections.abc import Callable, Iterator
from itertools import chain, count
from pathlib import Path
from typing import Annotated

import msgspec
import platformdirs

from regtui.controls import Setting
from regtui.lessons.format.imprint import Imprint, imprint_of
from regtui.lessons.format.lesson import Lesson
from regtui.lessons.format.schema import MOST_TRIES
from regtui.lessons.play.saving import replace_atomically

FORMAT = 3
STATE_VARIABLE = "REGTUI_STATE_DIR"
_LOCK_SECONDS = 2.0
_NO_LOCKS = (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP)

Tally = Annotated[int, msgspec.Meta(ge=-(10**9), le=10**9)]
"""JSON allows whole numbers that are too long to print or to do sums with."""


class Record(msgspec.Struct, omit_defaults=True):
    """What a learner did on one step."""

    answers: list[str] = []
    """Each attempt, in order: an option's id, the ticked ids, a number as typed, or a text."""
    settings: dict[str, Setting] = {}
    """A challenge's unlocked controls, as they were left or when they last met the goal."""
    tries: list[dict[str, Setting]] = []
    """Those controls at each Enter, where the score is hidden until then."""
    allowed: Tally = 0
    """How many tries the step allowed at the last of them."""
    test_open: bool = False
    peeks: Tally = 0
    peeks_then: Tally = 0
    """The peeks that had been taken when `settings` were saved."""
    hinted: bool = False
    missed: bool = False
    """Whether any answer was wrong. It serves the summary; grading works it out afresh."""
    skipped: bool = False
    done: bool = False
    draw: int | None = None
    """In a personal step: which of the seeds that follow from their name the learner saw."""
    version: str = ""
    """In a lab: the version of the step that was answered."""

    @property
    def attempted(self) -> bool:
        return bool(self.answers or self.settings or self.test_open)

    def counted_tries(self, allowed_now: int) -> list[dict[str, Setting]]:
        """Those that the learner was allowed, even if the step has since been given fewer."""
        return self.tries[: max(allowed_now, min(self.allowed, MOST_TRIES))]


class Progress(msgspec.Struct):
    format: int
    lesson: str = ""
    student: str = ""
    at: str = ""
    """The id of the step to resume on."""
    core_only: bool = False
    chapter: str = ""
    """The id of a chapter that is being taken whole, off the core route."""
    paper: str = ""
    """In the exam: the random text from which this sitting's seeds follow."""
    questions: list[str] = []
    """In the exam: the ids of this sitting's questions."""
    finished: bool = False
    restarts: Tally = 0
    """How often answers were erased. This alone outlives them."""
    steps: dict[str, Record] = {}
    lab: Imprint | None = None

    @property
    def has_answers(self) -> bool:
        return any(record.attempted for record in self.steps.values())

    def record(self, step_id: str) -> Record:
        return self.steps.setdefault(step_id, Record())


class _Version(msgspec.Struct):
    format: int


class _Newer(Exception):
    pass


class _Damaged(Exception):
    pass


def state_folder() -> Path:
    return Path(
        os.environ.get(STATE_VARIABLE) or platformdirs.user_state_path("regtui")
    ).expanduser()


def _file_stem(lesson: Lesson) -> str:
    return lesson.id if lesson.built_in else f"lab-{lesson.id}"


def progress_path(lesson: Lesson, student: str) -> Path:
    """Any name is safe here: only its letters are used, and a hash keeps look-alikes apart."""
    letters = re.sub(r"[^a-z0-9]+", "-", student.lower()).strip("-")[:24]
    mark = hashlib.sha256(student.encode(errors="backslashreplace")).hexdigest()[:10]
    return state_folder() / f"{_file_stem(lesson)}.{letters}-{mark}.json"


def _decoded(path: Path) -> Progress | None:
    try:
        text = path.read_text("utf-8-sig")
        if msgspec.json.decode(text, type=_Version).format > FORMAT:
            raise _Newer
        return msgspec.json.decode(text, type=Progress)
    except FileNotFoundError:
        return None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise _Damaged from None


def _is_for(progress: Progress, lab: Imprint | None) -> bool:
    if lab and progress.lab:
        return lab.shares_answers(progress.lab)
    # Formats 1 and 2 tell labs apart only by the ids of their steps.
    return not lab or not progress.steps or bool(lab.steps.keys() & progress.steps.keys())


def students_with_answers(lesson: Lesson) -> list[str]:
    """Everyone who has saved answers to this lesson in the state folder."""
    lab, names = imprint_of(lesson), []
    files = state_folder().glob(f"{_file_stem(lesson)}.*.json")
    for path in sorted(path for path in files if ".damaged-" not in path.name):
        with contextlib.suppress(OSError, _Damaged, _Newer):
            saved = _decoded(path)
            if saved and saved.lesson == lesson.id and saved.has_answers and _is_for(saved, lab):
                names.append(saved.student)
    return names


class Store:
    def __init__(self, lesson: Lesson, student: str) -> None:
        self.path = self._first = progress_path(lesson, student)
        """Further labs with the same id get the same name, and a number."""
        self.lab = imprint_of(lesson)
        self.trouble = ""
        """Why the last save failed."""
        self.notices: list[str] = []
        """What the learner should be told, each thing once. The caller empties it."""
        self._others: list[Progress] = []
        """The student's progress in other labs that have this id."""
        self._told: set[str] = set()
        self._unsaved: list[Callable[[Progress], None]] = []
        self.progress = Progress(FORMAT, lesson.id, student, core_only=lesson.built_in)
        with self._noticing():
            try:
                self.progress = self._read() or self.progress
            except _Damaged:
                with self._locked():
                    self.progress = self._read_or_set_aside() or self.progress

    def update(self, change: Callable[[Progress], None]) -> None:
        """Apply a change and save it. If saving fails, it is tried again with the next."""
        change(self.progress)
        self._unsaved.append(change)
        self.save()

    def save(self) -> None:
        with self._noticing(), self._locked():
            # With no file to go by, what this process knows is the best there is.
            latest = self._read_or_set_aside() or self.progress
            for unsaved in self._unsaved if latest is not self.progress else ():
                unsaved(latest)
            latest.format, latest.lab = FORMAT, self.lab
            replace_atomically(self.path, msgspec.json.format(msgspec.json.encode(latest)))
            self.progress, self._unsaved = latest, []

    def erase(self) -> None:
        """Start again, on the same route."""

        def forget(progress: Progress) -> None:
            progress.restarts += any(r.attempted or r.hinted for r in progress.steps.values())
            progress.steps, progress.at, progress.chapter, progress.finished = {}, "", "", False

        self.update(forget)

    @property
    def saved(self) -> bool:
        return not self._unsaved

    @property
    def news(self) -> str:
        """What became of answers that were saved under this id for another title or lab."""
        if self.progress.has_answers:
            title = self._other_title(self.progress)
            return title and f"Your answers to “{title}” carry on here: it is the same lab."
        others = [saved for saved in self._others if saved.has_answers]
        titles = [f"“{saved.lab.title[:60]}”" if saved.lab else "an older lab" for saved in others]
        apart = "are kept apart: this is another lab with the same id. Open that one to see them."
        return f"Your answers to {' and '.join(titles)} {apart}" if titles else ""

    def _other_title(self, saved: Progress) -> str:
        differs = self.lab and saved.lab and saved.lab.title != self.lab.title
        return saved.lab.title[:60] if saved.lab and differs else ""

    def _read(self) -> Progress | None:
        """Point `path` at this lab's file, or at a free name if it has none."""
        first, found = self._first, dict[Path, Progress]()
        for path in [first, *sorted(first.parent.glob(f"{first.stem}.[0-9]*.json"))]:
            self.path = path
            if saved := _decoded(path):
                found[path] = saved
        self._others = [saved for saved in found.values() if not _is_for(saved, self.lab)]
        if fitting := [path for path in found if _is_for(found[path], self.lab)]:
            self.path = min(fitting, key=lambda path: bool(self._other_title(found[path])))
            return found[self.path]
        names = chain([first], (first.with_suffix(f".{number}.json") for number in count(2)))
        self.path = next(path for path in names if not path.exists())
        return None

    def _read_or_set_aside(self) -> Progress | None:
        """Only under the lock, or the file moved could be one that another terminal just saved."""
        try:
            return self._read()
        except _Damaged:
            aside = self._first.with_suffix(f".damaged-{secrets.token_hex(4)}.json")
            self.path.rename(aside)
            self.notices.append(f"Your saved progress was damaged. It is set aside as {aside}.")
            return self._read_or_set_aside()

    @contextlib.contextmanager
    def _locked(self) -> Iterator[None]:
        with warnings.catch_warnings(action="ignore"):  # it warns on a system with no locks
            from filelock import FileLock

        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with contextlib.ExitStack() as held:
            try:
                # A suspended terminal may hold the lock, and must not freeze this one.
                lock = FileLock(self._first.with_suffix(".lock"))
                held.enter_context(lock.acquire(_LOCK_SECONDS, poll_interval=0.005))
            except NotImplementedError:
                pass  # some network homes have no locks, and saving matters more
            except TimeoutError:
                raise BlockingIOError(errno.EAGAIN, "another regtui holds the lock") from None
            except OSError as error:
                if error.errno not in _NO_LOCKS:
                    raise
            yield

    @contextlib.contextmanager
    def _noticing(self) -> Iterator[None]:
        try:
            yield
        except _Newer:
            self.trouble = f"a newer regtui wrote {self.path}"
            self._tell(
                "newer",
                f"A newer regtui wrote {self.path}. It is left alone, so nothing is saved today.",
            )
        except OSError as error:
            self.trouble = f"{self.path.parent}: {str(error.strerror).lower()}"
            self._tell(
                "unwritable",
                f"Progress cannot be saved in {self.path.parent} ({error.strerror}). "
                f"You can go on without it, or set {STATE_VARIABLE} to another folder.",
            )

    def _tell(self, topic: str, notice: str) -> None:
        if topic not in self._told:
            self._told.add(topic)
            self.notices.append(notice)
