"""The names of the models and the scores. Importing this loads no scikit-learn."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from regtui.data.tables.columns import filled, holds_classes
from regtui.data.tables.table import Column
from regtui.errors import InputError

MODELS = ("ridge", "lasso", "knn", "tree", "forest", "boost")
YOURS = "yours"


@dataclass(frozen=True, eq=False)
class OwnModel:
    """A user's scikit-learn estimator, with the values to try for one of its parameters."""

    estimator: Any
    parameter: str
    values: Sequence[object]

    @property
    def classifies(self) -> bool:
        from sklearn.base import is_classifier

        return bool(is_classifier(self.estimator))


@dataclass(frozen=True)
class ScoreKind:
    name: str
    label: str
    scoring: str
    """scikit-learn's name for it."""
    meaning: str

    @property
    def sign(self) -> int:
        """scikit-learn puts a minus on an error, so that higher is always better."""
        return -1 if self.scoring.startswith("neg_") else 1


_FOR_NUMBERS = (
    ScoreKind("r2", "R²", "r2", "1 is perfect, and 0 is as good as the mean"),
    ScoreKind("mae", "mean miss", "neg_mean_absolute_error", "the mean size of a miss"),
    ScoreKind(
        "rmse", "typical miss", "neg_root_mean_squared_error", "the root of the squared error"
    ),
)
_FOR_CLASSES = (
    ScoreKind(
        "balanced_accuracy", "balanced accuracy", "balanced_accuracy", "each class counts alike"
    ),
    ScoreKind("accuracy", "accuracy", "accuracy", "the share of right labels"),
)
_FOR_TWO = (
    ScoreKind("auc", "AUC", "roc_auc", "1 ranks every row rightly, and 0.5 is a coin"),
    ScoreKind("average_precision", "average precision", "average_precision", "of the later class"),
)
METRICS = {metric.name: metric for metric in (*_FOR_NUMBERS, *_FOR_TWO, *_FOR_CLASSES)}


def is_for_classes(metric: ScoreKind) -> bool:
    return metric not in _FOR_NUMBERS


def metrics_for(target: Column, own: OwnModel | None = None) -> tuple[ScoreKind, ...]:
    """The usual one comes first. Whole numbers, such as marks, can be taken either way."""
    metrics: tuple[ScoreKind, ...] = _FOR_NUMBERS
    if holds_classes(target):
        two = len(np.unique(filled(target.values))) == 2
        metrics = (*_FOR_TWO * two, *_FOR_CLASSES, *_FOR_NUMBERS * (target.kind == "number"))
    if own and not (metrics := tuple(m for m in metrics if is_for_classes(m) == own.classifies)):
        kind, holds = ("classifier", "quantities") if own.classifies else ("regressor", "classes")
        raise InputError(f"the estimator is a {kind}, but {target.name} holds {holds}")
    return metrics
