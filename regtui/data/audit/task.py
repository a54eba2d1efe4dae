"""Rows of the table as numbers, ready for a model."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from regtui.data.audit.skill import places
from regtui.data.tables.columns import filled, varies
from regtui.data.tables.preparation import MOST_CATEGORIES, encoded
from regtui.data.tables.table import Column
from regtui.engine.arrays import Indices, Matrix, Vector
from regtui.engine.validation.splits import in_turn, k_folds, stratified_folds

FOLDS = 5
MOST_COLUMNS, _MOST_FEATURES = 200, 400
"""Wider tables are sampled, before and after words become one-hot. A score then takes under
half a second."""

Splits = Sequence[tuple[Indices, Indices]]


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
