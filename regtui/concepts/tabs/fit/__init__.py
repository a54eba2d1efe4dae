"""Fit: a polynomial too stiff for its data, one too bendy, and one about right."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from regtui.concepts import sources, table_source
from regtui.concepts.cache import cached
from regtui.concepts.concept import Concept, Request, Scenario, Study, WorkedExample
from regtui.concepts.curve_chart import crowding, curve
from regtui.concepts.error_curve import error_chart, error_figures, valley_axis
from regtui.concepts.judging import Candidate, judge
from regtui.concepts.polynomial_page import error_sum, polynomial_code, written_out
from regtui.concepts.sources import DEGREE, NOISE, POINTS, Source
from regtui.concepts.tabs.fit.at import AT, AT_KM, AT_ZIGZAG, at_for_table
from regtui.concepts.tabs.fit.zigzag import ZIGZAG_DEGREE, Zigzag
from regtui.controls import SEED, show
from regtui.engine.models.polynomial import as_model
from regtui.engine.progress import Tick
from regtui.engine.sweeps.degrees import DegreeSweep, score_degrees
from regtui.scene import Axis, Figure, Role, Series, Verdict, View

DELIVERY_DEGREE = DEGREE.up_to(7)


@cached(8)
def sweep(source: Source, max_degree: int, *, tick: Tick) -> DegreeSweep:
    source.warn_if_slow(tick)
    train, validation = map(source.scaled, (source.data.train, source.data.validation))
    return score_degrees(train, validation, max_degree)


class Fit(Study):
    def __init__(self, load: Callable[[Request], Source], top: int, request: Request) -> None:
        self.request, self.source = request, load(request)
        self.degree, self.at = request.settings.whole("degree"), request.settings.real("at")
        self.sweep = sweep(self.source, top, tick=request.tick)
        self.fit = self.sweep.fits[self.degree, : self.degree + 1]
        self.now = self._candidate(self.degree)
        self.prediction = float(self.source.predict(self.fit, np.array([self.at]))[0])

    def _candidate(self, degree: int) -> Candidate:
        errors = float(self.sweep.train[degree]), float(self.sweep.validation[degree])
        return Candidate(f"degree {degree}", *errors, flexibility=degree)

    def figures(self) -> list[Figure]:
        return [
            *error_figures(self.now.train, self.now.validation),
            Figure("best_degree", self.sweep.best_degree, "best degree"),
            Figure("prediction", self.prediction, f"P, the prediction at {show(self.at)}:"),
            Figure("max_weight", as_model(self.fit).max_weight, "largest weight"),
            *self.source.figures,
        ]

    def test_error(self) -> float:
        return self.source.error(self.fit, self.source.data.test)

    def views(self) -> list[View]:
        source, errors = self.source, (self.sweep.train, self.sweep.validation)
        model = source.chart([curve(source, self.fit)], self.request.test_open)
        asked = Series("", Role.MODEL, [self.at], [self.prediction], "points", "P")
        degrees = np.arange(len(self.sweep.fits))
        axes = (
            Axis(0, int(degrees[-1]), "degree", whole=True),
            valley_axis(*errors, source.floor),
        )
        now = self.degree, self.now.train, self.now.validation
        return [
            replace(model, series=[*model.series, asked]),
            error_chart("Error by degree (log scale)", axes, degrees, errors, now, source.floor),
            *source.views,
        ]

    def verdict(self) -> Verdict:
        best = self._candidate(self.sweep.best_degree)
        return judge(self.now, best, self.source.baseline, self.source.floor)

    def notes(self) -> Sequence[str]:
        return [*self.source.notes, *crowding(self.degree, len(self.source.data.train))]

    def worked_example(self) -> WorkedExample:
        train = self.source.data.train
        said = self.source.predict(self.fit, train.x)
        formula = [written_out(self.fit, self.source), error_sum(said, train.y)]
        return WorkedExample(formula, polynomial_code(self.source.code, self.degree), "val_error")


CONCEPT = Concept(
    "fit",
    "Underfitting and overfitting: how bendy should a curve be?",
    [
        Scenario(
            "sine",
            sources.SINE_SUMMARY,
            partial(Fit, sources.sine, int(DEGREE.high)),
            [DEGREE, POINTS, NOISE, SEED, AT],
            test_set=sources.sine_test_set,
            luck="best_degree",
        ),
        Scenario(
            "delivery",
            sources.DELIVERY_SUMMARY,
            partial(Fit, sources.delivery, int(DELIVERY_DEGREE.high)),
            [DELIVERY_DEGREE, AT_KM],
            test_set=sources.delivery_test_set,
        ),
        Scenario(
            "zigzag",
            "Four points that zigzag, though the truth is a flat 0.5.",
            Zigzag,
            [ZIGZAG_DEGREE, AT_ZIGZAG],
        ),
        Scenario(
            "table",
            sources.TABLE_SUMMARY,
            partial(Fit, table_source.table, int(DEGREE.high)),
            [DEGREE, SEED, AT],
            limits=at_for_table,
            test_set=table_source.table_test_set,
            luck="best_degree",
            needs="table with one feature",
        ),
    ],
    main="degree",
)
