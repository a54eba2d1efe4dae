"""Every exercise starts unsolved, passes any sound answer, and names each known mistake."""

import tomllib
from pathlib import Path

import pytest

from regtui.lessons.format.lesson import load_lesson
from regtui.practice.attempt import Attempt
from regtui.practice.catalogue import KINDS, exercise_named, exercises, exercises_of
from regtui.render.lines import wrapped
from regtui.render.panels import panel_lines
from regtui.render.theme import Theme

ANSWERS = tomllib.loads(Path(__file__).with_name("answers.toml").read_text())
every_exercise = pytest.mark.parametrize("exercise", exercises(), ids=lambda e: e.name)


def judged(exercise, ending):
    return Attempt(exercise, exercise.file_with(ending).encode()).judged()


@every_exercise
def test_it_starts_unsolved(exercise):
    outcome = judged(exercise, exercise.start)
    assert not outcome.solved
    if exercise.kind == "bug":  # its bug is told, and drawn
        assert outcome.line is None
        assert outcome.yours is not None
    else:
        assert "blank" in outcome.message
        assert "..." in outcome.line[1]


@every_exercise
def test_its_solution_and_others_written_differently_pass(exercise):
    for ending in [exercise.solution, *ANSWERS[exercise.topic]["others"]]:
        outcome = judged(exercise, ending)
        assert outcome.solved, outcome.in_full
    for view in (outcome.yours, outcome.right):
        assert len(panel_lines(view, 40, 12, Theme.FULL)) == 12


@every_exercise
def test_each_known_mistake_gets_its_message(exercise):
    assert len(ANSWERS[exercise.topic]["mistakes"]) >= 4
    for right, wrong, message in ANSWERS[exercise.topic]["mistakes"]:
        assert right in exercise.solution
        outcome = judged(exercise, exercise.solution.replace(right, wrong))
        assert not outcome.solved, wrong
        assert message in outcome.message, wrong
        assert len(outcome.message) < 220


@every_exercise
def test_it_is_short_and_fits_the_screen(exercise):
    lines = exercise.file_with(exercise.start).splitlines()
    assert 5 <= len(lines) <= 25
    solved = exercise.file_with(exercise.solution).splitlines()
    assert all(line.isascii() and len(line) <= 80 for line in lines + solved)
    assert len(wrapped(exercise.task, 51, Theme.FULL)) <= 6
    assert exercise.kind in KINDS


@pytest.mark.parametrize(
    ("name", "found"),
    [("pick_k", "k = 2. Its test error is 16.9"), ("grid_search", "0.22"), ("mse", "3.64")],
)
def test_a_solution_finds_the_figure_that_the_walkthrough_shows(name, found):
    exercise = exercise_named(name)
    assert found in judged(exercise, exercise.solution).message


def test_every_chapter_has_exercises_and_every_exercise_a_chapter():
    chapters = {chapter.id for chapter in load_lesson().chapters}
    assert all(map(exercises_of, chapters))
    assert all(e.chapters and set(e.chapters) <= chapters for e in exercises())


def test_the_line_at_fault_is_the_students_own_and_never_a_given_helpers():
    selecting, mse = exercise_named("selecting"), exercise_named("mse")
    outcome = judged(selecting, selecting.solution.replace("y[train]", "y"))
    assert outcome.line[1] == "columns = best_columns(X[train], y)"
    outcome = judged(mse, mse.solution + "mean_squared_error([1], [2])")
    assert outcome.line[1] == "mean_squared_error([1], [2])"
    assert "outside your function" in outcome.message
