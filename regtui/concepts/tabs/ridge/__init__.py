"""Ridge: a tax on large weights."""

from __future__ import annotations

from functools import partial

from regtui.concepts import sources, table_source
from regtui.concepts.concept import Concept, Scenario
from regtui.concepts.sources import NOISE, POINTS
from regtui.concepts.tabs.ridge.curve import RidgeCurve
from regtui.concepts.tabs.ridge.penalty import penalty_control
from regtui.concepts.tabs.ridge.units import UNITS
from regtui.controls import SEED

DEGREE = sources.DEGREE.opening_at(7)
DELIVERY_LAMBDA = penalty_control(0.0001, 1000.0)
SINE_LAMBDA = penalty_control(0.00001, 1000.0)
TABLE_LAMBDA = penalty_control(0.00001, 1_000_000.0)

CONCEPT = Concept(
    "ridge",
    "Ridge: calm a bendy curve with a tax on large weights.",
    [
        Scenario(
            "delivery",
            sources.DELIVERY_SUMMARY,
            partial(RidgeCurve, sources.delivery, DELIVERY_LAMBDA),
            [DELIVERY_LAMBDA, DEGREE],
            test_set=sources.delivery_test_set,
        ),
        Scenario(
            "sine",
            sources.SINE_SUMMARY,
            partial(RidgeCurve, sources.sine, SINE_LAMBDA),
            [SINE_LAMBDA, DEGREE, POINTS, NOISE, SEED],
            test_set=sources.sine_test_set,
            luck="best_lambda",
        ),
        UNITS,
        Scenario(
            "table",
            sources.TABLE_SUMMARY,
            partial(RidgeCurve, table_source.table, TABLE_LAMBDA),
            [TABLE_LAMBDA, DEGREE, SEED],
            test_set=table_source.table_test_set,
            luck="best_lambda",
            needs="table with one feature",
        ),
    ],
    main="lambda",
)
