import numpy as np
import pytest
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from regtui.errors import InputError
from tests.opened_tabs import files_of, scene_of, session_on, ticks_in, view_named

RNG = np.random.default_rng(0)
FEATURES = RNG.normal(size=(100, 2)) * [1, 1000]
Y = FEATURES[:, 0] + RNG.normal(0, 0.2, 100)
TEST, VALIDATION, TRAIN = np.split(np.random.default_rng(0).permutation(100), [15, 30])


def on_table(y, features=FEATURES, **settings):
    files = files_of(y, a=features[:, 0], b=features[:, 1])
    return scene_of("knn", files, scenario="table", **settings)


@pytest.mark.parametrize("scenario", ["sine", "moons"])
def test_one_neighbour_has_no_training_error_and_is_never_praised_for_it(scenario):
    for seed in range(20):
        scene = scene_of("knn", scenario=scenario, k=1, seed=seed)
        assert scene.values["train_error"] == 0 < scene.values["val_error"]
        assert scene.verdict.code != "good"


def test_with_every_row_as_a_neighbour_the_curve_is_the_flat_mean():
    scene = scene_of("knn", k=8)
    answers = next(s.y for s in view_named(scene, "model").series if s.label == "k-NN")
    assert set(answers) == {(19 + 23 + 38 + 42 + 52 + 54 + 63 + 69) / 8}
    assert scene.verdict.code == "underfit"


def test_a_vote_of_all_the_moons_is_a_tie_that_acts_as_one_neighbour():
    one, everyone = (scene_of("knn", scenario="moons", k=k) for k in (1, 30))
    assert everyone.values == one.values
    assert everyone.verdict.code == "tie"


def test_the_keys_and_the_curve_end_before_every_vote_is_a_tie():
    session = session_on("knn", scenario="moons", k=28)
    assert [session.step("k", 1), session.step("k", 1)] == [True, False]
    train = view_named(session.scene(), "errors").series[0]
    assert (session.settings["k"], train.x[-1]) == (29, 29)
    assert train.y[-1] > 0.1
    session = session_on("knn", scenario="moons", k=30)
    assert not session.step("k", 1)
    assert session.step("k", -1)


def test_k_follows_the_rows():
    with pytest.raises(InputError, match="from 1 to 12"):
        session_on("knn", scenario="sine", k=13)
    with pytest.raises(InputError, match="from 1 to 70"):
        on_table(Y, k=71)
    session = session_on("knn", scenario="sine", k=12)
    session.step("points", -1)
    assert session.settings["k"] == 10


def test_a_table_agrees_with_a_scikit_learn_pipeline():
    model = make_pipeline(StandardScaler(), KNeighborsRegressor(4)).fit(FEATURES[TRAIN], Y[TRAIN])
    values = on_table(Y, k=4, open_test=True).values
    for name, rows in (("train_error", TRAIN), ("val_error", VALIDATION), ("test_error", TEST)):
        assert values[name] == pytest.approx(
            np.mean((model.predict(FEATURES[rows]) - Y[rows]) ** 2)
        )


def test_sealed_rows_leave_no_trace_in_the_scene():
    sealed = np.isin(np.arange(100), TEST)
    plain, spoilt = on_table(Y, k=3), on_table(Y + 50 * sealed, FEATURES + 9 * sealed[:, None], k=3)
    assert repr(plain) == repr(spoilt)


def test_rows_sorted_by_class_are_stratified():
    labels = np.repeat(["oak", "elm", "ash"], [60, 20, 20])
    for seed in range(5):
        bars = view_named(on_table(labels, seed=seed), "classes")
        assert [label for label, _ in bars.rows] == ["oak (9)", "elm (3)", "ash (3)"]


def test_rows_with_the_same_inputs_explain_a_training_error_at_one_neighbour():
    scene = on_table(Y, np.sign(FEATURES), k=1)
    assert scene.values["train_error"] > 0
    assert "share their inputs" in scene.notes[-1]


def test_a_large_table_is_sampled_says_so_and_is_worked_out_once():
    a, y = np.random.default_rng(0).normal(size=(2, 10_000))
    session = session_on("knn", files_of(y, a=a), scenario="table")
    assert ticks_in(session)
    session.step("k", 1)
    assert not ticks_in(session)
    assert "sample: 4,000 of 10,000 rows" in session.scene().notes[0]
