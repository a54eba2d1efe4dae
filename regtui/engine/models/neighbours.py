"""k nearest neighbours: answer with what the most similar training rows said."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from regtui.engine.arrays import Indices, Matrix, Vector
from regtui.engine.models.model import Model
from regtui.engine.rows import Sample


def nearest(rows: Matrix, queries: Matrix, k: int) -> Indices:
    """For each query, its k nearest rows, nearest first. A tie goes to the earlier row."""
    if not 1 <= k <= len(rows):
        raise ValueError(f"{len(rows)} rows cannot give {k} neighbours")
    rows, found = rows.reshape(len(rows), -1), np.empty((len(queries), k), np.intp)
    for place, query in enumerate(queries):
        squared_distances = ((rows - query.ravel()) ** 2).sum(axis=1)
        found[place] = np.argsort(squared_distances, kind="stable")[:k]
    return found


def knn_regress(rows: Matrix, targets: Vector, queries: Matrix, k: int) -> Vector:
    """The mean target of each query's k nearest rows."""
    means: Vector = targets[nearest(rows, queries, k)].mean(axis=1)
    return means


def knn_classify(rows: Matrix, labels: Vector, queries: Matrix, k: int) -> Vector:
    """The commonest label among each query's k nearest rows."""
    # Of tied labels, a Counter puts first the one that it met first: the nearer neighbour's.
    votes = (Counter(voters) for voters in labels[nearest(rows, queries, k)].tolist())
    return np.array([tally.most_common(1)[0][0] for tally in votes], labels.dtype)


@dataclass(frozen=True, eq=False)
class Memory:
    """Fitting k-NN only stores the rows."""

    rows: Sample
    k: int
    classify: bool

    def predict(self, x: Matrix) -> Vector:
        answer = knn_classify if self.classify else knn_regress
        return answer(self.rows.x, self.rows.y, x, self.k)


@dataclass(frozen=True)
class NearestNeighbours(Model[Memory]):
    """The knob is k. For classes, the error is the share of wrong labels."""

    classify: bool = False
    knob_stiffens = True

    def fit(self, rows: Sample, knob: float) -> Memory:
        return Memory(rows, int(knob), self.classify)

    def error(self, predictions: Vector, targets: Vector) -> float:
        if self.classify:
            return float(np.mean(predictions != targets))
        return super().error(predictions, targets)

    def guess(self, targets: Vector) -> float:
        if self.classify:
            labels, counts = np.unique(targets, return_counts=True)
            return float(labels[counts.argmax()])
        return super().guess(targets)

    def constant_error(self, targets: Vector) -> float:
        if self.classify:
            return float(1 - np.unique(targets, return_counts=True)[1].max() / len(targets))
        return super().constant_error(targets)
