"""How well one column predicts another by a simple rule: 0 is a blind guess, 1 is perfect."""

import numpy as np

from regtui.engine.arrays import Indices, Vector

_EXTREMES = 3


def places(values: Vector | Indices) -> Indices:
    """For each value, its place among the distinct values, lowest first."""
    return np.unique(values, return_inverse=True)[1]


def ranks(values: Vector) -> Vector:
    """For each value, its place in sorted order. Ties share the mean of their places."""
    _, place, counts = np.unique(values, return_inverse=True, return_counts=True)
    return np.asarray(np.cumsum(counts) - (counts + 1) / 2, float)[place]


def correlation(x: Vector, y: Vector) -> float:
    """Pearson's r, or 0 if either side is constant."""
    if not (np.ptp(x) and np.ptp(y)):
        return 0.0
    x, y = (x - x.mean()) / np.ptp(x), (y - y.mean()) / np.ptp(y)
    return float(np.clip(x @ y / np.sqrt((x @ x) * (y @ y)), -1, 1))


def is_sorted(values: Vector, classes: bool = False) -> bool:
    """Whether the values never fall or never rise or, for classes, come one class at a time."""
    steps = np.diff(values)
    in_blocks = classes and np.count_nonzero(steps) == len(np.unique(values)) - 1
    return bool(in_blocks or (steps >= 0).all() or (steps <= 0).all())


def r_squared(predictions: Vector, targets: Vector) -> float:
    """The share of the targets' variance that the predictions explain."""
    return float(1 - np.mean((predictions - targets) ** 2) / np.var(targets))


def line_skill(x: Vector, y: Vector) -> float:
    """R² of a straight line. A few giants can make it near 1, so it must hold without them."""
    modest = np.argsort(np.abs(y - np.median(y)))[:-_EXTREMES]
    return min(correlation(x, y) ** 2, correlation(x[modest], y[modest]) ** 2)


def curve_skill(x: Vector, y: Vector) -> float:
    """R² of answering with the mean y at the next lower and the next higher x."""
    place = places(x)
    means = np.pad(np.bincount(place, y) / np.bincount(place), 1, mode="reflect")
    return r_squared((means[place] + means[place + 2]) / 2, y)


def mean_lookup_skill(x: Vector, y: Vector) -> float:
    """R² of answering with the mean y of the other rows that have the same x."""
    place = places(x)
    others = np.bincount(place)[place] - 1
    means = (np.bincount(place, y)[place] - y) / np.maximum(others, 1)
    return r_squared(np.where(others > 0, means, y.mean()), y)


def vote_lookup_skill(x: Vector, labels: Indices) -> float:
    """The skill of answering with the main class of the other rows that have the same x."""
    place, sizes = places(x), np.bincount(labels)
    pairs, pair, counts = np.unique(
        place * len(sizes) + labels, return_inverse=True, return_counts=True
    )
    # Votes are weighed so that every class has the same say, however rare it is.
    weights = counts / sizes[pairs % len(sizes)]
    strongest = np.zeros(place.max() + 1)
    np.maximum.at(strongest, pairs // len(sizes), weights)
    leads = weights == strongest[pairs // len(sizes)]
    leaders = np.bincount(pairs // len(sizes), leads)
    right = (leads & (counts > 1))[pair] / leaders[place]
    return _beyond_chance(float((right / sizes[labels]).sum()), len(sizes))


def cut_skill(x: Vector, labels: Indices, pieces: int) -> float:
    """The skill of the best way to cut x into `pieces` ranges and give each range one class."""
    place, sizes = places(x), np.bincount(labels)
    shares = np.zeros((len(sizes), place.max() + 2))
    np.add.at(shares, (labels, place + 1), 1 / sizes[labels])
    below = np.cumsum(shares, axis=1)
    # best[i] is the most that the pieces so far can get right among the i lowest values of x.
    best = below.max(axis=0)
    for _ in range(pieces - 1):
        best = (below + np.maximum.accumulate(best - below, axis=1)).max(axis=0)
    return _beyond_chance(float(best[-1]), len(sizes))


def balanced_skill(predictions: Vector, targets: Vector) -> float:
    """The skill of these answers, with every class having the same say."""
    labels = places(targets)
    recalls = np.bincount(labels, predictions == targets) / np.bincount(labels)
    return _beyond_chance(float(recalls.sum()), len(recalls)) if len(recalls) > 1 else 0.0


def _beyond_chance(recalls: float, classes: int) -> float:
    """Balanced accuracy, from the sum of each class's recall, rescaled so that guessing is 0."""
    return round((recalls - 1) / (classes - 1), 12)


def information(labels: Indices) -> float:
    """−log of the chance of guessing every label, knowing only how common each class is."""
    sizes = np.bincount(labels)
    return float(-(sizes * np.log(sizes / len(labels))).sum())
