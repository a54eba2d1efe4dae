"""The two degree sweeps, beside the way to get the same numbers from scikit-learn."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from sklearn.linear_model import Ridge
from sklearn.model_selection import validation_curve
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import PolynomialFeatures

from regtui.engine.experiments.bias_variance import JUDGED_AT, decompose, training_sets
from regtui.engine.experiments.datasets import sine_sample, true_sine
from regtui.engine.rows import Sample
from regtui.engine.sweeps.degrees import degree_errors, sweep_degrees
from regtui.engine.sweeps.folds import fold_errors
from regtui.engine.validation.splits import in_turn, k_folds

MAX_DEGREE = 15
DEGREES = range(MAX_DEGREE + 1)


def pipeline(degree: int) -> Pipeline:
    # LinearRegression drops small singular values, and so is wrong at high degree.
    return make_pipeline(PolynomialFeatures(degree), Ridge(alpha=0, solver="svd"))


def cross_validated_sweep() -> tuple[Callable[[], object], Callable[[], object]]:
    """Both sides give each fold's held-out error, and training errors as well."""
    sample = sine_sample(30, 0.2, np.random.default_rng(0))
    folds = k_folds(len(sample), 5, np.random.default_rng(0))

    def ours() -> object:
        degree_errors(sweep_degrees(sample.x, sample.y, MAX_DEGREE), Sample(sample.x, sample.y))
        return fold_errors(sample.x, sample.y, folds, MAX_DEGREE)

    def theirs() -> object:
        _, scores = validation_curve(
            pipeline(1),
            sample.x[:, None],
            sample.y,
            param_name="polynomialfeatures__degree",
            param_range=DEGREES,
            cv=list(in_turn(folds)),
            scoring="neg_mean_squared_error",
        )
        return -scores.T

    return ours, theirs


def bias_variance_sweep() -> tuple[Callable[[], object], Callable[[], object]]:
    """Both sides give bias² and variance at each degree, from the same 300 training sets."""
    sets = training_sets(300, 30, 0.3, np.random.default_rng(0))

    def ours() -> object:
        parts = decompose(sets, 0.3, MAX_DEGREE)
        return parts.bias_squared, parts.variance

    def theirs() -> object:
        predictions = np.array(
            [
                [pipeline(d).fit(x[:, None], y).predict(JUDGED_AT[:, None]) for d in DEGREES]
                for x, y in zip(sets.x, sets.y, strict=True)
            ]
        )
        bias = predictions.mean(axis=0) - true_sine(JUDGED_AT)
        return (bias**2).mean(axis=-1), predictions.var(axis=0).mean(axis=-1)

    return ours, theirs


def comparisons() -> list[tuple[str, Callable[[], object], Callable[[], object], float]]:
    """(name, regtui's call, scikit-learn's call, least ratio). Neither call caches anything."""
    found = [
        ("cross-validated degree sweep", *cross_validated_sweep(), 25.0),
        ("bias-variance sweep", *bias_variance_sweep(), 150.0),
    ]
    for name, ours, theirs, _ in found:
        np.testing.assert_allclose(ours(), theirs(), rtol=1e-4, err_msg=name)
    return found
