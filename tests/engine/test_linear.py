import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import Ridge
from sklearn.preprocessing import StandardScaler

from regtui.engine.models.linear import LinearModel
from regtui.engine.models.ridge import ridge
from regtui.engine.models.scaling import standardiser
from regtui.engine.sweeps.penalties import ridge_weights


def problem(kind, seed):
    rng = np.random.default_rng(seed)
    x = rng.normal(2, 1, (8, 20) if kind == "wide" else (30, 5))
    if kind == "copies":
        x = np.column_stack([x, x[:, 0], x[:, 1] - x[:, 2]])
    if kind == "one-hot":
        x = np.column_stack([x, np.eye(4)[rng.integers(0, 4, len(x))]])
    return x, x @ rng.normal(size=x.shape[1]) + rng.normal(5, 1, len(x))


KINDS = ["tall", "wide", "copies", "one-hot"]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(3))
def test_ridge_agrees_with_scikit_learn(kind, seed):
    x, y = problem(kind, seed)
    for penalty in (0.001, 1, 1000):
        ours, theirs = ridge(x, y, penalty), Ridge(alpha=penalty).fit(x, y)
        np.testing.assert_allclose(ours.weights, theirs.coef_, atol=1e-8)
        np.testing.assert_allclose(ours.predict(x), theirs.predict(x), atol=1e-8)


@pytest.mark.parametrize("kind", KINDS)
def test_no_penalty_gives_the_shortest_of_the_best_weights(kind):
    x, y = problem(kind, 0)
    expected = np.linalg.pinv(x - x.mean(axis=0), 1e-10) @ (y - y.mean())
    np.testing.assert_allclose(ridge(x, y).weights, expected, atol=1e-8)


@settings(derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from(KINDS),
    st.integers(0, 10**6),
    st.lists(st.floats(0, 1e9), min_size=2, max_size=8),
)
def test_the_weight_norm_never_rises_with_the_penalty(kind, seed, penalties):
    path = [ridge(*problem(kind, seed), penalty) for penalty in sorted(penalties)]
    norms = np.array([model.weight_norm for model in path])
    assert (norms[1:] <= norms[:-1] * (1 + 1e-12)).all()


def test_the_intercept_is_not_penalised():
    x, y = problem("tall", 0)
    assert ridge(x, y, 1e15).intercept == pytest.approx(y.mean())


def test_a_batch_of_problems_is_solved_as_each_would_be_alone():
    xs, ys = map(np.array, zip(*(problem("tall", seed) for seed in range(3)), strict=True))
    for x, y, weights in zip(xs, ys, ridge_weights(xs, ys, np.array([2.0])), strict=True):
        np.testing.assert_allclose(weights[0], Ridge(2, fit_intercept=False).fit(x, y).coef_)


def test_constant_features_leave_only_the_mean():
    model = ridge(np.ones((4, 2)), np.array([1.0, 2, 3, 6]))
    assert (model.max_weight, model.intercept) == (0, 3)


def test_weight_sizes_leave_out_the_intercept():
    model = LinearModel(np.array([3.0, -4.0]), 100.0)
    assert (model.weight_norm, model.max_weight) == (5, 4)


def test_standardising_agrees_with_scikit_learn_even_for_a_constant_column():
    x = np.column_stack([problem("tall", 0)[0], np.full(30, 0.1)])
    np.testing.assert_allclose(standardiser(x)(x), StandardScaler().fit_transform(x), atol=1e-12)
