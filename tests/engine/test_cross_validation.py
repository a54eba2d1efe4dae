import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.model_selection import LeaveOneOut, cross_val_score

from regtui.engine.experiments.datasets import sine_sample
from regtui.engine.sweeps import folds as cross_validation
from regtui.engine.sweeps.folds import fold_errors, held_out_errors, leave_one_out_errors
from regtui.engine.validation.cross_validation import summarised
from regtui.engine.validation.splits import in_turn, k_folds


def scikit_learn_errors(sample, degree, cv):
    features = sample.x[:, None] ** np.arange(degree + 1)
    model = Ridge(alpha=0, solver="svd")
    return -cross_val_score(model, features, sample.y, cv=cv, scoring="neg_mean_squared_error")


@pytest.mark.parametrize("seed", range(15))
def test_each_fold_agrees_with_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    sample = sine_sample(rng.integers(30, 200), 0.3, rng)
    folds = k_folds(len(sample), rng.integers(2, 12), rng)
    errors = fold_errors(sample.x, sample.y, folds, 12)
    for degree in (0, 3, 12):
        expected = scikit_learn_errors(sample, degree, list(in_turn(folds)))
        np.testing.assert_allclose(errors[:, degree], expected, rtol=1e-5)


@pytest.mark.parametrize("seed", range(4))
def test_the_leverage_shortcut_agrees_with_scikit_learn(seed):
    sample = sine_sample(20, 0.3, np.random.default_rng(seed))
    errors = leave_one_out_errors(sample.x, sample.y, 12)
    for degree in (1, 12):
        expected = scikit_learn_errors(sample, degree, LeaveOneOut())
        np.testing.assert_allclose(errors[:, degree], expected, rtol=1e-5)


@pytest.mark.parametrize(
    "x",
    [
        np.linspace(-1, 1, 6),
        np.repeat([-1, 0.2, 1], 6),
        np.append(np.repeat([-1, 0.2], 6), 1),
        np.append(np.linspace(-1, -0.5, 30), 1),
        np.zeros(9),
    ],
    ids=["fewer rows than weights", "three places", "a lone row", "an outlier", "constant"],
)
def test_the_shortcuts_equal_refitting_on_awkward_inputs(x):
    rng = np.random.default_rng(0)
    y = rng.normal(size=len(x))
    singles, thirds = list(np.arange(len(x))[:, None]), k_folds(len(x), 3, rng)
    for folds, errors in [
        (singles, leave_one_out_errors(x, y, 7)),
        (thirds, fold_errors(x, y, thirds, 7)),
    ]:
        refitted = [held_out_errors(x, y, fold, 7) for fold in folds]
        np.testing.assert_allclose(errors, refitted, rtol=1e-5)


def test_many_rows_and_folds_need_no_refit(monkeypatch):
    monkeypatch.delattr(cross_validation, "held_out_errors")
    rng = np.random.default_rng(0)
    sample = sine_sample(30_000, 0.2, rng)
    by_row = leave_one_out_errors(sample.x, sample.y, 15)
    by_fold = fold_errors(sample.x, sample.y, k_folds(30_000, 701, rng), 15)
    for errors in (by_row, by_fold):
        assert errors[:, 9].mean() == pytest.approx(0.2**2, rel=0.03)


def test_an_exact_line_has_no_error_at_any_degree():
    x = np.linspace(-1, 1, 200)
    folds = k_folds(200, 5, np.random.default_rng(0))
    assert not leave_one_out_errors(x, 3 * x + 1, 9)[:, 1:].any()
    assert not fold_errors(x, 3 * x + 1, folds, 9)[:, 1:].any()


def test_the_summary_of_four_folds():
    scores = summarised(np.array([[1.0], [1.0], [1.0], [5.0]]))
    found = scores.mean, scores.spread, scores.standard_error, scores.lowest, scores.highest
    assert np.ravel(found).tolist() == [2, 2, 1, 1, 5]
