"""Logistic regression: a linear score, squeezed into the probability of class 1."""

import numpy as np

from regtui.engine.arrays import Matrix, Vector
from regtui.engine.models.linear import LinearModel
from regtui.engine.models.scaling import standardiser
from regtui.engine.validation.scores import cross_entropy, sigmoid

_MOST_STEPS = 100
_SETTLED = 1e-10


def fit_logistic(features: Matrix, labels: Vector, penalty: float = 1.0) -> LinearModel:
    """Minimise Σ cross-entropy + ½λ‖w‖² by Newton's method. The model predicts logits.

    The intercept is not penalised, and scikit-learn's C is 1/λ. With λ = 0 and classes that a
    line separates, no weights are best: they grow until the loss has nothing left to lose.
    """
    # Solving in standard units keeps a column of millions from drowning a column of ones.
    scale = standardiser(features)
    design = np.column_stack([scale(features), np.ones(len(labels))])
    taxes = np.append(penalty / np.square(scale.spread), 0.0)

    def loss(weights: Vector) -> float:
        return len(labels) * cross_entropy(design @ weights, labels) + float(taxes @ weights**2) / 2

    weights = np.zeros(design.shape[1])
    for _ in range(_MOST_STEPS):
        chance = sigmoid(design @ weights)
        slope = design.T @ (chance - labels) + taxes * weights
        curvature = (design.T * chance * (1 - chance)) @ design + np.diag(taxes)
        step = np.linalg.lstsq(curvature, slope, rcond=None)[0]
        before = loss(weights)
        while loss(weights - step) > before:  # far from the minimum, a full step can overshoot
            step /= 2
        weights = weights - step
        if slope @ step < _SETTLED:
            break
    varies = np.ptp(features, axis=0) > 0  # rounding must not give a constant column a weight
    unscaled = np.where(varies, weights[:-1] / scale.spread, 0.0)
    return LinearModel(unscaled, float(weights[-1] - np.sum(scale.centre * unscaled)))


def classify(model: LinearModel, features: Matrix) -> Vector:
    """1 where the model finds class 1 the likelier, else 0."""
    return (model.predict(features) > 0).astype(float)
