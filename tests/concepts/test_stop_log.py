"""The stop tab on a user's log."""

import json
import shlex
from pathlib import Path

import numpy as np
import pytest

from regtui.errors import InputError
from regtui.examples import TRAINING
from tests.logs import made_log, opened, read_log

SHARED = Path(__file__).parents[3] / "shared"
U_SHAPE = [1, 0.5, 0.6, 0.7]


@pytest.fixture
def scene(tmp_path):
    def scene(validation, train=None, header="epoch,loss,val_loss", name="log.csv", **given):
        train = train or [1 / (k + 1) for k in range(len(validation))]
        rows = (f"{k},{t},{v}\n" for k, (t, v) in enumerate(zip(train, validation, strict=True)))
        (tmp_path / name).write_text(header + "\n" + "".join(rows))
        return opened(read_log(tmp_path / name), **given).scene()

    return scene


def test_patience_that_never_runs_out_keeps_the_best_and_says_so(scene):
    shown = scene(U_SHAPE, patience=5)
    wanted = {"kept_at": 1, "stop_at": 3, "triggered": False, "wasted_checks": 2, "overfit_from": 1}
    assert wanted.items() <= shown.values.items()
    assert shown.verdict.code == "overfit"
    assert "patience never ran out" in shown.verdict.text


def test_patience_counts_checks_and_not_epochs(scene):
    validation = [cell for value in [*U_SHAPE, 0.8, 0.9] for cell in ("", "", "", value)]
    figures = scene(validation, patience=3).values
    assert (figures["best_at"], figures["stop_at"]) == (7, 7 + 12)


def test_too_little_patience_is_told_how_much_the_best_needs(scene):
    shown = scene([1, 0.8, 0.9, 0.9, 0.9, 0.5, 0.6], patience=2)
    assert (shown.values["kept_at"], shown.values["min_patience"]) == (1, 4)
    assert "the best needs patience 4" in shown.verdict.text


@pytest.mark.parametrize("broken", ["nan", "inf", "-inf"])
@pytest.mark.parametrize("direction", ["min", "max"])
def test_a_diverged_run_says_where_and_its_best_is_finite(scene, broken, direction):
    shown = scene([1, 0.5, broken, broken], direction=direction, smooth=2)
    assert shown.verdict.text.startswith("Diverged at epoch 2")
    assert shown.values["best_value"] == (0.5 if direction == "min" else 1)
    assert shown.views[0].y.high < 2


def test_a_training_loss_that_turns_nan_is_divergence_too(scene):
    shown = scene([0.5, 0.6, 0.1, 0.1], [1, 0.8, "nan", "nan"], "epoch,loss,val_acc")
    assert (shown.verdict.code, shown.values["diverged_at"]) == ("diverged", 2)


@pytest.mark.parametrize(
    ("validation", "train", "code"),
    [
        ([0.7], None, "unclear"),
        ([1, 0.8, 0.6, 0.7], None, "unclear"),
        ([1, 0.8, 0.6, 0.5, 0.4], None, "improving"),
        ([1, 0.5, 0.52, 0.49, 0.51, 0.5, 0.52, 0.5], None, "level"),
        (U_SHAPE, [0.9, 0.4, 0.5, 0.6], "unstable"),
    ],
)
def test_a_run_that_did_not_overfit_is_not_said_to(scene, validation, train, code):
    shown = scene(validation, train)
    assert (shown.verdict.code, shown.values["overfit_from"]) == (code, None)


def test_without_a_training_curve_overfitting_is_only_likely(scene):
    assert scene(U_SHAPE, header="epoch,lr,val_loss").verdict.text.startswith("Likely overfitting")


@pytest.mark.parametrize("validation", [[0.7], [0], [0.5] * 4, [100, 1, 0.01, 0], [-1, -3, -2]])
def test_a_degenerate_curve_gets_a_chart_that_holds_it(scene, validation):
    chart = scene(validation).views[0]
    assert chart.x.low < chart.x.high and chart.y.low < chart.y.high
    assert chart.y.high >= max(validation)
    assert chart.y.low <= min(validation) or (chart.y.log and chart.y.zero)


def test_direction_follows_the_name_until_it_is_overridden(scene):
    header = "epoch,acc,val_acc"
    assert scene(U_SHAPE, header=header).values["best_at"] == 0
    assert scene(U_SHAPE, header=header, direction="min").values["best_at"] == 1
    assert "lower is assumed" in scene(U_SHAPE, header="epoch,x,val_x").notes[0]


def test_the_metric_is_one_of_the_files_own():
    log = read_log(TRAINING)
    assert opened(log, metric=" VAL_ACCURACY").settings["metric"] == "val_accuracy"
    with pytest.raises(InputError, match="one of val_loss, val_accuracy"):
        opened(log, metric="val_f1")


def test_the_example_log_overfits_from_its_lowest_loss():
    losses = np.loadtxt(TRAINING, delimiter=",", skiprows=1)[:, -1]
    assert opened(read_log(TRAINING)).scene().values["overfit_from"] == losses.argmin()


def test_a_long_log_is_scanned_once_and_drawn_thin_with_its_extremes(monkeypatch):
    values = np.random.default_rng(0).normal(5, 1, 200_001)
    session = opened(made_log(values))
    first = session.scene()
    session.step("patience", 1)
    monkeypatch.setattr("regtui.concepts.tabs.stop.replay.waits", pytest.fail)
    second = session.scene()
    drawn = next(series for series in second.views[0].series if series.label == "validation")
    assert len(drawn.y) < 500 and (min(drawn.y), max(drawn.y)) == (values.min(), values.max())
    assert (first.views[0].x, first.views[0].y) == (second.views[0].x, second.views[0].y)


@pytest.mark.skipif(not SHARED.is_dir(), reason="the real logs are not part of the project")
def test_real_logs_give_their_known_figures():
    cases = json.loads((SHARED / "cases" / "files.json").read_text())
    cases = [case for case in cases if case["args"].startswith("stop")]
    assert cases
    for case in cases:
        words = shlex.split(case["args"])[1:]
        given = {flag[2:]: value for flag, value in zip(words[::2], words[1::2], strict=True)}
        figures = opened(read_log(SHARED / given.pop("log")), **given).scene().values
        assert {name: figures[name] for name in case["figures"]} == pytest.approx(case["figures"])
