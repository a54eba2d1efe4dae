"""Ridge: least squares, with a penalty on the squares of the weights (L2)."""

import numpy as np

from regtui.engine.arrays import Matrix, Vector
from regtui.engine.models.linear import LinearModel, PenalisedModel, centres


def ridge(
    features: Matrix, targets: Vector, penalty: float = 0.0, intercept: bool = True
) -> LinearModel:
    """Minimise ‖y − Xw − b‖² + λ‖w‖². The intercept b is not penalised.

    That is w = (XᵀX + λI)⁻¹Xᵀy. At λ = 0, of several w that fit equally well, it is the shortest.
    """
    centre, mean = centres(features, targets, intercept)
    # The SVD keeps the digits that forming XᵀX would lose at high degree.
    u, s, vt = np.linalg.svd(features - centre, full_matrices=False)
    # A direction in which the rows spread by no more than rounding gets no weight.
    real = s > np.finfo(float).eps * max(features.shape) * s.max(initial=0)
    u, s, vt = u[:, real], s[real], vt[real]
    weights = vt.T @ (s / (s**2 + penalty) * (u.T @ (targets - mean)))
    return LinearModel(weights, float(mean - centre @ weights))


class Ridge(PenalisedModel):
    def solve(self, features: Matrix, targets: Vector, penalty: float) -> LinearModel:
        return ridge(features, targets, penalty, self.intercept)
