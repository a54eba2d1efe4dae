"""The lasso on a table: standardised features, an intercept, and a cross-validated error.

A linear model needs nothing from its rows but the sums of products of their columns. One pass
gathers those, and all that follows costs the same for a million rows as for a hundred.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from regtui.engine.arrays import Indices, Matrix, Vector
from regtui.engine.progress import Tick, silent, stage
from regtui.engine.rows import Sample
from regtui.engine.sweeps.lasso_path import LassoPath, lasso_path
from regtui.engine.validation.cross_validation import summarised
from regtui.engine.validation.error_curve import ErrorCurve, Errors

_CELLS_AT_ONCE = 500_000
# A share this small of a sum of squares is the arithmetic's, not the data's.
_ROUNDING = 1e-13


@dataclass(frozen=True, eq=False)
class Moments:
    """For some rows: their count, and the means and centred products of [features, target]."""

    rows: int
    means: Vector
    products: Matrix

    def __add__(self, other: Moments) -> Moments:
        rows, gap = self.rows + other.rows, other.means - self.means
        between = np.outer(gap, gap * (self.rows * other.rows / rows))
        means = self.means + gap * (other.rows / rows)
        return Moments(rows, means, self.products + other.products + between)


def gather(sample: Sample, rows: Indices, *, tick: Tick = silent) -> Moments:
    """The moments of these rows, taken a slice at a time so that the table is never copied."""
    size = max(1, _CELLS_AT_ONCE // sample.x.shape[1])
    total = None
    for start in range(0, len(rows), size):
        tick(start, len(rows))
        part = sample[rows[start : start + size]]
        cells = np.column_stack([part.x, part.y])
        # Measured from its first cell, a constant column is exactly 0 and stays so.
        first = cells[0].copy()
        cells -= first
        centre = cells.mean(axis=0)
        cells -= centre
        moments = Moments(len(cells), first + centre, cells.T @ cells)
        total = moments if total is None else total + moments
    assert total is not None, "moments need at least one row"
    return total


@dataclass(frozen=True, eq=False)
class TableLasso:
    """The path for features that were standardised on the rows that it was fitted to."""

    moments: Moments
    spreads: Vector
    path: LassoPath

    def errors(self, penalties: Vector, on: Moments) -> Vector:
        """For each λ, the mean squared error on the rows that `on` sums up."""
        # A row's miss is this mix of its cells, measured from the training means.
        mix = np.column_stack([self.path.at(penalties) / self.spreads, -np.ones(len(penalties))])
        scatter = ((mix @ on.products) * mix).sum(axis=1)
        errors = scatter / on.rows + (mix @ (on.means - self.moments.means)) ** 2
        rounding = _ROUNDING * (mix**2 @ on.products.diagonal()) / on.rows
        return np.where(errors > rounding, errors, 0.0)


def _standardised(moments: Moments) -> tuple[Vector, Matrix, Vector]:
    """Each feature's deviation, then XᵀX and Xᵀy once each has mean 0 and deviation 1."""
    deviations = np.sqrt(moments.products.diagonal()[:-1] / moments.rows)
    spreads = np.where(deviations > 0, deviations, 1.0)
    gram = moments.products[:-1, :-1] / spreads / spreads[:, None]
    return spreads, gram, moments.products[-1, :-1] / spreads


def fit_lasso(moments: Moments, *, tick: Tick = silent) -> TableLasso:
    """Minimise ½‖y − Xw − b‖² + λΣ|w| for every λ. The intercept b is not penalised."""
    spreads, gram, products = _standardised(moments)
    return TableLasso(moments, spreads, lasso_path(gram, products, tick=tick))


@dataclass(frozen=True, eq=False)
class TableRidge:
    """XᵀX as directions and their strengths, along each of which ridge is one division."""

    directions: Matrix
    strengths: Vector
    products: Vector

    def at(self, penalty: float) -> Vector:
        """The w that minimises ‖y − Xw − b‖² + λ‖w‖²; at λ = 0, the shortest such w."""
        return self.directions @ (self.products / (self.strengths + penalty))


def fit_ridge(moments: Moments) -> TableRidge:
    _, gram, products = _standardised(moments)
    strengths, directions = np.linalg.eigh(gram)
    reliable = strengths > _ROUNDING * strengths[-1]
    directions = directions[:, reliable]
    return TableRidge(directions, strengths[reliable], products @ directions)


@dataclass(frozen=True, eq=False)
class CrossValidation:
    """For each fold, the lasso fitted to all the other folds, and the fold itself."""

    folds: Sequence[tuple[TableLasso, Moments]]

    def errors(self, penalties: Vector) -> Matrix:
        """For each fold, its error at each λ."""
        errors = []
        for fit, held in self.folds:
            # Fewer rows make a smaller sum of squares, so λ shrinks with them to weigh the same.
            share = fit.moments.rows / (fit.moments.rows + held.rows)
            errors.append(fit.errors(share * penalties, held))
        return np.array(errors)

    def error_curve(self, whole: TableLasso, penalties: Vector) -> ErrorCurve:
        """Beside the training error of the fit to the `whole` table."""
        every = np.append(penalties, np.inf)  # with no weights left, it guesses the mean
        train, held = whole.errors(every, whole.moments), summarised(self.errors(every))
        constant, spread = Errors(train[-1], held.mean[-1]), held.standard_error[:-1]
        return ErrorCurve(penalties, True, train[:-1], held.mean[:-1], constant, spread=spread)


def cross_validate(
    sample: Sample, folds: Sequence[Indices], *, tick: Tick = silent
) -> CrossValidation:
    """Hold out each fold once. It has no say even in how the features are standardised."""
    count = len(folds)
    parts = [
        gather(sample, np.sort(fold), tick=stage(tick, place, 2 * count))
        for place, fold in enumerate(folds)
    ]
    fits = []
    for place, held in enumerate(parts):
        first, *others = (part for part in parts if part is not held)
        fit = fit_lasso(sum(others, first), tick=stage(tick, count + place, 2 * count))
        fits.append((fit, held))
    return CrossValidation(tuple(fits))
