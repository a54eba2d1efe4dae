"""Dropout that was left on."""

import numpy as np

from regtui.engine.arrays import Matrix, Vector
from regtui.practice.judging import Function, expect, fixed, numbers, require, same
from regtui.scene import Axis, Chart, Role, View, several_lines

_UNITS = 16


class SmallNetwork:
    def __init__(self, function: Function, rng: np.random.Generator) -> None:
        self.function, self.rng = function, rng
        self.first = rng.uniform(0.5, 3, (1, _UNITS))
        self.second = rng.uniform(0, 2 / _UNITS, _UNITS)

    def answers(self, x: Matrix, training: bool) -> Vector:
        said = self.function(x, self.first, self.second, training, self.rng)
        return numbers(said, "the answers", (len(x),))


def check(function: Function, rng: np.random.Generator) -> str:
    for source in (fixed(), rng):
        network, x = SmallNetwork(function, source), source.uniform(0.5, 1, (2000, 1))
        right = np.tanh(x @ network.first) @ network.second
        used, learning = network.answers(x, False), network.answers(x, True)
        steady = same(used, network.answers(x, False))
        require(
            steady or not same(learning, right),
            "You have it the wrong way round: dropout is on in use, and off in training.",
        )
        require(steady, "Asked twice with training=False, your network gave different answers.")
        slips = {
            "In use nothing is dropped, but you still divide by 1 - RATE, so every answer is "
            "doubled.": 2 * right,
            "In use you halve every answer. Training has already made up for the units that it "
            "dropped.": right / 2,
        }
        expect(used, right, slips, "In use, the answer should come from every unit, unchanged.")
        require(not same(learning, right), "Dropout is now off in training too. Keep it there.")
        require(
            abs(learning.mean() / right.mean() - 1) < 0.1,
            "In training, the survivors must still be divided by 1 - RATE.",
        )
    return "In PyTorch this switch is model.train() and model.eval(), and it is easy to forget."


def chart(function: Function) -> View:
    network, x = SmallNetwork(function, fixed()), np.linspace(-1, 1, 40)
    answers = [network.answers(x[:, None], False) for _ in range(3)]
    lines = several_lines("", Role.MODEL, x, answers)
    return Chart("answers", "asked three times", Axis(-1, 1, "input"), Axis(-2, 2), [lines])
