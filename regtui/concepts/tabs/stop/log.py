"""Your own training log: what it says, and what early stopping would have done with it."""

from dataclasses import dataclass, replace

import numpy as np

from regtui.concepts.axes import around
from regtui.concepts.cache import cached
from regtui.concepts.concept import Study, WorkedExample
from regtui.concepts.tabs.stop.advice import RunAdvice, advise, final_gap
from regtui.concepts.tabs.stop.callbacks import callback
from regtui.concepts.tabs.stop.diagnosis import RunVerdict, judge_run
from regtui.concepts.tabs.stop.libraries import library_of
from regtui.concepts.tabs.stop.log_axes import WIDE_RANGE, position_axis, value_axis
from regtui.concepts.tabs.stop.replay import Recording, Replay, envelope
from regtui.controls import Choice, Settings, show
from regtui.data.logs.run_log import Metric, RunLog
from regtui.scene import Axis, Cell, Chart, Figure, Prose, Role, Series, Verdict, View
from regtui.spelling import counted, shortened

METRIC = Choice("metric", "Which validation column of the log to watch.", ("val_loss",))
DIRECTION = Choice(
    "direction",
    "Which way is better: min is lower, max is higher, auto goes by the name.",
    ("auto", "min", "max"),
)

_FILE_NOTES = 3


@dataclass(frozen=True, eq=False)
class Watched:
    """What follows from the metric and its direction alone."""

    recording: Recording
    diagnosis: RunVerdict
    advice: RunAdvice
    gap: float | None
    x: Axis
    y: Axis
    close: Axis
    """Holds the better four fifths of the validation values."""
    training_loss: Chart | None


@cached(8)
def _watch(log: RunLog, metric: Metric, lower: bool) -> Watched:
    validation, twin = metric.validation, metric.training
    # Where no column is named as validation, the "training" loss may be this very column.
    training_loss = log.training_loss if metric.held_out else None
    training = training_loss or twin
    recording = Recording(
        validation.positions,
        validation.values,
        twin.positions if twin else None,
        twin.values if twin else None,
        log.unit,
        metric.name,
        lower,
        library_of(log, metric),
        log.shown_offset,
    )
    x = position_axis(log.unit, *(curve.positions for curve in (validation, twin) if curve))
    y = value_axis(validation.values, *([twin.values] if twin else []))
    finite = validation.values[np.isfinite(validation.values)]
    close = around(np.quantile(finite, [0, 0.8] if lower else [0.2, 1]))

    chart = None
    if training and not twin and np.isfinite(training.values).any():
        series = envelope(
            Series("train", Role.TRAIN, training.positions, training.values, "joined")
        )
        axes = position_axis(log.unit, training.positions), value_axis(training.values)
        chart = Chart("training", _titled(training.name, ""), *axes, [series])
    falls = lower or training_loss is not None
    diagnosis = judge_run(recording, training, falls, metric.held_out)
    gap = final_gap(recording) if metric.held_out else None
    advice = advise(recording, diagnosis, gap, metric.held_out)
    return Watched(recording, diagnosis, advice, gap, x, y, close, chart)


def _titled(name: str, ending: str) -> str:
    return shortened(name, 36 - len(ending)) + ending


class OwnRun(Study):
    def __init__(self, log: RunLog, settings: Settings) -> None:
        self.log = log
        self.metric = self.log.metric(settings[METRIC])
        self.auto = settings[DIRECTION] == "auto"
        chosen = self.metric.direction if self.auto else settings[DIRECTION]
        self.lower = chosen != "max"
        self.watched = _watch(self.log, self.metric, self.lower)
        self.replay = Replay(self.watched.recording, settings)
        self.checks = len(self.metric.validation)
        self.wasted = self.checks - 1 - self.replay.rule.best_at
        self.saved = self.checks - 1 - self.replay.rule.stop_at
        self.callback = callback(self.metric, self.replay)
        self.final, self.gap = self.replay.value(-1), self.watched.gap

    def figures(self) -> list[Figure]:
        replay, diagnosis, cure = self.replay, self.watched.diagnosis, self.watched.advice.cure
        return [
            *map(self._reworded, replay.figures()),
            Figure("kept_shown_as", replay.shown_as(replay.rule.kept_at)),
            Figure("best_shown_as", replay.shown_as(replay.rule.best_at)),
            Figure("final_value", self.final if np.isfinite(self.final) else None, "final value"),
            Figure("gap", self.gap, "gap to training" * (self.gap is not None)),
            Figure("severity", diagnosis.severity),
            Figure("try_first", cure.name),
            Figure("see_tab", cure.tab),
            Figure("wasted_checks", self.wasted, "checks wasted"),
            Figure("saved_checks", self.saved),
            Figure("checks", self.checks),
            Figure("overfit_from", diagnosis.since if diagnosis.code == "overfit" else None),
            Figure("diverged_at", diagnosis.since if diagnosis.code == "diverged" else None),
            Figure("framework", self.log.framework),
            Figure("line_to_paste", self.callback.line),
        ]

    def _reworded(self, figure: Figure) -> Figure:
        """A run that was not stopped only has an end, and a checkpoint may have two numbers."""
        replay = self.replay
        if figure.name == "stop_at" and not replay.rule.triggered:
            return replace(figure, label=f"last {replay.recording.unit}")
        check = {"kept_at": replay.rule.kept_at, "best_at": replay.rule.best_at}.get(figure.name)
        if check is None or not self.log.shown_offset:
            return figure
        library = replay.recording.library.name
        return replace(figure, unit=f"({show(replay.shown_as(check))} in {library})")

    def views(self) -> list[View]:
        watched = self.watched
        title = _titled(self.metric.name, f" ({'lower' if self.lower else 'higher'} is better)")
        close_up = "Validation, close up", watched.x, watched.close
        return [
            self.replay.chart("curves", title, watched.x, watched.y),
            self._advice(),
            self._about_the_line(),
            self._by_patience(),
            watched.training_loss or self.replay.chart("close-up", *close_up, with_train=False),
        ]

    def _by_patience(self) -> Chart:
        replay = self.replay
        # Past the longest wait, more patience changes nothing.
        top = max(int(replay.scan.waits.longest[-1]) + 1, 2)
        wide = top > WIDE_RANGE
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
        advice = self.watched.advice
        paragraphs: list[Cell] = [*filter(None, [advice.finding, advice.cure.text])]
        if self._file_notes():  # on a small screen, these leave no room for the line among them
            paragraphs.append((f"To paste: {self.callback.line}", Role.MODEL))
        return Prose("advice", "What to do", paragraphs)

    def _about_the_line(self) -> Prose:
        wasted = (
            f"{self.wasted:,} of the {counted(self.checks, 'check')} came after the best. "
            f"This patience skips {f'the last {self.saved:,}' if self.saved else 'none'}."
            if self.wasted
            else "The last check is the best, so none was wasted."
        )
        paragraphs: list[Cell] = [
            (self.callback.line, Role.MODEL),
            " ".join(self.callback.remarks),
            wasted,
            *self._file_notes()[_FILE_NOTES:],
        ]
        return Prose("paste", "The line to paste", paragraphs)

    def verdict(self, growing: bool = False) -> Verdict:
        replay, rule, diagnosis = self.replay, self.replay.rule, self.watched.diagnosis
        if replay.met_nan:
            ran = f"{replay.recording.library.name} stops at {replay.named(rule.stop_at)} and"
        elif rule.triggered:
            ran = f"Patience {replay.patience} stops at {replay.named(rule.stop_at)} and"
        elif diagnosis.code == "diverged":
            ran = "Early stopping"
        elif growing:
            ran = "Patience has not run out yet; so far it"
        else:
            ran = "Here patience never ran out; it"
        text = f"{diagnosis.text} {ran} keeps {self._kept()}."
        return Verdict(diagnosis.code, text, diagnosis.tone)

    def _kept(self) -> str:
        """The check that is kept, and why it is not the best."""
        replay, rule = self.replay, self.replay.rule
        kept = replay.checkpoint(rule.kept_at)
        if rule.kept_at == rule.best_at:
            return f"the best, {kept}" if self.log.shown_offset else f"{kept}, the best"
        if replay.value(rule.kept_at) == replay.value(rule.best_at):
            return f"{kept}; that ties with the best"
        if rule.min_patience is None:
            # With neither min-delta nor smoothing, only a NaN can blind a rule.
            cause = "a NaN" if replay.met_nan else replay.blinkers() or "a NaN"
            return f"{kept}; {cause} can hide the best"
        if replay.patience < rule.min_patience and rule.stop_at < rule.best_at:
            return f"{kept}; the best needs patience {rule.min_patience}"
        return f"{kept}, past the best" if replay.restore else f"{kept}, as restore is off"

    def _file_notes(self) -> list[str]:
        assumed = "The name does not say which way is better: lower is assumed. See direction."
        guess = self.metric.guess or assumed * (self.metric.direction is None)
        return [*[guess] * (self.auto and bool(guess)), *self.log.notes, *self.metric.notes]

    def notes(self) -> list[str]:
        return [*self._file_notes()[:_FILE_NOTES], f"To paste: {self.callback.line}"]

    def worked_example(self) -> WorkedExample:
        return WorkedExample([*self.replay.formula(), f"to paste: {self.callback.line}"])
