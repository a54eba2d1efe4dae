"""Cross-validation: every row validates once, and the mean score is steadier than any one."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from regtui.concepts.cache import cached
from regtui.concepts.concept import Request, Study, WorkedExample
from regtui.concepts.curve_chart import crowding, curve, curve_chart
from regtui.concepts.error_curve import error_chart, valley_axis
from regtui.concepts.judging import Candidate, judge
from regtui.concepts.sources import DEGREE, Source
from regtui.controls import Number
from regtui.engine.arrays import Matrix, Vector
from regtui.engine.models.polynomial import errors_on, simplest_best, sweep_degrees
from regtui.engine.progress import Tick, silent
from regtui.engine.rows import Dataset
from regtui.engine.sweeps.folds import (
    FoldScores,
    fold_errors,
    leave_one_out_errors,
    summarised,
)
from regtui.engine.validation.scores import mean_squared_error
from regtui.engine.validation.splits import k_folds
from regtui.scene import Axis, Bar, Bars, Chart, Figure, Role, Tiles, Verdict, View, counted, number

FOLDS = Number(
    "folds",
    "How many parts the rows are cut into; loo (leave one out) is one per row.",
    5,
    2,
    1_000_000,
    steps=(2, 3, 4, 5, 6, 10, 15, 20, 30, 50, 100),
    key="k",
    words=("loo",),
)

_TOP = int(DEGREE.high)
_MOST_TILES = 30
_QUICK_ROWS = 500
_MEANING = {
    "good": "This degree is a good one.",
    "underfit": "Too stiff: it underfits.",
    "overfit": "Too bendy: it overfits.",
    "poor": "This is not a good fit.",
    "unlucky": "That gap may be luck.",
}


@dataclass(frozen=True, eq=False)
class Refit:
    """Each degree, fitted to all the rows."""

    fits: Matrix
    train: Vector


@cached(4)
def refit(source: Source, *, tick: Tick) -> Refit:
    source.warn_if_slow(tick)
    rows = source.scaled(source.data.train)
    fits = sweep_degrees(rows.x, rows.y, _TOP)
    return Refit(fits, errors_on(fits, rows.x, rows.y))


@cached(16)
def cross_validated(source: Source, folds: int, seed: int, *, tick: Tick) -> FoldScores:
    rows = source.scaled(source.data.train)
    tick = tick if len(rows) > _QUICK_ROWS else silent
    if folds == len(rows):
        return summarised(leave_one_out_errors(rows.x, rows.y, _TOP, tick=tick))
    parts = k_folds(len(rows), folds, np.random.default_rng(seed))
    return summarised(fold_errors(rows.x, rows.y, parts, _TOP, tick=tick))


def _brief(score: float) -> str:
    """Short enough to leave room beside it for a mark for every row."""
    return number(score) if len(number(score)) <= 7 else f"{score:.2g}"


class KFold(Study):
    def __init__(self, load: Callable[[Request], Source], request: Request) -> None:
        self.source = load(request)
        settings, self.rows = request.settings, len(self.source.data.train)
        self.degree = settings.whole("degree")
        self.folds = self.rows if settings["folds"] == "loo" else settings.whole("folds")
        # With one row in each fold, every shuffle gives the same folds.
        self.seed = settings.whole("seed") if self.folds < self.rows else 0
        self.refit = refit(self.source, tick=request.tick)
        self.scores = cross_validated(self.source, self.folds, self.seed, tick=request.tick)
        self.now = self._candidate(self.degree)
        self.best_degree = simplest_best(self.scores.mean)
        self.fold_spread = float(self.scores.spread[self.degree])
        self.mean_spread = float(self.scores.standard_error[self.degree])

    def _candidate(self, degree: int) -> Candidate:
        errors = float(self.refit.train[degree]), float(self.scores.mean[degree])
        return Candidate(f"degree {degree}", *errors, flexibility=degree)

    def figures(self) -> list[Figure]:
        return [
            Figure("train_error", self.now.train, "train error", Role.TRAIN),
            Figure("cv_error", self.now.validation, "mean validation", Role.VALIDATION),
            Figure("best_degree", self.best_degree, "best degree"),
            Figure("fold_spread", self.fold_spread, "one fold strays by"),
            Figure("mean_spread", self.mean_spread, "the mean by roughly"),
            Figure("lowest_error", float(self.scores.lowest[self.degree])),
            Figure("highest_error", float(self.scores.highest[self.degree])),
            *self.source.figures,
        ]

    def views(self) -> list[View]:
        rows, fit = self.source.data.train, curve(self.source, self.refit.fits[self.degree])
        model = curve_chart(self.source, Dataset(rows, rows[:0], rows[:0]), [fit])
        return [self._turns(), self._errors(), self._spreads(), model, *self.source.views]

    def _turns(self) -> Tiles:
        """A line for each fit, with the rows in their shuffled order."""
        shown = min(self.folds, _MOST_TILES)
        if self.rows <= _MOST_TILES:
            widths = [len(part) for part in np.array_split(np.arange(self.rows), self.folds)]
        else:
            widths = [_MOST_TILES // shown] * shown
        each = max(1, round(self.rows / self.folds / widths[0]))
        scale = (
            "A mark is a row."
            if self.rows == sum(widths)
            else f"A mark is about {counted(each, 'row')}."
        )
        fold_of = np.repeat(np.arange(shown), widths).tolist()
        lines = [
            (_brief(score), [Role.VALIDATION if fold == turn else Role.TRAIN for fold in fold_of])
            for turn, score in enumerate(self.scores.first[:shown, self.degree])
        ]
        title = f"{self.folds:,} fits" if shown == self.folds else f"{shown} of {self.folds:,} fits"
        legend = [("train", Role.TRAIN), ("validation", Role.VALIDATION)]
        caption = f"A line is one fit, with its error on the fold it never saw. {scale}"
        return Tiles("folds", f"{title} and their errors", lines, legend, caption)

    def _errors(self) -> Chart:
        errors = self.refit.train, self.scores.mean
        axes = Axis(0, _TOP, "degree", whole=True), valley_axis(*errors)
        now = self.degree, self.now.train, self.now.validation
        return error_chart("Error by degree (log scale)", axes, np.arange(_TOP + 1), errors, now)

    def _spreads(self) -> Bars:
        rows = [
            ("the score of one fold", [Bar(self.fold_spread, Role.VALIDATION)]),
            (
                f"the mean of {self.folds:,} folds (an estimate)",
                [Bar(self.mean_spread, Role.FIRST)],
            ),
        ]
        caption = (
            f"In a mean, luck partly cancels, so the estimate is one fold's spread divided by "
            f"√{self.folds:,}. It is often too low, since the fits share their rows."
        )
        axis = Axis(0, self.fold_spread or 1)
        return Bars("spread", "Spread: how far a score strays", axis, rows, caption=caption)

    def verdict(self) -> Verdict:
        rows, truth = self.source.data.train, self.source.truth
        floor = mean_squared_error(truth(rows.x), rows.y) if truth else None
        best = self._candidate(self.best_degree)
        code = judge(self.now, best, self.scores.mean[0], floor).code
        low, high = (number(end[self.degree]) for end in (self.scores.lowest, self.scores.highest))
        place = (
            "the lowest of any degree"
            if self.now.validation <= best.validation
            else f"against {number(best.validation)} at {best.name}"
        )
        return Verdict(
            code,
            f"Single folds score from {low} to {high}. Their mean is "
            f"{number(self.now.validation)}, {place}. {_MEANING[code]}",
        )

    def notes(self) -> list[str]:
        fewest = self.rows + (-self.rows // self.folds)
        return [*self.source.notes, *crowding(self.degree, fewest)]

    def worked_example(self) -> WorkedExample:
        first = [number(score) for score in self.scores.first[:5, self.degree]]
        terms = " + ".join([*first, "…"] if self.folds > len(first) else first)
        formula = [
            f"mean = ({terms}) / {self.folds:,} = {number(self.now.validation)}",
            f"estimated spread of the mean = {number(self.fold_spread)} / √{self.folds:,} "
            f"= {number(self.mean_spread)}",
        ]
        code = f"""\
import numpy as np
from sklearn.linear_model import Ridge
from sklearn.model_selection import cross_val_score
{self.source.code}
order = np.random.default_rng({self.seed}).permutation({self.rows})
folds = [(np.setdiff1d(order, f), f) for f in np.array_split(order, {self.folds})]
powers = x[:, None] ** np.arange({self.degree} + 1)
scores = cross_val_score(Ridge(alpha=0, solver="svd"), powers, y,
                         cv=folds, scoring="neg_mean_squared_error")
print(-scores.mean())"""
        return WorkedExample(formula, self.source.code and code, "cv_error")
