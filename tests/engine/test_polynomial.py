from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import Ridge

from regtui.engine.experiments.datasets import sine_sample
from regtui.engine.models.polynomial import evaluate, fit_polynomial, powers
from regtui.engine.rows import Sample
from regtui.engine.sweeps.degrees import degree_errors, orthonormal_powers, sweep_degrees
from regtui.engine.validation.error_curve import lowest


@pytest.mark.parametrize("penalty", [0, 1e-6, 0.1, 1e9])
def test_every_degree_agrees_with_scikit_learn(penalty):
    for seed in range(10):
        sample = sine_sample(20 + 10 * seed, 0.3, np.random.default_rng(seed))
        fits = sweep_degrees(sample.x, sample.y, 10, penalty)
        assert fits[0, 0] == pytest.approx(sample.y.mean())
        for degree in range(1, 11):
            model = Ridge(alpha=penalty, solver="svd").fit(powers(sample.x, degree), sample.y)
            expected = [model.intercept_, *model.coef_, *[0] * (10 - degree)]
            np.testing.assert_allclose(fits[degree], expected, rtol=1e-6, atol=1e-12)


@given(
    st.lists(st.tuples(st.integers(-20, 20), st.integers(-99, 99)), min_size=1, max_size=40),
)
@settings(derandomize=True, deadline=None, database=None)
def test_training_error_never_rises_with_degree(points):
    x, y = (np.array(points, float) / [20, 1]).T
    errors = degree_errors(sweep_degrees(x, y, 15), Sample(x, y))
    assert np.all(np.diff(errors) <= 1e-6 * y.var() + 1e-20)


@pytest.mark.parametrize("seed", range(30))
def test_two_points_get_the_smallest_weights_that_join_them(seed):
    sample = sine_sample(2, 0.2, np.random.default_rng(seed))
    a, b = map(Fraction, sample.x)
    gaps = [b**power - a**power for power in range(1, 16)]
    rise = Fraction(sample.y[1]) - Fraction(sample.y[0])
    shortest = [float(rise * gap / sum(g * g for g in gaps)) for gap in gaps]
    fit = fit_polynomial(sample.x, sample.y, 15)
    np.testing.assert_allclose(fit[1:], shortest, rtol=1e-7, atol=1e-12)
    np.testing.assert_allclose(evaluate(fit, sample.x), sample.y, atol=1e-9)


def test_many_rows_at_few_places_are_fitted_by_their_means():
    rng, places = np.random.default_rng(0), np.array([-1, -0.3, 0.1, 1])
    x, y = rng.choice(places, 20_000), rng.normal(size=20_000)
    fits = sweep_degrees(x, y, 15)
    means = [y[x == place].mean() for place in places]
    np.testing.assert_allclose(evaluate(fits[3:], places), [means] * 13, atol=1e-12)
    assert np.abs(fits).max() < 1
    assert orthonormal_powers(x, 15).shape == (20_000, 4)
    assert lowest(degree_errors(fits, Sample(x, y))) == 3


def test_a_constant_x_is_fitted_by_the_mean():
    fits = sweep_degrees(np.full(3, 0.7), np.array([1.0, 2.0, 6.0]), 4)
    np.testing.assert_allclose(fits, [[3, 0, 0, 0, 0]] * 5, atol=1e-12)


def test_a_set_in_a_batch_is_fitted_as_it_is_alone():
    rng = np.random.default_rng(0)
    x, y = rng.uniform(-1, 1, (2, 3, 6))
    x[1, :4] = 0.5
    alone = [sweep_degrees(xs, ys, 8) for xs, ys in zip(x, y, strict=True)]
    np.testing.assert_allclose(sweep_degrees(x, y, 8), alone, rtol=1e-7, atol=1e-9)


@pytest.mark.parametrize("rows", [1, 3, 300, 5000])
def test_degree_errors_condensed_rows_are_the_plain_mean_squared_errors(rows):
    rng = np.random.default_rng(rows)
    fits, x, y = rng.normal(size=(4, 7)), rng.uniform(-1, 1, rows), rng.normal(5, 1, rows)
    expected = [np.mean((np.polyval(fit[::-1], x) - y) ** 2) for fit in fits]
    np.testing.assert_allclose(degree_errors(fits, Sample(x, y)), expected, rtol=1e-10)


def test_rounding_never_makes_a_higher_degree_the_best():
    assert lowest(np.array([5, 1 + 1e-13, 1, 2])) == 1
    assert lowest(np.array([5, 1.001, 1, 2])) == 2


@pytest.mark.parametrize("penalty", [0, 0.1])
@pytest.mark.parametrize("unit", [1, 10, 1000])
def test_the_plain_fit_equals_the_sweep_on_x_that_nobody_scaled(unit, penalty):
    sample = sine_sample(30, 0.2, np.random.default_rng(0))
    x = unit * (sample.x + 1.5)
    swept = sweep_degrees(x, sample.y, 7, penalty)[7]
    plain = fit_polynomial(x, sample.y, 7, penalty)
    np.testing.assert_allclose(evaluate(plain, x), evaluate(swept, x), atol=1e-6)


def test_the_plain_fit_takes_a_batch_of_training_sets():
    x, y = np.random.default_rng(0).uniform(-1, 1, (2, 3, 4, 9))
    np.testing.assert_allclose(fit_polynomial(x, y, 3), sweep_degrees(x, y, 3)[..., 3, :])
