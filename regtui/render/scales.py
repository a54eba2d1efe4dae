"""An axis laid over a row or column of cells, with round ticks."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from regtui.scene import Axis, Numbers
from regtui.spelling import scientific

Places = NDArray[np.float64]

_FAR = 1e6  # so far off the chart that a line towards it is already vertical
_HUGE = 1e290  # an axis within this and its inverse leaves a float room for its cells and ticks
_COMPROMISES = ((3, 0.85), (2, 0.85), (2, 0.72))
"""For even ticks, best first: the fewest rows between two, and the least share of rows in use."""
_OVERHANG = 0.45  # a value this far past the middle of an end row still falls in that row


class Scale:
    """Place 0 is the middle of the first cell, and `cells` − 1 the middle of the last.

    `low` lies at the place `first` and `high` at `last`. Unless the axis is exact, these give
    way a little, so that ticks are evenly spaced. A coordinate is a value or, on a log axis, its
    logarithm.
    """

    def __init__(self, axis: Axis, cells: int, upright: bool, exact: bool = False) -> None:
        self.axis, self.cells, self.upright = axis, cells, upright
        self.log = axis.log and axis.low > 0 and axis.high > 0
        least = 1 / _HUGE if self.log else -_HUGE
        low, high = (min(max(float(end), least), _HUGE) for end in (axis.low, axis.high))
        if self.log:
            low, high = math.log10(low), math.log10(high)
        if not high - low > max(1e-12 * abs(low), 1 / _HUGE):
            room = 1 if self.log else max(1, abs(low) / 2)
            low, high = low - room, low + room
        self.low, self.high = low, high
        # The cells set aside for 0, which a log axis has no place for.
        self.for_zero = min(1 if upright else 4, cells - 2) if self.log and axis.zero else 0
        self.first, self.last = float(self.for_zero), cells - 1.0
        self.tick_values = {"0": 0.0, "~0": 0.0}
        """What each label that has been tried stands for."""
        self.by_powers = self.log and high - low > 0.8
        stepped = not axis.names and self.by_powers == self.log
        plans = _COMPROMISES if not exact and upright and stepped else ()
        even = next(filter(None, (self._even_ticks(*plan) for plan in plans)), [])
        self.ticks = self._with_zero(even or self._finest_ticks())

    @property
    def per_cell(self) -> float:
        return (self.high - self.low) / (self.last - self.first)

    @property
    def start(self) -> float:
        """The coordinate at which the first cell begins."""
        return self.low - (self.first + 0.5) * self.per_cell

    def coordinates(self, values: Numbers) -> Places:
        """NaN stays NaN, and an infinite value lies far off the chart."""
        numbers = np.asarray(values, float)
        with np.errstate(all="ignore"):
            if self.log:
                numbers = np.log10(np.maximum(numbers, 0))
        if self.for_zero:
            numbers = np.where(numbers < self.low - 1e-9, self.start + self.per_cell / 2, numbers)
        far = _FAR * self.per_cell
        near: Places = np.clip(numbers, self.low - far, self.high + far)
        return near

    def place(self, values: Numbers) -> Places:
        return (self.coordinates(values) - self.start) / self.per_cell - 0.5

    def _placed(self, labelled: dict[float, str]) -> list[tuple[int, str]]:
        self.tick_values |= {label: value for value, label in labelled.items()}
        cells = np.floor(self.place(list(labelled)) + 0.5).astype(int).tolist()
        return list(zip(cells, labelled.values(), strict=True))

    def _even_ticks(self, closest: int, least_used: float) -> list[tuple[int, str]]:
        """Move the ends so that ticks lie a whole number of rows apart, if that costs little."""
        room = self.cells - 1 - self.for_zero
        for labelled in self._candidates():
            # On a log axis, 3 is as good as halfway from 1 to 10.
            at = [round(math.log10(value), 1) if self.log else value for value in labelled]
            gaps = np.diff(at)
            if len(at) < 3 or np.ptp(gaps) > 1e-6 * gaps[0]:
                continue
            step = float(gaps[0])
            under, over = (at[0] - self.low) / step, (self.high - at[-1]) / step
            steps = under + len(at) - 1 + over
            for apart in range(int((room + 1) / steps), closest - 1, -1):
                below = max(math.ceil(under * apart - _OVERHANG), self.for_zero)
                above = max(math.ceil(over * apart - _OVERHANG), 0)
                spare = room - below - apart * (len(at) - 1) - above
                if spare >= 0 and steps * apart >= least_used * room:
                    # An axis that starts at 0 keeps it in the bottom row.
                    below += 0 if self.for_zero or self.axis.low == 0 else (spare + 1) // 2
                    self.first += below - under * apart
                    self.last = self.first + steps * apart
                    return self._placed(labelled)
        return []

    def _finest_ticks(self) -> list[tuple[int, str]]:
        """The finest round ticks that leave room between their labels."""
        ticks: list[tuple[int, str]] = []
        for ticks in map(self._placed, self._candidates()):
            if self._roomy(ticks):
                break
        return [tick for tick in ticks if 0 <= tick[0] < self.cells]

    def _with_zero(self, ticks: list[tuple[int, str]]) -> list[tuple[int, str]]:
        if not self.for_zero:
            return ticks
        if self.upright:
            return [(0, "~0"), *(tick for tick in ticks if tick[0] > 1 or len(ticks) < 3)]
        return [(0, "0"), *((cell, label) for cell, label in ticks if cell > 1 + len(label) // 2)]

    def _roomy(self, ticks: list[tuple[int, str]]) -> bool:
        if len(ticks) < 2:
            return True
        if self.upright:
            closest = min(upper - lower for (lower, _), (upper, _) in pairwise(ticks))
            return closest >= (1 if self.axis.names else 3 if self.cells > 11 else 2)
        apart = (ticks[-1][0] - ticks[0][0]) / (len(ticks) - 1)
        longest = max(len(label) for _, label in ticks)
        return apart >= longest + (1 if self.axis.names else 3 if self.axis.whole else 4)

    def _candidates(self) -> Iterator[dict[float, str]]:
        """Sets of ticks, from the finest to the coarsest."""
        axis = self.axis
        if axis.names:
            for every in range(1, len(axis.names) + 1):
                yield dict(list(enumerate(axis.names))[::every])
        elif self.by_powers:
            powers = range(math.floor(self.low), math.ceil(self.high) + 1)
            plans = [((1, 2, 5), 1), ((1, 3), 1)] if self.high - self.low < 2.5 else []
            for digits, every in [*plans, *(((1,), n) for n in (1, 2, 3, 5, 10, 20, 50, 200))]:
                values = (d * 10.0**p for p in powers if p % every == 0 for d in digits)
                inside = (v for v in values if self.low - 1e-9 <= math.log10(v) <= self.high + 1e-9)
                yield {value: _label(value, value, axis.percent) for value in inside}
        else:
            low, high = (10**self.low, 10**self.high) if self.log else (self.low, self.high)
            start = math.floor(math.log10((high - low) / 16))
            rounds = (1, 2, 2.5, 3, 5) if self.upright else (1, 2, 5)  # rows are few
            for step in (d * 10.0**p for p in range(start, start + 3) for d in rounds):
                if (high - low) / step <= 16 and (step.is_integer() or not axis.whole):
                    counts = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
                    yield {n * step: _label(n * step, step, axis.percent) for n in counts}


@lru_cache(64)
def scale_of(axis: Axis, cells: int, upright: bool, exact: bool = False) -> Scale:
    return Scale(axis, cells, upright, exact)


def _label(value: float, step: float, percent: bool) -> str:
    if percent:
        return f"{100 * value:.6g}%"
    if value == 0:
        return "0"
    if 1e-4 <= abs(value) * 1.001 < 1e12:
        for size, suffix in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
            if step >= max(size / 10, 2000) and abs(value) >= size:
                return f"{value / size:.10g}{suffix}"
        return np.format_float_positional(value, 12, fractional=False, trim="-")
    return scientific(value, 10).removeprefix("1×")
