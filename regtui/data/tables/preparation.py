"""From a table to what a model needs: a matrix of numbers with no gaps, and its targets."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from regtui.data.reading.text import MAX_CELLS, MAX_WIDTH
from regtui.data.tables.columns import (
    filled,
    holds_classes,
    in_safe_units,
    is_identifier,
    spelled,
    varies,
)
from regtui.data.tables.table import Column, DataTable, Selection
from regtui.engine.arrays import Mask, Matrix, Vector
from regtui.engine.progress import Tick, silent
from regtui.errors import InputError

FEWEST_ROWS = 8
MOST_CATEGORIES = 30
MOST_CELLS = MAX_CELLS
"""After one-hot coding, as before it."""

IN_DOUBT = "not readable with certainty"
IDENTIFIER = "an identifier"
MOSTLY_EMPTY = "mostly empty"
CONSTANT = "constant"
TOO_MANY_WORDS = f"text with over {MOST_CATEGORIES} values"


@dataclass(frozen=True, eq=False)
class Prepared:
    features: Matrix
    """A row for each complete row of the table. Categories are one-hot; nothing is scaled."""
    names: tuple[str, ...]
    """For each column of `features`, its name: `age`, or `port=Cork` for a category."""
    sources: tuple[str, ...]
    """For each column of `features`, the column of the table that it came from."""
    targets: Vector
    """The target's own numbers or, for words, places in `classes`."""
    classes: tuple[str, ...]
    """A label for each distinct target, lowest first, if the target is classes; else empty."""
    dropped: int
    """How many rows were incomplete."""
    left_out: tuple[str, ...]
    notes: tuple[str, ...]

    def __len__(self) -> int:
        return len(self.targets)


def prepare(selection: Selection, *, tick: Tick = silent) -> Prepared:
    """Leave out the columns that a model cannot use, then drop the rows still incomplete."""
    table = selection.table
    target = target_of(selection)
    reasons: dict[str, str] = {}
    kept = []
    offered = offered_columns(selection)
    for done, column in enumerate(offered):
        tick(done, 2 * len(offered))
        if reason := unusable(column, named=bool(selection.features)):
            reasons[column.name] = reason
        else:
            kept.append(column)
    complete = _complete_rows(table, target, kept)
    reasons |= {column.name: CONSTANT for column in kept if not varies(column.values[complete])}
    kept = [column for column in kept if column.name not in reasons]
    if not kept:
        why = _listed([f"{name} is {reason}" for name, reason in reasons.items()])
        others = "every other column is excluded" * bool(selection.excluded)
        why = why or others or "the target is its only column"
        hint = "; --feature keeps an identifier" if IDENTIFIER in reasons.values() else ""
        hint += "".join(f"; {column.doubt}" for column in table.in_doubt[:1] if column in offered)
        raise InputError(f"{table.short_name} has no usable feature: {why}{hint}")
    return _assemble(table, target, kept, complete, reasons, tick)


def prepare_curve(selection: Selection) -> Prepared:
    """One numeric feature against a numeric target. The feature is kept, whatever it is like."""
    target, (feature,) = target_of(selection, numeric=True), offered_columns(selection)
    _require_numbers(feature, "the feature of a curve")
    complete = _complete_rows(selection.table, target, [feature])
    return _assemble(selection.table, target, [feature], complete, {}, silent)


def usable_targets(table: DataTable, *, numeric: bool = False) -> list[str]:
    """The columns that vary and hold numbers or, unless `numeric`, classes."""
    return [
        column.name
        for column in table.columns
        if _can_be_chosen(column)
        and (column.kind != "word" or not (numeric or _too_many_classes(column)))
    ]


def usable_features(table: DataTable, target: str) -> list[str]:
    """The columns that can be the x of a curve."""
    return [name for name in usable_targets(table, numeric=True) if name != target]


def unusable(column: Column, named: bool = False) -> str:
    """Why models leave this column out, if they do. One `named` by the user gets more leeway."""
    if column.doubt:
        return IN_DOUBT
    present = filled(column.values)
    if not len(present) or (not named and 2 * len(present) < len(column.values)):
        return MOSTLY_EMPTY
    if not varies(present):
        return CONSTANT
    if not named and is_identifier(column):
        return IDENTIFIER
    if column.kind == "word" and len(np.unique(present)) > MOST_CATEGORIES:
        return TOO_MANY_WORDS
    return ""


def target_of(selection: Selection, numeric: bool = False) -> Column:
    """The target column, or an InputError if there is nothing in it to predict."""
    table = selection.table
    target = table.column(selection.target)
    if numeric:
        _require_numbers(target, "the target of this model")
    _complete_rows(table, target, [])
    if target.kind == "word" and _too_many_classes(target):
        raise InputError(
            f"the target {target.name} holds {len(np.unique(filled(target.values))):,} different "
            f"words in {len(table):,} rows: too many to be classes"
        )
    return target


def offered_columns(selection: Selection) -> list[Column]:
    """The features that the user named or, if none, every column but the target; less those
    that the user excluded."""
    table = selection.table
    target = table.column(selection.target)
    named = list(dict.fromkeys(table.column(name) for name in selection.features))
    if target in named:
        raise InputError(f"{target.name} is the target, so it cannot also be a feature")
    offered = named or [column for column in table.columns if column is not target]
    return [column for column in offered if column.name not in selection.excluded]


def encoded(column: Column) -> dict[str, Vector | Mask]:
    """A column as named numbers: itself, or a 0-or-1 column for each word (one for two words)."""
    if column.kind != "word":
        return {column.name: column.values}
    places = np.unique(filled(column.values))
    return {
        f"{column.name}={spelled(column, place)}": column.values == place
        for place in (places[1:] if len(places) == 2 else places)
    }


def encoded_width(column: Column, rows: Mask | slice = slice(None)) -> int:
    """How many columns `encoded` would make of these rows."""
    words = len(np.unique(filled(column.values[rows]))) if column.kind == "word" else 1
    return words if words > 2 else 1


def check_encoded_size(table: DataTable, features: Sequence[Column], rows: int) -> None:
    """Refuse features that would pass a limit once `encoded`, before any memory is spent on it."""
    width = sum(map(encoded_width, features))
    if width > MAX_WIDTH or rows * width > MOST_CELLS:
        limit = f"{MAX_WIDTH:,} columns" if width > MAX_WIDTH else f"{MOST_CELLS:,} cells"
        raise InputError(
            f"with a column for each word, {table.short_name} has {rows:,} rows of {width:,} "
            f"columns, past the limit of {limit}; choose some columns with --feature"
        )


def _can_be_chosen(column: Column) -> bool:
    return not column.doubt and len(filled(column.values)) >= FEWEST_ROWS and varies(column.values)


def _too_many_classes(column: Column) -> bool:
    values = filled(column.values)
    return 2 * len(np.unique(values)) > len(values)


def _require_numbers(column: Column, role: str) -> None:
    if column.kind == "word" and column.words:
        raise InputError(
            f"{column.name} holds words, such as {column.words[0][:30]!r}, "
            f"but {role} must hold numbers"
        )


def _complete_rows(table: DataTable, target: Column, features: Sequence[Column]) -> Mask:
    complete = np.isfinite(target.values)
    for column in features:
        complete &= np.isfinite(column.values)
    count = int(complete.sum())
    if count < FEWEST_ROWS:
        gaps = _gaps([target, *features])
        raise InputError(
            f"{table.short_name} has too few rows: {count} complete, and {FEWEST_ROWS} are needed"
            + (f" ({gaps})" if gaps else "")
        )
    if not varies(target.values[complete]):
        where = "every row" if complete.all() else "every complete row"
        value = spelled(target, target.values[complete][0])
        raise InputError(
            f"the target {target.name} is constant, {value} in {where}: there is nothing to predict"
        )
    return complete


def _assemble(
    table: DataTable,
    target: Column,
    features: Sequence[Column],
    complete: Mask,
    reasons: dict[str, str],
    tick: Tick,
) -> Prepared:
    rows = int(complete.sum())
    notes = []
    if dropped := len(table) - rows:
        gaps = _gaps([target, *features]) or "a column left out had gaps"
        notes.append(f"Dropped {dropped:,} of {len(table):,} rows as incomplete: {gaps}.")
    for reason in dict.fromkeys(reasons.values()):
        names = [name for name in reasons if reasons[name] == reason]
        notes.append(f"Left out ({reason}): {', '.join(names)}.")

    trimmed = []
    for done, column in enumerate([target, *features]):
        tick(len(features) + done, 2 * len(features))
        values, power = in_safe_units(column.values[complete])
        if power:
            notes.append(f"{column.name} is measured here in units of 1e{power}.")
        trimmed.append(replace(column, values=values))
    target, *features = trimmed
    check_encoded_size(table, features, rows)
    parts = [(name, c.name, values) for c in features for name, values in encoded(c).items()]
    part_names, sources, columns = zip(*parts, strict=True)
    matrix = np.stack(columns, axis=1, dtype=float)
    distinct, places = np.unique(target.values, return_inverse=True)
    targets = places.astype(float) if target.kind == "word" else target.values
    classes = tuple(spelled(target, value) for value in distinct) if holds_classes(target) else ()
    return Prepared(
        matrix, part_names, sources, targets, classes, dropped, tuple(reasons), tuple(notes)
    )


def _gaps(columns: Sequence[Column]) -> str:
    """Which columns have missing cells, the emptiest first."""
    missing = {column.name: int((~np.isfinite(column.values)).sum()) for column in columns}
    worst = sorted(filter(missing.get, missing), key=lambda name: -missing[name])
    return _listed([f"{name} is missing in {missing[name]:,}" for name in worst])


def _listed(items: Sequence[str], most: int = 4) -> str:
    more = f", and {len(items) - most} more" if len(items) > most else ""
    return ", ".join(items[:most]) + more
