import contextlib
import io

import numpy as np
import pytest

from regtui.concepts import luck
from regtui.engine.models.forest import Forest
from regtui.engine.rows import Sample
from regtui.render.lines import wrapped
from regtui.render.theme import Theme
from regtui.scene import Role
from tests.opened_tabs import scene_of, session_on, ticks_in, view_named
from tests.verdicts import true_risk

SCENARIOS = ["moons", "sine", "forest", "boost"]


def over_30_seeds(**settings):
    session = session_on("trees", **settings)
    runs = list(luck.runs(session.concept, session.request(), 30))
    return {figure.name: np.median(luck.across(runs, figure.name)) for figure in runs[0]}


def printed_by(session):
    code = session.scenario.study(session.request()).worked_example().code
    with contextlib.redirect_stdout(io.StringIO()) as out:
        exec(code, {})
    return [float(line) for line in out.getvalue().split()]


@pytest.mark.parametrize(
    ("settings", "train", "validation"),
    [
        ({"scenario": "sine", "depth": 1}, 0.173845, 0.219305),
        ({"scenario": "sine", "depth": 3}, 0.0637915, 0.138815),
        ({"scenario": "sine", "depth": 12}, 0, 0.240013),
        ({"scenario": "boost", "rounds": 1}, 0.395524, 0.573314),
        ({"scenario": "boost", "rounds": 30}, 0.0568281, 0.161529),
        ({"scenario": "boost", "rounds": 300}, 0.000806803, 0.224753),
    ],
)
def test_the_errors_on_the_sine_are_those_worked_out_apart(settings, train, validation):
    values = scene_of("trees", **settings).values
    assert (values["train_error"], values["val_error"]) == pytest.approx((train, validation), 1e-5)


def test_a_deep_tree_is_typically_worse_than_one_of_depth_3():
    assert 0.15 <= over_30_seeds(depth=3)["val_error"] <= 0.18
    assert 0.19 <= over_30_seeds(depth=12)["val_error"] <= 0.22


@pytest.mark.long
def test_fifty_trees_typically_beat_one_and_out_of_bag_rows_know_it():
    medians = over_30_seeds(scenario="forest", trees=50)
    assert 0.15 <= medians["val_error"] <= 0.185
    assert 0.19 <= medians["single_error"] <= 0.22
    assert medians["oob_error"] == pytest.approx(medians["val_error"], abs=0.02)


def test_large_leaves_keep_a_deep_tree_from_memorising():
    free, held = (scene_of("trees", scenario="sine", depth=15, leaf=leaf) for leaf in (1, 5))
    assert (free.verdict.code, held.verdict.code) == ("overfit", "good")
    assert (free.values["leaves"], free.values["train_error"]) == (40, 0)
    assert "each leaf must keep 5 points" in held.notes[0]


def test_a_tree_of_pure_memory_is_never_called_good():
    codes = {scene_of("trees", depth=15, seed=seed).verdict.code for seed in range(20)}
    assert codes == {"overfit", "memorised"}


@pytest.mark.parametrize("depth", [1, 3, 15])
def test_each_question_has_a_line_that_ends_on_another_or_on_the_edge(depth):
    scene = scene_of("trees", depth=depth)
    chart = view_named(scene, "model")
    (edges,) = (series for series in chart.series if series.role is Role.MODEL)
    x, y = (np.reshape(ends, (-1, 3))[:, :2] for ends in (edges.x, edges.y))
    upright = x[:, 0] == x[:, 1]
    assert len(x) == scene.values["leaves"] - 1
    assert {*y[upright].ravel()} <= {chart.y.low, chart.y.high, *y[~upright, 0]}
    assert {*x[~upright].ravel()} <= {chart.x.low, chart.x.high, *x[upright, 0]}


def test_the_answers_in_the_list_of_questions_add_up_to_the_training_error():
    scene, wrong = scene_of("trees", depth=3), 0
    for said, (held, _) in view_named(scene, "questions").rows:
        if not isinstance(said, str):
            of_a, _, of_b, _ = held.split()
            wrong += int(of_b if said[0].endswith("say A") else of_a)
    assert wrong / 200 == pytest.approx(scene.values["train_error"])


def test_the_next_tree_shown_is_the_one_that_the_next_round_adds():
    now, after = (scene_of("trees", scenario="boost", rounds=rounds) for rounds in (7, 8))
    before, then = (
        next(s.y for s in view_named(scene, "model").series if s.role is Role.MODEL)
        for scene in (now, after)
    )
    assert then - before == pytest.approx(0.1 * view_named(now, "next").series[0].y)


@pytest.mark.parametrize(
    "settings", [{"scenario": "boost", "rounds": 0}, {"scenario": "sine", "depth": 9}, {"depth": 3}]
)
def test_the_script_prints_the_validation_error(settings):
    session = session_on("trees", **settings)
    assert printed_by(session) == pytest.approx([session.scene().values["val_error"]])


def test_the_forests_script_comes_close_as_it_says():
    session = session_on("trees", scenario="forest")
    assert printed_by(session)[0] == pytest.approx(session.scene().values["val_error"], abs=0.02)


def test_the_forest_is_tested_on_the_test_rows():
    rows, (new, labels) = Sample(*true_risk.moons(200, 1)), true_risk.moons(300, 3)
    said = Forest(True, seed=4).fit(rows, 7).predict(new)
    values = scene_of("trees", scenario="forest", trees=7, seed=1, open_test=True).values
    assert values["test_error"] == pytest.approx(np.mean(said != labels))


@pytest.mark.parametrize("scenario", ["forest", "boost"])
def test_a_first_visit_reports_progress_and_the_main_key_then_has_no_slow_work(scenario):
    session = session_on("trees", scenario=scenario, seed=4321)
    assert ticks_in(session) > 100
    while session.step(session.main, 1):
        assert ticks_in(session) == 0


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_the_verdict_and_its_note_fit_in_three_lines(scenario, seed):
    session = session_on("trees", scenario=scenario, seed=seed)
    for value in session.played.stops:
        session.choose(session.main, value)
        scene = session.scene()
        assert len(wrapped(scene.verdict.text, 79, Theme.FULL)) + len(scene.notes) <= 3
        assert max(len(view.title) for view in scene.views) <= 36
