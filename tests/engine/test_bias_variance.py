import numpy as np
import pytest

from regtui.engine.experiments.bias_variance import JUDGED_AT, decompose, training_sets


def parts(points=30, noise=0.3, penalty=0.0, seed=0, max_degree=5):
    sets = training_sets(300, points, noise, np.random.default_rng(seed))
    return decompose(sets, noise, max_degree, penalty)


def test_the_parts_add_up_to_the_error_of_separate_fits_on_noisy_points():
    rng = np.random.default_rng(1)
    sets = training_sets(300, 30, 0.3, rng)
    fits = [np.polyval(np.polyfit(x, y, 3), JUDGED_AT) for x, y in zip(sets.x, sets.y, strict=True)]
    misses = fits - np.sin(np.pi * JUDGED_AT)
    found = decompose(sets, 0.3, 3)
    assert found.bias_squared[3] + found.variance[3] == pytest.approx(np.mean(misses**2))
    noisy = misses - rng.normal(0, 0.3, misses.shape)
    assert found.curve.validation[3] == pytest.approx(np.mean(noisy**2), rel=0.03)


@pytest.mark.parametrize("seed", range(10))
def test_more_data_lowers_variance_but_not_bias(seed):
    few, many = parts(30, seed=seed, max_degree=1), parts(300, seed=seed, max_degree=1)
    assert many.variance[1] < few.variance[1] / 5
    assert many.bias_squared[1] == pytest.approx(few.bias_squared[1], rel=0.1)


@pytest.mark.parametrize("seed", range(10))
def test_a_penalty_trades_variance_for_bias(seed):
    free, taxed = parts(seed=seed), parts(penalty=0.1, seed=seed)
    assert taxed.variance[5] < free.variance[5]
    assert taxed.bias_squared[5] > free.bias_squared[5]


def test_a_huge_penalty_flattens_every_degree():
    flat = parts(penalty=1e9)
    np.testing.assert_allclose(flat.curve.validation, flat.curve.validation[0], rtol=1e-6)


def test_only_wild_fits_hide_their_bias():
    hidden = parts(max_degree=12).bias_is_hidden
    assert not hidden[:6].any()
    assert hidden[9:].all()
