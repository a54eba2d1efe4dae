"""What CatBoost leaves in catboost_info: one JSON file, and a table for each side."""

import json
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Literal

import numpy as np

from regtui.data.logs.interpret import runs_in
from regtui.data.logs.names import first_spelling
from regtui.data.logs.records import Entries, Records, csv_records
from regtui.data.logs.run_log import Curve, RunLog
from regtui.engine.arrays import Vector
from regtui.engine.progress import silent
from regtui.errors import InputError

JSON_FILE = "catboost_training.json"
TABLES = {"test_error.tsv": "val", "learn_error.tsv": "train"}
_DIRECTIONS: dict[str, Literal["min", "max"]] = {"Min": "min", "Max": "max"}

_Curves = dict[tuple[str, str], tuple[Vector, Vector]]
"""The iterations and values, for each side and metric."""


def is_training_json(text: str) -> bool:
    return bool(re.match(r'\s*\{\s*"(meta|iterations)"\s*:', text)) and '"learn_metrics"' in text


def json_runs(name: str, text: str) -> list[RunLog]:
    """Of several evaluation sets, CatBoost stops by the last."""
    try:
        data = _parsed(text)
        meta, curves = data["meta"], {}
        for side, kind in (("val", "test"), ("train", "learn")):
            for place, metric in enumerate(meta[f"{kind}_metrics"] if meta[f"{kind}_sets"] else ()):
                points = _points(data["iterations"], meta[f"{kind}_sets"][-1], place)
                curves[side, str(metric["name"])] = points
        better = {m["name"]: _DIRECTIONS.get(m["best_value"]) for m in meta["test_metrics"]}
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
        raise InputError(f"{name} starts as CatBoost's {JSON_FILE} does, but is damaged") from None
    return _runs(name, curves, better)


def _parsed(text: str) -> Any:
    """The list is closed again after each iteration, so a running job may have left it open."""
    try:
        return json.loads(text)
    except json.JSONDecodeError:
        return json.loads(text[: text.rfind("},\n") + 1] + "]}")


def _points(iterations: list[dict[str, Any]], rows: str, place: int) -> tuple[Vector, Vector]:
    pairs = [
        (float(entry["iteration"]), float(entry[rows][place]))
        for entry in iterations
        if entry.get(rows, [])[place:]
    ]
    steps, values = np.array(pairs).reshape(-1, 2).T
    return steps, values


def table_runs(name: str, texts: Mapping[str, str]) -> list[RunLog]:
    """The run whose tables, by their sides, hold these texts."""
    curves = {}
    for side, text in texts.items():
        records = csv_records(name, text, silent)
        columns = dict(records.columns)
        counter = columns.pop(first_spelling(columns, ["iter"]) or "", None)
        if counter is None or len(counter.rows) < len(records.lines):
            raise InputError(f"{name} is named as CatBoost's table is, but lacks its iter column")
        for metric, entries in columns.items():
            if not re.search(r":\d+$", metric):  # an evaluation set other than the last
                curves[side, metric] = counter.values[entries.rows], entries.values
    return _runs(name, curves, {})


def _runs(
    name: str, curves: _Curves, better: Mapping[str, Literal["min", "max"] | None]
) -> list[RunLog]:
    """The metrics keep CatBoost's names and order, since it stops by the first."""
    steps = np.unique(np.concatenate([[], *(steps for steps, _ in curves.values())]))
    if not len(steps):
        raise InputError(f"{name} holds no iteration yet")
    columns = {"iteration": Entries(np.arange(len(steps)), steps)}
    for (side, metric), (at, values) in curves.items():
        columns[f"{side} {metric}"] = Entries(np.searchsorted(steps, at), values)
    records = Records(columns, np.arange(len(steps)) + 1, "entry", framework="catboost")
    run = runs_in(name, records)[-1]
    order = list(columns)
    metrics = []
    for found in sorted(run.metrics, key=lambda m: (not m.held_out, order.index(m.name))):
        known = better.get(found.name.removeprefix("val "))
        metrics.append(
            replace(
                found,
                validation=_renamed(found.validation),
                training=found.training and _renamed(found.training),
                direction=known or found.direction,
                guess="" if known else found.guess,
                notes=(),
                monitor="",
            )
        )
    loss = run.training_loss and _renamed(run.training_loss)
    return [replace(run, metrics=tuple(metrics), training_loss=loss)]


def _renamed(curve: Curve) -> Curve:
    side, metric = curve.name.split(" ", 1)
    return replace(curve, name=metric if side == "val" else f"learn {metric}")
