"""Early stopping replayed on a recorded curve: the controls, figures, chart and verdict."""

from dataclasses import dataclass, replace

import numpy as np

from regtui.concepts.cache import cached
from regtui.concepts.tabs.stop.libraries import OWN_LOOP, Library
from regtui.controls import Choice, Number, Settings, show
from regtui.engine.arrays import Indices, Vector
from regtui.engine.round_numbers import one_two_five
from regtui.engine.validation.stopping import Waits, trailing_mean, waits
from regtui.scene import Axis, Chart, Figure, Role, Series, Tone, Verdict
from regtui.spelling import counted, number

PATIENCE = Number(
    "patience",
    "How many checks in a row may fail to beat the best before training stops.",
    100,
    0,
    2000,
    steps=(1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 1000, 2000),
    key="p",
    ends=("hasty", "patient"),
)
RESTORE = Choice(
    "restore", "On: go back to the best check seen. Off: keep the last one.", ("on", "off")
)
MIN_DELTA = Number(
    "min-delta",
    "A check must beat the best by more than this to count as better.",
    0.0,
    0.0,
    1.0,
    steps=one_two_five(0.0001, 1),
)
SMOOTH = Number(
    "smooth",
    "The rule sees the mean of this many latest checks; 1 is no smoothing.",
    1,
    1,
    100,
    steps=(1, 2, 3, 5, 10, 20, 50, 100),
)

AS_GOOD = 0.01
"""A kept value within this share of the best is as good as the best."""
LONG = 4000
"""A curve of more points is thinned for drawing."""


@dataclass(frozen=True, eq=False)
class Recording:
    """A validation value at each check, and the training curve if there is one."""

    at: Indices | Vector
    validation: Vector
    train_at: Indices | Vector | None = None
    train: Vector | None = None
    unit: str = "epoch"
    metric: str = "loss"
    lower_is_better: bool = True
    library: Library = OWN_LOOP
    shown_offset: int = 0
    """What that library adds to a position when it prints it or names a checkpoint by it."""

    def until(self, check: int) -> "Recording":
        """As it stood after this check, where training was measured at every check too."""
        seen, train = slice(check + 1), self.train
        at = self.at[seen]
        return replace(
            self,
            at=at,
            validation=self.validation[seen],
            train_at=at,
            train=None if train is None else train[seen],
        )

    @property
    def losses(self) -> Vector:
        return self.validation if self.lower_is_better else -self.validation


def envelope(series: Series) -> Series:
    """A long series cut into stretches, with the lowest and the highest point of each."""
    x, y = np.asarray(series.x), np.asarray(series.y, float)
    if len(y) <= LONG:
        return series
    width = -(-len(y) // 200)
    stretches = np.pad(y, (0, -len(y) % width), "edge").reshape(-1, width)
    gaps = ~np.isfinite(stretches)
    lowest = np.where(gaps, np.inf, stretches).argmin(axis=1)
    highest = np.where(gaps, -np.inf, stretches).argmax(axis=1)
    starts = np.arange(len(stretches)) * width
    kept = np.unique(np.concatenate([[0, len(y) - 1], starts + lowest, starts + highest]))
    return replace(series, x=x[kept], y=y[kept])


@dataclass(frozen=True, eq=False)
class Scan:
    """All that takes a pass over the recording. Patience and restore need none."""

    waits: Waits
    train: list[Series]
    validation: list[Series]


@cached(4)
def scan(recording: Recording, min_delta: float, smooth: int) -> Scan:
    train = []
    if recording.train is not None and recording.train_at is not None:
        train = [Series("train", Role.TRAIN, recording.train_at, recording.train, "joined")]
    validation = [
        Series("validation", Role.VALIDATION, recording.at, recording.validation, "joined")
    ]
    if smooth > 1:
        seen = trailing_mean(recording.validation, smooth)
        validation.append(Series("smoothed", Role.FIRST, recording.at, seen, "joined"))
    scanned = waits(recording.losses, min_delta, smooth, recording.library.rule)
    return Scan(scanned, list(map(envelope, train)), list(map(envelope, validation)))


def as_logged(position: float) -> int | float:
    """An epoch or a step as its log wrote it."""
    return int(position) if float(position).is_integer() else float(position)


class Replay:
    def __init__(self, recording: Recording, settings: Settings, unfinished: bool = False) -> None:
        """An `unfinished` recording is the start of a run that goes on."""
        self.recording = recording
        self.patience, self.min_delta = settings[PATIENCE], settings[MIN_DELTA]
        self.restore, self.smooth = settings[RESTORE] == "on", settings[SMOOTH]
        self.scan = scan(recording, self.min_delta, self.smooth)
        self.rule = self.scan.waits.stopping(self.patience, self.restore)
        self.unfinished, self.running = unfinished, unfinished and not self.rule.triggered
        self.strikes = self.rule.strikes(self.rule.stop_at)
        self.met_nan = self.scan.waits.broke and self.rule.stop_at == self.scan.waits.last

    def position(self, check: int) -> int | float:
        return as_logged(self.recording.at[check])

    def value(self, check: int) -> float:
        return float(self.recording.validation[check])

    def named(self, check: int) -> str:
        return f"{self.recording.unit} {show(self.position(check))}"

    def shown_as(self, check: int) -> int | float:
        return self.position(check) + self.recording.shown_offset

    def checkpoint(self, check: int) -> str:
        """A check that the user may go and look for, under each number that it has."""
        other = f", which {self.recording.library.name} calls {show(self.shown_as(check))}"
        return self.named(check) + other * bool(self.recording.shown_offset)

    def figures(self) -> list[Figure]:
        rule, unit = self.rule, self.recording.unit
        kept, what = (
            self.value(rule.kept_at),
            "loss" if self.recording.metric == "loss" else "value",
        )
        finite = kept if np.isfinite(kept) else None
        return [
            Figure("kept_at", self.position(rule.kept_at), f"kept {unit}"),
            Figure("kept_value", finite, f"kept {what}", Role.VALIDATION),
            Figure("stop_at", self.position(rule.stop_at), "" if self.running else f"stop {unit}"),
            Figure("best_at", self.position(rule.best_at), f"best {unit}"),
            Figure("best_value", self.value(rule.best_at), f"best {what}", Role.VALIDATION),
            Figure("min_patience", rule.min_patience, "least patience for the best"),
            Figure("triggered", rule.triggered),
        ]

    def chart(self, name: str, title: str, x: Axis, y: Axis, with_train: bool = True) -> Chart:
        """The curves, with a line where training stops, and the kept and best checks marked."""
        rule, ended = self.rule, self.position(self.rule.stop_at)

        def mark(label: str, role: Role, check: int) -> Series:
            return Series(label, role, [self.position(check)], [self.value(check)], "cursor")

        series = [*(self.scan.train if with_train else ()), *self.scan.validation]
        if not self.running:
            ending = "stop" if rule.triggered else "end"
            series.insert(0, Series(ending, Role.FAINT, [ended, ended], [y.low, y.high]))
        if rule.kept_at != rule.best_at:
            series.append(mark("best", Role.GOOD, rule.best_at))
        series.append(mark("kept", Role.MODEL, rule.kept_at))
        return Chart(name, title, x, y, series, growing=self.unfinished)

    def stopping_now(self) -> Verdict:
        """For the check at which patience runs out."""
        rule = self.rule
        then = f"go back to {self.named(rule.kept_at)}" if self.restore else "keep this last one"
        strikes = counted(self.strikes, "check")
        why = f"{strikes} in a row failed to beat the best"
        return Verdict("stopping", f"Patience has run out: {why}, so we stop and {then}.")

    def verdict(self) -> Verdict:
        """Codes: `good`; `early` if the best was still to come; `overfit` if the kept check
        lies past it; `missed` if the rule saw the best but min-delta or smoothing hid it."""
        rule = self.rule
        kept, best = self.value(rule.kept_at), self.value(rule.best_at)
        ran = (
            f"stopped at {self.named(rule.stop_at)}"
            if rule.triggered
            else "patience never ran out, so it ran to the end"
        )
        kept_text = f"{ran} and kept {self.named(rule.kept_at)} ({number(kept)})"
        best_text = f"{self.named(rule.best_at)} ({number(best)})"
        if rule.kept_at == rule.best_at:
            span = "so far" if self.unfinished else "of the whole run"
            return Verdict(
                "good",
                f"Best kept: {kept_text}, the best {span}.",
                Tone.GOOD,
            )
        if abs(kept - best) <= AS_GOOD * abs(best):
            return Verdict(
                "good", f"Near the best: {kept_text}, within 1% of {best_text}.", Tone.GOOD
            )
        if rule.stop_at < rule.best_at:
            remedy = (
                f"Patience {rule.min_patience} would reach it."
                if rule.min_patience
                else f"With this {self.blinkers()}, no patience keeps it."
            )
            return Verdict(
                "early", f"Too soon: {kept_text}, but {best_text} was to come. {remedy}", Tone.BAD
            )
        if not self.restore:
            return Verdict(
                "overfit",
                f"Past the best: {kept_text}, because restore is off; it had been better at "
                f"{best_text}.",
                Tone.BAD,
            )
        return Verdict(
            "missed",
            f"Best passed over: {kept_text}. With this {self.blinkers()}, the rule did not "
            f"take {best_text} for the best.",
        )

    def blinkers(self) -> str:
        """Whichever of min-delta and smoothing is in use: they can hide the best from the rule."""
        used = ["min-delta"] * (self.min_delta > 0) + ["smoothing"] * (self.smooth > 1)
        return " and ".join(used)

    def code(self, losses: str, prelude: str = "") -> str:
        """The rule as a loop over `losses`. It prints the kept epoch."""
        return f"""\
import numpy as np
{prelude}seen, best, best_at = [], np.inf, 0
for epoch, loss in enumerate({losses}):
    seen.append(loss)
    loss = np.mean(seen[-{self.smooth}:])
    if loss + {self.min_delta} < best:
        best, best_at = loss, epoch
    elif epoch - best_at >= {self.patience}:
        break
print({"best_at" if self.restore else "epoch"})"""

    def formula(self) -> list[str]:
        rule = self.rule
        strikes = rule.strikes(rule.stop_at)
        record = rule.stop_at - strikes
        margin = f" by more than {show(self.min_delta)}" if self.min_delta else ""
        ending = "stop" if rule.triggered else "the run ends first"
        cause = "a value is not finite" if self.met_nan else f"patience is {self.patience}"
        return [
            f"best so far: {self.named(record)} ({number(self.value(record))})"
            if record >= 0
            else "no check has had a finite value",
            f"{counted(strikes, 'check')} in a row then failed to beat it{margin}",
            f"{cause}: {ending}, at {self.named(rule.stop_at)}",
        ]
