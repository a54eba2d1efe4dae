"""Did a run overfit? Read from its curves, allowing for their noise. Lower is better."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from regtui.engine.arrays import Vector

FEWEST_CHECKS = 3
NEGLIGIBLE = 0.01
"""A change of less than this share of the loss is no change."""


@dataclass(frozen=True)
class Course:
    """How a validation curve ends. Positions count checks from 0."""

    shape: Literal["diverged", "short", "worsened", "improving", "level"]
    turn: int
    """The check from which it diverged or worsened; otherwise its best."""


def jitter(losses: Vector, lag: int = 1) -> float:
    """The deviation of the noise around a smooth curve.

    Second differences cancel a trend, and turn noise of deviation σ into noise of σ√6. The
    largest fifth are capped, so a spike hides nothing; normal ones then average 0.7 deviations.
    Noise that lingers from one value to the next shows in full only at a longer `lag`.
    """
    slopes = losses[lag:] - losses[:-lag]
    bends = np.abs(slopes[lag:] - slopes[:-lag])
    capped = np.minimum(bends, np.quantile(bends, 0.8, method="higher"))
    allowance = 1 + lag / len(bends)  # a few values may look smooth by luck
    return allowance * float(capped.mean()) / (0.7 * math.sqrt(6))


def diverged_from(losses: Vector) -> int | None:
    """The check from which no value is finite any more, if there is one."""
    finite = np.flatnonzero(np.isfinite(losses))
    first = int(finite[-1]) + 1 if len(finite) else 0
    return first if first < len(losses) else None


def course(validation: Vector) -> Course:
    """Compare the last tenth of the run with its lowest stretch of the same length.

    The single best check will not do for that: the lowest of many noisy values is lucky.
    """
    if (broke := diverged_from(validation)) is not None:
        return Course("diverged", broke)
    checks = np.flatnonzero(np.isfinite(validation))
    losses = validation[checks]
    count, best = len(losses), int(losses.argmin())
    if count < FEWEST_CHECKS:
        return Course("short", int(checks[best]))

    width = max(round(count / 10), 1)
    starts = np.unique(np.linspace(0, count - width, 91).astype(np.intp))
    levels = np.array([np.median(losses[start : start + width]) for start in starts])
    settled = min(best, count // 2, count - FEWEST_CHECKS)
    noise = jitter(losses[settled:])
    # A negated accuracy of −0.99 has 0.01 left to gain, as a loss of 0.01 has.
    room = losses[best] + 1 if -1 <= losses[best] < -0.5 else abs(losses[best])
    negligible = NEGLIGIBLE * room
    # A median of n values varies by about 1.25σ/√n, and a difference of two by √2 times that.
    margin = max(3 * 1.25 * math.sqrt(2 / width) * noise, negligible)
    dip = losses[best]
    if width > 1:
        # Each check scores nearly the same weights as the last, so luck lingers, and the levels
        # wander further than the noise between neighbours suggests. Far past that, it is a bend.
        apart, first = np.searchsorted(starts, [width, settled]).tolist()
        margin = max(margin, min(5 * jitter(levels[first:], apart), 9 * noise))
        noise = min(max(noise, jitter(losses[settled:], width)), 3 * noise)
        dip = np.median(losses[max(best - 1, 0) :][:3])
    luckiest = max((math.sqrt(2 * math.log(count)) + 2) * noise, negligible)

    end, lowest = levels[-1], int(levels.argmin())
    dipped = best < count - width and end - dip > luckiest
    # A loss that shoots up bends so much that it would pass for noise.
    soared = (np.diff(losses[best:]) > 0).all() and end - losses[0] > abs(losses[best])
    if best < count - 2 and (end - levels[lowest] > margin or dipped or soared):
        start = int(starts[lowest])
        if best < start:  # a dip that the run recovered from, or the true turn?
            around_best = levels[np.searchsorted(starts, best)]
            start = best if around_best - levels[lowest] <= margin else start
        turn = start + int(losses[start:].argmin())
        is_turn = turn < count - 2 and end - losses[turn] > margin
        return Course("worsened", int(checks[turn if is_turn else best]))

    earlier = levels[np.searchsorted(starts, count - width - 2 * width, "right") - 1]
    steady_gain = earlier - end > margin / 2 and best >= count - 2 * width - 1
    if (best == count - 1 and earlier - end > noise / 2) or steady_gain:
        return Course("improving", int(checks[best]))
    return Course("level", int(checks[best]))


def change_since(positions: Vector, values: Vector, position: float) -> tuple[float, float] | None:
    """A training curve's level near `position` and at its end, if it has values at both."""
    finite = np.isfinite(values)
    positions, values = positions[finite], values[finite]
    after = int(np.searchsorted(positions, position, "right"))
    if after >= len(values) or len(values) < 2:
        return None
    # A loss logged for every batch is noisy, so each level is the median of a stretch.
    width = max(min(len(values) // 40, len(values) - after), 1)
    then = values[max(after - width, 0) : max(after, 1)]
    return float(np.median(then)), float(np.median(values[-width:]))
