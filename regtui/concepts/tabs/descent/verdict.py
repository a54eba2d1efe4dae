"""Where on the double descent curve a width lies."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from regtui.concepts.judging import MISSED_SIGNAL, NEAR_BEST
from regtui.controls import show
from regtui.engine.experiments.double_descent import Problem, Sweep
from regtui.scene import Verdict, number, times

_NEAR_PEAK = 2
"""A width within this ratio of the number of points is near the peak."""


@dataclass(frozen=True)
class Reading:
    """The settings on screen, and what they give."""

    width: int
    penalty: float
    train: float
    error: float
    norm: float


def judge_width(
    now: Reading, problem: Problem, floor: float, taxed: Sweep, untaxed: Sweep
) -> Verdict:
    """Codes: `good`, `underfit`, `overfit`; `descending` past the peak but short of the best;
    `tamed` when λ has removed the peak; `poor` when no width is good; otherwise `middling`."""
    points, widths, errors = len(problem.train), np.array(taxed.widths), taxed.validation
    train, error, best = number(now.train), number(now.error), int(errors.argmin())
    if now.error <= NEAR_BEST * errors[best]:
        return _near_best(now, problem, floor, taxed, untaxed)

    fits = (
        f"it fits all {points} points exactly" if now.train == 0 else f"training error is {train}"
    )
    worse = f"{times(now.error / errors[best])} that of width {widths[best]}"
    narrower = errors[widths < min(now.width, points)].min(initial=np.inf)
    if now.width * _NEAR_PEAK >= points and now.error > max(NEAR_BEST * narrower, now.train):
        why = (
            "Near one weight per point, following the points takes large weights."
            if now.width <= _NEAR_PEAK * points and now.norm > taxed.norm[-1]
            else "It follows details of its points that new rows do not share."
        )
        return Verdict(
            "overfit", f"Overfitting: {fits}, but validation error is {error}, {worse}. {why}"
        )
    at_peak = errors[widths == points].item()
    if now.width > points and now.error < at_peak / NEAR_BEST:
        return Verdict(
            "descending",
            f"Wider helps: {fits}, and validation error is down from {number(at_peak)} at "
            f"width {points} to {error}. That is still {worse}.",
        )
    if now.width < min(points, widths[best]) and now.train > floor:
        return Verdict(
            "underfit",
            f"Underfitting: too few features to follow even its training points (error {train}). "
            f"Validation error is {error}, {worse}.",
        )
    untamed = untaxed.validation[widths == points].item()
    if now.penalty and at_peak <= NEAR_BEST * errors[widths < points].min() < untamed:
        return Verdict(
            "tamed",
            f"No peak: λ {show(now.penalty)} keeps the weights small, even near one weight per "
            f"point. Validation error is {error}, {worse}.",
        )
    return Verdict(
        "middling", f"No clear underfit or overfit: {fits}. Validation error is {error}, {worse}."
    )


def _near_best(
    now: Reading, problem: Problem, floor: float, taxed: Sweep, untaxed: Sweep
) -> Verdict:
    """No width does much better at this λ, which does not yet make the fit good."""
    points, errors, error = len(problem.train), taxed.validation, number(now.error)
    place = (
        "the lowest on the curve"
        if now.error <= errors.min()
        else f"within 25% of the best, {number(errors.min())} at width "
        f"{taxed.widths[errors.argmin()]}"
    )
    if now.train > floor and now.error > NEAR_BEST**2 * untaxed.validation.min():
        return Verdict(
            "underfit",
            f"Underfitting: λ {show(now.penalty)} holds the weights too small at every width. "
            f"Validation error is {error}, against {number(untaxed.validation.min())} at λ 0 and "
            f"width {untaxed.widths[untaxed.validation.argmin()]}.",
        )
    guess = float(np.mean(problem.validation.y**2))
    if now.error - floor > MISSED_SIGNAL * (guess - floor):
        return Verdict(
            "poor",
            f"Best of a poor lot: validation error {error} is {place}, yet well above the noise, "
            f"{number(floor)}. Always guessing 0 gets {number(guess)}.",
        )
    narrow = errors[np.array(taxed.widths) < points].min()
    if now.train == 0 and now.width > points and now.error < narrow:
        return Verdict(
            "good",
            f"Second descent: it fits all {points} points exactly, yet validation error {error} "
            f"beats every width on the curve under {points}. Of the many exact fits, it takes "
            "the one with the smallest weights.",
        )
    return Verdict("good", f"Good fit: validation error {error} is {place}.")
