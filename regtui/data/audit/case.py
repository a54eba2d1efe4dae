"""The table under audit: its target, the columns that a model would be offered, their roles."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np

from regtui.data.audit.fingerprints import first_copies, later_copies
from regtui.data.audit.task import MOST_COLUMNS, Task, task_of
from regtui.data.tables.columns import holds_classes, in_safe_units, is_identifier
from regtui.data.tables.preparation import offered_columns, target_of, unusable
from regtui.data.tables.table import Column, Selection
from regtui.engine.arrays import Indices
from regtui.errors import InputError


@dataclass(frozen=True, eq=False)
class AuditedTable:
    selection: Selection
    target: Column
    classes: bool
    labelled: Indices
    """The rows that have a target."""
    firsts: Indices
    """For each row, the first row that equals it."""
    identifiers: tuple[str, ...]
    candidates: tuple[Column, ...]
    """The columns that might give the target away."""
    features: tuple[Column, ...]
    """The columns that a model can use."""
    rescaled: tuple[str, ...]
    """Columns whose unit was changed so that their squares cannot overflow."""

    def task(self, rows: Indices, columns: Sequence[Column] | None = None) -> Task:
        chosen = self.features if columns is None else columns
        return task_of(thinned(chosen), self.target, self.classes, rows)

    def without(self, names: Collection[str]) -> "AuditedTable":
        """The same table, with these columns out of its features."""
        return replace(self, features=tuple(c for c in self.features if c.name not in names))


def audited_table(selection: Selection) -> AuditedTable:
    table, target = selection.table, target_of(selection)
    for role, name in (("group", selection.group), ("time", selection.time)):
        if name and table.column(name) is target:
            raise InputError(f"{target.name} is the target, so it cannot also be the {role}")
    firsts = first_copies([column.values for column in table.columns])
    originals = np.delete(np.arange(len(table)), later_copies(firsts))
    roles = [table.column(name) for name in (selection.group, selection.time) if name]
    # A copied row repeats its identifier, which is no less an identifier for that.
    identifiers = tuple(
        column.name
        for column in table.columns
        if column not in (target, *roles) and is_identifier(in_rows(column, originals))
    )
    rescaled = []

    def safe(column: Column) -> Column:
        values, power = in_safe_units(column.values)
        if power:
            rescaled.append(column.name)
        return (
            column
            if np.array_equal(values, column.values, True)
            else replace(column, values=values)
        )

    candidates = tuple(safe(c) for c in offered_columns(selection) if not (c in roles or c.doubt))
    named = bool(selection.features)
    features = [
        c for c in candidates if (named or c.name not in identifiers) and not unusable(c, named)
    ]
    labelled, classes = np.flatnonzero(np.isfinite(target.values)), holds_classes(target)
    target = safe(target)
    return AuditedTable(
        selection,
        target,
        classes,
        labelled,
        firsts,
        identifiers,
        candidates,
        tuple(features),
        tuple(rescaled),
    )


def in_rows(column: Column, rows: Indices) -> Column:
    return replace(column, values=column.values[rows])


def in_safe_unit(column: Column) -> Column:
    return replace(column, values=in_safe_units(column.values)[0])


def thinned(columns: Sequence[Column], most: int = MOST_COLUMNS) -> list[Column]:
    """At most so many of the columns, evenly spread, with the first and the last."""
    spread = np.linspace(0, len(columns) - 1, min(most, len(columns))).round().astype(int)
    return [columns[place] for place in spread]
