"""Data with one input and one target, as the curve-fitting tabs see and draw it."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regtui.concepts.cache import cached
from regtui.concepts.concept import Request
from regtui.controls import Number, evenly
from regtui.engine.arrays import Vector
from regtui.engine.experiments import datasets
from regtui.engine.models.linear import Scaler
from regtui.engine.models.polynomial import evaluate
from regtui.engine.progress import Tick
from regtui.engine.rows import Dataset, Sample
from regtui.engine.validation.scores import mean_squared_error
from regtui.scene import Axis, Chart, Figure, Role, Series, View

_QUICK_ROWS = 5000
SINE_REACH = 1.75
"""How far a picture of the sine runs above and below 0."""

DEGREE = Number(
    "degree", "How bendy the curve may be: 0 is flat, 1 a line, 2 has one bend.", 1, 0, 15, key="d"
)
POINTS = Number(
    "points",
    "How many training points the model learns from.",
    12,
    2,
    500,
    steps=(2, 3, 4, 6, 8, 10, 12, 16, 20, 30, 50, 100, 200, 500),
)
NOISE = Number(
    "noise",
    "How far points typically stray from the truth (their standard deviation).",
    0.2,
    0.0,
    1.0,
    steps=(0.0, 0.05, *evenly(0.1, 1, 0.1)),
)

SINE_SUMMARY = "Noisy points around a sine wave, so the truth is known."
DELIVERY_SUMMARY = "Delivery time by distance: 8 past orders to train on, 8 new to validate."
TABLE_SUMMARY = "Your table: 70% of the rows train, 15% validate and 15% are sealed."


@dataclass(frozen=True, eq=False)
class Source:
    """`data` is in its own units; polynomials see x through `scale`."""

    data: Dataset
    title: str
    x_axis: Axis
    y_axis: Axis
    scale: Scaler
    truth: Callable[[Vector], Vector] | None = None
    code: str = ""
    """Python that makes `x`, `y`, `x_val` and `y_val`, with x scaled, for explain pages."""
    figures: Sequence[Figure] = ()
    notes: Sequence[str] = ()
    views: Sequence[View] = ()

    def warn_if_slow(self, tick: Tick) -> None:
        """Call this before fitting, so that a large table is fitted off the UI thread."""
        if len(self.data.train) > _QUICK_ROWS:
            tick(0, 1)

    def scaled(self, sample: Sample) -> Sample:
        return Sample(self.scale(sample.x), sample.y)

    def predict(self, fit: Vector, x: Vector) -> Vector:
        """A polynomial's values at these x, which are in their own units."""
        return evaluate(fit, self.scale(x))

    def error(self, fit: Vector, rows: Sample) -> float:
        return mean_squared_error(self.predict(fit, rows.x), rows.y)

    @cached_property
    def grid(self) -> Vector:
        """Where to evaluate a curve. It holds the training x, so that no peak is missed."""
        evenly_spaced = np.linspace(self.x_axis.low, self.x_axis.high, 240)
        return np.sort(np.append(evenly_spaced, self.data.train.x[:30]))

    @cached_property
    def baseline(self) -> float:
        """The validation error of the best constant guess."""
        return float(self.data.validation.y.var())

    @cached_property
    def floor(self) -> float | None:
        """The validation error of the truth itself, where that is known."""
        if self.truth is None:
            return None
        return mean_squared_error(self.truth(self.data.validation.x), self.data.validation.y)

    def chart(self, curves: Sequence[Series], test_open: bool = False) -> Chart:
        """The rows and the truth, with these curves among them."""
        data = self.data
        held, label, role = (
            (data.test, "test", Role.TEST)
            if test_open
            else (data.validation, "validation", Role.VALIDATION)
        )
        series = []
        if self.truth is not None:
            series.append(Series("truth", Role.TRUTH, self.grid, self.truth(self.grid)))
        train, few = data.train, len(data.train) <= 50
        series += [
            *curves,
            Series(label, role, held.x, held.y, "cloud"),
            Series("train", Role.TRAIN, train.x, train.y, "points" if few else "cloud"),
        ]
        return Chart("model", self.title, self.x_axis, self.y_axis, series)


@cached(8)
def sine_source(points: int, noise: float, seed: int) -> Source:
    reach = max(SINE_REACH, 1 + 2.5 * noise)
    code = f"""\
def sine(n, seed):
    rng = np.random.default_rng(seed)
    x = np.sort(rng.uniform(-1, 1, n))
    return x, np.sin(np.pi * x) + rng.normal(0, {noise}, n)
(x, y), (x_val, y_val) = sine({points}, {seed}), sine(300, {seed + 100})"""
    data = datasets.sine(points, noise, seed)
    axes = Axis(-1, 1, "x"), Axis(-reach, reach)
    return Source(data, "A curve through noisy points", *axes, Scaler(), datasets.true_sine, code)


def sine(request: Request) -> Source:
    settings = request.settings
    return sine_source(settings.whole("points"), settings.real("noise"), settings.whole("seed"))


def sine_test_set(request: Request) -> Hashable:
    return "sine", request.settings["noise"], request.settings["seed"]


@cached(1)
def delivery_source() -> Source:
    data = datasets.delivery()
    code = "\n".join(
        f"x{suffix} = (np.array({_listed(sample.x)}) - 12) / 10\n"
        f"y{suffix} = np.array({_listed(sample.y)})"
        for suffix, sample in (("", data.train), ("_val", data.validation))
    )
    axes = Axis(0, 24, "km"), Axis(0, 90)
    return Source(data, "Minutes by distance", *axes, Scaler(12.0, 10.0), code=code)


def delivery(request: Request) -> Source:
    return delivery_source()


def delivery_test_set(request: Request) -> Hashable:
    return "delivery"


def _listed(values: Vector) -> str:
    return "[" + ", ".join(f"{value:g}" for value in values) + "]"
