"""The lasso: minimise ½‖y − Xw‖² + λΣ|w|, exactly and for every λ at once.

Call a column's pull its product with the residual, xᵀ(y − Xw). At the minimum, a column in use
pulls with exactly λ, in the direction of its weight, and every other column with at most λ.
While the same columns stay in use, those equations are linear in λ. So the weights move along
straight lines, which bend only where a column enters or leaves.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from regtui.engine.arrays import Matrix, Vector
from regtui.engine.progress import Tick, silent

# A share this small of a sum of products is the arithmetic's, not the data's.
_ROUNDING = 1e-11
# XᵀX holds too few digits to weigh a column that adds less than this to the others.
_NOTHING_NEW = 1e-10
# So few rows of a thousand columns stay in the processor's cache while they are changed.
_ROWS_AT_ONCE = 32
# Mending a solution gathers rounding, and solving afresh is slow only with many columns in use.
# So one mending in a row is allowed for each of this many.
_COLUMNS_TO_A_MENDING = 50


@dataclass(frozen=True, eq=False)
class LassoPath:
    """A row of `weights` for each λ at which the path bends, from the largest λ down to 0."""

    penalties: Vector
    weights: Matrix

    def at(self, penalties: ArrayLike) -> Matrix:
        """A row of weights for each λ. Between two bends, a weight of 0 stays exactly 0."""
        wanted, last = np.atleast_1d(np.asarray(penalties, float)), len(self.penalties) - 1
        if wanted.ndim > 1 or not (wanted >= 0).all():
            raise ValueError("penalties must be a list of numbers, each at least 0")
        place = np.interp(-wanted, -self.penalties, np.arange(last + 1))
        before = place.astype(int)
        start, end = self.weights[before], self.weights[np.minimum(before + 1, last)]
        weights: Matrix = start + (place - before)[:, None] * (end - start)
        return weights

    def entries(self) -> dict[int, float]:
        """The λ below which each column is first used, in order of entry."""
        used = self.weights != 0
        first = used.argmax(axis=0)
        order = np.argsort(first, kind="stable")
        return {int(j): float(self.penalties[first[j] - 1]) for j in order if used[first[j], j]}


@dataclass(frozen=True, eq=False)
class WideGram:
    """XᵀX, never written out. With far more columns than rows, X itself is much the smaller."""

    x: Matrix

    def diagonal(self) -> Vector:
        return np.asarray(np.einsum("ij,ij->j", self.x, self.x))

    def __getitem__(self, column: int) -> Vector:
        return self.x[:, column] @ self.x

    def __matmul__(self, weights: Vector) -> Vector:
        return (self.x @ weights) @ self.x


class _ColumnsInUse:
    """Least squares on a set of columns that changes by one at a time.

    Each row of `mixes` blends those columns into a unit vector at right angles to the other
    rows' vectors. Mending them after a change is far cheaper than solving afresh.

    For each row b of `sides`, `solved` holds the w that is 0 off these columns and has XᵀXw = b
    on them, and `reached` holds XᵀXw. The sides are Xᵀy and the signs of the weights.
    """

    def __init__(self, gram: Matrix | WideGram, products: Vector) -> None:
        self.gram, self.squares = gram, gram.diagonal().copy()
        self.mixes = np.empty(gram.x.shape if isinstance(gram, WideGram) else gram.shape)
        self.sides = np.stack([products, np.zeros(len(products))])
        self.solved, self.reached = np.zeros_like(self.sides), np.zeros_like(self.sides)
        self.count = self.mendings = 0

    def add(self, column: int, sign: float) -> bool:
        """Take in a column by Gram–Schmidt, unless it is only a mix of those in use."""
        mixes = self.mixes[: self.count]
        mix = -(mixes @ self.gram[column]) @ mixes
        mix[column] = 1
        overlap = self.gram @ mix
        length_squared = overlap @ mix
        full = self.count == len(self.mixes)
        if full or length_squared <= _NOTHING_NEW * (mix**2 @ self.squares):
            return False
        length = math.sqrt(length_squared)
        self.mixes[self.count], self.sides[1, column] = mix / length, sign
        self.count += 1
        self._mend(self.sides @ mix / length_squared, mix, overlap)
        return True

    def remove(self, column: int) -> None:
        """Reflect the rows until only the last one draws on the column, then drop that row."""
        mixes = self.mixes[: self.count]
        mirror = mixes[:, column].copy()
        mirror[-1] += np.copysign(np.linalg.norm(mirror), mirror[-1])
        amounts, change = mirror * (2 / (mirror @ mirror)), mirror @ mixes
        for start in range(0, self.count, _ROWS_AT_ONCE):
            some = slice(start, start + _ROWS_AT_ONCE)
            mixes[some] -= np.einsum("i,j->ij", amounts[some], change)
        dropped = mixes[-1].copy()
        mixes[:, column] = 0
        self.count -= 1
        self._mend(-self.sides @ dropped, dropped, self.gram @ dropped)
        self.sides[1, column] = self.solved[:, column] = 0

    def _mend(self, shares: Vector, mix: Vector, overlap: Vector) -> None:
        """Add these shares of one mix to the solutions or, from time to time, solve afresh."""
        self.mendings += 1
        if self.mendings <= self.count // _COLUMNS_TO_A_MENDING:
            self.solved += np.outer(shares, mix)
            self.reached += np.outer(shares, overlap)
            return
        mixes, self.mendings = self.mixes[: self.count], 0
        self.solved = self.sides @ mixes.T @ mixes
        self.reached = np.array([self.gram @ weights for weights in self.solved])


def lasso_path(gram: Matrix | WideGram, products: Vector, *, tick: Tick = silent) -> LassoPath:
    """Follow the weights down from the λ that zeroes them all, given XᵀX and Xᵀy.

    Where columns are mixes of each other, several w tie; this one uses the earlier columns.
    """
    columns, in_use = len(products), _ColumnsInUse(gram, products)
    signs = in_use.sides[1]  # of the weights; 0 for a column that is not in use
    redundant, visited, most_used = np.zeros(columns, bool), set[object](), 0
    penalties, path = [float(np.abs(products).max())], [np.zeros(columns)]
    no_pull = _ROUNDING * penalties[0]
    no_weight = no_pull / np.where(in_use.squares > 0, in_use.squares, 1)
    while (now := penalties[-1]) > 0:
        most_used = max(most_used, in_use.count)
        tick(most_used, len(in_use.mixes))
        # Along this stretch, weights = fit − λ·shrink and pulls = rest + λ·drift.
        (fit, shrink), (explained, drift) = in_use.solved, in_use.reached
        rest = products - explained

        # A column leaves when its weight reaches 0, and enters when its pull reaches ±λ.
        # Its margin from that is linear in λ, so two values tell where it runs out.
        used, pulls = signs != 0, rest + now * drift
        margin_now = np.where(used, signs * (fit - now * shrink), now - np.sign(rest) * pulls)
        margin_at_0 = np.where(used, signs * fit, -np.abs(rest))
        due = (margin_at_0 < -np.where(used, no_weight, no_pull)) & ~redundant
        bends = np.zeros(columns)
        bends[due] = now / (1 - np.maximum(margin_now[due], 0) / margin_at_0[due])
        penalty = float(bends.max())
        column = int((bends >= penalty * (1 - _ROUNDING)).argmax())

        if penalty < now * (1 - _ROUNDING):
            weights = fit - penalty * shrink
            penalties.append(penalty)
            path.append(np.where(signs * weights > no_weight, weights, 0.0))
        if penalty == 0:
            break
        # The true path never makes the same move twice; rounding among near twins could.
        move = np.sign(signs).tobytes(), column
        # This is ±1, or a shade more for a near twin let in late, which must not jump.
        sign = rest[column] / penalty + drift[column]
        if used[column]:
            in_use.remove(column)
            path[-1][column] = 0
            redundant[:] = False
        elif move not in visited and in_use.add(column, sign):
            visited.add(move)
        else:
            redundant[column] = True
    return LassoPath(np.array(penalties), np.array(path))
