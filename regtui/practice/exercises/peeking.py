"""Tuning on the test rows."""

import numpy as np

from regtui.engine.arrays import Matrix, Vector
from regtui.engine.rows import Sample
from regtui.practice.judging import Function, contrast, expect, fixed, number, parts, require
from regtui.practice.scenery import accuracy_bars
from regtui.scene import View

_MODELS, _FEATURES, _ROWS = 200, 20, 50


class Guessers:
    """Models that draw a random line through features that say nothing about the label."""

    def __init__(self, rng: np.random.Generator) -> None:
        self.weights = rng.normal(size=(_MODELS, _FEATURES))
        self.validation, self.test, self.new = (
            Sample(rng.normal(size=(rows, _FEATURES)), rng.integers(0, 2, rows).astype(float))
            for rows in (_ROWS, _ROWS, 2000)
        )

    def scores(self, rows: Sample) -> Vector:
        return np.asarray(np.mean((self.weights @ rows.x.T > 0) == rows.y, axis=1))

    def answer(self, function: Function) -> tuple[int, float]:
        def model(weights: Vector) -> Function:
            def predict(x: Matrix) -> Vector:
                return (x @ weights > 0).astype(float)

            return predict

        sets = [(rows.x, rows.y) for rows in (self.validation, self.test)]
        place, score = parts(function(list(map(model, self.weights)), *sets), "a place", "a score")
        require(number(place, "the place") in range(_MODELS), f"There is no model {place}.")
        return int(place), number(score, "the score")


def check(function: Function, rng: np.random.Generator) -> str:
    contests = [Guessers(source) for source in (fixed(), rng, rng, rng, rng)]
    for contest in contests:
        best, got = contest.answer(function)
        chosen_on, tested = contest.scores(contest.validation), contest.scores(contest.test)
        if chosen_on[best] < chosen_on.max():
            require(
                tested[best] < tested.max() or got == tested[best],
                "The test rows pick your winner. It is validation that chooses, and the test that "
                "gives the score.",
            )
            require(
                tested[best] < tested.max(),
                f"The test rows picked your winner, so its {tested[best]:.0%} there is only the "
                f"best luck of {_MODELS} tries.",
            )
            require(
                False, f"Model {best} is not the best on the validation rows. Let those choose."
            )
        slips = {
            f"Validation now chooses, but you report its score, {got:.0%}. The winner was picked "
            "for its luck on those very rows.": chosen_on[best],
            "You report the best test score of any model. Report the winner's own.": tested.max(),
        }
        otherwise = f"On the test rows, your winner scores {contrast(tested[best], got)}."
        expect(got, tested[best], slips, otherwise)
    best, got = contests[0].answer(function)
    looked = contests[0].scores(contests[0].validation)[best]
    return f"The winner looked {looked:.0%} right, and the untouched test rows say {got:.0%}."


def chart(function: Function) -> View:
    contest = Guessers(fixed())
    best, score = contest.answer(function)
    new = float(contest.scores(contest.new)[best])
    return accuracy_bars("the winner's accuracy", {"reported": score, "in real use": new})
