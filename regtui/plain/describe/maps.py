"""A classifier's map, in words: where it says each class, and in how many patches."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from regtui.plain.describe.axes import shares
from regtui.scene import Chart, Role, Series
from regtui.spelling import counted

_UNSURE = 0.25
"""A chance within this of a half is nearer to a coin toss than to certainty."""
_OFF_CENTRE = 0.08
"""A class whose middle is this share of the map from the centre plainly lies to that side."""
_ROWS, _COLUMNS = ("Bottom", "Middle", "Top"), 5


def patches(cells: NDArray[np.bool_]) -> int:
    """How many separate areas the true cells make. Cells that touch at a corner are joined."""
    left, count = {(row, column) for row, column in np.argwhere(cells).tolist()}, 0
    while left:
        edge, count = [left.pop()], count + 1
        while edge:
            row, column = edge.pop()
            near = {(row + up, column + on) for up in (-1, 0, 1) for on in (-1, 0, 1)} & left
            left -= near
            edge += near
    return count


def _classes(chart: Chart) -> list[str]:
    named = {s.role: s.label.removesuffix(" (some)") for s in chart.series if s.shape != "hollow"}
    return [named.get(Role.TRAIN) or "A", named.get(Role.TRAIN_B) or "B"]


def _area(name: str, cells: NDArray[np.bool_]) -> str:
    up, on = (np.argwhere(cells).mean(axis=0) + 0.5) / cells.shape - 0.5
    sides = [("top" if up > 0 else "bottom", up), ("right" if on > 0 else "left", on)]
    side = " ".join(word for word, offset in sides if abs(offset) > _OFF_CENTRE)
    where = f", towards the {side}" if side else ""
    return f"{name} on {cells.mean():.0%}, in {counted(patches(cells), 'patch', 'patches')}{where}"


def map_text(chance: NDArray[np.float64], chart: Chart) -> str:
    areas = zip(_classes(chart), (chance <= 0.5, chance > 0.5), strict=True)
    said = "; ".join(_area(name, cells) for name, cells in areas if cells.any())
    unsure = f"{np.mean(abs(chance - 0.5) < _UNSURE):.0%}"
    return f"The map says {said}." + f" It is unsure on {unsure}." * (unsure != "0%")


def on_own_side(series: Series, chance: NDArray[np.float64], chart: Chart) -> int:
    """How many of these points lie where the map says their own class."""
    rows, columns = (
        np.rint(shares(np.asarray(values, float), axis) * (size - 1)).astype(int)
        for values, axis, size in zip(
            (series.y, series.x), (chart.y, chart.x), chance.shape, strict=True
        )
    )
    return int(np.sum((chance[rows, columns] > 0.5) == (series.role is Role.TRAIN_B)))


def map_numbers(chance: NDArray[np.float64], chart: Chart) -> Iterator[str]:
    yield f"The mean chance of {_classes(chart)[1]}, from left to right:"
    for name, band in reversed([*zip(_ROWS, np.array_split(chance, len(_ROWS)), strict=True)]):
        blocks = np.array_split(band, _COLUMNS, axis=1)
        yield f"{name}: {', '.join(f'{block.mean():.0%}' for block in blocks if block.size)}."
