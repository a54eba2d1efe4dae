"""The picture of a curve among rows that a tab has divided in its own way."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from regtui.concepts.sources import Source
from regtui.engine.arrays import Vector
from regtui.engine.rows import Dataset, Sample
from regtui.scene import Chart, Role, Series, counted

_MOST_DRAWN = 500


def evenly_spaced_rows(sample: Sample) -> Sample:
    """Evenly spaced rows, no more than a chart can show."""
    return sample[:: -(-len(sample) // _MOST_DRAWN) or 1]


def curve(source: Source, fit: Vector, label: str = "fit", role: Role = Role.MODEL) -> Series:
    return Series(label, role, source.grid, source.predict(fit, source.grid))


def curve_chart(
    source: Source, rows: Dataset, curves: Sequence[Series], test_open: bool = False
) -> Chart:
    """`Source.chart` with these rows in place of its own. An empty part stays off the legend."""
    shown = Dataset(
        evenly_spaced_rows(rows.train),
        evenly_spaced_rows(rows.validation),
        evenly_spaced_rows(rows.test),
    )
    chart = replace(source, data=shown).chart(curves, test_open)
    return replace(chart, series=[series for series in chart.series if len(series.x)])


def crowding(degree: int, points: int) -> list[str]:
    """A note, if the points are too few to fix a polynomial of this degree."""
    if degree < points:
        return []
    return [f"Many curves of this degree fit {counted(points, 'point')}: the smallest weights win."]
