"""How each training library stops early. tests/benchmarks/stopping_rules.py runs the real ones."""

from dataclasses import dataclass

from regtui.data.logs.run_log import Metric, RunLog
from regtui.engine.validation.stopping import TEXTBOOK, StoppingRule


@dataclass(frozen=True)
class Library:
    name: str
    rule: StoppingRule
    boosts: bool = False
    """It trains boosted trees, which have other knobs than a network."""


OWN_LOOP = Library("your tool", TEXTBOOK)
KERAS = Library("Keras", StoppingRule(first_nan="unbeatable"))
LIGHTNING = Library("Lightning", StoppingRule(restores="lowest", stops_at_nan=True))
TRANSFORMERS = Library(
    "Transformers", StoppingRule(beats="lowest", restores="lowest", first_nan="passes")
)
ULTRALYTICS = Library("Ultralytics", StoppingRule(restores="last lowest", waits_at_zero=True))
XGBOOST = Library("XGBoost", StoppingRule(first_nan="unbeatable"), boosts=True)
LIGHTGBM = Library("LightGBM", StoppingRule(first_nan="unbeatable"), boosts=True)
CATBOOST = Library("CatBoost", TEXTBOOK, boosts=True)

_BY_FRAMEWORK = {
    library.name.lower(): library
    for library in (KERAS, LIGHTNING, TRANSFORMERS, ULTRALYTICS, XGBOOST, LIGHTGBM, CATBOOST)
}


def library_of(log: RunLog, metric: Metric) -> Library:
    """Any tool can write to TensorBoard, but only Keras's tags tell what to monitor."""
    if log.framework == "tensorboard" and metric.monitor:
        return KERAS
    return _BY_FRAMEWORK.get(log.framework, OWN_LOOP)
