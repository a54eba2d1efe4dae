"""Tune: which model, how flexible, and how good will it really be?"""

from collections.abc import Iterable
from dataclasses import replace

from regtui.concepts.concept import Concept, Needs, Request, Scenario, Study
from regtui.concepts.tabs.tune.controls import BEND, LEAVE_OUT, MODEL, SCORE, SPLIT
from regtui.controls import SEED, Control
from regtui.data.tables.preparation import target_of
from regtui.data.tuning.kinds import YOURS, metrics_for


# scikit-learn takes a second to load, so the studies are imported on first use.
def _shop(request: Request) -> Study:
    from regtui.concepts.tabs.tune.shop import TunedShop

    return TunedShop(request)


def _table(request: Request) -> Study:
    from regtui.concepts.tabs.tune.study import TunedTable

    return TunedTable(request, request.table)


def _table_limits(request: Request) -> Iterable[Control]:
    own = request.files.model
    scores = tuple(metric.name for metric in metrics_for(target_of(request.table), own))
    models = (YOURS, *MODEL.options) if own else MODEL.options
    return [replace(SCORE, options=scores), replace(MODEL, options=models)]


CONCEPT = Concept(
    "tune",
    "Rank six models, tune one, and test it once.",
    [
        Scenario(
            "shop",
            "A made-up shop: predict what a new customer's order will come to.",
            _shop,
            [BEND, MODEL, LEAVE_OUT, SPLIT, replace(SCORE, options=SCORE.options[:3]), SEED],
            test_set=lambda asked: ("shop", asked.settings[SEED]),
            test_figure="test_score",
            luck="cv_score",
            slow=True,
        ),
        Scenario(
            "table",
            "Your table: a fifth is sealed, and five folds of the rest do the choosing.",
            _table,
            [BEND, MODEL, SCORE, SEED],
            limits=_table_limits,
            # Another seed seals other rows, but those have already helped to choose.
            test_set=lambda asked: ("tune", asked.table.table, asked.table.target),
            test_figure="test_score",
            luck="cv_score",
            needs=Needs("table", ("target", "group", "time")),
            slow=True,
        ),
    ],
)
