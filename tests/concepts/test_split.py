import numpy as np
import pytest

from regtui.errors import InputError
from regtui.scene import Role
from tests.opened_tabs import files_of, scene_of, session_on, ticks_in, view_named

RNG = np.random.default_rng(0)
X = RNG.uniform(100, 900, 60)
Y = (X / 100 - 4) ** 2 + RNG.normal(0, 1, 60)


def miss(train, held, degree):
    fit = np.polynomial.Polynomial.fit(X[train], Y[train], degree)
    return np.mean((fit(X[held]) - Y[held]) ** 2)


def test_the_tiles_show_where_the_shuffle_sent_each_row():
    order = np.random.default_rng(41).permutation(100)
    tiles = view_named(scene_of("split", seed=41), "parts")
    roles = np.array([role for _, line in tiles.rows for role in line])
    assert roles[order].tolist() == [Role.TEST] * 15 + [Role.VALIDATION] * 15 + [Role.TRAIN] * 70


def test_the_range_of_scores_is_that_of_the_shuffles_themselves():
    scenes = [scene_of("split", seed=seed) for seed in range(30)]
    scores, first = [scene.values["val_error"] for scene in scenes], scenes[0]
    assert (first.values["lowest_error"], first.values["highest_error"]) == (
        min(scores),
        max(scores),
    )
    assert first.verdict.code == "noisy"


def test_the_mean_of_the_folds_moves_less_between_shuffles_than_one_split():
    files = files_of(Y, x=X)
    one, mean = (
        [scene_of("split", files, scenario=name, seed=seed).values[figure] for seed in range(30)]
        for name, figure in (("table-holdout", "val_error"), ("table-kfold", "cv_error"))
    )
    assert np.std(mean) < np.std(one) / 3


def test_each_row_is_drawn_validating_exactly_once():
    tiles = view_named(scene_of("split", scenario="kfold", folds=7), "folds")
    validates = np.array([roles for _, roles in tiles.rows]) == Role.VALIDATION
    assert validates.sum(axis=0).tolist() == [1] * 30
    assert validates.sum(axis=1).tolist() == [5, 5, 4, 4, 4, 4, 4]


def test_folds_go_up_to_the_rows_and_then_to_leave_one_out():
    with pytest.raises(InputError, match="from 2 to 12 or loo"):
        session_on("split", scenario="kfold", points=12, folds=13)
    session = session_on("split", scenario="kfold", points=12, folds=12)
    as_many = session.scene().values
    session.step("folds", 1)
    assert session.settings["folds"] == "loo"
    assert session.scene().values == as_many


def test_folds_with_fewer_points_than_weights_say_so():
    scene = scene_of("split", scenario="kfold", points=10, folds=3, degree=6)
    assert scene.notes[0].startswith("Many curves of this degree fit 6 points")
    (note,) = scene_of("split", scenario="kfold", points=10, folds=3, degree=5).notes
    assert "single folds give from" in note


def test_folds_that_miss_a_wild_fit_are_said_to_be_fooled():
    verdict = scene_of("split", scenario="kfold", degree=7, seed=10).verdict
    assert verdict.code == "fooled"
    assert all(words in verdict.text for words in ("good fit", "new rows", "overfitting"))


@pytest.mark.parametrize(("by", "test_scores"), [("train", 1), ("validation", 1), ("test", 7)])
def test_the_test_rows_score_only_the_winner_unless_they_pick_it(by, test_scores):
    board = view_named(scene_of("split", scenario="choose", by=by), "scores")
    assert sum(bool(row[-1]) for row in board.rows) == test_scores


def test_leave_one_out_on_a_table_equals_refitting_without_each_row():
    scene = scene_of("split", files_of(Y, x=X), scenario="table-kfold", folds="loo", degree=4)
    expected = np.mean([miss(np.arange(60) != row, [row], 4) for row in range(60)])
    assert scene.values["cv_error"] == pytest.approx(expected)
    assert scene.values["rows"] == 60


def test_holdout_and_choose_use_the_seeded_split_of_a_table():
    files = files_of(Y, x=X)
    test, validation, train = np.split(np.random.default_rng(5).permutation(60), [9, 18])
    held = scene_of("split", files, scenario="table-holdout", seed=5).values
    assert held["val_error"] == pytest.approx(miss(train, validation, 3))
    best = min(range(1, 16), key=lambda degree: miss(train, validation, degree))
    chosen = scene_of("split", files, scenario="table-choose", by="validation", seed=5).values
    assert chosen["chosen_degree"] == best
    assert chosen["final_error"] == pytest.approx(miss(train, test, best))


@pytest.mark.parametrize("scenario", ["table-kfold", "table-holdout", "table-choose"])
@pytest.mark.parametrize(
    "x", [np.ones(60), np.append(X[2:] * 1e-22, [-1, 1]), np.append(X[1:], 1e20), X // 400]
)
def test_an_awkward_feature_gives_finite_figures(scenario, x):
    scene = scene_of("split", files_of(Y, x=x), scenario=scenario)
    assert np.isfinite([value for value in scene.values.values() if value != "shuffled"]).all()


@pytest.mark.parametrize("scenario", ["table-kfold", "table-holdout"])
def test_a_large_table_ticks_once_and_is_drawn_thinned(scenario):
    x, y = np.random.default_rng(0).normal(size=(2, 6000))
    session = session_on("split", files_of(y, x=x), scenario=scenario)
    assert ticks_in(session)
    session.step("degree", 1)
    assert not ticks_in(session)
    assert all(len(series.x) <= 500 for series in view_named(session.scene(), "model").series)
