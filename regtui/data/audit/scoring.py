"""Scores with a leak and without it: accuracy for classes, R² for numbers."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from regtui.data.audit.skill import places
from regtui.data.tables.columns import filled, varies
from regtui.data.tables.preparation import MOST_CATEGORIES, encoded
from regtui.data.tables.table import Column
from regtui.engine.arrays import Indices, Matrix, Vector
from regtui.engine.models.scaling import standardiser
from regtui.engine.sweeps.neighbours import nearest_in_batches
from regtui.engine.validation.scores import Score
from regtui.engine.validation.splits import in_turn, k_folds, stratified_folds

FOLDS = 5
MOST_ROWS = 2500
"""1-NN compares every row with every other, so larger tables are sampled."""
_MOST_FEATURES = 1000
_FEWEST_CLUSTERS = 15

Splits = Iterable[tuple[Indices, Indices]]


def clearly_above(score: Score, other: Score) -> bool:
    return score.value - other.value > max(0.02, score.luck_with(other))


@dataclass(frozen=True, eq=False)
class Task:
    """Rows ready for a model."""

    features: Matrix
    targets: Vector
    classes: bool

    def shuffled(self, rng: np.random.Generator) -> Splits:
        rows = len(self.targets)
        folds = min(FOLDS, rows)
        parts = (
            stratified_folds(self.targets, folds, rng)
            if self.classes
            else k_folds(rows, folds, rng)
        )
        return list(in_turn(parts))


Learner = Callable[[Task, Matrix], Vector]


def task_of(columns: Sequence[Column], target: Column, classes: bool, rows: Indices) -> Task:
    """Words become one-hot. A gap in a column of numbers takes the column's mean."""
    parts: list[Vector] = []
    for column in columns:
        values = column.values[rows]
        if column.kind == "word":
            words, counts = np.unique(filled(values), return_counts=True)
            room = max(2, min(MOST_CATEGORIES, _MOST_FEATURES // len(columns)))
            commonest = words[np.argsort(-counts, kind="stable")[:room]]
            common = replace(column, values=np.where(np.isin(values, commonest), values, np.nan))
            parts += [np.asarray(part, float) for part in encoded(common).values()]
        elif varies(values):
            parts.append(np.where(np.isfinite(values), values, filled(values).mean()))
    return Task(np.column_stack(parts or [np.zeros(len(rows))]), target.values[rows], classes)


def memoriser(train: Task, queries: Matrix) -> Vector:
    """1-NN: the target of the most similar training row. It profits most from a twin."""
    return train.targets[nearest_in_batches(train.features, queries, 1)[:, 0]]


def linear(train: Task, queries: Matrix) -> Vector:
    """Ridge with λ = 1; for classes, one fit each, and the highest wins."""
    x, labels = train.features, np.unique(train.targets)
    y = (train.targets[:, None] == labels) if train.classes else train.targets[:, None]
    weights = np.linalg.solve(x.T @ x + np.eye(x.shape[1]), x.T @ (y - y.mean(axis=0)))
    fits = queries @ weights + y.mean(axis=0)
    return np.asarray(labels[fits.argmax(axis=1)] if train.classes else fits[:, 0], float)


def scored(task: Task, splits: Splits, model: Learner = memoriser) -> Score:
    """The score over all held-out rows, with features standardised on each training part."""
    said, true = [], []
    for train, held in splits:
        scale = standardiser(task.features[train])
        learnt = Task(scale(task.features[train]), task.targets[train], task.classes)
        # A wild held-out value is as far off at a million deviations, and cannot overflow.
        said.append(model(learnt, np.clip(scale(task.features[held]), -1e6, 1e6)))
        true.append(task.targets[held])
    predictions, targets = np.concatenate(said), np.concatenate(true)
    if task.classes:
        losses = (predictions != targets).astype(float)
    else:
        losses = (predictions - targets) ** 2 / (np.var(task.targets) or 1.0)
    return Score(float(1 - losses.mean()), float(losses.std() / len(losses) ** 0.5), len(losses))


def forward_splits(times: Vector) -> Splits:
    """Cut time into six stretches, and predict each of the last five from all before it."""
    moments = places(times)
    stretches = np.array_split(np.arange(moments.max() + 1), min(FOLDS + 1, moments.max() + 1))
    return [
        (np.flatnonzero(moments < stretch[0]), np.flatnonzero(np.isin(moments, stretch)))
        for stretch in stretches[1:]
    ]


def sample_of_clusters(clusters: Indices, rng: np.random.Generator) -> Indices:
    """At most MOST_ROWS rows, drawn a cluster at a time so that twins stay together."""
    if len(clusters) <= MOST_ROWS:
        return np.arange(len(clusters))
    clusters = places(clusters)
    count = int(clusters.max()) + 1
    order = rng.permutation(len(clusters))
    order = order[np.argsort(rng.permutation(count)[clusters[order]], kind="stable")]
    room = MOST_ROWS // min(count, _FEWEST_CLUSTERS)
    return np.sort(order[turns(clusters[order]) < room][:MOST_ROWS])


def turns(labels: Indices) -> Indices:
    """For each row, how many earlier rows have its label."""
    order = np.argsort(labels, kind="stable")
    earlier = np.empty_like(order)
    earlier[order] = np.arange(len(order)) - np.searchsorted(labels[order], labels[order])
    return earlier
