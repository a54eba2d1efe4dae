"""A log is replayed by the rule of the library that wrote it, and gets that library's line."""

from dataclasses import replace

import numpy as np
import pytest

from regtui.concepts.tabs.stop.live import LiveRun, news
from regtui.data.logs.run_log import Logs
from tests.benchmarks.stopping_rules import LIBRARIES, RECORDED_CURVES, recorded
from tests.logs import made_log, opened, studied

U_SHAPE = [1, 0.5, 0.6, 0.7]


@pytest.mark.parametrize("library", LIBRARIES.split())
def test_the_replay_stops_and_keeps_where_the_real_library_did(library):
    trials = [row for row in recorded() if row[0].library == library]
    assert len(trials) == RECORDED_CURVES
    for trial, line, real in trials:
        own = trial.replayed()
        assert (own.replay.rule.stop_at, own.replay.rule.kept_at) == real, trial
        assert own.callback.line == line
        assert "  " not in own.verdict().text


@pytest.mark.parametrize(
    ("log", "given", "line"),
    [
        (
            {"framework": "keras"},
            {},
            'EarlyStopping("val_loss", patience=3, restore_best_weights=True)',
        ),
        (
            {"framework": "tensorboard", "name": "epoch_val_loss", "monitor": "val_loss"},
            {"restore": "off"},
            'EarlyStopping("val_loss", patience=3)',
        ),
        (
            {"framework": "lightning", "name": 'val/"x"'},
            {},
            r'EarlyStopping("val/\"x\"", patience=3, mode="min")',
        ),
        ({"framework": "tensorboard"}, {}, "if checks_since_best >= 3: break"),
        ({"framework": "ultralytics", "every": 2}, {}, "model.train(patience=6)"),
        (
            {"framework": "xgboost", "every": 10},
            {},
            "EarlyStopping(rounds=30, maximize=False, save_best=True)",
        ),
        ({"framework": "lightgbm", "every": 10}, {}, "early_stopping(30, first_metric_only=True)"),
        (
            {"framework": "catboost", "every": 100},
            {},
            "early_stopping_rounds=300, use_best_model=True",
        ),
    ],
)
def test_the_line_to_paste_is_in_the_librarys_own_terms(log, given, line):
    shown = opened(made_log(U_SHAPE, **log), patience=3, **given).scene()
    assert shown.values["line_to_paste"].split("  #")[0] == line
    assert line in shown.notes[-1]


@pytest.mark.parametrize(
    ("framework", "given", "remark"),
    [
        ("catboost", {"min_delta": 0.1}, "no min-delta"),
        ("ultralytics", {"min_delta": 0.1}, "no min-delta"),
        ("ultralytics", {}, "does not watch val_loss"),
        ("lightgbm", {"restore": "off"}, "goes back to the best"),
        ("keras", {"smooth": 2}, "does not smooth"),
        ("other", {"min_delta": 0.1}, "by more than 0.1"),
    ],
)
def test_what_the_line_cannot_hold_is_said_beside_it(framework, given, remark):
    own = studied(made_log(U_SHAPE, framework=framework), **given)
    assert remark in " ".join(own.callback.remarks)


@pytest.mark.parametrize("library", LIBRARIES.split())
def test_min_patience_is_the_least_that_keeps_the_best_value_by_any_rule(library):
    for trial, _, _ in (row for row in recorded() if row[0].library == library):
        replay = trial.replayed().replay
        rules = {p: replay.scan.waits.stopping(p, restore=True) for p in range(1, 17)}
        best = replay.rule.best_at
        enough = [
            patience
            for patience, rule in rules.items()
            if rule.kept_at == best
            or (library == "ultralytics" and trial.values[rule.kept_at] == trial.values[best])
        ]
        assert replay.rule.min_patience == min(enough, default=None), trial


def test_lightning_is_said_to_stop_at_a_nan_and_not_for_want_of_patience():
    session = opened(made_log([1, 0.8, np.nan, 0.6, 0.5], framework="lightning"))
    assert "Lightning stops at epoch 2 and keeps epoch 1; a NaN" in session.scene().verdict.text


def test_a_checkpoint_is_given_under_both_of_its_numbers():
    log = made_log([*U_SHAPE, 0.8], framework="keras", offset=1)
    session = opened(log, patience=3)
    shown = session.scene()
    assert "epoch 1, which Keras calls 2" in shown.verdict.text
    assert [shown.values[name] for name in ("kept_at", "kept_shown_as")] == [1, 2]
    assert shown.figures[0].text_with_unit == "1 (2 in Keras)"
    before = Logs((made_log(U_SHAPE, framework="keras", offset=1),))
    assert "keep epoch 1, which Keras calls 2" in news(before, session.request())
    assert "which Keras calls 2" in opened(log, trained=50).scene().verdict.text
    assert "calls" not in studied(replace(log, shown_offset=0)).verdict().text


def test_patience_on_a_growing_log_has_not_run_out_yet():
    text = LiveRun(studied(made_log(U_SHAPE))).verdict().text
    assert "has not run out yet" in text and "never" not in text


def test_news_of_a_stop_is_taken_back_when_the_run_starts_again():
    stopped, request = Logs((made_log([*U_SHAPE, 0.8]),)), opened(made_log([1, 0.8]), patience=3)
    assert "started again" in news(stopped, request.request())
    assert not news(Logs((made_log([1]),)), request.request())
