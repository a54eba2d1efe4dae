"""Axis ranges that several tabs work out the same way."""

import numpy as np

from regtui.scene import Axis, Numbers


def around(values: Numbers, label: str = "", margin: float = 0.05) -> Axis:
    """An axis that holds every finite value, with a margin on both sides."""
    finite = np.asarray(values, float)[np.isfinite(values)]
    low, high = (float(finite.min()), float(finite.max())) if finite.size else (0.0, 1.0)
    room = margin * (high - low) or 0.5 * abs(high) or 1.0
    return Axis(low - room, high + room, label)


def error_axis(errors: Numbers, typical: float, below: float = 2, above: float = 3) -> Axis:
    """A log axis that holds the errors, as far as `below` decades under `typical` and `above`
    decades over it. Smaller errors are drawn at its foot, as 0."""
    values = np.asarray(errors, float)
    positive = values[np.isfinite(values) & (values > 0)]
    if not positive.size:
        return Axis(0.0, 1.0)
    least, most = float(positive.min()), float(positive.max())
    middle = float(typical) if typical > 0 else least
    low = max(least, middle / 10**below)
    high = max(min(most, middle * 10**above), 2 * low)
    return Axis(low, high, log=True, zero=bool(values.min() < low))
