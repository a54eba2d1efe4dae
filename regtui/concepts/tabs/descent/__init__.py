"""Double descent: error peaks where a model can only just fit its points, then falls again."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property

import numpy as np

from regtui.concepts.axes import around, error_axis
from regtui.concepts.cache import cached
from regtui.concepts.concept import Concept, Request, Scenario, Study, WorkedExample
from regtui.concepts.error_curve import error_chart, error_figures
from regtui.concepts.polynomial_page import error_sum
from regtui.concepts.sources import NOISE, POINTS
from regtui.concepts.tabs.descent.verdict import Reading, judge_width
from regtui.controls import SEED, Number, one_two_five, show
from regtui.engine.experiments.double_descent import (
    MAX_WIDTH,
    Problem,
    Sweep,
    draw_problem,
    fit_width,
    sweep_widths,
)
from regtui.engine.progress import Tick
from regtui.scene import Axis, Chart, Figure, Role, Series, Verdict, View, number

WIDTH = Number(
    "width", "How many random features the model has, each with one weight.", 16, 1, MAX_WIDTH
)
LAMBDA = Number(
    "lambda",
    "The tax on squared weights. A little of it removes the peak.",
    0.0,
    0.0,
    100.0,
    steps=(0.0, *one_two_five(0.001, 100)),
    key="l",
)
DESCENT_POINTS = replace(
    POINTS, default=40, low=5, high=100, steps=(5, 10, 20, 30, 40, 60, 80, 100)
)

_LADDER = (1, 2, 3, 4, 6, 8, 12, 16, 20, 25, 30, 50, 60, 80, 100, 150, 200, 300, MAX_WIDTH)


def width_steps(points: int) -> tuple[int, ...]:
    """Finest around the number of points, where the peak is."""
    return tuple(sorted({*_LADDER, *(points + gap for gap in (-4, -2, 0, 2, 4))}))


def limits(request: Request) -> list[Number]:
    return [replace(WIDTH, steps=width_steps(request.settings.whole("points")))]


@cached(4)
def problem_for(points: int, noise: float, seed: int) -> Problem:
    return draw_problem(points, noise, np.random.default_rng(seed))


@cached(8)
def sweeps(problem: Problem, penalty: float, *, tick: Tick) -> tuple[Sweep, Sweep]:
    """With this λ, and with none."""
    widths = width_steps(len(problem.train))
    taxed, untaxed = sweep_widths(problem, widths, np.array([penalty, 0.0]), tick=tick)
    return taxed, untaxed


class Descent(Study):
    def __init__(self, request: Request) -> None:
        self.request, settings = request, request.settings
        self.width, self.penalty = settings.whole("width"), settings.real("lambda")
        self.points, self.noise = settings.whole("points"), settings.real("noise")
        self.problem = problem_for(self.points, self.noise, settings.whole("seed"))
        self.fit = fit_width(self.problem, self.width, np.array([self.penalty]))
        self.train, self.error = float(self.fit.train_error[0]), float(self.fit.validation_error[0])
        self.norm = float(self.fit.weight_norm[0])

    @cached_property
    def sweeps(self) -> tuple[Sweep, Sweep]:
        return sweeps(self.problem, self.penalty, tick=self.request.tick)

    def figures(self) -> list[Figure]:
        return [
            *error_figures(self.train, self.error),
            Figure("weight_norm", self.norm, "weight norm ‖w‖"),
            Figure("weights_per_point", self.width / self.points, "weights per point"),
        ]

    def views(self) -> list[View]:
        (taxed, untaxed), x = self.sweeps, Axis(1, MAX_WIDTH, "width", log=True, whole=True)
        widths = taxed.widths
        y = error_axis(untaxed.validation, 0.1)
        y = replace(y, low=min(y.low, 0.01), zero=True)  # room for the training error to reach 0
        errors = error_chart(
            f"Error by width, {self.points} points (log)",
            (x, y),
            widths,
            (taxed.train, taxed.validation),
            (self.width, self.train, self.error),
        )
        norms = [
            Series("‖w‖", Role.FIRST, widths, taxed.norm, "joined"),
            Series("now", Role.FIRST, [self.width], [self.norm], "cursor"),
        ]
        if self.penalty:
            rival = Series("λ 0", Role.RIVAL, widths, untaxed.validation)
            errors = replace(errors, series=[rival, *errors.series])
            norms.insert(0, replace(rival, y=untaxed.norm))
        norm_axis = error_axis(untaxed.norm, 1.0, below=1)
        sizes = Chart("norms", "Weight norm by width (log scale)", x, norm_axis, norms)
        return [errors, self.predictions(), sizes]

    def predictions(self) -> Chart:
        train, validation, fit = self.problem.train, self.problem.validation, self.fit
        x = around(np.append(train.y, validation.y), "true y")
        ends = [x.low, x.high]
        series = [
            Series("perfect", Role.TRUTH, ends, ends),
            Series(
                "validation", Role.VALIDATION, validation.y, fit.validation_predictions[0], "cloud"
            ),
            Series("train", Role.TRAIN, train.y, fit.train_predictions[0], "cloud"),
        ]
        return Chart(
            "model", "Prediction against true y", x, Axis(1.3 * x.low, 1.3 * x.high), series
        )

    def verdict(self) -> Verdict:
        now = Reading(self.width, self.penalty, self.train, self.error, self.norm)
        return judge_width(now, self.problem, self.noise**2, *self.sweeps)

    def notes(self) -> list[str]:
        taxed, untaxed = self.sweeps
        place = taxed.widths.index(self.points)
        with_tax, without = number(taxed.validation[place]), number(untaxed.validation[place])
        at = f"At width {self.points}, one weight per point, validation is {with_tax}"
        return [f"{at} (λ 0: {without})." if self.penalty else f"{at}."]

    def worked_example(self) -> WorkedExample:
        width, penalty = self.width, show(self.penalty)
        squares = self.points * self.train
        formula = [
            f"cost = {number(squares)} + {penalty} × {number(self.norm)}² = "
            f"{number(squares + self.penalty * self.norm**2)}, with {width} weights "
            f"for {self.points} points",
            error_sum(self.fit.validation_predictions[0], self.problem.validation.y, "validation"),
        ]
        code = f"""\
import numpy as np
from sklearn.linear_model import Ridge
rng = np.random.default_rng({self.request.settings["seed"]})
def sample(n):
    X = rng.standard_normal((n, 10))
    return X, X.sum(axis=1) / np.sqrt(10) + rng.normal(0, {show(self.noise)}, n)
(X, y), (X_val, y_val) = sample({self.points}), sample(500)
R = rng.normal(0, 1 / np.sqrt(10), (10, 400))[:, :{width}]
F, F_val = (np.maximum(0, x @ R) / np.sqrt({width}) for x in (X, X_val))
model = Ridge(alpha={penalty}, fit_intercept=False, solver="svd").fit(F, y)
print(np.mean((model.predict(F_val) - y_val) ** 2))"""
        return WorkedExample(formula, code, "val_error")


CONCEPT = Concept(
    "descent",
    "Double descent: past the worst size, a bigger model gets better again.",
    [
        Scenario(
            "features",
            "Ten inputs are mixed at random into features; only their weights are fitted.",
            Descent,
            [WIDTH, LAMBDA, DESCENT_POINTS, NOISE, SEED],
            limits=limits,
            luck="val_error",
        )
    ],
    main="width",
)
