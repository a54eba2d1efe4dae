"""When each row of a training log was written, and which rows a resumed run replaced."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from regtui.data.logs.names import EPOCH, STEP, first_spelling
from regtui.data.logs.records import Records
from regtui.engine.arrays import Indices, Mask, Vector
from regtui.errors import InputError

_LATEST = 2.0**53


@dataclass(frozen=True, eq=False)
class Timeline:
    unit: Literal["epoch", "step", "row"]
    positions: Vector
    """For each row, the epoch or step that the user knows it by."""
    clock: Vector
    """For each row, its step, or failing that its position."""
    counts: Mask
    """False for a row that a resumed run replaced."""
    notes: list[str]

    def arrange(self, rows: Indices) -> tuple[Indices, bool]:
        """The places in `rows` that count, in order of time, and whether a time came twice."""
        places = np.flatnonzero(self.counts[rows])
        places = places[np.argsort(self.clock[rows[places]], kind="stable")]
        is_last = np.diff(self.clock[rows[places]], append=np.inf) > 0
        return places[is_last], not is_last.all()


def find_timeline(name: str, records: Records, used: Mask, by_step: bool) -> Timeline:
    """The timeline of the `used` rows. Others, such as a closing test, have no say in it."""
    epochs, epoch_fault = _counter(records, EPOCH, used)
    steps, step_fault = _counter(records, STEP, used)
    if epochs is None and steps is None and (fault := epoch_fault or step_fault):
        raise InputError(f"{name}: {fault}")
    if epochs is not None and steps is not None and _restarts_each_epoch(epochs[used], steps[used]):
        steps, by_step = np.where(used, epochs, 0) * (np.ptp(steps[used]) + 1) + steps, False

    unit: Literal["epoch", "step", "row"]
    if steps is not None and (by_step or epochs is None):
        unit, positions = "step", steps
    elif epochs is not None:
        unit, positions = "epoch", epochs
    else:
        unit = "epoch" if records.word == "value" else "row"
        positions = np.arange(len(used), dtype=np.float64)
    clock = positions if steps is None else steps

    rows, counts = np.flatnonzero(used), used.copy()
    restarts = np.flatnonzero(np.diff(clock[rows]) < 0) + 1
    notes = []
    if len(restarts) > max(2, len(rows) // 5) or len(restarts) == len(rows) - 1 > 1:
        notes.append(f"The rows are out of order, so they are sorted by {unit}.")
    elif len(restarts):
        # A row is replaced if the run later goes back to its time, or to before it.
        goes_back_to = np.full(len(rows), np.inf)
        goes_back_to[restarts - 1] = clock[rows[restarts]]
        counts[rows] = clock[rows] < np.minimum.accumulate(goes_back_to[::-1])[::-1]
        at = rows[restarts[-1]]
        notes.append(
            f"The run resumed at {unit} {positions[at]:.12g} ({records.word} "
            f"{records.lines[at]}); the later rows count."
        )
    in_order = np.flatnonzero(counts)[np.argsort(clock[counts], kind="stable")]
    if (np.diff(positions[in_order]) < 0).any():
        unit, positions = "step", clock  # the epochs began again, but the steps went on
    return Timeline(unit, positions, clock, counts, notes)


def _counter(records: Records, spellings: tuple[str, ...], used: Mask) -> tuple[Vector | None, str]:
    """The epoch or step of every used row, or else why the column does not give one."""
    name = first_spelling(records.columns, spellings)
    if name is None:
        return None, ""
    entries = records.columns[name]
    values = np.full(len(used), np.nan)
    values[entries.rows] = entries.values
    lacking = used & ~(np.abs(values) < _LATEST)
    if lacking.any():
        where = f"{records.word} {records.lines[lacking.argmax()]}"
        return None, entries.fault or f"{where} has no usable number as its {name}"
    return values, ""


def _restarts_each_epoch(epochs: Vector, steps: Vector) -> bool:
    """Whether "step" is only the batch within an epoch."""
    new_epoch = np.diff(epochs) > 0
    return bool(new_epoch.any() and (np.diff(steps)[new_epoch] < 0).all())
