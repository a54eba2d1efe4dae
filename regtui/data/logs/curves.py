"""The columns of one run, each as a curve in order of time, and which way each moves."""

import numpy as np

from regtui.data.logs.direction import Direction
from regtui.data.logs.records import Entries
from regtui.data.logs.run_log import Curve
from regtui.data.logs.timeline import Timeline
from regtui.data.reading.numbers import LARGEST
from regtui.engine.arrays import Indices, Mask, Vector

_FIRST_CHECKS = 10


class CurveMaker:
    """Most columns of a log fill the same rows, so those are put in order only once."""

    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self._rows: Indices | None = None

    def curve(self, name: str, entries: Entries) -> tuple[Curve, tuple[str, ...]]:
        """With notes on what had to be decided."""
        notes = [entries.note] if entries.note else []
        rows, values = entries.rows, entries.values
        if np.isnan(values).any() and not (checks := _checks(values)).all():
            notes.append("NaN stands between most values, so it is taken for a gap.")
            rows, values = rows[checks], values[checks]
        if self._rows is None or not np.array_equal(rows, self._rows):
            self._rows, (self._places, self._repeated) = rows, self.timeline.arrange(rows)
            self._positions = self.timeline.positions[rows[self._places]]
        if self._repeated and not self.timeline.notes:
            unit = self.timeline.unit
            article = "An" if unit == "epoch" else "A"
            notes.append(f"{article} {unit} comes again: the run resumed; the later rows count.")
        values = values[self._places]
        blown_up = np.abs(values) > LARGEST
        values[blown_up] = np.copysign(np.inf, values[blown_up])
        return Curve(name, self._positions, values), tuple(notes)


def _checks(values: Vector) -> Mask:
    """All the values, unless NaN is this file's way to write "not checked this time"."""
    numbers = np.flatnonzero(~np.isnan(values))
    strides = np.diff(numbers)
    if (strides - 1).sum() < 2 or (strides > 1).mean() <= 0.5:
        return np.ones(len(values), np.bool_)
    checks = ~np.isnan(values)
    longest = max(strides.max(), numbers[0] + 1)
    checks[numbers[-1] :: longest] = True  # a check that was due, and is NaN, did diverge
    return checks


def guessed_direction(curve: Curve, training: Curve | None) -> tuple[Direction | None, str]:
    """Training improves a metric on its own rows throughout, and on any rows at first.
    The sentence says what was gone by."""
    if training and (rise := _rise(training.values, len(training))):
        reason = "it {} on the training rows"
    elif rise := _rise(curve.values, min(max(len(curve) // 4, 3), _FIRST_CHECKS)):
        reason = "it {} in its first checks"
    else:
        return None, ""
    moved, better = ("rises", "higher") if rise > 0 else ("falls", "lower")
    return "max" if rise > 0 else "min", (
        f"The name does not say which way is better; {reason.format(moved)}, so {better} is "
        "assumed. See direction."
    )


def _rise(values: Vector, span: int) -> float:
    """From the first value to the later ones of the first `span`; or to the last, if those tie."""
    finite = values[np.isfinite(values)]
    if len(finite) < 2:
        return 0.0
    later = finite[1:span]
    return float(np.median(later[len(later) // 2 :]) - finite[0]) or float(finite[-1] - finite[0])
