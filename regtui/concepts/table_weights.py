"""What ridge and the lasso share on the user's table: a weight for each feature, and folds."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from regtui.concepts import table_source
from regtui.concepts.axes import around
from regtui.concepts.cache import cached
from regtui.concepts.concept import Request
from regtui.concepts.flexibility import Flexibility, with_bounded_luck
from regtui.concepts.polynomial_page import plus
from regtui.concepts.table_rows import TableRows
from regtui.controls import SEED, Number
from regtui.engine.progress import Tick, stage
from regtui.engine.rows import Sample
from regtui.engine.sweeps.lasso_table import CrossValidation, TableFit, cross_validate
from regtui.engine.sweeps.moments import Moments, gather
from regtui.engine.validation.error_curve import ErrorCurve
from regtui.errors import InputError
from regtui.scene import Axis, Chart, Figure
from regtui.spelling import number

FOLDS = 5
MOST_BARS = 40
_MOST_FEATURES, _MOST_WIDE_CELLS = 1_100, 1_000_000
"""Time grows with the cube of the features, unless the rows are fewer. At either limit the lasso
takes about a quarter of a minute on one core."""

Fitter = Callable[..., TableFit]


def most_features(rows: int) -> int:
    return max(_MOST_FEATURES, _MOST_WIDE_CELLS // max(rows, 1))


@cached(1)
def _moments(data: TableRows, *, tick: Tick) -> Moments:
    return gather(Sample(data.features, data.targets), np.arange(len(data)), tick=tick)


@cached(1)
def _whole_fit(fit: Fitter, moments: Moments, *, tick: Tick) -> TableFit:
    return fit(moments, tick=tick)


@cached(2)
def _validated(fit: Fitter, data: TableRows, seed: int, *, tick: Tick) -> CrossValidation:
    division, rows = data.division, len(data)
    parts = division.folds(rows, min(FOLDS, division.most_folds(rows)), seed)
    sample = Sample(data.features, data.targets)
    return cross_validate(sample, parts, fit, onward=division.onward, tick=tick)


@cached(4)
def _curve(folds: CrossValidation, fit: TableFit, whole: Moments, *penalties: float) -> ErrorCurve:
    # Of equally good settings the first is best, and the largest λ makes the simplest model.
    return with_bounded_luck(folds.error_curve(fit, whole, np.unique(penalties)[::-1]))


class PenalisedTable(Flexibility):
    """The weights use every row, and the validation error is the mean over the folds."""

    knob_label = "λ"

    def __init__(self, request: Request, control: Number[float], fit: Fitter, model: str) -> None:
        """`model` is its name in a sentence."""
        self.selection, tick = request.table, request.tick
        table_source.check_room(self.selection, most_features, model)
        self.data = data = table_source.prepared(replace(request, tick=stage(tick, 0, 8)))
        target = self.selection.table.column(self.selection.target)
        if target.kind == "word" and len(data.classes) > 2:
            raise InputError(
                f"{model} predicts a number or one of two classes, but {target.name} holds "
                f"{len(data.classes)} words; the knn tab takes any classes"
            )
        self.penalty, self.steps = request.settings[control], (0.0, *control.steps)
        self.moments = _moments(data, tick=stage(tick, 1, 8))
        self.fit = _whole_fit(fit, self.moments, tick=stage(tick, 2, 8, 2))
        seed = 0 if data.division.onward else request.settings[SEED]
        self.folds = _validated(fit, data, seed, tick=stage(tick, 4, 8, 4))
        self.weights = self.fit.weights(np.array([self.penalty]))[0]
        steps = curve = _curve(self.folds, self.fit, self.moments, *self.steps)
        if self.penalty not in self.steps:
            curve = _curve(self.folds, self.fit, self.moments, *self.steps, self.penalty)
        super().__init__(curve, self.penalty)
        self.best = float(steps.knobs[steps.best])

    def table_figures(self) -> list[Figure]:
        return [Figure("features", list(self.data.names)), *table_source.table_figures(self.data)]

    def errors_by_penalty(self, x: Axis) -> Chart:
        errors = np.append(self.curve.train, self.curve.validation)
        y = around(np.minimum(errors, 2 * self.curve.constant.validation))
        title = f"Error by λ, {len(self.folds.folds)}-fold validation"
        return self.error_chart(x, title, replace(y, low=max(y.low, 0.0)))

    @property
    def cut(self) -> str:
        """The caption of a list that leaves out the last features."""
        count = len(self.weights)
        return f"The first {MOST_BARS} of {count:,}." if count > MOST_BARS else ""

    def notes(self) -> list[str]:
        return table_source.table_notes(self.selection, self.data, as_numbers=True)

    def equation(self, columns: Sequence[int]) -> str:
        """The prediction, written out with the first few of these features."""
        terms = "".join(f" {plus(self.weights[j])}·{self.data.names[j]}" for j in columns[:6])
        return f"prediction = {number(self.fit.means[-1])}{terms}{' + …' * (len(columns) > 6)}"
