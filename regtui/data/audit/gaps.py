"""Columns that give the target away by whether they are filled in, whatever they hold."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from regtui.data.audit.skill import places, ranks
from regtui.data.tables.table import Column
from regtui.engine.arrays import Indices, Mask, Vector

Side = Literal["filled in", "empty", "not 0"]

MOSTLY_ZERO = 0.5
_BANDS = 10
_EXCEPTIONS = 0.1
"""Rows without the outcome may be this many times as common as they are in the whole table."""
_WIDEST_OUTCOME = 0.75
_ODDS_AGAINST_LUCK = 10_000


@dataclass(frozen=True, eq=False)
class Telltale:
    """Of the `rows` where the column is on this `side`, `hits` have a target in `outcomes`."""

    column: str
    side: Side
    rows: int
    hits: int
    share_elsewhere: float
    outcomes: Vector
    """The target's distinct values in the outcome, lowest first."""
    surprise: float
    """−log of an upper bound on the chance of this happening by luck."""


def outcome_bands(targets: Vector, classes: bool) -> Indices:
    """Each row's class or, for a number, the tenth of the rows that it lies in."""
    return places(targets if classes else np.floor(ranks(targets) * _BANDS / len(targets)))


def telltale(column: Column, targets: Vector, bands: Indices, rivals: int) -> Telltale | None:
    """The side of a column on which nearly all the rows share an outcome, if there is one."""
    present = np.isfinite(column.values)
    sides: dict[Side, Mask] = {"filled in": present, "empty": ~present}
    if column.kind == "number" and np.mean(column.values == 0) >= MOSTLY_ZERO:
        sides["not 0"] = present & (column.values != 0)  # a 0 often stands for "nothing here"
    found = (_on_side(column.name, side, rows, targets, bands) for side, rows in sides.items())
    # The outcome is picked from 2^bands sets, and the column from its rivals.
    luck = math.log(_ODDS_AGAINST_LUCK * rivals) + math.log(2) * (int(bands.max()) + 1)
    return next((tale for tale in found if tale and tale.surprise >= luck), None)


def _on_side(name: str, side: Side, rows: Mask, targets: Vector, bands: Indices) -> Telltale | None:
    count = int(rows.sum())
    if count in (0, len(rows)):
        return None
    sizes = np.bincount(bands)
    inside = np.bincount(bands[rows], minlength=len(sizes))
    favoured = inside * len(rows) > sizes * count
    hits, total = int(inside[favoured].sum()), int(sizes[favoured].sum())
    share, usual = hits / count, total / len(rows)
    single = favoured.sum() == 1
    if 1 - share > _EXCEPTIONS * (1 - usual) or (usual > _WIDEST_OUTCOME and not single):
        return None
    # An honest count is often 0 too, so it must mark much of a lesser class and no other.
    if side == "not 0" and not (single and usual < 0.6 and hits == count >= total / 4):
        return None
    elsewhere = (total - hits) / (len(rows) - count)
    surprise = count * divergence(share, usual) + (len(rows) - count) * divergence(elsewhere, usual)
    outcomes = np.unique(targets[favoured[bands]])
    return Telltale(name, side, count, hits, elsewhere, outcomes, surprise)


def divergence(share: float, usual: float) -> float:
    """Kullback–Leibler: n rows show `share` by luck with a chance under e^(−n × this)."""
    return sum(p * math.log(p / q) for p, q in ((share, usual), (1 - share, 1 - usual)) if p > 0)
