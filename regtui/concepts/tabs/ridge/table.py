"""Ridge on many features of the user's table: every weight shrinks, and none reaches 0."""

from dataclasses import replace

import numpy as np

from regtui.concepts import table_source
from regtui.concepts.axes import around
from regtui.concepts.concept import Request, WorkedExample
from regtui.concepts.error_chart import alpha_figures, typical_miss
from regtui.concepts.sources import penalty_control, penalty_frames
from regtui.concepts.table_weights import MOST_BARS, PenalisedTable
from regtui.concepts.tabs.ridge.penalty import TAX, loss_lines, penalty_axis, size_chart
from regtui.controls import show
from regtui.engine.sweeps.lasso_table import fit_ridge
from regtui.scene import Bar, Bars, Figure, Role, View
from regtui.spelling import shortened

# On standardised features, λ = rows halves a lone weight, whatever the target's unit.
LAMBDA = penalty_control(TAX, 0.01, 100_000_000.0, default=1.0)


class RidgeWeights(PenalisedTable):
    def __init__(self, request: Request) -> None:
        chosen = request.table
        # One feature is the x of the curve. It does not limit a model that uses them all.
        self.curve_feature = chosen.features[0] if len(chosen.features) == 1 else ""
        if self.curve_feature:
            files = replace(request.files, table=replace(chosen, features=()))
            request = replace(request, files=files)
        super().__init__(request, LAMBDA, fit_ridge, "ridge")
        self.size = float(np.linalg.norm(self.weights))

    def figures(self) -> list[Figure]:
        return [
            *self.error_figures(),
            typical_miss(self.error),
            Figure("best_lambda", self.best, "best λ", setting=True),
            Figure("weight_norm", self.size, "size of weights"),
            Figure("max_weight", float(np.abs(self.weights).max()), "largest weight"),
            Figure("weights", self.weights.tolist()),
            *self.table_figures(),
            *alpha_figures(self.penalty, self.best),
        ]

    def views(self) -> list[View]:
        x, sizes = penalty_axis(LAMBDA), np.linalg.norm(self.fit.weights(self.curve.knobs), axis=1)
        return [
            self._bars(),
            self.errors_by_penalty(x),
            size_chart(x, self.curve.knobs[::-1], sizes[::-1], (self.penalty, self.size)),
            table_source.about_table(self.selection, self.data),
        ]

    def _bars(self) -> Bars:
        """In an order, and on an axis, that hold still as λ moves."""
        free = self.fit.weights(np.zeros(1))[0]
        shown = np.argsort(-np.abs(free), kind="stable")[:MOST_BARS]
        rows = [
            (
                shortened(self.data.names[j], 16),
                [Bar(self.weights[j], Role.MODEL), Bar(free[j], Role.RIVAL)],
            )
            for j in shown
        ]
        # Near twins get huge opposite weights at λ 0, which would flatten all the rest.
        axis = around(np.append(self.fit.weights(np.array([LAMBDA.default])), 0))
        columns = f"λ {show(self.penalty)}", "no tax"
        return Bars("weights", "Weights of standardised features", axis, rows, columns, self.cut)

    def frames(self) -> list[float]:
        return penalty_frames(LAMBDA)

    def notes(self) -> list[str]:
        notes, rows = super().notes(), len(self.data)
        if self.curve_feature:
            name = shortened(self.curve_feature, 14)
            notes.append(f"All usable columns count. The scenario table is the curve in {name}.")
        if len(self.weights) >= rows:
            notes.append(f"More weights than {rows:,} rows can fix: the smallest that fit win.")
        return notes

    def worked_example(self) -> WorkedExample:
        return WorkedExample(
            [
                self.equation(np.argsort(-np.abs(self.weights), kind="stable").tolist()),
                *loss_lines(len(self.data), self.train, self.penalty, self.size),
                f"scikit-learn: StandardScaler(), then Ridge(alpha={show(self.penalty)})",
            ]
        )
