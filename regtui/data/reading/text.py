"""Bytes as text, the limits on any input, and a user's text inside a message."""

import codecs
import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from regtui.engine.progress import Tick, silent
from regtui.errors import InputError

MAX_BYTES = 100 * 2**20
MAX_ROWS = 1_000_000
MAX_WIDTH = 10_000
"""The columns of a table."""
MAX_COLUMNS = 1_000
"""The names in a JSON log."""
MAX_CELLS = 20_000_000
"""As floats these take 160 MB. A file of ordinary numbers reaches MAX_BYTES at about as many."""
LARGE = 200_000
"""From this many bytes or characters on, reading reports its progress."""

_ENCODINGS = {"utf_8": "UTF-8", "utf_16": "UTF-16", "cp1252": "Windows-1252"}
_OTHERWISE = "if it is in another encoding, name that with --encoding"


@dataclass(frozen=True)
class Spelling:
    """How a file's text was stored."""

    encoding: str = "UTF-8"
    ending: str = "\n"
    """What ends a line. Python's csv module can write CR CR LF on Windows."""

    @property
    def notes(self) -> list[str]:
        if self.encoding == "UTF-8":
            return []
        return [f"The file is read as {self.encoding}; --encoding can name another encoding."]


def decode(name: str, raw: bytes, encoding: str | None = None) -> tuple[str, Spelling]:
    """The text, with every line ending as a line feed."""
    text, encoding = _detected(name, raw) if encoding is None else _as_told(name, raw, encoding)
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InputError(f"{name} is not text: line {line} holds a zero byte; {_OTHERWISE}")
    if not text or text.isspace():
        raise InputError(f"{name} is empty")
    endings = ("\r\r\n", "\r\n", "\r")
    spelling = Spelling(encoding, next((ending for ending in endings if ending in text), "\n"))
    for ending in endings:
        text = text.replace(ending, "\n")
    return text, spelling


def _detected(name: str, raw: bytes) -> tuple[str, str]:
    from charset_normalizer import from_bytes

    # The library scores samples as prose, and would take a table's "−1" for "âˆ’1": sample none.
    # Nor is a cell that says "charset=windows-1252" a declaration.
    match = from_bytes(
        raw, steps=1, chunk_size=0, cp_isolation=list(_ENCODINGS), preemptive_behaviour=False
    ).best()
    if match is None:
        raise InputError(f"{name} is not text in UTF-8, UTF-16 or Windows-1252; {_OTHERWISE}")
    return str(match), _ENCODINGS[match.encoding]


def _as_told(name: str, raw: bytes, encoding: str) -> tuple[str, str]:
    try:
        text = raw.decode(encoding).removeprefix("\ufeff")
        text.encode()  # a few codecs can leave halves of characters
    except UnicodeError as error:
        where = f": byte {error.start + 1:,} does not fit" if hasattr(error, "start") else ""
        raise InputError(f"{name} is not text in {encoding}{where}") from None
    except (LookupError, ValueError):
        raise unknown_encoding(encoding) from None
    standard = codecs.lookup(encoding).name.removesuffix("-sig").replace("-", "_")
    return text, _ENCODINGS.get(standard, encoding)


def unknown_encoding(encoding: str) -> InputError:
    return InputError(
        f"{quoted(encoding)} is no known encoding; some are utf-8, latin-1, cp1251 and gbk"
    )


def is_json(text: str) -> bool:
    """Whether text opens as JSON does. A header such as `[kg],price` does not."""
    return bool(re.match(r'\s*(\{\s*["}]|\[\s*[\[\]{]|[\[{]\s*\Z)', text))


def if_large(text: str, tick: Tick) -> Tick:
    """A small file is read too quickly for the command line to show a progress bar."""
    return tick if len(text) >= LARGE else silent


def too_many(name: str, limit: int, things: str) -> InputError:
    return InputError(f"{name} has more than the limit of {limit:,} {things}")


def check_size(name: str, rows: int, columns: int) -> None:
    """Refuse a table past a limit. Its empty cells count, since they take as much memory."""
    if rows > MAX_ROWS:
        raise too_many(name, MAX_ROWS, "rows")
    if columns > MAX_WIDTH:
        raise too_many(name, MAX_WIDTH, "columns")
    if rows * columns > MAX_CELLS:
        most = f"with {columns:,} columns, that is {MAX_CELLS // columns:,} rows"
        raise too_many(name, MAX_CELLS, f"cells; {most}")


def too_large(name: str, when: str = "", limit: int = MAX_BYTES) -> InputError:
    return InputError(f"{name} is larger than the limit of {limit // 2**20} MB {when}".strip())


def quoted(cell: str) -> str:
    """A user's text inside a message: short, and on one line."""
    cell = cell.strip()
    return repr(cell if len(cell) <= 30 else cell[:29] + "…")


def lines_named(lines: list[int], word: str = "line") -> str:
    """As in "line 7" and "line 7 and 2 more"."""
    return f"{word} {lines[0]}" + (f" and {len(lines) - 1:,} more" if lines[1:] else "")


def listed(names: Iterable[str], most: int = 6) -> str:
    """A user's names inside a message: 'epoch', 'loss', …"""
    shown = [quoted(name) for name in islice(filter(None, names), most + 1)]
    return ", ".join(shown[:most]) + ", …" * (len(shown) > most)
