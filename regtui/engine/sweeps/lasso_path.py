"""The lasso: minimise ½‖y − Xw‖² + λΣ|w|, exactly and for every λ at once.

Call a column's pull its product with the residual, xᵀ(y − Xw). At the minimum, a column in use
pulls with exactly λ, in the direction of its weight, and every other column with at most λ.
While the same columns stay in use, those equations are linear in λ. So the weights move along
straight lines, which bend only where a column enters or leaves.
"""

import math
from dataclasses import dataclass

import numpy as np

from regtui.engine.arrays import Matrix, Vector
from regtui.engine.progress import Tick, silent

# A share this small of a sum of products is the arithmetic's, not the data's.
_ROUNDING = 1e-11
# XᵀX holds too few digits to weigh a column that adds less than this to the others.
_NOTHING_NEW = 1e-10


@dataclass(frozen=True, eq=False)
class LassoPath:
    """A row of `weights` for each λ at which the path bends, from the largest λ down to 0."""

    penalties: Vector
    weights: Matrix

    def at(self, penalties: Vector) -> Matrix:
        """A row of weights for each λ. Between two bends, a weight of 0 stays exactly 0."""
        last = len(self.penalties) - 1
        place = np.interp(-penalties, -self.penalties, np.arange(last + 1))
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


class _ColumnsInUse:
    """Least squares on a set of columns that changes by one at a time.

    Each row of `mixes` blends those columns into a unit vector at right angles to the other
    rows' vectors, and the same row of `overlaps` holds that vector's product with every column.
    Mending them after a change is far cheaper than solving afresh.
    """

    def __init__(self, gram: Matrix) -> None:
        self.gram, self.squares, self.count = gram, gram.diagonal().copy(), 0
        self.mixes, self.overlaps = np.empty_like(gram), np.empty_like(gram)

    def solve(self, products: Matrix) -> tuple[Matrix, Matrix]:
        """For each row b, the w that is 0 off these columns and has XᵀXw = b on them; and XᵀXw."""
        mixes = self.mixes[: self.count]
        shares = products @ mixes.T
        return shares @ mixes, shares @ self.overlaps[: self.count]

    def add(self, column: int) -> bool:
        """Take in a column by Gram–Schmidt, unless it is only a mix of those in use."""
        mix = -self.overlaps[: self.count, column] @ self.mixes[: self.count]
        mix[column] = 1
        overlap = self.gram @ mix
        length_squared = overlap @ mix
        if length_squared <= _NOTHING_NEW * (mix**2 @ self.squares):
            return False
        length = math.sqrt(length_squared)
        self.mixes[self.count], self.overlaps[self.count] = mix / length, overlap / length
        self.count += 1
        return True

    def remove(self, column: int) -> None:
        """Reflect the rows until only the last one draws on the column, then drop that row."""
        mirror = self.mixes[: self.count, column].copy()
        mirror[-1] += np.copysign(np.linalg.norm(mirror), mirror[-1])
        for rows in (self.mixes[: self.count], self.overlaps[: self.count]):
            rows -= np.outer(mirror * (2 / (mirror @ mirror)), mirror @ rows)
        self.mixes[: self.count, column] = 0
        self.count -= 1


def lasso_path(gram: Matrix, products: Vector, *, tick: Tick = silent) -> LassoPath:
    """Follow the weights down from the λ that zeroes them all, given XᵀX and Xᵀy.

    Where columns are mixes of each other, several w tie; this one uses the earlier columns.
    """
    columns, in_use = len(products), _ColumnsInUse(gram)
    sides = np.stack([products, np.zeros(columns)])
    signs = sides[1]  # of the weights; 0 for a column that is not in use
    redundant, visited, most_used = np.zeros(columns, bool), set[object](), 0
    penalties, path = [float(np.abs(products).max())], [np.zeros(columns)]
    no_pull = _ROUNDING * penalties[0]
    no_weight = no_pull / np.where(gram.diagonal() > 0, gram.diagonal(), 1)
    while (now := penalties[-1]) > 0:
        most_used = max(most_used, in_use.count)
        tick(most_used, columns)
        # Along this stretch, weights = fit − λ·shrink and pulls = rest + λ·drift.
        (fit, shrink), (explained, drift) = in_use.solve(sides)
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
        if used[column]:
            in_use.remove(column)
            signs[column] = path[-1][column] = 0
            redundant[:] = False
        elif move not in visited and in_use.add(column):
            # This is ±1, or a shade more for a near twin let in late, which must not jump.
            signs[column] = rest[column] / penalty + drift[column]
            visited.add(move)
        else:
            redundant[column] = True
    return LassoPath(np.array(penalties), np.array(path))
