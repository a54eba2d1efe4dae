"""Bias and variance."""

import numpy as np

from regtui.engine.arrays import Matrix, Vector
from regtui.engine.experiments.datasets import sine_sample, true_sine
from regtui.engine.models.polynomial import evaluate, fit_polynomial
from regtui.practice.judging import Function, contrast, expect, fixed, number, parts, same, shown
from regtui.practice.scenery import DEGREES
from regtui.scene import Axis, Chart, Role, Series, View

_X = np.linspace(-0.9, 0.9, 25)
_TRUTH = true_sine(_X)


def _fits(degree: int, rng: np.random.Generator) -> Matrix:
    samples = (sine_sample(30, 0.3, rng) for _ in range(40))
    return np.array([evaluate(fit_polynomial(s.x, s.y, degree), _X) for s in samples])


def _answer(function: Function, fits: Matrix) -> Vector:
    bias, variance = parts(function(fits, _TRUTH), "bias_squared", "variance")
    return np.array([number(bias, "bias_squared"), number(variance, "variance")])


def check(function: Function, rng: np.random.Generator) -> str:
    line, bendy = _fits(1, fixed()), _fits(7, fixed())
    for fits in (line, bendy, _fits(2, rng), _fits(5, rng)):
        (bias, variance), gaps = _answer(function, fits), fits.mean(axis=0) - _TRUTH
        right, total = np.mean(gaps**2), np.mean((fits - _TRUTH) ** 2)
        slips = {
            "Your bias compares each fit with the truth, so it holds the variance too. Compare "
            "the average fit.": total,
            "Your average is one number for all x. Take a mean for each column: axis=0.": (
                np.mean((fits.mean() - _TRUTH) ** 2)
            ),
            "You squared the bias after taking its mean, when the gaps had cancelled out.": (
                gaps.mean() ** 2
            ),
        }
        expect(bias, right, slips, f"Bias squared should be {contrast(right, bias)}.")
        right = fits.var(axis=0).mean()
        slips = {
            "Your variance measures from the truth. Measure from the average fit.": total,
            "Your variance mixes all the x together, so it counts the shape of the curve. Measure "
            "from the average fit.": fits.var(),
        }
        if not same(variance, fits.var(axis=0, ddof=1).mean()):
            otherwise = f"Variance should be {contrast(right, variance)}."
            expect(variance, right, slips, otherwise)
    (stiff_bias, stiff_variance), (bias, variance) = (_answer(function, f) for f in (line, bendy))
    return (
        f"A line has bias squared {shown(stiff_bias)} and variance {shown(stiff_variance)}. "
        f"Degree 7 has {shown(bias)} and {shown(variance)}."
    )


def chart(function: Function) -> View:
    bias, variance = np.array([_answer(function, _fits(d, fixed())) for d in DEGREES]).T
    series = [
        Series("bias²", Role.FIRST, DEGREES, bias, "joined"),
        Series("variance", Role.SECOND, DEGREES, variance, "joined"),
    ]
    return Chart("parts", "error by cause", Axis(1, 7, "degree", whole=True), Axis(0, 0.2), series)
