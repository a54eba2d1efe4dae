"""The mean squared error."""

import numpy as np

from regtui.engine.experiments.datasets import delivery
from regtui.practice.judging import Function, contrast, expect, number, shown
from regtui.practice.scenery import DEGREES, curve, degree_chart
from regtui.scene import View


def check(function: Function, rng: np.random.Generator) -> str:
    cases = [
        np.array([[3.0, 5, 10], [1, 5, 14]]),
        rng.normal(0, 3, (2, 7)),
        rng.normal(0, 3, (2, 40)),
    ]
    for predictions, targets in cases:
        got, misses = number(function(predictions, targets), "the error"), predictions - targets
        right = np.mean(misses**2)
        slips = {
            "That is the sum of the squares, so it grows with every row. Take their mean.": (
                np.sum(misses**2)
            ),
            "You did not square the misses, so high and low ones cancel out.": misses.mean(),
            "You did not square the misses, so low and high ones cancel out.": -misses.mean(),
            "That is the mean size of a miss. Square each one first.": np.abs(misses).mean(),
            "You squared after taking the mean, when the misses had already cancelled out.": (
                misses.mean() ** 2
            ),
            "That is the square root of the error: the typical miss. Leave the root out.": (
                np.sqrt(right)
            ),
        }
        example = f"For predictions {shown(predictions)} and targets {shown(targets)}"
        expect(got, right, slips, f"{example}, the error is {contrast(right, got)}.")
    line, wild = _errors(function)[[0, -1]]
    return f"On new orders, the error is {shown(line)} for a line and {shown(wild)} for degree 7."


def _errors(function: Function) -> np.ndarray:
    orders = delivery()
    said = (curve(orders.train, degree, orders.validation.x) for degree in DEGREES)
    return np.array([number(function(each, orders.validation.y), "the error") for each in said])


def chart(function: Function) -> View:
    return degree_chart("error on new orders", _errors(function), 1000)
