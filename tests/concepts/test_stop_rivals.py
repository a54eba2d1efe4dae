"""Several runs share a chart and a table, from the command line and from Python."""

import json
import shlex
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

import regtui as package
from regtui.concepts.explain import command
from regtui.concepts.tabs.stop.rivals import short_names
from regtui.render.lines import plain
from regtui.render.panels import panel_lines
from regtui.render.theme import Theme

EPOCHS = np.arange(20)
TRAIN = 1 / (1 + EPOCHS)
OVERFIT = {"loss": TRAIN, "val_loss": 0.5 + (EPOCHS - 4) ** 2 / 500}
BETTER = {"loss": TRAIN, "val_loss": 0.3 + (EPOCHS - 9) ** 2 / 500}
SLOW = {"loss": TRAIN, "val_loss": 1.5 - EPOCHS / 25}


@pytest.fixture
def saved(tmp_path):
    def save(**runs):
        for name, curves in runs.items():
            pd.DataFrame(curves).to_csv(tmp_path / f"{name}.csv", index_label="epoch")
        return [tmp_path / f"{name}.csv" for name in runs]

    return save


def view(result, name):
    return next(view for view in result._scene.views if view.name == name)


def cells(table):
    return [[cell if isinstance(cell, str) else cell[0] for cell in row] for row in table.rows]


def test_every_log_counts_whether_the_flag_is_repeated_or_not(regtui, saved):
    a, b = saved(a=BETTER, b=OVERFIT)
    repeated = regtui("stop", "--log", a, "--log", b, "--json")[1]
    assert repeated == regtui("stop", "--log", a, b, "--json")[1]
    figures = json.loads(repeated)["figures"]
    assert (figures["runs"], figures["best_run"]) == (["a.csv", "b.csv"], "a.csv")
    assert figures["best_at"] == 4
    chosen = json.loads(regtui("stop", "--log", a, b, "--run", "a.csv", "--json")[1])
    assert chosen["figures"]["best_at"] == 9


def test_one_run_has_no_run_control_and_no_table(regtui, saved):
    scene = json.loads(regtui("stop", "--log", *saved(a=BETTER), "--json")[1])
    assert "run" not in scene["settings"] and scene["views"][0]["name"] == "curves"
    assert scene["figures"]["runs"] == ["a.csv"]


def test_the_table_ranks_the_runs_by_their_best_value(saved):
    table = view(package.diagnose(*saved(a=OVERFIT, b=SLOW, c=BETTER)), "ranking")
    assert cells(table) == [
        ["c.csv", "0.3", "0.5", "0.45", "overfit"],
        ["a.csv", "0.5", "0.95", "0.9", "overfit"],
        ["b.csv", "0.74", "0.74", "0.69", "improving"],
    ]
    assert "by 0.2, is c.csv. But b.csv is still improving." in table.caption


def test_a_score_ranks_the_other_way():
    low, high = ({"val_acc": np.linspace(0.5, top, 10)} for top in (0.7, 0.9))
    assert package.diagnose(high, low).figures["best_run"] == "run 1"


def test_a_lead_within_the_noise_is_no_win():
    noise = np.random.default_rng(0).normal(0, 0.02, (2, 40))
    result = package.diagnose(*({"val_loss": 0.5 + each} for each in noise))
    assert view(result, "ranking").caption.startswith("Too close to call")


def test_runs_that_name_their_loss_differently_and_count_differently_still_compare():
    other = {"step": 100 * EPOCHS, "eval_loss": BETTER["val_loss"]}
    result = package.diagnose(other, OVERFIT)
    assert result.figures["best_run"] == "run 1"
    assert view(result, "runs").x.label == "check"


def test_a_run_that_lacks_the_metric_is_told_so_and_not_ranked():
    scored = {**OVERFIT, "val_acc": np.linspace(0.5, 0.9, 20)}
    result = package.diagnose(scored, BETTER, metric="val_acc", run="run 1")
    assert cells(view(result, "ranking"))[1] == ["run 2", "", "", "", "left out"]
    assert "This run has no val_acc" in package.diagnose(scored, BETTER, metric="val_acc").notes[0]


@pytest.mark.parametrize("scale", [1, 1e-3, 1e5])
def test_half_of_80_columns_cuts_no_number_and_no_verdict(saved, scale):
    runs = {"a_long_experiment": OVERFIT, "some_other_one": SLOW}
    paths = saved(**{name: pd.DataFrame(curves) * scale for name, curves in runs.items()})
    table = view(package.diagnose(*paths), "ranking")
    text = plain(panel_lines(table, 40, 17, Theme.FULL))
    assert all(row[1] in text and row[-1] in text for row in cells(table))


@pytest.mark.parametrize(
    ("labels", "names"),
    [
        (["slurm-a.out", "slurm-b.out"], ["slurm-a", "slurm-b"]),
        (["slurm-123456.out", "slurm-123457.out"], ["123456", "123457"]),
        (["version_0", "version_1"], ["version_0", "version_1"]),
        (["experiment", "experiment-2"], ["experiment", "experiment-2"]),
    ],
)
def test_long_names_lose_only_what_they_share(labels, names):
    assert short_names(labels) == names


def test_the_reopening_command_keeps_every_log_and_the_encoding(regtui, saved, monkeypatch):
    opened = []
    monkeypatch.setattr("regtui.cli.console.can_open_app", lambda piped: True)
    monkeypatch.setattr("regtui.cli.tab._open_app", lambda session, *_: opened.append(session) or 0)
    a, b = map(str, saved(a=BETTER, b=OVERFIT))
    words = ["stop", "--log", a, "--log", b, "--encoding", "cp1251"]
    words += ["--scenario", "log", "--run", "a.csv"]
    regtui(*words)
    assert command(opened[0].concept, opened[0].request()) == shlex.join(["regtui", *words])


def test_diagnose_takes_a_path_a_frame_a_mapping_and_a_history(saved):
    history = SimpleNamespace(history={k: list(v) for k, v in OVERFIT.items()}, epoch=list(EPOCHS))
    path = saved(a=OVERFIT)[0]
    for log in (path, str(path), pd.DataFrame(OVERFIT), OVERFIT, history):
        result = package.diagnose(log, patience=3)
        assert result.verdict["code"] == "overfit"
        assert (result.figures["best_at"], result.figures["stop_at"]) == (4, 7)
        assert "Overfitting from" in repr(result) and "<svg" in result._repr_svg_()


@pytest.mark.parametrize(
    ("log", "options", "cause"),
    [
        (3, {}, "int"),
        ("nowhere.csv", {}, "does not exist"),
        ({"loss": TRAIN}, {}, "no validation"),
        (OVERFIT, {"metric": "val_f1"}, "val_loss"),
        (OVERFIT, {"patience": -1}, "patience"),
    ],
)
def test_diagnose_names_the_cause_of_bad_input(log, options, cause):
    with pytest.raises(ValueError, match=cause):
        package.diagnose(log, **options)


def test_a_loss_that_never_moves_is_told_so():
    stuck = 2.303 + np.random.default_rng(0).normal(0, 0.001, 20)
    verdict = package.diagnose({"val_loss": stuck}).verdict
    assert (verdict["code"], verdict["text"][:11]) == ("level", "No progress")
