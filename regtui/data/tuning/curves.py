"""Scores along a knob and along the number of rows, and the one final test."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import sklearn
from sklearn import metrics
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.pipeline import make_pipeline
from threadpoolctl import ThreadpoolController

from regtui.data.tables.columns import varies
from regtui.data.tuning.families import Family, preparation
from regtui.data.tuning.kinds import YOURS
from regtui.data.tuning.problem import Problem, Turn
from regtui.data.tuning.sweeps import Answers, answers_of, sweep_for
from regtui.engine.arrays import Indices, Vector
from regtui.engine.progress import Tick, silent, stage
from regtui.engine.rows import Sample
from regtui.engine.validation.cross_validation import FoldScores, summarised
from regtui.errors import InputError
from regtui.spelling import shortened

MOST_SCORED = 1000
"""A training score is taken on at most so many of the training rows."""
SHARES = (1 / 8, 1 / 4, 1 / 2)
_SCORES = {
    "r2": metrics.r2_score,
    "mae": metrics.mean_absolute_error,
    "rmse": metrics.root_mean_squared_error,
    "accuracy": metrics.accuracy_score,
    "balanced_accuracy": metrics.balanced_accuracy_score,
}
_THREADS = ThreadpoolController()
"""On tables this small, boosting's threads only fight, and on a busy machine they crawl."""
_RANKINGS = {"auc": metrics.roc_auc_score, "average_precision": metrics.average_precision_score}


@dataclass(frozen=True, eq=False)
class ScoreCurve:
    """A family's scores at each value of its knob. Higher is better: an error has a minus."""

    family: Family
    rows: float
    """How many rows a fold trained on, on average."""
    train: Vector
    held: FoldScores

    @property
    def best(self) -> int:
        return int(self.held.mean.argmax())

    @property
    def top(self) -> float:
        return float(self.held.mean[self.best])

    @property
    def bar(self) -> float:
        """The standard error of the best score."""
        return float(self.held.standard_error[self.best])

    @property
    def one_se(self) -> int:
        """The stiffest place that is within one bar of the best."""
        return int((self.held.mean >= self.top - self.bar).argmax())


def score_of(problem: Problem, y: Vector, answers: Answers, rows: slice = slice(None)) -> float:
    name = problem.metric.name
    if name in _RANKINGS:
        return float(_RANKINGS[name](y == problem.rows.y.max(), answers.leaning[rows]))
    return problem.metric.sign * float(_SCORES[name](y, answers.said[rows]))


@contextmanager
def _fitting(family: Family) -> Iterator[None]:
    """The ends of a grid are meant to be bad, so their warnings are no news."""
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            _THREADS.limit(limits=1),
            sklearn.config_context(skip_parameter_validation=family.name != YOURS),
        ):
            yield
    except (ValueError, TypeError) as error:
        whose = "your estimator" if family.name == YOURS else family.name
        said = shortened(" ".join(str(error).split()), 200)
        raise InputError(f"{whose} cannot be fitted to this table: {said}") from error


def _prepared(problem: Problem, turn: Turn) -> tuple[Sample, Sample]:
    train, held = (problem.rows[side] for side in turn)
    prepare = preparation(problem)
    return Sample(prepare.fit_transform(train.x), train.y), Sample(
        prepare.transform(held.x), held.y
    )


def curve_of(
    problem: Problem, family: Family, turns: Sequence[Turn] = (), *, tick: Tick = silent
) -> ScoreCurve:
    """Cross-validate every value of the knob."""
    turns, count = turns or problem.turns, len(family.values)
    scores = np.empty((2, len(turns), count))
    with _fitting(family):
        for fold, turn in enumerate(turns):
            tick(fold * count, len(turns) * count)
            train, held = _prepared(problem, turn)
            seen = train[np.random.default_rng(0).permutation(len(train))[:MOST_SCORED]]
            for place, answers in enumerate(sweep_for(family)(family, train, (seen + held).x)):
                tick(fold * count + place, len(turns) * count)
                scores[0, fold, place] = score_of(problem, seen.y, answers, slice(len(seen)))
                scores[1, fold, place] = score_of(problem, held.y, answers, slice(len(seen), None))
    rows = float(np.mean([len(train) for train, _ in turns]))
    return ScoreCurve(family, rows, np.nan_to_num(scores[0]).mean(axis=0), summarised(scores[1]))


def stiffest_first(curve: ScoreCurve) -> ScoreCurve:
    """Nothing says which end of a user's knob is the stiff one. It is the end that trains worse."""
    if curve.train[0] <= curve.train[-1]:
        return curve
    family = replace(curve.family, values=curve.family.values[::-1])
    return ScoreCurve(family, curve.rows, curve.train[::-1], summarised(curve.held.first[:, ::-1]))


def constant_guess(problem: Problem) -> ScoreCurve:
    """The mean or the commonest class of the training rows, whatever the features say."""
    if problem.classifies:
        return curve_of(problem, Family("constant", DummyClassifier(), "strategy", ["prior"]))
    middle = "median" if problem.metric.name == "mae" else "mean"
    return curve_of(problem, Family("constant", DummyRegressor(), "strategy", [middle]))


def _most_useful_first(problem: Problem, train: Indices) -> Indices:
    """The order in which a smaller table would have had these rows: the latest, or whole groups."""
    rng = np.random.default_rng(problem.seed)
    if problem.role is None:
        shuffled, rank = rng.permutation(train), np.zeros(len(train))
        labels = problem.rows.y[shuffled] * problem.classifies
        for label in np.unique(labels):  # so that any first part has its share of each class
            rank[labels == label] = np.linspace(0, 1, np.sum(labels == label))
        return shuffled[np.argsort(rank, kind="stable")]
    names, places = np.unique(problem.role[train], return_inverse=True)
    rank = -names if problem.split_kind == "time" else rng.random(len(names))
    return train[np.argsort(rank[places], kind="stable")]


def smaller_curves(problem: Problem, family: Family, *, tick: Tick = silent) -> list[ScoreCurve]:
    """The same curve from a part of each fold's training rows, for each part that can be fitted."""
    curves = []
    for step, share in enumerate(SHARES):
        turns = [
            (_most_useful_first(problem, train)[: round(share * len(train))], held)
            for train, held in problem.turns
        ]
        if all(len(train) >= 5 and varies(problem.rows.y[train]) for train, _ in turns):
            try:
                curves.append(curve_of(problem, family, turns, tick=stage(tick, step, len(SHARES))))
            except InputError:  # a user's estimator may need more rows than these
                continue
    return curves


def final_score(problem: Problem, family: Family, value: Any, new: Sample) -> float:
    """Fit to every row that is not sealed, and score on these."""
    rest = problem.rows[problem.rest]
    with _fitting(family):
        model = make_pipeline(preparation(problem), family.at(value)).fit(rest.x, rest.y)
        return score_of(problem, new.y, answers_of(model, new.x))
