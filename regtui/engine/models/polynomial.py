"""Polynomials in one variable. Scale x to about ±1 first, or its powers lose their digits.

Leading axes of `x` and `y` are a batch of separate training sets.
"""

from __future__ import annotations

import numpy as np
from numpy.polynomial.polynomial import polyvander

from regtui.engine.arrays import Mask, Matrix, Vector
from regtui.engine.models.linear import LinearModel, ridge_weights
from regtui.engine.validation.scores import mean_squared_errors

# A power of x that adds less than this share of itself to the lower ones is not determined.
_NOTHING_NEW = 1e-12
# One that adds less than this in all would need a weight so large that errors overflow.
_TINY = 1e-30
_ROWS_AT_ONCE = 2048


def powers(x: Vector, degree: int) -> Matrix:
    """The features x, x², ..., x^degree, along a new last axis."""
    return np.asarray(polyvander(x, degree)[..., 1:], float)


def fit_polynomial(x: Vector, y: Vector, degree: int, penalty: float = 0.0) -> Vector:
    """Coefficients c that minimise Σ(y − c₀ − c₁x − c₂x² − ...)² + λ(c₁² + c₂² + ...).

    Where several fit equally well, these have the smallest c₁² + c₂² + ...
    """
    return sweep_degrees(x, y, degree, penalty)[..., degree, :]


def sweep_degrees(x: Vector, y: Vector, max_degree: int, penalty: float = 0.0) -> Matrix:
    """`fit_polynomial` for every degree at once: row d holds degree d's, then zeros."""
    size, mean = max_degree + 1, y.mean(axis=-1, keepdims=True)
    triangle = _condensed(x, y - mean, max_degree, penalty)
    r, targets = triangle[..., :size, :size], triangle[..., :size, size]
    known = _determined(r, None if penalty else x)
    solved = int(known.sum(axis=-1).min())

    # QR has made each power orthogonal to the lower ones. Raising the degree then adds one
    # term and leaves the others alone, so a running sum gives every degree.
    fits = np.zeros((*x.shape[:-1], size, size))
    terms = np.linalg.inv(r[..., :solved, :solved]) * targets[..., None, :solved]
    fits[..., :solved, :solved] = np.cumsum(terms, axis=-1).swapaxes(-1, -2)

    # Past that, the points leave a choice. Row 0 of R alone holds the intercept.
    r = r * known[..., None]
    rest = slice(1, max(2, known.sum(axis=-1).max()))
    for degree in range(solved, size):
        used = slice(1, degree + 1)
        weights = ridge_weights(r[..., rest, used], targets[..., rest], np.zeros(1))[..., 0, :]
        fits[..., degree, used] = weights
        fits[..., degree, 0] = -(r[..., 0, used] * weights).sum(axis=-1) / r[..., 0, 0]
    fits[..., 0] += mean
    return fits


def errors_on(fits: Matrix, x: Vector, y: Vector) -> Matrix:
    """The mean squared error on these points of each row of coefficients in `fits`."""
    size, mean = fits.shape[-1], y.mean()
    triangle = _condensed(x, y - mean, size - 1)
    predictions = (fits - mean * np.eye(size)[0]) @ triangle[:, :size].T
    return mean_squared_errors(predictions, triangle[:, size]) * (len(triangle) / len(y))


def simplest_best(errors: Vector) -> int:
    """The place of the least error. Of several that differ only by rounding, the first."""
    return int(np.argmax(errors <= errors.min() * (1 + 1e-9)))


def orthonormal_powers(x: Vector, max_degree: int) -> Matrix:
    """Unit columns at right angles, of which the first d + 1 make any polynomial of degree d.

    They stop short of `max_degree` where the points determine no further power.
    """
    q, r = np.linalg.qr(polyvander(x, min(max_degree, len(x) - 1)))
    return np.asarray(q[:, : _determined(r, x).sum()], float)


def evaluate(coefficients: Matrix, x: Vector) -> Matrix:
    """The polynomial's value at each x; for rows of coefficients, a row of values each."""
    values: Matrix = coefficients @ polyvander(x, coefficients.shape[-1] - 1).swapaxes(-1, -2)
    return values


def as_model(coefficients: Vector) -> LinearModel:
    """The polynomial as a linear model on `powers(x, degree)`."""
    return LinearModel(coefficients[1:], float(coefficients[0]))


def _condensed(x: Vector, y: Vector, degree: int, penalty: float = 0.0) -> Matrix:
    """R from the QR of the columns 1, x, ..., x^degree, y.

    Q only rotates, so every polynomial has the same sum of squared misses on the few rows of
    R as on all the points.
    """
    # A penalty is one more row for each weight, which misses by √λ times that weight.
    taxes = np.sqrt(penalty) * np.diag([0.0, *np.ones(degree), 0.0])
    triangle = np.broadcast_to(taxes, (*x.shape[:-1], *taxes.shape))
    for start in range(0, x.shape[-1], _ROWS_AT_ONCE):
        block = slice(start, start + _ROWS_AT_ONCE)
        rows = np.concatenate([polyvander(x[..., block], degree), y[..., block, None]], axis=-1)
        triangle = np.asarray(np.linalg.qr(np.concatenate([rows, triangle], axis=-2), mode="r"))
    return triangle


def _determined(r: Matrix, x: Vector | None) -> Mask:
    """Which powers add something to the lower ones. Points at n different x determine n."""
    novelty = np.abs(np.diagonal(r, axis1=-2, axis2=-1))
    new = novelty > np.maximum(_NOTHING_NEW * np.linalg.norm(r, axis=-2), _TINY)
    if x is not None:
        steps = np.count_nonzero(np.diff(np.sort(x)), axis=-1, keepdims=True)
        new &= np.arange(r.shape[-1]) <= steps
    determined: Mask = np.logical_and.accumulate(new, axis=-1)
    return determined
