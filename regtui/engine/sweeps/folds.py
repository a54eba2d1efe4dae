"""Cross-validation of polynomials: score every row with a fit that never saw it."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from regtui.engine.arrays import Indices, Matrix, Vector
from regtui.engine.models.scaling import unit_range
from regtui.engine.progress import Tick, silent
from regtui.engine.rows import Sample
from regtui.engine.sweeps.degrees import degree_errors, orthonormal_powers, sweep_degrees
from regtui.engine.validation.splits import onward

# The shortcuts divide by the share of the fit that the other rows pin down. Below this share
# they would lose digits, so the fold is refitted. That is at most one fold for each weight.
_LEAST_SHARE = 1e-6
_ROWS_AT_ONCE = 20_000


def held_out_errors(x: Vector, y: Vector, fold: Indices, max_degree: int) -> Vector:
    """Fit every degree to the rows outside `fold`, and score each on the rows inside it."""
    fits = sweep_degrees(np.delete(x, fold), np.delete(y, fold), max_degree)
    return degree_errors(fits, Sample(x[fold], y[fold]))


def leave_one_out_errors(x: Vector, y: Vector, max_degree: int, *, tick: Tick = silent) -> Matrix:
    """`held_out_errors` for each row on its own, from a single fit to all the rows.

    A row's leverage h is how hard it pulls the fit toward itself. Without that row, the fit
    would miss it by exactly its present miss divided by 1 − h.
    """
    basis = orthonormal_powers(x, max_degree)
    errors = np.empty((max_degree + 1, len(y)))
    miss, leverage = y - y.mean(), np.zeros(len(y))
    for degree, direction in enumerate(basis.T):
        tick(degree, max_degree + 1)
        miss -= direction * (direction @ miss)
        leverage += direction**2
        errors[degree] = (miss / np.maximum(1 - leverage, _LEAST_SHARE)) ** 2
    errors[basis.shape[1] :] = errors[basis.shape[1] - 1]
    for row in np.flatnonzero(1 - leverage < _LEAST_SHARE):
        tick(max_degree, max_degree + 1)
        errors[:, row] = held_out_errors(x, y, np.array([row]), max_degree)
    return _without_rounding(errors.T, y)


def fold_errors(
    x: Vector, y: Vector, folds: Sequence[Indices], max_degree: int, *, tick: Tick = silent
) -> Matrix:
    """`held_out_errors` for each fold, in time that does not multiply rows by folds."""
    basis, centred = orthonormal_powers(x, max_degree), y - y.mean()
    size, totals = basis.shape[1], centred @ basis
    errors, done = np.empty((len(folds), max_degree + 1)), 0
    for batch in _batches(folds):
        tick(done, len(folds))
        # Over all the rows QᵀQ = I and Qᵀy = totals. Take away each fold's part of both.
        q, held = basis[batch], centred[batch][:, None, :]
        overlap = np.eye(size) - q.swapaxes(1, 2) @ q
        shaky = np.linalg.eigvalsh(overlap)[:, 0] < _LEAST_SHARE
        overlap[shaky] = np.eye(size)
        # Cholesky sets the columns at right angles again on the other rows, lowest degree
        # first, so here too a running sum gives every degree.
        upright = np.linalg.inv(np.linalg.cholesky(overlap))
        weights = upright @ (totals - held @ q).swapaxes(1, 2)
        predictions = np.cumsum(weights * (upright @ q.swapaxes(1, 2)), axis=1)
        errors[done : done + len(batch), :size] = ((predictions - held) ** 2).mean(axis=2)
        errors[done : done + len(batch), size:] = errors[done : done + len(batch), size - 1, None]
        for place in np.flatnonzero(shaky):
            tick(done + int(place), len(folds))
            errors[done + place] = held_out_errors(x, y, batch[place], max_degree)
        done += len(batch)
    return _without_rounding(errors, y)


def onward_errors(
    x: Vector, y: Vector, blocks: Sequence[Indices], max_degree: int, *, tick: Tick = silent
) -> Matrix:
    """For each block but the first, every degree's error on it when fitted to the earlier ones."""
    errors = list[Vector]()
    for earlier, block in onward(blocks):
        tick(len(errors), len(blocks) - 1)
        # The first blocks may hold only a short stretch of x, where high powers look alike.
        scale = unit_range(x[earlier], x)
        fits = sweep_degrees(scale(x[earlier]), y[earlier], max_degree)
        errors.append(degree_errors(fits, Sample(scale(x[block]), y[block])))
    return _without_rounding(np.array(errors), y)


def _without_rounding(errors: Matrix, y: Vector) -> Matrix:
    """An error too small to show beside the variance of y is the arithmetic's, not the fit's."""
    errors[errors < np.finfo(float).eps * y.var()] = 0
    return errors


def _batches(folds: Sequence[Indices]) -> Iterator[Indices]:
    """Folds of one size, a few at a time, as the rows of an array."""
    for size, group in groupby(folds, len):
        alike, step = list(group), max(1, _ROWS_AT_ONCE // size)
        for start in range(0, len(alike), step):
            yield np.array(alike[start : start + step])
