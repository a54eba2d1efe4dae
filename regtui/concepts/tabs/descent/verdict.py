"""Where on the double descent curve a width lies."""

import numpy as np

from regtui.concepts.verdicts import Wording
from regtui.controls import show
from regtui.engine.validation.diagnosis import NEAR, Diagnosis
from regtui.engine.validation.error_curve import ErrorCurve
from regtui.scene import Tone, Verdict
from regtui.spelling import number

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

    stiff = found is Diagnosis.UNDERFIT
    held_down = errors.min() > NEAR**2 * untaxed.validation.min()
    # Features are too few only if more of them help, all the way to twice as many.
    worse = np.flatnonzero((widths > width) & (widths <= 2 * width) & (errors > wording.error))
    tax = f"λ {show(penalty)}"

    if stiff and (held_down or (width >= points and wording.near_best)):
        return wording.verdict(f"{tax} holds the weights too small, so {fits}, and {result}")
    if wording.near_best and wording.train == 0 and width > points and wording.error < narrow:
        text = (
            f"Second descent: {exact}, with the smallest weights that do, and validation error "
            f"{error} beats every width on the curve under {points}."
        )
        text += f" Still, {wording.shortfall()}." * (found is Diagnosis.POOR)
        return Verdict(found.value, text, Tone.GOOD if found is Diagnosis.GOOD else Tone.NEUTRAL)
    if found is Diagnosis.OVERFIT and width <= _NEAR_PEAK * points and large_weights:
        why = "Near one weight per point, following the points takes large weights."
        return wording.verdict(f"{fits}, but {result} {why}")
    if wording.near_best or found in (Diagnosis.GOOD, Diagnosis.OVERFIT):
        return wording.verdict()
    if width > points and NEAR * wording.error < errors[peak]:
        fall = f"down from {number(errors[peak])} at width {points} to {error}"
        text = f"Wider helps: {fits}, and validation error is {fall}, still {wording.standing()}."
        return Verdict("descending", text)
    if stiff and width < points and not len(worse):
        return wording.verdict(f"too few features for the pattern, so {fits}, and {result}")
    no_peak = penalty and errors[peak] <= NEAR * narrow < untaxed.validation[peak]
    if no_peak and _NEAR_PEAK * width >= points:
        text = f"No peak: {tax} keeps the weights small, even near one weight per point."
        return Verdict("tamed", f"{text} Its {result}")
    if stiff and len(worse):
        near, far = (
            f"{wording.named(at)} gives {number(errors[at])}" for at in (worse[0], curve.best)
        )
        text = f"Poor fit: even on its training rows, {wording.shortfall(on_train=True)}. "
        text += f"A little wider is worse still ({near}), though {far}."
        return Verdict("poor", text, Tone.BAD)
    return wording.verdict()
