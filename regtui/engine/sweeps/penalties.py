"""Ridge at many penalties, with the errors of each."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from regtui.engine.arrays import Vector
from regtui.engine.models.linear import LinearModel, ridge_path
from regtui.engine.rows import Sample
from regtui.engine.validation.scores import mean_squared_errors


@dataclass(frozen=True, eq=False)
class PenaltySweep:
    penalties: Vector
    models: list[LinearModel]
    train: Vector
    validation: Vector


def sweep_penalties(train: Sample, validation: Sample, penalties: Vector) -> PenaltySweep:
    """The ridge model for each λ, and its mean squared error on both samples."""
    models = ridge_path(train.x, train.y, penalties)
    return PenaltySweep(penalties, models, _errors(models, train), _errors(models, validation))


def _errors(models: list[LinearModel], sample: Sample) -> Vector:
    # QR turns the rows into a few that give every linear model the same sum of squared
    # errors, so a million rows are read once and not once for each model.
    table = np.column_stack([np.ones(len(sample)), sample.x, sample.y])
    rows = np.asarray(np.linalg.qr(table, mode="r"))
    coefficients = np.array([[model.intercept, *model.weights] for model in models])
    offset = sample.y.mean()  # taken out, so that it is not mistaken for the targets' spread
    coefficients[:, 0] -= offset
    targets = rows[:, -1] - offset * rows[:, 0]
    return mean_squared_errors(coefficients @ rows[:, :-1].T, targets) * len(rows) / len(sample)
