"""Data: more of it cures variance, not bias, and made-up data must keep its label."""

from __future__ import annotations

from functools import partial

from regtui.concepts import sources, table_source
from regtui.concepts.concept import Concept, Scenario
from regtui.concepts.sources import DEGREE, NOISE, POINTS
from regtui.concepts.tabs.data import growth
from regtui.concepts.tabs.data.augmentation import AUGMENT, SPECKLE, Augmentation, glyph_test_set
from regtui.concepts.tabs.data.delivery import ORDERS, ORDERS_DEGREE, MoreOrders
from regtui.concepts.tabs.data.growth import ROWS, Growth
from regtui.controls import SEED

CONCEPT = Concept(
    "data",
    "More data: what it cures, what it cannot, and how to make some.",
    [
        Scenario(
            "sine",
            sources.SINE_SUMMARY,
            partial(Growth, growth.sine),
            [POINTS, DEGREE.opening_at(9), NOISE, SEED],
            test_set=sources.sine_test_set,
            luck="val_error",
        ),
        Scenario(
            "delivery",
            "Delivery time by distance. The only more data is the 8 validation orders.",
            MoreOrders,
            [ORDERS, ORDERS_DEGREE],
            test_set=sources.delivery_test_set,
        ),
        Scenario(
            "glyphs",
            "Tell b from d, given ten noisy images and whatever you can make from them.",
            Augmentation,
            [AUGMENT, SPECKLE, SEED],
            test_set=glyph_test_set,
            luck="val_accuracy",
        ),
        Scenario(
            "table",
            sources.TABLE_SUMMARY,
            partial(Growth, growth.table),
            [ROWS, DEGREE.opening_at(3), SEED],
            limits=growth.table_limits,
            test_set=table_source.table_test_set,
            luck="val_error",
            needs="table with one feature",
        ),
    ],
    main="points",
)
