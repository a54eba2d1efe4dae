"""Whether a hand-in belongs to a lab, and what has changed in the lab since."""

from regtui.errors import InputError
from regtui.lessons.format.lesson import Lesson
from regtui.lessons.grading.handin import Handin


def require_same_lesson(lesson: Lesson, handin: Handin) -> None:
    """Refuse a hand-in for another lesson. One for an earlier version of this lab passes."""
    if lesson.built_in and handin.digest:
        raise InputError(f"it is for the lab {handin.lesson!r}; name its file with --tour")
    if handin.lesson != lesson.id or bool(handin.digest) != bool(lesson.digest):
        other = f"another lab, {handin.lesson!r}" if handin.digest else "the walkthrough"
        raise InputError(f"it is for {other}")


def changed_steps(lesson: Lesson, handin: Handin) -> list[str] | None:
    """The ids of the steps that differ from what the student saw. None means that the lab has
    changed, but the hand-in is too old to tell where."""
    return [] if handin.digest == lesson.digest else None
