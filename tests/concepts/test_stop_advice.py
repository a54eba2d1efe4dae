"""What a user's run is said to have done, how bad that is, and what to try first."""

import json

import numpy as np
import pytest

from regtui.render.lines import plain, wrapped
from regtui.render.panels import panel_lines
from regtui.render.readout import verdict_lines
from regtui.render.theme import Theme
from tests.logs import made_log, opened, studied
from tests.opened_tabs import session_on

TIME = np.linspace(0, 1, 20)
TRAIN = 0.05 + np.exp(-6 * TIME)
SETTLES = 0.5 + np.exp(-25 * TIME)


def climbing(best, end):
    return np.concatenate([[1, 0.7, 0.5], np.linspace(best, end, 17)])


def collapsing(last, seed=0):
    accuracy = 0.86 - 0.4 * np.exp(-8 * TIME)
    accuracy[-last:] = 0.1
    return accuracy + np.random.default_rng(seed).normal(0, 0.01, 20)


def figures(log, **given):
    return {figure.name: figure.value for figure in studied(log, **given).figures()}


RUNS = {
    "severe": (climbing(0.41, 0.63), TRAIN, "overfit", "severe", "a penalty"),
    "moderate": (climbing(0.40, 0.48), TRAIN, "overfit", "moderate", "a penalty"),
    "slight": (climbing(0.40, 0.42), TRAIN, "overfit", "slight", "more data"),
    "alone": (climbing(0.41, 0.63), None, "overfit", "severe", "a penalty"),
    "unstable": (climbing(0.4, 0.9), climbing(0.3, 0.8), "unstable", "severe", "a lower rate"),
    "diverged": ([1, 0.5, np.nan], [1, 0.4, np.nan], "diverged", "severe", "a lower rate"),
    "improving": (1 - TIME / 2, TRAIN, "improving", "none", "longer training"),
    "short": ([1, 0.5], None, "unclear", None, "longer training"),
    "wide gap": (SETTLES, TRAIN, "level", "none", "more data"),
    "no gap": (SETTLES, SETTLES - 0.01, "level", "none", "a larger model"),
    "jumpy": (SETTLES + np.tile([0.1, -0.1], 10), TRAIN, "level", "none", "a lower rate"),
    "stuck": (np.full(20, 2.3), np.full(20, 2.3), "level", "none", "a check of the setup"),
}


@pytest.mark.parametrize("run", RUNS)
def test_each_kind_of_run_gets_its_own_severity_and_cure(run):
    validation, train, *wanted = RUNS[run]
    shown = opened(made_log(validation, train)).scene()
    assert [shown.verdict.code, shown.values["severity"], shown.values["try_first"]] == wanted
    advice = plain(panel_lines(shown.views[1], 200, 17, Theme.FULL))
    assert f"Try first: {wanted[-1]}" in advice and f"the {shown.values['see_tab']} tab" in advice
    assert session_on(shown.values["see_tab"]).concept.name == shown.values["see_tab"]
    json.dumps(shown.values, allow_nan=False)


@pytest.mark.parametrize("framework", ["keras", "xgboost"])
@pytest.mark.parametrize("run", RUNS)
def test_the_verdict_and_the_advice_fit_80_by_24(run, framework):
    own = studied(made_log(*RUNS[run][:2], framework, offset=1, monitor="val_loss"), min_delta=0.01)
    verdict = own.verdict()
    assert len(verdict_lines(verdict, verdict.sentences[:1], 79, Theme.FULL)) <= 2
    assert len(wrapped(verdict.text, 79, Theme.FULL)) <= 3
    assert "…" not in plain(panel_lines(own.views()[1], 40, 17, Theme.FULL))


def test_slight_and_severe_overfitting_get_different_words():
    slight, severe = (studied(made_log(*RUNS[run][:2])) for run in ("slight", "severe"))
    assert "slightly worse" in slight.verdict().text and "5% worse" in slight.watched.advice.finding
    assert "far worse" in severe.verdict().text and "54% worse" in severe.watched.advice.finding


@pytest.mark.parametrize("scale", [1, 100])
@pytest.mark.parametrize(
    ("best", "end", "severity"), [(0.86, 0.8, "severe"), (0.99, 0.985, "slight")]
)
def test_an_accuracy_is_judged_alike_as_a_share_or_a_percentage(best, end, severity, scale):
    accuracy = np.concatenate([[0.6, 0.75], np.linspace(best, end, 18)])
    assert figures(made_log(scale * accuracy, direction="max"))["severity"] == severity


@pytest.mark.parametrize(
    ("framework", "knob"),
    [("xgboost", "reg_lambda"), ("lightgbm", "reg_lambda"), ("catboost", "l2_leaf_reg")],
)
def test_boosted_trees_are_given_their_own_knobs(framework, knob):
    cure = studied(made_log(climbing(0.41, 0.63), TRAIN, framework)).watched.advice.cure
    assert knob in cure.text and "dropout" not in cure.text and cure.tab == "trees"


def test_a_run_that_crawls_is_told_that_its_rate_may_be_too_low():
    crawls, runs = (studied(made_log(1 - fall * TIME)).watched.advice for fall in (0.02, 0.5))
    assert "too low" in crawls.finding and "too low" not in runs.finding


def test_the_gap_is_how_far_validation_ends_behind_training():
    loss = figures(made_log([1, 0.5, 0.6], [1, 0.4, 0.2, 0.01]))
    assert (loss["final_value"], loss["gap"]) == (0.6, pytest.approx(0.4))
    assert figures(made_log([0.5, 0.7], [0.5, 0.9], direction="max"))["gap"] == pytest.approx(0.2)
    assert figures(made_log([1, 0.5]))["gap"] is None


@pytest.mark.parametrize("last", range(2, 9))
@pytest.mark.parametrize("train", ["none", "collapses", "improves"])
def test_a_collapse_in_a_short_log_is_unstable(last, train):
    twin = {"none": None, "collapses": collapsing(last, 1), "improves": 1 - TRAIN / 2}[train]
    verdict = studied(made_log(collapsing(last), twin, direction="max")).watched.diagnosis
    assert (verdict.code, verdict.since) == ("unstable", 19 - last)


def test_one_collapsed_check_may_be_a_spike_unless_training_fell_too():
    assert studied(made_log(collapsing(1), direction="max")).verdict().code == "unclear"
    both = made_log(collapsing(1), collapsing(1, 1), direction="max")
    assert studied(both).verdict().code == "unstable"


def test_a_steep_turn_between_few_checks_is_still_overfitting():
    log = made_log([0.40, 0.35, 0.33, 0.52, 0.6], [0.5, 0.3, 0.2, 0.1, 0.05])
    assert studied(log).verdict().code == "overfit"


@pytest.mark.parametrize("seed", range(10))
def test_a_long_fall_is_improving_though_its_best_is_last_but_one(seed):
    losses = np.linspace(7, 1.9, 40) + np.random.default_rng(seed).normal(0, 0.3, 40)
    losses[-2] = losses.min() - 0.01
    assert studied(made_log(losses)).verdict().code == "improving"


def test_a_long_level_run_is_not_too_soon_to_tell():
    losses = 0.5 + np.random.default_rng(0).normal(0, 0.01, 40)
    losses[-2] = losses.min() - 0.001
    assert studied(made_log(losses)).verdict().code == "level"


@pytest.mark.parametrize("run", RUNS)
def test_a_column_that_may_not_be_validation_is_never_said_to_overfit(run):
    own = studied(made_log(RUNS[run][0], held_out=False))
    assert "overfit" not in own.verdict().code + own.verdict().text.lower()
    assert "validation" not in own.verdict().text


def test_a_guessed_direction_is_told_until_the_user_chooses():
    log = made_log(SETTLES, guess="It falls at first, so lower is taken for better.")
    assert studied(log).notes()[0].startswith("It falls at first")
    assert studied(log, direction="min").notes()[0].startswith("To paste")
