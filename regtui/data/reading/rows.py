"""Delimited text, cut into rows of cells."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice

from regtui.data.reading.dialect import Dialect, find_dialect
from regtui.data.reading.text import MAX_ROWS, MAX_WIDTH, too_many
from regtui.engine.progress import Tick
from regtui.errors import InputError

_END = "\0end"  # a last line of our own: if no row is just this, a quote has swallowed it
_MAX_LINES = 10 * MAX_ROWS
_BLOCK = 2**18
_RECORD = re.compile(r'(?=[^\s,;|#])(?:[^\n"]++|"[^"]*+"|")++')

Numbered = tuple[int, list[str]]
"""A row, after the line on which it starts."""


@dataclass(frozen=True, eq=False)
class Rows:
    """Every row of a file or a sheet, titles and all. They can be gone through once."""

    numbered: Iterator[Numbered]
    word: str = "line"
    """What their numbers count."""
    dialect: Dialect = field(default_factory=lambda: Dialect(""))
    text: str = ""
    wrapped: list[int] = field(default_factory=list)
    """The lines so far that go on with a cell from the line before."""

    @property
    def padded(self) -> bool:
        """Whether a cell starts with a space. Spaces between quotes are not padding."""
        starts = self.dialect.delimiter + "\n"
        if not any(f"{start} " in self.text for start in starts):
            return self.text.startswith(" ")
        marks = re.escape(starts)
        return not re.fullmatch(rf'(?! )(?:[^"{marks}]++|"[^"]*+"|[{marks}](?! ))*+', self.text)

    def are_more_than(self, most: int) -> bool:
        """Found by counting the filled rows of the text, which is far quicker than parsing them."""
        lines = self.text.count("\n") + (not self.text.endswith("\n"))
        return lines > most and any(islice(_RECORD.finditer(self.text), most, None))


def split_rows(name: str, text: str, tick: Tick) -> Rows:
    """Going through the rows is the first half of the progress that `tick` hears."""
    if text.count("\n") > _MAX_LINES:
        raise too_many(name, MAX_ROWS, f"rows, or of {_MAX_LINES:,} lines with the empty ones")
    if declared := re.match(r'"?sep=([^"\'\\\n])"?[,;\t ]*\n', text, re.IGNORECASE):
        text, dialect = text[declared.end() - 1 :], Dialect(declared[1])
    else:
        dialect = find_dialect(name, text)
    if dialect.delimiter == " ":
        text = _with_plain_spaces(text)
    wrapped: list[int] = []
    return Rows(_numbered(name, text, dialect, wrapped, tick), "line", dialect, text, wrapped)


def _with_plain_spaces(text: str) -> str:
    """Tabs become spaces, unless they are in quotes, and no line ends in a space."""
    if "\t" in text:
        parts = text.split('"')
        parts[::2] = [part.replace("\t", " ") for part in parts[::2]]
        text = '"'.join(parts)
    if " \n" in text or text.endswith(" "):
        text = re.sub(r"(?<! ) ++$", "", text, flags=re.MULTILINE)
    return text


def _numbered(
    name: str, text: str, dialect: Dialect, wrapped: list[int], tick: Tick
) -> Iterator[Numbered]:
    reader = csv.reader(
        chain.from_iterable(_blocks(name, text, dialect.delimiter, tick)),
        delimiter=dialect.delimiter,
        escapechar=dialect.escape or None,
        skipinitialspace=True,
    )
    line, row = 1, []
    try:
        for row in reader:
            if row and _END in row[-1]:
                break
            yield line, row
            if reader.line_num > line:
                wrapped += range(line + 1, reader.line_num + 1)
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(
            f"{name}: line {line} has a quote that is never closed, or a cell of over "
            f"{csv.field_size_limit():,} characters"
        ) from None
    if row != [_END]:
        raise InputError(f"{name}: line {line} has a quote that is never closed")


def _blocks(name: str, text: str, delimiter: str, tick: Tick) -> Iterator[io.StringIO]:
    """The text a block at a time, since a StringIO takes four bytes for each character."""
    start = 0
    while start < len(text):
        tick(50 * start // len(text), 100)
        end = text.find("\n", start + _BLOCK) + 1 or len(text)
        # A block ends with its line, so only a line of absurdly many cells can have this many.
        if text.count(delimiter, start, end) > _BLOCK + 100 * MAX_WIDTH:
            raise too_many(name, MAX_WIDTH, "columns")
        yield io.StringIO(text[start:end])
        start = end
    yield io.StringIO(_END)
