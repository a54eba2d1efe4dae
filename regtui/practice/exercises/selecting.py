"""Selecting columns before the split."""

import numpy as np

from regtui.engine.arrays import Indices, Matrix
from regtui.engine.rows import Sample
from regtui.practice.judging import Function, expect, fixed, numbers, parts, places_in, require
from regtui.practice.scenery import accuracy_bars
from regtui.scene import View

_ROWS, _COLUMNS, _KEPT = 80, 2000, 20


def _best_columns(rows: Sample) -> Indices:
    gaps = np.abs(rows.x[rows.y == 1].mean(axis=0) - rows.x[rows.y == 0].mean(axis=0))
    return np.sort(np.argsort(gaps)[-_KEPT:])


def _noise(rows: int, columns: int, rng: np.random.Generator) -> Sample:
    return Sample(rng.normal(size=(rows, columns)), np.arange(rows, dtype=float) % 2)


def _accuracy(train: Sample, test: Sample) -> float:
    """Of a model that answers with the class whose mean is nearer."""
    zero, one = (train.x[train.y == label].mean(axis=0) for label in (0, 1))
    return float(np.mean(((test.x - (zero + one) / 2) @ (one - zero) > 0) == test.y))


class KeptColumns:
    """The columns that the student's function keeps from a table of noise."""

    def __init__(self, function: Function, rng: np.random.Generator) -> None:
        self.rows, (train, test) = _noise(_ROWS, _COLUMNS, rng), np.split(rng.permutation(_ROWS), 2)
        self.train, self.test = self.rows[train], self.rows[test]
        answer = parts(function(self.rows.x, self.rows.y, train, test), "X_train", "X_test")
        self.kept = self._columns(answer[0], self.train.x, "the training rows")
        self.kept_in_test = self._columns(answer[1], self.test.x, "the test rows")

    def _columns(self, given: object, whole: Matrix, what: str) -> Indices:
        narrowed = numbers(given, what, (len(whole), _KEPT))
        return places_in(whole.T, narrowed.T, what)

    def accuracy_on(self, test: Sample) -> float:
        return _accuracy(Sample(self.train.x[:, self.kept], self.train.y), test)

    @property
    def score(self) -> float:
        return self.accuracy_on(Sample(self.test.x[:, self.kept_in_test], self.test.y))


def check(function: Function, rng: np.random.Generator) -> str:
    selections = [KeptColumns(function, source) for source in (fixed(), rng)]
    for chosen in selections:
        require(
            np.array_equal(chosen.kept, chosen.kept_in_test),
            "Your test rows get other columns than your training rows. Choose once, for both.",
        )
        slips = {
            f"Your test rows helped to choose the columns, so noise scores {chosen.score:.0%} on "
            "them. It was picked for agreeing with those very labels.": _best_columns(chosen.rows),
            "Now the test rows alone choose the columns.": _best_columns(chosen.test),
        }
        otherwise = f"Those are not the {_KEPT} columns that look best on the training rows."
        expect(np.sort(chosen.kept), _best_columns(chosen.train), slips, otherwise)
    return f"The test now says {selections[0].score:.0%}. A lower score that is true is worth more."


def chart(function: Function) -> View:
    chosen = KeptColumns(function, fixed())
    new = chosen.accuracy_on(_noise(2000, _KEPT, np.random.default_rng(1)))
    return accuracy_bars("accuracy on noise", {"on the test": chosen.score, "in real use": new})
