"""The rule that divides rows into parts and folds: by chance, by class, by group or by time."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np

from regtui.engine.arrays import Indices, Vector
from regtui.engine.rows import Dataset, Sample
from regtui.engine.validation import splits
from regtui.errors import InputError
from regtui.scene import Figure
from regtui.spelling import counted, shortened

FEWEST_KEYS = 3
"""Training, validation and test each need a group, or a time, of their own."""
_FEWEST_TRAINING = 3
"""A learning curve needs two sizes, and starts from two rows."""
_MOST_TIME_FOLDS = 100
"""Each is a fit of its own, with no shortcut. The keys that step the folds end here too."""


@dataclass(frozen=True, eq=False)
class Division:
    kind: Literal["shuffled", "stratified", "group", "time"] = "shuffled"
    keys: Vector = field(default_factory=lambda: np.empty(0))
    """Each row's class, group or time."""
    name: str = ""
    """The column of groups or times."""
    labels: Vector | None = None
    """Each row's class, if a holdout of groups should share those out too."""

    @property
    def apart(self) -> bool:
        """Whether held-out rows may be unlike the training rows: later, or of other groups."""
        return self.kind in ("group", "time")

    @property
    def onward(self) -> bool:
        """Whether a fold is judged by a fit to the earlier folds alone."""
        return self.kind == "time"

    @cached_property
    def distinct(self) -> int:
        return len(np.unique(self.keys))

    @property
    def figure(self) -> Figure:
        return Figure("split_kind", self.kind, "split")

    def holdout(self, rows: int, seed: int, share: float = 0.15) -> tuple[Indices, ...]:
        """(train, validation, test). Any stretch of a part is a fair sample of that part."""
        rng = np.random.default_rng(seed)
        if self.kind == "shuffled":
            return splits.holdout(rows, rng, share)
        if self.kind == "stratified":
            return splits.stratified_holdout(self.keys, rng, share)
        if self.kind == "group":
            return splits.group_holdout(self.keys, rng, share, self.labels)
        return splits.time_holdout(self.keys, rng, share)

    def sealed(self, rows: int, seed: int) -> tuple[Indices, ...]:
        """The usual holdout, or an InputError if it leaves next to nothing to learn from."""
        parts = self.holdout(rows, seed)
        if len(parts[0]) < _FEWEST_TRAINING:
            raise InputError(
                f"rows with the same {self.name} must stay together, which leaves only "
                f"{counted(len(parts[0]), 'row')} to train on; leave out --{self.kind}"
            )
        return parts

    def dataset(self, rows: Sample, parts: Sequence[Indices]) -> Dataset:
        """These (train, validation, test) parts of the rows."""
        groups = None
        if self.kind == "group":
            groups = np.unique(self.keys[parts[1]], return_inverse=True)[1]
        return Dataset(*(rows[part] for part in parts), apart=self.apart, groups=groups)

    def most_folds(self, rows: int) -> int:
        if self.onward:
            return min(self.distinct - 1, _MOST_TIME_FOLDS)
        return self.distinct if self.kind == "group" else rows

    def folds(self, rows: int, count: int, seed: int) -> list[Indices]:
        """The rows of each fold. If `onward`, one more comes first, which only ever trains."""
        rng = np.random.default_rng(seed)
        if self.kind == "shuffled":
            return splits.k_folds(rows, count, rng)
        if self.kind == "stratified":
            return splits.stratified_folds(self.keys, count, rng)
        if self.kind == "group":
            return splits.group_folds(self.keys, count, rng)
        return splits.time_blocks(self.keys, count)

    @property
    def sentence(self) -> str:
        """The rule, in one line."""
        name = shortened(self.name, 16)
        if self.kind == "shuffled":
            return "Rows are split at random. --group or --time names a column to split by."
        if self.kind == "stratified":
            return "Rows are split at random, and each part gets its share of every class."
        if self.kind == "group":
            return f"Split by group ({name}): each of the {self.distinct:,} groups stays whole."
        return f"Split by time ({name}): earlier rows train, and later rows judge."


SHUFFLED = Division()
