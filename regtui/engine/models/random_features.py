"""A network whose hidden layer is random and fixed, so that only its last layer is fitted.

Its width can pass the number of training points, which is where double descent shows.
"""

from dataclasses import dataclass

import numpy as np

from regtui.engine.arrays import Matrix
from regtui.engine.models.linear import LinearModel
from regtui.engine.models.model import Model
from regtui.engine.models.ridge import Ridge
from regtui.engine.rows import Sample


@dataclass(frozen=True, eq=False)
class RandomFeatures(Model[LinearModel]):
    """The knob is the width: how many hidden units, a column of `directions` each, it uses."""

    directions: Matrix
    penalty: float = 0.0

    def fit(self, rows: Sample, knob: float) -> LinearModel:
        def hidden(x: Matrix) -> Matrix:
            # Dividing by √width keeps the length of a row, and so the meaning of λ, steady.
            return np.asarray(np.maximum(0, x @ self.directions[:, : int(knob)]) / np.sqrt(knob))

        return Ridge(hidden, intercept=False).fit(rows, self.penalty)
