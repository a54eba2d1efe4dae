"""The degree that was picked by training error."""

import numpy as np

from regtui.engine.experiments.datasets import delivery
from regtui.engine.rows import Dataset, Sample
from regtui.practice.judging import Function, expect, first_difference, number, require, shown
from regtui.practice.scenery import (
    DEGREES,
    KM,
    curve,
    curve_error,
    orders_chart,
    scaled,
    town_where,
    towns,
)
from regtui.scene import View


def _picked(function: Function, orders: Dataset) -> float:
    train, validation = orders.train, orders.validation
    answer = function(scaled(train.x), train.y, scaled(validation.x), validation.y)
    return number(answer, "the degree")


def _best(learn: Sample, judge: Sample) -> int:
    return int(min(DEGREES, key=lambda degree: curve_error(learn, judge, degree)))


def check(function: Function, rng: np.random.Generator) -> str:
    cases = [*towns(rng), town_where(rng, lambda town: _best(town.train, town.validation) == 7)]
    got = np.array([_picked(function, orders) for orders in cases])
    right = np.array([_best(orders.train, orders.validation) for orders in cases])
    slips = {
        "Your code picks degree 7 in every town. That curve goes through all 8 orders that it "
        "learnt from, so on those it cannot lose.": np.full(len(cases), 7),
        "Your curves learn from the validation orders, and are judged on the training orders. "
        "It should be the other way round.": [_best(o.validation, o.train) for o in cases],
        "Your curves also learn from the validation orders, so those can no longer judge them.": [
            _best(o.train + o.validation, o.validation) for o in cases
        ],
        "Your degree is always 1 too low. Places in a list start at 0, and degrees at 1.": right
        - 1,
    }
    otherwise = f"In one of {len(cases)} towns, the best degree is {first_difference(got, right)}."
    expect(got, right, slips, otherwise)
    orders = cases[0]
    best, wild = (curve_error(orders.train, orders.validation, d) for d in (right[0], 7))
    return (
        f"On the deliveries, validation picks degree {right[0]}, with an error of {shown(best)}. "
        f"Degree 7 would have had {shown(wild)}."
    )


def chart(function: Function) -> View:
    degree = _picked(function, delivery())
    require(degree in DEGREES, "That is no degree.")
    return orders_chart(f"degree {degree:g}", curve(delivery().train, int(degree), KM))
