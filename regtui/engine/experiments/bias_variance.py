"""Bias and variance: fit the same model to many training sets, and compare the fits."""

from dataclasses import dataclass

import numpy as np

from regtui.engine.arrays import Mask, Matrix, Vector
from regtui.engine.experiments.datasets import true_sine
from regtui.engine.models.polynomial import evaluate
from regtui.engine.rows import Sample
from regtui.engine.sweeps.degrees import sweep_degrees
from regtui.engine.validation.error_curve import ErrorCurve, Errors

JUDGED_AT: Vector = np.linspace(-0.95, 0.95, 60)


@dataclass(frozen=True, eq=False)
class Decomposition:
    """`predictions[set, degree, place]`, and the parts of the error `_at[degree, place]`."""

    predictions: Matrix
    bias_squared_at: Matrix
    variance_at: Matrix
    noise_variance: float
    curve: ErrorCurve
    """By degree: the mean training error, and the error to expect on a new noisy point."""

    @property
    def bias_squared(self) -> Vector:
        return np.asarray(self.bias_squared_at.mean(axis=-1), float)

    @property
    def variance(self) -> Vector:
        return np.asarray(self.variance_at.mean(axis=-1), float)

    @property
    def bias_is_hidden(self) -> Mask:
        """Where wild fits swamp the estimate of bias².

        The mean of n fits has 1/n of their variance, and that gets counted as bias².
        """
        wobble = self.variance / len(self.predictions)
        return (self.variance > self.noise_variance) & (self.bias_squared < 3 * wobble)


def training_sets(sets: int, points: int, noise: float, rng: np.random.Generator) -> Sample:
    """Noisy points of the sine: a row of `x` and of `y` for each training set."""
    x, scatter = np.empty((2, sets, points))
    for row in range(sets):
        x[row] = rng.uniform(-1, 1, points)
        scatter[row] = rng.normal(0, noise, points)
    return Sample(x, true_sine(x) + scatter)


def decompose(sets: Sample, noise: float, max_degree: int, penalty: float = 0.0) -> Decomposition:
    """Bias is how far the mean fit is from the truth; variance, how far each is from the mean."""
    fits, truth = sweep_degrees(sets.x, sets.y, max_degree, penalty), true_sine(JUDGED_AT)
    predictions = evaluate(fits, JUDGED_AT)
    bias_squared, variance = (predictions.mean(axis=0) - truth) ** 2, predictions.var(axis=0)
    curve = ErrorCurve(
        np.arange(max_degree + 1),
        knob_stiffens=False,
        train=((evaluate(fits, sets.x) - sets.y[:, None]) ** 2).mean(axis=(0, 2)),
        validation=bias_squared.mean(axis=1) + variance.mean(axis=1) + noise**2,
        constant=Errors(float(sets.y.var(axis=1).mean()), float(truth.var()) + noise**2),
        noise=Errors(noise**2, noise**2),
    )
    return Decomposition(predictions, bias_squared, variance, noise**2, curve)
