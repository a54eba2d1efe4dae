"""Ridge on a polynomial: the same bendy curve, calmed by a tax on its weights."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from regtui.concepts.axes import error_axis
from regtui.concepts.cache import cached
from regtui.concepts.concept import Request, Study, WorkedExample
from regtui.concepts.curve_chart import crowding
from regtui.concepts.judging import judge
from regtui.concepts.polynomial_page import polynomial_code
from regtui.concepts.sources import Source
from regtui.concepts.tabs.ridge.penalty import Penalised, fine_grid
from regtui.controls import Number, show
from regtui.engine.arrays import Vector
from regtui.engine.models.linear import LinearModel
from regtui.engine.models.polynomial import powers
from regtui.engine.progress import Tick
from regtui.engine.rows import Sample
from regtui.engine.sweeps.penalties import PenaltySweep, sweep_penalties
from regtui.engine.validation.scores import mean_squared_error
from regtui.scene import Axis, Bar, Bars, Chart, Figure, Role, Series, Verdict, View


@cached(16)
def _sweep(source: Source, degree: int, grid: tuple[float, ...], *, tick: Tick) -> PenaltySweep:
    source.warn_if_slow(tick)
    train, validation = (
        Sample(powers(source.scale(rows.x), degree), rows.y)
        for rows in (source.data.train, source.data.validation)
    )
    return sweep_penalties(train, validation, np.array(grid))


class RidgeCurve(Study):
    def __init__(self, load: Callable[[Request], Source], control: Number, request: Request):
        self.request, self.source = request, load(request)
        self.degree, penalty = request.settings.whole("degree"), request.settings.real("lambda")
        sweep = _sweep(self.source, self.degree, fine_grid(control, penalty), tick=request.tick)
        self.ridge = Penalised(control, sweep, penalty)

    def predict(self, model: LinearModel, x: Vector) -> Vector:
        return model.predict(powers(self.source.scale(x), self.degree))

    def figures(self) -> list[Figure]:
        return [*self.ridge.figures(), *self.source.figures]

    def test_error(self) -> float:
        test = self.source.data.test
        return mean_squared_error(self.predict(self.ridge.model, test.x), test.y)

    def views(self) -> list[View]:
        ridge, grid, title = self.ridge, self.source.grid, self.source.title
        curves = [
            Series("λ 0", Role.RIVAL, grid, self.predict(ridge.unpenalised, grid)),
            Series("fit", Role.MODEL, grid, self.predict(ridge.model, grid)),
        ]
        if self.source.truth:  # the legend has no room for a fifth entry
            curves[0] = replace(curves[0], label="")
            title = "The fit, and faintly λ 0"
        return [
            replace(self.source.chart(curves, self.request.test_open), title=title),
            ridge.error_chart(self.source.floor),
            self._weights(),
            self._sizes(),
            *self.source.views,
        ]

    def _weights(self) -> Bars:
        ridge = self.ridge
        pairs = zip(ridge.model.weights, ridge.unpenalised.weights, strict=True)
        rows = [
            (
                f"x^{power}" if power > 1 else "x",
                [Bar(float(now), Role.MODEL), Bar(float(free), Role.RIVAL)],
            )
            for power, (now, free) in enumerate(pairs, 1)
        ]
        reach = ridge.unpenalised.max_weight or 1.0
        columns = [f"λ {show(ridge.penalty)}", "no tax"]
        caption = "" if rows else "Degree 0 has no weights to tax."
        return Bars("weights", "The weights", Axis(-reach, reach), rows, columns, caption)

    def _sizes(self) -> Chart:
        ridge = self.ridge
        sizes = [model.weight_norm for model in ridge.sweep.models]
        series = [
            Series("‖w‖, the root of Σw²", Role.FIRST, ridge.sweep.penalties, sizes, "joined"),
            Series("now", Role.FIRST, [ridge.penalty], [ridge.model.weight_norm], "cursor"),
        ]
        y = error_axis(sizes, sizes[0], below=6)
        return Chart("size", "Size of weights by λ (log scale)", ridge.axis, y, series)

    def verdict(self) -> Verdict:
        return judge(self.ridge.now, self.ridge.best, self.source.baseline, self.source.floor)

    def notes(self) -> Sequence[str]:
        crowded = [] if self.ridge.penalty else crowding(self.degree, len(self.source.data.train))
        return [*self.source.notes, *crowded]

    def worked_example(self) -> WorkedExample:
        code = polynomial_code(self.source.code, self.degree, self.ridge.penalty)
        return WorkedExample(self.ridge.formula(len(self.source.data.train)), code, "val_error")
