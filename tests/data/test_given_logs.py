"""A log from Python gives what the same log in a file does."""

import io
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

import regtui
from regtui.data.logs.given import as_logs
from tests.data.test_logs import HISTORY, KERAS, LIGHTNING, SUMMARY, TRAIN, VALID
from tests.logs import points


class Tensor:
    """As much of PyTorch's as is used."""

    def __init__(self, value):
        self.tolist = lambda: value


def history(epochs, **curves):
    return SimpleNamespace(epoch=list(epochs), history=curves)


def frame(text):
    return pd.read_csv(io.StringIO(text))


@pytest.mark.parametrize(
    "log",
    [
        frame(KERAS),
        frame(KERAS).set_index("epoch").convert_dtypes(),
        frame(LIGHTNING),
        {"loss": np.array(TRAIN), "val_loss": pd.Series(VALID), "device": object(), "lr": 0.1},
        {"train_losses": Tensor(TRAIN), "val_losses": [Tensor([v]) for v in VALID]},
        {"validation_0": {"rmse": TRAIN}, "validation_1": {"rmse": VALID}},
        [{"epoch": np.int64(k), "loss": TRAIN[k], "val_loss": Tensor(VALID[k])} for k in range(3)],
        history(range(3), loss=TRAIN, val_loss=VALID),
    ],
    ids=range(8),
)
def test_each_kind_of_object_gives_its_curves(log):
    (run,) = as_logs([log], None).runs
    assert (run.label, points(run)) == ("run 1", [*enumerate(VALID)])
    assert run.metrics[0].training.values.tolist() == TRAIN


@pytest.mark.parametrize("given", [list, pd.DataFrame])
def test_a_trainers_log_history_ends_before_its_summary(given):
    run = as_logs([given([*HISTORY, SUMMARY, {"eval_loss": 0.5, "step": 100}])], None).default
    assert (run.framework, points(run)) == ("transformers", [(0, 1.0), (50, 0.5), (100, 0.7)])


def test_a_history_knows_the_epoch_that_it_started_at():
    run = as_logs([history(range(5, 14), loss=[1] * 9, val_loss=VALID)], None).default
    assert points(run) == [(5, 1.0), (8, 0.5), (11, 0.7)]


def test_a_nan_in_a_full_frame_is_divergence():
    assert regtui.diagnose(frame(KERAS + "3,nan,nan\n")).verdict["code"] == "diverged"


def test_files_and_objects_are_compared(tmp_path):
    (tmp_path / "a.csv").write_text(KERAS)
    better = {"val_loss": [1.0, 0.4, 0.6]}
    figures = regtui.diagnose(frame(KERAS), tmp_path / "a.csv", better).figures
    assert (figures["runs"], figures["best_run"]) == (["run 1", "a.csv", "run 3"], "run 3")


@pytest.mark.parametrize(
    ("log", "cause"),
    [
        (None, "must be a path, .* not NoneType"),
        (np.ones(3), "not ndarray"),
        (VALID, "a list without names"),
        ({}, "holds no curve"),
        (pd.DataFrame(), "holds no curve"),
        ({"loss": TRAIN}, "no validation values.* metric=NAME"),
        ({"val_loss": np.ones((3, 2))}, "no number"),
    ],
    ids=range(7),
)
def test_anything_else_gets_one_clear_line(log, cause):
    with pytest.raises(ValueError, match=cause):
        regtui.diagnose(log)
