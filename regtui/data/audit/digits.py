"""How far rounding may have moved a number, judging by the digits that its column has."""

import numpy as np

from regtui.data.tables.columns import filled, is_whole
from regtui.engine.arrays import Vector

SINGLE_PRECISION = 2e-7
"""A float32 keeps 24 bits, and writing it out in few digits loses about one more."""
_MOST_DIGITS = 9


def decimals_of(values: Vector) -> int | None:
    """The fewest decimals that spell every one of these values, unless they need many."""
    return next(
        (
            decimals
            for decimals in range(_MOST_DIGITS)
            if np.allclose(values, values.round(decimals), rtol=1e-13, atol=0)
        ),
        None,
    )


def rounding(values: Vector) -> Vector:
    """Half a unit in each value's last place, whether decimals or leading digits were kept."""
    sizes = np.abs(np.nan_to_num(values))
    decimals = decimals_of(filled(values))
    slack = np.full(len(values), 0.0 if decimals is None else 0.5 * 10.0**-decimals)
    if not is_whole(filled(values)):
        powers = 10.0 ** np.floor(np.log10(np.maximum(sizes, 1e-300)))
        if (after_the_first := decimals_of(sizes / powers)) is not None:
            slack = np.maximum(slack, 0.5 * powers * 10.0**-after_the_first)
    return slack
