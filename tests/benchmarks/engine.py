"""The engine's speed, as ratios to scikit-learn doing the same work in the same run.

    python -m tests.benchmarks.engine

Times are CPU time on one BLAS thread, the best of a few interleaved rounds. Each pair is first
checked to give the same numbers. The exit status is 1 if a target is missed.
"""

from __future__ import annotations

import math
import sys
import time
from collections.abc import Callable

import numpy as np
from sklearn.linear_model import lars_path
from sklearn.neural_network import MLPClassifier
from threadpoolctl import threadpool_limits

from regtui.engine.experiments import datasets
from regtui.engine.models.network import HIDDEN, Recipe, train_network, untrained_network
from regtui.engine.sweeps.lasso_path import lasso_path
from tests.benchmarks import sweeps

Call = Callable[[], object]
Comparison = tuple[str, Call, Call, float]

ROUNDS = 3
SHORTEST_TIMING = 0.2  # seconds; a quicker call is repeated to fill them


def network_run() -> Comparison:
    """Both sides start from the same weights and give the validation loss at each epoch."""
    data, recipe = datasets.moons(), Recipe()
    train, validation = data.train, data.validation

    def ours() -> object:
        return train_network(train, validation, recipe, np.random.default_rng(0)).validation_loss

    def theirs() -> object:
        model = MLPClassifier(
            (HIDDEN,), "tanh", solver="sgd", alpha=0, learning_rate_init=recipe.rate, momentum=0
        )
        model.partial_fit(train.x, train.y, classes=[0, 1])  # only to make its arrays
        start = untrained_network(2, np.random.default_rng(0))
        model.coefs_ = [start.w1, start.w2[:, None]]
        model.intercepts_ = [start.b1, np.array([start.b2])]
        rows, labels, losses = np.arange(len(validation)), validation.y.astype(int), []
        for _ in range(recipe.epochs):
            # sklearn.metrics.log_loss would nearly double this side's time with input checks.
            losses.append(-np.log(model.predict_proba(validation.x)[rows, labels]).mean())
            model.partial_fit(train.x, train.y)
        return losses

    np.testing.assert_allclose(ours(), theirs(), rtol=1e-4)
    return f"network, {recipe.epochs:,} epochs", ours, theirs, 15.0


def whole_lasso_path(rows: int, columns: int) -> Comparison:
    """Both sides start from the rows, and give the weights at every bend of the path."""
    rng = np.random.default_rng(0)
    x = rng.standard_normal((rows, columns))
    y = x[:, :3] @ [3, -2, 1.5] + rng.normal(0, 1, rows)

    def ours():
        return lasso_path(x.T @ x, x.T @ y)

    def theirs():
        return lars_path(x, y, method="lasso", Gram="auto")

    alphas, _, weights = theirs()
    np.testing.assert_allclose(ours().at(rows * alphas), weights.T, atol=1e-6)
    return f"lasso path, {rows:,} x {columns}", ours, theirs, 0.5


def seconds(call: Call) -> float:
    """The CPU time of one call."""
    best, spent = math.inf, 0.0
    while spent < SHORTEST_TIMING:
        start = time.process_time()
        call()
        taken = time.process_time() - start
        best, spent = min(best, taken), spent + taken
    return best


def main() -> int:
    missed = 0
    with threadpool_limits(1):
        comparisons = [
            *sweeps.comparisons(),
            network_run(),
            whole_lasso_path(50, 10),
            whole_lasso_path(1000, 100),
            whole_lasso_path(50, 200),
        ]
        print(f"{'':30}{'regtui':>12}{'scikit-learn':>14}{'ratio':>8}{'target':>8}")
        for name, ours, theirs, least in comparisons:
            our_time, their_time = np.min(
                [(seconds(ours), seconds(theirs)) for _ in range(ROUNDS)], axis=0
            )
            ratio = their_time / our_time
            missed += ratio < least
            print(
                f"{name:30}{1000 * our_time:9,.2f} ms{1000 * their_time:11,.2f} ms"
                f"{ratio:8.1f}{least:8g}  {'met' if ratio >= least else 'MISSED'}",
                flush=True,
            )
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
