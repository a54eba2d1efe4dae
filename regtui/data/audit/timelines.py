"""The orders in which a table's rows may have happened."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from regtui.data.audit.case import AuditedTable
from regtui.data.audit.fingerprints import first_copies, later_copies
from regtui.data.audit.roles import Clock, Key
from regtui.data.audit.scoring import MOST_ROWS
from regtui.data.audit.skill import is_sorted
from regtui.engine.arrays import Indices, Vector

_MOST_CLOCKS, _MOST_KEYS, _KEYS_TRIED = 2, 2, 30
_SHARED_MOMENTS = 0.3
"""With two series or more, about half the rows share their moment with the row before."""


@dataclass(frozen=True, eq=False)
class TimeOrder:
    """Rows in time order: one series, or one for each group in turn."""

    clock: Clock | None
    """None stands for the order of the file."""
    group: str
    rows: Indices
    series: Indices

    def shifted(self, values: Vector, ahead: int) -> Vector:
        """For each row, the value so many rows later in its series, or NaN."""
        there = np.arange(len(self.rows)) + ahead
        inside = there.clip(0, len(self.rows) - 1)
        known = (there == inside) & (self.series[inside] == self.series)
        return np.where(known, values[self.rows[inside]], np.nan)


def timelines(
    case: AuditedTable, clocks: Sequence[Clock], keys: Sequence[Key], rows: Indices
) -> list[TimeOrder]:
    """The orders in which these rows may have happened, the likeliest first."""
    found = []
    for clock in clocks[:_MOST_CLOCKS]:
        times = clock.column.values
        dated = rows[np.isfinite(times[rows])]
        dated = dated[np.argsort(times[dated], kind="stable")]
        # Many shops, each with one row a day, are one series a shop.
        panels = [key for key in keys[:_KEYS_TRIED] if _one_row_a_moment(key, times, dated)]
        found += [_by_group(clock, key, dated) for key in panels[:_MOST_KEYS]]
        found.append(
            TimeOrder(clock, "", dated[:MOST_ROWS], np.zeros(len(dated), np.intp)[:MOST_ROWS])
        )
    targets = case.target.values[rows]
    if not (case.selection.time or is_sorted(targets[np.isfinite(targets)], case.classes)):
        runs = [
            k for k in keys[:_KEYS_TRIED] if np.count_nonzero(np.diff(k.groups[rows])) < k.count
        ]
        found.append(
            TimeOrder(None, "", rows[:MOST_ROWS], np.zeros(len(rows), np.intp)[:MOST_ROWS])
        )
        found += [_by_group(None, key, rows) for key in runs[:_MOST_KEYS]]
    return [timeline for timeline in found if len(timeline.rows)]


def _one_row_a_moment(key: Key, times: Vector, dated: Indices) -> bool:
    first = dated[:MOST_ROWS]
    if len(first) < 2 or np.mean(np.diff(times[first]) == 0) < _SHARED_MOMENTS:
        return False
    return not len(later_copies(first_copies([key.groups[first].astype(float), times[first]])))


def _by_group(clock: Clock | None, key: Key, in_order: Indices) -> TimeOrder:
    rows = in_order[np.argsort(key.groups[in_order], kind="stable")][:MOST_ROWS]
    return TimeOrder(clock, key.column.name, rows, key.groups[rows])
