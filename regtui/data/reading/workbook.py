"""One sheet of an xlsx, xlsb, xls or ods workbook, as rows of cells."""

import contextlib
import io
import os
import pickle
import subprocess
import sys
import zipfile
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from datetime import date, datetime, time
from importlib.util import find_spec
from typing import Any

from regtui.data.reading import sheet_worker
from regtui.data.reading.grid import BETWEEN, Grid, gather
from regtui.data.reading.numbers import unambiguous
from regtui.data.reading.rows import Numbered, Rows
from regtui.data.reading.source import InputFile
from regtui.data.reading.text import MAX_BYTES, check_size, listed, quoted, too_large
from regtui.engine.progress import Tick
from regtui.errors import InputError

MAX_UNPACKED = 4 * MAX_BYTES
"""A cell takes about four times as many bytes in a workbook's XML as in CSV."""
_MOST_LISTED = 10


@dataclass(frozen=True, eq=False)
class Sheet:
    name: str
    grid: Grid
    margin: int
    """How many empty columns lie to the left of its cells."""
    siblings: list[str]
    """The names of all the workbook's sheets, in order."""

    @property
    def hint(self) -> str:
        return _hint(self.name, self.siblings)


def read_sheet(source: InputFile, wanted: str | None, no_header: bool, tick: Tick) -> Sheet:
    """The sheet of the `wanted` name, or else the first visible one that holds a table."""
    _check_archive(source)
    with contextlib.closing(_messages(source, wanted)) as messages:
        names = next(messages)
        if wanted is not None and not sheet_worker.matching(names, wanted):
            raise InputError(
                f"{source.name} has no sheet {quoted(wanted)}; it has {listed(names, _MOST_LISTED)}"
            )
        if (chosen := next(messages, None)) is None:
            where = "every visible sheet" if wanted is None else f"sheet {quoted(wanted)}"
            raise InputError(f"{source.name}: {where} is empty")
        name, (top, left), (bottom, right) = chosen
        try:
            check_size(source.name, bottom - top, right - left + 1)
            rows = Rows(_numbered(source.name, messages, bottom + 1, tick), "row")
            return Sheet(name, gather(source.name, rows, no_header), left, names)
        except InputError as refusal:
            if wanted is not None or not names[1:]:
                raise
            raise InputError(f"{refusal}. {_hint(name, names)}") from None


def _check_archive(source: InputFile) -> None:
    """Most workbooks are zip archives, which list the size of each part."""
    if not source.raw.startswith(b"PK"):
        return
    try:
        parts = zipfile.ZipFile(io.BytesIO(source.raw)).infolist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError, OSError):
        raise _damaged(source.name) from None
    if not any(part.filename.lower().startswith(("xl/", "xl\\", "content.xml")) for part in parts):
        raise InputError(f"{source.name} is a zip archive, not a workbook; unpack it first")
    if sum(part.file_size for part in parts) > MAX_UNPACKED:
        raise too_large(source.name, "once unpacked", MAX_UNPACKED)


def _messages(source: InputFile, wanted: str | None) -> Generator[Any, None, None]:
    """What the worker sends, up to its closing None."""
    if find_spec("python_calamine") is None:
        raise InputError(f"{source.name} is a workbook, which needs: pip install python-calamine")
    # With -P and this path, the worker imports what this process would, and nothing else.
    command = [sys.executable, "-P", sheet_worker.__file__, *([] if wanted is None else [wanted])]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    pipe = subprocess.PIPE
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=environment
    ) as worker:
        assert worker.stdin and worker.stdout
        try:
            with worker.stdin:
                worker.stdin.write(source.raw)
            while (message := pickle.load(worker.stdout)) is not None:
                yield message
        except (EOFError, pickle.UnpicklingError, BrokenPipeError):
            raise _failure(source.name, worker.wait()) from None
        finally:
            worker.kill()


def _failure(name: str, status: int) -> InputError:
    if status == sheet_worker.ENCRYPTED:
        return InputError(f"{name} needs a password; save a copy without one")
    if 0 <= status != sheet_worker.TOO_LARGE:
        return _damaged(name)
    return InputError(
        f"{name} is damaged, or its sheet is too large to unpack, as when a stray cell lies far "
        "from the others; copy the table to a new workbook, or save it as CSV"
    )


def _damaged(name: str) -> InputError:
    return InputError(f"{name} is damaged, cut short or no workbook; save it again, or as CSV")


def _numbered(name: str, batches: Iterator[Any], height: int, tick: Tick) -> Iterator[Numbered]:
    """calamine starts at the sheet's first row, though not at its first column."""
    number, room = 0, MAX_BYTES
    for batch in batches:
        tick(50 * number // height, 100)
        for values in batch:
            row = [unambiguous(v) if type(v) is float else _cell(v) for v in values]
            if (room := room - sum(map(len, row))) < 0:
                raise too_large(name, "as text")
            yield (number := number + 1), row


def _cell(value: object) -> str:
    if type(value) is date:
        value = datetime.combine(value, time())  # as pandas spells it, among words
    return str(value).replace(BETWEEN, "\ufffd")


def _hint(name: str, names: list[str]) -> str:
    others = listed((other for other in names if other != name), _MOST_LISTED)
    return f"This is sheet {quoted(name)}; --sheet picks another: {others}."
