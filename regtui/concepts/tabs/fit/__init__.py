"""Fit: a polynomial too stiff for its data, one too bendy, and one about right."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from regtui.concepts.concept import Concept, Request, Scenario, WorkedExample
from regtui.concepts.flexibility import Validated
from regtui.concepts.polynomial_page import error_sum, polynomial_code, written_out
from regtui.concepts.sources import DEGREE, DELIVERY, NOISE, POINTS, SINE, Load, crowding
from regtui.concepts.table_source import TABLE
from regtui.concepts.tabs.fit.at import AT, AT_KM, AT_ZIGZAG, at_for_table
from regtui.concepts.tabs.fit.zigzag import ZIGZAG_DEGREE, Zigzag
from regtui.controls import SEED, show
from regtui.engine.models.linear import LinearModel
from regtui.scene import Figure, Role, Series, View


class Fit(Validated[LinearModel]):
    knob_label = "degree"

    def __init__(self, load: Load, request: Request) -> None:
        self.source = source = load(request)
        self.degree, self.at = request.settings[DEGREE], request.settings[AT]
        model = source.polynomial
        super().__init__(request, model, source.data, source.degrees, self.degree, source.truth)
        self.prediction = float(self.fit.predict(np.array([self.at]))[0])

    def figures(self) -> list[Figure]:
        return [
            *self.error_figures(),
            Figure("best_degree", self.best, "best degree"),
            Figure("prediction", self.prediction, f"P, the prediction at {show(self.at)}:"),
            Figure("max_weight", self.fit.max_weight, "largest weight"),
            *self.source.figures,
        ]

    def views(self) -> list[View]:
        source = self.source
        model = source.chart([source.curve(self.fit)], self.request.test_open)
        asked = Series("", Role.MODEL, [self.at], [self.prediction], "points", "P")
        model = replace(model, series=[*model.series, asked])
        return [model, self.error_chart(source.degree_axis), *source.views]

    def notes(self) -> Sequence[str]:
        return [*self.source.notes, *crowding(self.degree, len(self.data.train))]

    def worked_example(self) -> WorkedExample:
        train, code = self.data.train, polynomial_code(self.source.code, self.degree)
        equation = written_out(self.fit.coefficients, self.source)
        return WorkedExample(
            [equation, error_sum(self.fit.predict(train.x), train.y)], code, "val_error"
        )


CONCEPT = Concept(
    "fit",
    "Underfitting and overfitting: how bendy should a curve be?",
    [
        SINE.scenario(Fit, DEGREE, POINTS, NOISE, SEED, AT, luck="best_degree"),
        DELIVERY.scenario(Fit, DEGREE.up_to(7), AT_KM),
        Scenario(
            "zigzag",
            "Four points that zigzag, though the truth is a flat 0.5.",
            Zigzag,
            [ZIGZAG_DEGREE, AT_ZIGZAG],
        ),
        TABLE.scenario(Fit, DEGREE, SEED, AT, limits=at_for_table, luck="best_degree"),
    ],
)
