"""The learning curve: the same model on more and more training points."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from regtui.concepts import sources, table_source
from regtui.concepts.cache import cached
from regtui.concepts.concept import Request, Study, WorkedExample
from regtui.concepts.curve_chart import crowding, curve, curve_chart
from regtui.concepts.error_curve import error_chart, error_figures, valley_axis
from regtui.concepts.judging import MISSED_SIGNAL, NEAR_BEST, NEGLIGIBLE, SLIGHT
from regtui.concepts.polynomial_page import polynomial_code, signed
from regtui.concepts.sources import DEGREE, POINTS, Source
from regtui.controls import Number, one_two_five
from regtui.engine.experiments.datasets import sine_sample
from regtui.engine.experiments.learning_curve import Draws, LearningCurve, fit_draws, learning_curve
from regtui.engine.models.polynomial import simplest_best
from regtui.engine.progress import Tick
from regtui.engine.rows import Sample
from regtui.engine.sweeps.degrees import DegreeSweep, score_degrees
from regtui.engine.validation.splits import held_out
from regtui.scene import Axis, Cell, Chart, Figure, Role, Table, Verdict, View, number

_MOST_ROWS = 1_000_000
ROWS = replace(
    POINTS,
    help="How many of the training rows the model learns from.",
    default=_MOST_ROWS,
    high=_MOST_ROWS,
    steps=tuple(map(int, one_two_five(2, _MOST_ROWS))),
)

_TOP = int(DEGREE.high)


@cached(24)
def attempt(source: Source, points: int, *, tick: Tick) -> DegreeSweep:
    """Every degree, fitted to the first few training rows."""
    source.warn_if_slow(tick)
    train, validation = map(source.scaled, (source.data.train[:points], source.data.validation))
    return score_degrees(train, validation, _TOP)


def _sizes(control: Number, points: int) -> tuple[int, ...]:
    """Where the curve is measured: at each of the key's steps, and at the current setting."""
    steps = (int(step) for step in control.steps if step < control.high)
    return tuple(sorted({*steps, int(control.high), points}))


@cached(4)
def _sine_draws(noise: float, sizes: tuple[int, ...], *, tick: Tick) -> tuple[Draws, ...]:
    return fit_draws(lambda size, rng: sine_sample(size, noise, rng), sizes, _TOP, 0, tick=tick)


@cached(4)
def _sine_curve(noise: float, seed: int, sizes: tuple[int, ...], *, tick: Tick) -> LearningCurve:
    validation = sources.sine_source(int(POINTS.default), noise, seed).data.validation
    return learning_curve(_sine_draws(noise, sizes, tick=tick), validation)


def sine(request: Request) -> tuple[Source, LearningCurve]:
    settings = request.settings
    noise, sizes = settings.real("noise"), _sizes(POINTS, settings.whole("points"))
    typical = _sine_curve(noise, settings.whole("seed"), sizes, tick=request.tick)
    return sources.sine(request), typical


@cached(4)
def _table_curve(source: Source, seed: int, sizes: tuple[int, ...], *, tick: Tick) -> LearningCurve:
    tick(0, len(sizes))
    train = source.scaled(source.data.train)

    def draw(size: int, rng: np.random.Generator) -> Sample:
        return train[rng.choice(len(train), size, replace=False)]

    fitted = fit_draws(draw, sizes, _TOP, seed, tick=tick)
    for size in sizes:  # now, so that the main key only has to read them
        attempt(source, size, tick=tick)
    return learning_curve(fitted, source.scaled(source.data.validation))


def table(request: Request) -> tuple[Source, LearningCurve]:
    source, settings = table_source.table(request), request.settings
    sizes = _sizes(ROWS.up_to(len(source.data.train)), settings.whole("points"))
    return source, _table_curve(source, settings.whole("seed"), sizes, tick=request.tick)


def table_limits(request: Request) -> list[Number]:
    rows = len(table_source.prepared_curve(request))
    return [ROWS.up_to(rows - 2 * held_out(rows))]


class Growth(Study):
    def __init__(
        self, load: Callable[[Request], tuple[Source, LearningCurve]], request: Request
    ) -> None:
        self.request, (self.source, self.curve) = request, load(request)
        self.degree, self.points = (request.settings.whole(n) for n in ("degree", "points"))
        now = attempt(self.source, self.points, tick=request.tick)
        self.fit = now.fits[self.degree]
        self.train, self.error = float(now.train[self.degree]), float(now.validation[self.degree])
        self.typical = self.curve.train[:, self.degree], self.curve.validation[:, self.degree]
        self.place = int(np.searchsorted(self.curve.sizes, self.points))
        self.usual = float(self.typical[1][self.place])
        self.most, self.end = int(self.curve.sizes[-1]), float(self.typical[1][-1])

    def figures(self) -> list[Figure]:
        return [
            *error_figures(self.train, self.error),
            Figure("typical_error", self.usual, f"typical validation with {self.points:,} points"),
            Figure(
                "plenty_error", self.end, f"with {self.most:,} points" * (self.points < self.most)
            ),
            *self.source.figures,
        ]

    def test_error(self) -> float:
        return self.source.error(self.fit, self.source.data.test)

    def views(self) -> list[View]:
        source = self.source
        rows = replace(source.data, train=source.data.train[: self.points])
        model = curve_chart(source, rows, [curve(source, self.fit)], self.request.test_open)
        return [model, self._learning_curve(), self._medians(), *source.views]

    def _learning_curve(self) -> Chart:
        y = valley_axis(self.curve.train, self.curve.validation, self.source.floor)
        axes = Axis(2, self.most, "points", log=True, whole=True), y
        now, title = (self.points, self.train, self.error), "Learning curve: typical errors (log)"
        sizes, floor = self.curve.sizes, self.source.floor
        return error_chart(title, axes, sizes, self.typical, now, floor, cursor="yours")

    def _medians(self) -> Table:
        rows: list[list[Cell]] = [
            [
                f"[{size:,}]" if size == self.points else f"{size:,}",
                (number(train), Role.TRAIN),
                (number(validation), Role.VALIDATION),
            ]
            for size, train, validation in zip(self.curve.sizes, *self.typical, strict=True)
        ]
        title, header = f"Typical errors at degree {self.degree}", ["points", "train", "validation"]
        caption = "Typical is the median over random training sets of that size."
        return Table("medians", title, header, rows, caption, self.place)

    def verdict(self) -> Verdict:
        floor = self.source.floor
        best_degree = simplest_best(self.curve.validation[-1])
        best, flat = self.curve.validation[-1, [best_degree, 0]]
        error, end, most = number(self.error), number(self.end), f"{self.most:,} points"
        even = (
            f"Even with {most}, degree {self.degree} typically scores {end}, and degree "
            f"{best_degree} scores {number(best)}."
        )
        if self.error <= NEGLIGIBLE * flat:
            return Verdict(
                "good",
                f"Enough data: a validation error of {error} is next to nothing beside the "
                f"{number(flat)} of a constant guess.",
            )
        if floor is None and flat <= SLIGHT * best:
            return Verdict(
                "poor",
                f"Little to learn: with all {most}, the best degree has validation error "
                f"{number(best)}, and a constant guess {number(flat)}. Try another feature.",
            )
        # Loud noise can hide a missed pattern inside the 25% that counts as near.
        misses_signal = floor is not None and self.end - best > MISSED_SIGNAL * (flat - best)
        falls_short = self.end > max(NEAR_BEST * best, NEGLIGIBLE * flat) or misses_signal
        if falls_short and self.degree < best_degree:
            return Verdict("underfit", f"Too stiff: more data does not cure that. {even}")
        usual, gains = number(self.usual), self.usual > NEAR_BEST * self.end
        if gains and self.error > NEAR_BEST * self.end:
            return Verdict(
                "overfit" if self.train < self.error else "unlucky",
                f"More data helps: your {self.points:,} points give validation error {error}. "
                f"Typical draws give {usual} with {self.points:,}, and {end} with {self.most:,}.",
            )
        if falls_short:
            return Verdict("overfit", f"Too bendy for the data there is. {even}")
        if self.error > NEAR_BEST * self.end:
            return Verdict(
                "unlucky", f"An unlucky draw: validation error {error}, where {usual} is typical."
            )
        if gains:
            return Verdict(
                "lucky",
                f"A lucky draw: your {self.points:,} points give validation error {error}. "
                f"Typical draws give {usual} with {self.points:,}, and {end} with {self.most:,}.",
            )
        if self.points < self.most:
            return Verdict(
                "good",
                f"Enough data: {self.points:,} points give validation error {error}. Going on to "
                f"{most} typically gives {end}, so there is little to gain.",
            )
        half = int(np.searchsorted(self.curve.sizes, self.most / 2, side="right")) - 1
        before = self.typical[1][half]
        outlook = (
            "The curve is still falling: more may help."
            if before > SLIGHT * self.end
            else "The curve is level: more would add little."
        )
        return Verdict(
            "good",
            f"Good fit: {most} give validation error {error}, where {self.curve.sizes[half]:,} "
            f"typically give {number(before)}. {outlook}",
        )

    def notes(self) -> list[str]:
        return [*self.source.notes, *crowding(self.degree, self.points)]

    def worked_example(self) -> WorkedExample:
        train, validation = (float(errors[self.place]) for errors in self.typical)
        formula = [
            f"{name}: gap = {number(high)} − {number(low)} = {signed(high - low)}"
            for name, high, low in (
                (f"this draw of {self.points:,}", self.error, self.train),
                (f"typical with {self.points:,}", validation, train),
                (f"typical with {self.most:,}", self.end, float(self.typical[0][-1])),
            )
        ]
        code = polynomial_code(self.source.code, self.degree)
        return WorkedExample(
            formula[:2] if self.points == self.most else formula, code, "val_error"
        )
