"""A program that unpacks one sheet of a workbook, for `workbook.py` to run.

It is a process of its own because calamine sets memory aside for the whole rectangle between a
sheet's corners, and aborts if it cannot: two cells far apart can ask for gigabytes.

It reads the workbook from standard input. It writes pickles: first the names of the sheets, then
the chosen one with its corners, then lists of rows, and None at the end.
"""

from __future__ import annotations

import contextlib
import io
import pickle
import sys
from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

MOST_MEMORY = 2**30
MOST_SECONDS = 60
ENCRYPTED, DAMAGED, TOO_LARGE = 3, 4, 5
"""Exit statuses."""
_CELLS_AT_ONCE = 50_000
_ROWS_OF_NOTES = 8
"""No model can use a table of so few rows."""


def main(wanted: str | None) -> int:
    import python_calamine as calamine

    _limit_resources()
    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
        sheets = [s for s in book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet]
        names = [sheet.name for sheet in sheets]
        visible = [s.name for s in sheets if s.visible == calamine.SheetVisibleEnum.Visible]
        _send(names)
        candidates = visible if wanted is None else matching(names, wanted)
        sheet = _first_table(map(book.get_sheet_by_name, candidates))
    except calamine.PasswordError:
        return ENCRYPTED
    except calamine.CalamineError as error:
        return TOO_LARGE if "limit" in str(error) else DAMAGED
    except MemoryError:
        return TOO_LARGE
    if sheet is not None:
        _send((sheet.name, sheet.start, sheet.end))
        rows = sheet.iter_rows()
        while batch := list(islice(rows, _CELLS_AT_ONCE // sheet.width + 1)):
            _send(batch)
    _send(None)
    return 0


def matching(names: list[str], wanted: str) -> list[str]:
    """The sheet of this name, whatever its case or padding, if there is one."""
    return [name for name in names if name.strip().casefold() == wanted.strip().casefold()][:1]


def _first_table(sheets: Iterable[CalamineSheet]) -> CalamineSheet | None:
    """The first sheet that is more than a page of notes, or else the one with the most cells."""
    small = []
    for sheet in sheets:
        if sheet.width > 1 and sheet.height > _ROWS_OF_NOTES:
            return sheet
        small += [sheet] * bool(sheet.start)
    return max(small, key=lambda sheet: sheet.width * sheet.height, default=None)


def _limit_resources() -> None:
    # Windows has no such limits, and macOS refuses one on memory.
    with contextlib.suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))
        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))


def _send(message: object) -> None:
    pickle.dump(message, sys.stdout.buffer)
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1] if sys.argv[1:] else None))
