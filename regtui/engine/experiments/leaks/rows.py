"""The made-up rows that the experiments share, and the steps that most of them take."""

import numpy as np

from regtui.engine.arrays import Indices, Mask, Vector
from regtui.engine.models.logistic import classify, fit_logistic
from regtui.engine.rows import Sample
from regtui.engine.sweeps.neighbours import classify_in_batches


def noisy_rows(count: int, rng: np.random.Generator) -> Sample:
    """The label says whether the first of two features is positive, but 30% are flipped."""
    x = rng.standard_normal((count, 2))
    return Sample(x, ((x[:, 0] > 0) ^ (rng.random(count) < 0.3)).astype(float))


def coin_flips(count: int, rng: np.random.Generator) -> Vector:
    return rng.integers(0, 2, count).astype(float)


def alternating(count: int) -> Vector:
    """Labels 0, 1, 0, 1, ..., for a small sample that must hold both classes."""
    return (np.arange(count) % 2).astype(float)


def shifted_rows(labels: Vector, features: int, shift: float, rng: np.random.Generator) -> Sample:
    """Unit normal features, each higher by `shift` in class 1."""
    return Sample(rng.standard_normal((len(labels), features)) + shift * labels[:, None], labels)


def quarter_out(rows: int, rng: np.random.Generator) -> tuple[Indices, Indices]:
    """Shuffle, and hold out the first quarter: (train, test)."""
    order = rng.permutation(rows)
    return order[rows // 4 :], order[: rows // 4]


def knn_right(train: Sample, test: Sample, k: int = 1) -> Mask:
    """Which test rows k nearest neighbours label rightly."""
    right: Mask = classify_in_batches(train.x, train.y, test.x, k) == test.y
    return right


def logistic_right(train: Sample, test: Sample) -> Mask:
    """Which test rows logistic regression labels rightly."""
    right: Mask = classify(fit_logistic(train.x, train.y), test.x) == test.y
    return right
