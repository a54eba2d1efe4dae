"""Whether a text file is console output, or a table or JSON, which have readers of their own."""

import re

from regtui.data.logs.printed.lines import ESCAPE
from regtui.data.logs.printed.tables import Tables
from regtui.data.logs.printed.vocabulary import is_measure
from regtui.data.logs.printed.wording import read_line
from regtui.data.reading.text import is_json

_LOOKED_AT = 2**16
_FIGURE = re.compile(
    r"""[ "']*+ (?:tensor\()? [-+−]? (?: [.,]?\d[\d.,]*+ (?:e[-+]?\d++)? | nan | inf ) [%)"' ]*+""",
    re.VERBOSE | re.IGNORECASE,
)
_SEPARATOR = re.compile(r"[,;\t]")
_MOST_REMARKS = 3
"""The lines of other text that a plain table may have: a title, its names, a footer."""


def is_console(start: str) -> bool:
    """Whether text that starts like this is console output, rather than a table or JSON."""
    start = start[:_LOOKED_AT]
    lines = [line.strip() for line in re.split(r"[\r\n]", start) if line.strip()]
    if is_json(start):
        one_a_line = lines[0].startswith("{") and lines[0].endswith("}")
        return one_a_line and not all(line[0] in "{}[]" for line in lines)
    lines = [ESCAPE.sub("", line) for line in lines if not line.startswith("#")]
    rows = list(filter(_is_row, lines))
    remarks = [line for line in lines if not _is_row(line) and not _is_cells(line)]
    if not rows:
        return bool(remarks)
    if ESCAPE.search(start) and "," not in rows[0]:  # a printed table, in colour
        return True
    above = lines[: lines.index(rows[0])]
    # The settings above a table may name a loss, but they do not count epochs.
    if sum(map(_tells_progress, remarks)) > sum(map(_is_setting, above)):
        return True
    if not _SEPARATOR.search(rows[0]) and any(map(Tables().take_header, above[-2:])):
        # Columns lined up with spaces: a plain table has one word for each, and no other text.
        return len(remarks) > 1 or len(above[-1].split()) != len(rows[0].split())
    among_rows = len(remarks) - sum(not _is_cells(line) for line in above)
    is_preamble = len(rows) > _MOST_REMARKS >= among_rows
    return not is_preamble and len(remarks) > max(len(rows), _MOST_REMARKS)


def _is_row(line: str) -> bool:
    """Whether the line is cells, with numbers that stand alone."""
    line = re.sub(r'"[{\[][^"]*+"', "", line)  # a cell may hold a dict of settings
    cells = _SEPARATOR.split(line)
    if len(cells) == 1:
        cells = line.replace("|", " ").split()
    figures = sum(bool(_FIGURE.fullmatch(cell)) for cell in cells)
    if _SEPARATOR.search(line):
        return figures > 1 + line.count(":") or (figures > 0 and not _tells_progress(line))
    return 2 * figures >= max(len(cells), 1) and not _tells_progress(line)


def _is_cells(line: str) -> bool:
    """Whether the line is short names or words between separators, as a header is."""
    cells = _SEPARATOR.split(line)
    short = all(len(cell.split()) <= 3 and not re.search("[:=] ", cell) for cell in cells)
    return len(cells) > 1 and short and not _tells_progress(line)


def _tells_progress(line: str) -> bool:
    said = read_line(line)
    return any(map(is_measure, said.values)) or said.epoch is not None


def _is_setting(line: str) -> bool:
    said = read_line(line)
    return any(map(is_measure, said.values)) and said.epoch is None and said.step is None
