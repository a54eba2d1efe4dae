"""A three-way split."""

import numpy as np

from regtui.engine.arrays import Indices
from regtui.practice.judging import Function, fixed, require, require_each_row_once, row_sets
from regtui.practice.scenery import split_tiles
from regtui.scene import View

_ROUNDING = 2
"""Rows by which a set may be off, as there are several fair ways to round 15%."""


def _split(function: Function, rows: int, rng: np.random.Generator) -> dict[str, Indices]:
    return row_sets(function(rows, rng), rows, "train", "validation", "test")


def check(function: Function, rng: np.random.Generator) -> str:
    for rows, source in ((100, fixed()), (int(rng.integers(150, 400)), rng), (1001, rng)):
        split = _split(function, rows, source)
        require_each_row_once(rows, split)
        train, validation, test = map(len, split.values())
        require(
            max(abs(held - 0.15 * rows) for held in (validation, test)) <= _ROUNDING,
            f"Of {rows} rows, you gave {train} to train, {validation} to validation and {test} to "
            f"test. The last two should get {round(0.15 * rows)} each.",
        )
        require(
            all(np.ptp(members) >= len(members) for members in split.values()),
            "Your rows are not shuffled. Tables often come sorted, so the last rows are not like "
            "the first.",
        )
    return "Training rows teach, validation rows choose, and test rows give one final score."


def chart(function: Function) -> View:
    rng = fixed()
    splits = {f"try {turn}": _split(function, 20, rng) for turn in (1, 2, 3)}
    return split_tiles("20 rows, split", 20, splits)
