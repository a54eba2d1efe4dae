"""The scenario for your own logs: its controls, fitted to the runs."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from regtui.concepts.cache import cached
from regtui.concepts.concept import A_LOG, Request, Scenario, Study
from regtui.concepts.tabs.stop.log import DIRECTION, METRIC, OwnRun
from regtui.concepts.tabs.stop.log_so_far import LogSoFar
from regtui.concepts.tabs.stop.replay import MIN_DELTA, PATIENCE, RESTORE, SMOOTH
from regtui.concepts.unfolding import TRAINED
from regtui.controls import Control
from regtui.data.logs.run_log import RunLog
from regtui.engine.round_numbers import one_two_five

LOG_PATIENCE = PATIENCE.opening_at(5)


def _limits(request: Request) -> Iterable[Control]:
    log = request.logs.default
    longest = max(PATIENCE.high, *(len(metric.validation) for metric in log.metrics))
    further = (int(step) for step in one_two_five(PATIENCE.high, longest))
    largest = max(MIN_DELTA.high, _typical_size(log))
    return [
        replace(METRIC, options=tuple(metric.name for metric in log.metrics)),
        replace(LOG_PATIENCE, high=longest, steps=(*PATIENCE.steps, *further)),
        replace(MIN_DELTA, high=largest, steps=one_two_five(min(MIN_DELTA.steps), largest)),
    ]


@cached(2)
def _typical_size(log: RunLog) -> float:
    """The power of ten above the first values, so that min-delta suits a loss in thousands."""
    first = np.abs(np.concatenate([[1.0], *(m.validation.values[:3] for m in log.metrics)]))
    return float(10 ** np.ceil(np.log10(first[np.isfinite(first)].max())))


def _study(request: Request) -> Study:
    whole, percent = OwnRun(request.logs.default, request.settings), request.settings[TRAINED]
    return whole if percent == TRAINED.high else LogSoFar(whole, whole.replay, percent)


LOG = Scenario(
    "log",
    "Your own training log. A check is one measurement on the validation rows.",
    _study,
    [LOG_PATIENCE, METRIC, DIRECTION, RESTORE, MIN_DELTA, SMOOTH, TRAINED],
    plays=TRAINED,
    limits=_limits,
    needs=A_LOG,
)
