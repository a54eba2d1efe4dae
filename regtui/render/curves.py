"""The plotext adapter: one curve in, the cells that it covers out.

plotext rasterises a line before it clips it, and works through every cell of its figure. So
a curve is thinned, clipped and cut into dots here, drawn on a figure no larger than itself, and
remembered.
Its figure is global: call this from one thread.
"""

import re
from functools import lru_cache

import numpy as np
import plotext
from numpy.typing import NDArray

from regtui.render.scales import Places

Mark = tuple[int, int, str]
"""A column, a row counted from the bottom, and a character."""
Dots = NDArray[np.intp]

BRAILLE = "braille"
_LONG, _MOST_DOTTED = 5000, 800
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_INK = re.compile(r"[^ \u2800]")


def trace(
    x: Places, y: Places, size: tuple[int, int], marker: str, dotted: bool = False
) -> tuple[Mark, ...]:
    """The line through these places, broken at NaN, within `size` columns and rows."""
    if len(x) > _LONG:  # so that what is remembered stays small
        x, y = extremes_by_column(np.floor(2 * x + 1) / 2 - 0.25, y)
    return _trace(x.tobytes(), y.tobytes(), size, marker, dotted)


@lru_cache(128)
def _trace(
    xs: bytes, ys: bytes, size: tuple[int, int], marker: str, dotted: bool
) -> tuple[Mark, ...]:
    across, up = (2, 4) if marker == BRAILLE else (1, 1)  # the dots of one cell
    x = np.frombuffer(xs) * across + (across - 1) / 2
    y = np.frombuffer(ys) * up + (up - 1) / 2
    box = np.array([size[0] * across - 1, size[1] * up - 1])
    dots = _dots(*_clipped(*extremes_by_column(np.floor(x + 0.5), y), box), dotted)
    if not len(dots):
        return ()
    left, bottom = (dots.min(axis=0) // (across, up)).tolist()
    width, height = np.maximum(dots.max(axis=0) // (across, up) - (left, bottom) + 1, 2).tolist()

    plotext.clear_data()
    plotext.limit_size(False, False)
    plotext.plot_size(width, height)
    plotext.frame(False)
    plotext.xticks([])
    plotext.yticks([])
    plotext.xlim(left * across, (left + width) * across - 1)
    plotext.ylim(bottom * up, (bottom + height) * up - 1)
    plotext.scatter(*dots.T.tolist(), marker=marker)
    picture = _COLOUR.sub("", plotext.build()).splitlines()
    return tuple(
        (left + ink.start(), bottom + height - 1 - row, ink.group())
        for row, line in enumerate(picture)
        for ink in _INK.finditer(line)
    )


def extremes_by_column(x: Places, y: Places) -> tuple[Places, Places]:
    """Of each run of points with the same x, keep the first, lowest, highest and last."""
    if len(x) < 2:
        return x, y
    gap = np.isnan(y)
    starts = np.flatnonzero(np.append(True, (x[1:] != x[:-1]) | (gap[1:] != gap[:-1])))
    first, last = y[starts], y[np.append(starts[1:], len(y)) - 1]
    lowest, highest = np.minimum.reduceat(y, starts), np.maximum.reduceat(y, starts)
    dip = np.where(lowest < np.minimum(first, last), lowest, first)
    peak = np.where(highest > np.maximum(first, last), highest, dip)
    return np.repeat(x[starts], 4), np.column_stack([first, dip, peak, last]).ravel()


def _clipped(x: Places, y: Places, box: Dots) -> tuple[Dots, Dots]:
    """Where each piece of the line begins and ends within the box (Liang and Barsky)."""
    points = np.column_stack([x, y])
    start, change = points[:-1], np.diff(points, axis=0)
    edges = np.array([[[-0.499, -0.499]], [box + 0.499]])
    with np.errstate(all="ignore"):
        crossings = (edges - start) / change
    enter = np.maximum(crossings.min(axis=0).max(axis=1), 0)
    leave = np.minimum(crossings.max(axis=0).min(axis=1), 1)
    seen = enter <= leave  # false where an end is NaN
    begins, ends = (
        np.floor(start[seen] + share[seen, None] * change[seen] + 0.5).astype(np.intp)
        for share in (enter, leave)
    )
    return begins, ends


def _dots(begins: Dots, ends: Dots, dotted: bool) -> Dots:
    """The dots along these pieces, each once. plotext joins points several times slower."""
    lengths = np.abs(ends - begins).max(axis=1, initial=0)
    piece = np.repeat(np.arange(len(lengths)), lengths + 1)
    along = np.arange(len(piece)) - np.searchsorted(piece, piece)
    share = along / np.maximum(lengths, 1)[piece]
    dots = np.rint(begins[piece] + share[:, None] * (ends - begins)[piece]).astype(np.intp)
    if dotted and len(dots):
        dots = dots[np.append(True, np.diff(dots, axis=0).any(axis=1))]
        dots = dots[:: max(2, len(dots) // _MOST_DOTTED)]
    once: Dots = dots[np.unique(dots[:, 0] * 65536 + dots[:, 1], return_index=True)[1]]
    return once
