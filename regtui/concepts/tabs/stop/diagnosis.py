"""What a logged run's curves say about it, whatever the patience."""

from dataclasses import dataclass

from regtui.concepts.tabs.stop.replay import Recording, as_logged
from regtui.controls import show
from regtui.data.logs.run_log import Curve
from regtui.engine.validation.course import change_since, course, diverged_from
from regtui.scene import Tone
from regtui.spelling import counted, number

_WORSE = 0.05
"""Training has worsened if it is off its earlier level by this share."""


@dataclass(frozen=True)
class RunVerdict:
    """Codes: `overfit`; `unstable` if training worsened too; `diverged`; `improving`; `level`;
    `unclear` if there are too few checks to tell."""

    code: str
    text: str
    advice: str
    since: int | float | None = None
    """Where the trouble began."""

    @property
    def tone(self) -> Tone:
        return Tone.NEUTRAL if self.since is None else Tone.BAD


def judge_run(recording: Recording, training: Curve | None, training_falls: bool) -> RunVerdict:
    """`training` is any curve of the training rows; `training_falls` says that lower is better."""
    found, checks = course(recording.losses), len(recording.at)
    at = as_logged(recording.at[found.turn])
    broke = [at] if found.shape == "diverged" else []
    if training and (check := diverged_from(training.values)) is not None:
        broke.append(as_logged(training.positions[check]))
    if broke:
        curve = "validation" if found.shape == "diverged" and at == min(broke) else "training"
        return RunVerdict(
            "diverged",
            f"Diverged at {recording.unit} {show(min(broke))}: from there on, {curve} is NaN or "
            "infinite.",
            "Lower the learning rate, clip the gradients, and look for NaN in the inputs.",
            min(broke),
        )

    where = f"{recording.unit} {show(at)}"
    then, last = (number(float(recording.validation[check])) for check in (found.turn, -1))
    if found.shape == "short":
        text = f"Too short to judge: {counted(checks, 'check')} cannot show a trend."
        return RunVerdict("unclear", text, "Train for longer, or validate more often.")
    if found.shape == "improving":
        return RunVerdict(
            "improving",
            f"No overfitting yet: validation was still improving, to {then} at {where}.",
            "Train for longer, and let early stopping end the run.",
        )
    if found.shape == "level" and found.turn == checks - 2:
        text = f"Too soon to tell: only one check follows the best, {then} at {where}."
        return RunVerdict("unclear", text, "A few more checks would show a trend.")
    if found.shape == "level":
        return RunVerdict(
            "level",
            f"No clear overfitting: after {where}, any lasting change in validation is "
            "slight, or within its noise.",
            "The curve ends about level, so early stopping would mainly save time.",
        )

    change = f"validation goes from {then} to {last}"
    cure = "Stop early. To do better than the best check, try more data, a penalty or dropout."
    levels = change_since(training.positions, training.values, at) if training else None
    if levels is None:
        text = f"Likely overfitting from {where}: {change}; no training curve confirms it."
        return RunVerdict("overfit", text, cure, at)
    gain = (levels[0] - levels[1]) * (1 if training_falls else -1)
    if gain < -_WORSE * abs(levels[0]):
        return RunVerdict(
            "unstable",
            f"Unstable from {where}: {change}, and training gets worse too.",
            "That is no overfitting. Lower the learning rate, or look at its schedule.",
            at,
        )
    meanwhile = "training improves" if gain > 0 else "training holds"
    return RunVerdict("overfit", f"Overfitting from {where}: {change} while {meanwhile}.", cure, at)
