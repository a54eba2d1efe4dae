"""Columns that nearly add up to the target, as a bill's items do when one of them is not shown."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from regtui.data.audit.formulas import few_that_explain, least_squares
from regtui.data.audit.skill import correlation
from regtui.data.tables.columns import varies
from regtui.data.tables.table import Column
from regtui.engine.arrays import Matrix, Vector

_EXPLAINS = 0.9
"""With less, the part that is missing is about a third or more of the target's spread."""
_ABOUT_ONE = 0.3
"""Noise in a part shrinks its fitted weight, by about this much where the sum explains 0.9."""
_AS_GOOD = 1.15
"""Weights of exactly 1 may leave this many times the error of fitted ones. Few weights are 1 by
accident, so that is the sign of bookkeeping."""
_MOST_PARTS, _MOST_COLUMNS, _FEWEST_ROWS, _FEW_REMAINDERS = 12, 200, 30, 6


@dataclass(frozen=True)
class NearSum:
    """target ≈ Σ sign × column or, as a `product`, Π column^sign."""

    columns: tuple[str, ...]
    signs: tuple[int, ...]
    product: bool
    skill: float
    remainders: int
    """How many values the remainder takes in nine rows of ten, if they are few; or else 0."""

    @property
    def leaks(self) -> bool:
        """Noise may be honest. A remainder of a few fixed amounts is a fee in the same books."""
        return self.remainders > 0


def near_sum(columns: Sequence[Column], target: Column) -> NearSum | None:
    numbers = [c for c in columns if c.kind == "number" and np.isfinite(c.values).mean() >= 0.9]
    numbers = [column for column in numbers if varies(column.values)]
    if target.kind != "number" or len(numbers) < 2 or len(target.values) < _FEWEST_ROWS:
        return None
    y, names = target.values, np.array([column.name for column in numbers], object)
    x = np.column_stack([column.values for column in numbers])
    kept = np.argsort([-abs(correlation(np.nan_to_num(values), y)) for values in x.T])
    kept = np.sort(kept[:_MOST_COLUMNS])
    x, names = x[:, kept], names[kept]
    if found := _summed(x, y, list(names), product=False):
        return found
    positive = ~(x <= 0).any(axis=0)
    if (y <= 0).any() or positive.sum() < 2:
        return None
    return _summed(np.log(x[:, positive]), np.log(y), list(names[positive]), product=True)


def _summed(x: Matrix, y: Vector, names: list[str], product: bool) -> NearSum | None:
    complete = np.isfinite(x).all(axis=1)
    if complete.sum() < len(y) / 2:  # scattered gaps leave few whole rows, so fill them to search
        chosen = few_that_explain(np.where(np.isfinite(x), x, np.nanmean(x, axis=0)), y)
    else:
        chosen = few_that_explain(x[complete], y[complete])
    complete = np.isfinite(x[:, chosen]).all(axis=1)
    x, y = x[complete], y[complete]
    if len(chosen) < 2 or len(y) < _FEWEST_ROWS or not varies(y):
        return None
    weights = least_squares(x[:, chosen], y)[0]
    ones = np.abs(np.abs(weights) - 1) <= _ABOUT_ONE
    chosen, signs = chosen[ones], np.sign(weights[ones])
    if not 2 <= len(chosen) <= _MOST_PARTS:
        return None
    parts = x[:, chosen]
    remainder = y - parts @ signs
    fitted = np.var(y - parts @ least_squares(parts, y)[0])
    best_alone = min(1 - correlation(part, y) ** 2 for part in parts.T) * y.var()
    error = remainder.var()
    if error > min((1 - _EXPLAINS) * y.var(), _AS_GOOD * fitted + 1e-9 * y.var(), best_alone / 2):
        return None
    # The parts make up the whole, so what is left over is small beside it.
    if not product and abs(remainder.mean()) > max(abs(y.mean()) / 2, y.std()):
        return None
    counts = np.unique(np.round(remainder / y.std(), 4), return_counts=True)[1]
    needed = int(np.searchsorted(np.cumsum(np.sort(counts)[::-1]), 0.9 * len(y))) + 1
    few = needed <= _FEW_REMAINDERS and len(np.unique(y)) >= 10 * _FEW_REMAINDERS
    return NearSum(
        tuple(names[place] for place in chosen),
        tuple(int(sign) for sign in signs),
        product,
        float(1 - error / y.var()),
        needed if few else 0,
    )
