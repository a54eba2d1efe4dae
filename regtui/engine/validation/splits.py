"""Ways to divide rows. Each returns row numbers, never the rows."""

from collections.abc import Iterator, Sequence

import numpy as np

from regtui.engine.arrays import Indices, Vector


def holdout(rows: int, rng: np.random.Generator, share: float = 0.15) -> tuple[Indices, ...]:
    """Shuffle, then give `share` to test and as much to validation: (train, validation, test)."""
    return _cut(rng.permutation(rows), share)


def stratified_holdout(
    labels: Vector, rng: np.random.Generator, share: float = 0.15
) -> tuple[Indices, ...]:
    """As `holdout`, but each part, and any stretch of a part, holds its share of every class."""
    order = rng.permutation(len(labels))
    by_class = order[np.argsort(labels[order], kind="stable")]
    # Space each class evenly from 0 to 1, but put its last row at 1, where it is sure to train.
    sizes = np.unique(labels, return_counts=True)[1]
    places = np.concatenate([(np.arange(size) + 0.5) / size for size in sizes])
    places[np.cumsum(sizes) - 1] = 1
    return _cut(by_class[np.argsort(places, kind="stable")], share)


def held_out(rows: int, share: float = 0.15) -> int:
    """How many rows a holdout gives to test, and to validation."""
    return max(1, round(share * rows))


def _cut(order: Indices, share: float) -> tuple[Indices, ...]:
    held = held_out(len(order), share)
    return order[2 * held :], order[held : 2 * held], order[:held]


def k_folds(rows: int, folds: int, rng: np.random.Generator) -> list[Indices]:
    """Shuffle, then cut into `folds` parts whose sizes differ by at most one."""
    if not 2 <= folds <= rows:
        raise ValueError(f"{rows} rows cannot make {folds} folds")
    return np.array_split(rng.permutation(rows), folds)


def stratified_folds(labels: Vector, folds: int, rng: np.random.Generator) -> list[Indices]:
    """Shuffled folds that each hold their share of every class."""
    order = np.concatenate(k_folds(len(labels), folds, rng))
    by_class = order[np.argsort(labels[order], kind="stable")]
    return [by_class[fold::folds] for fold in range(folds)]


def group_folds(groups: Vector | Indices, folds: int, rng: np.random.Generator) -> list[Indices]:
    """Shuffled folds that never part the rows of one group."""
    names, member_of = np.unique(groups, return_inverse=True)
    return [np.flatnonzero(np.isin(member_of, part)) for part in k_folds(len(names), folds, rng)]


def in_turn(folds: Sequence[Indices]) -> Iterator[tuple[Indices, Indices]]:
    """Hold out each fold once: (the rows of all the others, the rows of this one)."""
    for held, fold in enumerate(folds):
        yield np.concatenate([*folds[:held], *folds[held + 1 :]]), fold
