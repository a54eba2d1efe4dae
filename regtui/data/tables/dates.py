"""Cells as dates, in days since 1970."""

import re
from datetime import UTC, datetime, timedelta
from functools import cache, partial

import numpy as np

from regtui.data.reading.numbers import Doubt, ParsedColumn, read_cells

_MONTH_NAMES = (
    "january february march april may june july august september october november december"
)
_MONTHS = {
    name[:length]: number
    for number, name in enumerate(_MONTH_NAMES.split(), 1)
    for length in (3, 4, 9)
}
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_CLOCK = (
    r"(?:(?:t|,? +)(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d(?:[.,]\d+)?))?"
    r" ?(?P<half>[ap]m)? ?(?:z|utc|gmt)?(?:(?P<sign>[-+])(?P<zone>\d\d):?(?P<zone_minute>\d\d)?)?)?"
)
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_NAME = r"(?P<month>[a-z]{3,9})\.?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
_FORMS = [
    re.compile(_WEEKDAY + form + _CLOCK, re.ASCII)
    for form in (
        r"(?P<year>\d{4})[-/.](?P<month>\d\d?|[a-z]{3})[-/.](?P<day>\d\d?)",
        r"(?P<either>\d\d?)[-/](?P<other>\d\d?)[-/]" + _YEAR,
        r"(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?(?P<year>\d{4})",
        r"(?P<day>\d\d)\.(?P<month>\d\d)\.(?P<year>\d\d)",
        _DAY + r"\.?[- /]?" + _NAME + r",?[- /]?" + _YEAR,
        _NAME + r"[- ]" + _DAY + r"(?:, ?|[- ])" + _YEAR,
        r"(?P<year>\d{4})-(?P<month>\d\d)",
        _NAME + r"[- ](?P<year>\d{4})",
    )
]
_EITHER_ORDER = re.compile(r"\D*+\d\d?[-/]\d\d?[-/]")
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def read_dates(cells: list[str]) -> ParsedColumn | Doubt | None:
    """The dates in a column, or None if it holds none. One 13th settles 01/02 for them all."""
    day_first = _read(cells, day_first=True)
    if not any(map(_EITHER_ORDER.match, set(cells))):
        return day_first
    month_first = _read(cells, day_first=False)
    if day_first is None and month_first is None:
        return _mixed(cells)
    if day_first is None or month_first is None:
        return day_first or month_first
    if len(day_first.strays) != len(month_first.strays):
        return min(day_first, month_first, key=lambda reading: len(reading.strays))
    differ = np.nan_to_num(day_first.values) != np.nan_to_num(month_first.values)
    if not differ.any():
        return day_first
    why = "can have the day or the month first; write dates as year-month-day"
    return Doubt(int(differ.argmax()), why)


def _mixed(cells: list[str]) -> Doubt | None:
    """Where each cell is a date, but some have the day first and some the month."""
    either = read_cells(cells, lambda cell: _days(cell, True) or _days(cell, False))
    if either is None:
        return None
    row = next(k for k in np.flatnonzero(~np.isnan(either.values)) if _days(cells[k], True) is None)
    return Doubt(int(row), "has the month first, unlike others; write dates as year-month-day")


def _read(cells: list[str], day_first: bool) -> ParsedColumn | None:
    return read_cells(cells, cache(partial(_days, day_first=day_first)))


def _days(cell: str, day_first: bool) -> float | None:
    if not 6 <= len(cell := cell.strip()) <= 60:
        return None
    try:
        moment = datetime.fromisoformat(cell)
    except ValueError:
        try:
            moment = _spelled(cell.lower().replace("\u202f", " "), day_first)
        except (ValueError, OverflowError):
            return None
    return (moment.replace(tzinfo=moment.tzinfo or UTC) - _EPOCH) / timedelta(days=1)


def _spelled(cell: str, day_first: bool) -> datetime:
    match = next(filter(None, (form.fullmatch(cell) for form in _FORMS)), None)
    if match is None:
        raise ValueError(cell)
    part = {name: text for name, text in match.groupdict().items() if text}
    if "either" in part:
        first, second = part["either"], part["other"]
        part["day"], part["month"] = (first, second) if day_first else (second, first)
    year = int(part["year"])
    if len(part["year"]) == 2:
        year += 2000 if year < 69 else 1900  # the POSIX rule
    hour = int(part.get("hour", 0))
    if "half" in part:
        hour = hour % 12 + (12 if part["half"] == "pm" else 0)
    month = _MONTHS.get(part["month"]) or int(part["month"])
    moment = datetime(year, month, int(part.get("day", 1)), hour, int(part.get("minute", 0)))
    ahead = timedelta(hours=int(part.get("zone", 0)), minutes=int(part.get("zone_minute", 0)))
    seconds = timedelta(seconds=float(part.get("second", "0").replace(",", ".")))
    return moment + seconds + (ahead if part.get("sign") == "-" else -ahead)
