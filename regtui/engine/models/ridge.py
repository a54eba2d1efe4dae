"""Ridge: least squares, with a penalty on the squares of the weights (L2)."""

from dataclasses import dataclass, replace

import numpy as np

from regtui.engine.arrays import Matrix, Vector
from regtui.engine.models.linear import Features, LinearModel, as_they_are, centres
from regtui.engine.models.model import Model
from regtui.engine.rows import Sample


def ridge(
    features: Matrix, targets: Vector, penalty: float = 0.0, intercept: bool = True
) -> LinearModel:
    """Minimise ‖y − Xw − b‖² + λ‖w‖². The intercept b is not penalised.

    At λ = 0, where several w fit equally well, this is the shortest of them.
    """
    centre, mean = centres(features, targets, intercept)
    # The SVD keeps the digits that forming XᵀX would lose at high degree.
    u, s, vt = np.linalg.svd(features - centre, full_matrices=False)
    # A direction in which the rows spread by no more than rounding gets no weight.
    real = s > np.finfo(float).eps * max(features.shape) * s.max(initial=0)
    u, s, vt = u[:, real], s[real], vt[real]
    weights = vt.T @ (s / (s**2 + penalty) * (u.T @ (targets - mean)))
    return LinearModel(weights, float(mean - centre @ weights))


@dataclass(frozen=True)
class Ridge(Model[LinearModel]):
    """The knob is the penalty λ."""

    make_features: Features = as_they_are
    intercept: bool = True
    knob_stiffens = True

    def fit(self, rows: Sample, knob: float) -> LinearModel:
        fitted = ridge(self.make_features(rows.x), rows.y, knob, self.intercept)
        return replace(fitted, make_features=self.make_features)
