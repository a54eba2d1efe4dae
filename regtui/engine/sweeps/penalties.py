"""Ridge at every λ, from one SVD."""

import numpy as np

from regtui.engine.arrays import Matrix, Vector


def ridge_weights(features: Matrix, targets: Vector, penalties: Vector) -> Matrix:
    """`ridge` with no intercept: a row of weights for each λ. Leading axes are a batch."""
    u, s, vt = np.linalg.svd(features, full_matrices=False)
    s = s[..., None, :]
    reliable = s > np.finfo(float).eps * max(features.shape[-2:]) * s[..., :1]
    gain = np.where(reliable, s, 0) / np.where(reliable, s**2 + penalties[:, None], 1)
    weights: Matrix = (gain * (targets[..., None, :] @ u)) @ vt
    return weights
