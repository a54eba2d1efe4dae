"""What sort of column is this? Only its values decide, never its name."""

import math

import numpy as np

from regtui.data.tables.table import Column
from regtui.engine.arrays import Vector

MOST_NUMBERED_CLASSES = 10
_NEARLY_ALL = 0.95
_FEWEST_TO_IDENTIFY = 8
_DIGITS_OF_A_CODE = 8
_REPEATS_BEYOND_CHANCE = 7
# Squares and high powers of numbers within these sizes stay inside the range of a float.
_LARGEST, _SMALLEST = 1e30, 1e-30


def filled(values: Vector) -> Vector:
    """The values that are not missing."""
    return values[np.isfinite(values)]


def varies(values: Vector) -> bool:
    """Whether the filled cells hold more than one value."""
    present = filled(values)
    return bool((present != present[:1]).any())


def is_whole(values: Vector) -> bool:
    return bool((values == np.round(values)).all())


def is_identifier(column: Column) -> bool:
    """Whether the column names its rows, as a serial number does, rather than measuring them."""
    values = filled(column.values)
    too_few = len(values) < max(_FEWEST_TO_IDENTIFY, len(column.values) / 2)
    if column.doubt or too_few or not is_whole(values):
        return False
    distinct = np.unique(values)
    if len(distinct) < _NEARLY_ALL * len(values):
        return False
    if column.kind == "word":
        return True
    low, high = float(distinct[0]), float(distinct[-1])
    if low < 0 or high > 1e20:
        return False
    span = high - low + 1
    is_long_code = len(str(int(low))) == len(str(int(high))) >= _DIGITS_OF_A_CODE
    if span == len(distinct) or is_long_code:
        return True
    # Measurements repeat by chance, as birthdays do. Numbers that are handed out do not.
    expected_repeats = len(values) + span * math.expm1(-len(values) / span)
    repeats = len(values) - len(distinct)
    return expected_repeats >= max(_REPEATS_BEYOND_CHANCE, 5 * repeats)


def holds_classes(column: Column) -> bool:
    """Words are classes. So are two numbers, or a few whole numbers that keep recurring."""
    if column.kind != "number":
        return column.kind == "word"
    values = filled(column.values)
    distinct = np.unique(values)
    few = len(distinct) <= min(MOST_NUMBERED_CLASSES, len(values) / 4)
    return len(distinct) == 2 or (few and is_whole(distinct))


def spelled(column: Column, value: float) -> str:
    """One of the column's values, as text."""
    if column.kind == "word":
        return column.words[int(value)]
    if column.kind == "date":
        return str(np.datetime64(math.floor(value), "D"))
    return f"{value + 0.0:.12g}"


def in_safe_units(values: Vector) -> tuple[Vector, int]:
    """The values in units of 10^p, and p. It is 0 unless their squares could overflow."""
    largest = float(np.abs(filled(values)).max(initial=0))
    power = 0
    if largest and not _SMALLEST <= largest <= _LARGEST:
        power = math.floor(math.log10(largest))
        # In two steps, because 10^p itself may lie outside the range of a float.
        values = values / 10.0 ** (power // 2) / 10.0 ** (power - power // 2)
        largest = 1.0
    # Dividing by the spread of a few such specks would overflow just the same.
    return np.where(np.abs(values) < largest * _SMALLEST**2, 0.0, values), power
