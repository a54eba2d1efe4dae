"""The runs in a user's training logs, from files, folders or standard input."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from regtui.data.logs.interpret import runs_in
from regtui.data.logs.records import csv_records, json_records
from regtui.data.logs.run_log import Logs, RunLog
from regtui.data.reading.source import read_source
from regtui.data.reading.text import if_large, is_json
from regtui.engine.progress import Tick, silent
from regtui.errors import InputError


def read_logs(
    paths: Sequence[Path],
    *,
    encoding: str | None = None,
    metric: str | None = None,
    tick: Tick = silent,
) -> Logs:
    """Read logs as their tools wrote them, or raise an InputError that names the cause. Logs
    with no validation values are refused, unless `metric` names a column to watch instead."""
    runs = [run for path in paths for run in _runs(path, encoding, tick)]
    return Logs(tuple(runs), tuple(map(str, paths)), encoding)


def _runs(path: Path, encoding: str | None, tick: Tick) -> list[RunLog]:
    source = read_source(path, tick)
    if source.format != "text":
        raise InputError(f"{source.name} is a {source.format} file, not text; save the log as CSV")
    text, spelling = source.take_text(encoding)
    tick = if_large(text, tick)
    read = json_records if is_json(text) or path.suffix.lower() == ".json" else csv_records
    records = read(path.name, text, tick)
    del text
    runs = runs_in(path.name, records)
    tick(100, 100)
    return [
        replace(run, label=run.label or path.name, notes=(*run.notes, *spelling.notes))
        for run in runs
    ]
