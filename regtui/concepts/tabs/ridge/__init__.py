"""Ridge: a tax on large weights."""

from functools import partial

from regtui.concepts import sources
from regtui.concepts.concept import ANY_FEATURES, Concept, Part, Scenario
from regtui.concepts.sources import DELIVERY, NOISE, POINTS, SINE, penalty_control
from regtui.concepts.table_source import TABLE
from regtui.concepts.tabs.ridge import table
from regtui.concepts.tabs.ridge.curve import RidgeCurve
from regtui.concepts.tabs.ridge.penalty import TAX
from regtui.concepts.tabs.ridge.units import UNITS
from regtui.controls import SEED

DEGREE = sources.DEGREE.opening_at(7)
DELIVERY_LAMBDA = penalty_control(TAX, 0.0001, 1000.0)
SINE_LAMBDA = penalty_control(TAX, 0.00001, 1000.0)
TABLE_LAMBDA = penalty_control(TAX, 0.00001, 1_000_000.0)

CONCEPT = Concept(
    "ridge",
    "Ridge: calm a bendy curve with a tax on large weights.",
    [
        DELIVERY.scenario(partial(RidgeCurve, DELIVERY_LAMBDA), DELIVERY_LAMBDA, DEGREE),
        SINE.scenario(
            partial(RidgeCurve, SINE_LAMBDA),
            SINE_LAMBDA,
            DEGREE,
            POINTS,
            NOISE,
            SEED,
            luck="best_lambda",
        ),
        UNITS,
        TABLE.scenario(
            partial(RidgeCurve, TABLE_LAMBDA),
            TABLE_LAMBDA,
            DEGREE,
            SEED,
            luck="best_lambda",
            needs=ANY_FEATURES,
            otherwise="table-weights",
        ),
        Scenario(
            "table-weights",
            "Your table: every feature standardised, the error cross-validated.",
            table.RidgeWeights,
            [table.LAMBDA, SEED],
            luck="best_lambda",
            needs=ANY_FEATURES,
            repeats="table",
        ),
    ],
    part=Part.CURES,
)
