import numpy as np
import pytest
from sklearn.linear_model import LassoLars, Ridge
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from regtui.engine.rows import Sample
from regtui.engine.sweeps.lasso_table import cross_validate, fit_lasso, fit_ridge
from regtui.engine.sweeps.moments import gather
from regtui.engine.validation.splits import in_turn, k_folds


def rows_of(seed, rows=60, columns=6):
    rng = np.random.default_rng(seed)
    z = rng.normal(size=(rows, columns))
    x = z * 10.0 ** rng.integers(-2, 4, columns) + 1000 * rng.normal(size=columns)
    x[:, -1] = np.arange(rows) == 3  # constant once its one row is held out
    return Sample(x, 50 + z[:, :3] @ [3, -2, 1] + rng.normal(size=rows))


def moments_of(sample):
    return gather(sample, np.arange(len(sample)))


def test_slices_add_up_to_the_moments_of_the_whole(monkeypatch):
    monkeypatch.setattr("regtui.engine.sweeps.moments._CELLS_AT_ONCE", 42)
    sample = rows_of(0)
    cells, moments = np.column_stack([sample.x, sample.y]), moments_of(sample)
    np.testing.assert_allclose(moments.means, cells.mean(axis=0))
    np.testing.assert_allclose(moments.products / 60, np.cov(cells.T, bias=True))


@pytest.mark.parametrize("shape", [(60, 6), (15, 25), (15, 80)])
@pytest.mark.parametrize("seed", range(3))
def test_fits_and_errors_are_those_of_a_scikit_learn_pipeline(seed, shape):
    sample, penalty = rows_of(seed, *shape), np.array([4.0])
    moments, folds = moments_of(sample), k_folds(len(sample), 5, np.random.default_rng(seed))
    model = make_pipeline(StandardScaler(), LassoLars(alpha=4 / len(sample)))
    lasso = fit_lasso(moments)

    missed = model.fit(sample.x, sample.y).predict(sample.x) - sample.y
    np.testing.assert_allclose(lasso.path.at(penalty)[0], model[-1].coef_, atol=1e-7)
    assert lasso.errors(penalty, moments)[0] == pytest.approx(np.mean(missed**2))

    scores = cross_val_score(
        model, sample.x, sample.y, cv=list(in_turn(folds)), scoring="neg_mean_squared_error"
    )
    curve = cross_validate(sample, folds).error_curve(lasso, moments, penalty)
    assert curve.validation[0] == pytest.approx(-scores.mean())
    assert curve.spread[0] == pytest.approx(scores.std(ddof=1) / np.sqrt(5))

    ridge = make_pipeline(StandardScaler(), Ridge(alpha=4)).fit(sample.x, sample.y)
    np.testing.assert_allclose(fit_ridge(moments).at(4), ridge[-1].coef_, atol=1e-7)


def test_an_exact_fit_has_an_error_of_exactly_zero():
    x = rows_of(0).x
    moments = moments_of(Sample(x, x[:, 0] / 3 + x[:, 1]))
    assert fit_lasso(moments).errors(np.array([0.0]), moments).tolist() == [0]


def test_unpenalised_ridge_shares_a_weight_between_copies():
    x = np.random.default_rng(0).normal(size=20)
    weights = fit_ridge(moments_of(Sample(np.column_stack([x, x]), 2 * x))).at(0)
    np.testing.assert_allclose(weights, [x.std(), x.std()])
