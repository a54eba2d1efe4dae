"""Your own training log: what it says, and what early stopping would have done with it."""

from dataclasses import dataclass, replace

import numpy as np

from regtui.concepts.axes import around, error_axis
from regtui.concepts.cache import cached
from regtui.concepts.concept import Study, WorkedExample
from regtui.concepts.tabs.stop.callbacks import callback
from regtui.concepts.tabs.stop.diagnosis import RunVerdict, judge_run
from regtui.concepts.tabs.stop.replay import Recording, Replay, envelope
from regtui.controls import Choice, Settings
from regtui.data.logs.run_log import Metric, RunLog
from regtui.engine.arrays import Vector
from regtui.scene import Axis, Cell, Chart, Figure, Prose, Role, Series, Verdict, View
from regtui.spelling import counted, shortened

METRIC = Choice("metric", "Which validation column of the log to watch.", ("val_loss",))
DIRECTION = Choice(
    "direction",
    "Which way is better: min is lower, max is higher, auto goes by the name.",
    ("auto", "min", "max"),
)

_WIDE_RANGE = 30
"""Values that span more than this factor get a log axis."""
_FILE_NOTES = 3


def _value_axis(validation: Vector, *others: Vector) -> Axis:
    values = np.concatenate([validation, *others])
    values, finite = values[np.isfinite(values)], validation[np.isfinite(validation)]
    positive = finite[finite > 0]
    if len(positive) and values.min() >= 0 and positive.max() > _WIDE_RANGE * positive.min():
        return error_axis(values, float(np.median(positive)), below=3, above=3)
    # A training curve may widen the axis, but never so far that validation lies flat.
    reach = 3 * max(float(np.ptp(finite)), float(np.abs(finite).max())) or np.inf
    axis = around(np.clip(values, finite.min() - reach, finite.max() + reach))
    return replace(axis, low=max(axis.low, 0.0)) if values.min() >= 0 else axis


def _position_axis(unit: str, *positions: Vector) -> Axis:
    low, high = float(min(at[0] for at in positions)), float(max(at[-1] for at in positions))
    return Axis(low, high if high > low else low + 1, unit, whole=high - low >= 2 or high == low)


@dataclass(frozen=True, eq=False)
class Watched:
    """What follows from the metric and its direction alone."""

    recording: Recording
    diagnosis: RunVerdict
    x: Axis
    y: Axis
    close: Axis
    """Holds the better four fifths of the validation values."""
    training_loss: Chart | None


@cached(8)
def _watch(log: RunLog, metric: Metric, lower: bool) -> Watched:
    validation, twin = metric.validation, metric.training
    training = log.training_loss or twin
    recording = Recording(
        validation.positions,
        validation.values,
        twin.positions if twin else None,
        twin.values if twin else None,
        log.unit,
        metric.name,
        lower,
    )
    x = _position_axis(log.unit, *(curve.positions for curve in (validation, twin) if curve))
    y = _value_axis(validation.values, *([twin.values] if twin else []))
    finite = validation.values[np.isfinite(validation.values)]
    close = around(np.quantile(finite, [0, 0.8] if lower else [0.2, 1]))

    chart = None
    if training and not twin and np.isfinite(training.values).any():
        series = envelope(
            Series("train", Role.TRAIN, training.positions, training.values, "joined")
        )
        axes = _position_axis(log.unit, training.positions), _value_axis(training.values)
        chart = Chart("training", _titled(training.name, ""), *axes, [series])
    diagnosis = judge_run(recording, training, lower or log.training_loss is not None)
    return Watched(recording, diagnosis, x, y, close, chart)


def _titled(name: str, ending: str) -> str:
    return shortened(name, 36 - len(ending)) + ending


class OwnRun(Study):
    def __init__(self, log: RunLog, settings: Settings) -> None:
        self.log = log
        self.metric = self.log.metric(settings[METRIC])
        self.guessed = settings[DIRECTION] == "auto" and self.metric.direction is None
        chosen = self.metric.direction if settings[DIRECTION] == "auto" else settings[DIRECTION]
        self.lower = chosen != "max"
        self.watched = _watch(self.log, self.metric, self.lower)
        self.replay = Replay(self.watched.recording, settings)
        self.checks = len(self.metric.validation)
        self.wasted = self.checks - 1 - self.replay.rule.best_at
        self.saved = self.checks - 1 - self.replay.rule.stop_at
        self.callback = callback(self.log, self.replay)

    def figures(self) -> list[Figure]:
        diagnosis = self.watched.diagnosis
        return [
            *self.replay.figures(),
            Figure("wasted_checks", self.wasted, "checks wasted"),
            Figure("saved_checks", self.saved),
            Figure("checks", self.checks),
            Figure("overfit_from", diagnosis.since if diagnosis.code == "overfit" else None),
            Figure("diverged_at", diagnosis.since if diagnosis.code == "diverged" else None),
            Figure("framework", self.log.framework),
            Figure("line_to_paste", self.callback.line),
        ]

    def views(self) -> list[View]:
        watched = self.watched
        title = _titled(self.metric.name, f" ({'lower' if self.lower else 'higher'} is better)")
        close_up = "Validation, close up", watched.x, watched.close
        return [
            self.replay.chart("curves", title, watched.x, watched.y),
            self._advice(),
            self._by_patience(),
            watched.training_loss or self.replay.chart("close-up", *close_up, with_train=False),
        ]

    def _by_patience(self) -> Chart:
        replay = self.replay
        # Past the longest wait, more patience changes nothing.
        top = max(int(replay.scan.waits.longest[-1]) + 1, 2)
        wide = top > _WIDE_RANGE
        tried = np.unique(np.geomspace(1, top, 40).round()) if wide else np.arange(1, top + 1)
        rules = (replay.scan.waits.stopping(int(patience), replay.restore) for patience in tried)
        kept = [replay.value(rule.kept_at) for rule in rules]
        best, now = replay.value(replay.rule.best_at), min(max(replay.patience, 1), top)
        series = [
            Series("best", Role.TRUTH, [1, top], [best, best]),
            Series("kept", Role.VALIDATION, tried, kept, "joined"),
            Series("", Role.VALIDATION, [now], [replay.value(replay.rule.kept_at)], "cursor"),
        ]
        x = Axis(1, top, "patience", log=wide, whole=not wide)
        return Chart("patience", "The value kept, by patience", x, around([best, *kept]), series)

    def _advice(self) -> Prose:
        wasted = (
            f"{self.wasted:,} of the {counted(self.checks, 'check')} came after the best. "
            f"This patience skips {f'the last {self.saved:,}' if self.saved else 'none'}."
            if self.wasted
            else "The last check is the best, so none was wasted."
        )
        paragraphs: list[Cell] = [
            f"{wasted} {self.watched.diagnosis.advice}",
            (self.callback.line, Role.MODEL),
            " ".join(self.callback.remarks),
            *self._file_notes()[_FILE_NOTES:],
        ]
        return Prose("advice", "What to do", paragraphs)

    def verdict(self) -> Verdict:
        replay, rule, diagnosis = self.replay, self.replay.rule, self.watched.diagnosis
        ran = (
            f"Patience {replay.patience} stops at {replay.named(rule.stop_at)} and"
            if rule.triggered
            else "Here patience never ran out; it"
        )
        if rule.kept_at == rule.best_at:
            outcome = ", the best"
        elif rule.min_patience is None:
            outcome = f"; {replay.blinkers()} can hide the best"
        elif replay.patience < rule.min_patience and rule.stop_at < rule.best_at:
            outcome = f"; the best needs patience {rule.min_patience}"
        else:
            outcome = ", past the best" if replay.restore else ", as restore is off"
        kept = f"keeps {replay.named(rule.kept_at)}{outcome}"
        return Verdict(diagnosis.code, f"{diagnosis.text} {ran} {kept}.", diagnosis.tone)

    def _file_notes(self) -> list[str]:
        guess = "The name does not say which way is better: lower is assumed. See direction."
        return [*[guess] * self.guessed, *self.log.notes, *self.metric.notes]

    def notes(self) -> list[str]:
        return [*self._file_notes()[:_FILE_NOTES], f"To paste: {self.callback.line}"]

    def worked_example(self) -> WorkedExample:
        return WorkedExample([*self.replay.formula(), f"to paste: {self.callback.line}"])
