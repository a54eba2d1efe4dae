import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, Ridge

from regtui.engine.experiments.datasets import ten_inputs
from regtui.engine.models.random_features import RandomFeatures
from regtui.engine.sweeps.sweep import sweep

DATA, DIRECTIONS = ten_inputs(40, 0.2, 0)


@pytest.mark.parametrize("width", [1, 16, 40, 400])
def test_fits_agree_with_scikit_learn_on_both_sides_of_the_peak(width):
    train, validation = (
        np.maximum(0, rows.x @ DIRECTIONS[:, :width]) / np.sqrt(width)
        for rows in (DATA.train, DATA.validation)
    )
    oracles = {0: LinearRegression(fit_intercept=False), 0.05: Ridge(0.05, fit_intercept=False)}
    for penalty, oracle in oracles.items():
        fit = RandomFeatures(DIRECTIONS, penalty).fit(DATA.train, width)
        wanted = oracle.fit(train, DATA.train.y).predict(validation)
        np.testing.assert_allclose(fit.predict(DATA.validation.x), wanted)
        assert fit.weight_norm == pytest.approx(np.linalg.norm(oracle.coef_))


def test_training_error_falls_with_width_and_is_zero_from_one_weight_per_point():
    train = sweep(RandomFeatures(DIRECTIONS), DATA.train, (1, 10, 39, 40, 41, 400)).errors(
        DATA.train
    )
    assert train[0] > train[1] > train[2] > 0
    assert train[3:].tolist() == [0, 0, 0]
