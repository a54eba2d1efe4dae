"""Every tab that takes a table honours --group, --time and --exclude."""

import numpy as np
import pytest
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.model_selection import LeaveOneGroupOut, TimeSeriesSplit, cross_val_score
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from regtui.concepts import luck, table_source
from regtui.concepts.concept import Files
from regtui.concepts.tabs import concept_named
from regtui.data.tables.table import Selection
from regtui.errors import InputError
from tests.made_tables import table_of
from tests.opened_tabs import scene_of, session_on, view_named

RNG = np.random.default_rng(0)
DAY = RNG.permutation(120)
WHO = RNG.choice(list("abcde"), 120)
X, Z = RNG.normal(size=(2, 120))
Y = 0.05 * DAY + X + RNG.normal(0, 0.3, 120)
CELLS = {"y": Y, "x": X, "z": Z, "day": DAY, "who": WHO}

CURVES = [("fit", "table"), ("data", "table"), ("ridge", "table")]
CURVES += [("split", f"table-{name}") for name in ("kfold", "holdout", "choose")]
MANY = [("knn", "table"), ("lasso", "table"), ("ridge", "table-weights")]
every_tab = pytest.mark.parametrize(("tab", "scenario"), CURVES + MANY)


def files(features=(), cells=None, **roles):
    return Files(Selection(table_of(**CELLS | (cells or {})), "y", features, **roles))


def opened(tab, scenario, cells=None, **roles):
    features = ("x",) if (tab, scenario) in CURVES else ()
    return session_on(tab, files(features, cells, **roles), scenario=scenario)


def cross_validated(model, x, y, **how):
    return -cross_val_score(model, x, y, scoring="neg_mean_squared_error", **how).mean()


@every_tab
def test_the_split_is_named_in_a_figure_and_the_first_note(tab, scenario):
    assert {"group", "time"} <= set(concept_named(tab).scenario({"scenario": scenario}).roles)
    assert opened(tab, scenario).scene().values["split_kind"] == "shuffled"
    for role, name in (("group", "who"), ("time", "day")):
        session = opened(tab, scenario, **{role: name})
        scene = session.scene()
        assert scene.values["split_kind"] == role
        assert scene.notes[0].startswith(f"Split by {role} ({name})")
        assert len(list(luck.runs(session.concept, session.request(), 3))) == 3


@pytest.mark.parametrize("tab", ["knn", "lasso"])
def test_classes_are_stratified(tab):
    assert opened(tab, "table", {"y": Y > 3}).scene().values["split_kind"] == "stratified"


@pytest.mark.parametrize("tab", ["fit", "data", "ridge"])
def test_a_curve_is_judged_on_later_rows_and_tested_on_the_latest(tab):
    scene = scene_of(tab, files(("x",), time="day"), True, scenario="table", degree=1)
    line = LinearRegression().fit(X[DAY < 84, None], Y[DAY < 84])
    misses = (line.predict(X[:, None]) - Y) ** 2
    assert scene.values["val_error"] == pytest.approx(misses[(DAY >= 84) & (DAY < 102)].mean())
    assert scene.values["test_error"] == pytest.approx(misses[DAY >= 102].mean())


def test_a_bendy_curve_in_time_is_overfit_and_a_line_is_good():
    dated = files(("day",), {"y": Y - X}, time="day")
    for tab, scenario in (("fit", "table"), ("split", "table-kfold")):
        line, bendy = (scene_of(tab, dated, scenario=scenario, degree=d) for d in (1, 15))
        assert (line.verdict.code, bendy.verdict.code) == ("good", "overfit")


def test_a_model_that_cannot_follow_a_trend_is_not_good_for_being_the_best():
    dated = files(("day",), {"y": DAY + 0.5 * Z}, time="day")
    assert scene_of("knn", dated, scenario="table", k=1).verdict.code == "shifted"


def test_folds_of_a_curve_agree_with_scikit_learn():
    model, order = make_pipeline(PolynomialFeatures(3), LinearRegression()), np.argsort(DAY)
    timed = opened("split", "table-kfold", time="day").scene()
    wanted = cross_validated(model, X[order, None], Y[order], cv=TimeSeriesSplit(5))
    assert timed.values["cv_error"] == pytest.approx(wanted)
    grouped = scene_of("split", files(("x",), group="who"), scenario="table-kfold", folds="loo")
    wanted = cross_validated(model, X[:, None], Y, cv=LeaveOneGroupOut(), groups=WHO)
    assert grouped.values["cv_error"] == pytest.approx(wanted)


@pytest.mark.parametrize(("tab", "model"), [("lasso", Lasso(tol=1e-12)), ("ridge", Ridge())])
def test_folds_of_a_penalty_agree_with_scikit_learn(tab, model):
    order = np.argsort(DAY)
    x, y = np.column_stack([X, Z])[order], Y[order]
    for roles, how in (
        ({"time": "day"}, {"cv": TimeSeriesSplit(5)}),
        ({"group": "who"}, {"cv": LeaveOneGroupOut(), "groups": WHO[order]}),
    ):
        chosen = files(("x", "z"), **roles)
        values = scene_of(tab, chosen, scenario="table", **{"lambda": 7}).values
        pipeline = make_pipeline(StandardScaler(), model.set_params(alpha=values["alpha"]))
        assert values["val_error"] == pytest.approx(cross_validated(pipeline, x, y, **how))


def test_neighbours_by_time_agree_with_scikit_learn():
    x, later = np.column_stack([X, Z]), (DAY >= 84) & (DAY < 102)
    model = make_pipeline(StandardScaler(), KNeighborsRegressor(3)).fit(x[DAY < 84], Y[DAY < 84])
    values = scene_of("knn", files(("x", "z"), time="day"), scenario="table", k=3).values
    assert values["val_error"] == pytest.approx(np.mean((model.predict(x[later]) - Y[later]) ** 2))


@pytest.mark.parametrize("seed", range(3))
def test_neighbours_cannot_look_up_a_group_that_they_never_saw(seed):
    who = np.arange(120) // 8
    cells = {"who": who, "x": X[who], "z": Z[who], "y": Y[who]}
    shuffled, grouped = (
        scene_of("knn", files(("x", "z"), cells, group=name), scenario="table", seed=seed).values
        for name in ("", "who")
    )
    assert grouped["val_error"] > 0.5 > 5 * shuffled["val_error"]


def test_gaps_in_any_column_leave_each_row_with_its_own_time():
    def holed(values, rows):
        return np.where(np.isin(np.arange(120), rows), np.nan, values)

    cells = {"day": holed(DAY, [1, 2]), "x": holed(DAY + 0.5, [5]), "y": holed(Y, [9])}
    cells["z"] = holed(Z, range(90))  # mostly empty, so it is left out and drops no row
    session = opened("knn", "table", cells, time="day")
    data = table_source.prepared(session.request())
    assert (data.division.keys + 0.5).tolist() == data.features[:, 0].tolist()
    assert (len(data), data.dropped) == (116, 4)
    assert "Dropped 2 rows in which day is missing." in data.notes


def test_with_both_roles_time_decides_and_a_note_says_so():
    scene = opened("lasso", "table", group="who", time="day").scene()
    assert (scene.values["split_kind"], scene.values["features"]) == ("time", ["x", "z"])
    assert scene.notes[0] == "Split by time only. To keep each who whole, leave out --time."


@every_tab
def test_a_role_that_cannot_divide_the_rows_is_refused(tab, scenario):
    for roles, cells, said in (
        ({"group": "y"}, {}, "is the target"),
        ({"time": "y"}, {}, "is the target"),
        ({"time": "who"}, {}, "have no order"),
        ({"group": "who"}, {"who": DAY % 2}, "only 2 values"),
        ({"time": "day"}, {"day": np.ones(120)}, "only 1 value"),
        ({"time": "day"}, {"day": np.where(DAY < 4, DAY, np.nan)}, "only 4 rows"),
    ):
        with pytest.raises(InputError, match=said):
            opened(tab, scenario, cells, **roles).scene()


def test_folds_are_no_more_than_the_groups_or_the_times():
    with pytest.raises(InputError, match="from 2 to 5"):
        session_on("split", files(("x",), group="who"), scenario="table-kfold", folds=6)
    chart = view_named(opened("lasso", "table", {"day": DAY % 4}, time="day").scene(), "errors")
    assert "3-fold" in chart.title


def test_a_new_seed_does_not_unsee_the_latest_rows():
    session = opened("fit", "table", time="day")
    session.open_test()
    session.step("seed", 1)
    session.open_test()
    assert session.scene().values["peeks"] == 2


def test_one_split_by_time_is_not_passed_off_as_many_shuffles():
    scene = opened("split", "table-holdout", time="day").scene()
    assert "shuffle" not in scene.verdict.text
    assert scene.values["lowest_error"] < scene.values["highest_error"]


@pytest.mark.parametrize(("tab", "scenario"), MANY)
def test_an_excluded_column_has_no_say(tab, scenario):
    leaky = opened(tab, scenario, {"leak": 2 * Y}, excluded=("leak",)).scene()
    assert leaky.values == opened(tab, scenario).scene().values
    assert "Excluded: leak." in view_named(leaky, "about").paragraphs


def test_a_curve_whose_feature_is_excluded_asks_for_another():
    session = opened("fit", "table", excluded=("x",))
    assert session.scenario.unchosen(session.files) == "feature"
    with pytest.raises(InputError, match="x is excluded"):
        session.scene()
