"""Tuning a table: the split, the shared sweeps, and the script that gives the same score."""

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import make_classification

from regtui.data.tables.frames import as_table
from regtui.data.tables.table import select
from regtui.data.tuning import curves, sweeps
from regtui.data.tuning.families import family_of
from regtui.data.tuning.kinds import METRICS, MODELS
from regtui.data.tuning.problem import problem_of
from regtui.data.tuning.script import script
from regtui.engine.rows import Sample
from regtui.errors import InputError


def frame(rows=90):
    """Gaps, words, dates, a rare class, groups, and days that several rows share."""
    rng = np.random.default_rng(0)
    x, port = rng.normal(size=rows), rng.choice(["cork", "Oslo", "bari", None], rows)
    y = 3 * x + 2 * (port == "Oslo") + rng.normal(size=rows)
    kind = np.where(np.arange(rows) < 2, "odd", np.array(["b", "A", "c"])[np.digitize(y, [-1, 2])])
    days = pd.Timestamp("2024-01-01") + pd.to_timedelta(rng.integers(0, 30, rows), "D")
    columns = {"it's x": np.where(rng.random(rows) < 0.1, np.nan, x), "port": port, "day": days}
    targets = {"y": np.where(np.arange(rows) == 5, np.nan, y), "kind": kind, "big": y > 0}
    return pd.DataFrame({**columns, "who": rng.integers(0, 20, rows), **targets})


def problem(table, target, score, seed=0, **roles):
    others = {"y", "kind", "big"} & set(table) - {target}
    return problem_of(
        select(as_table(table), target, exclude=others, **roles), METRICS[score], seed
    )


@pytest.mark.parametrize(
    ("model", "target", "score", "roles"),
    [
        ("ridge", "y", "r2", {}),
        ("ridge", "big", "auc", {"time": "day"}),
        ("lasso", "y", "mae", {"group": "who"}),
        ("lasso", "kind", "balanced_accuracy", {}),
        ("knn", "big", "average_precision", {"group": "who"}),
        ("tree", "kind", "accuracy", {"time": "day"}),
        ("forest", "y", "rmse", {}),
        ("boost", "big", "auc", {}),
    ],
)
def test_the_script_prints_the_score(model, target, score, roles, tmp_path, capsys):
    frame().to_csv(path := tmp_path / "t.csv", index=False)
    selection = select(as_table(path), target, exclude={"y", "kind", "big"} - {target}, **roles)
    made = problem_of(selection, METRICS[score], 3)
    curve = curves.curve_of(made, family_of(model, made))
    names = {}
    exec(script(made, curve.family, curve.family.values[2]), names)
    assert float(capsys.readouterr().out) == pytest.approx(made.metric.sign * curve.held.mean[2])
    assert len(names["test"]) == len(made.test)


@pytest.mark.parametrize("model", ["forest", "boost"])
@pytest.mark.parametrize("classes", [0, 2, 3])
def test_a_shared_sweep_equals_fitting_each_value_alone(model, classes):
    x, labels = make_classification(70, 5, n_informative=3, n_classes=classes or 2, random_state=1)
    y = labels.astype(float) if classes else x[:, 0] * x[:, 1]
    made = problem(dict(enumerate(x.T), y=y), "y", "accuracy" if classes else "r2")
    family = family_of(model, made)
    small = family.estimator.set_params(**{"n_estimators": 7} if model == "forest" else {})
    family = type(family)(model, small, family.parameter, family.values[:5])
    train = Sample(x[:50], y[:50])
    shared = sweeps.sweep_for(family)(family, train, x)
    for fast, plain in zip(shared, sweeps.one_by_one(family, train, x), strict=True):
        assert fast.said == pytest.approx(plain.said)
        assert classes != 2 or fast.leaning == pytest.approx(plain.leaning)


@pytest.mark.parametrize("seed", range(4))
def test_no_group_and_no_day_is_on_both_sides_and_the_test_is_in_no_fold(seed):
    grouped = problem(frame(), "big", "auc", seed, group="who")
    timed = problem(frame(), "y", "r2", seed, time="day")
    for train, held in (*grouped.turns, (grouped.rest, grouped.test)):
        assert not set(grouped.role[train]) & set(grouped.role[held])
    for train, held in (*timed.turns, (timed.rest, timed.test)):
        assert timed.role[train].max() < timed.role[held].min()
    for made in (grouped, timed, problem(frame(), "y", "r2", seed)):
        assert not set(made.test) & {row for turn in made.turns for side in turn for row in side}
        assert 0.08 < len(made.test) / len(made.rows) < 0.35


def test_sealed_rows_change_no_score_and_a_gap_drops_no_row():
    table = frame().dropna(subset="y").reset_index(drop=True)
    made = problem(table, "y", "r2")
    assert len(made.rows) == len(table)
    table.loc[made.test, ["y", "it's x"]] = 1e6
    spoilt = problem(table, "y", "r2")
    for model in MODELS[:4]:
        first, second = (curves.curve_of(p, family_of(model, p)) for p in (made, spoilt))
        assert first.held.mean == pytest.approx(second.held.mean)


def test_a_sample_keeps_a_rare_class_and_its_script_draws_the_same_rows(capsys):
    x = np.random.default_rng(0).normal(size=12_000)
    table = pd.DataFrame({"x": x, "y": x + np.cos(99 * x) > 3.5})
    made = problem(table, "y", "average_precision")
    assert "rows, with more than their share of rare classes" in made.notes[0]
    assert made.rows.y.sum() == table.y.sum() < 30
    assert len(made.rows) < 5030
    curve = curves.curve_of(made, family_of("ridge", made))
    exec(script(made, curve.family, curve.family.values[0]), {"table": table})
    assert float(capsys.readouterr().out) == pytest.approx(curve.held.mean[0])


@pytest.mark.parametrize(
    ("table", "target", "score", "roles", "cause"),
    [
        (frame(15), "y", "r2", {}, "14 usable rows"),
        (frame(), "y", "r2", {"group": "port"}, "port has 3 values"),
        (frame(), "y", "r2", {"time": "port"}, "needs dates or numbers"),
        (frame(), "y", "r2", {"group": "y"}, "is the target"),
        (frame().assign(big=np.arange(90) < 3), "big", "auc", {}, "two classes of at least 7"),
        (frame()[["who", "y"]], "y", "r2", {"group": "who"}, "who is the group"),
    ],
)
def test_a_table_that_cannot_be_tuned_is_told_why(table, target, score, roles, cause):
    with pytest.raises(InputError, match=cause):
        problem(table, target, score, **roles)
