"""Columns that could say who a row belongs to, or when it happened, judging by their values."""

from dataclasses import dataclass

import numpy as np

from regtui.data.audit.case import AuditedTable
from regtui.data.audit.skill import is_sorted
from regtui.data.tables.columns import filled, is_whole
from regtui.data.tables.table import Column
from regtui.engine.arrays import Indices, Vector

_FEWEST_MOMENTS = 8
"""A split by time needs six stretches, and fewer values than this are more often a category."""
_YEARS = (1700, 2200)
_SECONDS_SINCE_1970 = (6e8, 2.2e9)
"""From 1989 to 2039."""
_MOST_OWN_VALUES = 0.85
"""With more values than this for each row, too few rows share one to move a score."""
_GLANCE = 200


@dataclass(frozen=True, eq=False)
class Key:
    """A column whose values repeat, so that it sorts the rows into groups."""

    column: Column
    groups: Indices
    """A number for each row's group. A row with no value is a group of its own."""

    @property
    def count(self) -> int:
        return int(self.groups.max()) + 1

    def pairs(self, rows: Indices) -> Indices:
        """Two rows of row numbers: each of these rows above the next one in its group."""
        order = rows[np.argsort(self.groups[rows], kind="stable")]
        return np.stack([order[:-1], order[1:]])[:, np.diff(self.groups[order]) == 0]

    def fixes(self, values: Vector) -> bool:
        """Whether the rows of each group all have the same one of these values."""
        example = np.empty(self.count)
        example[self.groups] = values
        return np.array_equal(example[self.groups], values, equal_nan=True)


@dataclass(frozen=True, eq=False)
class Clock:
    column: Column
    calendar: bool
    """Whether it holds dates, years or timestamps. If not, it may only count the rows."""


def key_of(column: Column) -> Key:
    return Key(column, np.unique(column.values, return_inverse=True, equal_nan=False)[1])


def keys(case: AuditedTable) -> list[Key]:
    """Words, dates and whole numbers that repeat. An excluded column still says who is who."""
    found = []
    for column in _others(case):
        named = column.name == case.selection.group
        if named or (is_whole(filled(column.values[:_GLANCE])) and is_whole(filled(column.values))):
            key = key_of(column)
            if named or 2 <= key.count <= _MOST_OWN_VALUES * len(key.groups):
                found.append(key)
    return sorted(found, key=lambda key: key.column.name != case.selection.group)


def clocks(case: AuditedTable) -> list[Clock]:
    """The time that the user named, then calendars, then counters; the finest of each first."""
    named = case.selection.time
    found = [
        Clock(column, column.name == named or _is_calendar(column))
        for column in _others(case)
        if column.kind != "word" and column.name != case.selection.group
    ]
    found = [c for c in found if c.column.name == named or _keeps_time(case, c)]
    return sorted(
        found,
        key=lambda c: (c.column.name != named, not c.calendar, -len(np.unique(c.column.values))),
    )


def _others(case: AuditedTable) -> list[Column]:
    return [c for c in case.selection.table.columns if c.name != case.target.name and not c.doubt]


def _is_calendar(column: Column) -> bool:
    values = filled(column.values)
    if column.kind == "date" or not len(values):
        return column.kind == "date"
    low, high = values.min(), values.max()
    if _YEARS[0] <= low and high <= _YEARS[1]:
        return _evenly_stepped(values)
    # Timestamps come in seconds or in thousandths, and so do long codes, which fill their range.
    stamps = (tuple(unit * end for end in _SECONDS_SINCE_1970) for unit in (1, 1e3))
    return any(first <= low and high <= last for first, last in stamps) and _evenly_stepped(values)


def _keeps_time(case: AuditedTable, clock: Clock) -> bool:
    values = filled(clock.column.values)
    if 2 * len(values) < len(clock.column.values):
        return False
    if not clock.calendar:
        in_order = is_sorted(values[:_GLANCE]) and is_sorted(values)
        if not (in_order or is_whole(values[:_GLANCE])) or not _counts(values, in_order):
            return False
    if len(np.unique(values)) < _FEWEST_MOMENTS:
        return False
    if clock.calendar:
        return True
    # A counter that was added after sorting by the target tells of that sorting, not of time.
    order = np.argsort(clock.column.values[case.labelled], kind="stable")
    return not is_sorted(case.target.values[case.labelled][order], case.classes)


def _counts(values: Vector, in_order: bool) -> bool:
    """A counter steps evenly. A measurement may too, but it has rare values and common ones."""
    sizes = np.unique(values, return_counts=True)[1]
    evenly_used = np.mean(sizes == np.median(sizes)) >= 0.9
    return (in_order and is_whole(values)) or (
        bool(in_order or evenly_used) and _evenly_stepped(values)
    )


def _evenly_stepped(values: Vector) -> bool:
    """Whether most steps from one value to the next are the same. Weekends may be missing."""
    steps = np.diff(np.unique(values))
    return bool(len(steps) and np.mean(np.abs(steps / np.median(steps) - 1) < 0.1) >= 0.7)
