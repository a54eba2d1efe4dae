"""Polynomials of every degree, with the errors of each."""

from __future__ import annotations

from dataclasses import dataclass

from regtui.engine.arrays import Matrix, Vector
from regtui.engine.models.polynomial import errors_on, simplest_best, sweep_degrees
from regtui.engine.rows import Sample


@dataclass(frozen=True, eq=False)
class DegreeSweep:
    """`fits[degree]` holds that degree's coefficients, then zeros."""

    fits: Matrix
    train: Vector
    validation: Vector

    @property
    def best_degree(self) -> int:
        return simplest_best(self.validation)


def score_degrees(train: Sample, validation: Sample, max_degree: int) -> DegreeSweep:
    """Fit every degree to `train`, and take its mean squared error on both samples."""
    fits = sweep_degrees(train.x, train.y, max_degree)
    return DegreeSweep(fits, *(errors_on(fits, rows.x, rows.y) for rows in (train, validation)))
