"""Bias and variance: fit the same model to many training sets, and compare the fits."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from regtui.engine.arrays import Mask, Matrix, Vector
from regtui.engine.experiments.datasets import true_sine
from regtui.engine.models.polynomial import evaluate, sweep_degrees
from regtui.engine.rows import Sample

JUDGED_AT: Vector = np.linspace(-0.95, 0.95, 60)


@dataclass(frozen=True, eq=False)
class Decomposition:
    """`predictions[set, degree, place]`, and the parts of the error `_at[degree, place]`."""

    predictions: Matrix
    bias_squared_at: Matrix
    variance_at: Matrix
    noise_variance: float

    @property
    def bias_squared(self) -> Vector:
        return np.asarray(self.bias_squared_at.mean(axis=-1), float)

    @property
    def variance(self) -> Vector:
        return np.asarray(self.variance_at.mean(axis=-1), float)

    @property
    def total(self) -> Vector:
        """The mean squared error to expect on a new noisy point."""
        return self.bias_squared + self.variance + self.noise_variance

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
    predictions = evaluate(sweep_degrees(sets.x, sets.y, max_degree, penalty), JUDGED_AT)
    bias = predictions.mean(axis=0) - true_sine(JUDGED_AT)
    return Decomposition(predictions, bias**2, predictions.var(axis=0), noise**2)
