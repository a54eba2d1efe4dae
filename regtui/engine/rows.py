"""Rows of data: what every model is fitted to and judged on."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np

from regtui.engine.arrays import Indices, Mask, Matrix, Vector


@dataclass(frozen=True, eq=False)
class Sample:
    """Inputs `x`, a value or a row of features for each case, and their targets `y`."""

    x: Matrix
    y: Vector

    def __len__(self) -> int:
        return len(self.y)

    def __getitem__(self, rows: Indices | Mask | slice) -> Sample:
        return Sample(self.x[rows], self.y[rows])

    def __add__(self, other: Sample) -> Sample:
        return Sample(np.concatenate([self.x, other.x]), np.concatenate([self.y, other.y]))


@dataclass(frozen=True, eq=False)
class Dataset:
    """Rows to learn from, rows to choose settings by, and rows for one final score."""

    train: Sample
    validation: Sample
    test: Sample
    apart: bool = field(default=False, kw_only=True)
    """Whether the held-out rows are later, or of other groups, and so may be unlike the rest."""
    groups: Indices | None = field(default=None, kw_only=True)
    """If rows come in groups, that of each validation row, numbered from 0."""
