"""GridSearchCV over λ."""

from collections.abc import Iterator

import numpy as np
from sklearn.model_selection import PredefinedSplit

from regtui.engine.arrays import Indices, Vector
from regtui.engine.experiments.datasets import delivery
from regtui.engine.rows import Dataset
from regtui.practice.judging import Function, expect, number, require, shown
from regtui.practice.scenery import curve_error, scaled, town_where
from regtui.scene import Axis, Chart, Role, Series, View

_LAMBDAS = np.linspace(0.02, 0.5, 25)


class WatchedSplit(PredefinedSplit):  # type: ignore[misc]
    used = False

    def split(self, *_: object, **__: object) -> Iterator[tuple[Indices, Indices]]:
        WatchedSplit.used = True  # on the class, as scikit-learn may work on a copy
        yield from super().split()


def _errors(orders: Dataset) -> Vector:
    return np.array([curve_error(orders.train, orders.validation, 7, each) for each in _LAMBDAS])


def _answer(function: Function, orders: Dataset) -> tuple[float, bool]:
    """The λ that was picked, and whether the split had a part in that."""
    known, WatchedSplit.used = orders.train + orders.validation, False
    answer = function(scaled(known.x)[:, None], known.y, WatchedSplit(np.repeat([-1, 0], 8)))
    require(not isinstance(answer, dict), 'That is the whole dict. Look up "ridge__alpha" in it.')
    return number(answer, "the best lambda"), WatchedSplit.used


def check(function: Function, rng: np.random.Generator) -> str:
    picked = int(_errors(delivery()).argmin())
    other = town_where(rng, lambda town: _errors(town).argmin() == len(_LAMBDAS) - 1)
    for orders, where in ((delivery(), "On the deliveries"), (other, "In another town")):
        (got, used), errors = _answer(function, orders), _errors(orders)
        right, r_squared = _LAMBDAS[errors.argmin()], 1 - errors.min() / orders.validation.y.var()
        slips = {"That is the winner's score. Its lambda is in best_params_.": r_squared}
        otherwise = f"{where}, validation picks {shown(right)}, but you gave {shown(got)}."
        unused = " Your search never used the split, so pass cv=split." * (not used)
        expect(got, right, slips, otherwise + unused)
    return f"On the deliveries, validation picks a lambda of {shown(_LAMBDAS[picked])}."


def chart(function: Function) -> View:
    orders = delivery()
    picked, errors = _answer(function, orders)[0], _errors(orders)
    require(0 <= picked <= 1, "That is off the chart.")
    error = curve_error(orders.train, orders.validation, 7, picked)
    series = [
        Series("validation error", Role.VALIDATION, _LAMBDAS, errors),
        Series("", Role.MODEL, [picked], [error], "cursor"),
    ]
    height = Axis(np.floor(errors.min()), np.ceil(errors.max()))
    return Chart("search", f"lambda {shown(picked)}", Axis(0, 0.5, "λ"), height, series)
