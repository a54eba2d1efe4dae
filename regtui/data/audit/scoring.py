"""Scores with a leak and without it: accuracy for classes, R² for numbers."""

from collections.abc import Callable, Sequence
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
MOST_COLUMNS = 200
"""Wider tables are sampled too. With the next limit, a score then takes under half a second."""
_MOST_FEATURES = 400
_FEWEST_CLUSTERS = 15
_NEAR_IN_TIME = 8
ROWS_IN_A_RUN = 100
"""Neighbours in time are sampled in runs of this many, since it is neighbours that leak."""

Splits = Sequence[tuple[Indices, Indices]]


def clearly_above(score: Score, other: Score) -> bool:
    return score.value - other.value > max(0.02, score.luck_with(other))


@dataclass(frozen=True)
class ScorePair:
    leaky: Score
    honest: Score

    @property
    def drop(self) -> float:
        return self.leaky.value - self.honest.value

    @property
    def hidden(self) -> float:
        """The share of the honest error that the leaky score hides."""
        return self.drop / (1 - self.honest.value) if self.honest.value < 1 else 0.0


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

    @property
    def guess(self) -> float:
        """The score of always giving the same answer."""
        return np.bincount(places(self.targets)).max() / len(self.targets) if self.classes else 0.0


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


def predicted(task: Task, splits: Splits, model: Learner) -> tuple[Vector, Indices]:
    """The answers for the held-out rows, and those rows. Each training part is standardised."""
    said = []
    for train, held in splits:
        scale = standardiser(task.features[train])
        learnt = Task(scale(task.features[train]), task.targets[train], task.classes)
        # A wild held-out value is as far off at a million deviations, and cannot overflow.
        said.append(model(learnt, np.clip(scale(task.features[held]), -1e6, 1e6)))
    return np.concatenate(said), np.concatenate([held for _, held in splits])


def scored(task: Task, splits: Splits, model: Learner = memoriser) -> Score:
    """The score over all held-out rows."""
    predictions, rows = predicted(task, splits, model)
    targets = task.targets[rows]
    if task.classes:
        losses = (predictions != targets).astype(float)
    else:
        losses = (predictions - targets) ** 2 / (np.var(task.targets) or 1.0)
    return Score(float(1 - losses.mean()), float(losses.std() / len(losses) ** 0.5), len(losses))


def best_score(task: Task, splits: Splits, models: Sequence[Learner]) -> Score:
    return max((scored(task, splits, model) for model in models), key=lambda score: score.value)


def with_and_without_twins(task: Task, clusters: Indices, rng: np.random.Generator) -> ScorePair:
    """One shuffled split scored twice: as it is, and with no held-out row's twin in training."""
    splits = task.shuffled(rng)
    apart = [(train[~np.isin(clusters[train], clusters[held])], held) for train, held in splits]
    leaky = scored(task, splits)
    return ScorePair(leaky, scored(task, apart) if all(len(t) for t, _ in apart) else leaky)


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
