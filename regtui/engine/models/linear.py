"""A weighted sum of features. It is what ridge, the lasso and a polynomial all fit."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from regtui.engine.arrays import Matrix, Vector
from regtui.engine.models.model import Model
from regtui.engine.rows import Sample

Features = Callable[[Matrix], Matrix]
"""Turns inputs into a row of features each."""


def as_they_are(x: Matrix) -> Matrix:
    return x.reshape(len(x), -1)


@dataclass(frozen=True, eq=False)
class LinearModel:
    weights: Vector
    intercept: float
    make_features: Features = np.asarray

    def predict(self, features: Any) -> Vector:
        """`features` is whatever `make_features` takes."""
        return self.make_features(features) @ self.weights + self.intercept

    @property
    def coefficients(self) -> Vector:
        """The intercept, then the weights."""
        return np.append(self.intercept, self.weights)

    @property
    def weight_norm(self) -> float:
        """‖w‖, the root of the sum of squared weights."""
        return float(np.linalg.norm(self.weights))

    @property
    def max_weight(self) -> float:
        return float(np.abs(self.weights).max(initial=0))


def centres(features: Matrix, targets: Vector, intercept: bool) -> tuple[Vector, float]:
    """A point that the fit goes through: the means or, with no intercept, the origin."""
    if intercept:
        return features.mean(axis=0), float(targets.mean())
    return np.zeros(features.shape[1]), 0.0


@dataclass(frozen=True)
class PenalisedModel(Model[LinearModel]):
    """Ridge or the lasso, on any features. The knob is the penalty λ."""

    make_features: Features = as_they_are
    intercept: bool = True
    knob_stiffens = True

    @abstractmethod
    def solve(self, features: Matrix, targets: Vector, penalty: float) -> LinearModel: ...

    def fit(self, rows: Sample, knob: float) -> LinearModel:
        fitted = self.solve(self.make_features(rows.x), rows.y, knob)
        return replace(fitted, make_features=self.make_features)
