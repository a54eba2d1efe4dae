"""What every k-NN scenario shares: the errors at every k, and the verdict on one of them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from regtui.concepts.cache import cached
from regtui.concepts.concept import Request, Study
from regtui.concepts.error_curve import error_chart, error_figures, valley_axis
from regtui.concepts.judging import NEAR_BEST, Candidate, judge
from regtui.concepts.polynomial_page import plus, signed
from regtui.engine.arrays import Matrix, Vector
from regtui.engine.models.neighbours import nearest, sweep_neighbours
from regtui.engine.progress import Tick
from regtui.engine.rows import Dataset, Sample
from regtui.engine.validation.scores import mean_squared_errors
from regtui.scene import Axis, Chart, Figure, Verdict, counted, number, percent

QUICK_PAIRS = 60_000
_FEW_ROWS = 30


@dataclass(frozen=True, eq=False)
class Scored:
    """For each k from 1: the answers to some rows, and the error of those answers."""

    answers: Matrix
    errors: Vector


def _scored(train: Sample, rows: Sample, classify: bool, tick: Tick) -> Scored:
    if len(train) * len(rows) > QUICK_PAIRS:
        tick(0, 1)
    answers = sweep_neighbours(train.x, train.y, rows.x, classify, tick=tick)
    errors = (answers != rows.y).mean(axis=1) if classify else mean_squared_errors(answers, rows.y)
    return Scored(answers, errors)


@cached(4)
def _sweep(data: Dataset, classify: bool, *, tick: Tick) -> tuple[Vector, Scored]:
    validation = _scored(data.train, data.validation, classify, tick)
    return _scored(data.train, data.train, classify, tick).errors, validation


@cached(4)
def _test_errors(data: Dataset, classify: bool, *, tick: Tick) -> Vector:
    return _scored(data.train, data.test, classify, tick).errors


class Neighbours(Study):
    def __init__(
        self, data: Dataset, classify: bool, request: Request, floor: float | None = None
    ) -> None:
        self.data, self.classify, self.request, self.floor = data, classify, request, floor
        self.k = request.settings.whole("k")
        self.train, self.validation = _sweep(data, classify, tick=request.tick)
        self.best_k = 1 + int(self.validation.errors.argmin())
        self.now = self._candidate(self.k)
        self._middle = len(data.validation) // 2
        self.example = data.validation[self._middle : self._middle + 1]

    def _candidate(self, k: int) -> Candidate:
        errors = float(self.train[k - 1]), float(self.validation.errors[k - 1])
        return Candidate(f"k = {k}", *errors, flexibility=-k)

    def figures(self) -> list[Figure]:
        best = float(self.validation.errors[self.best_k - 1])
        return [
            *error_figures(self.now.train, self.now.validation, self.classify),
            Figure("best_k", self.best_k, "best k"),
            Figure("best_error", best, "validation at best k", percent=self.classify),
        ]

    def test_error(self) -> float:
        return float(_test_errors(self.data, self.classify, tick=self.request.tick)[self.k - 1])

    def errors_by_k(self) -> Chart:
        rows = len(self.data.train)
        ks = np.arange(1, rows + 1)
        if rows > _FEW_ROWS:
            ks = np.union1d(np.geomspace(1, rows, 100).round().astype(int), [self.best_k])
        errors = self.train[ks - 1], self.validation.errors[ks - 1]
        if self.classify:
            title, y = "Wrong labels by k", Axis(0, 1.05 * np.max(errors) or 1, percent=True)
        else:
            title, y = "Error by k (log scale)", valley_axis(*errors, self.floor)
        x = Axis(1, rows, "k", log=rows > _FEW_ROWS, whole=True)
        now = self.k, self.now.train, self.now.validation
        return error_chart(title, (x, y), ks, errors, now, self.floor)

    def verdict(self) -> Verdict:
        verdict = self._judged()
        spell, best = percent if self.classify else number, self._candidate(self.best_k)
        near_best = 0 < self.now.validation <= NEAR_BEST * best.validation
        if not (verdict.code == "good" and near_best and self.now.train == 0):
            return verdict
        place = (
            "no other k does better"
            if self.now.validation <= best.validation
            else f"the best, {best.name}, still has {spell(best.validation)}"
        )
        return Verdict(
            "memorised",
            f"Memorised: no training error, but validation error {spell(self.now.validation)}, "
            f"so the perfect score promises too much. Yet {place}.",
        )

    def _judged(self) -> Verdict:
        train, validation = self.data.train, self.data.validation
        best = self._candidate(self.best_k)
        if not self.classify:
            # With every row as a neighbour, the answer is the constant guess.
            return judge(self.now, best, float(self.validation.errors[-1]), self.floor)
        labels, counts = np.unique(train.y, return_counts=True)
        if self.k == len(train) and (counts == counts.max()).sum() > 1:
            return Verdict(
                "tie",
                f"Always a tie: all {self.k} rows vote, so the nearest of the tied classes wins. "
                f"That is memory again: training error {percent(self.now.train)}, validation "
                f"error {percent(self.now.validation)}.",
            )
        baseline = float(np.mean(validation.y != labels[counts.argmax()]))
        return judge(self.now, best, baseline, spell=percent)

    def notes(self) -> Sequence[str]:
        if self.k == 1 and self.now.train == 0:
            return ["Each training row is its own nearest neighbour: a perfect score, for free."]
        if self.k == 1:
            return ["Even k = 1 errs on training rows: some share their inputs, not their target."]
        if self.k == 2 and self.classify:
            return ["Two voters agree or tie, and a tie goes to the nearer: k = 2 acts as k = 1."]
        if self.k % 2 == 0 and self.classify and self.k < len(self.data.train):
            return ["A tie goes to the nearest row. For a training row that is itself: a free win."]
        if self.k == len(self.data.train) and not self.classify:
            return ["Every training row is a neighbour, so the answer is always their mean."]
        return []

    def worked_answer(self, names: Sequence[str] = ()) -> str:
        """How its neighbours' targets make the answer to the `example` row."""
        train = self.data.train
        targets = train.y[nearest(train.x, self.example.x, self.k)[0]]
        answer = self.validation.answers[self.k - 1, self._middle]
        if self.classify:
            labels, counts = np.unique(targets, return_counts=True)
            places = np.argsort(-counts, kind="stable")[:4]
            votes = (f"{counted(counts[i], 'vote')} for {names[int(labels[i])]}" for i in places)
            return f"{', '.join(votes)} → {names[int(answer)]}"
        brief = "{:.4g}".format
        terms = [signed(targets[0], brief), *(plus(y, brief) for y in targets[1:4])]
        return f"({' '.join(terms)}{' + …' * (self.k > 4)}) / {self.k} = {signed(answer)}"
