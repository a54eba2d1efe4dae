"""The maths of regtui, in numpy alone.

The names in `__all__` are public, and keep working in every later release. They take lists, arrays,
Series and DataFrames, and raise a ValueError for a wrong shape. Rows are matched by their place,
never by a pandas index.
"""

from regtui.engine.experiments.datasets import delivery, zigzag
from regtui.engine.models.network import Recipe
from regtui.engine.public import (
    accuracy,
    dropout_mask,
    early_stop,
    evaluate,
    fit_logistic,
    fit_polynomial,
    holdout,
    k_folds,
    knn_classify,
    knn_regress,
    lasso_path,
    mean_squared_error,
    moons,
    powers,
    ridge,
    sine,
    sweep_degrees,
    train_network,
)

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
