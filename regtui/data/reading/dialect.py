"""What separates the cells of a text file."""

import re
from dataclasses import dataclass
from itertools import groupby

from regtui.errors import InputError

ONE_COLUMN = "\uffff"
"""The csv module needs a delimiter, and this is no character."""

_WINDOW, _WINDOW_LINES = 500_000, 3_000
_SAMPLE, _SAMPLE_LINES = 20_000, 100
_SHORTEST_RUN = 4
_QUOTED = re.compile(r'"[^"]*"')
_FLOAT = r"[-+]?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?"
_TWO_VALUES = re.compile(rf"(?<!\S){_FLOAT} ++{_FLOAT}(?!\S)|\S {{2,}}+\S")
_SPACED_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(?: \d{3})+(?:\.\d+)?")


@dataclass(frozen=True)
class Dialect:
    delimiter: str
    """A space stands for any run of spaces and tabs."""
    escape: str = ""


def find_dialect(name: str, text: str) -> Dialect:
    from clevercsv import Detector

    lines = _from_the_table(_first_lines(text))
    sample = _sample(lines)
    named = name.lower().removesuffix(".gz").endswith((".csv", ".tsv"))
    found = Detector().detect("\n".join(sample) + "\n", delimiters=",;\t|" + " " * (not named))
    delimiter, escape = (found.delimiter, found.escapechar or "") if found else ("", "")
    later = sample[len(sample) // 2 :]
    marks = set(_QUOTED.sub("", "".join(later))) & set(",;\t|")
    if (delimiter in ("", "\t", " ") or delimiter not in marks) and _splits_at_blanks(lines):
        return Dialect(" ", escape)
    if delimiter in ("", " ") and marks == {"\t"} and all("\t" in line for line in later):
        return Dialect("\t", escape)  # with spaces that only line the cells up
    # Under a title, "1 May,20" splits as evenly at its space as at its comma.
    if found is None or (delimiter == " " and marks and not found.quotechar):
        raise InputError(f"{name}: its separator is unclear; add a first line such as sep=;")
    return Dialect(delimiter or ONE_COLUMN, escape)


def _first_lines(text: str) -> list[str]:
    """Whole lines from the top of the text, without the empty ones and the comments."""
    *lines, cut = text[:_WINDOW].split("\n", _WINDOW_LINES)
    if not lines or (len(text) <= _WINDOW and "\n" not in cut):
        lines.append(cut)
    filled = [line for line in lines if line.strip()]
    plain = [line for line in filled if not line.startswith("# ")]
    return plain if len(plain) >= _SHORTEST_RUN else filled


def _sample(lines: list[str]) -> list[str]:
    """Few enough lines for the detector to be quick. Of very long lines it gets the start."""
    sample, room = [], _SAMPLE
    for line in lines[:_SAMPLE_LINES]:
        sample.append(line[: 5 * _SAMPLE])
        if (room := room - len(line)) < 0 and len(sample) > 2:
            break
    return sample


def _from_the_table(lines: list[str]) -> list[str]:
    """Without a preamble: the table is the largest run of lines that split alike."""
    bare = [_QUOTED.sub("q", line) for line in lines]
    splits = [[line.count(mark) for line in bare] for mark in ",;\t|"]
    splits.append([len(line.split()[1:]) for line in bare])
    runs = []
    for counts in splits:
        start = 0
        for count, run in groupby(counts):
            length = len(list(run))
            if count and length >= _SHORTEST_RUN:
                runs.append((length, -start, count, counts))
            start += length
    if not runs:
        return lines
    _, before, count, counts = max(runs, key=lambda run: run[:3])
    top = max(-before - 1, 0)  # the header may split otherwise than its rows
    in_quotes = sum(line.count('"') for line in lines[:top]) % 2
    return lines if in_quotes or 2 * counts[:top].count(count) > top else lines[top:]


def _splits_at_blanks(lines: list[str]) -> bool:
    """Whether the lines split evenly at spaces and tabs together, and tabs alone will not do."""
    top, *rows = (_QUOTED.sub("q", line).strip() for line in lines or [""])
    widths = {len(row.split()) for row in rows}
    if len(widths) != 1 or 1 in widths or re.search("[,;|] |[;|]", "".join(rows[:_SAMPLE_LINES])):
        return False
    fits = len(top.split()) in widths
    if fits and ("\t" in top or re.search(r"(?<!\S)\d", rows[0])):
        rows.append(top)
    tabs = {row.count("\t") for row in rows}
    if fits or "\t" not in top:
        if len(tabs) > 1:
            return True
    elif top.count("\t") in tabs:
        return False
    cells = (cell.strip() for row in rows[:_SAMPLE_LINES] for cell in row.split("\t"))
    crowded = [c for c in cells if " " in c and not _SPACED_THOUSANDS.fullmatch(c)]
    numbers = [cell for cell in crowded if re.match(rf"{_FLOAT} ", cell)]
    return 2 * sum(bool(_TWO_VALUES.search(cell)) for cell in numbers) > len(rows[:_SAMPLE_LINES])
