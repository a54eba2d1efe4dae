"""Curves of a known shape, under noise, get that shape's name."""

import numpy as np
import pytest

from regtui.engine.validation.course import change_since, course, jitter

SHAPES = [
    ("level", lambda t: 0.5 + np.exp(-15 * t)),
    ("improving", lambda t: 1 - 0.6 * t),
    ("worsened", lambda t: 0.4 + np.exp(-12 * t) + 0.5 * t),
    ("worsened", lambda t: 0.4 + np.exp(-12 * t) + np.exp(60 * (t - 0.8))),
]


def noisy(curve, checks, noise, seed):
    return curve(np.linspace(0, 1, checks)) + np.random.default_rng(seed).normal(0, noise, checks)


@pytest.mark.parametrize("noise", [0.001, 0.03])
@pytest.mark.parametrize("checks", [50, 2000])
@pytest.mark.parametrize(("shape", "curve"), SHAPES)
def test_noise_rarely_hides_the_shape(shape, curve, checks, noise):
    found = [course(noisy(curve, checks, noise, seed)).shape for seed in range(20)]
    assert found.count(shape) >= 18


def lingering(rng, checks):
    """Noise of deviation 1 in which each value keeps half of the one before."""
    return np.convolve(rng.normal(size=checks + 19), 0.5 ** np.arange(20), "valid") * 0.75**0.5


@pytest.mark.parametrize("checks", [20, 50, 300])
@pytest.mark.parametrize(
    "noise",
    [lambda rng, n: rng.normal(size=n), lambda rng, n: rng.standard_t(3, n), lingering],
    ids=["plain", "spiky", "lingering"],
)
def test_a_flat_noisy_log_is_rarely_said_to_worsen(noise, checks):
    rng = np.random.default_rng(0)
    found = [course(0.5 + 0.02 * noise(rng, checks)).shape for _ in range(100)]
    assert found.count("worsened") <= 4


@pytest.mark.parametrize("checks", [15, 30, 100])
@pytest.mark.parametrize("lowest", [0.1, 0.5, 0.7])
def test_the_bend_of_a_smooth_curve_is_not_taken_for_noise(lowest, checks):
    assert course(noisy(lambda t: 0.3 + (t - lowest) ** 2, checks, 0.002, 0)).shape == "worsened"


def test_a_sudden_lasting_jump_is_not_taken_for_noise():
    assert course(noisy(lambda t: 0.3 + 0.3 * (t > 0.85), 50, 0.004, 0)).shape == "worsened"


@pytest.mark.parametrize("last", [2, 5, 8])
def test_a_jump_in_a_short_log_does_not_pass_for_its_noise(last):
    losses = noisy(SHAPES[0][1], 20, 0.01, 0)
    losses[-last:] += 0.4
    found = course(losses)
    assert (found.shape, found.collapse) == ("worsened", None)


@pytest.mark.parametrize("checks", [20, 80])
def test_a_climb_is_not_hidden_by_the_noise_that_grows_with_it(checks):
    rng, rise = np.random.default_rng(0), np.linspace(0, 1.5, checks)
    found = [course(0.5 + rise * rng.lognormal(0, 0.4, checks)).shape for _ in range(50)]
    assert found.count("worsened") >= 45


def test_the_turn_lies_near_the_true_minimum():
    lowest = np.log(24) / 12  # where the slope of exp(−12t) + t/2 is 0
    assert course(noisy(SHAPES[2][1], 1000, 0.01, 0)).turn == pytest.approx(1000 * lowest, abs=80)


def test_a_lucky_dip_long_before_the_turn_is_not_the_turn():
    losses = np.abs(np.linspace(-1, 0.5, 151)) + 1
    losses[10] = 0.5
    assert course(losses).turn == 100


def test_one_spike_at_the_end_is_no_trend():
    losses = noisy(SHAPES[0][1], 100, 0.01, 0)
    losses[-1] = 5
    assert course(losses).shape == "level"


@pytest.mark.parametrize(
    ("losses", "shape", "turn"),
    [
        ([1], "short", 0),
        ([1, 1, 1, 1], "level", 0),
        ([0, 0, 0], "level", 0),
        ([1, 0.5, 0.6, 0.7], "worsened", 1),
        ([1, 0.5, 2, 900], "worsened", 1),
        ([1, 0.5, np.inf, np.nan], "diverged", 2),
        ([1, np.nan, 0.8, 0.6, 0.4], "improving", 4),
    ],
)
def test_small_runs_are_named_as_one_would_by_eye(losses, shape, turn):
    found = course(np.array(losses, float))
    assert (found.shape, found.turn) == (shape, turn)


def test_jitter_is_the_deviation_of_the_noise_whatever_the_trend():
    assert jitter(noisy(lambda t: 9 * t, 20_000, 0.1, 0)) == pytest.approx(0.1, rel=0.03)


def test_a_training_curve_that_ends_before_the_turn_says_nothing():
    curve = np.arange(4.0), np.array([4.0, 3, 2, 1])
    assert change_since(*curve, 1) == (3, 1)
    assert change_since(*curve, 3) is None
