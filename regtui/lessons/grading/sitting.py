"""The start and end of a sitting, which keep in step with the hand-in in the current folder."""

import contextlib
from datetime import UTC, datetime
from pathlib import Path

from regtui.engine.progress import Tick, silent
from regtui.errors import InputError
from regtui.lessons.format.lesson import Lesson
from regtui.lessons.grading.handin import (
    Handin,
    hand_in,
    handin_name,
    make_handin,
    read_handin,
    report_command,
    write_handin,
)
from regtui.lessons.play.progress import Progress, Store
from regtui.lessons.play.runner import Runner
from regtui.new_files import unused_path


def _latest_here(lesson: Lesson, now: Handin) -> tuple[Path, Handin] | None:
    """This student's last hand-in for this lab, of those that have the name regtui gives."""
    stem, found = Path(handin_name(lesson, now.student)).stem, []
    for path in [Path(f"{stem}.json"), *sorted(Path().glob(f"{stem}-[0-9]*.json"))]:
        with contextlib.suppress(InputError):
            old = read_handin(path)
            mine = (old.student, old.lesson) == (now.student, now.lesson) and not old.empty
            same = old.lab and now.lab and old.lab.shares_answers(now.lab)
            if mine and (same or old.digest == now.digest):
                found.append((path, old))
    return max(reversed(found), key=lambda pair: pair[1].written, default=None)


def _work(handin: Handin) -> dict[str, object]:
    records = handin.steps.items()
    return {n: (r.answers, r.tries, r.settings, r.test_open) for n, r in records if r.attempted}


def _follows(lesson: Lesson, earlier: Handin, later: Handin) -> bool:
    """Whether `later` can be the same run through the lab, carried further."""
    lasting = [step.id for step in lesson.steps if step.kind != "write"]
    return earlier.restarts == later.restarts and not earlier.contradicts(later, lasting)


def _last_saved(store: Store) -> str:
    """When, spelt as in a hand-in; empty if never."""
    try:
        return datetime.fromtimestamp(store.path.stat().st_mtime, UTC).isoformat(timespec="seconds")
    except OSError:
        return ""


def begin(lesson: Lesson, student: str, tick: Tick = silent) -> Runner:
    """Open a lesson. A lab takes up the answers that were saved only in a hand-in."""
    store = Store(lesson, student)
    now = make_handin(lesson, student, store.progress)
    if not lesson.built_in and (latest := _latest_here(lesson, now)):
        path, old = latest
        restarted = old.restarts > now.restarts

        def resume(progress: Progress) -> None:
            kept = {} if restarted else progress.steps
            given = {
                n: r for n, r in old.steps.items() if r.attempted or (r.done and n not in kept)
            }
            progress.steps, progress.restarts, progress.at = kept | given, old.restarts, ""

        unsaved = old.written > _last_saved(store) and _work(now) | _work(old) != _work(now)
        if unsaved and (restarted or _follows(lesson, now, old)):
            store.notices.append(f"You carry on from the answers in {path}.")
            store.update(resume)
    return Runner(lesson, student, tick, store)


def leave(runner: Runner) -> str:
    """Close a lesson, and say what became of its hand-in. Answers that could not be saved go
    into one, and one that they have outgrown is brought up to date."""
    lost, lesson, student = runner.close(), runner.lesson, runner.student
    if lesson.built_in:
        return lost
    if lost:
        return f"{lost} {hand_in(lesson, student, runner.store.progress)}"
    now = make_handin(lesson, student, runner.store.progress)
    if not (latest := _latest_here(lesson, now)) or _work(latest[1]) == _work(now):
        return ""
    path, old = latest
    with contextlib.suppress(InputError):
        if _follows(lesson, old, now):
            write_handin(path, now)
            return (
                f"Your hand-in {path} now has your latest answers. If you sent it, send it again."
            )
    stale = f"Your hand-in {path} is out of date: it holds your earlier answers."
    command = report_command(lesson, student, unused_path(Path(handin_name(lesson, student))))
    return stale if now.empty else f"{stale} To write a new one, run: {command}"
