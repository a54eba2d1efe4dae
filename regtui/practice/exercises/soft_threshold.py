"""The lasso's soft threshold."""

import numpy as np

from regtui.engine.arrays import Vector
from regtui.practice.judging import Function, contrast, expect, numbers, shown
from regtui.scene import Axis, Chart, Role, Series, View


def _shrunk(function: Function, weights: Vector, penalty: float) -> Vector:
    return numbers(function(weights, penalty), "the new weights", weights.shape)


def check(function: Function, rng: np.random.Generator) -> str:
    cases = [(np.array([3, -2, 0.5, -0.25]), 1.0), (rng.normal(0, 2, 40), rng.uniform(1.2, 2))]
    for weights, penalty in cases:
        got, sizes = _shrunk(function, weights, penalty), np.abs(weights) - penalty
        right = np.sign(weights) * np.maximum(sizes, 0)
        slips = {
            "Small weights go to 0, but your large ones do not shrink. Each should lose lam.": (
                np.where(sizes > 0, weights, 0)
            ),
            "Your negative weights come out positive. Give each its sign back.": np.abs(right),
            "Your small weights cross 0 and change sign. They should stop at 0.": (
                np.sign(weights) * sizes
            ),
            "All your negative weights become 0. They should move up towards 0 by lam.": (
                np.maximum(weights - penalty, 0)
            ),
            "That divides each weight, as ridge does, so none ever reaches 0. Subtract instead.": (
                weights / (1 + penalty)
            ),
        }
        odd = int(np.abs(got - right).argmax())
        otherwise = (
            f"With lam = {shown(penalty)}, the weight {shown(weights[odd])} should become "
            f"{contrast(right[odd], got[odd])}."
        )
        expect(got, right, slips, otherwise)
    return "Every weight within lam of 0 is now exactly 0: the flat stretch in the chart."


def chart(function: Function) -> View:
    weights = np.linspace(-3, 3, 121)
    series = [
        Series("unchanged", Role.RIVAL, weights, weights),
        Series("after", Role.MODEL, weights, _shrunk(function, weights, 1.0)),
    ]
    return Chart("shrunk", "a weight, at lam 1", Axis(-3, 3, "before"), Axis(-3, 3), series)
