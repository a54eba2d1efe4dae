"""The lasso and ridge on a table: standardised features, an intercept, and a cross-validated
error. Both are fitted to the table's moments, so no λ has to read its rows again."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np

from regtui.engine.arrays import Indices, Matrix, Vector
from regtui.engine.progress import Tick, silent, stage
from regtui.engine.rows import Sample
from regtui.engine.sweeps.lasso_path import LassoPath, WideGram, lasso_path
from regtui.engine.sweeps.moments import Moments, gather
from regtui.engine.validation.cross_validation import summarised
from regtui.engine.validation.error_curve import ErrorCurve, Errors

# A share this small of a sum of squares is the arithmetic's, not the data's.
_ROUNDING = 1e-13


@dataclass(frozen=True, eq=False)
class TableFit(ABC):
    """The fit at every λ, to features that were standardised on the rows that it learnt from."""

    rows: int
    means: Vector
    """Of the features, and last of the target."""
    spreads: Vector

    @abstractmethod
    def weights(self, penalties: Vector) -> Matrix:
        """A row of weights for each λ."""

    def as_for(self, rows: int, penalties: Vector) -> Vector:
        """The λ that stands here for each λ on a table of this many rows."""
        return penalties

    def errors(self, penalties: Vector, on: Moments) -> Vector:
        """For each λ, the mean squared error on the rows that `on` sums up."""
        # A row's miss is this mix of its cells, measured from the training means.
        mix = np.column_stack([self.weights(penalties) / self.spreads, -np.ones(len(penalties))])
        errors = on.scatter(mix) / on.rows + (mix @ (on.means - self.means)) ** 2
        rounding = _ROUNDING * (mix**2 @ on.squares) / on.rows
        return np.where(errors > rounding, errors, 0.0)


@dataclass(frozen=True, eq=False)
class TableLasso(TableFit):
    path: LassoPath

    def weights(self, penalties: Vector) -> Matrix:
        return self.path.at(penalties)

    def as_for(self, rows: int, penalties: Vector) -> Vector:
        """Fewer rows make a smaller sum of squares, so λ shrinks with them to weigh the same.
        scikit-learn's alpha, λ / rows, is then the same in every fold."""
        return self.rows / rows * penalties


def fit_lasso(moments: Moments, *, tick: Tick = silent) -> TableLasso:
    """Minimise ½‖y − Xw − b‖² + λΣ|w| for every λ. The intercept b is not penalised."""
    path = lasso_path(*moments.standardised(), tick=tick)
    return TableLasso(moments.rows, moments.means, moments.spreads, path)


@dataclass(frozen=True, eq=False)
class TableRidge(TableFit):
    """XᵀX as directions and their strengths, along each of which ridge is one division."""

    directions: Matrix
    strengths: Vector
    products: Vector

    def weights(self, penalties: Vector) -> Matrix:
        return (self.products / (self.strengths + penalties[:, None])) @ self.directions.T

    def at(self, penalty: float) -> Vector:
        return np.asarray(self.weights(np.array([penalty]))[0])


def fit_ridge(moments: Moments, *, tick: Tick = silent) -> TableRidge:
    """Minimise ‖y − Xw − b‖² + λ‖w‖² for every λ; at λ = 0, with the shortest such w."""
    tick(0, 1)
    gram, products = moments.standardised()
    if isinstance(gram, WideGram):
        directions, lengths, _ = np.linalg.svd(gram.x.T, full_matrices=False)
        strengths = lengths**2
    else:
        strengths, directions = np.linalg.eigh(gram)
    reliable = strengths > _ROUNDING * strengths.max()
    directions = directions[:, reliable]
    scaling = moments.rows, moments.means, moments.spreads
    return TableRidge(*scaling, directions, strengths[reliable], products @ directions)


@dataclass(frozen=True, eq=False)
class CrossValidation:
    """For each fold, the fit that was made without it, and the fold itself."""

    folds: Sequence[tuple[TableFit, Moments]]

    def error_curve(self, whole: TableFit, moments: Moments, penalties: Vector) -> ErrorCurve:
        """Beside the training error of the fit to the `whole` table, whose `moments` these are."""
        every = np.append(penalties, np.inf)  # with no weights left, it guesses the mean
        errors = [fit.errors(fit.as_for(whole.rows, every), fold) for fit, fold in self.folds]
        train, held = whole.errors(every, moments), summarised(np.array(errors))
        constant, spread = Errors(train[-1], held.mean[-1]), held.standard_error[:-1]
        return ErrorCurve(penalties, True, train[:-1], held.mean[:-1], constant, spread=spread)


def cross_validate(
    sample: Sample,
    folds: Sequence[Indices],
    fit: Callable[..., TableFit] = fit_lasso,
    *,
    onward: bool = False,
    tick: Tick = silent,
) -> CrossValidation:
    """Hold out each fold once. It has no say even in how the features are standardised.

    With `onward` they are stretches of time, and each is judged by a fit to the earlier ones.
    """
    count = len(folds)
    parts = [
        gather(sample, np.sort(fold), tick=stage(tick, place, 2 * count))
        for place, fold in enumerate(folds)
    ]
    fits = []
    for place in range(1 if onward else 0, count):
        others = parts[:place] if onward else parts[:place] + parts[place + 1 :]
        together = reduce(lambda some, more: some + more, others)
        fits.append((fit(together, tick=stage(tick, count + place, 2 * count)), parts[place]))
    return CrossValidation(tuple(fits))
