"""A shuffled time series."""

import numpy as np

from regtui.engine.arrays import Indices
from regtui.engine.rows import Sample
from regtui.practice.judging import Function, fixed, require, row_sets, same
from regtui.practice.scenery import split_chart
from regtui.scene import Axis, View


def _split(function: Function, day: Indices, rng: np.random.Generator) -> tuple[Indices, Indices]:
    train, test = row_sets(function(day, rng), len(day), "train", "test").values()
    return train, test


def check(function: Function, rng: np.random.Generator) -> str:
    # With 4n + 2 days of the same size, a cut at three quarters of the rows falls inside a day.
    for source, first, days in ((fixed(), 0, 102), (rng, rng.integers(200, 900), 62)):
        day = source.permutation(np.repeat(np.arange(first, first + days), 4))
        train, test = _split(function, day, source)
        earliest, latest = day[test].min(), day[train].max()
        require(
            earliest >= latest or not same(np.sort(test), np.arange(len(train), len(day))),
            "You test on the last rows of the table, but the rows are not in order of their days.",
        )
        require(
            day[test].max() > day[train].min(),
            "You train on the later days and test on the earlier. A forecast runs the other way.",
        )
        require(
            earliest >= latest,
            f"You test on day {earliest}, yet train on days up to {latest}. The model has seen "
            "what comes before and after each test row.",
        )
        require(
            earliest > latest,
            f"Nearly: day {latest} has rows on both sides. Cut by the day, not by the row.",
        )
        # A few days left out before the test are sound: they keep yesterday from telling.
        require(len({*train, *test}) > 0.9 * len(day), "Many of the rows are on neither side.")
        share = len(test) / len(day)
        require(0.15 < share < 0.35, f"Your test has {share:.0%} of the rows, and not a quarter.")
    return "Every test day now comes after every training day, just as in real use."


def chart(function: Function) -> View:
    day = fixed().permutation(32)
    price = np.cumsum(np.random.default_rng(3).normal(0.3, 1, len(day)))[day]
    axes = Axis(0, len(day), "day", whole=True), Axis(price.min() - 1, price.max() + 1)
    rows = Sample(day.astype(float), price)
    return split_chart("a price", *axes, rows, *_split(function, day, fixed()))
