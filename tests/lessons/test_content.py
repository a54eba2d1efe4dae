"""The built-in walkthrough covers its subject, and what it says agrees with the data."""

import json
from collections import Counter
from itertools import islice, pairwise

import numpy as np
import pytest

from regtui.concepts.tabs import TABS
from regtui.engine.experiments.datasets import delivery
from regtui.engine.progress import silent
from regtui.lessons.format.expressions import evaluate, fill
from regtui.lessons.format.lesson import load_lesson
from regtui.lessons.play.search import reachable
from regtui.lessons.play.stage import Stage
from regtui.lessons.revise.glossary import glossary
from regtui.scene import Chart, Role
from tests.lessons.labs import FIXTURES
from tests.lessons.marking_key import marking_key

LESSON = load_lesson()
STEPS = {step.id: step for step in LESSON.steps}
ASKED = [step for step in LESSON.steps if step.kind != "explain"]
CORE = [step for step in LESSON.steps if step.core]
CHALLENGES = [step for step in ASKED if step.kind == "challenge" and step.facts]


def staged(step_id):
    return Stage(STEPS[step_id], LESSON.files)


def opening_text(step):
    stage = staged(step.id)
    return fill(step.text, stage.scope(stage.start, silent))


def test_there_are_at_least_forty_steps():
    assert len(STEPS) >= 40


def test_every_tab_is_visited():
    assert {step.tab for step in LESSON.steps} == set(TABS)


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


def test_the_core_route_is_short_and_reaches_degree_lambda_patience_and_leakage():
    assert 23 <= len(CORE) <= 27
    assert (CORE[0], CORE[-1]) == (LESSON.steps[0], STEPS["life-point"])
    told = " ".join(step.text + step.then.text for step in CORE)
    assert [word for word in ("degree", "λ", "patience", "leakage") if word not in told] == []


def feel(step):
    """What the learner's hands do."""
    if step.kind == "challenge":
        return "commit" if step.tries else "grab" if "add" in step.controls else "adjust"
    return "read" if step.kind == "explain" else "choose" if step.options else "type"


def test_no_two_steps_in_a_row_feel_alike():
    assert [b.id for a, b in pairwise(CORE) if feel(a) == feel(b)] == []
    for chapter in LESSON.chapters:
        pairs = pairwise(chapter.steps)
        assert [b.id for a, b in pairs if (feel(a), a.kind) == (feel(b), b.kind)] == []


def test_every_released_step_keeps_its_id_its_chapter_and_its_marking():
    released = json.loads((FIXTURES.with_name("release-1") / "marking.json").read_text())
    for name, key in released.items():
        home = {"chapter": LESSON.chapter_of(STEPS[name]).id}
        assert home | marking_key(STEPS[name], LESSON.files) == key, name


def test_the_lesson_uses_the_words_of_the_field_and_the_glossary_has_them():
    told = " ".join(step.text + step.then.text for step in LESSON.steps).casefold()
    words = "generalization, hyperparameter, capacity, polynomial, gradient, log loss, ensemble, "
    words += "bagging, calibration, distribution shift, normal equations, fine-tuning"
    known = {word.name for word in glossary()}
    assert [word for word in words.split(", ") if word not in told or word not in known] == []


def test_no_test_row_is_shown_before_the_step_that_opens_the_test_set():
    for step in LESSON.steps[: LESSON.steps.index(STEPS["split-open-test"])]:
        stage = staged(step.id)
        for scene in (
            stage.scene(stage.start, False, silent),
            stage.scene(stage.revealed, True, silent),
        ):
            charts = [view for view in scene.views if isinstance(view, Chart)]
            assert all(s.role is not Role.TEST for c in charts for s in c.series), step.id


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
    (took,) = data.validation.y[data.validation.x == 3]
    assert len(data.train.x) == 8
    assert curve(data.train.x) == pytest.approx(data.train.y)
    assert (round(curve(3)), took) == (2, 24)
    story = opening_text(LESSON.steps[0])
    for words in ("eight past deliveries", "3 km trip", "promises 2 minutes", "takes 24"):
        assert words in story


def test_the_neighbours_to_average_are_the_three_nearest_deliveries():
    train = delivery().train
    nearest = np.argsort(abs(train.x - 15))[:3]
    stage = staged("knn-average")
    assert stage.number(stage.step.answer, silent) == pytest.approx(train.y[nearest].mean())


@pytest.mark.parametrize(
    ("step_id", "answer"),
    [
        ("story-error", 7),
        ("ridge-loss", 4.5),
        ("ridge-diagonal", 1.25),
        ("stop-by-hand", 5),
        ("dropout-scale", 1.25),
    ],
)
def test_the_sums_come_out_as_they_do_by_hand(step_id, answer):
    assert staged(step_id).is_right(str(answer), silent)


@pytest.mark.parametrize("step", CHALLENGES, ids=lambda step: step.id)
def test_what_a_challenge_concludes_is_true_however_it_is_solved(step):
    stage = staged(step.id)
    places = islice(reachable(stage), 250 if step.tab in ("fit", "ridge") else 70)
    solutions = [place for place in places if stage.solved(place, silent)]
    assert solutions
    for place in solutions:
        scope = stage.scope(place, silent)
        assert [fact for fact in step.facts if not evaluate(fact, scope)] == [], place.settings
