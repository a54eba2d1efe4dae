"""A table's moments: the means of its columns, and the sums of their products.

A linear model needs nothing else from its rows. One pass gathers them, and all that follows costs
the same for a million rows as for a hundred.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Self

import numpy as np

from regtui.engine.arrays import Indices, Matrix, Vector
from regtui.engine.progress import Tick, silent
from regtui.engine.rows import Sample
from regtui.engine.sweeps.lasso_path import WideGram

_CELLS_AT_ONCE = 500_000


@dataclass(frozen=True, eq=False)
class Moments(ABC):
    """For some rows: their count, and the means and centred products of [features, target]."""

    rows: int
    means: Vector

    @property
    @abstractmethod
    def squares(self) -> Vector:
        """Each centred column's sum of squares."""

    @abstractmethod
    def scatter(self, mixes: Matrix) -> Vector:
        """The sum of squares of each of these mixes of the centred columns."""

    @abstractmethod
    def standardised(self) -> tuple[Matrix | WideGram, Vector]:
        """XᵀX and Xᵀy, once each feature has mean 0 and deviation 1."""

    @abstractmethod
    def __add__(self, other: Self) -> Self:
        """The moments of both sets of rows together."""

    @property
    def spreads(self) -> Vector:
        """Each feature's deviation, or 1 if it is constant."""
        deviations = np.sqrt(self.squares[:-1] / self.rows)
        return np.where(deviations > 0, deviations, 1.0)

    def _pooled(self, other: Moments) -> tuple[int, Vector, Vector]:
        """The count and means of both, and a row whose products stand for the gap between them."""
        rows, gap = self.rows + other.rows, other.means - self.means
        between = gap * np.sqrt(self.rows * other.rows / rows)
        return rows, self.means + gap * (other.rows / rows), between


@dataclass(frozen=True, eq=False)
class TallMoments(Moments):
    """The products are written out: one for each pair of columns."""

    products: Matrix

    @property
    def squares(self) -> Vector:
        return self.products.diagonal()

    def scatter(self, mixes: Matrix) -> Vector:
        return np.asarray(((mixes @ self.products) * mixes).sum(axis=1))

    def standardised(self) -> tuple[Matrix, Vector]:
        spreads = self.spreads
        return self.products[:-1, :-1] / spreads / spreads[:, None], self.products[
            -1, :-1
        ] / spreads

    def __add__(self, other: TallMoments) -> TallMoments:
        rows, means, between = self._pooled(other)
        return TallMoments(rows, means, self.products + other.products + np.outer(between, between))


@dataclass(frozen=True, eq=False)
class WideMoments(Moments):
    """The products are those of the columns of `cells`, which take far less room than they do."""

    cells: Matrix

    @property
    def squares(self) -> Vector:
        return WideGram(self.cells).diagonal()

    def scatter(self, mixes: Matrix) -> Vector:
        return np.asarray(((mixes @ self.cells.T) ** 2).sum(axis=1))

    def standardised(self) -> tuple[WideGram, Vector]:
        x = self.cells[:, :-1] / self.spreads
        return WideGram(x), self.cells[:, -1] @ x

    def __add__(self, other: WideMoments) -> WideMoments:
        rows, means, between = self._pooled(other)
        return WideMoments(rows, means, np.vstack([self.cells, other.cells, between]))


def gather(sample: Sample, rows: Indices, *, tick: Tick = silent) -> Moments:
    """The moments of these rows. A tall table is read a slice at a time, and never copied."""
    # A product with XᵀX reads X twice, so X is the quicker only if it is under half the size.
    if 2 * len(sample) < sample.x.shape[1]:
        return WideMoments(len(rows), *_centred(sample[rows]))
    size = max(1, _CELLS_AT_ONCE // sample.x.shape[1])
    total = None
    for start in range(0, len(rows), size):
        tick(start, len(rows))
        means, cells = _centred(sample[rows[start : start + size]])
        moments = TallMoments(len(cells), means, cells.T @ cells)
        total = moments if total is None else total + moments
    assert total is not None, "moments need at least one row"
    return total


def _centred(part: Sample) -> tuple[Vector, Matrix]:
    """The means of [features, target], and the cells less those means."""
    cells = np.column_stack([part.x, part.y])
    # Measured from its first cell, a constant column is exactly 0 and stays so.
    first = cells[0].copy()
    cells -= first
    centre = cells.mean(axis=0)
    cells -= centre
    return first + centre, cells
