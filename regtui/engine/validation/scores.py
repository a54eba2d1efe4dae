"""How far predictions lie from their targets."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from regtui.engine.arrays import Indices, Mask, Matrix, Vector

# An error this small beside the targets' variance is the arithmetic's, not the model's.
_ROUNDING = 1e-16


@dataclass(frozen=True)
class Score:
    value: float
    standard_error: float
    """How far the value typically moves when it is measured on other rows."""
    rows: int

    def luck_with(self, other: Score) -> float:
        """The gap that two scores of equal models stay within, about 19 times in 20."""
        return 2 * math.hypot(self.standard_error, other.standard_error)

    def counting(self, cases: int) -> Score:
        """This score, less certain because its rows hold only so many separate cases."""
        return Score(self.value, self.standard_error * math.sqrt(self.rows / cases), self.rows)


def mean_squared_errors(predictions: Matrix, targets: Vector) -> Vector:
    """The mean of (prediction − target)², for each row of predictions."""
    errors = np.mean((predictions - targets) ** 2, axis=-1)
    return np.where(errors < _ROUNDING * np.var(targets), 0.0, errors)


def mean_squared_error(predictions: Vector, targets: Vector) -> float:
    """The mean of (prediction − target)²."""
    return float(mean_squared_errors(predictions, targets))


def accuracy(predictions: Vector, labels: Vector) -> float:
    """The share of labels predicted rightly."""
    return float(np.mean(predictions == labels))


def share_right(right: Mask) -> Score:
    """Accuracy p, with standard error √(p(1 − p)/n)."""
    # Two more of each outcome keep a perfect score from claiming to be certain.
    padded = len(right) + 4
    share = (right.sum() + 2) / padded
    return Score(float(right.mean()), math.sqrt(share * (1 - share) / padded), len(right))


def paired_luck(losses: Matrix, rival: Vector, groups: Indices | None = None) -> Vector:
    """The gap in mean loss that two equal models stay within on the same rows, about 19 times in
    20; for each row of `losses`. For wrong labels, this is McNemar's test. The rows of one of
    the `groups` are alike, so they count as one piece of evidence."""
    gaps = losses - rival
    if groups is not None:
        gaps = np.apply_along_axis(lambda each: np.bincount(groups, each), -1, gaps)
    return np.asarray(2 * np.hypot.reduce(gaps, axis=-1, initial=0) / len(rival))


def sigmoid(logits: Vector) -> Vector:
    """1 / (1 + e^−z), written so that it cannot overflow."""
    return 0.5 + 0.5 * np.tanh(0.5 * logits)


def cross_entropies(logits: Matrix, labels: Vector) -> Vector:
    """The mean of −log(probability given to the right label), for each row of logits,
    where p(1) = sigmoid(logit)."""
    # log(1 + e^z), written so that it cannot overflow.
    softplus = np.maximum(logits, 0) + np.log1p(np.exp(-np.abs(logits)))
    losses: Vector = np.mean(softplus - labels * logits, axis=-1)
    return losses


def cross_entropy(logits: Vector, labels: Vector) -> float:
    """The mean of −log(probability given to the right label), where p(1) = sigmoid(logit)."""
    return float(cross_entropies(logits, labels))
