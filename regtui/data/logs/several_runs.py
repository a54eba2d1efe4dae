"""The runs that share one file: a column tells them apart, or their counter starts again."""

from dataclasses import replace

import numpy as np

from regtui.data.logs import names
from regtui.data.logs.records import MAX_RUNS, Categories, Entries, Records
from regtui.data.logs.timeline import Counting, find_counting, fresh_starts
from regtui.data.reading.text import quoted, too_many
from regtui.engine.arrays import Indices
from regtui.errors import InputError

_RUN = {"run", "model", "fold", "seed", "trial", "experiment", "exp", "name", "variant", "config"}
_MOST_CURVES = 100_000


def split_runs(name: str, records: Records) -> list[tuple[str, Records]]:
    """Each run's label and rows. The label of a lone run is empty."""
    if not (watched := watched_columns(records)):
        return [("", records)]
    labelled = _by_columns(name, records, watched)
    runs = []
    for label, part in labelled:
        stages = _by_fresh_starts(name, part)
        for number, stage in enumerate(stages, 1):
            numbered = f"{label} ({number})" if label else f"run {number}"
            runs.append((numbered if len(stages) > 1 else label, stage))
        _check_count(name, len(runs), records)
    return runs


def watched_columns(records: Records) -> list[str]:
    """The columns whose order is the order of the run. Failing better, it is the fullest."""
    filled = [name for name, entries in records.columns.items() if len(entries.rows)]
    measures = [name for name in filled if not names.is_counter(name)]
    fullest = sorted(measures, key=lambda name: -len(records.columns[name].rows))[:1]
    watched = names.watched(measures)
    others = sorted(set(measures) - set(watched))
    twins = names.training_twins(watched, others)
    return [*watched, *twins.values()] or fullest


def _check_count(name: str, runs: int, records: Records) -> None:
    if runs > MAX_RUNS:
        raise too_many(name, MAX_RUNS, "runs")
    if runs * len(records.columns) > _MOST_CURVES:
        raise too_many(name, _MOST_CURVES, "curves, which are runs × columns")


def _by_fresh_starts(name: str, records: Records) -> list[Records]:
    watched = watched_columns(records)
    starts = fresh_starts(find_counting(records, watched, False)) if watched else ()
    if not len(starts):
        return [records]
    _check_count(name, len(starts) + 1, records)
    return _parts(records, np.searchsorted(starts, np.arange(len(records.lines)), "right"))


def _by_columns(name: str, records: Records, watched: list[str]) -> list[tuple[str, Records]]:
    """Several columns, such as model and seed, may be needed to tell the runs apart."""
    counting = find_counting(records, watched, False)
    checks = records.columns[watched[0]].rows
    labels, codes, used = [""], np.zeros(len(records.lines), np.intp), []
    for column in sorted(records.columns, key=lambda column: not _names_runs(column)):
        if column in watched or not (found := _as_runs(name, records, column, counting, checks)):
            continue
        pairs, finer = _in_order_of_appearance(codes * len(found.words) + found.codes)
        if len(pairs) > len(labels):
            _check_count(name, len(pairs), records)
            both = (divmod(pair, len(found.words)) for pair in pairs.tolist())
            labels = [f"{labels[old]} {found.words[new]}".strip() for old, new in both]
            codes = finer
            used.append(column)
    if not used:
        return [("", records)]
    columns = {key: entries for key, entries in records.columns.items() if key not in used}
    return list(zip(labels, _parts(replace(records, columns=columns), codes), strict=True))


def _names_runs(column: str) -> bool:
    said = names.words(column)
    return bool(said) and said[0] in _RUN and set(said[1:]) <= {"id", "name", "number", "uuid"}


def _as_runs(
    name: str, records: Records, column: str, counting: Counting, checks: Indices
) -> Categories | None:
    """The run of each row, if this column is one that tells runs apart."""
    named, clock = _names_runs(column), counting.clock[checks]
    at_start = clock == clock.min()
    if not named and (at_start.sum() < 2 or names.is_counter(column) or names.direction(column)):
        return None
    found = records.texts.get(column) or _numbers_as_words(records, column)
    if found is None or (codes := found.codes[checks]).min() < 0:
        return None
    count = len(np.unique(codes))
    if count < 2 or (records.printed and found.codes.min() < 0):
        return None
    if named and count == len(checks) > 2 and not counting.counted:
        raise InputError(
            f"{name} holds no curve: it has one row for each {quoted(column)}, not for each epoch"
        )
    start_together = len(np.unique(codes[at_start])) == count
    # A batch number has a value for each row of an epoch; a setting such as lr stays for a run.
    in_blocks = column in records.texts or np.count_nonzero(np.diff(codes)) < count
    signs = start_together, 2 * count <= len(checks)
    if not (any(signs) if named else all(signs) and in_blocks):
        return None
    # A row that names no run belongs to the last one named.
    last_named = np.maximum.accumulate(np.where(found.codes < 0, 0, np.arange(len(found.codes))))
    filled = found.codes[last_named]
    return Categories(np.where(filled < 0, codes[0], filled), found.words)


def _numbers_as_words(records: Records, column: str) -> Categories | None:
    entries = records.columns[column]
    if len(entries.rows) == 0 or not np.isfinite(entries.values).all():
        return None
    values, places = np.unique(entries.values, return_inverse=True)
    if len(values) > MAX_RUNS:
        return None
    codes = np.full(len(records.lines), -1)
    codes[entries.rows] = places
    return Categories(codes, [f"{column} {value:.15g}" for value in values])


def _in_order_of_appearance(codes: Indices) -> tuple[Indices, Indices]:
    """The distinct codes, and for each row the place of its own among them."""
    distinct, first, places = np.unique(codes, return_index=True, return_inverse=True)
    order = np.argsort(first)
    return distinct[order], np.argsort(order)[places]


def _parts(records: Records, codes: Indices) -> list[Records]:
    """The records of the rows with code 0, of those with code 1, and so on."""
    count = int(codes.max()) + 1

    def grouped(rows: Indices) -> list[Indices]:
        ends = np.cumsum(np.bincount(codes[rows], minlength=count))[:-1]
        return np.split(np.argsort(codes[rows], kind="stable"), ends)

    groups = grouped(np.arange(len(codes)))
    renumbered = np.empty(len(codes), np.intp)
    for rows in groups:
        renumbered[rows] = np.arange(len(rows))
    columns: list[dict[str, Entries]] = [{} for _ in groups]
    for name, entries in records.columns.items():
        for part, places in zip(columns, grouped(entries.rows), strict=True):
            rows, values = renumbered[entries.rows[places]], entries.values[places]
            part[name] = replace(entries, rows=rows, values=values)
    return [
        replace(records, columns=part, lines=records.lines[rows], texts={})
        for part, rows in zip(columns, groups, strict=True)
    ]
