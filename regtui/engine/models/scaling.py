"""Putting features on one scale, so that no unit counts for more than another."""

from dataclasses import dataclass, replace

import numpy as np

from regtui.engine.arrays import Matrix, Vector
from regtui.engine.rows import Dataset, Sample

# A held-out value any further from the training rows could overflow once it is raised to a power.
_FURTHEST = 1e6
_FURTHEST_TO_SQUARE = 1e100


@dataclass(frozen=True, eq=False)
class Scaler:
    """Maps x to (x − centre) / spread."""

    centre: Vector | float = 0.0
    spread: Vector | float = 1.0

    def __call__(self, x: Matrix) -> Matrix:
        return (x - self.centre) / self.spread


def standardiser(features: Matrix) -> Scaler:
    """The scaler that gives each of these columns mean 0 and standard deviation 1."""
    # A constant column's deviation is rounding error, which must not be blown up to 1.
    varies = np.ptp(features, axis=0) > 0
    return Scaler(features.mean(axis=0), np.where(varies, features.std(axis=0), 1.0))


def standardised(data: Dataset) -> Dataset:
    """Every part, standardised by the training rows alone. The others must have no say."""
    scale, parts = standardiser(data.train.x), (data.train, data.validation, data.test)
    limits = -_FURTHEST_TO_SQUARE, _FURTHEST_TO_SQUARE
    train, validation, test = (Sample(scale(rows.x), rows.y) for rows in parts)
    for rows in (validation, test):
        rows.x.clip(*limits, out=rows.x)
    return replace(data, train=train, validation=validation, test=test)


def unit_range(train: Vector, every: Vector) -> Scaler:
    """The scaler that takes the training x to −1 … 1, and leaves no other x wildly far out."""
    centre, reach = float(train.max() + train.min()) / 2, float(np.ptp(train)) / 2
    furthest = float(np.abs(every - centre).max())
    return Scaler(centre, max(reach or abs(centre) or 1.0, furthest / _FURTHEST))
