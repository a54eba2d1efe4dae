"""Lines of pandas that read a file as regtui did, for the scripts that regtui writes."""

from bisect import bisect
from collections.abc import Mapping, Sequence
from pathlib import Path

from regtui.data.reading.grid import Grid
from regtui.data.reading.text import Spelling
from regtui.data.tables.cells import ReadColumn
from regtui.data.tables.pandas_cells import CELLS, Conversion, conversion

_PANDAS_GAPS = frozenset(
    [
        *("", "#N/A", "#N/A N/A", "#NA", "-1.#IND", "-1.#QNAN", "-NaN", "-nan", "1.#IND"),
        *("1.#QNAN", "<NA>", "N/A", "NA", "NULL", "NaN", "None", "n/a", "nan", "null"),
    ]
)
"""What pandas takes for a missing cell unless it is told otherwise."""
_PANDAS_UNPACKS = (".gz", ".bz2", ".zip", ".xz", ".zst", ".tar")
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
    if spelling.encoding != "UTF-8":
        arguments["encoding"] = repr(spelling.encoding.lower())
    suffix = path.suffix.lower()
    if suffix != ".gz" if gzipped else suffix in _PANDAS_UNPACKS:
        arguments["compression"] = repr("gzip" if gzipped else None)
    if grid.layout.padded and grid.delimiter != " ":
        arguments["skipinitialspace"] = "True"
    if grid.layout.escape:
        arguments["escapechar"] = repr(grid.layout.escape)
    arguments |= _rows_and_names(grid, columns, 2 if spelling.doubled_returns else 1)
    if grid.layout.overhang:
        arguments.setdefault("usecols", f"range({grid.layout.width})")
        arguments["index_col"] = "False"
    decimal = "," if any(c.mark == "," and "," in c.text for c in columns) else "."
    if decimal == ",":
        arguments["decimal"] = "','"
    return _reading("read_csv", path, arguments, columns, decimal)


def _rows_and_names(grid: Grid, columns: Sequence[ReadColumn], stride: int = 1) -> Arguments:
    """The arguments that find the rows and name the columns. Each line is `stride` to pandas."""
    layout, names = grid.layout, [read.column.name for read in columns]
    places = list(layout.places[-len(names) :])
    named = len(layout.header) == layout.width and [layout.header[k] for k in places] == names
    first, last = layout.header_line if named else int(grid.lines[0]), int(grid.lines[-1])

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
        arguments["header"] = "None"
        arguments["names"] = (
            f"[f'column{{k + 1}}' for k in range({layout.width})]" if numbered else repr(every)
        )
    if len(places) < layout.width:
        whole = places[-1] - places[0] + 1 == len(places)
        arguments["usecols"] = f"range({places[0]}, {places[-1] + 1})" if whole else repr(places)
    return arguments


def _reading(
    reader: str, path: Path, arguments: Arguments, columns: Sequence[ReadColumn], decimal: str
) -> str:
    conversions = {read.column.name: conversion(read, decimal) for read in columns}
    arguments = arguments | _gap_arguments(conversions)
    if as_text := [name for name, each in conversions.items() if each.as_text]:
        arguments["dtype"] = f"{{{', '.join(f'{name!r}: str' for name in as_text)}}}"
    steps = {name: each.steps for name, each in conversions.items()}
    return "\n".join([_call(reader, path, arguments), *_converting(steps)])


def _gap_arguments(conversions: Mapping[str, Conversion]) -> Arguments:
    """As little as makes pandas miss the same cells: NA among words is a word."""
    gaps = set().union(*(each.gaps for each in conversions.values()))
    if not any(each.words & (gaps | _PANDAS_GAPS) for each in conversions.values()):
        return {"na_values": repr(sorted(gaps - _PANDAS_GAPS))} if gaps - _PANDAS_GAPS else {}
    arguments = {"keep_default_na": "False"}
    if any(each.words & gaps for each in conversions.values()):
        by_column = {name: sorted(each.gaps) for name, each in conversions.items() if each.gaps}
        arguments["na_values"] = repr(by_column)
    elif gaps:
        arguments["na_values"] = repr(sorted(gaps))
    return arguments


def _call(reader: str, path: Path, arguments: Arguments) -> str:
    parts = [repr(str(path)), *(f"{name}={code}" for name, code in arguments.items())]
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
