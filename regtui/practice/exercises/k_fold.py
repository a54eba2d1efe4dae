"""k-fold cross-validation."""

from dataclasses import dataclass, field

import numpy as np

from regtui.engine.arrays import Indices
from regtui.engine.experiments.datasets import sine_sample
from regtui.engine.models.polynomial import evaluate, fit_polynomial
from regtui.engine.rows import Sample
from regtui.engine.validation.scores import mean_squared_error
from regtui.practice.judging import (
    Function,
    expect,
    fixed,
    number,
    require,
    require_each_row_once,
    row_numbers,
    same,
    shown,
)
from regtui.practice.scenery import split_tiles
from regtui.scene import View
from regtui.spelling import counted


@dataclass
class Scorer:
    """The `error_of` that the student is given. It remembers every turn."""

    points: Sample
    turns: list[dict[str, Indices]] = field(default_factory=list)
    errors: list[float] = field(default_factory=list)

    def __call__(self, train: object, held: object) -> float:
        rows = len(self.points)
        turn = {"train": row_numbers(train, rows, "train"), "held": row_numbers(held, rows, "held")}
        learn, judge = (self.points[members] for members in turn.values())
        said = evaluate(fit_polynomial(learn.x, learn.y, 3), judge.x)
        self.turns.append(turn)
        self.errors.append(mean_squared_error(said, judge.y))
        return self.errors[-1]


def check(function: Function, rng: np.random.Generator) -> str:
    reports = []
    for rows, folds, source in ((30, 5, fixed()), (int(rng.integers(10, 30)) * 4 + 3, 4, rng)):
        scorer = Scorer(sine_sample(rows, 0.2, source))
        answer = function(rows, folds, scorer, source)
        _check_turns(scorer.turns, rows, folds)
        got, errors = number(answer, "the mean error"), scorer.errors
        sizes = [len(turn["held"]) for turn in scorer.turns]
        if not same(got, np.average(errors, weights=sizes)):  # a mean over rows is as sound
            slips = {
                "That is the last fold's error alone. Take the mean of them all.": errors[-1],
                "That is the sum of the errors. Take their mean.": sum(errors),
                "That is the luckiest fold's error. Take the mean of them all.": min(errors),
            }
            otherwise = f"Your folds' errors were {shown(errors)}, but you gave {shown(got)}."
            expect(got, np.mean(errors), slips, otherwise)
        reports.append(
            f"On {rows} points your folds' errors ran from {shown(min(errors))} to "
            f"{shown(max(errors))}. Their mean, {shown(got)}, is steadier than any one of them."
        )
    return reports[0]


def _check_turns(turns: list[dict[str, Indices]], rows: int, folds: int) -> None:
    require(
        len(turns) == folds,
        f"With k = {folds}, you called error_of {counted(len(turns), 'time')}. Each fold takes one "
        "turn, so the call belongs inside the loop, and the return after it.",
    )
    for turn in turns:
        require(
            not np.isin(turn["held"], turn["train"]).any(),
            "Some held rows also train. train must be the row numbers that are not in held; take "
            "care, as np.delete goes by place and not by value.",
        )
        require_each_row_once(rows, turn)
        require(
            len(turn["train"]) > len(turn["held"]),
            "You train on one fold and hold out the rest. error_of takes train first, then held.",
        )
    held = [turn["held"] for turn in turns]
    times = np.bincount(np.concatenate(held), minlength=rows)
    odd = int((times != 1).argmax())
    require(
        times[odd] == 1,
        f"Of {rows} rows in {folds} folds, row {odd} was held out {times[odd]} times. Each should "
        "be held out once.",
    )
    require(
        any(np.ptp(fold) >= len(fold) for fold in held),
        "Your rows are not shuffled. These are sorted by x, so each fold is unlike the others.",
    )


def chart(function: Function) -> View:
    scorer = Scorer(sine_sample(20, 0.2, fixed()))
    function(20, 5, scorer, fixed())
    require(scorer.turns, "There is nothing to draw.")
    turns = {
        f"turn {place}": {"train": turn["train"], "validation": turn["held"]}
        for place, turn in enumerate(scorer.turns[:5], 1)
    }
    return split_tiles("20 rows, 5 folds", 20, turns)
