"""Picking k by validation."""

import numpy as np

from regtui.engine.experiments.datasets import delivery
from regtui.engine.models.neighbours import knn_regress
from regtui.engine.rows import Dataset, Sample
from regtui.engine.validation.scores import mean_squared_error
from regtui.practice.judging import (
    Function,
    contrast,
    expect,
    first_difference,
    number,
    parts,
    require,
    same,
    shown,
)
from regtui.practice.scenery import KM, orders_chart, pairs, town_where, towns
from regtui.scene import View

_KS = range(1, 9)


def _error(k: int, train: Sample, judge: Sample) -> float:
    return mean_squared_error(knn_regress(train.x, train.y, judge.x, k), judge.y)


def _best(train: Sample, judge: Sample) -> int:
    return min(_KS, key=lambda k: _error(k, train, judge))


def _answer(function: Function, orders: Dataset) -> tuple[float, float]:
    k, error = parts(function(*pairs(orders)), "best_k", "test_error")
    # A k of 0 leaves the error undefined, and it is the k that needs telling about.
    return number(k, "best_k"), number(error, "test_error") if k else 0


def check(function: Function, rng: np.random.Generator) -> str:
    cases = [*towns(rng, 24), town_where(rng, lambda town: _best(town.train, town.validation) == 8)]
    ks, errors = np.array([_answer(function, orders) for orders in cases]).T
    right = np.array([_best(orders.train, orders.validation) for orders in cases])
    slips = {
        "You pick k = 1 in every town. Judged on the training orders, each is its own nearest "
        "neighbour, so k = 1 cannot lose.": np.ones(len(cases)),
        "The test orders picked your k, so their score now flatters it. Let validation choose.": [
            _best(orders.train, orders.test) for orders in cases
        ],
        "Your k is always 1 too low. Places in a list start at 0, and k starts at 1.": right - 1,
    }
    otherwise = f"In one of {len(cases)} towns, the best k is {first_difference(ks, right)}."
    expect(ks, right, slips, otherwise)
    for orders, k, got in zip(cases, right, errors, strict=True):
        # Once k is chosen, it is just as sound to let the validation orders train too.
        if not same(got, _error(k, orders.train + orders.validation, orders.test)):
            tested = _error(k, orders.train, orders.test)
            chosen_on = {
                "Your k is right, but that is its validation error, which helped to choose it. "
                "Score it on the test orders.": _error(k, orders.train, orders.validation)
            }
            otherwise = f"k = {k} is right, but its test error is {contrast(tested, got)}."
            expect(got, tested, chosen_on, otherwise)
    return (
        f"On the deliveries, validation picks k = {ks[0]:g}. Its test error is {shown(errors[0])}."
    )


def chart(function: Function) -> View:
    train, (k, error) = delivery().train, _answer(function, delivery())
    require(k in _KS, "That is no k.")
    title = f"k = {k:g}, test {shown(error)}"
    return orders_chart(title, knn_regress(train.x, train.y, KM, int(k)))
