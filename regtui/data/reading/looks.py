"""What a row looks like, before anything is known about its table."""

import re
import unicodedata
from collections.abc import Sequence

_NUMBER = re.compile(
    r"[-+−(]?[$€£¥₹]?\s?[.,]?\d[\d.,:/'\s-]*+(?:[eE][-+]?\d+)?\s?(?:[%$€£¥₹)]|USD|EUR|GBP|CHF)?"
)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DATE = re.compile(
    rf"(?:\d{{1,4}}[-/.]\d\d?[-/.]|\d\d?[- ]{_MONTH},?[- ]|{_MONTH} \d\d?,? )\d{{1,4}}"
    r"(?:[t ,]+\d\d?:[\d:.]+ ?(?:[ap]m|z|utc|[-+][\d:]+)?)?",
    re.IGNORECASE,
)
_NO_VALUE = re.compile(
    r"|#[A-Z/0]+[!?]|NA|#?N/A|<NA>|[-+]?(?:NAN|INF)|\?|NULL|NONE|[-–—.=]+", re.IGNORECASE
)
_COMMENT = re.compile(r"\s*(?:#(?!N/A|[A-Z/0]+[!?]|\d)|% |// )[#%/ ]*")
_ROWS_LOOKED_AT = 20

Row = Sequence[str]


def is_figure(cell: str) -> bool:
    """Whether a cell looks like a number or a date."""
    if len(cell) >= 200:
        return False
    return bool(_NUMBER.fullmatch(unicodedata.normalize("NFKC", cell).strip())) or is_date(cell)


def is_date(cell: str) -> bool:
    return len(cell) < 200 and bool(_DATE.fullmatch(cell.strip()))


def is_word(cell: str) -> bool:
    """Whether a cell is neither a figure nor a way to write that there is none."""
    return not (is_figure(cell) or _NO_VALUE.fullmatch(cell.strip()))


def has_figure(row: Row) -> bool:
    return any(map(is_figure, row))


def filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def extent(row: Row) -> int:
    """How many cells a row has, up to its last filled one."""
    return next((k for k in range(len(row), 0, -1) if row[k - 1].strip()), 0)


def cells_at(row: Row, places: Sequence[int]) -> list[str]:
    return [row[place].strip() for place in places if place < len(row)]


def figure_columns(rows: Sequence[Row]) -> list[int]:
    """The places at which most of these rows have a figure."""
    rows = rows[:_ROWS_LOOKED_AT]
    return [
        place
        for place in range(max(map(len, rows), default=0))
        if 2 * sum(has_figure(row[place : place + 1]) for row in rows) > len(rows)
    ]


def is_comment(row: Row) -> bool:
    return bool(_COMMENT.match(row[0] + " "))


def marked_names(row: Row, data: Sequence[Row]) -> list[str]:
    """The names in a line such as `# x y` or `Data: x y`, if it has one for each column of `data`.

    numpy.savetxt writes its header as it is given, so its separator may not be that of the rows.
    """
    first, *rest = cells = list(row[: extent(row)])
    if not (marker := _COMMENT.match(first + " ") or re.fullmatch(r"\w+:", first)):
        return []
    width = max(map(extent, data[:_ROWS_LOOKED_AT]))
    unmarked = first[marker.end() :].strip()
    counts_rows = all(other[0].strip().isdecimal() for other in data[:_ROWS_LOOKED_AT])
    is_name = unmarked.startswith("of ") or first.startswith("% ") if unmarked else counts_rows
    if len(cells) == width and is_name:
        return cells  # `#` above row numbers, `# of rooms` and `% fat` are names
    cells = [unmarked] * bool(unmarked) + rest
    for names in (cells, re.split(r"\s*[,;\t|]\s*", " ".join(cells)), " ".join(cells).split()):
        if len(names) == width > 2 * sum(map(is_figure, names)):
            return [name.rstrip(",;") for name in names]
    return []
