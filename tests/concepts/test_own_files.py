"""From a file on disk to what the tabs show of it."""

import os
import subprocess
import sys

import numpy as np
import pytest

from regtui.concepts.concept import Files
from regtui.concepts.explain import command
from regtui.data.logs.read import read_logs
from regtui.data.tables.preparation import prepare, usable_targets
from regtui.data.tables.read import read_table
from regtui.data.tables.table import Selection
from regtui.examples import ORDERS, TRAINING
from tests.made_tables import table_of
from tests.opened_tabs import files_of, scene_of, session_on

ESCAPES = "\x1b]0;title\x07\x1b[31m\x9b2J"


@pytest.fixture
def doubtful(tmp_path):
    """The dates in `day` can have the day or the month first."""
    rng = np.random.default_rng(0)
    rows = [f"{k % 12 + 1}/{k // 12 + 1}/2024,{rng.normal()},{rng.normal()}\n" for k in range(24)]
    (tmp_path / "t.csv").write_text("day,x,y\n" + "".join(rows))
    return Selection(read_table(tmp_path / "t.csv"), "y")


def test_a_column_in_doubt_is_no_feature_and_no_choice(doubtful):
    data = prepare(doubtful)
    assert (data.names, data.notes) == (("x",), ("Left out (not readable with certainty): day.",))
    assert usable_targets(doubtful.table) == ["x", "y"]


def test_the_audit_says_which_column_it_could_not_read(doubtful):
    values = scene_of("leaks", Files(doubtful), scenario="table").values
    assert values["identifiers"] == []
    assert "check: Not read: day" in values["findings"][0] and "line 3" in values["findings"][0]


def test_a_column_in_doubt_does_not_hide_rows_shared_with_the_test_table(doubtful, tmp_path):
    header, first, *_ = (tmp_path / "t.csv").read_text().splitlines()
    (tmp_path / "test.csv").write_text(f"{header}\n{first}\n1/13/2024,0,0\n")
    selection = Selection(doubtful.table, "y", test=read_table(tmp_path / "test.csv"))
    assert scene_of("leaks", Files(selection), scenario="table").values["shared_rows"] == 1


@pytest.mark.parametrize("seed", range(3))
def test_the_lasso_gives_each_fold_its_share_of_sorted_classes(seed):
    files = files_of(np.repeat([0, 1], [45, 5]), x=np.random.default_rng(0).normal(size=50))
    scene = scene_of("lasso", files, scenario="table", seed=seed, **{"lambda": 20})
    assert scene.values["val_error"] == pytest.approx(0.1 * 0.9)  # a constant guess of 0.1


def test_preparing_a_table_reports_progress_that_never_falls():
    cells = {name: np.random.default_rng(0).normal(size=20) for name in "abcy"}
    ticks = []
    prepare(Selection(table_of(**cells), "y"), tick=lambda done, total: ticks.append(done / total))
    assert ticks == sorted(ticks) and (ticks[0], ticks[-1]) == (0, 1) and len(ticks) > 4


def test_the_command_that_reopens_a_scene_holds_the_path_given():
    table = session_on("leaks", Files(Selection(read_table(ORDERS), "minutes")), scenario="table")
    log = session_on("stop", Files(log=read_logs([TRAINING])), scenario="log")
    assert str(ORDERS) in command(table.concept, table.request())
    assert str(TRAINING) in command(log.concept, log.request())


@pytest.mark.parametrize(
    "flags",
    [
        "leaks --target y --print --table",
        "lasso --target y --print --table",
        "lasso --target y --json --table",
        "lasso --target unknown --table",
        "stop --print --log",
    ],
)
def test_no_text_from_a_file_reaches_the_terminal_as_a_command(tmp_path, flags):
    path = tmp_path / f"{ESCAPES}.csv"
    rows = "".join(f"{k % 7}.5,{k % 7 + k % 2},{ESCAPES}{k % 2}\n" for k in range(30))
    path.write_text(f'"val_loss {ESCAPES}",y,[/\n{rows}', "utf-8")
    arguments = [sys.executable, "-m", "regtui", *flags.split(), path]
    run = subprocess.run(arguments, capture_output=True, env=os.environ | {"LC_ALL": "C.UTF-8"})
    shown = (run.stdout + run.stderr).decode()
    assert run.returncode == (2 if "unknown" in flags else 0)
    assert "val_loss" in shown and not set(shown) & set("\x1b\x07\x9b")


@pytest.mark.parametrize("tab", ["fit", "data"])
def test_four_validation_rows_seldom_condemn_the_true_line(tab):
    rng = np.random.default_rng(0)
    x = rng.uniform(0, 10, 24)
    files = files_of(40 + 5 * x + rng.normal(0, 4, 24), x=x)
    codes = [
        scene_of(tab, files, scenario="table", degree=1, seed=s).verdict.code for s in range(40)
    ]
    assert codes.count("unclear") > codes.count("underfit")
    assert codes.count("underfit") <= 8
