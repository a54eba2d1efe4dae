"""Cross-validation: let each fold validate in turn, and sum up the folds' errors."""

import math
from dataclasses import dataclass

import numpy as np

from regtui.engine.arrays import Matrix, Vector

_FOLDS_KEPT = 100


@dataclass(frozen=True, eq=False)
class FoldScores:
    """The folds' errors for each candidate. `first` holds those of the first few, a row each."""

    folds: int
    mean: Vector
    spread: Vector
    """The standard deviation."""
    lowest: Vector
    highest: Vector
    first: Matrix

    @property
    def standard_error(self) -> Vector:
        """How far a mean of this many scores strays, were they independent."""
        return self.spread / math.sqrt(self.folds)


def summarised(errors: Matrix) -> FoldScores:
    """From a row of errors for each fold."""
    extremes = errors.min(axis=0), errors.max(axis=0)
    # A spread squares the errors again. In units of a power of two near the largest, that cannot
    # overflow, and no digit changes.
    unit = np.ldexp(1.0, np.frexp(extremes[1])[1] - 1)
    mean, spread = errors.mean(axis=0), (errors / unit).std(axis=0, ddof=1) * unit
    return FoldScores(len(errors), mean, spread, *extremes, errors[:_FOLDS_KEPT].copy())
