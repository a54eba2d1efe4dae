"""Bagging."""

from dataclasses import dataclass, field

import numpy as np

from regtui.engine.arrays import Indices, Vector
from regtui.engine.experiments.datasets import sine_sample, true_sine
from regtui.engine.rows import Sample
from regtui.engine.validation.scores import mean_squared_error
from regtui.practice.judging import (
    Function,
    expect,
    fixed,
    numbers,
    places_in,
    require,
    same,
    shown,
)
from regtui.scene import Axis, Chart, Role, Series, View
from regtui.spelling import counted

_TREES = 50
_X = np.linspace(-1, 1, 120)


def _deep_tree(points: Sample, x: Vector) -> Vector:
    """On one feature, a tree with a leaf for each row answers as the nearest row does."""
    return np.asarray(points.y[np.abs(x[:, None] - points.x).argmin(axis=1)])


@dataclass
class Nursery:
    """The `tree` that the student is given. It remembers what each tree grew on."""

    points: Sample
    samples: list[Indices] = field(default_factory=list)

    def __call__(self, x: object, y: object, x_new: object) -> Vector:
        rows = places_in(self.points.x, x, "a tree's x")
        require(
            same(numbers(y, "a tree's y"), self.points.y[rows]),
            "A tree got x and y from different rows. Draw the rows once, and use them on both.",
        )
        self.samples.append(rows)
        return _deep_tree(self.points[rows], numbers(x_new, "a tree's x_new").ravel())

    def bagged(self, function: Function, rng: np.random.Generator) -> Vector:
        answer = function(self.points.x, self.points.y, _X, self, rng)
        require(
            np.shape(answer) not in ((), (_TREES,)) or answer is None,
            "You averaged over the new x. Average over the trees instead: axis=0.",
        )
        return numbers(answer, "the average predictions", _X.shape)


def check(function: Function, rng: np.random.Generator) -> str:
    reports = []
    for rows, source in ((40, fixed()), (int(rng.integers(25, 39)), rng)):
        nursery = Nursery(sine_sample(rows, 0.3, source))
        got, samples = nursery.bagged(function, source), nursery.samples
        require(len(samples) == _TREES, f"You grew {counted(len(samples), 'tree')}, not {_TREES}.")
        require(len(samples[0]) == rows, f"A tree got {len(samples[0])} rows. Draw all {rows}.")
        require(
            any(len(set(sample)) < rows for sample in samples),
            "Each of your trees sees every row once, so they are all the same tree. Draw the rows "
            "with repeats allowed.",
        )
        require(
            len({sample.tobytes() for sample in samples}) > 1,
            "All your trees got the same sample. Draw a new one inside the loop.",
        )
        require(len(set(np.concatenate(samples))) == rows, "Some row can never be drawn.")
        each = np.array([_deep_tree(nursery.points[sample], _X) for sample in samples])
        slips = {
            "That is the last tree's prediction alone. Average them all.": each[-1],
            "That is the sum of the trees. Take their mean.": each.sum(axis=0),
        }
        expect(got, each.mean(axis=0), slips, "That is not the mean of your trees' predictions.")
        one, bagged = (
            shown(mean_squared_error(said, true_sine(_X)))
            for said in (_deep_tree(nursery.points, _X), got)
        )
        reports.append(
            f"Against the true curve, one tree's error is {one}, and your bag's {bagged}."
        )
    return reports[0]


def chart(function: Function) -> View:
    nursery = Nursery(sine_sample(40, 0.3, fixed()))
    series = [
        Series("one tree", Role.RIVAL, _X, _deep_tree(nursery.points, _X)),
        Series("bagged", Role.MODEL, _X, nursery.bagged(function, fixed())),
    ]
    return Chart("bagged", "a noisy sine", Axis(-1, 1), Axis(-1.6, 1.6), series)
