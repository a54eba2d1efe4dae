"""`regtui tour --check`: play every step of a lesson, and list its mistakes."""

import argparse
import time
from collections.abc import Iterator
from contextlib import contextmanager

from regtui.cli import console
from regtui.engine.progress import Tick
from regtui.lessons.format.lesson import Lesson, read_lesson
from regtui.lessons.format.mistakes import LessonError
from regtui.lessons.format.schema import Step
from regtui.lessons.grading.marking import points_text
from regtui.lessons.play.check import step_mistake, syntax_mistakes
from regtui.lessons.play.doubts import doubts
from regtui.lessons.play.effort import MOST_WORK, GaveUp, limited
from regtui.lessons.play.personal import DRAWS, personal_seed
from regtui.lessons.play.search import MOST_POSITIONS
from regtui.lessons.play.stage import Stage
from regtui.render.theme import Theme
from regtui.spelling import counted

_TRIAL_STUDENTS = 20
_QUIET_SECONDS = 5.0


class _Checker:
    def __init__(self, lesson: Lesson, mistakes: list[str]) -> None:
        self.lesson, self.mistakes = lesson, mistakes
        self.warnings: list[str] = []
        self.fully_tried = 0
        """The personal steps that worked for every trial student."""
        self._began = self._spoke = time.monotonic()

    @contextmanager
    def _signs_of_life(self, place: str) -> Iterator[Tick]:
        """A bar on a terminal. Anywhere else, a line every few seconds."""
        tried = 0

        def line(done: int, total: int) -> None:
            nonlocal tried
            tried += total == MOST_POSITIONS  # as the search ticks, once for each setting
            if (now := time.monotonic()) - self._spoke >= _QUIET_SECONDS:
                self._spoke = now
                where = place + f", after {counted(tried, 'setting')}" * bool(tried)
                console.complain(f"still checking, at {where} ({now - self._began:.0f} s so far)")

        with console.progress(f"Playing {place}") as bar:
            yield bar if console.is_watched() else line

    def check_all(self) -> None:
        lesson = self.lesson
        for number, step in enumerate(lesson.steps, 1):
            with self._signs_of_life(f"step {number} of {len(lesson.steps)}") as tick:
                tick(0, 1)
                faults, doubted = self._check(step, tick)
            self.mistakes += [lesson.mistake(step, fault) for fault in faults]
            if step.id in lesson.own_ids:  # an instructor cannot change a built-in step
                self.warnings += [lesson.mistake(step, doubt) for doubt in dict.fromkeys(doubted)]

    def _check(self, step: Step, tick: Tick) -> tuple[list[str], list[str]]:
        """The step's mistakes, and what to warn of."""
        if unreadable := syntax_mistakes(step):
            return unreadable, []
        if fault := step_mistake(step, self.lesson.files, tick):
            return [fault], []
        doubted = doubts(Stage(step, self.lesson.files), tick)
        sparing = limited(tick, 3 * MOST_WORK)
        for tried in range(_TRIAL_STUDENTS * step.personal):
            try:
                seed = personal_seed(self.lesson, step, f"student {tried}", sparing)
            except GaveUp:
                slow = f"it is slow to set up, so the check gave up after {tried} of its"
                return [], [*doubted, f"{slow} {_TRIAL_STUDENTS} trial students"]
            if seed is None:
                return [
                    f"it works on too few seeds to be personal: {DRAWS} in a row failed; "
                    "state its goal or answer through the figures, such as best_degree"
                ], []
            doubted += doubts(Stage(step, self.lesson.files, seed), tick)
        self.fully_tried += step.personal
        return [], doubted

    def report(self) -> str:
        steps = self.lesson.steps
        kinds = [step.kind for step in steps]
        report = (
            f"{self.lesson.path.name}: {counted(len(kinds), 'step')} played, with no mistake"
            + f" and {counted(len(self.warnings), 'warning')}" * bool(self.warnings)
            + f". {counted(kinds.count('challenge'), 'challenge')} proved solvable, "
            f"{counted(kinds.count('predict') + kinds.count('quiz'), 'question')} answered, "
            f"for a total out of {points_text(sum(step.worth for step in steps))}."
        )
        if written := [step.points or 0 for step in steps if step.kind == "write"]:
            answers = counted(len(written), "written answer")
            report += f" You mark {answers} yourself, for {points_text(sum(written))} more."
        if self.fully_tried:
            personal = counted(self.fully_tried, "personal step")
            report += f" {personal} tried for {_TRIAL_STUDENTS} students."
        if swept := [s.id for s in steps if s.id in self.lesson.own_ids and _can_be_swept(s)]:
            report += f" Holding an arrow earns the points of {', '.join(swept)};"
            report += " `tries = 3` makes a student commit first."
        return report


def _can_be_swept(step: Step) -> bool:
    """Whether it pays for a goal met in passing, and could have `tries`."""
    may_hide = "open-test" not in step.controls and not step.seeds
    return bool(step.goal and step.worth and not step.tries and may_hide)


def run_check(flags: argparse.Namespace, theme: Theme) -> int:
    try:
        checker = _Checker(*read_lesson(flags.lab))
    except LessonError as error:
        mistakes = error.mistakes
    else:
        checker.check_all()
        mistakes = checker.mistakes
    for mistake in mistakes:
        console.complain(mistake)
    if mistakes:
        return 2
    for warning in checker.warnings:
        console.complain(f"warning: {warning}")
    print(theme.text(checker.report()))
    return 0
