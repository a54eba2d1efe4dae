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

# For each: the headline, its name inside a sentence, and its tone.
_NAMES = {
    Diagnosis.GOOD: ("Good fit", "a good fit", Tone.GOOD),
    Diagnosis.UNDERFIT: ("Underfitting", "underfitting", Tone.BAD),
    Diagnosis.OVERFIT: ("Overfitting", "overfitting", Tone.BAD),
    Diagnosis.POOR: ("Poor fit", "a poor fit", Tone.BAD),
    Diagnosis.UNLUCKY: ("Fair fit", "a fair fit", Tone.NEUTRAL),
    Diagnosis.UNCLEAR: ("Too close to call", "", Tone.NEUTRAL),
    Diagnosis.FOOLED: ("The folds are fooled", "", Tone.BAD),
}


class Wording:
    """What can be said of one place on a curve. `label` names the knob: "degree", "k ="."""

    def __init__(self, curve: ErrorCurve, place: int, label: str, shares: bool = False) -> None:
        self.curve, self.place, self.label, self.shares = curve, place, label, shares
        self.spell: Callable[[float], str] = percent if shares else number
        self.train, self.error = float(curve.train[place]), float(curve.validation[place])
        self.diagnosis, self.near_best = diagnose(curve, place), curve.over_best(place) <= NEAR

    def named(self, place: int) -> str:
        return f"{self.label} {show(float(self.curve.knobs[place]))}"

    def standing(self, other: int | None = None) -> str:
        """How the validation error compares with another place's; by default, the best."""
        other = self.curve.best if other is None else other
        least = float(self.curve.validation[other])
        if is_negligible(self.curve, self.error):
            return f"next to nothing beside a guess's {self.spell(self.curve.constant.validation)}"
        if self.spell(self.error) == self.spell(least) or self.error <= least:
            return "the lowest on the curve"
        if self.near_best:
            return f"near the {self.spell(least)} of {self.named(other)}"
        if least == 0:
            return f"more than that of {self.named(other)}, which makes none"
        return f"{times(self.error / least)} that of {self.named(other)}"

    def shortfall(self, on_train: bool = False) -> str:
        """How the model falls short of the truth or, where that is unknown, of any learning."""
        noise, guess = self.curve.noise, self.curve.constant
        error, guessed = (self.train, guess.train) if on_train else (self.error, guess.validation)
        if noise is None or SLIGHT * error >= guessed:
            return f"it does {'hardly' if error < guessed else 'no'} better than a constant guess"
        if noise.validation == 0:
            return "it is clearly off, though there is no noise"
        if error > FAR * noise.validation:
            return f"its error is {times(error / noise.validation)} the noise"
        missed = error - (noise.train if on_train else noise.validation)
        return f"it misses {missed / (guess.validation - noise.validation):.0%} of the pattern"

    def verdict(self, reason: str = "") -> Verdict:
        """The diagnosis, with its usual reason or with the tab's own."""
        found = self.diagnosis
        headline, _, tone = _NAMES[found]
        if found is Diagnosis.POOR and self.near_best:
            best = "Best here" if self.curve.over_best(self.place) == 1 else "Near the best here"
            headline = f"{best}, and still poor" if self.curve.noise else "Little learnt"
        return Verdict(found.value, f"{headline}: {reason or self._reason(found)}", tone)

    def memorised(self) -> Verdict | None:
        """For a model that passes as good, though its perfect training score is only memory."""
        if self.diagnosis is Diagnosis.GOOD and self.near_best and self.train == 0 < self.error:
            return Verdict(
                "memorised",
                f"Memorised: no training error, but validation error {self.spell(self.error)}, so "
                f"the perfect score promises too much. Yet that is {self.standing()}.",
            )
        return None

    def _reason(self, found: Diagnosis) -> str:
        curve, train, error = self.curve, self.spell(self.train), self.spell(self.error)
        against = self.standing(rival(curve, self.place))
        result = f"Validation error is {error}, {self.standing()}."
        match found:
            case Diagnosis.GOOD:
                return f"validation error {error} is {self.standing()}."
            case Diagnosis.UNDERFIT if is_too_stiff(curve, self.place):
                return f"even on its training rows, {self.shortfall(on_train=True)}. {result}"
            case Diagnosis.UNDERFIT:
                stiff = f"it is too stiff for the pattern, with training error {train}"
                return f"{stiff}. Validation error is {error}, {against}."
            case Diagnosis.OVERFIT:
                learnt = "it has learnt quirks of its training rows"
                memory = (
                    f"Training error is {train}." if self.train else "It has no training error."
                )
                return f"{learnt}, so validation error {error} is {against}. {memory}"
            case Diagnosis.POOR if self.near_best:
                return f"{self.shortfall()}. {result}"
            case Diagnosis.POOR | Diagnosis.UNLUCKY:
                return f"validation error is {error}, {self.standing()}. Training error is {train}."
            case Diagnosis.UNCLEAR:
                truth = f" New rows give {self._in_truth()}." if curve.fresh else ""
                luck = "With so few rows, luck could open that gap."
                return f"validation error {error} is {self.standing()}. {luck}{truth}"
            case Diagnosis.FOOLED:
                seen = _NAMES[diagnose(replace(curve, fresh=None), self.place)][1]
                mean = f"their mean, {error}, is {self.standing()}"
                return f"{mean}, which suggests {seen}, but new rows give {self._in_truth()}."

    def _in_truth(self) -> str:
        fresh = Wording(self.curve.fresh or self.curve, self.place, self.label)
        return f"{self.spell(fresh.error)}: {_NAMES[fresh.diagnosis][1]}"
