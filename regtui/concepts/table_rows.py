"""The rows of the user's table that a model can use, with the rule that divides them."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from regtui.concepts.division import FEWEST_KEYS, SHUFFLED, Division
from regtui.data.tables.columns import filled
from regtui.data.tables.preparation import (
    FEWEST_ROWS,
    Prepared,
    encoded_width,
    offered_columns,
    prepare,
    prepare_curve,
    unusable,
)
from regtui.data.tables.table import Selection
from regtui.engine.arrays import Mask
from regtui.engine.progress import Tick
from regtui.errors import InputError
from regtui.spelling import counted


@dataclass(frozen=True, eq=False, kw_only=True)
class TableRows(Prepared):
    division: Division


def every_feature(selection: Selection, *, tick: Tick) -> TableRows:
    """Every usable feature. Without groups or times, classes are shared out evenly."""
    placed = _placed(selection)
    data = prepare(placed, tick=tick)
    by_chance = Division("stratified", data.targets) if data.classes else SHUFFLED
    return _divided(selection, placed, data, by_chance, curve=False)


def one_feature(selection: Selection) -> TableRows:
    """The one feature of a curve."""
    placed = _placed(selection)
    if not offered_columns(placed):
        raise InputError(f"{selection.features[0]} is excluded, so it cannot be the feature")
    return _divided(selection, placed, prepare_curve(placed), SHUFFLED, curve=True)


def require_room(selection: Selection, most_features: Callable[[int], int], model: str) -> None:
    """Refuse a table with more features than a model takes for so many rows, before any is made."""
    placed = _placed(selection)
    offered = offered_columns(placed)
    if sum(len(column.words) or 1 for column in offered) <= most_features(len(placed.table)):
        return
    complete = _complete(placed, curve=False)
    rows = int(complete.sum())
    used = [column for column in offered if not unusable(column, named=bool(placed.features))]
    features = sum(encoded_width(column, complete) for column in used)
    if rows >= FEWEST_ROWS and features > most_features(rows):
        coded = "with a column for each word, " * (features > len(used))
        raise InputError(
            f"{coded}{selection.table.short_name} has {features:,} features, past {model}'s limit "
            f"of {most_features(rows):,} for {rows:,} rows; choose some columns with --feature"
        )


def _placed(selection: Selection) -> Selection:
    """Only the rows whose group or time is known. Those two columns are no features, unless the
    user named them as such or there is no other."""
    if (role := selection.divider()) is None:
        return selection
    table, (kind, column) = selection.table, role
    known = np.isfinite(column.values)
    if known.sum() < min(FEWEST_ROWS, len(table)):
        raise InputError(
            f"{column.name} is filled in only {counted(len(filled(column.values)), 'row')}, and "
            f"--{kind} needs {FEWEST_ROWS}"
        )
    if not known.all():
        columns = tuple(replace(each, values=each.values[known]) for each in table.columns)
        table = replace(table, columns=columns, lines=table.lines[known])
    roles = [name for name in (selection.group, selection.time) if name]
    others = any(each.name not in roles for each in offered_columns(selection))
    excluded = (*selection.excluded, *(roles if others and not selection.features else ()))
    return replace(selection, table=table, excluded=excluded)


def _complete(selection: Selection, curve: bool) -> Mask:
    """The rows that preparation keeps: with a target, and no gap in a column that models use."""
    complete = np.isfinite(selection.table.column(selection.target).values)
    for column in offered_columns(selection):
        present = np.isfinite(column.values)
        if not present.all() and (curve or not unusable(column, named=bool(selection.features))):
            complete &= present
    return complete


def _divided(
    given: Selection, placed: Selection, data: Prepared, by_chance: Division, curve: bool
) -> TableRows:
    if (role := placed.divider()) is None:
        return TableRows(**vars(data), division=by_chance)
    kind, column = role
    labels = data.targets if by_chance.kind == "stratified" else None
    division = Division(kind, column.values[_complete(placed, curve)], column.name, labels)
    assert len(division.keys) == len(data), "each prepared row has its group or time"
    if division.distinct < FEWEST_KEYS:
        raise InputError(
            f"{column.name} has only {counted(division.distinct, 'value')} in the rows used, and "
            f"--{kind} needs {FEWEST_KEYS} to keep the parts apart"
        )
    notes = list(data.notes)
    if unplaced := len(given.table) - len(placed.table):
        notes.insert(0, f"Dropped {counted(unplaced, 'row')} in which {column.name} is missing.")
    if roles := [name for name in dict.fromkeys(placed.excluded) if name not in given.excluded]:
        notes.append(f"Not used as a feature, unless --feature names it: {', '.join(roles)}.")
    data = replace(data, dropped=data.dropped + unplaced, notes=tuple(notes))
    return TableRows(**vars(data), division=division)
