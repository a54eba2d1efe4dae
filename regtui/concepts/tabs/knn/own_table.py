"""k-NN on every feature of the user's table."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from regtui.concepts import table_source
from regtui.concepts.axes import around
from regtui.concepts.cache import cached
from regtui.concepts.concept import Request, WorkedExample
from regtui.concepts.error_chart import against_truth
from regtui.concepts.flexibility import with_bounded_luck
from regtui.concepts.table_rows import TableRows
from regtui.concepts.tabs.knn.study import MOST_TRAINING, Neighbours, every_answer, k_for
from regtui.concepts.tabs.knn.table_verdicts import FEW_ROWS, RARE, ByClass, too_few_rows
from regtui.controls import SEED, Number
from regtui.engine.arrays import Indices, Matrix, Vector
from regtui.engine.models.scaling import standardised
from regtui.engine.progress import Tick
from regtui.engine.rows import Dataset, Sample
from regtui.engine.sweeps.neighbours import nearest_in_batches
from regtui.engine.validation.class_scores import ClassScore, balanced_errors, class_scores
from regtui.engine.validation.error_curve import ErrorCurve, lowest
from regtui.engine.validation.scores import paired_luck
from regtui.scene import Axis, Bar, Bars, Chart, Figure, Role, Verdict, View
from regtui.spelling import shortened

_MOST_HELD_OUT = 1_000
_MOST_CLASSES_SHOWN = 20
_MOST_CELLS = 10_000_000
"""Of the rows that are used. They take 80 MB, and four copies of them are alive at once."""


def _most_features(rows: int) -> int:
    return _MOST_CELLS // min(max(rows, 1), MOST_TRAINING + 2 * _MOST_HELD_OUT)


def _table(request: Request) -> TableRows:
    table_source.check_room(request.table, _most_features, "k-NN")
    return table_source.prepared(request)


def k_for_table(request: Request) -> list[Number[int]]:
    table = _table(request)
    return [k_for(len(_split(table, request.settings[SEED]).train), bool(table.classes))]


@cached(4)
def _split(table: TableRows, seed: int) -> Dataset:
    """Standardised on the training rows. Classes are numbered as in `table.classes`."""
    parts, targets = table.division.sealed(len(table), seed), table.targets
    if table.classes:
        targets = np.unique(targets, return_inverse=True)[1].astype(float)
    kept = parts[0][:MOST_TRAINING], parts[1][:_MOST_HELD_OUT], parts[2][:_MOST_HELD_OUT]
    return standardised(table.division.dataset(Sample(table.features, targets), kept))


@cached(2)
def _voters(data: Dataset, *, tick: Tick) -> Indices:
    """For each validation row, the class of every training row, nearest first."""
    order = nearest_in_batches(data.train.x, data.validation.x, len(data.train), tick=tick)
    return data.train.y.astype(np.intp)[order]


def _losses(answers: Matrix, targets: Vector, classify: bool) -> Matrix:
    return (answers != targets).astype(float) if classify else (answers - targets) ** 2


@cached(4)
def _luck(data: Dataset, classify: bool, best: int, *, tick: Tick) -> Vector:
    """For each k, how far luck could leave its error from that of the k at the place `best`."""
    answers = every_answer(data.train, data.validation, classify, tick=tick)
    losses = _losses(answers, data.validation.y, classify)
    return paired_luck(losses, losses[best], data.groups)


@cached(4)
def _balanced(data: Dataset, *, tick: Tick) -> Vector:
    answers, labels = every_answer(data.train, data.validation, True, tick=tick), data.validation.y
    return balanced_errors(answers != labels, labels)


class TableNeighbours(Neighbours):
    def __init__(self, request: Request) -> None:
        self.table = _table(request)
        data = _split(self.table, request.settings[SEED])
        super().__init__(request, data, bool(self.table.classes))
        self.used = len(data.train) + len(data.validation) + len(data.test)

    def with_luck(self, curve: ErrorCurve) -> ErrorCurve:
        """The usual allowance is a share of the lowest error, and so is nothing where that is 0.
        Comparing two k row by row shows when a few rows make all the difference."""
        if not self.classify and len(self.data.validation) >= FEW_ROWS:
            return curve
        luck = _luck(self.data, self.classify, curve.best, tick=self.request.tick)
        # The hair's breadth keeps rounding from deciding a gap that is exactly the allowance.
        curve = replace(curve, spread=np.maximum(curve.spread, luck[: len(curve.knobs)] * 1.000001))
        return curve if self.classify else with_bounded_luck(curve)

    @cached_property
    def balanced(self) -> Vector:
        return _balanced(self.data, tick=self.request.tick)[: len(self.curve.knobs)]

    @cached_property
    def scores(self) -> list[ClassScore]:
        held, classes = self.data.validation, len(self.table.classes)
        voters = _voters(self.data, tick=self.request.tick)[:, : self.k]
        votes = np.array([np.bincount(row, minlength=classes) for row in voters], float)
        return class_scores(self.answers(held), held.y, votes)

    def figures(self) -> list[Figure]:
        by_class = self._class_figures() if self.classify else []
        rows = Figure("rows", self.used, "rows")
        return [*super().figures(), *by_class, rows, self.table.division.figure]

    def _class_figures(self) -> list[Figure]:
        areas = [score.auc for score in self.scores if score.auc is not None]
        balanced = float(self.balanced[self.place])
        return [
            Figure("balanced_error", balanced, "balanced error", percent=True),
            Figure("best_balanced_k", lowest(self.balanced) + 1, "best balanced k"),
            Figure("auc", float(np.mean(areas)) if areas else None, "AUC"),
        ]

    def verdict(self) -> Verdict:
        usual, held = super().verdict(), self.data.validation
        if usual.code in ("tie", "shifted"):
            return usual
        if not self.classify:
            luck = 2 / np.sqrt(len(held)) * self.error if len(held) < FEW_ROWS else 0.0
            return too_few_rows(self.wording, len(held), luck) or usual
        guessed = _losses(np.array(self.sweep.model.guess(self.data.train.y)), held.y, True)
        losses = _losses(self.answers(held), held.y, True)
        luck = float(paired_luck(losses, guessed, self.data.groups))
        return self._classes().verdict(too_few_rows(self.wording, len(held), luck) or usual)

    def _classes(self) -> ByClass:
        train, held, names = self.data.train, self.data.validation, self.table.classes
        answers = every_answer(train, held, True, tick=self.request.tick)
        sizes = np.bincount(train.y.astype(np.intp), minlength=len(names))
        seen = sizes + np.bincount(held.y.astype(np.intp), minlength=len(names))
        # A class of one row is a stray label, by which no model could be judged.
        rare = frozenset(np.flatnonzero((sizes < RARE * sizes.max()) & (seen > 1)).tolist())

        def missed_at(place: int, label: int) -> int:
            return int((answers[place, held.y == label] != label).sum())

        return ByClass(self.wording, self.scores, names, rare, lowest(self.balanced), missed_at)

    def views(self) -> list[View]:
        answers = self._by_class() if self.classify else self._against_targets()
        return [
            answers,
            self.errors_by_k(),
            table_source.about_table(self.request.table, self.table),
        ]

    def _against_targets(self) -> Chart:
        targets, answers = self.data.validation.y, self.answers(self.data.validation)
        name = shortened(self.request.table.target, 13)
        axis = around(np.append(targets, self.data.train.y), f"true {name}")
        cloud = Role.VALIDATION, targets, answers
        return against_truth(f"Predicted against true {name}", axis, axis, cloud)

    def _by_class(self) -> Bars:
        present = [score for score in self.scores if score.rows]
        largest = sorted(present, key=lambda score: -score.rows)[:_MOST_CLASSES_SHOWN]
        rows = [
            (
                f"{shortened(self.table.classes[score.label], 14)} ({score.rows})",
                [Bar(score.missed / score.rows, Role.VALIDATION)],
            )
            for score in sorted(largest, key=lambda score: score.label)
        ]
        caption = "In brackets: how many validation rows the class has."
        if len(rows) < len(present):
            caption += f" These are the {len(rows)} largest classes."
        axis = Axis(0, 1, percent=True)
        return Bars("classes", "Wrong labels in each class", axis, rows, caption=caption)

    def notes(self) -> list[str]:
        notes = table_source.table_notes(self.request.table, self.table)
        if self.used < len(self.table):
            train = len(self.data.train)
            notes.append(
                f"A seeded sample: {self.used:,} of {len(self.table):,} rows, {train:,} of them "
                "to train on."
            )
        return [*notes, *super().notes()]

    def worked_example(self) -> WorkedExample:
        answer = self.worked_answer(self.table.classes)
        return WorkedExample([f"for one validation row: {answer}"])
