"""Did a run overfit? Read from its curves, allowing for their noise. Lower is better."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from regtui.engine.arrays import Vector

FEWEST_CHECKS = 3
NEGLIGIBLE = 0.01
"""A change of less than this share of the loss is no change."""
LEAP_SHARE, LEAP_DEVIATIONS = 0.25, 8
"""A leap adds this share of the loss, and this many deviations of the noise before it. With 8,
flat logs gain 2 false alarms in 100 at worst. A collapse is so large that half will do."""
DRIFT_CHECKS = 20
"""With 15 checks, one flat and very noisy log in ten seemed to drift."""
TREND_ERRORS = 3
"""A slope of this many standard errors is a trend. Noise alone rarely gives one."""


@dataclass(frozen=True)
class Course:
    """How a validation curve ends. Positions count checks from 0."""

    shape: Literal["diverged", "short", "worsened", "improving", "level"]
    turn: int
    """The check from which it diverged or worsened; otherwise its best."""
    collapse: int | None = None
    """The check after which it lost most of what it had learnt, at once and for good. If only
    one check follows, that may be a spike, and the shape is not `worsened`."""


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


def room(loss: float) -> float:
    """What is left to gain. A negated accuracy of −0.99 has 0.01 left, as a loss of 0.01 has."""
    perfect = next((-top for top in (1, 100) if top / 2 < -loss <= top), 0)
    return abs(loss - perfect)


def _lifts(losses: Vector) -> Vector:
    """How far above each check all the later ones lie."""
    return np.minimum.accumulate(losses[::-1])[::-1][1:] - losses[:-1]


def _collapse(losses: Vector) -> int | None:
    """The first check after which a loss triples or a score loses a third, undoing most of the
    run's gain. Overfitting creeps; it does not do that in one step."""
    before, lifts = losses[:-1], _lifts(losses)
    large = lifts > np.where(before > 0, 2 * before, -before / 3)
    found = np.flatnonzero((large & (lifts > (losses[0] - before) / 2))[1:])
    return int(found[0]) + 1 if len(found) else None


def _leap(losses: Vector, collapse: int | None) -> int | None:
    """The first check that all later ones lie far above.

    Only the checks before it give the noise: in a short log, the leap itself would swamp that.
    """
    lifts = _lifts(losses)
    # The lifts add up to no more than the whole rise, so only the largest few can be leaps.
    for check in np.sort(np.argsort(lifts)[-10:]).tolist():
        if check + 1 >= FEWEST_CHECKS and lifts[check] > LEAP_SHARE * room(losses[check]):
            before = losses[max(check - 9, 0) : check + 1]
            # A check that was merely lucky is no level to leap from.
            lift = lifts[check] + losses[check] - max(losses[check], np.median(before[-3:]))
            # The bends of a steep start pass for noise, but leaping over all of it is no luck.
            needed = min(LEAP_DEVIATIONS * jitter(before), 1.5 * np.ptp(losses[: check + 1]))
            if lift > (needed / 2 if check == collapse else needed):
                return int(check)
    return None


def _drifted(losses: Vector) -> bool:
    """Nearly all of the last third lies above nearly all of an earlier fifth, and far above.

    A loss that climbs often grows wilder too, and that noise would hide the climb.
    """
    # Few values part by luck, so a short log may have no overlap, and a shorter one cannot tell.
    overlap = min((len(losses) - DRIFT_CHECKS) / 150, 0.15)
    if overlap < 0:
        return False
    late = losses[-(len(losses) // 3) :]
    early = min(np.array_split(losses, 5)[:3], key=np.median)
    far = np.median(late) - np.median(early) > LEAP_SHARE * abs(np.median(early))
    return bool(far and np.quantile(late, overlap) > np.quantile(early, 1 - overlap))


def _fall(losses: Vector) -> tuple[float, float]:
    """How far a straight line through them falls per check, and that slope's standard error
    under noise of deviation 1."""
    times = np.arange(len(losses)) - (len(losses) - 1) / 2
    return -float(times @ losses / (times @ times)), 1 / math.sqrt(times @ times)


def _still_falling(losses: Vector, noise: float, negligible: float) -> bool:
    """The last half falls by more than noise would, and the last third has not flattened."""
    half, third = losses[len(losses) // 2 :], losses[-max(len(losses) // 3, FEWEST_CHECKS) :]
    (fall, error), (late_fall, _) = _fall(half), _fall(third)
    is_trend = fall > TREND_ERRORS * error * noise
    return is_trend and late_fall > fall / 2 and late_fall * len(third) > negligible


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
    negligible = NEGLIGIBLE * room(losses[best])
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
    collapse = _collapse(losses)
    leap = _leap(losses, collapse)
    leapt = leap is not None and leap < count - 2
    collapse_at = None if collapse is None else int(checks[collapse])
    rose = end - levels[lowest] > margin
    if best < count - 2 and (rose or dipped or soared or leapt or _drifted(losses)):
        start = int(starts[lowest])
        if best < start:  # a dip that the run recovered from, or the true turn?
            around_best = levels[np.searchsorted(starts, best)]
            start = best if around_best - levels[lowest] <= margin else start
        turn = start + int(losses[start:].argmin())
        is_turn = turn < count - 2 and end - losses[turn] > margin
        lasting = None if collapse == count - 2 else collapse_at
        return Course("worsened", int(checks[turn if is_turn else best]), lasting)

    earlier = levels[np.searchsorted(starts, count - width - 2 * width, "right") - 1]
    recent = count - 2 * width - 1
    # One lucky check may hold the record for a while, though the trend goes on.
    trending = max(best, starts[lowest]) >= recent and _still_falling(losses, noise, negligible)
    steady_gain = trending or (earlier - end > margin / 2 and best >= recent)
    improving = (best == count - 1 and earlier - end > noise / 2) or steady_gain
    spike = collapse_at if leap == collapse else None
    return Course("improving" if improving else "level", int(checks[best]), spike)


def level_between(positions: Vector, values: Vector, start: float, end: float) -> float:
    """A training curve's median after `start` and up to `end`, since a loss logged for every batch
    is noisy. With no value there it is the one before, or else NaN."""
    first, after = np.searchsorted(positions, [start, end], "right").tolist()
    return float(np.median(values[min(first, after - 1) : after])) if after else math.nan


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
