"""The columns of one run, each as a curve in order of time."""

import numpy as np

from regtui.data.logs.records import Entries
from regtui.data.logs.run_log import Curve
from regtui.data.logs.timeline import Timeline
from regtui.data.reading.numbers import LARGEST
from regtui.engine.arrays import Indices, Mask, Vector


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
