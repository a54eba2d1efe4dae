"""Split: rows to learn from, rows to choose by, and rows for one honest score."""

from dataclasses import replace
from functools import partial

from regtui.concepts import sources, table_source
from regtui.concepts.concept import ONE_FEATURE, Concept, Part, Scenario
from regtui.concepts.misses import MISSES
from regtui.concepts.sources import DEGREE, DELIVERY, NOISE, POINTS, SINE
from regtui.concepts.table_source import TABLE
from regtui.concepts.tabs.split.choose import BY, Choose
from regtui.concepts.tabs.split.compare import Compare
from regtui.concepts.tabs.split.contenders import MODEL
from regtui.concepts.tabs.split.delivery_folds import ORDER_FOLDS, DeliveryFolds
from regtui.concepts.tabs.split.holdout import HELD, SHUFFLE, Holdout
from regtui.concepts.tabs.split.kfold import FOLDS, TURN, KFold, limits_for, limits_for_table
from regtui.concepts.tabs.split.search import LAMBDA, Search
from regtui.controls import SEED

_CUBIC = DEGREE.opening_at(3)
_POINTS = replace(POINTS, help="How many points there are to share out.", default=30, low=4)


CONCEPT = Concept(
    "split",
    "Train, validation, test: which rows may judge?",
    [
        Scenario(
            "holdout",
            "Shuffle 100 rows once: some train, some validate, some wait as the test.",
            # Always the same rows, so that only the shuffle changes with the seed.
            partial(Holdout, lambda _: sources.sine_source(100, 0.2, 0)),
            [SHUFFLE, _CUBIC, HELD, MISSES],
            luck="val_error",
        ),
        Scenario(
            "kfold",
            "Cut the rows into folds, and let each fold take a turn as validation.",
            partial(KFold, SINE.load),
            [FOLDS, _CUBIC, _POINTS, NOISE, SEED, TURN],
            limits=lambda asked: limits_for(asked.settings[POINTS], asked),
            plays=TURN,
            luck="cv_error",
        ),
        Scenario(
            "choose",
            "Seven curves for the delivery orders. Which rows should pick the winner?",
            partial(Choose, DELIVERY.load),
            [BY],
        ),
        Scenario(
            "search",
            "Grid search: cross-validate 17 penalties for a degree 9 curve, and pick one.",
            Search,
            [LAMBDA, SEED],
            luck="flattery",
        ),
        Scenario(
            "compare",
            "Four models for the delivery orders. Choose by validation, then test once.",
            Compare,
            [MODEL, MISSES],
            test_set=DELIVERY.test_set,
        ),
        Scenario(
            "delivery-folds",
            "The same four models, cross-validated on the 16 orders outside the test set.",
            DeliveryFolds,
            [MODEL, ORDER_FOLDS, SHUFFLE],
            luck="cv_error",
        ),
        Scenario(
            "table-kfold",
            "Your table, cut into folds that take turns to validate.",
            partial(KFold, table_source.whole_table),
            [FOLDS, _CUBIC, SEED, TURN],
            limits=limits_for_table,
            plays=TURN,
            luck="best_degree",
            needs=ONE_FEATURE,
            repeats="kfold",
        ),
        Scenario(
            "table-holdout",
            "Your table, cut once into training, validation and test rows.",
            partial(Holdout, table_source.whole_table),
            [SHUFFLE, _CUBIC, HELD, MISSES],
            luck="val_error",
            needs=ONE_FEATURE,
            repeats="holdout",
        ),
        Scenario(
            "table-choose",
            "Curves for your table. Which rows should pick the winner?",
            partial(Choose, TABLE.load),
            [BY, SEED],
            luck="chosen_degree",
            needs=ONE_FEATURE,
            repeats="choose",
        ),
    ],
    part=Part.PROBLEM,
)
