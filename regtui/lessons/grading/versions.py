"""Whether a hand-in belongs to a lab, and what has changed in the lab since."""

from functools import lru_cache

from regtui.errors import InputError
from regtui.lessons.format.imprint import Imprint, imprint_of
from regtui.lessons.format.lesson import Lesson
from regtui.lessons.grading.handin import Handin

_imprint_of = lru_cache(1)(imprint_of)


def require_same_lesson(lesson: Lesson, handin: Handin) -> None:
    """Refuse a hand-in for another lesson. One for an earlier version of this lab passes."""
    if lesson.built_in and handin.digest:
        raise InputError(f"it is for the lab {handin.lesson!r}; name its file with --tour")
    if handin.lesson != lesson.id or bool(handin.digest) != bool(lesson.digest):
        other = f"another lab, {handin.lesson!r}" if handin.digest else "the walkthrough"
        raise InputError(f"it is for {other}")
    now = _imprint_of(lesson)
    if now and handin.digest != lesson.digest and not _is_version_of(now, handin):
        other = "it is for another lab with the same id"
        if handin.lab and handin.lab.title != now.title:
            other += f", {handin.lab.title[:60]!r}; if that is this lab, put that title back"
        raise InputError(other)


def _is_version_of(now: Imprint, handin: Handin) -> bool:
    if handin.lab:
        return now.is_same_lab(handin.lab)
    return bool(now.steps.keys() & handin.steps.keys())


def changed_steps(lesson: Lesson, handin: Handin) -> list[str] | None:
    """The ids of the steps that differ from what the student saw; not those that were added or
    removed. None means that the lab has changed, but the hand-in is too old to tell where."""
    now = _imprint_of(lesson)
    if now is None or handin.lab is None:
        return [] if handin.digest == lesson.digest else None
    # A student may have answered on one version, and written the hand-in on the next.
    answered = {name: record.version for name, record in handin.steps.items() if record.version}
    seen = handin.lab.steps | answered
    return [name for name, version in now.steps.items() if seen.get(name, version) != version]
