"""What every ridge scenario shares: the λ control, and one λ's place on a fine grid of them."""

from __future__ import annotations

import numpy as np

from regtui.concepts.error_curve import error_chart, error_figures, valley_axis
from regtui.concepts.judging import Candidate
from regtui.controls import Number, one_two_five, show
from regtui.engine.models.polynomial import simplest_best
from regtui.engine.sweeps.penalties import PenaltySweep
from regtui.scene import Axis, Chart, Figure, number

_FINE_DIGITS = (1, 1.2, 1.5, 1.8, 2, 2.2, 2.5, 3, 3.5, 4, 5, 6, 7, 8)


def penalty_control(least: float, most: float, default: float = 0.0) -> Number:
    about = "The tax on large weights: 0 is none, and more makes the model stiffer."
    return Number("lambda", about, default, 0.0, most, one_two_five(least, most), key="l")


def fine_grid(control: Number, penalty: float) -> tuple[float, ...]:
    """0, then fine steps over the control's range. It holds every key step, and `penalty`."""
    first, last = (round(np.log10(end)) for end in (control.steps[0], control.high))
    grid = {float(f"{digit}e{power}") for power in range(first, last) for digit in _FINE_DIGITS}
    return tuple(sorted({0.0, penalty, control.high, *grid}))


class Penalised:
    """The model at one λ of a sweep."""

    def __init__(self, control: Number, sweep: PenaltySweep, penalty: float) -> None:
        self.control, self.sweep, self.penalty = control, sweep, penalty
        place = int(np.searchsorted(sweep.penalties, penalty))
        self.model, self.unpenalised = sweep.models[place], sweep.models[0]
        best = simplest_best(sweep.validation)
        self.best_penalty = float(sweep.penalties[best])
        self.now, self.best = self._candidate(place), self._candidate(best)

    def _candidate(self, place: int) -> Candidate:
        sweep = self.sweep
        errors = float(sweep.train[place]), float(sweep.validation[place])
        return Candidate(f"λ {show(float(sweep.penalties[place]))}", *errors, flexibility=-place)

    def figures(self) -> list[Figure]:
        return [
            *error_figures(self.now.train, self.now.validation),
            Figure("weight_norm", self.model.weight_norm, "size of weights"),
            Figure("best_lambda", self.best_penalty, "best λ", setting=True),
            Figure("max_weight", self.model.max_weight, "largest weight"),
        ]

    @property
    def axis(self) -> Axis:
        return Axis(self.control.steps[0], self.control.high, "λ", log=True, zero=True)

    def error_chart(self, floor: float | None = None) -> Chart:
        errors = self.sweep.train, self.sweep.validation
        axes = self.axis, valley_axis(*errors, floor)
        now = self.penalty, self.now.train, self.now.validation
        return error_chart("Error by λ (log scale)", axes, self.sweep.penalties, errors, now, floor)

    def formula(self, rows: int) -> list[str]:
        misses, size = rows * self.now.train, self.model.weight_norm
        return [
            f"sum of squared misses = {rows:,} × {number(self.now.train)} = {number(misses)}",
            f"loss = {number(misses)} + {show(self.penalty)} × {number(size)}² "
            f"= {number(misses + self.penalty * size**2)}",
        ]
