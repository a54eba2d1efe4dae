"""Any view as lines, within a width and a height."""

import re
from dataclasses import dataclass, field
from itertools import groupby

import numpy as np

from regtui.render.bars import bar_rows
from regtui.render.chart import chart_legend, chart_lines
from regtui.render.lines import (
    TITLE,
    Line,
    at_most,
    beside,
    cut,
    fitted,
    flow,
    span_of,
    width_of,
    wrapped,
)
from regtui.render.theme import Theme
from regtui.render.units import unit_lines
from regtui.scene import Bars, Chart, Diagram, Images, Prose, Role, Table, Tiles, View
from regtui.spelling import counted

_NUMERIC = re.compile(r"\[?[-−+]?[\d.,]+(e[-+]?\d+)?%?]?|")
_WIDEST_TILE, _WIDEST_CAPTION = 4, 78
_SHADES_FROM = (0.3, 0.5, 0.7)
_IMAGE_GAP = 2
_SHORTEST_NAME = 7


@dataclass(frozen=True)
class Body:
    """A view without its title."""

    lines: list[Line]
    legend: list[Line] = field(default_factory=list)
    across: str = ""
    """The name of the x axis."""


def view_lines(view: View, width: int, height: int, theme: Theme) -> list[Line]:
    """A view with its title and legend, for printing."""
    body = view_body(view, width, height - 2, theme)
    title: Line = [(theme.text(view.title), TITLE)]
    across = [fitted([(theme.text(body.across), Role.FAINT)], width, theme, right=True)]
    lines = [title, *body.lines, *(across if body.across else []), *flow(body.legend, width)]
    return [cut(line, width, theme) for line in lines]


def view_body(view: View, width: int, room: int, theme: Theme, grow: bool = False) -> Body:
    """At most `room` lines, none wider than `width`. Only a chart always fills them.

    With `grow`, bars, tables and tiles spread out into the room that they do not need.
    """
    if isinstance(view, Chart):
        return Body(
            chart_lines(view, width, room, theme),
            chart_legend(view, width, room, theme),
            view.x.label,
        )
    if isinstance(view, Diagram):
        return Body(*unit_lines(view, width, room, theme))
    if isinstance(view, Prose):
        return Body(_prose(view, width, room, theme))
    legend: list[Line] = [
        [(theme.marker(role), role), (" " + theme.text(label), Role.PLAIN)]
        for label, role in (view.legend if isinstance(view, Tiles) else ())
    ]

    caption = wrapped((view.caption, Role.FAINT), min(width, _WIDEST_CAPTION), theme)
    # The caption gets what the body leaves, but may claim a third from a body that shrinks.
    share = room - min(len(caption), room // 3)
    free = room - len(caption) - (1 if caption else 0) if grow else 0
    if isinstance(view, Bars):
        roomy = free > 2 * len(view.rows) - 2
        header, rows = bar_rows(view, width, free if roomy else room - len(caption), theme, roomy)
        if header and len(rows) == room:  # the frame has room for the names of the columns
            return Body(rows, [_trimmed(header[0])])
        body = header + _window(rows, room - len(header), 0, theme)
    elif isinstance(view, Table):
        header, rows = _table(view, width, theme)
        shown = header + _window(rows, share - len(header), view.focus, theme)
        body = _stacked([[row] for row in shown], free)
    elif isinstance(view, Tiles):
        body = _window(_tiles(view, width, free, theme), share, 0, theme)
    else:
        body = _images(view, width, share, theme)
    gap: list[Line] = [[]] if caption and len(body) + len(caption) < room else []
    lines = [*body, *gap, *at_most(caption, room - len(body), width, theme)]
    return Body([cut(line, width, theme) for line in lines[: max(room, 0)]], legend)


def _trimmed(header: Line) -> Line:
    """A frame's words start a column further in than the lines above them, and end sooner."""
    return [("".join(text for text, _ in header)[1:].rstrip(), TITLE)]


def _window(rows: list[Line], height: int, focus: int, theme: Theme) -> list[Line]:
    """The rows that fit, around the one in focus, and a count of the others."""
    if len(rows) <= height:
        return rows
    shown = max(height - 1, 0)
    start = min(max(focus - shown + 2, 0), focus, len(rows) - shown)
    more = theme.text(f"… {counted(len(rows) - shown, 'more row')}")
    return [*rows[start : start + shown], [(more, Role.FAINT)]]


def _stacked(blocks: list[list[Line]], height: int) -> list[Line]:
    """The blocks one under another, with a blank line between if there is the height for that."""
    spaced = [line for block in blocks for line in ([], *block)][1:]
    return spaced if len(spaced) <= height else [line for block in blocks for line in block]


def _prose(view: Prose, width: int, height: int, theme: Theme) -> list[Line]:
    paragraphs = [wrapped(paragraph, width, theme) for paragraph in view.paragraphs]
    return at_most(_stacked(paragraphs, height), height, width, theme)


def _table(view: Table, width: int, theme: Theme) -> tuple[list[Line], list[Line]]:
    header = [[(theme.text(name), TITLE) for name in view.header]] if any(view.header) else []
    body = [[span_of(cell, theme) for cell in row] for row in view.rows]
    count = max(map(len, header + body), default=0)
    grid = [row + [("", Role.PLAIN)] * (count - len(row)) for row in header + body]
    widths = [max(width_of([row[i]]) for row in grid) for i in range(count)]
    if view.spare:
        kept = _columns_that_fit(widths, view.spare, width)
        grid, count = [[row[i] for i in kept] for row in grid], len(kept)
        others = [widths[i] for i in kept[1:]]
        widths = [min(widths[0], max(width - sum(others) - len(others), _SHORTEST_NAME)), *others]
    numeric = [
        all(_NUMERIC.fullmatch(row[i][0].strip()) for row in grid[len(header) :])
        for i in range(count)
    ]
    gap = min(max((width - sum(widths)) // max(count - 1, 1), 1), max(width // 16, 2))
    while sum(widths) + gap * (count - 1) > width and max(widths) > 1:
        widths[widths.index(max(widths))] -= 1
    lines: list[Line] = []
    for row in grid:
        line: Line = []
        for span, size, right in zip(row, widths, numeric, strict=True):
            line += [*fitted([span], size, theme, right), (" " * gap, Role.PLAIN)]
        lines.append(line[:-1])
    return lines[: len(header)], lines[len(header) :]


def _columns_that_fit(widths: list[int], spare: tuple[int, ...], width: int) -> list[int]:
    kept = list(range(len(widths)))
    for column in spare:
        if min(widths[0], _SHORTEST_NAME) + sum(widths[i] + 1 for i in kept[1:]) > width:
            kept.remove(column)
    return kept


def _tiles(view: Tiles, width: int, free: int, theme: Theme) -> list[Line]:
    """Tiles stand apart where the width allows, or where `free` rows let them fold further."""
    labels = [theme.text(label) for label, _ in view.rows]
    margin = min(max((width_of([(label, "")]) for label in labels), default=0), width // 2)
    space = " " if margin else ""
    cells = max(width - margin - len(space), 1)
    longest = max((len(roles) for _, roles in view.rows), default=1)
    size = min(max(cells // max(longest, 1), 1), _WIDEST_TILE)
    for wider in range(size + 1, _WIDEST_TILE + 1 if view.wrap else 0):
        tens = cells // wider // 10 * 10
        if tens and sum(-(-len(roles) // tens) + 1 for _, roles in view.rows) <= free:
            size = wider
    across = cells // size
    if view.wrap and longest > across >= 10:
        across -= across % 10  # so that the tiles can be counted
    blocks: list[list[Line]] = []
    for label, (_, roles) in zip(labels, view.rows, strict=True):
        if longest > across and not view.wrap:
            count = -(-len(roles) * across // longest)
            roles = [roles[i * len(roles) // count] for i in range(count)]
        marks: Line = [(theme.marker(role).ljust(size), role) for role in roles]
        blocks.append([])
        for start in range(0, max(len(marks), 1), across):
            name = fitted([(label if start == 0 else "", Role.PLAIN)], margin, theme)
            tiles = marks[start : start + across]
            blocks[-1].append([*name, (space, Role.PLAIN), *tiles])
    return _stacked(blocks, free)


def _images(view: Images, width: int, height: int, theme: Theme) -> list[Line]:
    if not view.images:
        return []
    tall, wide = view.images[0][2].shape
    # Two cells make a pixel square. Dark pixels are dots, which show where an image ends.
    size, shades = 2 * wide, [theme.drawing(shade) for shade in (" .", "░░", "▓▓", "██")]
    across = max((width + _IMAGE_GAP) // (size + _IMAGE_GAP), 1)
    blocks: list[list[Line]] = []
    for label, role, pixels in view.images[: across * max(height // (tall + 1), 1)]:
        inks = Role.FAINT, Role.FAINT, role, role
        picture: list[Line] = [
            [(shades[level] * len(list(run)), inks[level]) for level, run in groupby(row)]
            for row in np.digitize(pixels, _SHADES_FROM).tolist()
        ]
        blocks.append([cut([(" " + theme.text(label), TITLE)], size, theme), *picture])
    rows = (beside(blocks[i : i + across], size, _IMAGE_GAP) for i in range(0, len(blocks), across))
    return [line for row in rows for line in row][:height]
