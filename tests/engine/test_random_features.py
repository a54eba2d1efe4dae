import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, Ridge

from regtui.engine.experiments.double_descent import draw_problem, fit_width, sweep_widths

PROBLEM = draw_problem(40, 0.2, np.random.default_rng(0))


@pytest.mark.parametrize("width", [1, 16, 40, 400])
def test_fits_agree_with_scikit_learn_on_both_sides_of_the_peak(width):
    train, validation = (
        np.maximum(0, rows.x @ PROBLEM.directions[:, :width]) / np.sqrt(width)
        for rows in (PROBLEM.train, PROBLEM.validation)
    )
    fits = fit_width(PROBLEM, width, np.array([0, 0.05]))
    models = LinearRegression(fit_intercept=False), Ridge(0.05, fit_intercept=False)
    for model, said, norm in zip(
        models, fits.validation_predictions, fits.weight_norm, strict=True
    ):
        np.testing.assert_allclose(said, model.fit(train, PROBLEM.train.y).predict(validation))
        assert norm == pytest.approx(np.linalg.norm(model.coef_))


def test_training_error_falls_with_width_and_is_zero_from_one_weight_per_point():
    (sweep,) = sweep_widths(PROBLEM, (1, 10, 39, 40, 41, 400), np.array([0.0]))
    assert sweep.train[0] > sweep.train[1] > sweep.train[2] > 0
    assert sweep.train[3:].tolist() == [0, 0, 0]
