"""The tune tab, on the made-up shop and from Python."""

import json
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_diabetes
from sklearn.svm import SVC, SVR

from regtui import audit, tune
from tests.driving import play
from tests.opened_tabs import scene_of
from tests.reference import EXAMPLES

HONEST = {"seed": 1, "leave-out": "tip", "split": "group"}


def test_each_trap_of_the_shop_flatters_the_test_too_and_is_warned_of():
    for settings in ({"seed": 1}, {"seed": 1, "leave-out": "tip"}):
        scene = scene_of("tune", open_test=True, **settings)
        assert scene.values["test_score"] > scene.values["true_score"] + 0.2
        assert scene.verdict.code == "leak"
    honest = scene_of("tune", open_test=True, **HONEST)
    assert honest.values["cv_score"] == pytest.approx(honest.values["true_score"], abs=0.1)
    assert honest.values["true_score"] < honest.values["ceiling_score"]
    assert honest.verdict.code == "good"


def test_the_test_and_the_truth_are_nowhere_until_opened():
    scene = scene_of("tune", **HONEST)
    assert not {"test_score", "true_score", "ceiling_score"} & scene.values.keys()
    assert "truth" not in [view.name for view in scene.views]


@pytest.mark.parametrize(
    ("model", "bend", "code"),
    [("tree", 6, "overfit"), ("tree", -1, "underfit"), ("ridge", 0, "behind")],
)
def test_the_advice_follows_the_model_and_its_knob(model, bend, code):
    assert scene_of("tune", model=model, bend=bend, **HONEST).verdict.code == code


def test_noise_is_not_called_skill():
    rng = np.random.default_rng(0)
    assert tune({name: rng.normal(size=60) for name in "abcy"}, "y").verdict["code"] == "poor"


def test_a_trend_is_asked_about_and_then_forecast_from_its_dates():
    rng, days = np.random.default_rng(0), pd.date_range("2022-01-01", periods=150)
    sales = np.arange(150) + rng.normal(0, 2, 150)
    table = pd.DataFrame({"date": days, "heat": rng.normal(size=150), "sales": sales})
    assert audit(table, "sales").figures["time_columns"] == ["date"]
    forecast = tune(table, "sales", time="date")
    assert forecast.figures["best_model"] in ("ridge", "lasso")
    assert forecast.figures["cv_score"] > 0.8


def test_models_arrive_one_by_one_and_a_cancelled_run_goes_on():
    async def script(learner):
        await learner.press("r", wait=False)
        await learner.sees("x cancel")
        await learner.sees("…")
        assert "Cancelled" in await learner.press("x")
        assert "best" in await learner.press("enter")

    play(script, "tune", **HONEST)


def test_your_own_estimator_is_ranked_and_tuned_and_its_script_agrees(capsys):
    table = load_diabetes(as_frame=True).frame[:120]
    result = tune(
        table, target="target", estimator=SVR(), parameter="C", values=np.logspace(4, -1, 6)
    )
    figures = result.figures
    assert (figures["model"], figures["score_kind"], figures["rows"]) == ("yours", "r2", 120)
    assert 0.1 < figures["one_se_value"] <= figures["best_value"] < 1e4
    exec(result.code, {"table": table})
    assert float(capsys.readouterr().out) == pytest.approx(figures["cv_score"])
    assert "Ranking by R" in str(result)
    assert ElementTree.fromstring(result._repr_svg_()).tag.endswith("svg")


def test_a_path_a_dataframe_and_a_mapping_give_the_json_of_the_command(regtui):
    path = EXAMPLES / "orders.csv"
    printed = json.loads(regtui("leaks", "--table", path, "--target", "minutes", "--json")[1])
    result, table = audit(path, target="minutes"), pd.read_csv(path)
    assert (result.figures, result.verdict) == (printed["figures"], printed["verdict"])
    for source in (table, table.to_dict("list")):
        assert audit(source, "minutes").figures["flagged"] == printed["figures"]["flagged"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"estimator": SVR()}, "needs all of"),
        ({"estimator": SVR, "parameter": "C", "values": [1]}, "with its brackets"),
        ({"estimator": SVR(), "parameter": "c", "values": [1]}, "no parameter 'c'"),
        ({"estimator": SVR(), "parameter": "C", "values": 1}, "a list of 1 to 100"),
        ({"estimator": SVC(), "parameter": "C", "values": [1]}, "is a classifier"),
        ({"estimator": SVR(), "parameter": "C", "values": [-1]}, "cannot be fitted"),
        ({"score": "auc"}, "one of r2, mae, rmse"),
        ({"exclude": "z"}, "no column 'z'"),
        ({"group": [1, 2]}, "a column's name"),
    ],
)
def test_a_slip_in_python_names_its_cause(options, cause):
    rng = np.random.default_rng(0)
    with pytest.raises(ValueError, match=cause):
        tune({"x": rng.normal(size=30), "y": rng.normal(size=30)}, "y", **options)


def test_importing_regtui_or_listing_its_tabs_loads_nothing_heavy():
    probe = """
import sys, regtui
assert 'numpy' not in sys.modules and 'tune' in dir(regtui)
from regtui.concepts.tabs import TABS, concept_named
list(map(concept_named, TABS)), regtui.audit
assert 'sklearn' not in sys.modules and 'textual' not in sys.modules"""
    assert subprocess.run([sys.executable, "-c", probe]).returncode == 0
