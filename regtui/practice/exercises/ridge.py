"""Ridge, with λ on the diagonal and not on the intercept."""

import numpy as np

from regtui.engine.arrays import Matrix, Vector
from regtui.engine.experiments.datasets import delivery
from regtui.engine.models.polynomial import evaluate, powers
from regtui.engine.validation.scores import mean_squared_error
from regtui.practice.judging import Function, expect, first_difference, numbers, shown
from regtui.practice.scenery import KM, curve_error, orders_chart, scaled
from regtui.scene import View

_PENALTY = 0.5


def _weights(function: Function, x: Matrix, y: Vector, penalty: float) -> Vector:
    return numbers(function(x, y, penalty), "the intercept and the weights", (x.shape[1] + 1,))


def _on_deliveries(function: Function, km: Vector) -> Vector:
    train = delivery().train
    return evaluate(_weights(function, powers(scaled(train.x), 7), train.y, _PENALTY), scaled(km))


def _solved(x: Matrix, y: Vector, added: Matrix | float) -> Vector:
    a = np.column_stack([np.ones(len(x)), x])
    return np.asarray(np.linalg.solve(a.T @ a + added, a.T @ y), float)


def check(function: Function, rng: np.random.Generator) -> str:
    orders = delivery()
    cases = [(powers(scaled(orders.train.x), 3), orders.train.y, _PENALTY)]
    cases += [(rng.normal(2, 1, (20, n)), rng.normal(9, 1, 20), rng.uniform(2, 9)) for n in (1, 5)]
    for x, y, penalty in cases:
        got, everywhere = _weights(function, x, y, penalty), np.eye(x.shape[1] + 1)
        diagonal = np.diag(np.arange(len(everywhere)) > 0).astype(float)
        right = _solved(x, y, penalty * diagonal)
        slips = {
            "You also penalise the intercept, which drags every prediction towards 0. Its place "
            "on the diagonal should get nothing.": _solved(x, y, penalty * everywhere),
            "You add lam to every entry of the matrix. It belongs on the diagonal alone.": (
                _solved(x, y, penalty)
            ),
            "Your weights are those of plain least squares: lam has no effect.": _solved(x, y, 0),
            "Your penalty is 1, whatever lam is. Multiply it by lam.": _solved(x, y, diagonal),
            "You spare the last weight, but the intercept is the first.": (
                _solved(x, y, penalty * np.flip(diagonal))
            ),
        }
        otherwise = f"At lam = {shown(penalty)}, a weight should be {first_difference(got, right)}."
        expect(got, right, slips, otherwise)
    tamed = mean_squared_error(_on_deliveries(function, orders.validation.x), orders.validation.y)
    wild = curve_error(orders.train, orders.validation, 7)
    return f"With lam = {_PENALTY}, degree 7's error falls from {shown(wild)} to {shown(tamed)}."


def chart(function: Function) -> View:
    return orders_chart(f"degree 7, lam {_PENALTY}", _on_deliveries(function, KM))
