"""Several runs on one chart, with a table of how each of them did."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

import numpy as np

from regtui.concepts.cache import cached
from regtui.concepts.concept import Request, Study, WorkedExample
from regtui.concepts.tabs.stop.log import DIRECTION, METRIC, OwnRun
from regtui.concepts.tabs.stop.log_axes import position_axis, value_axis
from regtui.concepts.tabs.stop.replay import MIN_DELTA, PATIENCE, RESTORE, SMOOTH, envelope
from regtui.controls import Choice, Settings
from regtui.data.logs.names import quantity
from regtui.data.logs.run_log import Logs, Metric, RunLog
from regtui.engine.validation.course import FEWEST_CHECKS, NEGLIGIBLE, jitter
from regtui.scene import Cell, Chart, Figure, Role, Series, Table, Tone, Verdict, View
from regtui.spelling import decimal, number, shortened

RUN = Choice(
    "run", "Which of your runs the verdict and the advice are for.", ("",), only_if_several=True
)

_COLOURS = (Role.FIRST, Role.SECOND, Role.THIRD, Role.TRAIN)
"""One for each run, if they are this few. More runs are all drawn faint."""
_NAME_WIDTH = 9
"""A run's name is cut down to this if it can be, so that its row fits half of 80 columns."""
_RULE = {control.name: control.default for control in (PATIENCE, RESTORE, MIN_DELTA, SMOOTH)}


def counterpart(run: RunLog, name: str) -> Metric | None:
    """The run's metric of this name or, as eval_loss is to val_loss, of this meaning."""
    named = (metric for metric in run.metrics if metric.name == name)
    alike = (m for m in run.metrics if m.held_out and quantity(m.name) == quantity(name))
    return next(named, None) or next(alike, None)


def study_of(run: RunLog, settings: Settings) -> OwnRun:
    """A run that lacks the chosen metric is studied by its own first."""
    metric = counterpart(run, settings[METRIC]) or run.metrics[0]
    return OwnRun(run, settings.but(metric=metric.name))


@dataclass(frozen=True, eq=False)
class Standing:
    """How one run did, whatever the patience."""

    run: RunLog
    metric: Metric
    best: float
    best_check: int
    final: float
    gap: float | None
    code: str
    tone: Tone
    noise: float
    """How much its later checks jump about."""


@cached(2)
def _standings(logs: Logs, name: str, lower: bool) -> tuple[Standing, ...]:
    """Those of the runs that have this metric, the best first."""
    found = []
    for run in logs.runs:
        if metric := counterpart(run, name):
            chosen = {METRIC.name: metric.name, DIRECTION.name: "min" if lower else "max"}
            own, values = OwnRun(run, Settings(_RULE | chosen)), metric.validation.values
            best, verdict = own.replay.rule.best_at, own.watched.diagnosis
            later = values[np.isfinite(values)][len(values) // 2 :]
            noise = jitter(later) if len(later) >= FEWEST_CHECKS else 0.0
            ending = own.final, own.gap, verdict.code, verdict.tone
            found.append(Standing(run, metric, float(values[best]), best, *ending, noise))
    return tuple(sorted(found, key=lambda standing: standing.best * (1 if lower else -1)))


def short_names(labels: Sequence[str]) -> list[str]:
    """Long labels lose the words that they all end with, and then those that they start with."""
    parts = [re.findall(r"[^\W_]+|.", label, re.DOTALL) for label in labels]
    for way in (-1, 1):
        places = zip(*(part[::way] for part in parts), strict=False)
        shared = len(list(takewhile(lambda words: len(set(words)) == 1, places)))
        too_long = max(len("".join(part)) for part in parts) > _NAME_WIDTH
        if too_long and shared < min(map(len, parts)):
            parts = [part[::way][shared:][::way] for part in parts]
    return ["".join(part) for part in parts]


class AmongRuns(Study):
    """The study of one run. If that has rivals, it `leads` with the comparison."""

    def __init__(self, study: Study, own: OwnRun, request: Request, leads: bool = True) -> None:
        self.study, self.own, self.logs = study, own, request.logs
        self.asked = request.settings[METRIC]
        self.labels = [run.label for run in self.logs.runs]
        self.several = len(self.labels) > 1
        self.leads = leads and self.several
        self.names = dict(zip(self.labels, short_names(self.labels), strict=True))
        self.standings = _standings(self.logs, own.metric.name, own.lower) if self.several else ()

    def figures(self) -> list[Figure]:
        best = self.standings[0].run if self.standings else self.own.log
        return [
            *self.study.figures(),
            Figure("runs", self.labels),
            Figure("best_run", best.label, "best run" * self.several),
        ]

    def views(self) -> list[View]:
        views = self.study.views()
        return [self._chart(), self._table(), *views] if self.leads else list(views)

    def _role(self, run: RunLog) -> Role:
        if run is self.own.log:
            return Role.VALIDATION
        few = len(self.labels) <= len(_COLOURS)
        return _COLOURS[self.labels.index(run.label)] if few else Role.RIVAL

    def _chart(self) -> Chart:
        # Epochs and steps cannot share an axis, but every run has a first check and a second.
        units = {standing.run.unit for standing in self.standings}
        curves = [standing.metric.validation for standing in self.standings]
        places = [
            c.positions if len(units) == 1 else np.arange(1, len(c) + 1, dtype=float)
            for c in curves
        ]
        series: list[Series] = []
        for standing, at, curve in zip(self.standings, places, curves, strict=True):
            role = self._role(standing.run)
            name = shortened(self.names[standing.run.label], 2 * _NAME_WIDTH)
            # Of many faint runs, only the best is named.
            label = "" if role is Role.RIVAL and series else name
            series.append(envelope(Series(label, role, at, curve.values, "joined")))
        series.sort(key=lambda one: one.role is Role.VALIDATION)
        winner = self.standings[0]
        series.append(
            Series("best", Role.GOOD, [places[0][winner.best_check]], [winner.best], "cursor")
        )
        x = position_axis(units.pop() if len(units) == 1 else "check", *places)
        y = value_axis(np.concatenate([one.y for one in series]))
        title = f"{shortened(self.own.metric.name, 22)} of each run"
        return Chart("runs", title, x, y, series, growing=bool(self.logs.growing))

    def _table(self) -> Table:
        rows: list[list[Cell]] = [
            [
                (self.names[s.run.label], self._role(s.run)),
                (_brief(s.best, 3), Role.GOOD if s is self.standings[0] else Role.PLAIN),
                _brief(s.final, 3),
                _brief(s.gap, 2),
                (s.code, Role.BAD if s.tone is Tone.BAD else Role.PLAIN),
            ]
            for s in self.standings
        ]
        ranked = [standing.run for standing in self.standings]
        lacking = (run for run in self.logs.runs if run not in ranked)
        rows += [
            [(self.names[run.label], Role.FAINT), "", "", "", ("left out", Role.FAINT)]
            for run in lacking
        ]
        header = ["run", "best", "final", "gap", "verdict"]
        caption = f"{self._outcome()} The gap is how much worse validation ends than training."
        if len(rows) > len(ranked):
            caption += " A run with no such metric is left out."
        here, gap_and_final = ranked.index(self.own.log), (3, 2)
        return Table("ranking", "The runs, best first", header, rows, caption, here, gap_and_final)

    def _outcome(self) -> str:
        if len(self.standings) < 2:
            return f"No other run has {shortened(self.own.metric.name, 22)}."
        first, second, *_ = self.standings
        one, other = (self.names[standing.run.label] for standing in (first, second))
        lead = abs(first.best - second.best)
        if lead <= max(first.noise, second.noise, NEGLIGIBLE * abs(first.best)):
            text = f"Too close to call: {one} and {other}."
        else:
            leader = "The best so far" if self.logs.growing else "The winner"
            text = f"{leader}, by {decimal(lead, 2)}, is {one}."
        behind = [self.names[s.run.label] for s in self.standings[1:] if s.code == "improving"]
        return text + (f" But {behind[0]} is still improving." if behind else "")

    def verdict(self) -> Verdict:
        return self.study.verdict()

    def notes(self) -> list[str]:
        own = self.own
        lacks = f"This run has no {self.asked}, so you see its {own.metric.name}."
        fair = "Runs compare fairly only if they were all checked on the same validation rows."
        return [
            *self.logs.notes,
            *[lacks] * (counterpart(own.log, self.asked) is None),
            *self.study.notes(),
            *[fair] * self.several,
        ]

    def worked_example(self) -> WorkedExample:
        return self.study.worked_example()


def _brief(value: float | None, digits: int) -> str:
    if value is None or not np.isfinite(value):
        return "" if value is None else str(value)
    return decimal(value, digits) if 1e-6 < abs(value) < 10**digits - 1 else number(value)
