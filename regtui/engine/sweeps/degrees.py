"""Polynomials of every degree, from one QR. Leading axes are a batch of training sets."""

from functools import partial

import numpy as np
from numpy.polynomial.polynomial import polyvander

from regtui.engine.arrays import Mask, Matrix, Vector
from regtui.engine.models.polynomial import powers
from regtui.engine.rows import Sample
from regtui.engine.sweeps.condensed import ROWS_AT_ONCE, condensed, linear_errors
from regtui.engine.sweeps.penalties import ridge_weights

# A power of x that adds less than this share of itself to the lower ones is not determined.
_NOTHING_NEW = 1e-12
# One that adds less than this in all would need a weight so large that errors overflow.
_TINY = 1e-30


def sweep_degrees(x: Vector, y: Vector, max_degree: int, penalty: float = 0.0) -> Matrix:
    """`fit_polynomial` for every degree at once: row d holds degree d's, then zeros."""
    size, mean = max_degree + 1, y.mean(axis=-1, keepdims=True)
    triangle = _triangle(x, y - mean, max_degree, penalty)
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


def degree_errors(fits: Matrix, rows: Sample) -> Matrix:
    """The mean squared error on these rows of each row of coefficients in `fits`."""
    return linear_errors(fits, partial(powers, degree=fits.shape[-1] - 1), rows)


def orthonormal_powers(x: Vector, max_degree: int) -> Matrix:
    """Unit columns at right angles, of which the first d + 1 make any polynomial of degree d.

    They stop short of `max_degree` where the points determine no further power.
    """
    q, r = np.linalg.qr(polyvander(x, min(max_degree, len(x) - 1)))
    return np.asarray(q[:, : _determined(r, x).sum()], float)


def _triangle(x: Vector, y: Vector, degree: int, penalty: float) -> Matrix:
    """The columns 1, x, ..., x^degree and y, condensed."""
    # A penalty is one more row for each weight, which misses by √λ times that weight.
    taxes = np.sqrt(penalty) * np.diag([0.0, *np.ones(degree), 0.0])
    parts = (slice(start, start + ROWS_AT_ONCE) for start in range(0, x.shape[-1], ROWS_AT_ONCE))
    blocks = (np.concatenate([polyvander(x[..., p], degree), y[..., p, None]], -1) for p in parts)
    return condensed(np.broadcast_to(taxes, (*x.shape[:-1], *taxes.shape)), blocks)


def _determined(r: Matrix, x: Vector | None) -> Mask:
    """Which powers add something to the lower ones. Points at n different x determine n."""
    novelty = np.abs(np.diagonal(r, axis1=-2, axis2=-1))
    new = novelty > np.maximum(_NOTHING_NEW * np.linalg.norm(r, axis=-2), _TINY)
    if x is not None:
        steps = np.count_nonzero(np.diff(np.sort(x)), axis=-1, keepdims=True)
        new &= np.arange(r.shape[-1]) <= steps
    determined: Mask = np.logical_and.accumulate(new, axis=-1)
    return determined
