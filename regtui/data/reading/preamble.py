"""Where a table starts among a file's first rows. Titles, comments and prose stand above it."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise

from regtui.data.reading.looks import (
    Row,
    cells_at,
    extent,
    figure_columns,
    filled,
    has_figure,
    is_comment,
    is_figure,
    is_word,
    marked_names,
)

_REACH = 3
"""A header stands within this many rows of its data, past a row of units and a ruled line."""


def find_start(rows: Sequence[Row], spaced: bool, no_header: bool) -> int:
    """The place of the header or, if there is none, of the first row. Some rows are empty.

    Under a title or two, that is the first wide row. A long preamble has wide rows of its own, so
    the header is also sought upward from the data. If cells are `spaced`, all prose is wide.
    """
    places = [place for place, row in enumerate(rows) if row]
    full = [rows[place] for place in places]
    wide = _first_wide_row(rows, places)
    if not (run := _largest_run(full)) or not (numeric := figure_columns(run)):
        return wide
    width = extent(run[0])
    first = places[_first_of_data(full, numeric, width)]
    names = _names_above(rows[:first], run, numeric, spaced)
    top = first if names is None else names
    if top <= wide or is_comment(rows[wide]):
        return top
    between = [row for row in rows[wide + 1 : top] if row]
    like_data = sum(extent(row) == width and has_figure(cells_at(row, numeric)) for row in between)
    if rows[wide] == rows[top] or (extent(rows[wide]) >= width and 2 * like_data > len(between)):
        return wide  # what stands between is no preamble, but rows with stray words
    joined = all(rows[wide:top])  # no empty line sets the two apart
    long_enough = len(rows[wide]) >= width and not spaced
    if _heads_a_table(rows[wide : wide + 3]) and (joined or names is None):
        return wide
    if names is not None:
        return wide if joined and long_enough else top
    # A row just above the data may be a header that fits badly. It is better refused than skipped.
    doubtful = joined and top - wide <= _REACH and not no_header
    return wide if doubtful or (long_enough and (joined or top - wide <= _REACH)) else top


def _heads_a_table(rows: Sequence[Row]) -> bool:
    """Whether the first row has rows of figures under it, which are then no mere preamble."""
    return len(rows) > 2 and all(
        len(row) == len(rows[0]) and 2 * sum(map(is_figure, row)) > filled(row) > 1
        for row in rows[1:]
    )


def _first_wide_row(rows: Sequence[Row], places: list[int]) -> int:
    """The first row that is about as full as the last ones, unless a better header follows it."""
    later = [rows[place] for place in places[len(places) // 2 :]]
    counts = Counter(map(filled, later))
    usual = max(counts, key=lambda count: (counts[count], count))
    has_figures = any(map(has_figure, later))
    for place, below in pairwise(places):
        row, next_row = rows[place], rows[below]
        labelled = not row[0].strip() and len(row) == len(next_row)
        names = filled(row) + labelled
        above_data = names > 1 and has_figure(next_row) and 2 * filled(next_row) > usual
        if 2 * names <= usual and not above_data:
            continue
        weaker = names < filled(next_row) or below > place + 1 or has_figure(row) or is_comment(row)
        if not (weaker and has_figures and not has_figure(next_row) and filled(next_row) >= usual):
            return place
    return places[0]


def _largest_run(rows: Sequence[Row]) -> list[Row]:
    """The largest block of equally long rows that hold figures. It lies inside the table."""
    blocks = groupby(rows, lambda row: has_figure(row) and not is_comment(row) and extent(row))
    runs = [list(run) for length, run in blocks if length]
    return max(reversed(runs), key=lambda run: (len(run) - 1) * extent(run[0]), default=[])


def _first_of_data(rows: Sequence[Row], numeric: list[int], width: int) -> int:
    """The first of two full rows that have figures where the table does, or a gappy one above."""

    def fits(row: Row) -> bool:
        cells = cells_at(row, numeric)
        return has_figure(cells) and not any(map(is_word, cells)) and not is_comment(row)

    starts = (
        k for k, row in enumerate(rows) if extent(row) >= width and all(map(fits, rows[k : k + 2]))
    )
    first = next(starts, 0)
    while first and fits(rows[first - 1]) and len(rows[first - 1]) == len(rows[first]):
        first -= 1
    return first


def _names_above(
    rows: Sequence[Row], data: Sequence[Row], numeric: list[int], spaced: bool
) -> int | None:
    """Of the rows above the data, the first in the block of names and units nearest to it."""
    width = extent(data[0])

    def names_them(row: Row) -> bool:
        row = marked_names(row, data) or row
        fits = extent(row) - width in (-1, 0) if spaced else len(row) >= width - 1
        return fits and 2 * sum(map(is_word, cells_at(row, numeric))) > len(numeric)

    near = [k for k in reversed(range(len(rows))) if rows[k]]
    plain = [k for k in near if not is_comment(rows[k])][:_REACH]
    top = next((k for k in plain if names_them(rows[k])), None)
    comments = (k for k in near[:_REACH] if marked_names(rows[k], data))
    marked = next((k for k in comments if not rows[k][-1].endswith((")", "]"))), None)
    # A comment right under a header is a remark. Past a gap, it is the header itself.
    if top is None or (marked is not None and not all(rows[top:marked])):
        return marked
    length, least = len(rows[top]), extent(rows[top])
    while top and len(above := rows[top - 1]) == length and extent(above) >= least:
        if is_comment(above) or (spaced and (has_figure(above) or above[0].endswith(":"))):
            break
        top -= 1
    return top
