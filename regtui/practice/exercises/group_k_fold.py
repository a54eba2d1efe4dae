"""GroupKFold."""

from typing import Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin

from regtui.engine.arrays import Indices, Matrix, Vector
from regtui.engine.models.neighbours import knn_classify
from regtui.engine.rows import Sample
from regtui.practice.judging import Function, fixed, number, places_in, require, same
from regtui.practice.scenery import accuracy_bars, nearest_accuracy
from regtui.scene import View
from regtui.spelling import counted

_PATIENTS, _VISITS, _FOLDS = 150, 4, 5


def _visits(patients: int, rng: np.random.Generator) -> tuple[Sample, Indices]:
    """A patient's visits are much alike, and say a little about whether they are ill."""
    ill = np.arange(patients) % 2.0
    usual = rng.normal(size=(patients, 4)) + 0.8 * ill[:, None]
    patient = rng.permutation(np.repeat(np.arange(patients), _VISITS))
    return Sample(usual[patient] + rng.normal(0, 0.1, (len(patient), 4)), ill[patient]), patient


class WatchedFolds:
    """The student's function, run with a model that tells which rows it learnt from and saw."""

    def __init__(self, function: Function, rng: np.random.Generator) -> None:
        visits, self.patient = _visits(_PATIENTS, rng)
        turns: list[tuple[Indices, Indices]] = []

        class NearestNeighbour(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
            def fit(self, X: Matrix, y: Vector) -> Self:
                self.rows_, self.classes_ = places_in(visits.x, X, "X"), np.unique(y)
                return self

            def predict(self, X: Matrix) -> Vector:
                turns.append((self.rows_, places_in(visits.x, X, "X")))
                return knn_classify(visits.x[self.rows_], visits.y[self.rows_], X, 1)

        self.visits, self.turns = visits, turns
        answer = function(NearestNeighbour(), visits.x, visits.y, self.patient)
        self.score = number(answer, "the mean accuracy")


def check(function: Function, rng: np.random.Generator) -> str:
    trials = [WatchedFolds(function, source) for source in (fixed(), rng)]
    for trial in trials:
        turns, patient, visits = trial.turns, trial.patient, trial.visits
        require(turns, "You never scored the model that you were given.")
        both = max(len(np.intersect1d(patient[train], patient[held])) for train, held in turns)
        require(
            not both,
            f"In one fold, {both} patients had visits on both sides, which is why you get "
            f"{trial.score:.0%}. It takes both cv=GroupKFold(5) and groups=patient.",
        )
        require(len(turns) == _FOLDS, f"You used {counted(len(turns), 'fold')}, not {_FOLDS}.")
        scores = [nearest_accuracy(visits[train], visits[held]) for train, held in turns]
        by_row = np.average(scores, weights=[len(held) for _, held in turns])
        require(
            same(trial.score, np.mean(scores)) or same(trial.score, by_row),
            f"Your folds' mean accuracy is {np.mean(scores):.3f}, but you gave {trial.score:.3f}.",
        )
    return f"With each patient in one fold, the model scores {trials[0].score:.0%}."


def chart(function: Function) -> View:
    trial = WatchedFolds(function, fixed())
    new = nearest_accuracy(trial.visits, _visits(200, np.random.default_rng(1))[0])
    return accuracy_bars("accuracy", {"reported": trial.score, "new patients": new})
