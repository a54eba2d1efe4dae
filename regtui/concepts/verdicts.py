"""The diagnosis of a place on an error curve, in words."""

from collections.abc import Callable
from dataclasses import replace

from regtui.controls import show
from regtui.engine.validation.diagnosis import (
    FAR,
    NEAR,
    SLIGHT,
    Diagnosis,
    diagnose,
    is_negligible,
    is_too_stiff,
    rival,
)
from regtui.engine.validation.error_curve import ErrorCurve
from regtui.scene import Tone, Verdict
from regtui.spelling import number, percent, times

_HEADLINES = {
    Diagnosis.GOOD: ("Good fit", Tone.GOOD),
    Diagnosis.UNDERFIT: ("Underfitting", Tone.BAD),
    Diagnosis.OVERFIT: ("Overfitting", Tone.BAD),
    Diagnosis.POOR: ("Poor fit", Tone.BAD),
    Diagnosis.UNLUCKY: ("Fair fit", Tone.NEUTRAL),
    Diagnosis.UNCLEAR: ("Too close to call", Tone.NEUTRAL),
    Diagnosis.FOOLED: ("The folds are fooled", Tone.BAD),
}


class Wording:
    """What can be said of one place on a curve. `knob` is as in "degree 3" or "k = 3"."""

    def __init__(self, curve: ErrorCurve, place: int, knob: str, shares: bool = False) -> None:
        self.curve, self.place, self.knob = curve, place, knob
        self.spell: Callable[[float], str] = percent if shares else number
        self.train, self.error = float(curve.train[place]), float(curve.validation[place])
        self.diagnosis, self.near_best = diagnose(curve, place), curve.over_best(place) <= NEAR

    def named(self, place: int) -> str:
        return f"{self.knob} {show(float(self.curve.knobs[place]))}"

    def standing(self, other: int | None = None) -> str:
        """How the validation error compares with another place's; by default, the best."""
        other = self.curve.best if other is None else other
        least = float(self.curve.validation[other])
        if self.error <= least:
            return "the lowest on the curve"
        if self.near_best:
            return f"near the {self.spell(least)} of {self.named(other)}"
        if least == 0:
            return f"where {self.named(other)} makes none"
        return f"{times(self.error / least)} that of {self.named(other)}"

    def shortfall(self, error: float) -> str:
        """How an error falls short of the truth or, where that is unknown, of any learning."""
        noise, guess = self.curve.noise, self.curve.constant.validation
        if noise is None or SLIGHT * error >= guess:
            return f"{'hardly' if error < guess else 'no'} better than a constant guess"
        if noise.validation == 0:
            return "well above the truth's 0"
        if error > FAR * noise.validation:
            return f"{times(error / noise.validation)} the noise"
        missed = (error - noise.validation) / (guess - noise.validation)
        return f"{missed:.0%} of the way from the noise to a guess"

    def verdict(self, reason: str = "") -> Verdict:
        """The diagnosis, with its usual reason or with the tab's own."""
        found = self.diagnosis
        headline, tone = _HEADLINES[found]
        if found is Diagnosis.POOR and self.near_best:
            best = "Best here" if self.curve.over_best(self.place) == 1 else "Near the best here"
            headline = f"{best}, and still poor" if self.curve.noise else "Little learnt"
        return Verdict(found.value, f"{headline}: {reason or self._reason(found)}", tone)

    def _reason(self, found: Diagnosis) -> str:
        curve, train, error = self.curve, self.spell(self.train), self.spell(self.error)
        against = self.standing(rival(curve, self.place))
        match found:
            case Diagnosis.GOOD if is_negligible(curve, self.error):
                guess = self.spell(curve.constant.validation)
                return f"validation error {error} is next to nothing: a constant gets {guess}."
            case Diagnosis.GOOD:
                return f"validation error {error} is {self.standing()}."
            case Diagnosis.UNDERFIT if is_too_stiff(curve, self.place):
                return (
                    f"even the training error, {train}, is {self.shortfall(self.train)}. "
                    f"Validation error is {error}, {self.standing()}."
                )
            case Diagnosis.UNDERFIT:
                return (
                    f"too stiff for the pattern, with training error {train}. "
                    f"Validation error is {error}, {against}."
                )
            case Diagnosis.OVERFIT:
                memory = f"training error {train}" if self.train else "no training error"
                return (
                    f"{memory}, but validation error {error}, {against}. "
                    "It has learnt quirks of its training rows."
                )
            case Diagnosis.POOR if self.near_best:
                shortfall = self.shortfall(self.error)
                return f"validation error {error} is {self.standing()}, yet {shortfall}."
            case Diagnosis.POOR | Diagnosis.UNLUCKY:
                return (
                    f"validation error {error} is {self.standing()}. With training error {train}, "
                    "it is neither plainly too stiff nor too bendy."
                )
            case Diagnosis.UNCLEAR:
                spread = self.spell(curve.spread[self.place]) if curve.spread is not None else "0"
                return f"{error} is {self.standing()}, but it strays by {spread}.{self._in_truth()}"
            case Diagnosis.FOOLED:
                seen = _HEADLINES[diagnose(replace(curve, fresh=None), self.place)][0].lower()
                return f'their mean, {error}, says "{seen}".{self._in_truth()}'

    def _in_truth(self) -> str:
        if self.curve.fresh is None:
            return ""
        fresh = Wording(self.curve.fresh, self.place, self.knob)
        said = _HEADLINES[fresh.diagnosis][0].lower()
        return f' Fresh rows give {self.spell(fresh.error)}, which says "{said}".'
