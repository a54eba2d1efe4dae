"""The error curve: training and validation error along a model's one knob."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regtui.engine.arrays import Mask, Vector


@dataclass(frozen=True)
class Errors:
    train: float
    validation: float


@dataclass(frozen=True, eq=False)
class ErrorCurve:
    """An error for each of the `knobs`. A place on the curve is an index into them."""

    knobs: NDArray[Any]
    knob_stiffens: bool
    train: Vector
    validation: Vector
    constant: Errors
    """The errors of a guess that ignores the inputs."""
    noise: Errors | None = None
    """The errors of the truth itself, where that is known. No model does better on new rows."""
    spread: Vector | float = 0.0
    """How far luck alone could leave each validation error above the best."""
    fresh: ErrorCurve | None = None
    """The same fits, judged on many more new rows. Only made-up data has those to spare."""

    def within_luck(self, place: int) -> bool:
        return bool((self.validation - self.validation.min() <= self.spread)[place])

    def place_of(self, knob: float) -> int:
        return int(np.flatnonzero(self.knobs == knob)[0])

    @property
    def best(self) -> int:
        return lowest(self.validation)

    def over_best(self, place: int) -> float:
        """How many times the lowest validation error this one is."""
        error, least = float(self.validation[place]), float(self.validation.min())
        return 1.0 if error == least else error / least if least else np.inf

    def stiffer_than(self, place: int) -> Mask:
        knob = self.knobs[place]
        return np.asarray(self.knobs > knob if self.knob_stiffens else self.knobs < knob)

    def best_among(self, places: Mask) -> int:
        return lowest(np.where(places, self.validation, np.inf))


def lowest(errors: Vector) -> int:
    """The place of the least error. Of several that differ only by rounding, the first."""
    return int(np.argmax(errors <= errors.min() * (1 + 1e-9)))
