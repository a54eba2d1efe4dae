"""When each row of a training log was written, and which rows a resumed run replaced."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from regtui.data.logs import names
from regtui.data.logs.records import Records
from regtui.data.logs.run_log import Unit
from regtui.engine.arrays import Indices, Mask, Vector

_LATEST = 2.0**53
_SPELLINGS: dict[Unit, tuple[str, ...]] = {
    "epoch": names.EPOCH,
    "step": names.STEP,
    "round": names.ROUND,
    "check": names.CHECK,
}


@dataclass(frozen=True, eq=False)
class Counting:
    """How a log's rows tell the time. It is NaN for a row that does not."""

    unit: Unit
    positions: Vector
    """For each row, the epoch or step that the user knows it by."""
    clock: Vector
    """For each row, its step, or failing that its position."""
    rows: Indices
    """The rows that have a say in the order. Others, such as a closing test, have none."""
    falls: Indices
    """The places in `rows` at which the clock goes back."""
    counted: bool
    """Whether a column gives the positions, or else only the order of the rows."""
    fault: str
    """Why a column that should give them does not."""


@dataclass(frozen=True, eq=False)
class Timeline:
    unit: Unit
    positions: Vector
    clock: Vector
    counts: Mask
    """False for a row that a resumed run replaced, or that has no time."""
    notes: list[str]

    def arrange(self, rows: Indices) -> tuple[Indices, bool]:
        """The places in `rows` that count, in order of time, and whether a time came twice."""
        places = np.flatnonzero(self.counts[rows])
        places = places[np.argsort(self.clock[rows[places]], kind="stable")]
        positions = self.positions[rows[places]]  # they can fall only in rows that had no say
        places = places[positions >= np.maximum.accumulate(positions)]
        is_last = np.diff(self.clock[rows[places]], append=np.inf) > 0
        return places[is_last], not is_last.all()


def find_counting(records: Records, watched: Sequence[str], by_step: bool) -> Counting:
    """The counter for the `watched` columns. It must cover the first of them."""
    used = np.zeros(len(records.lines), np.bool_)
    for column in watched:
        used[records.columns[column].rows] = True
    checks = records.columns[watched[0]].rows
    counters, faults = _counters(records, checks)
    fault = faults[0] if faults and not counters else ""
    whole = {unit: at for unit, at in counters.items() if not np.isnan(at[used]).any()}
    counters = whole or dict(list(counters.items())[:1])
    if not (counted := bool(counters)):
        unit: Unit = "epoch" if records.word == "value" else "row"
        counters = {unit: np.arange(len(used), dtype=np.float64)}

    unit = "step" if by_step and "step" in counters else next(iter(counters))
    clock = counters.get("step", counters[unit])
    if "epoch" in counters and "step" in counters:
        epochs, steps = counters["epoch"], counters["step"]
        if _restarts_each_epoch(epochs[used], steps[used]):
            unit, clock = "epoch", epochs * (np.ptp(steps[used]) + 1) + steps
    rows = np.flatnonzero(used & ~np.isnan(clock))
    # All of training may stand above all of validation. Then no one column ever goes back.
    goes_back = any((np.diff(clock[records.columns[c].rows]) < 0).any() for c in watched)
    falls = np.flatnonzero((np.diff(clock[rows]) < 0) & goes_back) + 1
    return Counting(unit, counters[unit], clock, rows, falls, counted, fault)


def _counters(records: Records, checks: Indices) -> tuple[dict[Unit, Vector], list[str]]:
    """The columns that give each of the `checks` a time, and why the others do not."""
    counters: dict[Unit, Vector] = {}
    faults = []
    for unit, spelt in _SPELLINGS.items():
        found = [column for column in records.columns if names.spelt(column, spelt)]
        values = np.full(len(records.lines), np.nan)
        for column in reversed(found):  # nanoGPT says "iter" for training, and "step" for a check
            values[records.columns[column].rows] = records.columns[column].values
        values[~(np.abs(values) < _LATEST)] = np.nan
        if not (lacking := np.isnan(values[checks])).any():
            counters[unit] = values
        elif found and len(records.columns[found[0]].rows) + len(records.columns[found[0]].fault):
            where = f"{records.word} {records.lines[checks[lacking.argmax()]]}"
            fault = records.columns[found[0]].fault
            faults.append(fault or f"{where} has no usable number as its {found[0]}")
    # A run of one epoch has only its steps to go by. A setting such as "epochs" counts nothing.
    moving = {unit: at for unit, at in counters.items() if len(checks) < 3 or np.ptp(at[checks])}
    return moving, faults


def _restarts_each_epoch(epochs: Vector, steps: Vector) -> bool:
    """Whether "step" is only the batch within an epoch."""
    new_epoch = np.diff(epochs) > 0
    return bool(new_epoch.any() and (np.diff(steps)[new_epoch] <= 0).all())


def fresh_starts(counting: Counting) -> Indices:
    """The rows at which the counter begins again from its first value, as a new run does."""
    clock, falls = counting.clock[counting.rows], counting.falls
    if not len(falls):
        return falls
    # Rows that are merely out of order go back too, but never repeat the first value.
    last_repeat = np.flatnonzero(clock == clock[0])[-1]
    fresh = (clock[falls] <= clock[0]) & (falls <= last_repeat)
    starts: Indices = counting.rows[falls[fresh]]
    return starts


def find_timeline(records: Records, counting: Counting) -> Timeline:
    unit, positions, clock = counting.unit, counting.positions, counting.clock
    rows, falls = counting.rows, counting.falls
    counts, notes = ~np.isnan(clock + positions), []
    if len(falls) > max(2, len(rows) // 5) or len(falls) == len(rows) - 1 > 1:
        notes.append(f"The rows are out of order, so they are sorted by {unit}.")
    elif len(falls):
        # A row is replaced if the run later goes back to its time, or to before it.
        goes_back_to = np.full(len(clock), np.inf)
        goes_back_to[rows[falls] - 1] = clock[rows[falls]]
        counts &= clock < np.minimum.accumulate(goes_back_to[::-1])[::-1]
        at = rows[falls[-1]]
        notes.append(
            f"The run resumed at {unit} {positions[at]:.12g} ({records.word} "
            f"{records.lines[at]}); the later rows count."
        )
    kept = rows[counts[rows]]
    if (np.diff(positions[kept[np.argsort(clock[kept], kind="stable")]]) < 0).any():
        unit, positions = "step", clock  # the epochs began again, but the steps went on
    return Timeline(unit, positions, clock, counts, notes)
