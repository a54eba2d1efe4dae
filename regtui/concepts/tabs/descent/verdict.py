"""Where on the double descent curve a width lies."""

from __future__ import annotations

from dataclasses import replace

from regtui.concepts.verdicts import Wording
from regtui.controls import show
from regtui.engine.validation.diagnosis import NEAR, SLIGHT, Diagnosis
from regtui.engine.validation.error_curve import ErrorCurve
from regtui.scene import Tone, Verdict, number

_NEAR_PEAK = 2
"""A width within this ratio of the number of points is near the peak."""


def judge_width(
    wording: Wording, untaxed: ErrorCurve, points: int, penalty: float, large_weights: bool
) -> Verdict:
    """The usual diagnosis, bent to a curve with a peak. It adds the codes `descending`, for past
    the peak but short of the best, and `tamed`, for when λ has removed the peak."""
    curve, place, found = wording.curve, wording.place, wording.diagnosis
    widths, errors, error = curve.knobs, curve.validation, number(wording.error)
    width, peak, narrow = widths[place], curve.place_of(points), errors[widths < points].min()
    exact = f"it fits all {points} points exactly"
    fits = f"training error is {number(wording.train)}" if wording.train else exact
    result = f"validation error is {error}, {wording.standing()}."

    held_down = errors.min() > NEAR**2 * untaxed.validation.min()
    if found is Diagnosis.UNDERFIT and (held_down or (width >= points and wording.near_best)):
        return wording.verdict(
            f"λ {show(penalty)} holds the weights too small: {fits}, and {result}"
        )
    if wording.near_best and wording.train == 0 and width > points and wording.error < narrow:
        still = (
            "" if found is Diagnosis.GOOD else f" It is still {wording.shortfall(wording.error)}."
        )
        text = (
            f"Second descent: {exact}, yet validation error {error} beats every width on the curve "
            f"under {points}. Of the many exact fits, it takes the one with the smallest weights."
        )
        return replace(wording.verdict(), text=text + still)
    if found is Diagnosis.OVERFIT and width <= _NEAR_PEAK * points and large_weights:
        why = "Near one weight per point, following the points takes large weights."
        return wording.verdict(f"{fits}, but {result} {why}")
    if wording.near_best or found in (Diagnosis.GOOD, Diagnosis.OVERFIT):
        return wording.verdict()
    if width > points and NEAR * wording.error < errors[peak]:
        return Verdict(
            "descending",
            f"Wider helps: {fits}, and validation error is down from {number(errors[peak])} at "
            f"width {points} to {error}. That is still {wording.standing()}.",
        )
    if found is Diagnosis.UNDERFIT and width < points and SLIGHT * errors[place + 1] < wording.error:
        return wording.verdict(
            f"too few features to follow even its training points: {fits}, and {result}"
        )
    if penalty and errors[peak] <= NEAR * narrow < untaxed.validation[peak]:
        return Verdict(
            "tamed",
            f"No peak: λ {show(penalty)} keeps the weights small, even near one weight per "
            f"point. Its {result}",
        )
    if found is Diagnosis.UNDERFIT:
        wider = min(place + 1, len(widths) - 1)
        return Verdict(
            "poor",
            f"Poor fit: {fits}, and {result} A little more width is no sure cure: "
            f"{wording.named(wider)} gives {number(errors[wider])}.",
            Tone.BAD,
        )
    return wording.verdict()
