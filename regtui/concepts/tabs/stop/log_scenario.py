"""The scenario for your own logs: its controls, fitted to the runs, and which study shows them."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from regtui.concepts.cache import cached
from regtui.concepts.concept import A_LOG, Request, Scenario, Study
from regtui.concepts.tabs.stop.live import LiveRun, news
from regtui.concepts.tabs.stop.log import DIRECTION, METRIC
from regtui.concepts.tabs.stop.log_so_far import LogSoFar
from regtui.concepts.tabs.stop.replay import MIN_DELTA, PATIENCE, RESTORE, SMOOTH
from regtui.concepts.tabs.stop.rivals import RUN, AmongRuns, study_of
from regtui.concepts.unfolding import TRAINED
from regtui.controls import Control
from regtui.data.logs.run_log import Logs
from regtui.engine.round_numbers import one_two_five

LOG_PATIENCE = PATIENCE.opening_at(5)


def _limits(request: Request) -> Iterable[Control]:
    return _fitted_to(request.logs)


@cached(2)
def _fitted_to(logs: Logs) -> tuple[Control, ...]:
    metrics = [metric for run in (logs.default, *logs.runs) for metric in run.metrics]
    metrics.sort(key=lambda metric: not metric.held_out)
    longest = max(PATIENCE.high, *(len(metric.validation) for metric in metrics))
    further = (int(step) for step in one_two_five(PATIENCE.high, longest))
    # Min-delta reaches the power of ten above the first values, to suit a loss in thousands.
    watched = [metric for metric in metrics if metric.held_out] or metrics
    first = np.abs(np.concatenate([[MIN_DELTA.high], *(m.validation.values[:3] for m in watched)]))
    largest = float(10 ** np.ceil(np.log10(first[np.isfinite(first)].max())))
    return (
        replace(RUN, options=tuple(run.label for run in logs.runs), opening=logs.default.label),
        replace(METRIC, options=tuple(dict.fromkeys(metric.name for metric in metrics))),
        replace(LOG_PATIENCE, high=longest, steps=(*PATIENCE.steps, *further)),
        replace(MIN_DELTA, high=largest, steps=one_two_five(min(MIN_DELTA.steps), largest)),
    )


def _study(request: Request) -> Study:
    logs, settings = request.logs, request.settings
    own = study_of(logs.run(str(settings.get(RUN.name))), settings)
    if (percent := settings[TRAINED]) < TRAINED.high:
        return AmongRuns(LogSoFar(own, own.replay, percent), own, request, leads=False)
    return AmongRuns(LiveRun(own) if own.log.label in logs.growing else own, own, request)


LOG = Scenario(
    "log",
    "Your own training log. A check is one measurement on the validation rows.",
    _study,
    [RUN, LOG_PATIENCE, METRIC, DIRECTION, RESTORE, MIN_DELTA, SMOOTH, TRAINED],
    plays=TRAINED,
    limits=_limits,
    needs=A_LOG,
    news=news,
)
