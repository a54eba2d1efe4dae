"""The rows of console output as records: one row for each epoch or step, and only the curves."""

from dataclasses import replace

import numpy as np

from regtui.data.logs import names
from regtui.data.logs.printed.rows import LATE, NEW, PrintedRows
from regtui.data.logs.printed.vocabulary import is_held_out, is_measure
from regtui.data.logs.records import Entries, Records
from regtui.data.reading.text import MAX_COLUMNS, MAX_ROWS, quoted
from regtui.engine.arrays import Indices, Mask, Vector


def as_records(rows: PrintedRows, notes: list[str]) -> Records:
    printed = {
        name: Entries(np.array(column.rows, np.intp), np.array(column.values))
        for name, column in rows.columns.items()
        # The counters' names are taken: "epochs: 50" is a setting.
        if not names.first_spelling([name], (*names.EPOCH, *names.STEP))
    }
    kinds = np.array(rows.kinds)
    checks = _checks(printed, kinds != LATE)
    counters = _counters(np.array(rows.epochs), np.array(rows.steps), checks)
    points, is_last = _points(counters, len(kinds))

    columns = {}
    for name, entries in printed.items():
        kept = points[entries.rows] >= 0
        late = kinds[entries.rows] == LATE
        if is_last[entries.rows[late]].all():
            kept &= ~late
        columns[name] = _one_a_point(entries.rows[kept], entries.values[kept], points, kinds)
    curves = _only_curves(columns, is_last)
    if not any(map(is_held_out, curves)):
        curves |= {name: _no_curve(name, rows) for name in printed if name not in curves}

    if rows.crowded:
        notes = [*notes, f"It has more than {MAX_COLUMNS:,} names; the rarest are left out."]
    if rows.framework == "lightning" and len(checks) == 1 and rows.epochs[checks[0]] > 0:
        notes = [*notes, "Lightning's bar left only its last epoch here; metrics.csv has them all."]
    lines = np.array(rows.lines, np.intp)
    if len(checks) > 1 and not counters:
        notes = [*notes, "No epoch or step was found beside the values, so they count from 0."]
    elif len(checks) > 1 and points[checks[0]] < 0:
        early = f"The check on line {lines[checks[0]]} comes before any counter, and is left out."
        notes = [*notes, f"{early} The others go by the counter printed before them."]
    curves, shown, thinned = _renumbered(curves, points)
    curves = {name: replace(one, note=_doubt(name, rows)) for name, one in curves.items()}
    counted = {name: Entries(np.arange(len(shown)), at[shown]) for name, at in counters.items()}
    return Records(counted | curves, lines[shown], "line", notes + thinned, rows.framework, True)


def _doubt(name: str, rows: PrintedRows) -> str:
    """What had to be assumed about a held-out curve."""
    if not is_held_out(name):
        return ""
    if rows.columns[name].by_batch:
        return "Validation is printed by the batch. The last counts, so it may be noisy."
    if rows.columns[name].lent and names.is_loss(name) and not names.training_losses(rows.columns):
        return "This loss may be training's: it only follows a validation value. See metric."
    return ""


def _checks(printed: dict[str, Entries], in_training: Mask) -> Indices:
    """The rows of the longest held-out curve or, failing that, of the longest curve."""

    def worth(name: str) -> tuple[bool, bool, int]:
        length = len(printed[name].rows)
        return is_held_out(name) and (length > 1 or is_measure(name)), is_measure(name), length

    rows = printed[max(printed, key=worth)].rows if printed else np.empty(0, np.intp)
    return rows[in_training[rows]]


def _counters(epochs: Vector, steps: Vector, checks: Indices) -> dict[str, Vector]:
    """The counters that tell the checks apart. They are negative in a row that has none."""
    if len(checks) > 2 and not np.ptp(epochs[checks]) and not np.ptp(steps[checks]):
        return {}  # no counter, or one that was only mentioned
    counted = checks[(epochs[checks] >= 0) | (steps[checks] >= 0)]
    if not len(counted):
        if max(epochs.max(initial=-1), steps.max(initial=-1)) < 0:
            return {}
        counted = np.flatnonzero((epochs >= 0) | (steps >= 0))
    at, step = epochs[counted], steps[counted]
    shares_epoch = (np.diff(at) == 0) & (np.diff(step) > 0) & (step[:-1] >= 0)
    if (at >= 0).sum() >= (step >= 0).sum() / 2 and not shares_epoch.any():
        # Steps with no epoch belong to the epoch that is printed next.
        known = np.flatnonzero(epochs >= 0)
        following = np.append(epochs[known], -1)[np.searchsorted(known, np.arange(len(epochs)))]
        return {"epoch": np.where(steps >= 0, following, epochs)}
    if ((np.diff(at) > 0) & (np.diff(step) <= 0) & (at[:-1] >= 0)).any():
        return {"epoch": epochs, "step": steps}  # the steps start again in each epoch
    return {"step": steps}


def _points(counters: dict[str, Vector], count: int) -> tuple[Indices, Mask]:
    """For each row, the point in time that it belongs to, or -1; and whether that ends a run."""
    if not counters:
        return np.arange(count), np.arange(count) == count - 1
    times = np.column_stack(list(counters.values()))
    counted = np.flatnonzero((times >= 0).all(axis=1))
    moves = np.diff(times[counted], axis=0, prepend=-1)
    is_new = moves.any(axis=1)
    points = np.full(count, -1)
    points[counted] = np.cumsum(is_new) - 1
    ends_run = np.append(moves[is_new][1:, 0] < 0, True)
    return points, ends_run[points]


def _one_a_point(rows: Indices, values: Vector, points: Indices, kinds: Indices) -> Entries:
    """The last value at each point. Once a check is made, only a new counter can replace it."""
    counts = (kinds[rows] == NEW) | (np.diff(points[rows], prepend=-1) > 0)
    rows, values = rows[counts], values[counts]
    is_last = np.diff(points[rows], append=-1) != 0
    return Entries(rows[is_last], values[is_last])


def _only_curves(columns: dict[str, Entries], is_last: Mask) -> dict[str, Entries]:
    """Without settings, which never change, and what is printed only at the end of a run."""
    columns = {
        name: entries
        for name, entries in columns.items()
        if len(entries.rows) and (is_measure(name) or (entries.values != entries.values[0]).any())
    }
    going = [name for name, entries in columns.items() if not is_last[entries.rows].all()]
    if any(map(is_held_out, going)):
        return {name: columns[name] for name in going}
    # A run's first check may be its last so far, but a lone test is the closing one.
    return {
        name: entries
        for name, entries in columns.items()
        if name in going or not going or "test" not in names.words(name)
    }


def _no_curve(name: str, rows: PrintedRows) -> Entries:
    fault = f"{quoted(name)} is not printed as training goes on, so it makes no curve"
    if rows.framework == "lightning":
        fault += "; give Lightning's metrics.csv instead"
    return Entries(np.empty(0, np.intp), np.empty(0), fault=fault)


def _renumbered(
    curves: dict[str, Entries], points: Indices
) -> tuple[dict[str, Entries], Indices, list[str]]:
    """The curves with a row for each point, the printed row that stands for each, and notes.

    Past MAX_ROWS, the points between the checks are thinned out. No check is ever dropped."""
    row_of = np.full(points.max(initial=-1) + 1, -1)
    is_check = np.zeros(len(row_of), np.bool_)
    for name in sorted(curves, key=is_held_out):
        rows = curves[name].rows
        row_of[points[rows]] = rows
        is_check[points[rows]] = is_held_out(name)
    kept, notes = row_of >= 0, []
    between = np.flatnonzero(kept & ~is_check)
    if kept.sum() > MAX_ROWS and len(between):
        every = -(-len(between) // max(MAX_ROWS - is_check.sum(), 1))
        kept = is_check.copy()
        kept[between[::every]] = True
        notes = [f"It has over {MAX_ROWS:,} rows; between checks, one in {every:,} is kept."]
    numbers = np.cumsum(kept) - 1
    renumbered = {}
    for name, entries in curves.items():
        at = points[entries.rows]
        stay = kept[at]
        renumbered[name] = Entries(numbers[at[stay]], entries.values[stay], fault=entries.fault)
    return renumbered, row_of[kept], notes
