"""The models that are tried. Each is a scikit-learn estimator with one knob."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sklearn import ensemble, linear_model, neighbors, tree
from sklearn.base import clone
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from regtui.data.tuning.kinds import YOURS, OwnModel
from regtui.data.tuning.problem import Problem

_STEPS = (1000, 300, 100, 30, 10, 3, 1, 0.3, 0.1, 0.03, 0.01)


@dataclass(frozen=True, eq=False)
class Family:
    name: str
    estimator: Any
    parameter: str
    values: Sequence[Any]
    """From the stiffest to the most flexible."""

    @property
    def knob(self) -> str:
        return self.parameter.rpartition("__")[2]

    def at(self, value: Any) -> Any:
        return clone(self.estimator).set_params(**{self.parameter: value})


def preparation(problem: Problem) -> Any:
    """Fills gaps, scales numbers and gives each word a column. It is fitted inside each fold."""
    count, places = problem.numbers, list(range(len(problem.features)))
    numbers = make_pipeline(
        SimpleImputer(strategy="median", keep_empty_features=True), StandardScaler()
    )
    words = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    return ColumnTransformer(
        [("numbers", numbers, places[:count]), ("words", words, places[count:])]
    )


def _scaled(by: float, steps: Sequence[float] = _STEPS) -> list[float]:
    return [float(f"{by * step:.1g}") for step in steps]


def _linear(name: str, problem: Problem) -> Family:
    y = problem.rows.y[problem.rest]
    if not problem.classifies:
        if name == "ridge":
            return Family(name, linear_model.Ridge(), "alpha", _scaled(10))
        # The lasso's alpha is in the target's unit. At the target's spread, every weight is 0.
        unit = 10.0 ** round(math.log10(y.std() or 1))
        return Family(name, linear_model.Lasso(), "alpha", _scaled(unit / 1000))
    if name == "ridge":
        return Family(
            name, linear_model.LogisticRegression(max_iter=300), "C", _scaled(0.01, _STEPS[::-1])
        )
    lasso = linear_model.LogisticRegression(
        l1_ratio=1, solver="liblinear", random_state=problem.seed
    )
    values = _scaled(0.1, _STEPS[:1:-1])
    if len(set(y)) > 2:  # this solver is by far the fastest, but knows only two classes
        return Family(name, OneVsRestClassifier(lasso), "estimator__C", values)
    return Family(name, lasso, "C", values)


def family_of(name: str, problem: Problem, own: OwnModel | None = None) -> Family:
    if name == YOURS and own:
        # Left to chance, it would give its script another score.
        settings = own.estimator.get_params().items()
        seeds = {k: problem.seed for k, v in settings if k.endswith("random_state") and v is None}
        return Family(name, clone(own.estimator).set_params(**seeds), own.parameter, own.values)
    if name in ("ridge", "lasso"):
        return _linear(name, problem)
    task, seed = "Classifier" if problem.classifies else "Regressor", problem.seed
    fewest, *_, most = sorted(len(train) for train, _ in problem.turns)
    if name == "knn":
        ks = [k for k in (100, 50, 30, 20, 15, 10, 7, 5, 3, 2, 1) if k < max(fewest, 2)]
        return Family(name, getattr(neighbors, f"KNeighbors{task}")(), "n_neighbors", ks)
    if name == "tree":
        single = getattr(tree, f"DecisionTree{task}")(random_state=seed)
        return Family(name, single, "max_depth", (1, 2, 3, 4, 5, 6, 8, 10, 15))
    if name == "forest":
        # A third of the features at each question is the textbook's choice for numbers.
        share = {} if problem.classifies else {"max_features": 0.33}
        forest = getattr(ensemble, f"RandomForest{task}")(random_state=seed, **share)
        leaves = [2**power for power in range(1, 12) if 2**power < 2 * most]
        return Family(name, forest, "max_leaf_nodes", leaves)
    boost = getattr(ensemble, f"HistGradientBoosting{task}")
    small_trees = boost(max_depth=3, min_samples_leaf=5, early_stopping=False, random_state=seed)
    return Family(name, small_trees, "max_iter", (2, 5, 10, 20, 30, 50, 100, 200))
