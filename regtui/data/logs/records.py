"""The numbers in a training log, from CSV or JSON, before any meaning is given to them."""

import json
import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from regtui.data.logs.run_log import Framework
from regtui.data.reading.grid import BETWEEN, Grid, read_grid
from regtui.data.reading.numbers import MISSING, Doubt, ParsedColumn, read_all
from regtui.data.reading.text import MAX_COLUMNS, MAX_ROWS, lines_named, quoted, too_many
from regtui.engine.arrays import Indices, Vector
from regtui.engine.progress import Tick
from regtui.errors import InputError

_NAN = {"nan", "-nan", "+nan"}


@dataclass(frozen=True, eq=False)
class Entries:
    """The filled cells of one column. NaN here was written out; a gap has no entry."""

    rows: Indices
    values: Vector
    note: str = ""
    fault: str = ""
    """Why the column cannot be read, if so."""


@dataclass(frozen=True, eq=False)
class Records:
    columns: dict[str, Entries]
    lines: Indices
    """For each row, its line in a CSV file or its place in a JSON list."""
    word: str
    """What `lines` are called."""
    notes: list[str] = field(default_factory=list)
    framework: Framework | None = None
    """Set by a reader that can tell who wrote the log, where the names alone would not."""
    printed: bool = False
    """Whether this is console output, whose counters are those that the framework shows."""


def _unreadable(fault: str) -> Entries:
    return Entries(np.empty(0, np.intp), np.empty(0), fault=fault)


def csv_records(name: str, text: str, tick: Tick) -> Records:
    grid = read_grid(name, text, tick)
    if len(grid.lines) > 1 and _last_line_is_cut(grid, text):
        grid = grid.without_last_row("is cut short, as by a running job; it does not count")
    columns = {
        grid.names[place]: _entries(grid, place, numbers)
        for place, numbers in enumerate(read_all(grid, tick))
    }
    return Records(columns, grid.lines, "line", grid.notes)


def _last_line_is_cut(grid: Grid, text: str) -> bool:
    """Editors drop the last line feed too, so the cells must show the cut as well."""
    unended = not text[-200:].rstrip(" \t").endswith("\n")
    if grid.short_lines[-1:] == [grid.lines[-1]]:
        return len(grid.short_lines) == 1
    if not unended:
        return False
    *above, last = (cell.strip() for cell in grid.columns[-1].rsplit(BETWEEN, 20)[-20:])
    if not last:
        return all(above)
    if re.fullmatch(r"[-+]|[-+]?[\d.]+[eE][-+]?|\d+\.", last):
        return True
    # Where every other value runs to many digits, one of far fewer has lost its end.
    shortest = min((len(cell) for cell in above if cell[-1:].isdigit()), default=0)
    return last[-1].isdigit() and shortest >= 6 and len(last) <= shortest - 4


def _entries(grid: Grid, place: int, numbers: ParsedColumn | Doubt | None) -> Entries:
    if isinstance(numbers, Doubt):
        return _unreadable(numbers.message(grid, place))
    if numbers and not np.isnan(numbers.values).any():
        return Entries(np.arange(len(grid.lines)), numbers.values)
    cells = [cell.strip().casefold() for cell in grid.columns[place].split(BETWEEN)]
    if numbers is None:
        for row, cell in enumerate(cells):
            if cell not in MISSING and not re.fullmatch(r"[-+]?(nan|inf|[\d.,]+(e.\d+)?)", cell):
                return _unreadable(Doubt(row, "is no number").message(grid, place))
        if not MISSING.union(_NAN).issuperset(cells):
            return _unreadable(f"column {quoted(grid.names[place])} mixes decimal marks")
        numbers = ParsedColumn(np.full(len(cells), np.nan), [])
    written = np.fromiter((cell in _NAN for cell in cells), np.bool_, len(cells))
    rows = np.flatnonzero(written | ~np.isnan(numbers.values))
    strays = [row for row in numbers.strays if not written[row]]
    note = ""
    if strays:
        where = lines_named(grid.lines[strays].tolist())
        note = f"{quoted(cells[strays[0]])} on {where} is no number, so it counts as a gap."
    return Entries(rows, numbers.values[rows], note)


def json_records(name: str, text: str, tick: Tick) -> Records:
    """Keras history (a list for each name) or a list of entries, bare or in a trainer state."""
    data = _parse(name, text, tick)
    if isinstance(data, dict):
        lists = {key.strip().casefold(): value for key, value in data.items()}
        data = lists.get("log_history", lists.get("history", data))
    if isinstance(data, dict):
        return _from_history(name, data)
    if isinstance(data, list) and all(isinstance(row, list) and len(row) == 3 for row in data):
        data = [dict(zip(("Wall time", "Step", "Value"), row, strict=True)) for row in data]
    if isinstance(data, list) and all(isinstance(row, dict) for row in data):
        return _from_entries(name, data, tick)
    raise InputError(f"{name} is JSON, but neither a Keras history nor a Hugging Face state")


def _parse(name: str, text: str, tick: Tick) -> Any:
    longest = max((m[0].count(",") for m in re.finditer(r"\[[^\[\]{]*+", text)), default=0)
    objects = text.count("{")
    if longest >= MAX_ROWS or max(objects, text.count("[")) > MAX_ROWS + MAX_COLUMNS:
        raise too_many(name, MAX_ROWS, "rows")
    done = 0

    def count(entry: dict[str, Any]) -> dict[str, Any]:
        nonlocal done
        if (done := done + 1) % 10_000 == 0:
            tick(50 * done // objects, 100)
        return entry

    if re.match(r"\s*\{.*\}[ \t]*\n\s*\{", text):  # JSON Lines
        text = "[" + re.sub(r"\}(?=[ \t]*\n\s*\{)", "},", text) + "]"
    try:
        return json.loads(text, parse_int=float, object_hook=count)
    except RecursionError:
        raise InputError(f"{name} is JSON nested too deeply to be a training log") from None
    except json.JSONDecodeError as error:
        cut = "; the file may be cut short" if not text.rstrip().endswith(("}", "]")) else ""
        raise InputError(
            f"{name} is not valid JSON at line {error.lineno}, column {error.colno}: "
            f"{error.msg.lower().removesuffix(' at')}{cut}"
        ) from None


def _from_history(name: str, history: dict[str, Any]) -> Records:
    lists = {
        # pandas writes a column as {"0": 0.9, "1": 0.7, …}
        key.strip(): _in_order(values) if isinstance(values, dict) else values
        for key, values in history.items()
        if isinstance(values, list)
        or (isinstance(values, dict) and all(map(str.isdecimal, values)))
    }
    if len(lists) > MAX_COLUMNS:
        raise too_many(name, MAX_COLUMNS, "columns")
    epochs = max(map(len, lists.values()), default=0)
    columns = {}
    for key, values in lists.items():
        # With validation_freq, Keras leaves no gaps: the validation lists are just shorter.
        every = epochs // len(values) if values else 1
        entries = _json_entries(key, [every * k + every - 1 for k in range(len(values))], values)
        if every > 1:
            note = f"{len(values):,} values in {epochs:,} epochs: taken as one every {every:,}."
            entries = replace(entries, note=note)
        columns[key] = entries
    return Records(columns, np.arange(epochs) + 1, "value")


def _in_order(values: dict[str, Any]) -> list[Any]:
    return [values[key] for key in sorted(values, key=lambda key: (len(key), key))]


def _from_entries(name: str, entries: list[dict[str, Any]], tick: Tick) -> Records:
    found: dict[str, tuple[list[int], list[Any]]] = defaultdict(lambda: ([], []))
    for row, entry in enumerate(entries):
        if row % 10_000 == 0:
            tick(50 + 40 * row // len(entries), 100)
        for key, value in entry.items():
            rows, values = found[key.strip()]
            rows.append(row)
            values.append(value)
        if len(found) > MAX_COLUMNS:
            raise too_many(name, MAX_COLUMNS, "columns")
    columns = {key: _json_entries(key, *cells) for key, cells in found.items()}
    return Records(columns, np.arange(len(entries)) + 1, "entry")


def _json_entries(key: str, rows: list[int], values: list[Any]) -> Entries:
    kept, numbers = [], []
    for row, value in zip(rows, values, strict=True):
        if value is None or (isinstance(value, str) and value.strip().lower() in MISSING - _NAN):
            continue
        try:
            numbers.append(float(value))  # a float32 is often saved as a string
        except (TypeError, ValueError):
            shown = quoted(value) if isinstance(value, str) else "a list or an object"
            return _unreadable(f"entry {row + 1} has {shown} as {quoted(key)}, which is no number")
        kept.append(row)
    return Entries(np.array(kept, np.intp), np.array(numbers, np.float64))
