"""The columns in a log that is made of lists and dicts, in each shape that libraries give it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from regtui.data.logs import boosting, names
from regtui.data.logs.run_log import Framework
from regtui.data.reading.text import MAX_COLUMNS, MAX_ROWS, listed, too_many
from regtui.engine.progress import Tick
from regtui.errors import InputError

_WRAPPERS = ("metrics", "logs", "data", "values", "results", "stats", "scalars")


@dataclass
class Gathered:
    """For each name, the rows that have a value, and those values as they were given."""

    columns: dict[str, tuple[Sequence[int], Sequence[Any]]]
    count: int
    word: str
    notes: list[str] = field(default_factory=list)
    framework: Framework | None = None


def gather_log(name: str, data: Any, tick: Tick) -> Gathered:
    if isinstance(data, dict):
        return _from_object(name, {key.strip(): value for key, value in data.items()}, tick)
    if isinstance(data, list) and all(isinstance(row, list) and len(row) == 3 for row in data):
        data = [dict(zip(("Wall time", "Step", "Value"), row, strict=True)) for row in data]
    if not _are_entries(data):
        raise InputError(f"{name} holds no curve: it has no named lists, and no list of entries")
    if _is_history(data[0]) and all(map(_is_history, data)):
        return _from_runs(name, {f"run {k + 1}": history for k, history in enumerate(data)})
    return _from_entries(name, data, tick)


def _are_entries(data: Any) -> bool:
    return isinstance(data, list) and bool(data) and all(isinstance(row, dict) for row in data)


def _is_history(data: Any) -> bool:
    """Whether this holds a whole run, with a list for each of its validation curves."""
    held_out = names.validation_names(data) if isinstance(data, dict) else []
    lists = all(isinstance(data[key], list) and len(data[key]) > 1 for key in held_out)
    return bool(held_out) and lists and not all(map(names.is_side, data))


def _from_object(name: str, data: dict[str, Any], tick: Tick) -> Gathered:
    if (inside := names.first_spelling(data, ["log history"])) is not None:
        found = gather_log(name, data[inside] or {}, tick)
        found.framework = "transformers"
        return found
    if (inside := names.first_spelling(data, ["history"])) is not None:
        return gather_log(name, data[inside], tick)
    if runs := {key: value for key, value in data.items() if _is_history(value)}:
        return _from_runs(name, runs)

    lists = dict(_named_lists(data))
    tables = {key: values for key, values in lists.items() if _are_entries(values)}
    if tables and not names.watched(lists.keys() - tables.keys()):
        if all(map(names.is_side, tables)):
            entries = [row | {"phase": side} for side, rows in tables.items() for row in rows]
            return _from_entries(name, entries, tick)
        return _from_entries(name, max(tables.values(), key=len), tick)
    if not lists:
        has = f"it has {listed(data)}, but no list of values" if data else "it is empty"
        raise InputError(f"{name} holds no curve: {has}")
    found = _from_lists(name, lists)
    if all(isinstance(value, dict) and not _is_indexed(value) for value in data.values()):
        found.framework = boosting.library_of_sets(data)
    return found


def _is_indexed(values: dict[str, Any]) -> bool:
    """pandas writes a column as {"0": 0.9, "1": 0.7, …}."""
    return all(map(str.isdecimal, values))


def _named_lists(data: dict[str, Any]) -> Iterator[tuple[str, list[Any]]]:
    """The lists in an object. Those one level down are named as XGBoost prints them."""
    for key, values in data.items():
        if isinstance(values, list):
            yield key, values
        elif isinstance(values, dict) and _is_indexed(values):
            yield key, [values[row] for row in sorted(values, key=lambda row: (len(row), row))]
        elif isinstance(values, dict):
            for inner, curve in values.items():
                if isinstance(curve, list):
                    yield _nested_name(key, inner, "-"), curve


def _nested_name(outer: str, inner: str, between: str) -> str:
    plain = names.spelt(outer, _WRAPPERS) or names.spelt(inner, names.COUNTERS)
    return inner.strip() if plain else f"{outer}{between}{inner.strip()}"


def _from_lists(name: str, lists: Mapping[str, list[Any]]) -> Gathered:
    """Lists that lie side by side. One of any other length, such as of class names, is no curve."""
    if len(lists) > MAX_COLUMNS:
        raise too_many(name, MAX_COLUMNS, "columns")
    filled = [key for key in lists if lists[key]]
    held_out = names.validation_names(filled)
    twins = names.training_twins(held_out, set(filled) - set(held_out))
    training = next(iter([*twins.values(), *names.training_losses(filled)]), None)
    longest = max(map(len, lists.values()))
    checks = len(lists[min(held_out, key=lambda key: not names.is_loss(key))]) if held_out else 0
    count = len(lists[training]) if training else checks or longest
    if longest > MAX_ROWS:
        raise too_many(name, MAX_ROWS, "rows")
    found = Gathered(dict.fromkeys(lists, ((), ())), count, "value")
    found.columns |= {key: (range(count), lists[key]) for key in lists if len(lists[key]) == count}
    if checks and checks != count:
        _place_checks(found, {key: lists[key] for key in lists if len(lists[key]) == checks})
    return found


def _place_checks(found: Gathered, lists: dict[str, list[Any]]) -> None:
    """With validation_freq, Keras leaves no gaps: the validation lists are just shorter."""
    epochs, checks = found.count, len(next(iter(lists.values())))
    counter = names.first_spelling(found.columns, names.COUNTERS)
    lengths = f"{checks:,} validation values for {epochs:,} of training"
    if counter in lists:  # it counts the checks, so training is what has no positions
        found.columns |= dict.fromkeys(found.columns, ((), ()))
        found.columns |= {key: (range(checks), values) for key, values in lists.items()}
        found.count = checks
        found.notes.append(f"There are {lengths}, so the training curve is left out.")
        return
    first = _first_epoch(found)
    every = np.arange(1, first + epochs + 1)
    fitting = every[(first + epochs) // every - first // every == checks].tolist()
    rows: Sequence[int]
    if len(fitting) == 1:
        rows = range(-(first + 1) % fitting[0], epochs, fitting[0])
        found.notes.append(f"There are {lengths}, which can only be one every {fitting[0]:,}.")
    elif not fitting and checks == epochs - 1:
        rows = range(checks)  # the last epoch is not checked yet
    else:
        rows, found.count = range(epochs, epochs + checks), epochs + checks
        spread = np.arange(1, epochs + 1) * checks / epochs
        found.columns = {
            key: cells for key, cells in found.columns.items() if not names.is_counter(key)
        } | {"check": (range(found.count), [*spread.tolist(), *range(1, checks + 1)])}
        found.notes.append(
            f"There are {lengths}, which does not settle their epochs. So checks are counted "
            "from 1, and training is spread evenly over them."
        )
    found.columns |= {key: (rows, values) for key, values in lists.items()}


def _first_epoch(found: Gathered) -> int:
    """Counting from 0. Only a History that has an initial_epoch starts later."""
    counter = names.first_spelling(found.columns, names.EPOCH)
    first = next(iter(found.columns[counter][1]), 0) if counter else 0
    return int(first) if isinstance(first, int | float) and 1 < first < MAX_ROWS else 0


def _from_runs(name: str, histories: dict[str, dict[str, Any]]) -> Gathered:
    """One history after another, with a column that names the run."""
    columns: dict[str, tuple[list[int], list[Any]]] = {}
    count, notes = 0, []
    for label, history in histories.items():
        run = _from_lists(name, dict(_named_lists(history)))
        run.columns["run"] = range(run.count), [label] * run.count
        for key, (rows, values) in run.columns.items():
            all_rows, all_values = columns.setdefault(key, ([], []))
            all_rows += [count + row for row in rows]
            all_values += values
        count += run.count
        notes += [f"In {label}: {note}" for note in run.notes]
        if len(columns) > MAX_COLUMNS:
            raise too_many(name, MAX_COLUMNS, "columns")
    return Gathered(dict(columns), count, "value", notes)


def _from_entries(name: str, entries: list[dict[str, Any]], tick: Tick) -> Gathered:
    if len(entries) > MAX_ROWS:
        raise too_many(name, MAX_ROWS, "rows")
    columns: dict[str, tuple[list[int], list[Any]]] = {}
    for row, entry in enumerate(entries):
        if row % 10_000 == 0:
            tick(50 + 40 * row // len(entries), 100)
        for key, value in _flattened(entry).items():
            if key not in columns:
                columns[key] = [], []
            rows, values = columns[key]
            rows.append(row)
            values.append(value)
        if len(columns) > MAX_COLUMNS:
            raise too_many(name, MAX_COLUMNS, "columns")
    return Gathered(dict(columns), len(entries), "entry")


def _flattened(entry: dict[str, Any]) -> dict[str, Any]:
    """With {"val": {"loss": 1}} as val/loss. An object that holds no metrics is left out."""
    flat = {}
    for key, value in entry.items():
        if not isinstance(value, dict):
            flat[key.strip()] = value
        elif names.is_side(key) or names.spelt(key, _WRAPPERS) or all(map(names.is_side, value)):
            flat |= {_nested_name(key, inner, "/"): cell for inner, cell in value.items()}
    return flat
