"""Oversampling before the split."""

import numpy as np

from regtui.engine.arrays import Indices
from regtui.engine.rows import Sample
from regtui.practice.judging import Function, fixed, numbers, parts, places_in, require, same
from regtui.practice.scenery import accuracy_bars, nearest_accuracy
from regtui.scene import View


def _people(count: int, rng: np.random.Generator) -> Sample:
    ill = (rng.permutation(count) % 10 == 0).astype(float)
    return Sample(rng.normal(size=(count, 3)) + 0.6 * ill[:, None], ill)


def _split(function: Function, people: Sample, rng: np.random.Generator) -> list[Indices]:
    names = ("X_train", "X_test", "y_train", "y_test")
    answer = parts(function(people.x, people.y, rng), *names)
    split = [places_in(people.x, answer[side], names[side]) for side in (0, 1)]
    for rows, labels, name in zip(split, answer[2:], names[2:], strict=True):
        require(same(numbers(labels, name), people.y[rows]), f"{name} does not go with its rows.")
    return split


def _found(train: Sample, test: Sample) -> float:
    return nearest_accuracy(train, test[test.y == 1])


def check(function: Function, rng: np.random.Generator) -> str:
    for source in (fixed(), rng):
        people = _people(600, source)
        train, test = _split(function, people, source)
        twins = np.isin(test, train).sum()
        require(
            not twins,
            f"Of your {len(test)} test rows, {twins} have a copy among the training rows, so the "
            "model has seen their answers.",
        )
        require(
            len(set(test)) == len(test),
            "Your test rows are oversampled too. The test should be like real use, where illness "
            "is rare.",
        )
        ill = people.y[train].mean()
        require(0.45 < ill < 0.55, f"{ill:.0%} of your training rows are ill. Even them up.")
        require(0.2 <= len(test) / len(people) <= 0.3, "Keep a quarter of the rows for the test.")
        require(len({*train, *test}) == len(people), "Some rows are on neither side.")
    return "Split first. Whatever copies or changes rows comes after, on the training side alone."


def chart(function: Function) -> View:
    people, new = _people(600, fixed()), _people(3000, np.random.default_rng(1))
    train, test = (people[rows] for rows in _split(function, people, fixed()))
    found = {"on the test": _found(train, test), "in real use": _found(train, new)}
    return accuracy_bars("ill rows found", found)
