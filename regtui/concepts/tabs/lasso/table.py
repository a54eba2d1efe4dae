"""The lasso on the user's table: which columns it keeps, and in what order they enter."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from regtui.concepts import table_source
from regtui.concepts.axes import around
from regtui.concepts.cache import cached
from regtui.concepts.concept import Request, WorkedExample
from regtui.concepts.error_chart import alpha_figures
from regtui.concepts.table_weights import MOST_BARS, PenalisedTable
from regtui.concepts.tabs.lasso import weights
from regtui.concepts.tabs.lasso.weights import L1, L2, LAMBDA, zeros
from regtui.controls import Number, show
from regtui.data.tables.columns import filled, in_safe_units
from regtui.data.tables.table import Selection
from regtui.engine.models.lasso import penalty_bound
from regtui.engine.round_numbers import one_two_five
from regtui.engine.sweeps.lasso_path import LassoPath
from regtui.engine.sweeps.lasso_table import TableLasso, fit_lasso, fit_ridge
from regtui.scene import Axis, Bar, Bars, Figure, Table, Verdict, View
from regtui.spelling import counted, number, shortened

_MOST_PATHS = 12
_VERDICT_WIDTH = 220

_entries, _ridge = cached(1)(LassoPath.entries), cached(1)(fit_ridge)


@cached(2)
def penalty_for(selection: Selection) -> Number[float]:
    """The range of λ needs only the target, which keeps it quick."""
    values = in_safe_units(filled(selection.table.column(selection.target).values))[0]
    if not (scale := penalty_bound(values)):
        return LAMBDA
    steps = one_two_five(0.01 * scale / math.sqrt(len(values)), 2.5 * scale)
    opening = max(step for step in steps if step <= 0.05 * scale)
    return replace(LAMBDA, default=opening, high=steps[-1], steps=(0.0, *steps))


class TableWeights(PenalisedTable):
    fit: TableLasso

    def __init__(self, request: Request) -> None:
        self.control = penalty_for(request.table)
        super().__init__(request, self.control, fit_lasso, "the lasso")
        self.l1, self.entries = self.weights, _entries(self.fit.path)
        self.l2 = weights.zero_specks(_ridge(self.moments).at(self.penalty))

    def figures(self) -> list[Figure]:
        order = list(dict.fromkeys(self.data.sources[column] for column in self.entries))
        return [
            *self.error_figures(),
            Figure("best_lambda", self.best, "best λ", setting=True),
            *weights.weight_figures(self.l1, self.l2, order),
            *self.table_figures(),
            # scikit-learn divides the squared errors by the rows, so λ is divided too.
            *alpha_figures(self.penalty / len(self.data), self.best / len(self.data)),
        ]

    def views(self) -> list[View]:
        names, entries, path = self.data.names, self.entries, self.fit.path
        order = [*entries, *(column for column in range(len(names)) if column not in entries)]
        steps = self.control.steps
        x, penalties = weights.penalty_axis(steps), weights.fine_penalties(steps)
        drawn = order[:_MOST_PATHS]
        paths = replace(path, weights=path.weights[:, drawn]).at(penalties)
        # Near twins get huge opposite weights at λ 0, which would flatten all the rest.
        y = around(np.append(paths[1:], 0))
        labels = [*(shortened(names[column], 7) for column in drawn[:3]), "others"]
        return [
            self.bars(order, y),
            self.errors_by_penalty(x),
            weights.path_chart(
                "L1", (x, y), (penalties, paths), (self.penalty, self.l1[drawn]), labels
            ),
            self.entry_table(order),
            table_source.about_table(self.selection, self.data),
        ]

    def bars(self, order: Sequence[int], axis: Axis) -> Bars:
        rows = [
            (shortened(self.data.names[j], 16), [Bar(self.l1[j], L1), Bar(self.l2[j], L2)])
            for j in order[:MOST_BARS]
        ]
        return Bars("weights", "Weights, in order of entry", axis, rows, ("L1", "L2"), self.cut)

    def entry_table(self, order: Sequence[int]) -> Table:
        entries = self.entries
        rows = [
            (
                shortened(self.data.names[j], 16),
                number(entries[j]) if j in entries else "never",
                "kept" if self.l1[j] else "zero",
            )
            for j in order[:MOST_BARS]
        ]
        header = "feature", "enters at λ", "now"
        return Table("entries", "Features enter as λ falls", header, rows, self.cut)

    def verdict(self) -> Verdict:
        if not self.l1.any():
            return Verdict(
                "empty",
                "Empty: L1 sets every weight to exactly 0, so it predicts the mean for every row. "
                f"Validation error is {number(self.error)}, {self.wording.standing()}.",
            )
        verdict, count = super().verdict(), len(self.l1)
        text = f"{verdict.text} L1 keeps {count - zeros(self.l1):,} of {counted(count, 'feature')}."
        return replace(verdict, text=text) if len(text) <= _VERDICT_WIDTH else verdict

    def notes(self) -> list[str]:
        notes, rows = super().notes(), len(self.data)
        if len(self.l1) >= rows:
            notes.append(f"More weights than {rows:,} rows can fix: L1 keeps at most {rows - 1:,}.")
        return notes

    def worked_example(self) -> WorkedExample:
        rows = len(self.data)
        return WorkedExample(
            [
                self.equation([column for column in self.entries if self.l1[column]]),
                weights.l1_loss(rows * self.train, self.l1, self.penalty),
                f"scikit-learn: StandardScaler(), then Lasso(alpha={show(self.penalty)} / {rows})",
            ]
        )
