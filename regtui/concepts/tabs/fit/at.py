"""The control `at`, where a curve is asked for a prediction, with a range for each data set."""

import math
from dataclasses import replace

import numpy as np

from regtui.concepts import table_source
from regtui.concepts.axes import around
from regtui.concepts.cache import cached
from regtui.concepts.concept import Request
from regtui.controls import Number, show
from regtui.data.tables.preparation import Prepared
from regtui.data.tables.table import Column
from regtui.engine.round_numbers import evenly, without_dust
from regtui.scene import Figure, Role, Series

AT = Number(
    "at",
    "Where to ask the curve for a prediction. ◆ marks its answer.",
    0.5,
    -2.0,
    2.0,
    evenly(-2, 2, 0.1),
)
AT_KM = replace(AT, default=3.5, low=0.0, high=30.0, steps=evenly(0, 30, 0.5))
AT_ZIGZAG = replace(AT, default=4.0, low=-1.0, high=6.0, steps=evenly(-1, 6, 0.5))

_FURTHEST_DROPPED = 1000
"""A dropped row that lies this many times further out would leave no step among the rows used."""


@cached(2)
def _at_within(column: Column, data: Prepared) -> Number[float]:
    """`at`, in round steps over a column's range and as far again on each side."""
    used = data.features[:, 0]
    largest, in_file = np.abs(used).max(), np.nanmax(np.abs(column.values))
    # The curve sees a column of huge or tiny numbers in other units than the file's.
    same_units = largest <= in_file <= _FURTHEST_DROPPED * largest
    span = around(column.values if same_units and np.ptp(used) else used, margin=0)
    width = span.high - span.low
    step = 10.0 ** math.floor(math.log10(width / 5))
    first, last = math.floor((span.low - width) / step), math.ceil((span.high + width) / step)
    steps = tuple(without_dust(count * step) for count in range(first, last + 1))
    return replace(AT, default=steps[len(steps) // 2], low=steps[0], high=steps[-1], steps=steps)


def prediction_figure(at: float, prediction: float) -> Figure:
    return Figure("prediction", prediction, f"prediction at {show(at)}:", about=AT.name)


def prediction_mark(at: float, prediction: float, always: bool = False) -> Series:
    return Series(
        f"at {show(at)}", Role.MODEL, [at], [prediction], "cursor", about="" if always else AT.name
    )


def at_for_table(request: Request) -> list[Number[float]]:
    column = request.table.table.column(request.table.features[0])
    return [_at_within(column, table_source.prepared_curve(request))]
