"""Every model runs on every kind of data, and its fast sweep equals its plain definition."""

import numpy as np
import pytest
from sklearn import linear_model

from regtui.engine.experiments import datasets
from regtui.engine.models.lasso import Lasso, lasso, penalty_bound
from regtui.engine.models.neighbours import NearestNeighbours
from regtui.engine.models.network import NeuralNetwork, Recipe, train_network
from regtui.engine.models.polynomial import Polynomial, Powers
from regtui.engine.models.ridge import Ridge
from regtui.engine.models.scaling import Scaler, standardiser
from regtui.engine.rows import Sample
from regtui.engine.sweeps.folds import fold_errors
from regtui.engine.sweeps.lasso_table import fit_lasso, fit_ridge
from regtui.engine.sweeps.moments import gather
from regtui.engine.sweeps.sweep import sweep
from regtui.engine.validation.splits import in_turn, k_folds

PENALTIES = (0.0, 0.01, 1.0, 30.0, 1e4)
KM = Scaler(12.0, 10.0)
ANY_FEATURES = [
    (Ridge(), PENALTIES),
    (Ridge(intercept=False), PENALTIES),
    (Lasso(), PENALTIES),
    (Lasso(intercept=False), PENALTIES),
    (NearestNeighbours(), (1, 2, 5, 8)),
]
PAIRS = [
    *(
        (make, *model)
        for make in (datasets.sine, datasets.routes, datasets.moons)
        for model in ANY_FEATURES
    ),
    (datasets.sine, Polynomial(), (0, 1, 2, 5, 9)),
    (lambda seed: datasets.sine(4, seed=seed), Polynomial(), (3, 4, 15)),
    (lambda seed: datasets.sine(5000, seed=seed), Polynomial(), (1, 15)),
    (lambda seed: datasets.delivery(), Polynomial(KM), range(8)),
    (lambda seed: datasets.delivery(), Ridge(Powers(7, KM)), PENALTIES),
    (datasets.sine, Ridge(Powers(0, Scaler())), PENALTIES),
    (datasets.sine, Lasso(Powers(3, Scaler())), PENALTIES),
    (datasets.moons, NearestNeighbours(classify=True), range(1, 31)),
]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("make", "model", "knobs"), PAIRS)
def test_a_sweep_gives_the_fits_and_errors_of_its_plain_model(make, model, knobs, seed):
    data = make(seed=seed)
    every, new = sweep(model, data.train, knobs), data.validation
    curve = every.error_curve(data.train, new)
    for place, knob in enumerate(knobs):
        plain = model.fit(data.train, knob)
        said = plain.predict(new.x)
        assert every.fits[place].predict(new.x) == pytest.approx(said, rel=1e-5, abs=1e-7)
        assert curve.validation[place] == pytest.approx(model.error(said, new.y), rel=1e-5)
        on_train = model.error(plain.predict(data.train.x), data.train.y)
        assert curve.train[place] == pytest.approx(on_train, rel=1e-5, abs=1e-12)


@pytest.mark.parametrize("shape", [(50, 10), (12, 20)])
@pytest.mark.parametrize("penalty", [0.5, 5])
def test_coordinate_descent_agrees_with_scikit_learn_down_to_its_zeros(shape, penalty):
    rng = np.random.default_rng(0)
    x = np.column_stack([rng.normal(1, 1, shape), np.ones(shape[0])])
    y = x[:, :3] @ [3, -2, 1.5] + rng.normal(4, 1, len(x))
    ours, theirs = lasso(x, y, penalty), linear_model.LassoLars(penalty / len(y)).fit(x, y)
    assert ours.coefficients == pytest.approx([theirs.intercept_, *theirs.coef_], abs=1e-7)
    assert ((ours.weights == 0) == (abs(theirs.coef_) < 1e-12)).all()


def test_the_fits_to_a_tables_moments_are_the_plain_ones_on_standardised_columns():
    rows = datasets.routes().validation
    moments, scaled = gather(rows, np.arange(len(rows))), standardiser(rows.x)
    path, plain = fit_lasso(moments).path, Lasso(scaled).fit(rows, 500)
    assert path.at(np.array([500.0]))[0] == pytest.approx(plain.weights)
    assert fit_ridge(moments).at(500) == pytest.approx(Ridge(scaled).fit(rows, 500).weights)
    assert not Lasso(scaled).fit(rows, penalty_bound(rows.y)).weights.any()


def test_the_folds_errors_are_those_of_plain_fits_to_the_other_folds():
    rows, model = datasets.sine(30).train, Polynomial()
    folds = k_folds(30, 4, np.random.default_rng(0))
    plain = [
        [
            model.error(model.fit(rows[train], d).predict(rows.x[held]), rows.y[held])
            for d in range(9)
        ]
        for train, held in in_turn(folds)
    ]
    np.testing.assert_allclose(fold_errors(rows.x, rows.y, folds, 8), plain, rtol=1e-6)


def test_one_training_run_gives_the_network_at_every_epoch():
    data, recipe, epochs = datasets.moons(), Recipe(epochs=40, dropout=0.2), [0, 7, 39]
    run = train_network(data.train, data.validation, recipe, np.random.default_rng(3))
    curve = sweep(NeuralNetwork(recipe, 3), data.train, epochs).error_curve(
        data.train, data.validation
    )
    assert curve.validation == pytest.approx(run.error_curve().validation[epochs])
    assert curve.constant.validation == pytest.approx(np.log(2))


def test_a_constant_guess_is_the_mean_or_the_commonest_class():
    rows = Sample(np.arange(4.0), np.array([0.0, 0, 0, 1]))
    assert Ridge().constant_error(rows.y) == 3 / 16
    assert NearestNeighbours(classify=True).constant_error(rows.y) == 1 / 4
