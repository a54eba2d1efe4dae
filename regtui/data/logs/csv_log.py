"""The cells of a log in delimited text, which a program may have written in several sittings."""

import re
from dataclasses import replace
from itertools import pairwise

import numpy as np

from regtui.data.logs import names
from regtui.data.reading.grid import BETWEEN, Grid, read_grid
from regtui.data.reading.text import check_size, lines_named, too_many
from regtui.engine.progress import Tick, silent

_NUMBER = r"([-+]?(?:\d++\.?\d*+(?:e[-+]?\d++)?|nan|inf))"
_WRAPPED = re.compile(
    rf"(?:tf\.Tensor|(?:meta)?tensor|[aA]rray|np\.(?:float|int)\d\d)\(\[*+{_NUMBER}\]*+"
    r"(?:,(?:[^()\n]|\([\d,]{0,9}\)){0,99})?\)"
    rf"|<tf\.Tensor: [^<>\n]{{0,60}}numpy={_NUMBER}>"
    rf"|\[{_NUMBER}\]"
)
_NO_NUMBERS = re.compile(
    r"^(?P<line>(?:[^\d\n]|(?<=[^\W\d]|@)\d[\d.:-]*+){3,9999}+)"
    r"(?=(?:\n[^\d\n]{0,999}+$){0,3}+\n(?P<below>.{1,99999})|\s*+\Z)",
    re.MULTILINE,
)
"""A line whose only digits are parts of names, such as f1 and mAP50-95; and the row below."""
_DIGIT = re.compile(r"\d")
_MOST_HEADERS = 100
_CUT = "is cut short, as by a running job; it does not count"


def unwrapped(text: str) -> str:
    """With tensor(0.5, device='cuda:0'), np.float32(0.5) and [0.5] all as 0.5."""
    if not any(mark in text for mark in ("ensor", "rray(", "np.", "[")):
        return text
    return _WRAPPED.sub(lambda found: found[1] or found[2] or found[3], text)


def log_grid(name: str, text: str, tick: Tick) -> Grid:
    """Every row under its own header, without a last line that is still being written."""
    text, notes = unwrapped(text), []
    last = text[text.rfind("\n") + 1 :]
    if last != text and re.search(r"(?:ensor|rray|float\d\d)\([^)]*\Z", last[-200:]):
        text = text[: -len(last)]
        notes.append(f"Line {text.count(chr(10)) + 1} {_CUT}.")
    starts = _header_changes(name, text)
    if starts and "\n" not in text[starts[-1] :].strip():  # a job that has only written its header
        text = text[: starts.pop()]
    grids, lines_above = [], 0
    for start, end in pairwise([0, *starts, len(text)]):
        section = "\n" * lines_above + text[start:end]
        grids.append(read_grid(name, section, silent if start else tick))
        lines_above += text.count("\n", start, end)
    if len(grids[-1].lines) > 1 and _last_line_is_cut(grids[-1], text):
        grids[-1] = grids[-1].without_last_row(_CUT)
    grid = _stacked(name, grids) if starts else grids[0]
    return replace(grid, notes=[*grid.notes, *notes])


def _cells(line: str, header: str) -> list[str]:
    """A line, split as the header is."""
    mark = next((mark for mark in "\t;|," if mark in header), None)
    return [cell.strip(' "#').casefold() for cell in line.lstrip("# ").split(mark)]


def _header_changes(name: str, text: str) -> list[int]:
    """Where a header stands below rows of numbers, and is not the same as the one before."""
    starts: list[int] = []
    header: list[str] = []
    header_end = 0
    for found in _NO_NUMBERS.finditer(text):
        line = found["line"]
        cells = _cells(line, line)
        if not _names_a_log(cells) or len(_cells(found["below"] or line, line)) != len(cells):
            continue
        if header and cells != header and _DIGIT.search(text, header_end, found.start()):
            if len(starts) == _MOST_HEADERS:
                raise too_many(name, _MOST_HEADERS, "changes of header")
            starts.append(found.start("line"))
        header, header_end = cells, found.end()
    return starts


def _names_a_log(cells: list[str]) -> bool:
    """A remark such as "# resumed at epoch" names no curve."""
    return len(cells) > 1 and bool(names.watched(cells))


def _stacked(name: str, grids: list[Grid]) -> Grid:
    """One grid, in which a column is empty wherever its header lacked it."""
    spellings: dict[str, str] = {}  # Val Loss goes on from val_loss

    def first_spelt(title: str) -> str:
        return spellings.setdefault(" ".join(names.words(title)), title)

    parts = [dict(zip(map(first_spelt, grid.names), grid.columns, strict=True)) for grid in grids]
    titles, lines = list(spellings.values()), np.concatenate([grid.lines for grid in grids])
    check_size(name, len(lines), len(titles))
    empty = [BETWEEN * (len(grid.lines) - 1) for grid in grids]
    columns = [
        BETWEEN.join(part.get(title, gap) for part, gap in zip(parts, empty, strict=True))
        for title in titles
    ]
    changed = lines_named([grid.layout.header_line for grid in grids[1:]])
    notes = [f"The header changes on {changed}.", *(note for grid in grids for note in grid.notes)]
    return Grid(titles, columns, lines, grids[0].delimiter, [], notes)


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
