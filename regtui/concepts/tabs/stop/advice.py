"""What to try first on a logged run. tests/benchmarks/advice.py tries each cure on real runs."""

import math
from dataclasses import dataclass

import numpy as np

from regtui.concepts.tabs.stop.diagnosis import RunVerdict
from regtui.concepts.tabs.stop.libraries import CATBOOST
from regtui.concepts.tabs.stop.replay import Recording
from regtui.engine.arrays import Vector
from regtui.engine.validation.course import FEWEST_CHECKS, jitter, level_between, room
from regtui.spelling import number

_JUMPY = 0.05
"""With noise of this share of the loss, a lower rate helped more level runs than more data did."""
_SMALL = 0.05
"""A gap or a gain of less than this share of the loss is too small to go by."""


@dataclass(frozen=True)
class Suggestion:
    name: str
    how: str
    tab: str
    within: str = ""
    """Where on that tab, if not in its first scenario."""

    @property
    def text(self) -> str:
        return f"Try first: {self.name}{self.how}. See the {self.tab} tab{self.within}."


_LOWER_RATE = "a lower rate"
_RATE_TAB = "trees", ", scenario boost, for what a rate does"
"""The one scenario with a learning rate to turn."""
_MORE_DATA = Suggestion("more data", ", if you can get or make some", "data")
_LONGER = Suggestion("longer training", ", ended by early stopping", "stop", ", scenario network")
_MORE_CHECKS = Suggestion(
    "longer training", ", or more frequent checks", "stop", ", scenario noisy"
)
_VALIDATE = Suggestion("a validation set", ", logged as val_loss", "split")
_CHECK_SETUP = Suggestion("a check of the setup", ": the rate, the inputs and the labels", "clinic")


@dataclass(frozen=True)
class RunAdvice:
    finding: str
    """How bad it is, and what in the curves the cure goes by."""
    cure: Suggestion


def final_gap(recording: Recording) -> float | None:
    """How far the last check lies behind training at that time; below 0 if it is ahead."""
    if recording.train is None or recording.train_at is None:
        return None
    # Checks may be far apart, so go back no further than a twentieth of the run.
    at = recording.at
    start = max(at[-2:][0], at[-1] - (at[-1] - at[0]) / 20)
    train = level_between(recording.train_at.astype(float), recording.train, start, at[-1])
    gap = (float(recording.validation[-1]) - train) * (1 if recording.lower_is_better else -1)
    return gap if math.isfinite(gap) else None


def advise(
    recording: Recording, verdict: RunVerdict, gap: float | None, held_out: bool
) -> RunAdvice:
    finding, cure = _choose(recording, verdict, gap, held_out)
    # When training itself went wrong, the gap to it says nothing.
    sentences = verdict.harm, _gap_sentence(gap) * (verdict.code != "unstable"), finding
    return RunAdvice(" ".join(filter(None, sentences)), cure)


def _choose(
    recording: Recording, verdict: RunVerdict, gap: float | None, held_out: bool
) -> tuple[str, Suggestion]:
    boosts = recording.library.boosts
    lower = f", such as {'a third' if boosts else 'a tenth'} of this learning rate"
    if verdict.code == "diverged":
        then = "look for NaN in the inputs" + ", and clip the gradients" * (not boosts)
        return "The run is lost from there on.", Suggestion(
            _LOWER_RATE, f"{lower}. Then {then}", *_RATE_TAB
        )
    if verdict.code == "unstable":
        then = ". Then look at its schedule, and at what changed there" * (not boosts)
        return "", Suggestion(_LOWER_RATE, lower + then, *_RATE_TAB)
    if not held_out:
        return "Only rows that were not trained on can show overfitting.", _VALIDATE
    if verdict.code == "unclear":
        return "", _MORE_CHECKS

    losses = recording.losses[np.isfinite(recording.losses)]
    small = _SMALL * room(losses.min())
    has_moved = losses[0] - losses.min() > small
    if verdict.code == "improving":
        return "" if has_moved else "It gains very slowly: the rate may be too low.", _LONGER
    if verdict.severity == "slight":
        return "Stopping early is cure enough.", _MORE_DATA
    if verdict.code == "overfit":
        return "Stop early.", _penalty(recording)
    if not boosts and recording.lower_is_better and _jumps_about(losses):
        return "Validation jumps about.", Suggestion(_LOWER_RATE, lower, *_RATE_TAB)
    if not has_moved and (gap is None or gap <= small):
        return "It has hardly moved, and curves cannot say why.", _CHECK_SETUP
    if gap is not None and gap <= small:
        how = ", with deeper trees" if boosts else ", or less of a penalty"
        return "So it may underfit, or be as good as it gets.", Suggestion(
            "a larger model", how, "fit"
        )
    return "Stopping early would mainly save time.", _MORE_DATA


def _jumps_about(losses: Vector) -> bool:
    later = losses[len(losses) // 2 :]
    return len(later) >= FEWEST_CHECKS and jitter(later) > _JUMPY * room(losses.min())


def _penalty(recording: Recording) -> Suggestion:
    if not recording.library.boosts:
        return Suggestion(
            "a penalty", ", such as weight decay. Then more data, or dropout", "dropout"
        )
    knob = "l2_leaf_reg" if recording.library is CATBOOST else "reg_lambda"
    how = f", by raising {knob}. Then more data, shallower trees or a lower rate"
    return Suggestion("a penalty", how, "trees", ", scenario boost")


def _gap_sentence(gap: float | None) -> str:
    if gap is None:
        return ""
    if gap <= 0:
        return "Validation does no worse than training."
    return f"Validation ends {number(gap)} worse than training."
