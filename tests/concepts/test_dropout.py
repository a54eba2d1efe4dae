import numpy as np
import pytest

from regtui.concepts.networks import Run
from regtui.engine.models.network import Recipe
from regtui.engine.progress import silent
from regtui.session import Session


def scene(tick=silent, **settings):
    session = Session()
    session.start("dropout", settings)
    return session.scene(tick)


def never(done, total):
    pytest.fail("a run was trained again")


def answers(shown):
    chart = next(view for view in shown.views if view.name == "answers")
    return np.concatenate([series.y for series in chart.series if series.shape == "points"])


@pytest.mark.long
def test_dropout_usually_and_decay_always_beat_the_plain_run():
    dropout_wins = 0
    for seed in range(5):
        dropped, decayed = scene(seed=seed).values, scene(seed=seed, rate=0, decay=0.01).values
        assert decayed["val_error"] < decayed["plain_error"]
        dropout_wins += dropped["val_error"] < dropped["plain_error"]
    assert dropout_wins >= 4


def test_the_verdict_admits_it_when_dropout_does_not_help():
    shown = scene(seed=1)
    assert shown.values["val_error"] > shown.values["plain_error"]
    assert shown.verdict.code == "overfit"
    assert "above the plain run's" in shown.verdict.text


def test_only_train_mode_gives_one_input_different_answers_and_nothing_is_retrained():
    steady = scene(mode="eval")
    left_on = scene(never, mode="train")
    assert np.ptp(answers(steady)) < 1e-12
    assert np.ptp(answers(left_on)) > 0.2
    assert left_on.views[0].name == "answers"
    assert left_on.values["val_error"] > left_on.values["eval_error"] == steady.values["val_error"]


def test_rate_zero_is_the_plain_run_of_the_stop_tab_in_either_mode():
    plain = Run(Recipe()).training(silent)
    for mode in ("eval", "train"):
        shown = scene(never, rate=0, mode=mode)
        assert shown.values["val_error"] == plain.validation_loss[-1]
        assert shown.verdict.code == "overfit"
    assert "same as eval mode" in shown.notes[0]


def test_heavy_decay_leaves_a_coin_toss():
    shown = scene(decay=1)
    assert shown.values["val_error"] == pytest.approx(np.log(2), abs=1e-3)
    assert shown.verdict.code == "underfit"
    assert "barely move" in scene(decay=1, mode="train").verdict.text


def test_the_bar_runs_once_from_start_to_end_for_two_runs_or_for_one():
    for rate in (0.1, 0.2):
        shares = []
        scene(lambda done, total, to=shares: to.append(done / total), seed=987, rate=rate)
        assert shares == sorted(shares)
        assert shares[0] == 0
        assert shares[-1] > 0.99


def test_no_two_figures_share_a_label():
    for mode in ("eval", "train"):
        labels = [figure.label for figure in scene(mode=mode).figures if figure.label]
        assert len(set(labels)) == len(labels)


def test_the_mask_keeps_the_total_on_average():
    totals = [scene(scenario="mask", rate=0.75, seed=seed).values["total"] for seed in range(400)]
    assert set(totals) <= {0, 4, 8, 12, 16}
    assert np.mean(totals) == pytest.approx(4, abs=0.5)


@pytest.mark.parametrize("settings", [{"rate": 0}, {"mode": "eval", "rate": 0.9}])
def test_rate_zero_and_eval_mode_pass_everything(settings):
    shown = scene(scenario="mask", **settings)
    assert (shown.values["activations"], shown.verdict.code) == ([1, 1, 1, 1], "unchanged")
