"""The small models that the audit scores with. Each profits from a different kind of leak."""

from collections.abc import Callable

import numpy as np

from regtui.data.audit.task import Task
from regtui.engine.arrays import Mask, Matrix, Vector
from regtui.engine.sweeps.neighbours import nearest_in_batches

_ALIKE_ROWS, _NEAR_IN_TIME = 3, 8
"""Enough rows to average out some noise, and few enough to stay within one group or week."""
_BENDING_ROWS = 12
"""Several groups' worth, so that a curve is followed and no one group's level."""

Learner = Callable[[Task, Matrix], Vector]
"""From training rows and the features of other rows, to its answers for those."""


def memoriser(train: Task, queries: Matrix) -> Vector:
    """1-NN: the target of the most similar training row. It profits most from a twin."""
    return train.targets[nearest_in_batches(train.features, queries, 1)[:, 0]]


def linear(train: Task, queries: Matrix) -> Vector:
    """Ridge with λ = 1; for classes, one fit each, and the highest wins."""
    return _answers(train, _ridge(train.features, _wanted(train), queries))


def even_handed(train: Task, queries: Matrix) -> Vector:
    """As `linear`, but a rare class wins as easily as a common one."""
    wanted = _wanted(train)
    fits = _ridge(train.features, wanted, queries)
    return _answers(train, fits / wanted.mean(axis=0) if train.classes else fits)


def blend(train: Task, queries: Matrix) -> Vector:
    """Ridge, moved by half of its miss on the most similar training row. Like a forest, it
    learns the broad rule and profits from a twin too."""
    x, wanted = train.features, _wanted(train)
    fits = _ridge(x, wanted, np.vstack([x, queries]))
    misses = (wanted - fits[: len(x)])[nearest_in_batches(x, queries, 1)[:, 0]]
    return _answers(train, fits[len(x) :] + misses / 2)


def recognising(traits: Mask, train: Task, queries: Matrix) -> Vector:
    """Ridge, bent to follow the other features, then moved by its mean miss on the training rows
    most alike in these few. Like a forest, it tells whose a row is by their age and height."""
    x, wanted = train.features, _wanted(train)
    both = np.vstack([x, queries])
    fits = _ridge(x, wanted, both)
    for columns, count in ((~traits, _BENDING_ROWS), (traits, _ALIKE_ROWS)):
        near = nearest_in_batches(x[:, columns], both[:, columns], min(count, len(x)))
        fits = fits + (wanted - fits[: len(x)])[near].mean(axis=1)
    return _answers(train, fits[len(x) :])


def drifting(train: Task, queries: Matrix) -> Vector:
    """Ridge, moved by its mean miss on the training rows nearest in time. The last feature is
    the time. Like a forest that is given the date, it follows a level that wanders."""
    x, wanted, order = train.features[:, :-1], _wanted(train), np.argsort(train.features[:, -1])
    fits = _ridge(x, wanted, np.vstack([x, queries[:, :-1]]))
    misses, width = (wanted - fits[: len(x)])[order], min(_NEAR_IN_TIME, len(x))
    starts = np.searchsorted(train.features[order, -1], queries[:, -1]) - width // 2
    near = starts.clip(0, len(x) - width)[:, None] + np.arange(width)
    return _answers(train, fits[len(x) :] + misses[near].mean(axis=1))


def _wanted(train: Task) -> Matrix:
    """The target as a column or, for classes, a 0-or-1 column for each."""
    targets = train.targets[:, None]
    return (targets == np.unique(targets)).astype(float) if train.classes else targets


def _ridge(x: Matrix, y: Matrix, queries: Matrix) -> Matrix:
    weights = np.linalg.solve(x.T @ x + np.eye(x.shape[1]), x.T @ (y - y.mean(axis=0)))
    return np.asarray(queries @ weights + y.mean(axis=0), float)


def _answers(train: Task, fits: Matrix) -> Vector:
    return np.unique(train.targets)[fits.argmax(axis=1)] if train.classes else fits[:, 0]
