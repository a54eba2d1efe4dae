"""The diagnosis: what one place on an error curve says about the model there.

The thresholds are held against the true error of made-up data by `tests/benchmarks/verdicts.py`.
"""

from enum import StrEnum

from regtui.engine.validation.error_curve import ErrorCurve, Errors

NEAR = 1.25
"""Errors within this ratio are alike. Luck moves an error on 300 rows by about a third of it."""
FAR = 2.0
"""Past this ratio, they plainly differ. Luck seldom doubles the noise in even 12 rows."""
MOST_LUCK = FAR**2
"""Past this ratio the typical miss has doubled, which no spread excuses as luck."""
SLIGHT = 1.05
"""An error within this ratio of another is hardly any worse."""
MISSED_PATTERN = 0.25
"""Loud noise keeps every ratio near 1, so a fit may also miss no more of the pattern than this."""
NEGLIGIBLE = 0.005
"""With no noise to go by, an error under this share of a constant guess's counts as none."""


class Diagnosis(StrEnum):
    GOOD = "good"
    UNDERFIT = "underfit"
    OVERFIT = "overfit"
    POOR = "poor"  # far from the truth, yet the best on offer or with neither fault
    UNLUCKY = "unlucky"  # near the truth and with neither fault, yet another setting does better
    UNCLEAR = "unclear"  # worse than the best by less than luck could explain
    FOOLED = "fooled"  # the folds say one thing, and fresh rows another


def diagnose(curve: ErrorCurve, place: int) -> Diagnosis:
    """What the validation errors say, unless fresh rows show that they mislead."""
    seen, fresh = _at_face_value(curve, place), curve.fresh
    if fresh is None or seen is Diagnosis.UNCLEAR:
        return seen
    true = _at_face_value(fresh, place)
    same = seen is true or (seen is Diagnosis.UNLUCKY and true is Diagnosis.GOOD)
    # Two readings can fall either side of a threshold, and still agree in all but name.
    errors = curve.validation[place], fresh.validation[place]
    standings = curve.over_best(place), fresh.over_best(place)
    close = all(max(pair) <= NEAR * min(pair) for pair in (errors, standings))
    return seen if same or close else Diagnosis.FOOLED


def _at_face_value(curve: ErrorCurve, place: int) -> Diagnosis:
    error, near_best = curve.validation[place], curve.over_best(place) <= NEAR
    poor = is_poor(curve, error)
    # Is anything wrong, and are there enough rows to tell?
    if is_negligible(curve, error) or (near_best and not poor):
        return Diagnosis.GOOD
    if not near_best and curve.within_luck(place):
        return Diagnosis.UNCLEAR
    # Does it fail on the very rows that it learnt from?
    if poor and is_too_stiff(curve, place):
        return Diagnosis.UNDERFIT
    # Does turning the knob help, the way that its training error suggests?
    if error > NEAR * curve.validation[rival(curve, place)]:
        if not follows_its_rows(curve, place):
            return Diagnosis.UNDERFIT
        if error > curve.train[place]:
            return Diagnosis.OVERFIT
    return Diagnosis.POOR if poor else Diagnosis.UNLUCKY


def is_negligible(curve: ErrorCurve, error: float) -> bool:
    noisy = curve.noise is not None and curve.noise.validation > 0
    return not noisy and error <= NEGLIGIBLE * curve.constant.validation


def is_poor(curve: ErrorCurve, error: float) -> bool:
    """Whether an error on new rows is far above the noise or, if that is unknown, a mere guess."""
    if curve.noise is None:
        return SLIGHT * error >= curve.constant.validation
    return _far_above(curve, error, curve.noise, curve.noise.validation)


def is_too_stiff(curve: ErrorCurve, place: int) -> bool:
    """Whether even the training error is far above the noise. Such a model is never overfit."""
    noise = curve.noise
    return noise is not None and _far_above(curve, curve.train[place], noise, noise.train)


def _far_above(curve: ErrorCurve, error: float, noise: Errors, noise_in_its_rows: float) -> bool:
    pattern = curve.constant.validation - noise.validation
    far = error > FAR * noise.validation or error - noise_in_its_rows > MISSED_PATTERN * pattern
    return far and not is_negligible(curve, error)


def follows_its_rows(curve: ErrorCurve, place: int) -> bool:
    """Whether the fit is as close to its training rows as the truth is, or closer.

    Only then can it have learnt their noise. Where the truth is known, this does not depend on
    which knob is turned, so no model is overfit along one curve and underfit along another.
    """
    train = curve.train[place]
    if curve.noise is None:  # the best fit on the curve stands in for the truth
        best = curve.best
        return bool(curve.stiffer_than(place)[best] and train <= FAR * curve.validation[best])
    as_close = train <= curve.noise.train or is_negligible(curve, train)
    return bool(as_close and SLIGHT * train < curve.constant.train)


def rival(curve: ErrorCurve, place: int) -> int:
    """The best setting on the side that would help: stiffer, if the fit follows its rows."""
    side = curve.stiffer_than(place)
    side = side if follows_its_rows(curve, place) else ~side
    side[place] = True
    return curve.best_among(side)
