import itertools

import numpy as np
import pytest
from sklearn.linear_model import Lasso, LassoLars
from sklearn.preprocessing import scale

from regtui.concepts.concept import NO_FILES, Files
from regtui.data.tables.table import Selection
from regtui.errors import InputError
from regtui.scene import Role
from regtui.session import Session
from tests.made_tables import table_of


def opened(penalty=None, files=NO_FILES, **settings):
    session = Session(files=files)
    session.start("lasso", settings if penalty is None else {"lambda": penalty, **settings})
    return session


def on_table(penalty=None, **cells):
    return opened(penalty, Files(Selection(table_of(**cells), "y")), scenario="table")


def shop(rows=80, unit=1.0):
    rng = np.random.default_rng(0)
    big, small, idle = rng.normal(size=(3, rows))
    town = rng.choice(["Cork", "Gent", "Oslo"], rows)
    y = 5 * big + 4 * (town == "Oslo") + 0.5 * small + rng.normal(0, 0.5, rows)
    return {"idle": idle, "small": 1e6 * small, "town": town, "big": big, "y": unit * y}


def test_l1_zeroes_useless_weights_and_l2_never_does():
    runs = [opened(seed=seed).scene().values for seed in range(60)]
    assert all(run["l2_zeros"] == 0 and all(run["l1_weights"][:3]) for run in runs)
    assert np.median([run["l1_zeros"] for run in runs]) >= 3
    assert np.mean([run["l1_error"] < run["l2_error"] for run in runs]) > 0.85
    assert np.mean([set(run["entry_order"][:3]) == {"x1", "x2", "x3"} for run in runs]) > 0.7


def test_the_error_on_new_rows_is_what_new_rows_give():
    values, rng = opened(50).scene().values, np.random.default_rng(1)
    x = rng.standard_normal((100_000, 10))
    y = x[:, :3] @ [3, -2, 1.5] + rng.normal(size=len(x))
    for name in ("l1", "l2"):
        measured = np.mean((x @ values[f"{name}_weights"] - y) ** 2)
        assert values[f"{name}_error"] == pytest.approx(measured, rel=0.02)


def test_a_penalty_that_zeroes_everything_says_so():
    scene = opened(1000).scene()
    assert (scene.values["l1_zeros"], scene.values["l2_zeros"]) == (10, 0)
    assert scene.verdict.code == "underfit"
    assert "every weight to exactly 0" in scene.verdict.text


def test_with_more_weights_than_points_l1_keeps_no_more_than_the_points():
    for seed, penalty in itertools.product(range(10), (0, 0.1)):
        scene = opened(penalty, points=4, seed=seed).scene()
        assert scene.values["l1_zeros"] >= 6
        assert "at most 4" in scene.notes[0]


def test_without_noise_or_tax_both_find_the_true_zeros():
    scene = opened(0, noise=0).scene()
    assert [scene.values[name] for name in ("l1_zeros", "l2_zeros", "l1_error")] == [7, 7, 0]
    assert scene.verdict.code == "good"
    assert "No penalty made these zeros" in scene.notes[0]


def test_the_useless_paths_are_drawn_unlike_any_named_one():
    for chart in opened().scene().views[1:3]:
        roles = [series.role for series in chart.series if series.label]
        assert Role.RIVAL in roles
        assert len(set(roles)) == 4


@pytest.mark.parametrize("penalty", [0.25, 1, 5])
def test_the_picture_of_the_l1_rule_agrees_with_scikit_learn(penalty):
    rule = opened(penalty, scenario="orthonormal").scene().views[-1]
    line = next(series for series in rule.series if series.label == "L1")
    model = LassoLars(alpha=penalty, fit_intercept=False)
    assert line.y == pytest.approx([model.fit([[1.0]], [true]).coef_.item() for true in line.x])


@pytest.mark.parametrize(
    ("penalty", "code", "zeros"),
    [
        (0, "unpenalised", 0),
        (0.25, "shrunk", 0),
        (0.5, "sparse", 1),
        (2, "sparse", 2),
        (3, "empty", 3),
    ],
)
def test_orthonormal_weights_reach_zero_when_the_penalty_reaches_their_size(penalty, code, zeros):
    scene = opened(penalty, scenario="orthonormal").scene()
    assert (scene.verdict.code, scene.values["l1_zeros"]) == (code, zeros)
    assert scene.values["l2_weights"] == pytest.approx(np.array([3, 0.5, -2]) / (1 + penalty))


def test_a_table_is_standardised_with_an_intercept_and_words_one_hot():
    cells = shop()
    values = on_table(10, **cells).scene().values
    columns = [
        cells["town"] == name[5:] if "=" in name else cells[name] for name in values["features"]
    ]
    model = LassoLars(alpha=10 / 80).fit(scale(np.column_stack(columns)), cells["y"])
    assert values["l1_weights"] == pytest.approx(model.coef_, abs=1e-8)
    assert values["entry_order"] == ["big", "town", "small", "idle"]
    assert values["rows"] == 80


@pytest.mark.parametrize("unit", [1e-40, 1e-6, 1, 1e9, 1e200])
def test_the_penalty_opens_usefully_and_can_zero_everything_in_any_unit(unit):
    session = on_table(**shop(unit=unit))
    assert 1 <= session.scene().values["l1_zeros"] <= 4
    while session.step("lambda", +1):
        pass
    scene = session.scene()
    assert (scene.values["l1_zeros"], scene.verdict.code) == (6, "empty")


def test_a_penalty_between_steps_is_scored_like_one_on_a_step():
    on, beside = (on_table(penalty, **shop()).scene().values for penalty in (20, 20.000001))
    for name in ("train_error", "val_error"):
        assert beside[name] == pytest.approx(on[name])


def test_a_wide_table_fits_itself_exactly_and_overfits():
    x = np.random.default_rng(0).normal(size=(60, 30))
    noise = np.random.default_rng(1).normal(size=30)
    scene = on_table(0, y=2 * x[0] + noise, **{f"c{j}": x[j] for j in range(60)}).scene()
    assert (scene.values["train_error"], scene.values["l1_zeros"]) == (0, 60 - 29)
    assert scene.verdict.code == "overfit"


def test_two_words_are_a_target_but_three_are_refused():
    cells = shop()
    scene = on_table(**cells | {"y": np.where(cells["y"] > 0, "yes", "no")}).scene()
    assert scene.values["entry_order"][0] == "big"
    assert "1 for" in scene.notes[0]
    with pytest.raises(InputError, match="3 words"):
        on_table(**cells | {"y": cells["town"]}).scene()


@pytest.mark.parametrize("y", [np.ones(80), np.full(80, np.nan)])
def test_a_target_with_nothing_to_predict_is_refused(y):
    with pytest.raises(InputError, match=r"constant|too few"):
        on_table(**shop() | {"y": y}).scene()


def test_a_large_table_ticks_forward_once_and_then_keys_only_reread_it():
    session, shares = on_table(**shop(60_000)), []
    session.scene(lambda done, total: shares.append(done / total))
    assert len(shares) > 10
    assert shares == sorted(shares)
    session.step("lambda", +1)
    session.scene(lambda done, total: pytest.fail("a cached result ticked"))


@pytest.mark.parametrize("classes", [2, 6])
def test_whole_number_classes_are_said_to_be_fitted_as_a_number(classes):
    notes = on_table(**shop() | {"y": np.arange(80) % classes}).scene().notes
    assert f"may be {classes} classes, but is fitted as a number" in notes[0]
    assert not on_table(**shop()).scene().notes


def test_alpha_gives_scikit_learn_the_same_weights_on_a_table():
    cells = {name: values for name, values in shop().items() if name != "town"}
    values = on_table(30, **cells).scene().values
    x = scale(np.column_stack([cells[name] for name in values["features"]]))
    model = Lasso(alpha=values["alpha"], tol=1e-12).fit(x, cells["y"])
    assert values["l1_weights"] == pytest.approx(model.coef_, abs=1e-8)
    assert values["best_alpha"] == pytest.approx(values["best_lambda"] / 80)


def test_alpha_gives_scikit_learn_the_same_weights_on_made_up_rows():
    values, rng = opened(20).scene().values, np.random.default_rng(0)
    x = rng.standard_normal((50, 10))
    y = x[:, :3] @ [3, -2, 1.5] + rng.normal(0, 1, 50)
    model = Lasso(alpha=values["alpha"], fit_intercept=False, tol=1e-12).fit(x, y)
    assert values["l1_weights"] == pytest.approx(model.coef_, abs=1e-8)
