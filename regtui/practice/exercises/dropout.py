"""Inverted dropout."""

import numpy as np

from regtui.engine.arrays import Matrix
from regtui.practice.judging import Function, expect, fixed, numbers, require, same, shown
from regtui.scene import Axis, Chart, Role, Series, View

_SHAPE = (200, 100)
_LUCK = 0.025
"""Over seven times the spread of the share that is dropped, among so many values."""


def _dropped(function: Function, hidden: Matrix, rate: float, rng: np.random.Generator) -> Matrix:
    return numbers(function(hidden, rate, rng), "the values after dropout", hidden.shape)


def check(function: Function, rng: np.random.Generator) -> str:
    for rate, source in ((0.2, fixed()), (round(rng.uniform(0.6, 0.8), 2), rng)):
        hidden = source.uniform(1, 2, _SHAPE)
        got = _dropped(function, hidden, rate, source)
        kept = got != 0
        share, said = (
            1 - kept.mean(),
            f"At rate {rate} you drop {1 - kept.mean():.0%} of the values",
        )
        require(0 < share < 1, f"{said}.")
        require(
            (kept != kept[0]).any() and (kept != kept[:, :1]).any(),
            "You drop whole rows or columns. Each value needs a random number of its own.",
        )
        require(abs(1 - share - rate) > _LUCK, f"{said}. The rate is the chance of being dropped.")
        require(abs(share - rate) < _LUCK, f"{said}.")
        growth = got[kept] / hidden[kept]
        require(np.ptp(growth) < 1e-5, "Each survivor should be its own value, times one factor.")
        slips = {
            f"Your survivors keep their size, so the average falls by {rate:.0%}. The next layer "
            "would get more when dropout is off than it ever did in training.": 1.0,
            "You divide by the share that is dropped. Divide by the share that survives.": 1 / rate,
            "You make the survivors smaller. They must make up for the others.": 1 - rate,
        }
        otherwise = f"Survivors should grow {shown(1 / (1 - rate))} times, not {shown(growth[0])}."
        # Going by the values that really survived does as well.
        if not (same(growth[0], 1 / kept.mean()) or same(got.mean(), hidden.mean())):
            expect(growth[0], 1 / (1 - rate), slips, otherwise)
        again = _dropped(function, hidden, rate, source)
        require(not same(got, again), "You drop the same values on every call. Draw them from rng.")
    require(same(_dropped(function, hidden, 0.0, rng), hidden), "Rate 0 should change nothing.")
    return "The average stays the same at every rate, so dropout can simply be turned off later."


def chart(function: Function) -> View:
    rates = np.linspace(0.1, 0.9, 9)
    results = [_dropped(function, np.ones(_SHAPE), rate, fixed()) for rate in rates]
    series = [
        Series("share dropped", Role.FIRST, rates, [np.mean(each == 0) for each in results]),
        Series("average", Role.MODEL, rates, [each.mean() for each in results]),
    ]
    return Chart("rates", "dropout on 1s", Axis(0, 1, "rate"), Axis(0, 1.5), series)
