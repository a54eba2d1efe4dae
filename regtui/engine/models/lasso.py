"""The lasso: least squares, with a penalty on the sizes of the weights (L1)."""

import numpy as np

from regtui.engine.arrays import Matrix, Vector
from regtui.engine.models.linear import LinearModel, PenalisedModel, centres

_MOST_ROUNDS = 100_000
_SETTLED = 1e-12


def soft_threshold(values: Vector, penalty: float) -> Vector:
    """Move each value λ toward 0, and stop there. This is why the lasso gives exact zeros."""
    return values - np.clip(values, -penalty, penalty)


def lasso(features: Matrix, targets: Vector, penalty: float, intercept: bool = True) -> LinearModel:
    """Minimise ½‖y − Xw − b‖² + λΣ|w|, by coordinate descent: one weight at a time."""
    centre, mean = centres(features, targets, intercept)
    columns, misses = (features - centre).T, targets - mean
    weights = np.zeros(len(columns))
    for _ in range(_MOST_ROUNDS):
        before = weights.copy()
        for j, column in enumerate(columns):
            misses = misses + weights[j] * column  # what the other columns leave unexplained
            weights[j] = soft_threshold(column @ misses, penalty) / (column @ column or 1)
            misses = misses - weights[j] * column
        if np.abs(weights - before).sum() <= _SETTLED * np.abs(weights).sum():
            break
    return LinearModel(weights, float(mean - centre @ weights))


def penalty_bound(targets: Vector) -> float:
    """A λ that zeroes every weight: no standardised column has a larger product with y."""
    return len(targets) * float(targets.std()) if len(targets) else 0.0


class Lasso(PenalisedModel):
    def solve(self, features: Matrix, targets: Vector, penalty: float) -> LinearModel:
        return lasso(features, targets, penalty, self.intercept)
