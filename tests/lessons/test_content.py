"""The built-in walkthrough covers its subject, and what it says agrees with the data."""

from collections import Counter
from itertools import islice

import numpy as np
import pytest

from regtui.concepts.tabs import TABS
from regtui.engine.experiments.datasets import delivery
from regtui.engine.progress import silent
from regtui.lessons.format.expressions import evaluate, fill
from regtui.lessons.format.lesson import load_lesson
from regtui.lessons.play.check import reachable
from regtui.lessons.play.stage import Stage

LESSON = load_lesson()
STEPS = {step.id: step for step in LESSON.steps}
ASKED = [step for step in LESSON.steps if step.kind != "explain"]
CHALLENGES = [step for step in ASKED if step.kind == "challenge" and step.facts]


def staged(step_id):
    return Stage(STEPS[step_id], LESSON.files)


def opening_text(step):
    stage = staged(step.id)
    return fill(step.text, stage.scope(stage.start, silent))


def test_there_are_at_least_forty_steps():
    assert len(STEPS) >= 40


def test_all_twelve_tabs_are_visited():
    assert len({step.tab for step in LESSON.steps} & set(TABS)) >= 12


def test_the_last_chapter_is_the_clinic():
    assert {step.tab for step in LESSON.chapters[-1].steps} == {"clinic"}


@pytest.mark.parametrize("chapter", LESSON.chapters, ids=lambda chapter: chapter.id)
def test_a_chapter_closes_with_its_point(chapter):
    assert 0 < len(chapter.point) <= 70
    assert 0 < len(chapter.title) <= 30
    assert chapter.steps[-1].kind == "explain"
    assert chapter.steps[-1].text.startswith("The point: ")


def test_all_four_kinds_occur_and_at_most_a_third_only_explain():
    kinds = Counter(step.kind for step in LESSON.steps)
    assert set(kinds) == {"explain", "predict", "challenge", "quiz"}
    assert kinds["explain"] <= len(STEPS) / 3


def test_the_core_route_is_short_and_runs_from_the_story_to_the_clinic():
    core = [step for step in LESSON.steps if step.core]
    assert 13 <= len(core) <= 15
    assert core[0] is LESSON.steps[0]
    assert core[-1] is LESSON.steps[-1]


def test_every_question_and_challenge_has_a_hint_and_an_ending():
    assert [step.id for step in ASKED if not (step.hint and step.then.text)] == []


def test_no_question_or_challenge_shows_a_best_setting():
    for step in ASKED:
        assert step.figures is not None, step.id
        assert not [name for name in step.figures if name.startswith("best_")], step.id


def test_no_place_in_the_list_holds_the_right_option_half_of_the_time():
    places = Counter(staged(step.id).right_options(silent)[0] for step in ASKED if step.options)
    assert max(places.values()) < places.total() / 2


def test_the_opening_story_agrees_with_the_data():
    data = delivery()
    curve = np.polynomial.Polynomial.fit(data.train.x, data.train.y, 7)
    (took,) = data.test.y[data.test.x == 3.5]
    assert len(data.train.x) == 8
    assert curve(data.train.x) == pytest.approx(data.train.y)
    assert (round(curve(3.5)), took) == (5, 22)
    story = opening_text(LESSON.steps[0])
    for words in ("eight past deliveries", "3.5 km trip", "promises 5 minutes", "takes 22"):
        assert words in story


def test_the_neighbours_to_average_are_the_three_nearest_deliveries():
    train = delivery().train
    nearest = np.argsort(abs(train.x - 15))[:3]
    stage = staged("knn-average")
    assert stage.number(stage.step.answer, silent) == pytest.approx(train.y[nearest].mean())


@pytest.mark.parametrize(
    ("step_id", "answer"),
    [("story-error", 7), ("ridge-loss", 4.5), ("stop-by-hand", 5), ("dropout-scale", 1.25)],
)
def test_the_sums_come_out_as_they_do_by_hand(step_id, answer):
    assert staged(step_id).is_right(str(answer), silent)


@pytest.mark.parametrize("step", CHALLENGES, ids=lambda step: step.id)
def test_what_a_challenge_concludes_is_true_however_it_is_solved(step):
    stage = staged(step.id)
    solutions = [place for place in islice(reachable(stage), 70) if stage.solved(place, silent)]
    assert solutions
    for place in solutions:
        scope = stage.scope(place, silent)
        assert [fact for fact in step.facts if not evaluate(fact, scope)] == [], place.settings
