"""The learning curve: the same model on more and more training points."""

from dataclasses import replace

import numpy as np

from regtui.concepts import sources, table_source
from regtui.concepts.axes import error_axis
from regtui.concepts.cache import cached
from regtui.concepts.concept import Request, WorkedExample
from regtui.concepts.error_chart import error_chart
from regtui.concepts.flexibility import Validated, swept
from regtui.concepts.misses import chosen_misses
from regtui.concepts.polynomial_page import polynomial_code, signed
from regtui.concepts.sources import DEGREE, DEGREES, NOISE, POINTS, Load, Source, crowding
from regtui.controls import SEED, Number
from regtui.engine.experiments.datasets import sine_sample
from regtui.engine.experiments.learning_curve import Draws, LearningCurve, fit_draws, learning_curve
from regtui.engine.models.linear import LinearModel
from regtui.engine.progress import Tick
from regtui.engine.round_numbers import one_two_five
from regtui.engine.rows import Dataset, Sample
from regtui.engine.validation.diagnosis import (
    NEAR,
    SLIGHT,
    Diagnosis,
    diagnose,
    follows_its_rows,
    is_negligible,
    is_poor,
)
from regtui.scene import Axis, Cell, Figure, Role, Table, Tone, Verdict, View
from regtui.spelling import number

_MOST_ROWS = 1_000_000
ROWS = replace(
    POINTS,
    help="How many of the training rows the model learns from.",
    default=_MOST_ROWS,
    high=_MOST_ROWS,
    steps=tuple(map(int, one_two_five(2, _MOST_ROWS))),
)


@cached(24)
def _first_rows(source: Source, points: int) -> Dataset:
    return replace(source.data, train=source.data.train[:points])


def _sizes(control: Number[int], points: int) -> tuple[int, ...]:
    """Where the curve is measured: at each of the key's steps, and at the current setting."""
    steps = (step for step in control.steps if step < control.high)
    return tuple(sorted({*steps, control.high, points}))


@cached(4)
def _sine_draws(noise: float, sizes: tuple[int, ...], *, tick: Tick) -> tuple[Draws, ...]:
    return fit_draws(
        lambda size, rng: sine_sample(size, noise, rng), sizes, DEGREE.high, 0, tick=tick
    )


@cached(4)
def _sine_curve(noise: float, seed: int, sizes: tuple[int, ...], *, tick: Tick) -> LearningCurve:
    validation = sources.sine_source(POINTS.default, noise, seed).data.validation
    return learning_curve(_sine_draws(noise, sizes, tick=tick), validation)


@cached(4)
def _table_curve(source: Source, seed: int, sizes: tuple[int, ...], *, tick: Tick) -> LearningCurve:
    train = source.scaled(source.data.train)

    def draw(size: int, rng: np.random.Generator) -> Sample:
        return train[rng.choice(len(train), size, replace=False)]

    fitted = fit_draws(draw, sizes, DEGREE.high, seed, tick=tick)
    for size in sizes:  # now, so that the main key only has to read them
        swept(source.polynomial, _first_rows(source, size), DEGREES, None, tick=tick)
    return learning_curve(fitted, source.scaled(source.data.validation))


def rows_for_table(request: Request) -> list[Number[int]]:
    return [ROWS.up_to(len(table_source.TABLE.load(request).data.train))]


class Growth(Validated[LinearModel]):
    """This draw of the points, beside what is typical with fewer and with more."""

    knob_label = "degree"

    def __init__(self, load: Load, request: Request) -> None:
        self.source = source = load(request)
        self.degree, self.points = request.settings[DEGREE], request.settings[POINTS]
        seed = request.settings[SEED]
        if source.truth:  # made-up points can be drawn afresh; a table's are drawn from its rows
            self.control = POINTS
            sizes, noise = _sizes(POINTS, self.points), request.settings[NOISE]
            self.growth = _sine_curve(noise, seed, sizes, tick=request.tick)
        else:
            self.control = ROWS.up_to(len(source.data.train))
            self.points = min(
                self.points, self.control.high
            )  # another seed's groups may hold fewer
            sizes = _sizes(self.control, self.points)
            self.growth = _table_curve(source, seed, sizes, tick=request.tick)
        data = _first_rows(source, self.points)
        super().__init__(request, source.polynomial, data, DEGREES, self.degree, source.truth)
        self.typical = self.growth.train[:, self.degree], self.growth.validation[:, self.degree]
        self.size_at = int(np.searchsorted(self.growth.sizes, self.points))
        self.usual = float(self.typical[1][self.size_at])
        self.most, self.end = int(self.growth.sizes[-1]), float(self.typical[1][-1])

    def figures(self) -> list[Figure]:
        plenty = f"with {self.most:,} points" * (self.points < self.most)
        return [
            *self.error_figures(),
            Figure("typical_error", self.usual, "typical validation"),
            Figure("plenty_error", self.end, plenty),
            *self.source.figures,
        ]

    def views(self) -> list[View]:
        source, growth = self.source, self.growth
        misses = chosen_misses(self.request.settings, self.fit, self.data)
        model = source.chart([*misses, source.curve(self.fit)], self.request.test_open, self.data)
        floor = self.curve.noise.validation if self.curve.noise else None
        # With no more points than weights, a fit is exact and its error is wild. The curve starts
        # after that, unless the learner is there.
        first = min(
            int(np.searchsorted(growth.sizes, self.degree + 2)), self.size_at, len(growth.sizes) - 2
        )
        sizes, (train, validation) = growth.sizes[first:], (e[first:] for e in self.typical)
        every = np.concatenate([train, validation, [floor or self.end]])
        y = error_axis(every, float(validation.min()), below=1.5, above=12)
        axes = Axis(sizes[0], self.most, "points", log=True, whole=True, along=POINTS.name), y
        now, title = (self.points, self.train, self.error), "Learning curve: typical errors, log"
        errors = error_chart(title, axes, sizes, (train, validation), now, floor, cursor="yours")
        return [model, errors, self._medians(), *source.views]

    def frames(self) -> list[int]:
        """The key's steps, from the first at which the fit is not exact."""
        steps = [size for size in self.control.stops if isinstance(size, int)]
        return [size for size in steps if size >= min(self.degree + 2, steps[-2])]

    def _medians(self) -> Table:
        rows: list[list[Cell]] = [
            [
                f"[{size:,}]" if size == self.points else f"{size:,}",
                (number(train), Role.TRAIN),
                (number(validation), Role.VALIDATION),
            ]
            for size, train, validation in zip(self.growth.sizes, *self.typical, strict=True)
        ]
        title, header = f"Typical errors at degree {self.degree}", ["points", "train", "validation"]
        caption = "Typical is the median over random training sets of that size."
        return Table("medians", title, header, rows, caption, self.size_at)

    def verdict(self) -> Verdict:
        error, end, most = number(self.error), number(self.end), f"{self.most:,} points"
        plenty = self.growth.with_most_rows(self.curve)
        own, at_end = self.wording.diagnosis, diagnose(plenty, self.degree)
        even = (
            f"Even with {most}, degree {self.degree} typically scores {end}, and degree "
            f"{plenty.best} scores {number(plenty.validation[plenty.best])}."
        )
        draws = (
            f"your {self.points:,} points give validation error {error}; typical draws give "
            f"{number(self.usual)} with {self.points:,}, and {end} with {self.most:,}."
        )
        if is_negligible(self.curve, self.error):
            return super().verdict()
        if plenty.noise is None and is_poor(plenty, min(self.end, NEAR * plenty.validation.min())):
            guess = f"A constant guess scores {number(plenty.constant.validation)}."
            return Verdict("poor", f"Little to learn here: {even} {guess}", Tone.BAD)
        if at_end is Diagnosis.UNCLEAR:
            return Verdict("unclear", f"Too few validation rows to judge: {even}")
        if at_end is Diagnosis.UNDERFIT and follows_its_rows(self.curve, self.place):
            return Verdict(
                "poor", f"More data helps only so far: it is too stiff. {even}", Tone.BAD
            )
        if at_end is Diagnosis.UNDERFIT:
            return Verdict("underfit", f"Too stiff: more data does not cure that. {even}", Tone.BAD)
        gains, behind = (value > NEAR * self.end for value in (self.usual, self.error))
        poor = is_poor(self.curve, self.error)
        if behind and (gains or poor):
            overfit = own is not Diagnosis.UNDERFIT and self.train < self.error
            code = "overfit" if overfit else "poor" if poor else "unlucky"
            return Verdict(
                code, f"{'More data helps' if gains else 'An unlucky draw'}: {draws}", Tone.BAD
            )
        if at_end is not Diagnosis.GOOD:
            code = "overfit" if at_end is Diagnosis.OVERFIT else "poor"
            return Verdict(code, f"Another degree suits better: {even}", Tone.BAD)
        if behind:
            return Verdict("unlucky", f"An unlucky draw: {draws}")
        if gains:
            return Verdict("lucky", f"A lucky draw: {draws}")
        return Verdict("good", self._enough(error, end), Tone.GOOD)

    def _enough(self, error: str, end: str) -> str:
        if self.points < self.most:
            return (
                f"Enough data: {self.points:,} points give validation error {error}. Going on to "
                f"{self.most:,} points typically gives {end}, so there is little to gain."
            )
        half = int(np.searchsorted(self.growth.sizes, self.most / 2, side="right")) - 1
        before = self.typical[1][half]
        falling = before > SLIGHT * self.end
        return (
            f"Good fit: {self.most:,} points give validation error {error}, where "
            f"{self.growth.sizes[half]:,} typically give {number(before)}. The curve is "
            f"{'still falling: more may help' if falling else 'level: more would add little'}."
        )

    def notes(self) -> list[str]:
        return [*self.source.notes, *crowding(self.degree, self.points)]

    def worked_example(self) -> WorkedExample:
        train, validation = (float(errors[self.size_at]) for errors in self.typical)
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
