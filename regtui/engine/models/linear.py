"""Linear models: least squares and ridge."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from regtui.engine.arrays import Matrix, Vector


@dataclass(frozen=True, eq=False)
class LinearModel:
    weights: Vector
    intercept: float

    def predict(self, features: Matrix) -> Vector:
        return features @ self.weights + self.intercept

    @property
    def weight_norm(self) -> float:
        """‖w‖, the root of the sum of squared weights."""
        return float(np.linalg.norm(self.weights))

    @property
    def max_weight(self) -> float:
        return float(np.abs(self.weights).max(initial=0))


@dataclass(frozen=True, eq=False)
class Scaler:
    """Maps x to (x − centre) / spread."""

    centre: Vector | float = 0.0
    spread: Vector | float = 1.0

    def __call__(self, x: Matrix) -> Matrix:
        return (x - self.centre) / self.spread


def standardiser(features: Matrix) -> Scaler:
    """The scaler that gives each of these columns mean 0 and standard deviation 1."""
    # A constant column's deviation is rounding error, which must not be blown up to 1.
    varies = np.ptp(features, axis=0) > 0
    return Scaler(features.mean(axis=0), np.where(varies, features.std(axis=0), 1.0))


def ridge_weights(features: Matrix, targets: Vector, penalties: Vector) -> Matrix:
    """Minimise ‖y − Xw‖² + λ‖w‖² with no intercept: one row of weights for each λ.

    At λ = 0, where several w fit equally well, this is the shortest of them.
    Leading axes of `features` and `targets` are a batch of separate problems.
    """
    # The SVD keeps the digits that forming XᵀX would lose at high degree.
    u, s, vt = np.linalg.svd(features, full_matrices=False)
    s = s[..., None, :]
    reliable = s > np.finfo(float).eps * max(features.shape[-2:]) * s[..., :1]
    gain = np.where(reliable, s, 0) / np.where(reliable, s**2 + penalties[:, None], 1)
    weights: Matrix = (gain * (targets[..., None, :] @ u)) @ vt
    return weights


def ridge_path(features: Matrix, targets: Vector, penalties: Vector) -> list[LinearModel]:
    """The ridge model for each λ in `penalties`, from a single SVD."""
    centre, mean = features.mean(axis=0), targets.mean()
    path = ridge_weights(features - centre, targets - mean, penalties)
    return [LinearModel(weights, float(mean - centre @ weights)) for weights in path]


def ridge(features: Matrix, targets: Vector, penalty: float = 0.0) -> LinearModel:
    """Minimise ‖y − Xw − b‖² + λ‖w‖². The intercept b is not penalised."""
    return ridge_path(features, targets, np.array([penalty]))[0]
