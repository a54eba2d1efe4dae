"""Degrees 1 to 7, cross-validated on 16 orders."""

import numpy as np

from regtui.engine.arrays import Vector
from regtui.engine.experiments.datasets import delivery
from regtui.engine.rows import Dataset
from regtui.engine.validation.splits import in_turn
from regtui.practice.judging import (
    Function,
    Slips,
    expect,
    first_difference,
    numbers,
    require,
    shown,
)
from regtui.practice.scenery import DEGREES, curve_error, degree_chart, scaled, towns
from regtui.scene import View


def _answer(function: Function, orders: Dataset) -> Vector:
    known = orders.train + orders.validation
    errors = function(scaled(known.x)[:, None], known.y)
    require(
        "nan" not in repr(errors),
        "Your errors are nan. The default score, R², needs more than one row, so set scoring.",
    )
    return numbers(errors, "the errors", (len(DEGREES),))


def _cross_validated(orders: Dataset, folds: int) -> Vector:
    known = orders.train + orders.validation
    turns = list(in_turn(np.array_split(np.arange(len(known)), folds)))
    errors = [[curve_error(known[t], known[held], d) for t, held in turns] for d in DEGREES]
    return np.asarray(np.mean(errors, axis=1))


def check(function: Function, rng: np.random.Generator) -> str:
    cases = towns(rng, 1)
    for orders in cases:
        known, got = orders.train + orders.validation, _answer(function, orders)
        right, in_five = _cross_validated(orders, len(known)), _cross_validated(orders, 5)
        slips: Slips = {
            "Your errors are below 0, as scikit-learn's scores are minus the error. Turn the sign "
            "round.": -right,
            "Those errors come from 5 folds, the default. Pass cv=LeaveOneOut().": in_five,
            "Those are training errors, which only fall as the degree rises. Each order must be "
            "scored by a model that has not seen it.": [
                curve_error(known, known, d) for d in DEGREES
            ],
        }
        otherwise = f"One of the errors should be {first_difference(got, right)}."
        expect(got, right, slips, otherwise, 1e-3)
    errors = _cross_validated(cases[0], 16)
    return (
        f"On the 16 deliveries, degree {DEGREES[errors.argmin()]} is best, at "
        f"{shown(errors.min())}. Degree 7 has {shown(errors[-1])}."
    )


def chart(function: Function) -> View:
    return degree_chart("error on orders left out", _answer(function, delivery()), 1000)
