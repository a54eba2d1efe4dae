import numpy as np
import pytest

from regtui.engine.experiments.datasets import sine_sample
from regtui.engine.experiments.learning_curve import fit_draws, learning_curve

VALIDATION = sine_sample(2000, 0.2, np.random.default_rng(99))


def noisy_sine(size, rng):
    return sine_sample(size, 0.2, rng)


def test_the_curve_is_the_median_of_separate_fits():
    drawn = []

    def recorded(size, rng):
        drawn.append(noisy_sine(size, rng))
        return drawn[-1]

    def error(train, rows):
        return np.mean((np.polyval(np.polyfit(train.x, train.y, 3), rows.x) - rows.y) ** 2)

    curve = learning_curve(fit_draws(recorded, [8, 40], 3, seed=0), VALIDATION)
    for place, size in enumerate([8, 40]):
        sets = [sample for sample in drawn if len(sample) == size]
        expected = np.median([(error(s, s), error(s, VALIDATION)) for s in sets], axis=0)
        assert [curve.train[place, 3], curve.validation[place, 3]] == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(8))
def test_more_data_cures_a_bendy_model_and_not_a_stiff_one(seed):
    few, many = learning_curve(fit_draws(noisy_sine, [12, 500], 9, seed), VALIDATION).validation
    assert few[9] > 10 * 0.2**2
    assert many[9] == pytest.approx(0.2**2, rel=0.1)
    # The best line through sin(πx) misses it by ½ − 3/π² on average.
    assert many[1] == pytest.approx(0.2**2 + 0.5 - 3 / np.pi**2, rel=0.1)


def test_a_size_gets_the_same_draws_whatever_other_sizes_there_are():
    alone, among = fit_draws(noisy_sine, [20], 2, 0), fit_draws(noisy_sine, [7, 20], 2, 0)
    np.testing.assert_array_equal(alone[0].fits, among[1].fits)
