"""Students' names, and the seeds that personal steps take from them."""

import difflib
import getpass
import hashlib
import os
import shlex
import unicodedata
from collections.abc import Mapping

from regtui.engine.progress import Tick, silent
from regtui.errors import InputError
from regtui.lessons.format.lesson import Lesson
from regtui.lessons.format.schema import Step
from regtui.lessons.play.check import cards, prove
from regtui.lessons.play.progress import Record, students_with_answers
from regtui.lessons.play.stage import Stage
from regtui.spelling import is_printable

DRAWS = 30
_LONGEST_NAME = 100
_ALIKE = 0.75
"""Names this alike differ by about one letter in four."""


def student_name(given: str | None) -> str:
    """The name in one spelling, however it was typed; by default, the login name."""
    if given is None:
        try:
            given = getpass.getuser()
        except (KeyError, OSError, ImportError):
            given = f"user {os.getuid()}" if hasattr(os, "getuid") else "student"
    name = unicodedata.normalize("NFC", " ".join(given.split()))
    if not name.strip("\u200c\u200d ") or len(name) > _LONGEST_NAME or not is_printable(name):
        raise InputError(f"--student cannot be {given!r}; give 1 to 100 printable characters")
    return name


def drawn_seed(lesson: Lesson, student: str, draw: int | None) -> int | None:
    """One of the DRAWS seeds that follow from a name."""
    if draw is None or not 0 <= draw < DRAWS:
        return None
    digest = hashlib.sha256(f"{lesson.id}\n{student}\n{draw}".encode()).digest()
    return int.from_bytes(digest[:8], "big") % 1_000_000


def personal_draw(lesson: Lesson, step: Step, student: str, tick: Tick = silent) -> int | None:
    """The first draw on whose seed the step can be done and its facts hold.

    After DRAWS failures it is None, which leaves the step's own seed: a check has proved that.
    """
    for draw in range(DRAWS):
        try:
            stage = Stage(step, lesson.files, drawn_seed(lesson, student, draw))
            for _ in cards(stage, prove(stage, tick), tick):
                pass
        except InputError:
            continue
        return draw
    return None


def personal_seed(lesson: Lesson, step: Step, student: str, tick: Tick = silent) -> int | None:
    return drawn_seed(lesson, student, personal_draw(lesson, step, student, tick))


def draw_seen(lesson: Lesson, step: Step, student: str, record: Record | None) -> int | None:
    """The draw that the record was made on, even if a mended step would now take another."""
    if record and record.draw is not None and 0 <= record.draw < DRAWS:
        return record.draw
    return personal_draw(lesson, step, student)


def personal_draws(
    lesson: Lesson, student: str, records: Mapping[str, Record], tick: Tick = silent
) -> dict[str, int | None]:
    """For each personal step, by id, this student's draw."""
    steps, draws = [step for step in lesson.steps if step.personal], {}
    for done, step in enumerate(steps):
        tick(done, len(steps))
        draws[step.id] = draw_seen(lesson, step, student, records.get(step.id))
    return draws


def personal_seeds(lesson: Lesson, student: str, tick: Tick = silent) -> dict[str, int | None]:
    """For each personal step, by id, the seed that this student would meet first."""
    draws = personal_draws(lesson, student, {}, tick)
    return {name: drawn_seed(lesson, student, draw) for name, draw in draws.items()}


def other_names(lesson: Lesson, student: str, only_alike: bool = False) -> str:
    """For a student with no saved answers: the names that do have some, the most alike first."""

    def likeness(name: str) -> float:
        one, other = name.casefold(), student.casefold()
        begins = one.startswith(other) or other.startswith(one)
        return max(difflib.SequenceMatcher(None, one, other).ratio(), _ALIKE * begins)

    names = sorted(set(students_with_answers(lesson)) - {student}, key=likeness, reverse=True)
    names = [name for name in names if likeness(name) >= _ALIKE] or names * (not only_alike)
    flags = " or ".join(f"--student {shlex.quote(name)}" for name in names[:3])
    return flags and f"Did you mean {flags}?"
