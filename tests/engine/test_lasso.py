import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.datasets import load_diabetes
from sklearn.linear_model import Lasso, lars_path

from regtui.engine.sweeps.lasso_path import WideGram, lasso_path


def path_of(x, y):
    return lasso_path(x.T @ x, x.T @ y)


def coordinate_descent(x, y, penalty):
    model = Lasso(alpha=penalty / len(y), fit_intercept=False, tol=1e-12, max_iter=1_000_000)
    return model.fit(x, y).coef_


def worst_violation(x, y):
    """How far the path, at and between its bends, is from the conditions for a minimum."""
    path = path_of(x, y)
    penalties = np.append(path.penalties, (path.penalties[1:] + path.penalties[:-1]) / 2)
    weights, limit = path.at(penalties), penalties[:, None]
    pulls = (y - weights @ x.T) @ x
    excess = np.where(weights != 0, abs(pulls - limit * np.sign(weights)), abs(pulls) - limit)
    return excess.max() / (np.linalg.norm(x, axis=0).max() * np.linalg.norm(y) or 1)


@pytest.mark.parametrize("shape", [(50, 10), (12, 12), (8, 30), (5, 1)])
@pytest.mark.parametrize("seed", range(5))
def test_weights_and_exact_zeros_agree_with_scikit_learn(shape, seed):
    rng = np.random.default_rng(seed)
    x, y = rng.normal(size=shape), rng.normal(size=shape[0])
    penalties = abs(x.T @ y).max() * np.array([2, 0.7, 0.3, 0.1, 0.02])
    for penalty, weights in zip(penalties, path_of(x, y).at(penalties), strict=True):
        expected = coordinate_descent(x, y, penalty)
        np.testing.assert_allclose(weights, expected, atol=1e-6)
        np.testing.assert_array_equal(weights == 0, expected == 0)


def test_a_weight_can_leave_the_path_and_return_with_the_other_sign():
    x, y = load_diabetes(return_X_y=True)
    path = path_of(x, y - y.mean())
    alphas, _, expected = lars_path(x, y - y.mean(), method="lasso")
    np.testing.assert_allclose(path.penalties, alphas * len(y), atol=1e-6)
    np.testing.assert_allclose(path.weights, expected.T, atol=1e-6)
    assert list(np.sign(path.weights[-4:, 6])) == [-1, 0, 0, 1]
    # Efron, Hastie, Johnstone and Tibshirani 2004, counting from 1.
    assert [column + 1 for column in path.entries()] == [3, 9, 4, 7, 2, 10, 5, 8, 6, 1]


@pytest.mark.parametrize("seed", range(5))
def test_collinear_columns_give_the_predictions_of_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    plain = rng.normal(size=(40, 3))
    one_hot = [np.eye(words)[rng.integers(0, words, 40)] for words in (2, 3, 5)]
    x = np.column_stack([plain, plain[:, 0], -plain[:, 1], plain.sum(axis=1), *one_hot])
    x -= x.mean(axis=0)
    y = x @ rng.normal(size=x.shape[1]) + rng.normal(size=40)
    path = path_of(x, y)
    for penalty in (30.0, 5.0, 0.5):
        ours, theirs = path.at(np.array([penalty]))[0], coordinate_descent(x, y, penalty)
        np.testing.assert_allclose(x @ ours, x @ theirs, atol=1e-6)
        assert abs(ours).sum() == pytest.approx(abs(theirs).sum())
    assert not path.weights[:, 3:5].any(), "of two copies, the earlier is used"
    np.testing.assert_allclose(x @ path.weights[-1], x @ np.linalg.pinv(x) @ y, atol=1e-8)


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.integers(1, 12), st.integers(1, 15), st.integers(0, 10**6))
def test_small_whole_numbers_full_of_ties_still_reach_the_minimum(rows, columns, seed):
    rng = np.random.default_rng(seed)
    x, y = rng.integers(-1, 2, (rows, columns)) * 1.0, rng.integers(-2, 3, rows) * 1.0
    assert worst_violation(x, y) < 1e-9


@pytest.mark.parametrize("kind", ["near twins", "powers"])
def test_columns_that_differ_only_in_far_digits_stay_near_the_minimum(kind):
    for seed in range(150):
        rng = np.random.default_rng(seed)
        rows, columns = rng.integers(3, 30, 2)
        x, y = rng.normal(size=(rows, columns)), rng.normal(size=rows)
        if kind == "near twins":
            x = x[:, :1] + x * 10.0 ** -rng.integers(1, 9)
        else:
            x = rng.uniform(1, 3, (rows, 1)) ** np.arange(1, 13)
            x = (x - x.mean(axis=0)) / x.std(axis=0)
        assert worst_violation(x, y) < 1e-3, seed


def test_orthonormal_weights_move_toward_zero_and_stop():
    path = path_of(np.eye(3), np.array([3, 0.5, -2]))
    weights = path.at(np.array([0, 0.5, 1, 3, np.inf]))
    expected = [[3, 0.5, -2], [2.5, 0, -1.5], [2, 0, -1], [0, 0, 0], [0, 0, 0]]
    np.testing.assert_allclose(weights, expected, atol=0)
    assert path.entries() == {0: 3, 2: 2, 1: 0.5}


def test_tied_columns_enter_together():
    assert path_of(np.eye(3), np.array([1.0, -2, 2])).entries() == {1: 2, 2: 2, 0: 1}


def test_nothing_enters_when_there_is_nothing_to_explain():
    path = path_of(np.eye(2), np.zeros(2))
    assert path.entries() == {}
    assert path.at(np.array([0.0, 1.0])).tolist() == [[0, 0], [0, 0]]


@pytest.mark.parametrize("unit", [1e-25, 1e25])
def test_the_path_is_the_same_in_any_unit(unit):
    rng = np.random.default_rng(0)
    x, y = rng.normal(size=(20, 8)), rng.normal(size=20)
    np.testing.assert_allclose(path_of(x, unit * y).weights, unit * path_of(x, y).weights)


@pytest.mark.parametrize("shape", [(150, 150), (120, 400)])
def test_a_long_path_that_is_mended_and_not_solved_afresh_stays_at_the_minimum(shape):
    rng = np.random.default_rng(0)
    x, y = rng.normal(size=shape), rng.normal(size=shape[0])
    assert worst_violation(x, y) < 1e-9
    assert worst_violation(x[:, :1] + 0.01 * x, y) < 1e-6


def test_the_rows_of_a_wide_table_give_the_path_that_its_products_give():
    rng = np.random.default_rng(0)
    x, y = rng.normal(size=(12, 90)), rng.normal(size=12)
    wide = lasso_path(WideGram(x), x.T @ y)
    np.testing.assert_allclose(wide.weights, path_of(x, y).weights, atol=1e-9)
