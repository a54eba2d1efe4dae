"""Curves that were logged one by one, as TensorBoard and MLflow keep them, joined into a run."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from regtui.data.logs.interpret import runs_in
from regtui.data.logs.names import validation_names
from regtui.data.logs.records import Entries, Records
from regtui.data.logs.run_log import Framework, RunLog
from regtui.data.reading.text import MAX_COLUMNS, too_many
from regtui.engine.arrays import Indices, Mask, Vector
from regtui.errors import InputError


@dataclass(frozen=True, eq=False)
class LoggedPoints:
    """The points of one curve, in the order in which they were written."""

    times: Vector
    steps: Vector
    values: Vector

    @classmethod
    def of(cls, numbers: Iterable[float]) -> "LoggedPoints":
        """From the time, step and value of one point after another."""
        return cls(*np.array(numbers, np.float64).reshape(-1, 3).T)

    def __len__(self) -> int:
        return len(self.values)

    def only(self, points: Mask | Indices) -> "LoggedPoints":
        return LoggedPoints(self.times[points], self.steps[points], self.values[points])


def joined_runs(
    name: str, curves: Mapping[str, LoggedPoints], counter: str, framework: Framework | None = None
) -> list[RunLog]:
    """`counter` is what the steps count. A curve named "epoch" gives each step its epoch."""
    if len(curves) > MAX_COLUMNS:
        raise too_many(name, MAX_COLUMNS, "curves")
    curves = {tag: curve for tag, curve in curves.items() if len(curve) and tag != counter}
    epochs = curves.pop("epoch", None)
    if not curves:
        raise InputError(f"{name} holds no curve of numbers")
    checks = max((curves[tag] for tag in validation_names(curves)), key=len, default=None)
    checks = checks and _counted(checks)
    arranged = {tag: _arranged(curve, checks, counter) for tag, curve in curves.items()}

    steps = np.unique(np.concatenate([curve.steps for curve, _ in arranged.values()]))
    rows = np.arange(len(steps))
    columns = {counter: Entries(rows, steps)}
    if epochs:
        columns["epoch"] = Entries(rows, _epochs_at(steps, epochs))
    for tag, (curve, note) in arranged.items():
        columns[tag] = Entries(np.searchsorted(steps, curve.steps), curve.values, note)
    notes = [note for _, note in arranged.values() if note.startswith("Training was")][:1]
    return runs_in(name, Records(columns, rows + 1, "point", notes, framework))


def _arranged(
    curve: LoggedPoints, checks: LoggedPoints | None, counter: str
) -> tuple[LoggedPoints, str]:
    """One value for each step, in order, and what had to be decided."""
    note = ""
    if checks and _has_a_faster_clock(curve, checks):
        curve = _averaged_up_to_each(curve, checks)
        note = "Training was logged on a faster clock, so it is averaged from check to check."
    curve = _counted(curve)
    # A point is replaced if the run later goes back to its step, or to before it.
    least_later = np.minimum.accumulate(np.append(curve.steps, np.inf)[::-1])[::-1][1:]
    if len(back := np.flatnonzero(np.diff(curve.steps) < 0)) and not note:
        note = f"The run resumed at {counter} {curve.steps[back[-1] + 1]:.12g}; later points count."
    return curve.only(curve.steps < least_later), note


def _counted(curve: LoggedPoints) -> LoggedPoints:
    """Points that were logged without a step all have step 0."""
    if curve.steps.any():
        return curve
    return LoggedPoints(curve.times, np.arange(len(curve), dtype=np.float64), curve.values)


def _has_a_faster_clock(curve: LoggedPoints, checks: LoggedPoints) -> bool:
    """As when validation is logged by the epoch, and training by the batch."""
    if len(checks) < 2 or np.median(np.diff(checks.steps)) != 1:
        return False
    between = (curve.times > checks.times[0]) & (curve.times <= checks.times[-1])
    return bool(between.sum() >= 2 * len(checks) - 2 > 2)


def _averaged_up_to_each(curve: LoggedPoints, checks: LoggedPoints) -> LoggedPoints:
    next_check = np.searchsorted(np.maximum.accumulate(checks.times), curve.times)
    counts = np.bincount(next_check, minlength=len(checks))[: len(checks)]
    sums = np.bincount(next_check, curve.values, len(checks))[: len(checks)]
    return LoggedPoints(checks.times, checks.steps, sums / np.maximum(counts, 1)).only(counts > 0)


def _epochs_at(steps: Vector, epochs: LoggedPoints) -> Vector:
    """The epoch that was first logged at each step or, failing that, next after it."""
    known, first = np.unique(epochs.steps, return_index=True)
    places = np.minimum(np.searchsorted(known, steps), len(known) - 1)
    return np.maximum.accumulate(epochs.values[first][places])
