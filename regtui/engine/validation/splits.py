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
    return _cut(_stratified_order(labels, rng), share)


def _stratified_order(labels: Vector | Indices, rng: np.random.Generator) -> Indices:
    order = rng.permutation(len(labels))
    by_class = order[np.argsort(labels[order], kind="stable")]
    # Space each class evenly from 0 to 1, but put its last row at 1, where it is sure to train.
    sizes = np.unique(labels, return_counts=True)[1]
    places = np.concatenate([(np.arange(size) + 0.5) / size for size in sizes])
    places[np.cumsum(sizes) - 1] = 1
    return by_class[np.argsort(places, kind="stable")]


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


def group_holdout(
    groups: Vector, rng: np.random.Generator, share: float = 0.15, labels: Vector | None = None
) -> tuple[Indices, ...]:
    """As `holdout`, but no group is parted, so each part only comes near to its share. Given
    `labels`, the groups that hold a rare class are shared out evenly too."""
    _, member_of, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    rarity = np.zeros(len(sizes), np.intp)  # of the rarest class in each group
    if labels is not None:
        _, classes, counts = np.unique(labels, return_inverse=True, return_counts=True)
        np.maximum.at(rarity, member_of, np.argsort(np.argsort(-counts, kind="stable"))[classes])
    held, order = held_out(len(groups), share), _stratified_order(rarity, rng)
    # A group that would fill both held-out parts by itself goes last, where it trains.
    order = order[np.argsort(np.maximum(sizes[order], 2 * held), kind="stable")]
    test, validation, train = _runs(np.argsort(order)[member_of], [held, 2 * held])
    return tuple(rng.permutation(part) for part in (train, validation, test))


def time_holdout(
    times: Vector, rng: np.random.Generator, share: float = 0.15
) -> tuple[Indices, ...]:
    """The earliest rows train, the next validate and the latest test. Rows of one time are never
    parted. `rng` only shuffles the rows within each part."""
    rows, held = len(times), held_out(len(times), share)
    return tuple(rng.permutation(part) for part in _runs(times, [rows - 2 * held, rows - held]))


def group_folds(groups: Vector | Indices, folds: int, rng: np.random.Generator) -> list[Indices]:
    """Shuffled folds that never part the rows of one group."""
    names, member_of = np.unique(groups, return_inverse=True)
    fold_of = np.empty(len(names), np.intp)
    for fold, part in enumerate(k_folds(len(names), folds, rng)):
        fold_of[part] = fold
    ends = np.bincount(fold_of[member_of]).cumsum()
    return np.split(np.argsort(fold_of[member_of], kind="stable"), ends[:-1])


def time_blocks(times: Vector, folds: int) -> list[Indices]:
    """`folds` + 1 stretches of time, for `onward`. The first only trains, and takes the rows that
    are left over. Rows of one time are never parted."""
    size = len(times) // (folds + 1)
    return _runs(times, [len(times) - later * size for later in range(folds, 0, -1)])


def _runs(keys: Vector | Indices, ends: Sequence[int]) -> list[Indices]:
    """Sort the rows by key, and cut near each of `ends`, but only where the key changes."""
    order = np.argsort(keys, kind="stable")
    changes = np.flatnonzero(np.diff(keys[order])) + 1
    if len(changes) < len(ends):
        raise ValueError(f"{len(changes) + 1} different values cannot make {len(ends) + 1} parts")
    cuts = list[int]()
    for end in ends:
        free = changes[: len(changes) - (len(ends) - len(cuts) - 1)]  # later cuts need one each
        nearest = int(np.abs(free - end).argmin())
        cuts.append(int(changes[nearest]))
        changes = changes[nearest + 1 :]
    return np.split(order, cuts)


def onward(blocks: Sequence[Indices]) -> Iterator[tuple[Indices, Indices]]:
    """Hold out each block but the first: (the rows of all the earlier ones, the rows of this)."""
    for held in range(1, len(blocks)):
        yield np.concatenate(blocks[:held]), blocks[held]


def in_turn(folds: Sequence[Indices]) -> Iterator[tuple[Indices, Indices]]:
    """Hold out each fold once: (the rows of all the others, the rows of this one)."""
    for held, fold in enumerate(folds):
        yield np.concatenate([*folds[:held], *folds[held + 1 :]]), fold
