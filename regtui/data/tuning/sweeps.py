"""A family's answers at every value of its knob. A test holds each equal to fitting them singly."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.base import is_classifier

from regtui.data.tuning.families import Family
from regtui.engine.arrays import Matrix, Vector
from regtui.engine.rows import Sample


@dataclass(frozen=True, eq=False)
class Answers:
    said: Vector
    leaning: Vector
    """With two classes, how much each row looks like the later one. AUC goes by this."""


def answers_of(model: Any, x: Matrix) -> Answers:
    if not is_classifier(model) or len(model.classes_) != 2:
        said = np.ravel(model.predict(x))
        return Answers(said, said)
    if hasattr(model, "decision_function"):
        return Answers(model.predict(x), model.decision_function(x))
    return _from_chances(model.classes_, model.predict_proba(x))


def _from_chances(classes: Vector, chances: Matrix) -> Answers:
    return Answers(classes[chances.argmax(axis=1)], chances[:, -1])


def one_by_one(family: Family, train: Sample, x: Matrix) -> Iterator[Answers]:
    for value in family.values:
        if family.parameter == "n_neighbors":
            value = min(value, len(train))  # the learning curve trains on few rows
        yield answers_of(family.at(value).fit(train.x, train.y), x)


def _rounds(family: Family, train: Sample, x: Matrix) -> Iterator[Answers]:
    """A short run of boosting is the start of a long one."""
    model = family.at(family.values[-1]).fit(train.x, train.y)
    classifies = is_classifier(model)
    stages = model.staged_decision_function(x) if classifies else model.staged_predict(x)
    for done, raw in enumerate(stages, 1):
        if done not in family.values:
            continue
        if not classifies:
            yield Answers(raw, raw)
        else:
            yield _from_chances(model.classes_, np.c_[-raw, raw] if raw.ndim == 1 else raw)


def _leaves(family: Family, train: Sample, x: Matrix) -> Iterator[Answers]:
    """With `max_leaf_nodes`, a tree grows its best branch first. So one of L leaves is the first
    2L − 1 nodes of any larger one, and a row's answer is at its last node among those."""
    model = family.at(family.values[-1]).fit(train.x, train.y)
    limits, x = 2 * np.array(family.values) - 1, x.astype(np.float32)
    total: Any = 0.0
    for tree in (member.tree_ for member in model.estimators_):
        path = tree.decision_path(x)  # each row's nodes, from the root down
        early = np.add.reduceat(path.indices < limits[:, None], path.indptr[:-1], axis=1, dtype=int)
        total = total + tree.value[path.indices[path.indptr[:-1] + early - 1], 0]
    for mean in total / len(model.estimators_):
        yield (
            _from_chances(model.classes_, mean)
            if is_classifier(model)
            else Answers(*mean.T[[0, 0]])
        )


def sweep_for(family: Family) -> Callable[[Family, Sample, Matrix], Iterator[Answers]]:
    return {"forest": _leaves, "boost": _rounds}.get(family.name, one_by_one)
