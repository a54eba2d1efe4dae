"""A polynomial is a weighted sum of the powers of x. Scale x to about ±1 first."""

from dataclasses import dataclass, field

import numpy as np
from numpy.polynomial.polynomial import polyvander

from regtui.engine.arrays import Matrix, Vector
from regtui.engine.models.linear import LinearModel
from regtui.engine.models.model import Model
from regtui.engine.models.scaling import Scaler
from regtui.engine.rows import Sample

_TINY = 1e-30


def powers(x: Vector, degree: int) -> Matrix:
    """The features x, x², ..., x^degree, along a new last axis."""
    return np.asarray(polyvander(x, degree)[..., 1:], float)


def fit_polynomial(x: Vector, y: Vector, degree: int, penalty: float = 0.0) -> Vector:
    """Coefficients c that minimise Σ(y − c₀ − c₁x − c₂x² − ...)² + λ(c₁² + c₂² + ...).

    Where several fit equally well, these have the smallest c₁² + c₂² + ...
    """
    if x.ndim > 1:  # a row for each of several training sets
        return np.array([fit_polynomial(*one, degree, penalty) for one in zip(x, y, strict=True)])
    features = powers(x, degree)
    centre, mean = features.mean(axis=0), y.mean()
    # Least squares, where the penalty is one more row for each weight, that wants it to be 0.
    rows = np.vstack([features - centre, np.sqrt(penalty) * np.eye(degree)])
    wanted = np.append(y - mean, np.zeros(degree))
    # If only one fit is best, units cannot change it, and these keep x⁹ from drowning x.
    one_best = penalty > 0 or degree < len(np.unique(x))
    units = np.abs(rows).max(axis=0, initial=_TINY) if one_best else 1
    weights = np.linalg.lstsq(rows / units, wanted, rcond=None)[0] / units
    return np.append(mean - centre @ weights, weights)


def evaluate(coefficients: Matrix, x: Vector) -> Matrix:
    """The polynomial's value at each x; for rows of coefficients, a row of values each."""
    values: Matrix = coefficients @ polyvander(x, coefficients.shape[-1] - 1).swapaxes(-1, -2)
    return values


@dataclass(frozen=True)
class Powers:
    """The features of a polynomial in x, which is scaled first."""

    degree: int
    scale: Scaler

    def __call__(self, x: Vector) -> Matrix:
        return powers(self.scale(x), self.degree)


@dataclass(frozen=True)
class Polynomial(Model[LinearModel]):
    """The knob is the degree."""

    scale: Scaler = field(default_factory=Scaler)

    def fit(self, rows: Sample, knob: float) -> LinearModel:
        return self.with_coefficients(fit_polynomial(self.scale(rows.x), rows.y, int(knob)))

    def with_coefficients(self, coefficients: Vector) -> LinearModel:
        intercept, weights = float(coefficients[0]), coefficients[1:]
        return LinearModel(weights, intercept, Powers(len(weights), self.scale))
