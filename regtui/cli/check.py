"""`regtui tour --check`: play every step of a lesson, and list its mistakes."""

import argparse

from regtui.cli import console
from regtui.lessons.format.lesson import Lesson, read_lesson
from regtui.lessons.format.mistakes import LessonError
from regtui.lessons.format.schema import Step
from regtui.lessons.grading.marking import points_text
from regtui.lessons.play.check import step_mistake, syntax_mistakes
from regtui.lessons.play.personal import DRAWS, personal_seed
from regtui.render.theme import Theme
from regtui.spelling import counted

_TRIAL_STUDENTS = 20


def _faults(lesson: Lesson, step: Step) -> list[str]:
    if unreadable := syntax_mistakes(step):
        return unreadable
    if fault := step_mistake(step, lesson.files):
        return [fault]
    students = (f"student {number}" for number in range(_TRIAL_STUDENTS))
    if step.personal and any(personal_seed(lesson, step, name) is None for name in students):
        return [
            f"it works on too few seeds to be personal: {DRAWS} in a row failed; "
            "state its goal or answer through the figures, such as best_degree"
        ]
    return []


def run_check(flags: argparse.Namespace, theme: Theme) -> int:
    try:
        lesson, mistakes = read_lesson(flags.lab)
    except LessonError as error:
        mistakes = error.mistakes
    else:
        with console.progress("Playing every step") as tick:
            for done, step in enumerate(lesson.steps):
                tick(done, len(lesson.steps))
                mistakes += [lesson.mistake(step, fault) for fault in _faults(lesson, step)]
    for mistake in mistakes:
        console.complain(mistake)
    if mistakes:
        return 2
    kinds = [step.kind for step in lesson.steps]
    personal = sum(step.personal for step in lesson.steps)
    report = (
        f"{lesson.path.name}: {counted(len(kinds), 'step')} played, with no mistake. "
        f"{counted(kinds.count('challenge'), 'challenge')} proved solvable, "
        f"{counted(kinds.count('predict') + kinds.count('quiz'), 'question')} answered, "
        f"for a total out of {points_text(sum(step.worth for step in lesson.steps))}."
    )
    if personal:
        report += f" {counted(personal, 'personal step')} tried for {_TRIAL_STUDENTS} students."
    print(theme.text(report))
    return 0
