"""What a logged run's curves say about it, whatever the patience."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from regtui.concepts.tabs.stop.replay import Recording, as_logged
from regtui.controls import show
from regtui.data.logs.run_log import Curve
from regtui.engine.validation.course import (
    NEGLIGIBLE,
    Course,
    change_since,
    course,
    diverged_from,
    room,
)
from regtui.scene import Tone
from regtui.spelling import counted, number, times

Severity = Literal["none", "slight", "moderate", "severe"]

_WORSE = 0.05
"""Training has worsened if it is off its earlier level by this share."""
_MODERATE, _SEVERE = 0.1, 0.3
"""Shares by which validation ends worse than at its turn. They only choose the words."""
_WORDS = {"slight": "slightly worse", "moderate": "clearly worse", "severe": "far worse"}
_MANY_CHECKS = 10
"""With this many, the shape of the curve says more than where its single best check fell."""


@dataclass(frozen=True)
class RunVerdict:
    """Codes: `overfit`; `unstable` if training worsened too, or validation collapsed; `diverged`;
    `improving`; `level`; `unclear` if the curves cannot tell."""

    code: str
    text: str
    severity: Severity | None = None
    since: int | float | None = None
    """Where the trouble began."""
    harm: str = ""
    """A sentence on how much has been lost since."""

    @property
    def tone(self) -> Tone:
        return Tone.NEUTRAL if self.since is None else Tone.BAD


def judge_run(
    recording: Recording, training: Curve | None, training_falls: bool, held_out: bool
) -> RunVerdict:
    """`training` is any curve of the training rows; `training_falls` says that lower is better.
    Only a curve that is known to be `held_out` can show overfitting."""
    found, subject = course(recording.losses), "validation" if held_out else "this column"
    broke = {}
    if training and (check := diverged_from(training.values)) is not None:
        broke[as_logged(training.positions[check])] = "training"
    if found.shape == "diverged":
        broke[as_logged(recording.at[found.turn])] = subject
    if broke:
        at = min(broke)
        where = f"{recording.unit} {show(at)}"
        text = f"Diverged at {where}: from there on, {broke[at]} is NaN or infinite."
        return RunVerdict("diverged", text, "severe", at)
    if found.shape != "worsened" and found.collapse is None:
        return _untroubled(recording, found, held_out)

    turn = found.turn if found.collapse is None else found.collapse
    trend = _training_trend(recording, turn, training, training_falls)
    return _troubled(recording, found, turn, trend, held_out)


def _untroubled(recording: Recording, found: Course, held_out: bool) -> RunVerdict:
    checks, subject = len(recording.at), "validation" if held_out else "this column"
    where = f"{recording.unit} {show(as_logged(recording.at[found.turn]))}"
    best = f"{number(float(recording.validation[found.turn]))} at {where}"
    if found.shape == "short":
        text = f"Too short to judge: {counted(checks, 'check')} cannot show a trend."
        return RunVerdict("unclear", text)
    if found.shape == "improving":
        headline = "No overfitting yet" if held_out else "No turn yet"
        text = f"{headline}: {subject} was still improving, to {best}."
        return RunVerdict("improving", text, "none")
    if found.turn == checks - 2 and checks < _MANY_CHECKS:
        return RunVerdict("unclear", f"Too soon to tell: only one check follows the best, {best}.")
    losses = recording.losses[np.isfinite(recording.losses)]
    if np.ptp(losses) <= NEGLIGIBLE * room(losses.min()):
        text = f"No progress: {subject} has hardly moved since its first check; its best is {best}."
        return RunVerdict("level", text, "none")
    headline = "No clear overfitting" if held_out else "No clear change"
    text = f"{headline}: {subject} ends level, give or take its noise; its best is {best}."
    return RunVerdict("level", text, "none")


def _training_trend(
    recording: Recording, turn: int, training: Curve | None, falls: bool
) -> Literal["improves", "holds", "worsens"] | None:
    """What training did after this check, if the log says."""
    position = recording.at[turn]
    levels = change_since(training.positions, training.values, position) if training else None
    if levels is None:
        return None
    gain, allowed = (levels[0] - levels[1]) * (1 if falls else -1), _WORSE * abs(levels[0])
    if recording.train is not None and not falls:
        # An accuracy that slips from 0.99 to 0.95 beside validation has lost under 5%.
        allowed = min(allowed, abs(recording.losses[-1] - recording.losses[turn]) / 2)
    return "worsens" if gain < -allowed else "improves" if gain > 0 else "holds"


def _harm(recording: Recording, turn: int) -> tuple[Severity, str]:
    """How bad the end is beside this check, and the words that compare the two."""
    then, last = (float(recording.losses[check]) for check in (turn, -1))
    lost = max(last - then, 0)
    share = lost / room(then) if room(then) else math.inf
    if not recording.lower_is_better:
        # From 0.99 to 0.98 is twice the mistakes, but no disaster: that takes 3% of the score.
        share = min(share, 10 * lost / abs(then)) if then else share
        words = f"{number(lost)} lower than"
    elif then <= 0:
        words = f"{number(lost)} higher than"
    else:
        words = f"{share:.0%} worse than" if share < 2 else f"{times(1 + share)} as high as"
    return "slight" if share < _MODERATE else "moderate" if share < _SEVERE else "severe", words


def _troubled(
    recording: Recording, found: Course, turn: int, trend: str | None, held_out: bool
) -> RunVerdict:
    at, subject = as_logged(recording.at[turn]), "validation" if held_out else "this column"
    where = f"{recording.unit} {show(at)}"
    severity, loss = _harm(recording, turn)
    harm = f"{severity.capitalize()}: it ends {loss} at {where}."
    values = " to ".join(number(float(recording.validation[check])) for check in (turn, -1))
    how = f"gets {_WORDS[severity]}" if found.collapse is None else "collapses"
    change = f"{subject} {how}, from {values}"

    def bad(code: str, text: str) -> RunVerdict:
        return RunVerdict(code, text, severity, at, harm)

    if trend == "worsens":
        return bad("unstable", f"Unstable from {where}: {change}, and training gets worse too.")
    if found.shape != "worsened":
        text = f"Too soon to tell: the last check leaps from {values}, perhaps a passing spike."
        return RunVerdict("unclear", text)
    if found.collapse is not None:
        sudden = "too suddenly for overfitting" if held_out else "all at once"
        return bad("unstable", f"Unstable from {where}: {change}, {sudden}.")
    if not held_out:
        unknown = "the log does not say which rows it measures"
        return bad("unclear", f"Worse from {where}: {change}, but {unknown}.")
    if trend is None:
        unsure = "no training curve confirms it"
        return bad("overfit", f"Likely overfitting from {where}: {change}; {unsure}.")
    return bad("overfit", f"Overfitting from {where}: {change}, while training {trend}.")
