"""The data and the charts that several exercises share."""

from collections.abc import Callable, Mapping, Sequence
from itertools import count

import numpy as np
from numpy.typing import ArrayLike

from regtui.engine.arrays import Indices, Matrix, Vector
from regtui.engine.experiments.datasets import delivery
from regtui.engine.models.neighbours import knn_classify
from regtui.engine.models.polynomial import evaluate, fit_polynomial
from regtui.engine.rows import Dataset, Sample
from regtui.engine.validation.scores import mean_squared_error
from regtui.scene import Axis, Bar, Bars, Chart, Role, Series, Tiles

DEGREES = range(1, 8)
KM = np.linspace(2, 22, 120)
_PARTS = {"train": Role.TRAIN, "validation": Role.VALIDATION, "test": Role.TEST}


def scaled(km: Vector) -> Vector:
    """From −1 to 1, as on the tabs, so that λ means the same here."""
    return (km - 12) / 10


def other_orders(rng: np.random.Generator, swing: float = 20) -> Dataset:
    """Deliveries in another town, whose roads give the minutes a bend of their own."""
    bends = rng.uniform(0.3, 1.6)

    def sample(km: Vector) -> Sample:
        minutes = 45 + swing * np.sin(np.pi * bends * scaled(km)) + rng.normal(0, 4, len(km))
        return Sample(km, minutes)

    train = np.linspace(2, 22, 8) + rng.uniform(-0.7, 0.7, 8)
    return Dataset(sample(train), sample(rng.uniform(2, 22, 8)), sample(rng.uniform(2, 22, 8)))


def town_where(rng: np.random.Generator, holds: Callable[[Dataset], object]) -> Dataset:
    """One with a rare answer, such as the last of a range, which a slip could leave out."""
    return next(filter(holds, (other_orders(rng, rng.choice([0, 20, 200])) for _ in count())))


def towns(rng: np.random.Generator, others: int = 12) -> list[Dataset]:
    """The deliveries of the walkthrough, then enough others that luck cannot pick every winner."""
    return [delivery(), *(other_orders(rng) for _ in range(others))]


def curve(rows: Sample, degree: int, km: Vector, penalty: float = 0.0) -> Vector:
    return evaluate(fit_polynomial(scaled(rows.x), rows.y, degree, penalty), scaled(km))


def curve_error(train: Sample, judge: Sample, degree: int, penalty: float = 0.0) -> float:
    return mean_squared_error(curve(train, degree, judge.x, penalty), judge.y)


def nearest_accuracy(train: Sample, test: Sample) -> float:
    return float(np.mean(knn_classify(train.x, train.y, test.x, 1) == test.y))


def orders_chart(title: str, minutes: Vector) -> Chart:
    """A model's answer at each of `KM`, over the deliveries."""
    orders = delivery()
    series = [
        Series("", Role.MODEL, KM, minutes),
        Series("validation", Role.VALIDATION, orders.validation.x, orders.validation.y, "points"),
        Series("train", Role.TRAIN, orders.train.x, orders.train.y, "points"),
    ]
    return Chart("orders", title, Axis(0, 24, "km"), Axis(0, 90), series)


def degree_chart(title: str, errors: ArrayLike, top: float) -> Chart:
    line = Series("", Role.VALIDATION, DEGREES, np.asarray(errors, float), "joined")
    return Chart("errors", title, Axis(1, 7, "degree", whole=True), Axis(1, top, log=True), [line])


def accuracy_bars(title: str, accuracies: Mapping[str, float]) -> Bars:
    """The first is what the code reports, and the others are what really happens."""
    rows = [
        (name, [Bar(round(value, 2), Role.TRUTH if place else Role.TEST)])
        for place, (name, value) in enumerate(accuracies.items())
    ]
    return Bars("accuracy", title, Axis(0, 1, percent=True), rows)


def split_tiles(title: str, rows: int, splits: Mapping[str, Mapping[str, Indices]]) -> Tiles:
    """A line of marks for each split, and a mark for each row. One in two parts is marked bad."""
    lines = []
    for label, split in splits.items():
        marks = [Role.FAINT] * rows
        for part, members in split.items():
            for row in members:
                marks[row] = _PARTS[part] if marks[row] is Role.FAINT else Role.BAD
        lines.append((label, marks))
    used = {mark for _, marks in lines for mark in marks}
    names = _PARTS | {"twice": Role.BAD, "unused": Role.FAINT}
    return Tiles("split", title, lines, [(n, role) for n, role in names.items() if role in used])


def split_chart(title: str, x: Axis, y: Axis, rows: Sample, train: Indices, test: Indices) -> Chart:
    parts = {"train": train, "test": test}
    series = [
        Series(n, _PARTS[n], rows.x[part], rows.y[part], "points") for n, part in parts.items()
    ]
    return Chart("split", title, x, y, series)


def pairs(orders: Dataset) -> Sequence[tuple[Matrix, Vector]]:
    return [(part.x, part.y) for part in (orders.train, orders.validation, orders.test)]
