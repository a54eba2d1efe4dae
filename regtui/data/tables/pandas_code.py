"""Lines of pandas that read a file as regtui did, for the scripts that regtui writes."""

import re
from bisect import bisect
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from regtui.data.reading.grid import Grid
from regtui.data.reading.text import Spelling
from regtui.data.reading.workbook import Sheet
from regtui.data.tables.cells import ReadColumn
from regtui.data.tables.pandas_cells import CELLS, Conversion, conversion, steps_from_arrow
from regtui.data.tables.parquet import Stored

_PANDAS_GAPS = frozenset(
    [
        *("", "#N/A", "#N/A N/A", "#NA", "-1.#IND", "-1.#QNAN", "-NaN", "-nan", "1.#IND"),
        *("1.#QNAN", "<NA>", "N/A", "NA", "NULL", "NaN", "None", "n/a", "nan", "null"),
    ]
)
"""What pandas takes for a missing cell unless it is told otherwise."""
_PANDAS_UNPACKS = (".gz", ".bz2", ".zip", ".xz", ".zst", ".tar")
_CHUNK = 250_000
"""Past about twice this many cells, pandas reads a text file in chunks."""
_LINE_LENGTH = 88

Arguments = dict[str, str]
"""Keyword arguments, each as code."""


def for_text(
    path: Path, gzipped: bool, spelling: Spelling, grid: Grid, columns: Sequence[ReadColumn]
) -> str:
    arguments: Arguments = {}
    if grid.delimiter == " ":
        arguments["sep"] = r"r'\s+'"
    elif grid.delimiter.isprintable() or grid.delimiter == "\t":
        arguments |= {"sep": repr(grid.delimiter)} if grid.delimiter != "," else {}
    else:  # one column, whose cells may hold commas
        arguments["sep"] = r"'\x1f'"
    file = repr(str(path))
    if spelling.ending == "\r" and not gzipped:  # pandas miscounts such lines; open() mends them
        encoding = "utf-8-sig" if spelling.encoding == "UTF-8" else spelling.encoding.lower()
        file = f"open({file}, encoding={encoding!r})"
    elif spelling.encoding != "UTF-8":
        arguments["encoding"] = repr(spelling.encoding.lower())
    suffix = path.suffix.lower()
    if suffix != ".gz" if gzipped else suffix in _PANDAS_UNPACKS:
        arguments["compression"] = repr("gzip" if gzipped else None)
    if grid.layout.padded and grid.delimiter != " ":
        arguments["skipinitialspace"] = "True"
    if grid.layout.escape:
        arguments["escapechar"] = repr(grid.layout.escape)
    arguments |= _rows_and_names(grid, columns, spelling.ending.count("\r") or 1)
    if grid.layout.overhang:
        arguments.setdefault("usecols", f"range({grid.layout.width})")
        arguments["index_col"] = "False"
    decimal = "," if any(c.mark == "," and "," in c.text for c in columns) else "."
    if decimal == ",":
        arguments["decimal"] = "','"
    return _reading("read_csv", file, arguments, columns, decimal)


def for_workbook(path: Path, sheet: Sheet, columns: Sequence[ReadColumn]) -> str:
    arguments = {} if sheet.name == sheet.siblings[0] else {"sheet_name": repr(sheet.name)}
    arguments["engine"] = "'calamine'"  # it comes with regtui, as pandas's own choices do not
    layout, margin = sheet.grid.layout, sheet.margin
    # pandas would keep a year or a date in the header as such, and not as a name.
    all_text = not any(re.match(r"[-\d]|True$|False$", cell) for cell in layout.header)
    layout = replace(
        layout,
        header=[*[""] * margin, *layout.header] if all_text else (),
        width=layout.width + margin,
        places=[place + margin for place in layout.places],
    )
    arguments |= _rows_and_names(replace(sheet.grid, layout=layout), columns)
    if arguments.pop("nrows", None):  # read_excel miscounts it beside a list of skipped rows
        arguments["skipfooter"] = str(max(layout.skipped) - sheet.grid.lines[-1])
    return _reading("read_excel", repr(str(path)), arguments, columns, ".")


def for_parquet(path: Path, stored: Stored, columns: Sequence[ReadColumn]) -> str:
    lines = [_call("read_parquet", repr(str(path)), {})]
    titles = [column.name for column in stored.columns]
    names = [read.column.name for read in columns]
    if not stored.plain or len(titles) > len(names):
        reset = ".reset_index()" * stored.indexed
        lines.append(f"table = table{reset}.rename(columns=str)[{titles[-len(names) :]!r}]")
    if titles[-len(names) :] != names:
        lines.append(f"table.columns = {names!r}")
    types = stored.types[-len(names) :]
    steps = {
        read.column.name: steps_from_arrow(read, kind)
        for read, kind in zip(columns, types, strict=True)
    }
    return "\n".join([*lines, *_converting(steps)])


def _rows_and_names(grid: Grid, columns: Sequence[ReadColumn], stride: int = 1) -> Arguments:
    """The arguments that find the rows and name the columns. Each line is `stride` to pandas."""
    layout, names = grid.layout, [read.column.name for read in columns]
    places = list(layout.places[-len(names) :])
    headed = len(layout.header) == layout.width
    named = headed and [layout.header[k] for k in places] == names
    first, last = layout.header_line if headed else int(grid.lines[0]), int(grid.lines[-1])

    def record(line: int) -> int:
        """pandas counts from 0, and counts a row of several lines once."""
        return stride * (line - 1 - bisect(layout.wrapped, line))

    arguments: Arguments = {}
    above = record(first)
    between = [record(line) for line in sorted(layout.skipped) if first < line < last]
    if between:
        listed = [f"*range({above})"] if above > 3 else list(map(str, range(above)))
        arguments["skiprows"] = f"[{', '.join([*listed, *map(str, between)])}]"
    elif above:
        arguments["skiprows"] = str(above)
    if any(line > last for line in layout.skipped):
        arguments["nrows"] = str(len(grid.lines))
    if not named:
        name_at = dict(zip(places, names, strict=True))
        every = [name_at.get(k, k) for k in range(layout.width)]
        numbered = every == [f"column{k + 1}" for k in range(layout.width)]
        arguments["header"] = "0" if headed else "None"
        arguments["names"] = (
            f"[f'column{{k + 1}}' for k in range({layout.width})]" if numbered else repr(every)
        )
    if len(places) < layout.width:
        whole = places[-1] - places[0] + 1 == len(places)
        arguments["usecols"] = f"range({places[0]}, {places[-1] + 1})" if whole else repr(places)
    return arguments


def _reading(
    reader: str, file: str, arguments: Arguments, columns: Sequence[ReadColumn], decimal: str
) -> str:
    piecemeal = reader == "read_excel" or len(columns) * len(columns[0].column.values) > _CHUNK
    conversions = {read.column.name: conversion(read, decimal, piecemeal) for read in columns}
    arguments = arguments | _gap_arguments(conversions)
    if as_text := [name for name, each in conversions.items() if each.as_text]:
        arguments["dtype"] = f"{{{', '.join(f'{name!r}: str' for name in as_text)}}}"
    steps = {name: each.steps for name, each in conversions.items()}
    return "\n".join([_call(reader, file, arguments), *_converting(steps)])


def _gap_arguments(conversions: Mapping[str, Conversion]) -> Arguments:
    """As little as makes pandas miss the same cells: NA among words is a word."""
    gaps = set().union(*(each.gaps for each in conversions.values()))
    words = set().union(*(each.words & (gaps | _PANDAS_GAPS) for each in conversions.values()))
    # A stray 0 among dates is a sound value in the next column.
    shared = not (words & gaps or any(re.search(r"\d", gap) for gap in gaps - _PANDAS_GAPS))
    if shared and not words:
        return {"na_values": repr(sorted(gaps - _PANDAS_GAPS))} if gaps - _PANDAS_GAPS else {}
    by_column = {name: sorted(each.gaps) for name, each in conversions.items() if each.gaps}
    listed = {"na_values": repr(sorted(gaps) if shared else by_column)} if gaps else {}
    return {"keep_default_na": "False"} | listed


def _call(reader: str, file: str, arguments: Arguments) -> str:
    parts = [file, *(f"{name}={code}" for name, code in arguments.items())]
    line = f"table = pd.{reader}({', '.join(parts)})"
    if len(line) <= _LINE_LENGTH or not arguments:
        return line
    return "\n".join([f"table = pd.{reader}(", *(f"    {part}," for part in parts), ")"])


def _converting(steps_of: Mapping[str, tuple[str, ...]]) -> list[str]:
    """A statement for each column that needs one, or a loop over those that need the same."""
    alike: dict[tuple[str, ...], list[str]] = {}
    for name, steps in steps_of.items():
        if steps:
            alike.setdefault(steps, []).append(name)
    lines = []
    for steps, names in alike.items():
        indent, column = ("    ", "table[name]") if names[1:] else ("", f"table[{names[0]!r}]")
        lines += [f"for name in {names!r}:"] * bool(indent)
        lines += [f"{indent}{column} = {step.replace(CELLS, column)}" for step in steps]
    return lines
