"""What pandas must do to a column of text to get the values that regtui read from it."""

import re
import unicodedata
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import product

import numpy as np

from regtui.data.reading.grid import BETWEEN
from regtui.data.reading.numbers import MONEY
from regtui.data.tables.cells import ReadColumn

CELLS = "\0"
"""Stands for the column in the steps of a `Conversion`. No cell holds it."""

_MOST_LISTED = 10
_DAYS = [
    *("%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%Y-%b-%d", "%Y-%m", "%Y/%b/%d"),
    *(
        f"{a}{s}{b}{s}{year}"
        for a, b in (("%d", "%m"), ("%m", "%d"))
        for s in "/-."
        for year in ("%y", "%Y")
    ),
    *(
        f"%d{s}{month}{s}{year}"
        for month in ("%b", "%B")
        for s in ("-", " ", "/", "")
        for year in ("%y", "%Y")
    ),
    *(f"{month}{rest}" for month in ("%b", "%B") for rest in (" %d, %Y", " %d %Y", " %Y", "-%Y")),
    "%d. %m. %Y",
]
_CLOCKS = ["", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p", " %H:%M:%S.%f"]
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[-+][\d:]+)?)?")
_ZONE = re.compile(r":\d\d(?:\.\d+)? ?(?:[ap]m ?)?(?:z|utc|gmt|[-+]\d)", re.IGNORECASE)
_SHAPE = str.maketrans("123456789", "0" * 9)
_MOST_SHAPES = 200
_READ_AS_VALUES = re.compile(
    r"\s*(?:true|false|[-+]?inf(?:inity)?|[-+]?[\d.,]+(?:e[-+]?\d+)?)?\s*", re.I
)


@dataclass(frozen=True)
class Conversion:
    gaps: frozenset[str]
    """The spellings of its missing cells."""
    words: frozenset[str] = frozenset()
    """The spellings that must not be taken for missing."""
    steps: tuple[str, ...] = ()
    """Expressions in CELLS, each of which gives the next one its CELLS."""
    as_text: bool = False
    """Whether pandas must be kept from guessing the column's type."""


def conversion(read: ReadColumn, decimal: str | None) -> Conversion:
    """`decimal` is the mark with which pandas reads plain numbers, or None if it reads none."""
    column = read.column
    missing = np.isnan(column.values)
    if column.kind == "number" and not missing.any() and not read.mark:
        plain = decimal == "." or (decimal == "," and "." not in read.text)
        if plain and read.text.isascii():
            return Conversion(frozenset())
    cells = read.text.split(BETWEEN)
    gaps = frozenset(cells[row] for row in np.flatnonzero(missing).tolist())
    value_of = dict(zip(cells, column.values.tolist(), strict=True))
    for gap in gaps:
        del value_of[gap]
    if column.kind == "word":
        steps = _word_steps({cell: column.words[int(place)] for cell, place in value_of.items()})
        guessable = all(map(_READ_AS_VALUES.fullmatch, value_of)) and bool(value_of)
        return Conversion(gaps, frozenset(value_of), steps, guessable or bool(steps))
    # Too many stray words to list are left for pandas to fail on.
    unlisted = len(gaps) > _MOST_LISTED
    gaps = frozenset({""} & gaps) if unlisted else gaps
    errors = ", errors='coerce'" * unlisted
    if column.kind == "date":
        return Conversion(gaps, steps=_date_steps(value_of, errors))
    text = "\n".join(value_of)
    odd = re.search(rf"[^-+0-9eE\n {decimal}]|[0-9.,] +[0-9]|- |-$", text, re.MULTILINE)
    other_mark = read.mark not in ("", decimal) and str(decimal) in text
    if decimal and not (odd or other_mark or unlisted):
        return Conversion(gaps)
    steps = (*_undressing(text, read.mark or "."), f"pd.to_numeric({CELLS}{errors})")
    return Conversion(gaps, steps=steps, as_text=True)


def _word_steps(word_of: dict[str, str]) -> tuple[str, ...]:
    steps = [f"{CELLS}.str.strip()"] * any(cell != cell.strip() for cell in word_of)
    if slips := {cell.strip(): word for cell, word in word_of.items() if cell.strip() != word}:
        steps.append(f"{CELLS}.replace({slips!r})")
    return tuple(steps)


def _undressing(text: str, mark: str) -> list[str]:
    """The replacements that leave plain numbers, of those that this text needs."""
    steps = []
    if re.search("[\uff01-\uff5e\u2009\u202f\xa0]", text):
        steps.append(f"{CELLS}.str.normalize('NFKC')")
        text = unicodedata.normalize("NFKC", text)
    thousands = "," if mark == "." else "."
    symbols = sorted(
        set(re.findall(rf"{MONEY}|[{thousands}'’ \t]", text)), key=lambda s: (-len(s), s)
    )
    for pattern, plain in (
        ("|".join(map(re.escape, symbols)), ""),
        ("[−–]", "-"),
        (",", "."),
        (r"^[-+]?\(-?(.*)\)$", r"-\1"),
        (r"^(.*)-(%?)$", r"-\1\2"),
        ("%", "e-2"),
    ):
        if pattern and (undressed := re.sub(pattern, plain, text, flags=re.MULTILINE)) != text:
            regex = ", regex=True" * (re.escape(pattern) != pattern)
            steps.append(f"{CELLS}.str.replace({pattern!r}, {plain!r}{regex})")
            text = undressed
    return steps


def _date_steps(days_of: dict[str, float], errors: str) -> tuple[str, ...]:
    steps = [f"{CELLS}.str.strip()"] * any(cell != cell.strip() for cell in days_of)
    formats = _date_formats(days_of)
    zoned = any(
        _ZONE.search(cell) for cell in set(BETWEEN.join(days_of).translate(_SHAPE).split(BETWEEN))
    )
    options = ", utc=True" * zoned + (", errors='coerce'" if formats[1:] else errors)
    first, *others = (f"pd.to_datetime({CELLS}, {each}{options})" for each in formats)
    parsed = first + "".join(f".combine_first({other})" for other in others)
    return (*steps, parsed + ".dt.tz_localize(None)" * zoned)


def _date_formats(days_of: dict[str, float]) -> list[str]:
    """Arguments of to_datetime that between them read every cell. One cell of a shape is tried."""
    samples: dict[str, str] = {}
    for cell, shape in zip(
        days_of, BETWEEN.join(days_of).translate(_SHAPE).split(BETWEEN), strict=True
    ):
        # 01/01 cannot show whether the day comes first.
        if shape not in samples or _either_way(days_of[samples[shape]]):
            samples[shape] = cell
    patterns = [day + clock for clock, day in product(_CLOCKS, _DAYS)]
    patterns += [f"{weekday} {day}" for weekday in ("%a,", "%A,", "%a") for day in _DAYS]
    found: list[str] = []
    guesses: list[str] = []
    iso = False
    for cell in sorted(samples.values(), key=lambda cell: _either_way(days_of[cell]))[
        :_MOST_SHAPES
    ]:
        days, cell = days_of[cell], cell.strip()
        if _ISO.fullmatch(cell):
            iso = True
        elif pattern := next((p for p in (*found, *patterns) if _reads(p, cell, days)), None):
            found += [pattern] * (pattern not in found)
        else:
            first = re.match(r"\D*(\d\d?)\D", cell)
            day_first = first and int(first[1]) == _moment(days).day and not _either_way(days)
            guesses.append("format='mixed'" + ", dayfirst=True" * bool(day_first))
    return [*["format='ISO8601'"] * iso, *(f"format={p!r}" for p in found), *guesses[:1]]


def _moment(days: float) -> datetime:
    return datetime(1970, 1, 1) + timedelta(days=min(max(days, -719_000), 2_932_000))


def _either_way(days: float) -> bool:
    moment = _moment(days)
    return moment.day == moment.month


def _reads(pattern: str, cell: str, days: float) -> bool:
    try:
        return abs(datetime.strptime(cell, pattern) - _moment(days)) < timedelta(seconds=1)
    except ValueError:
        return False
