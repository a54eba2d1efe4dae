"""Any number of rows, condensed to a few on which every linear model misses by just as much."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from regtui.engine.arrays import Matrix, Vector
from regtui.engine.models.linear import Features
from regtui.engine.rows import Sample
from regtui.engine.validation.scores import mean_squared_errors

ROWS_AT_ONCE = 2048


def condensed(first: Matrix, blocks: Iterable[NDArray[np.floating]]) -> Matrix:
    """R from the QR of all these rows, taken a block at a time.

    Q only rotates, so any mix of the columns has the same sum of squares on R as on the rows.
    """
    for block in blocks:
        first = np.asarray(np.linalg.qr(np.concatenate([block, first], axis=-2), mode="r"))
    return first


def linear_errors(coefficients: Matrix, make_features: Features, rows: Sample) -> Vector:
    """The mean squared error of each [intercept, *weights], reading the rows only once."""
    size, mean = coefficients.shape[-1], rows.y.mean()
    parts = (rows[start : start + ROWS_AT_ONCE] for start in range(0, len(rows), ROWS_AT_ONCE))
    # The mean is taken out, so that it is not mistaken for the targets' spread.
    blocks = (np.column_stack([np.ones(len(p)), make_features(p.x), p.y - mean]) for p in parts)
    few = condensed(np.zeros((size + 1, size + 1)), blocks)
    predictions = (coefficients - mean * np.eye(size)[0]) @ few[:, :size].T
    return mean_squared_errors(predictions, few[:, size]) * (len(few) / len(rows))
