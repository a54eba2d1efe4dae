"""k nearest neighbours: with k = 1 a model is pure memory, and with k = all, a constant."""

from __future__ import annotations

from functools import partial

from regtui.concepts import sources, table_source
from regtui.concepts.concept import Concept, Request, Scenario
from regtui.concepts.sources import NOISE, POINTS
from regtui.concepts.tabs.knn.built_in import Curve, Moons
from regtui.concepts.tabs.knn.own_table import MOST_TRAINING, TableNeighbours, training_rows
from regtui.controls import SEED, Number

K = Number(
    "k",
    "How many of the nearest training rows get a say in each answer.",
    1,
    1,
    MOST_TRAINING,
    steps=(*range(1, 31), 40, 50, 70, 100, 150, 200, 300, 500, 700, 1000, 1500),
    key="k",
)


def _k_for_points(request: Request) -> list[Number]:
    return [K.up_to(request.settings.whole("points"))]


def _k_for_table(request: Request) -> list[Number]:
    return [K.up_to(training_rows(request))]


CONCEPT = Concept(
    "knn",
    "Nearest neighbours: a model that only remembers.",
    [
        Scenario(
            "delivery",
            sources.DELIVERY_SUMMARY,
            partial(Curve, sources.delivery),
            [K.up_to(8)],
            test_set=sources.delivery_test_set,
        ),
        Scenario(
            "sine",
            sources.SINE_SUMMARY,
            partial(Curve, sources.sine),
            [K, POINTS, NOISE, SEED],
            limits=_k_for_points,
            test_set=sources.sine_test_set,
            luck="best_k",
        ),
        Scenario(
            "moons",
            "Two classes, A and B, that overlap. The error is the share of wrong labels.",
            Moons,
            [K.up_to(30), SEED],
            test_set=lambda request: ("moons", request.settings["seed"]),
            luck="best_k",
        ),
        Scenario(
            "table",
            sources.TABLE_SUMMARY,
            TableNeighbours,
            [K, SEED],
            limits=_k_for_table,
            test_set=table_source.table_test_set,
            luck="best_k",
            needs="table",
        ),
    ],
    main="k",
)
