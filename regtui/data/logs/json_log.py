"""The text of a JSON or JSON Lines log, as Python's lists and dicts."""

import json
import re
from typing import Any

from regtui.data.logs import names
from regtui.data.reading.text import MAX_COLUMNS, MAX_ROWS, lines_named, too_many
from regtui.engine.progress import Tick
from regtui.errors import InputError

_MOST_BROKEN_LINES = 10
_TICK_EVERY = 10_000


def parse_json(name: str, text: str, tick: Tick) -> tuple[Any, list[str]]:
    """The data, and notes on lines that were left out. This is the first half of the progress."""
    try:
        if re.match(r"\s*+\{.*\}[ \t]*+\n\s*+\{", text):
            return _lines(name, text, tick)
        data = _document(name, text, tick)
    except RecursionError:
        raise InputError(f"{name} is JSON nested too deeply to be a training log") from None
    except json.JSONDecodeError as error:
        cut = "; the file may be cut short" if not text.rstrip().endswith(("}", "]")) else ""
        raise _invalid(name, error.lineno, error, cut) from None
    return [data] if "\n" not in text.strip() and _is_one_entry(data) else data, []


def _is_one_entry(data: Any) -> bool:
    """A job that has just begun has written one line of JSON Lines."""
    numbers = (
        [key for key in data if isinstance(data[key], float)] if isinstance(data, dict) else []
    )
    return bool(names.first_spelling(numbers, names.COUNTERS) and names.watched(numbers))


def _invalid(name: str, line: int, error: json.JSONDecodeError, more: str = "") -> InputError:
    return InputError(
        f"{name} is not valid JSON at line {line}, column {error.colno}: "
        f"{error.msg.lower().removesuffix(' at')}{more}"
    )


def _check_size(name: str, text: str) -> None:
    """Counting brackets and commas is far quicker than parsing."""
    longest = max((m[0].count(",") for m in re.finditer(r"\[[^\[\]{]*+", text)), default=0)
    if longest >= MAX_ROWS or max(text.count("{"), text.count("[")) > MAX_ROWS + MAX_COLUMNS:
        raise too_many(name, MAX_ROWS, "rows")


def _document(name: str, text: str, tick: Tick) -> Any:
    _check_size(name, text)
    objects, done = text.count("{"), 0

    def count(entry: dict[str, Any]) -> dict[str, Any]:
        nonlocal done
        if (done := done + 1) % _TICK_EVERY == 0:
            tick(50 * done // objects, 100)
        return entry

    return json.loads(text, parse_int=float, object_hook=count)


def _lines(name: str, text: str, tick: Tick) -> tuple[list[Any], list[str]]:
    """A job that is running, or was killed, leaves a line unfinished."""
    if text.count("\n{") >= MAX_ROWS:
        raise too_many(name, MAX_ROWS, "rows")
    keys: dict[str, str] = {}  # every line has the same keys, and one copy of each is enough
    decode = json.JSONDecoder(
        parse_int=float,
        object_pairs_hook=lambda pairs: {keys.setdefault(k, k): v for k, v in pairs},
    ).decode
    entries: list[Any] = []
    broken: list[int] = []
    number, end = 1, 0
    for line in re.finditer(r"\S.*", text):
        number, end = number + text.count("\n", end, line.start()), line.end()
        if len(entries) % _TICK_EVERY == 0:
            tick(50 * end // len(text), 100)
        if len(entries) == MAX_ROWS:
            raise too_many(name, MAX_ROWS, "rows")
        if len(line[0]) > MAX_ROWS:
            _check_size(name, line[0])
        try:
            entries.append(decode(line[0]))
        except json.JSONDecodeError as error:
            broken.append(number)
            if len(broken) > _MOST_BROKEN_LINES or not entries:
                raise _invalid(name, number, error) from None
    if broken == [number] and not text.endswith("\n"):
        return entries, [f"Line {number} is cut short, as by a running job; it does not count."]
    return entries, [f"Skipped broken JSON on {lines_named(broken)}."] if broken else []
