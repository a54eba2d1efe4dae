"""Scaling before the split."""

import numpy as np

from regtui.engine.arrays import Matrix
from regtui.practice.judging import Function, expect, fixed, numbers, parts, require, same
from regtui.scene import Axis, Chart, Role, Series, View


def _rows(rng: np.random.Generator) -> tuple[Matrix, Matrix]:
    """The validation rows lie apart, so that their pull on the scaler can be seen."""
    return rng.normal([10, 300], [3, 50], (25, 2)), rng.normal([20, 420], [3, 50], (12, 2))


def _scaled(function: Function, train: Matrix, validation: Matrix) -> tuple[Matrix, Matrix]:
    first, second = parts(function(train, validation), "X_train", "X_val")
    return numbers(first, "X_train", train.shape), numbers(second, "X_val", validation.shape)


def check(function: Function, rng: np.random.Generator) -> str:
    for train, validation in (_rows(fixed()), _rows(rng)):
        got, got_validation = _scaled(function, train, validation)
        moved = _scaled(function, train, 3 * validation + 50)[0]
        require(
            same(got.mean(axis=0), moved.mean(axis=0)),
            "Your validation rows changed the scaler's mean. When they were moved, your scaled "
            "training rows moved too.",
        )
        require(same(got, moved), "Your validation rows still change the scaler's spread.")
        # Dividing by n or by n − 1 gives a spread that is as good.
        spread = train.std(axis=0, ddof=int(same(got.std(axis=0, ddof=1), [1, 1])))
        slips = {
            "You scale all the columns by one mean and spread. Each needs its own: axis=0.": (
                (train - train.mean()) / train.std()
            )
        }
        otherwise = "Each column of your training rows should have a mean of 0 and a spread of 1."
        expect(got, (train - train.mean(axis=0)) / spread, slips, otherwise)
        own = (validation - validation.mean(axis=0)) / validation.std(axis=0)
        slips = {
            "Your validation rows get a scaler of their own, so the same distance becomes two "
            "different numbers. Use the training rows' mean and spread on both.": own,
            "Your validation rows are not scaled at all.": validation,
        }
        otherwise = "Scale the validation rows with the training rows' mean and spread."
        expect(got_validation, (validation - train.mean(axis=0)) / spread, slips, otherwise)
    return "The training rows now centre on 0, wherever the validation rows happen to lie."


def chart(function: Function) -> View:
    train, validation = _scaled(function, *_rows(fixed()))
    series = [
        Series("train", Role.TRAIN, train[:, 0], train[:, 1], "points"),
        Series("validation", Role.VALIDATION, validation[:, 0], validation[:, 1], "points"),
    ]
    return Chart("scaled", "two columns, scaled", Axis(-3, 6), Axis(-3, 6), series)
