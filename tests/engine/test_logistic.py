import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from regtui.engine.models.logistic import classify, fit_logistic


def problem(seed):
    rng = np.random.default_rng(seed)
    rows, columns = rng.integers(60, 200), rng.integers(1, 8)
    x = rng.normal(rng.normal(0, 2, columns), rng.uniform(0.3, 3, columns), (rows, columns))
    logits = (x - x.mean(axis=0)) @ rng.normal(0, 0.4, columns) + rng.normal(0, 0.5)
    return x, (rng.logistic(size=rows) < logits).astype(float)


@pytest.mark.parametrize("penalty", [0.0, 0.01, 1.0, 100.0])
def test_weights_agree_with_scikit_learn(penalty):
    for seed in range(15):
        x, y = problem(seed)
        oracle = LogisticRegression(C=1 / (penalty or 1e-12), solver="newton-cholesky", tol=1e-12)
        oracle.fit(x, y)
        model = fit_logistic(x, y, penalty)
        assert model.weights == pytest.approx(oracle.coef_[0], abs=1e-6)
        assert model.intercept == pytest.approx(oracle.intercept_[0], abs=1e-6)
        assert np.array_equal(classify(model, x), oracle.predict(x))


@pytest.mark.parametrize("penalty", [0.0, 1e-6])
def test_separable_classes_are_separated_by_finite_weights(penalty):
    for seed in range(15):
        x = np.random.default_rng(seed).standard_normal((80, 3))
        y = (x @ [1, -2, 0.5] > 0.3).astype(float)
        model = fit_logistic(x, y, penalty)
        assert np.isfinite(model.weights).all()
        assert np.array_equal(classify(model, x), y)


@pytest.mark.parametrize("label", [0.0, 1.0])
def test_a_single_class_is_always_predicted(label):
    x, _ = problem(0)
    assert (classify(fit_logistic(x, np.full(len(x), label)), x) == label).all()


def test_without_a_penalty_units_and_useless_columns_change_no_prediction():
    x, y = problem(1)
    awkward = np.column_stack([1e7 * x[:, 0] + 1e9, x[:, 1:], x[:, -1], np.full(len(x), 3.0)])
    plain = fit_logistic(x, y, 0.0).predict(x)
    assert fit_logistic(awkward, y, 0.0).predict(awkward) == pytest.approx(plain, abs=1e-6)


def test_a_constant_column_gets_a_weight_of_exactly_zero():
    for seed in range(15):
        x, y = problem(seed)
        for constant in (0.0, 0.1):
            assert fit_logistic(np.insert(x, 1, constant, axis=1), y).weights[1] == 0
