"""Logs as a Python program hands them over.

No library is imported for this. Its objects are known by what they can do.
"""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from regtui.data.logs import names
from regtui.data.logs.interpret import runs_in, why_no_validation
from regtui.data.logs.read import read_logs
from regtui.data.logs.records import Entries, Records, records_of
from regtui.data.logs.run_log import Logs, RunLog
from regtui.data.logs.shapes import Gathered, gather_log
from regtui.data.reading.text import check_size
from regtui.data.tables.frames import named_columns
from regtui.engine.progress import silent
from regtui.errors import InputError

_DEEPEST = 6


def as_logs(logs: Sequence[Any], metric: str | None) -> Logs:
    """Each log is a path, a DataFrame, a mapping of curves, a list of entries or a History."""
    logs = [each for log in logs for each in (log if _are_logs(log) else [log])]
    paths = [Path(os.fsdecode(log)).expanduser() for log in logs if _is_path(log)]
    files = read_logs(paths, metric=metric) if paths else Logs(())
    if len(paths) == len(logs):
        return files
    runs: list[RunLog] = []
    for number, log in enumerate(logs, 1):
        if not _is_path(log):
            runs += _runs(log, f"run {number}", len(logs) == 1, metric)
        elif not any(map(_is_path, logs[: number - 1])):
            runs += files.runs
    taken: set[str] = set()
    for place, run in enumerate(runs):
        if run.label in taken:
            runs[place] = replace(run, label=f"{run.label} ({place + 1})")
        taken.add(run.label)
    return replace(files, runs=tuple(runs), newer=None)


def _is_path(log: object) -> bool:
    return isinstance(log, str | os.PathLike)


def _is_frame(log: object) -> bool:
    return hasattr(log, "get_columns") or (hasattr(log, "columns") and hasattr(log, "iloc"))


def _is_history(log: object) -> bool:
    return isinstance(getattr(log, "history", None), Mapping)


def _are_logs(log: object) -> bool:
    whole = log if isinstance(log, list | tuple) else ()
    return bool(whole) and all(_is_path(one) or _is_frame(one) or _is_history(one) for one in whole)


def _runs(log: Any, label: str, alone: bool, metric: str | None) -> list[RunLog]:
    name = "the log" if alone else label
    runs = runs_in(name, _records(name, log))
    if metric is None and not any(run.has_validation for run in runs):
        raise InputError(why_no_validation(name, runs).replace("--metric NAME", "metric=NAME"))
    before = "" if alone else f"{label} "
    return [replace(run, label=before + run.label if run.label else label) for run in runs]


def _records(name: str, log: Any) -> Records:
    if _is_frame(log):
        check_size(name, *log.shape)
        columns = {
            title.strip(): (range(len(log)), _plain(v)) for title, v in named_columns(log, name)
        }
        return _without_gaps(records_of(Gathered(dict(columns), len(log), "row")))
    if not (_is_history(log) or isinstance(log, Mapping | list | tuple)):
        raise InputError(
            f"{name} must be a path, a DataFrame, a mapping of curves, a list of dicts or a Keras "
            f"History, not {type(log).__name__}"
        )
    data = _plain(log)
    if isinstance(data, list) and not all(isinstance(entry, dict) for entry in data):
        raise InputError(f'{name} is a list without names; give one as in {{"val_loss": values}}')
    records = records_of(gather_log(name, data, silent))
    return replace(records, framework="keras") if _is_history(log) else records


def _plain(value: Any, depth: int = 0) -> Any:
    """As JSON would hold it: tensors and arrays become numbers and lists."""
    if isinstance(value, float | str) or value is None or depth > _DEEPEST:
        return value
    if _is_history(value):  # it knows its epochs, which start later after an initial_epoch
        epochs = {"epoch": value.epoch} if getattr(value, "epoch", None) else {}
        value = epochs | dict(value.history)
    if isinstance(value, Mapping):
        return {str(key): _plain(inner, depth + 1) for key, inner in value.items()}
    if isinstance(value, list | tuple | range):
        return [_plain(inner, depth + 1) for inner in value]
    for method in ("tolist", "to_list", "numpy"):
        if callable(getattr(value, method, None)) and not isinstance(value, type):
            return _plain(getattr(value, method)(), depth + 1)
    return None if type(value).__name__ == "NAType" else value


def _without_gaps(records: Records) -> Records:
    """A DataFrame has NaN for an empty cell, too. Only where validation fills row after row can
    a later NaN have been logged, by a run that diverged."""
    known = {name: ~np.isnan(entries.values) for name, entries in records.columns.items()}
    strides = [np.diff(np.flatnonzero(known[name])) for name in names.validation_names(known)]
    dense = any(len(each) and (each == 1).mean() > 0.9 for each in strides)
    columns = {}
    for name, entries in records.columns.items():
        kept = np.logical_or.accumulate(known[name]) if dense else known[name]
        columns[name] = Entries(entries.rows[kept], entries.values[kept], fault=entries.fault)
    return replace(records, columns=columns)
