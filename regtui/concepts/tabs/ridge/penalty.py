"""What every ridge scenario shares: one λ's place on a fine grid of them."""

import numpy as np

from regtui.concepts.axes import error_axis
from regtui.concepts.concept import Request
from regtui.concepts.error_chart import alpha_figures
from regtui.concepts.flexibility import Validated
from regtui.concepts.sources import penalty_frames
from regtui.controls import Number, show
from regtui.engine.models.linear import LinearModel
from regtui.engine.models.ridge import Ridge
from regtui.engine.rows import Dataset
from regtui.engine.sweeps.sweep import Truth
from regtui.scene import Axis, Chart, Figure, Numbers, Role, Series
from regtui.spelling import number

_FINE_DIGITS = (1, 1.2, 1.5, 1.8, 2, 2.2, 2.5, 3, 3.5, 4, 5, 6, 7, 8)


TAX = "The tax on large weights: 0 is none, and more makes the model stiffer."


def penalty_axis(control: Number[float]) -> Axis:
    return Axis(control.steps[0], control.high, "λ", log=True, zero=True, along=control.name)


def size_chart(x: Axis, penalties: Numbers, sizes: Numbers, now: tuple[float, float]) -> Chart:
    """‖w‖ from λ 0 up, with a cursor at `now`, which is (λ, size)."""
    series = [
        Series("‖w‖, the root of Σw²", Role.FIRST, penalties, sizes, "joined"),
        Series("", Role.FIRST, [now[0]], [now[1]], "cursor"),
    ]
    y = error_axis(sizes, sizes[0], below=6)
    return Chart("size", "Size of weights by λ (log scale)", x, y, series)


def loss_lines(rows: int, error: float, penalty: float, size: float) -> list[str]:
    misses = rows * error
    return [
        f"sum of squared misses = {rows:,} × {number(error)} = {number(misses)}",
        f"loss = {number(misses)} + {show(penalty)} × {number(size)}² "
        f"= {number(misses + penalty * size**2)}",
    ]


class Penalised(Validated[LinearModel]):
    """Ridge at one λ, among fine steps over the control's range that hold every key step."""

    knob_label = "λ"

    def __init__(
        self,
        request: Request,
        control: Number[float],
        model: Ridge,
        data: Dataset,
        truth: Truth | None = None,
    ) -> None:
        self.penalty = request.settings[control]
        first, last = (round(np.log10(end)) for end in (control.steps[0], control.high))
        fine = {float(f"{digit}e{power}") for power in range(first, last) for digit in _FINE_DIGITS}
        penalties = tuple(sorted({0.0, self.penalty, control.high, *fine}))
        super().__init__(request, model, data, penalties, self.penalty, truth)
        self.unpenalised = self.sweep.fits[0]
        self.axis = penalty_axis(control)
        self.control = control

    def figures(self) -> list[Figure]:
        return [
            *self.error_figures(),
            Figure("weight_norm", self.fit.weight_norm, "size of weights"),
            Figure("best_lambda", self.best, "best λ", setting=True),
            Figure("max_weight", self.fit.max_weight, "largest weight"),
            *alpha_figures(self.penalty, self.best),
        ]

    def frames(self) -> list[float]:
        return penalty_frames(self.control)

    def formula(self) -> list[str]:
        return loss_lines(len(self.data.train), self.train, self.penalty, self.fit.weight_norm)
