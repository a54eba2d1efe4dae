"""The lasso on the user's table: which columns it keeps, and in what order they enter."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from regtui.concepts import table_source
from regtui.concepts.axes import around
from regtui.concepts.cache import cached
from regtui.concepts.concept import Request, Study, WorkedExample
from regtui.concepts.error_curve import error_chart, error_figures
from regtui.concepts.judging import Candidate, judge
from regtui.concepts.table_source import shortened
from regtui.concepts.tabs.lasso import weights
from regtui.concepts.tabs.lasso.weights import L1, L2, LAMBDA, zeros
from regtui.controls import Number, one_two_five, show
from regtui.data.tables.columns import filled, in_safe_units
from regtui.data.tables.preparation import Prepared
from regtui.data.tables.table import Selection
from regtui.engine.arrays import Vector
from regtui.engine.progress import Tick, silent, stage
from regtui.engine.rows import Sample
from regtui.engine.sweeps import lasso_table
from regtui.engine.validation.splits import k_folds, stratified_folds
from regtui.errors import InputError
from regtui.scene import Axis, Bar, Bars, Figure, Table, Verdict, View, counted, number

FOLDS = 5
MOST_FEATURES = 2000
"""Memory grows with the square of the features, and one column of words can make dozens."""
_MOST_BARS, _MOST_PATHS = 40, 12
_QUICK_COLUMNS, _QUICK_CELLS = 30, 200_000
_VERDICT_WIDTH = 220


@cached(2)
def _penalty_control(selection: Selection) -> Number:
    """No standardised column pulls harder than rows × the target's deviation, so that λ
    zeroes every weight. The range needs only the target, which keeps it quick."""
    values = in_safe_units(filled(selection.table.column(selection.target).values))[0]
    if not (scale := len(values) * float(values.std()) if len(values) else 0.0):
        return LAMBDA
    steps = one_two_five(0.01 * scale / math.sqrt(len(values)), 2.5 * scale)
    opening = max(step for step in steps if step <= 0.05 * scale)
    return replace(LAMBDA, default=opening, high=steps[-1], steps=(0.0, *steps))


def limits(request: Request) -> list[Number]:
    return [_penalty_control(request.table)]


@dataclass(frozen=True, eq=False)
class Fitted:
    """The fits to every row, and the λ at which each feature first enters."""

    lasso: lasso_table.TableLasso
    ridge: lasso_table.TableRidge
    entries: dict[int, float]


@dataclass(frozen=True, eq=False)
class Validated:
    """Both errors at each step of λ, and the error of a constant guess."""

    folds: lasso_table.CrossValidation
    train: Vector
    validation: Vector
    baseline: float


@cached(1)
def _fit(data: Prepared, *, tick: Tick) -> Fitted:
    sample = Sample(data.features, data.targets)
    moments = lasso_table.gather(sample, np.arange(len(data)), tick=stage(tick, 0, 2))
    lasso = lasso_table.fit_lasso(moments, tick=stage(tick, 1, 2))
    return Fitted(lasso, lasso_table.fit_ridge(moments), lasso.path.entries())


@cached(2)
def _validate(
    data: Prepared, fitted: Fitted, steps: tuple[float, ...], seed: int, *, tick: Tick
) -> Validated:
    tick(0, 1)
    rng = np.random.default_rng(seed)
    if data.classes:
        parts = stratified_folds(data.targets, FOLDS, rng)
    else:
        parts = k_folds(len(data), FOLDS, rng)
    folds = lasso_table.cross_validate(Sample(data.features, data.targets), parts, tick=tick)
    train = fitted.lasso.errors(np.array(steps), fitted.lasso.moments)
    errors = folds.errors(np.array([*steps, math.inf]))
    return Validated(folds, train, errors[:-1], float(errors[-1]))


class TableWeights(Study):
    def __init__(self, request: Request) -> None:
        self.selection = request.table
        self.data = table_source.prepared(replace(request, tick=stage(request.tick, 0, 5)))
        data, target = self.data, self.selection.table.column(self.selection.target)
        self.worded = target.kind == "word"
        if self.worded and len(data.classes) > 2:
            raise InputError(
                f"the lasso predicts a number or one of two classes, but {target.name} holds "
                f"{len(data.classes)} words; the knn tab takes any classes"
            )
        if len(data.names) > MOST_FEATURES:
            raise InputError(
                f"with a column for each word, {self.selection.table.short_name} has "
                f"{len(data.names):,} features, past the lasso's limit of {MOST_FEATURES:,}; "
                "choose some columns with --feature"
            )
        quick = len(data.names) <= _QUICK_COLUMNS and data.features.size <= _QUICK_CELLS
        tick, seed = silent if quick else request.tick, request.settings.whole("seed")
        self.penalty = request.settings.real("lambda")
        self.steps = _penalty_control(self.selection).steps
        self.fitted = _fit(data, tick=stage(tick, 1, 5))
        self.curve = _validate(data, self.fitted, self.steps, seed, tick=stage(tick, 2, 5, 3))
        self.l1 = self.fitted.lasso.path.at(np.array([self.penalty]))[0]
        self.l2 = weights.zero_specks(self.fitted.ridge.at(self.penalty))
        self.now = self.candidate(self.penalty)
        # Of equally good settings, the largest λ keeps the fewest features.
        self.best_penalty = self.steps[-1 - int(self.curve.validation[::-1].argmin())]

    def candidate(self, penalty: float) -> Candidate:
        if penalty in self.steps:
            place = self.steps.index(penalty)
            train, validation = self.curve.train[place], self.curve.validation[place]
        else:
            lasso, at = self.fitted.lasso, np.array([penalty])
            train, validation = lasso.errors(at, lasso.moments)[0], self.curve.folds.errors(at)[0]
        return Candidate(f"λ {show(penalty)}", float(train), float(validation), -penalty)

    def figures(self) -> list[Figure]:
        order = list(dict.fromkeys(self.data.sources[column] for column in self.fitted.entries))
        return [
            *error_figures(self.now.train, self.now.validation),
            Figure("best_lambda", self.best_penalty, "best λ", setting=True),
            *weights.weight_figures(self.l1, self.l2, order),
            Figure("features", list(self.data.names)),
            table_source.rows_figure(self.data),
        ]

    def views(self) -> list[View]:
        names, entries, path = self.data.names, self.fitted.entries, self.fitted.lasso.path
        order = [*entries, *(column for column in range(len(names)) if column not in entries)]
        x, penalties = weights.penalty_axis(self.steps), weights.fine_penalties(self.steps)
        drawn = order[:_MOST_PATHS]
        paths = replace(path, weights=path.weights[:, drawn]).at(penalties)
        # Near twins get huge opposite weights at λ 0, which would flatten all the rest.
        y = around(np.append(paths[1:], 0))
        labels = [*(shortened(names[column], 7) for column in drawn[:3]), "others"]
        return [
            self.bars(order, y),
            error_chart(
                f"Error by λ, {FOLDS}-fold validation",
                (x, self.error_range()),
                self.steps,
                (self.curve.train, self.curve.validation),
                (self.penalty, self.now.train, self.now.validation),
            ),
            weights.path_chart(
                "L1", (x, y), (penalties, paths), (self.penalty, self.l1[drawn]), labels
            ),
            self.entry_table(order),
            table_source.about_table(self.selection, self.data),
        ]

    def error_range(self) -> Axis:
        errors = np.append(self.curve.train, self.curve.validation)
        axis = around(np.minimum(errors, 2 * self.curve.baseline))
        return replace(axis, low=max(axis.low, 0.0))

    @property
    def cut(self) -> str:
        """The caption of a list that leaves out the last features."""
        count = len(self.l1)
        return f"The first {_MOST_BARS} of {count:,}." if count > _MOST_BARS else ""

    def bars(self, order: Sequence[int], axis: Axis) -> Bars:
        rows = [
            (
                shortened(self.data.names[j], 16),
                [Bar(float(self.l1[j]), L1), Bar(float(self.l2[j]), L2)],
            )
            for j in order[:_MOST_BARS]
        ]
        return Bars("weights", "Weights, in order of entry", axis, rows, ("L1", "L2"), self.cut)

    def entry_table(self, order: Sequence[int]) -> Table:
        entries = self.fitted.entries
        rows = [
            (
                shortened(self.data.names[j], 16),
                number(entries[j]) if j in entries else "never",
                "kept" if self.l1[j] else "zero",
            )
            for j in order[:_MOST_BARS]
        ]
        header = "feature", "enters at λ", "now"
        return Table("entries", "Features enter as λ falls", header, rows, self.cut)

    def verdict(self) -> Verdict:
        best, count = self.candidate(self.best_penalty), len(self.l1)
        if not self.l1.any():
            helps = best.validation < min(self.now.validation, self.curve.baseline)
            rest = (
                f"against {number(best.validation)} at {best.name}"
                if helps
                else "and no λ on the curve beats a constant guess"
                if best.validation >= self.curve.baseline
                else "the lowest on the curve"
            )
            return Verdict(
                "empty",
                "L1 sets every weight to exactly 0, so it predicts the mean for every row. "
                f"Validation error is {number(self.now.validation)}, {rest}.",
            )
        verdict = judge(self.now, best, self.curve.baseline)
        text = f"L1 keeps {count - zeros(self.l1):,} of {counted(count, 'feature')}. {verdict.text}"
        return replace(verdict, text=text) if len(text) <= _VERDICT_WIDTH else verdict

    def notes(self) -> list[str]:
        notes, rows = table_source.table_notes(self.selection, self.data), len(self.data)
        if self.worded:
            low, high = (shortened(word, 16) for word in self.data.classes)
            notes.append(f"The target is a number here: 0 for {low}, 1 for {high}.")
        if len(self.l1) >= rows:
            notes.append(f"More weights than {rows:,} rows can fix: L1 keeps at most {rows - 1:,}.")
        return notes

    def worked_example(self) -> WorkedExample:
        rows, mean = len(self.data), number(self.fitted.lasso.moments.means[-1])
        kept = [column for column in self.fitted.entries if self.l1[column]]
        terms = [
            f" {'−' if self.l1[j] < 0 else '+'} {number(abs(self.l1[j]))}·{self.data.names[j]}"
            for j in kept[:6]
        ]
        return WorkedExample(
            [
                f"prediction = {mean}{''.join(terms)}{' + …' if len(kept) > 6 else ''}",
                weights.l1_loss(rows * self.now.train, self.l1, self.penalty),
                f"scikit-learn: StandardScaler(), then Lasso(alpha={show(self.penalty)} / {rows})",
            ]
        )
