"""The chart and figures that most tabs share: both errors along one control."""

import math

import numpy as np

from regtui.concepts.axes import error_axis
from regtui.scene import Axis, Chart, Figure, Numbers, Role, Series


def error_figures(train: float, validation: float, percent: bool = False) -> list[Figure]:
    return [
        Figure("train_error", train, "train error", Role.TRAIN, percent),
        Figure("val_error", validation, "validation", Role.VALIDATION, percent),
    ]


def typical_miss(error: float, unit: str = "") -> Figure:
    """The root of a mean squared error, which is in the target's own unit."""
    return Figure("typical_miss", math.sqrt(error), "typical miss", unit=unit, rough=True)


def alpha_figures(alpha: float, best: float | None = None) -> list[Figure]:
    """λ, and the best λ, as the `alpha` that scikit-learn's model takes for the same fit."""
    now = Figure("alpha", alpha, "scikit-learn alpha", setting=True)
    return [now] if best is None else [now, Figure("best_alpha", best, "best alpha", setting=True)]


def valley_axis(train: Numbers, validation: Numbers, floor: float | None = None) -> Axis:
    """A log axis for both errors and the noise, that leaves room to see the best of them."""
    best = float(np.min(validation))
    every = np.concatenate([np.ravel(train), np.ravel(validation), [floor or best]])
    return error_axis(every, best, below=1.5, above=2.5)


def error_chart(
    title: str,
    axes: tuple[Axis, Axis],
    along: Numbers,
    errors: tuple[Numbers, Numbers],
    now: tuple[float, float, float],
    floor: float | None = None,
    cursor: str = "",
) -> Chart:
    """The (train, validation) `errors` at each setting in `along`, with a cursor on each
    curve at `now`, which is (setting, train error, validation error)."""
    setting, train, validation = now
    series = [
        Series("train", Role.TRAIN, along, errors[0], "joined"),
        Series("validation", Role.VALIDATION, along, errors[1], "joined"),
        Series("", Role.TRAIN, [setting], [train], "cursor"),
        Series(cursor, Role.VALIDATION, [setting], [validation], "cursor"),
    ]
    if floor:
        series.insert(0, Series("noise", Role.TRUTH, [along[0], along[-1]], [floor, floor]))
    return Chart("errors", title, *axes, series)


def against_truth(title: str, x: Axis, y: Axis, *clouds: tuple[Role, Numbers, Numbers]) -> Chart:
    """For each (role, targets, predictions), a cloud around the line of perfect predictions."""
    perfect = Series("perfect", Role.TRUTH, [x.low, x.high], [x.low, x.high])
    series = (Series(role.value, role, true, said, "cloud") for role, true, said in clouds)
    return Chart("model", title, x, y, [perfect, *series])
