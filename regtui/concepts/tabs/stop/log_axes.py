"""Axes that hold a user's curves, whatever their range."""

from dataclasses import replace

import numpy as np

from regtui.concepts.axes import around, error_axis
from regtui.engine.arrays import Vector
from regtui.scene import Axis

WIDE_RANGE = 30
"""Values that span more than this factor get a log axis."""


def value_axis(validation: Vector, *others: Vector) -> Axis:
    values = np.concatenate([validation, *others])
    values, finite = values[np.isfinite(values)], validation[np.isfinite(validation)]
    positive = finite[finite > 0]
    if len(positive) and values.min() >= 0 and positive.max() > WIDE_RANGE * positive.min():
        return error_axis(values, float(np.median(positive)), below=3, above=3)
    # A training curve may widen the axis, but never so far that validation lies flat.
    reach = 3 * max(float(np.ptp(finite)), float(np.abs(finite).max())) or np.inf
    axis = around(np.clip(values, finite.min() - reach, finite.max() + reach))
    return replace(axis, low=max(axis.low, 0.0)) if values.min() >= 0 else axis


def position_axis(unit: str, *positions: Vector) -> Axis:
    low, high = float(min(at[0] for at in positions)), float(max(at[-1] for at in positions))
    return Axis(low, high if high > low else low + 1, unit, whole=high - low >= 2 or high == low)
