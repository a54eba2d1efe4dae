"""The maths of regtui, in numpy alone.

The names in `__all__` are public, and keep working in every later release.
"""

from regtui.engine.experiments.datasets import delivery, moons, sine, zigzag
from regtui.engine.models.logistic import fit_logistic
from regtui.engine.models.neighbours import knn_classify, knn_regress
from regtui.engine.models.network import Recipe, dropout_mask, train_network
from regtui.engine.models.polynomial import evaluate, fit_polynomial, powers
from regtui.engine.models.ridge import ridge
from regtui.engine.sweeps.degrees import sweep_degrees
from regtui.engine.sweeps.lasso_path import lasso_path
from regtui.engine.validation.scores import accuracy, mean_squared_error
from regtui.engine.validation.splits import holdout, k_folds
from regtui.engine.validation.stopping import early_stop

__all__ = [
    "Recipe",
    "accuracy",
    "delivery",
    "dropout_mask",
    "early_stop",
    "evaluate",
    "fit_logistic",
    "fit_polynomial",
    "holdout",
    "k_folds",
    "knn_classify",
    "knn_regress",
    "lasso_path",
    "mean_squared_error",
    "moons",
    "powers",
    "ridge",
    "sine",
    "sweep_degrees",
    "train_network",
    "zigzag",
]
