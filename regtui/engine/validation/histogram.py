"""How a figure spreads over many seeds, in bins with round edges."""

import math
from bisect import bisect_right

import numpy as np

from regtui.engine.round_numbers import one_two_five, without_dust

MOST_BINS = 10
_FINEST, _TINY = 1e-10, 1e-300
"""Edges keep 12 digits, so a bin is no narrower than this share of its values, or than this."""


def histogram(values: list[float]) -> dict[tuple[float, float], int]:
    """For each bin (from, up to but not including), how many of the values lie in it."""
    edges = _round_edges(values)
    places = [bisect_right(edges, value) - 1 for value in values]
    return {(edges[i], edges[i + 1]): places.count(i) for i in range(min(places), max(places) + 1)}


def _round_edges(values: list[float]) -> list[float]:
    """Round edges for the bins. They grow by factors if even bins would put most in the first."""
    low, high = min(values), max(values)
    positive = [value for value in values if value > 0]
    if low >= 0 and high > 10 * np.median(positive):
        first, last = math.floor(math.log10(min(positive))), math.floor(math.log10(high))
        decades = last - first + 1
        digits = (1, 3) if 2 * decades <= MOST_BINS else (1,)
        powers = range(first, last + 1, math.ceil(decades / (MOST_BINS + 1)))
        edges = (float(f"{digit}e{power}") for power in powers for digit in digits)
        return [0, *edges, float(f"1e{powers[-1] + powers.step}")]
    narrowest = max((high - low) / (MOST_BINS - 1), _FINEST * max(-low, high), _TINY)
    step = min(one_two_five(narrowest, 10 * narrowest))
    counts = range(math.floor(low / step) - 1, math.floor(high / step) + 3)
    return [without_dust(count * step) for count in counts]
