"""An axis laid over a row or column of cells, with round ticks."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from rich.cells import cell_len

from regtui.scene import Axis, Numbers

Places = NDArray[np.float64]

_FAR = 1e6  # so far off the chart that a line towards it is already vertical
_LEAST_USED = 0.72  # even ticks may leave the rest of the rows empty, and no more
_OVERHANG = 0.45  # a value this far past the middle of an end row still falls in that row


@dataclass(frozen=True)
class ExactAxis(Axis):
    """An axis that runs from the first cell to the last, as shaded regions do."""


class Scale:
    """Place 0 is the middle of the first cell, and `cells` − 1 the middle of the last.

    `low` lies at the place `first` and `high` at `last`. Unless the axis is exact, these give
    way a little, so that ticks are evenly spaced and the axis's name covers none of them.
    """

    def __init__(self, axis: Axis, cells: int, upright: bool) -> None:
        self.axis, self.cells, self.upright = axis, cells, upright
        self.log = axis.log and axis.low > 0 and axis.high > 0
        low, high = float(axis.low), float(axis.high)
        if self.log:
            low, high = math.log10(low), math.log10(high)
        if not high - low > 1e-12 * abs(low):
            low, high = low - max(1, abs(low) / 2), low + max(1, abs(low) / 2)
        self.low, self.high = low, high
        # The cells set aside for 0, which a log axis has no place for.
        self.for_zero = min(1 if upright else 4, cells - 2) if self.log and axis.zero else 0
        self.first, self.last = float(self.for_zero), cells - 1.0
        gives_way = not isinstance(axis, ExactAxis)
        if gives_way and not upright and cell_len(axis.label) <= cells // 4:
            self.last -= cell_len(axis.label)
        self.by_powers = self.log and high - low > 0.8
        stepped = not axis.names and self.by_powers == self.log
        even = self._even_ticks() if gives_way and upright and stepped else []
        self.ticks = self._with_zero(even or self._finest_ticks())

    def place(self, values: Numbers) -> Places:
        """Where values fall. NaN stays NaN, and an infinite value lies far off the chart."""
        numbers = np.asarray(values, float)
        with np.errstate(all="ignore"):
            if self.log:
                numbers = np.log10(np.maximum(numbers, 0))
            share = (numbers - self.low) / (self.high - self.low)
            places = self.first + share * (self.last - self.first)
        if self.for_zero:
            places = np.where(share < -1e-9, 0, places)
        near: Places = np.minimum(np.maximum(places, -_FAR), _FAR)
        return near

    def _placed(self, labelled: dict[float, str]) -> list[tuple[int, str]]:
        cells = np.floor(self.place(list(labelled)) + 0.5).astype(int).tolist()
        return list(zip(cells, labelled.values(), strict=True))

    def _even_ticks(self) -> list[tuple[int, str]]:
        """Move the ends so that ticks lie a whole number of rows apart, if that costs little.

        The top row gets no tick: it touches the legend, and holds what is off the chart.
        """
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
            for apart in range(int((room + 1) / steps), 2 if self.cells > 18 else 1, -1):
                below = max(math.ceil(under * apart - _OVERHANG), self.for_zero)
                above = max(math.ceil(over * apart - _OVERHANG), 1)
                spare = room - below - apart * (len(at) - 1) - above
                if spare >= 0 and steps * apart >= _LEAST_USED * room:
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
            return closest >= (1 if self.axis.names else 3 if self.cells > 18 else 2)
        apart = (ticks[-1][0] - ticks[0][0]) / (len(ticks) - 1)
        longest = max(len(label) for _, label in ticks)
        return apart >= longest + (1 if self.axis.names else 2 if self.axis.whole else 3)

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
            for step in (d * 10.0**p for p in range(start, start + 3) for d in (1, 2, 5)):
                if (high - low) / step <= 16 and (step >= 1 or not axis.whole):
                    counts = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
                    yield {n * step: _label(n * step, step, axis.percent) for n in counts}


@lru_cache(64)
def scale_of(axis: Axis, cells: int, upright: bool) -> Scale:
    return Scale(axis, cells, upright)


def _label(value: float, step: float, percent: bool) -> str:
    if percent:
        return f"{100 * value:.6g}%"
    if value == 0:
        return "0"
    if 1e-3 <= abs(value) < 1e12 or step < 1e-3 < abs(value) < 1e12:
        for size, suffix in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
            if step >= max(size / 10, 2000) and abs(value) >= size:
                return f"{value / size:.10g}{suffix}"
        return f"{value:.12g}"
    digits, _, power = f"{value:.9e}".partition("e")
    return f"{digits.rstrip('0').rstrip('.')}e{int(power)}"
