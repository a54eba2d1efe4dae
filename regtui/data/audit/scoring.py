"""Scores with a leak and without it: accuracy for classes, R² for numbers."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from regtui.data.audit.learners import Learner, memoriser
from regtui.data.audit.skill import places
from regtui.data.audit.task import FOLDS, Splits, Task
from regtui.engine.arrays import Indices, Vector
from regtui.engine.models.scaling import standardiser
from regtui.engine.validation.scores import Score

MOST_ROWS = 2500
"""1-NN compares every row with every other, so larger tables are sampled."""
_FEWEST_CLUSTERS = 15
ROWS_IN_A_RUN = 100
"""Neighbours in time are sampled in runs of this many, since it is neighbours that leak."""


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
