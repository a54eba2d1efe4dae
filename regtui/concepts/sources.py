"""Data with one input and one target, as the curve-fitting tabs see and draw it."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np

from regtui.concepts.cache import cached
from regtui.concepts.concept import Needs, Request, Scenario, Study
from regtui.concepts.division import SHUFFLED, Division
from regtui.concepts.misses import MISSES
from regtui.controls import SEED, Control, Number
from regtui.engine.arrays import Vector
from regtui.engine.experiments import datasets
from regtui.engine.models.model import Predictor
from regtui.engine.models.polynomial import Polynomial
from regtui.engine.models.scaling import Scaler
from regtui.engine.round_numbers import evenly, finely, one_two_five
from regtui.engine.rows import Dataset, Sample
from regtui.engine.sweeps.sweep import Truth
from regtui.scene import Axis, Chart, Figure, Role, Series, View
from regtui.spelling import counted

_MOST_DRAWN = 500
_FEW_HELD_OUT = 20
"""More validation rows than these would hide the fit, so they get a view of their own."""
SINE_REACH = 1.75
"""How far a picture of the sine runs above and below 0."""

DEGREE = Number(
    "degree",
    "How bendy the curve may be: 0 is flat, 1 a line, 2 has one bend.",
    1,
    0,
    15,
    key="d",
    ends=("stiff", "bendy"),
)
DEGREES = range(DEGREE.high + 1)
POINTS = Number(
    "points",
    "How many training points the model learns from.",
    12,
    2,
    500,
    steps=(2, 3, 4, 6, 8, 10, 12, 16, 20, 30, 50, 100, 200, 500),
    ends=("few", "many"),
)
NOISE = Number(
    "noise",
    "How far points typically stray from the truth (their standard deviation).",
    0.2,
    0.0,
    1.0,
    steps=(0.0, 0.05, *evenly(0.1, 1, 0.1)),
    ends=("none", "loud"),
)


def penalty_control(about: str, least: float, most: float, default: float = 0.0) -> Number[float]:
    """λ, from 0 and then in steps of 1, 2, 5 from `least` to `most`."""
    steps = one_two_five(least, most)
    return Number("lambda", about, default, 0.0, most, steps, key="l", ends=("free", "stiff"))


def penalty_frames(control: Number[float]) -> list[float]:
    """Finer steps than the keys take, so that the curve relaxes smoothly."""
    return [0.0, *finely(min(step for step in control.steps if step), max(control.steps))]


@dataclass(frozen=True, eq=False)
class Source:
    """`data` is in its own units; polynomials see x through `scale`."""

    data: Dataset
    title: str
    x_axis: Axis
    y_axis: Axis
    scale: Scaler
    truth: Truth | None = None
    code: str = ""
    """Python that makes `x`, `y`, `x_val` and `y_val`, with x scaled, for explain pages."""
    figures: Sequence[Figure] = ()
    notes: Sequence[str] = ()
    views: Sequence[View] = ()
    degrees: range = DEGREES
    unit: str = ""
    """The target's."""
    division: Division = SHUFFLED
    """How a tab that divides `data.train` for itself must do so."""

    @property
    def polynomial(self) -> Polynomial:
        return Polynomial(self.scale)

    @property
    def degree_axis(self) -> Axis:
        return Axis(0, self.degrees[-1], "degree", whole=True, along=DEGREE.name)

    def scaled(self, sample: Sample) -> Sample:
        return Sample(self.scale(sample.x), sample.y)

    @cached_property
    def grid(self) -> Vector:
        """Where to evaluate a curve. It holds the training x, so that no peak is missed."""
        evenly_spaced = np.linspace(self.x_axis.low, self.x_axis.high, 240)
        return np.sort(np.append(evenly_spaced, self.data.train.x[:30]))

    def curve(self, fit: Predictor, label: str = "fit", role: Role = Role.MODEL) -> Series:
        return Series(label, role, self.grid, fit.predict(self.grid))

    def chart(
        self, curves: Sequence[Series], test_open: bool = False, rows: Dataset | None = None
    ) -> Chart:
        """The truth, these curves, and the rows: its own, unless a tab divides them otherwise."""
        rows = rows or self.data
        series = [*self._truth(), *curves]
        if test_open:
            series.append(_rows(Role.TEST, rows.test))
        elif len(rows.validation) <= _FEW_HELD_OUT:
            series.append(_rows(Role.VALIDATION, rows.validation))
        series.append(_rows(Role.TRAIN, rows.train))
        return Chart("model", self.title, self.x_axis, self.y_axis, [s for s in series if len(s.x)])

    def on_new_rows(self, curve: Series) -> list[Chart]:
        """The curve among the validation rows, if `chart` leaves those out."""
        if len(self.data.validation) <= _FEW_HELD_OUT:
            return []
        series = [curve, _rows(Role.VALIDATION, self.data.validation)]
        title, axes = "The same curve on new rows", (self.x_axis, self.y_axis)
        return [Chart("validation", title, *axes, series, on_request=True)]

    def _truth(self) -> list[Series]:
        return [Series("truth", Role.TRUTH, self.grid, self.truth(self.grid))] if self.truth else []


def _rows(role: Role, rows: Sample) -> Series:
    rows = rows[:: -(-len(rows) // _MOST_DRAWN) or 1]
    return Series(role.value, role, rows.x, rows.y, "points" if len(rows) <= 50 else "cloud")


Load = Callable[[Request], Source]


@dataclass(frozen=True)
class CurveData:
    """A `Source`, with all that a scenario on it must declare."""

    name: str
    summary: str
    load: Load
    test_set: Callable[[Request], Hashable]
    needs: Needs | None = None

    def scenario(self, study: Callable[..., Study], *controls: Control, **more: Any) -> Scenario:
        """The scenario that shows `study(load, request)`, with the control `misses` last."""
        shown, sealed = partial(study, self.load), self.test_set
        more = {"needs": self.needs, **more}
        return Scenario(
            self.name, self.summary, shown, [*controls, MISSES], test_set=sealed, **more
        )


def crowding(degree: int, points: int) -> list[str]:
    """A note, if the points are too few to fix a polynomial of this degree."""
    if degree < points:
        return []
    return [f"Many curves of this degree fit {counted(points, 'point')}: the smallest weights win."]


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


@cached(1)
def delivery_source() -> Source:
    data = datasets.delivery()
    code = "\n".join(
        f"x{suffix} = (np.array({_listed(sample.x)}) - 12) / 10\n"
        f"y{suffix} = np.array({_listed(sample.y)})"
        for suffix, sample in (("", data.train), ("_val", data.validation))
    )
    axes = Axis(0, 24, "km"), Axis(0, 90)
    return Source(
        data,
        "Minutes by distance",
        *axes,
        Scaler(12.0, 10.0),
        code=code,
        degrees=range(8),
        unit="minutes",
    )


def _listed(values: Vector) -> str:
    return "[" + ", ".join(f"{value:g}" for value in values) + "]"


SINE = CurveData(
    "sine",
    "Noisy points around a sine wave, so the truth is known.",
    lambda asked: sine_source(asked.settings[POINTS], asked.settings[NOISE], asked.settings[SEED]),
    lambda asked: ("sine", asked.settings[NOISE], asked.settings[SEED]),
)
DELIVERY = CurveData(
    "delivery",
    "Delivery time by distance: 8 past orders to train on, 8 new to validate.",
    lambda _: delivery_source(),
    lambda _: "delivery",
)
