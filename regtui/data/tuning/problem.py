"""A table made ready for tuning: its rows, its sealed test, and its folds.

Rows are chosen and split just as `script.py` writes it, so that the two give the same score.
"""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from sklearn import model_selection

from regtui.data.tables.columns import filled, in_safe_units, is_whole, spelled, varies
from regtui.data.tables.preparation import offered_columns, target_of, unusable
from regtui.data.tables.table import Column, Selection
from regtui.data.tuning.kinds import ScoreKind, is_for_classes
from regtui.engine.arrays import Indices, Vector
from regtui.engine.rows import Sample
from regtui.errors import InputError
from regtui.spelling import counted, shortened

FOLDS, TEST_SHARE = 5, 0.2
FEWEST_ROWS = 20
FEWEST_EACH = FOLDS + 2
"""Of a class's rows, of groups or of times: one for each fold, and some for the test."""
KEPT_OF_A_CLASS = 100
"""A sample has at least so many rows of each class, or all that there are."""
MOST_CLASSES, MOST_WIDTH = 20, 3000
# A sample of this many cells keeps the whole ranking to about a minute on one core, at worst.
_MOST_ROWS, _MOST_CELLS, _SMALLEST_SAMPLE = 5000, 100_000, 200
_FEW_VALUES = 30

SplitKind = Literal["shuffled", "stratified", "group", "time"]
Turn = tuple[Indices, Indices]
"""The rows that train, and the rows that are held out."""


@dataclass(frozen=True, eq=False)
class Problem:
    selection: Selection
    metric: ScoreKind
    seed: int
    features: tuple[Column, ...]
    """Numbers and dates first, and then words."""
    rows: Sample
    """Gaps are NaN, and a word is its place in sorted order."""
    role: Vector | None
    """Each row's group or time, if the split goes by one."""
    split_kind: SplitKind
    rest: Indices
    test: Indices
    turns: tuple[Turn, ...]
    rare_classes: bool
    sample_size: int
    """How many rows were drawn, if the table had too many; else 0."""
    notes: tuple[str, ...]

    @property
    def classifies(self) -> bool:
        return is_for_classes(self.metric)

    @property
    def numbers(self) -> int:
        """How many of the features are not words."""
        return sum(column.kind != "word" for column in self.features)


def problem_of(selection: Selection, metric: ScoreKind, seed: int) -> Problem:
    table, target, notes = selection.table, target_of(selection), list[str]()
    role = _role(selection, notes)
    features = _features(selection, notes)
    known = np.isfinite(target.values) & (np.isfinite(role.values) if role else True)
    rows = np.flatnonzero(known)
    if lost := len(table) - len(rows):
        lacking = " or ".join(column.name for column in (target, role) if column)
        notes.append(f"Dropped {counted(lost, 'row')} with no {lacking}.")
    most = max(min(_MOST_CELLS // _width(features), _MOST_ROWS), _SMALLEST_SAMPLE)
    if sampled := len(rows) > most:
        rows = _sampled(rows, most, target if is_for_classes(metric) else None, seed, notes)
    if len(rows) < FEWEST_ROWS:
        raise InputError(
            f"{table.short_name} has {len(rows)} usable rows; tune needs {FEWEST_ROWS}"
        )
    common = _common_classes(target, rows, notes) if is_for_classes(metric) else rows
    values = target.values[common]
    if not is_for_classes(metric) and is_whole(values) and len(np.unique(values)) <= _FEW_VALUES:
        notes.append(f"{target.name} is taken for a quantity, not for codes of classes.")
    x = np.column_stack([_as_numbers(column)[common] for column in features])
    sample = Sample(x, _as_numbers(target, notes)[common])
    roles = None if role is None else _as_numbers(role)[common]
    kind: SplitKind = "stratified" if is_for_classes(metric) else "shuffled"
    if role is not None:
        kind = "time" if selection.time else "group"
        if (count := len(np.unique(role.values[common]))) < FEWEST_EACH:
            raise InputError(
                f"{role.name} has {counted(count, 'value')}, and a split by {kind} needs "
                f"{FEWEST_EACH}: some for each of {FOLDS} folds, and some for the test"
            )
    rest, test, turns = _split(kind, sample.y, roles, is_for_classes(metric), seed)
    usable = tuple(turn for turn in turns if all(varies(sample.y[side]) for side in turn))
    if len(usable) < 2:
        raise InputError(f"{target.name} hardly varies within a fold, so no model can be scored")
    if lost := len(turns) - len(usable):
        notes.append(f"Skipped {counted(lost, 'fold')}, in which {target.name} never varies.")
    rare = len(common) < len(rows)
    return Problem(
        selection,
        metric,
        seed,
        features,
        sample,
        roles,
        kind,
        rest,
        test,
        usable,
        rare,
        most * sampled,
        tuple(notes),
    )


def _sampled(
    rows: Indices, most: int, classes: Column | None, seed: int, notes: list[str]
) -> Indices:
    """The first of the shuffled rows, and as many more as keep a rare class in the sample."""
    rows = rows[np.random.RandomState(seed).permutation(len(rows))]  # as pandas shuffles
    kept = np.arange(len(rows)) < most
    labels = classes.values[rows] if classes else np.empty(0)
    if len(distinct := np.unique(labels)) <= MOST_CLASSES:
        for label in distinct:
            kept[np.flatnonzero(labels == label)[:KEPT_OF_A_CLASS]] = True
    topped_up = ", with more than their share of rare classes" * bool(kept.sum() > most)
    notes.insert(0, f"Uses a random sample of {kept.sum():,} of the {len(rows):,} rows{topped_up}.")
    return rows[kept]


def _as_numbers(column: Column, notes: list[str] | None = None) -> Vector:
    """Words are numbered in the order that scikit-learn would sort them in."""
    if column.kind == "word":
        places = np.append(np.argsort(np.argsort(column.words)), np.nan)
        return np.asarray(places[np.nan_to_num(column.values, nan=-1).astype(int)])
    values, power = in_safe_units(column.values)
    if power and notes is not None:
        notes.append(f"{column.name} is measured here in units of 1e{power}.")
    return values


def _role(selection: Selection, notes: list[str]) -> Column | None:
    if (divider := selection.divider()) is None:
        return None
    if selection.time and selection.group:
        notes.append(f"Split by {selection.time}, so one {selection.group} can be on both sides.")
    return divider[1]


def _features(selection: Selection, notes: list[str]) -> tuple[Column, ...]:
    named, offered = bool(selection.features), offered_columns(selection)
    reasons = {column.name: unusable(column, named) for column in offered}
    if not named and selection.group in reasons:
        reasons[selection.group] = "the group"
    if selection.time in reasons:  # it is known at prediction time, and carries any trend
        reasons[selection.time] = unusable(selection.table.column(selection.time), named=True)
    for reason in dict.fromkeys(filter(None, reasons.values())):
        names = ", ".join(name for name in reasons if reasons[name] == reason)
        notes.append(f"Left out ({reason}): {shortened(names, 200)}.")
    kept = sorted((c for c in offered if not reasons[c.name]), key=lambda c: c.kind == "word")
    if not kept:
        why = ", ".join(f"{name} is {reason}" for name, reason in list(reasons.items())[:4])
        hint = f": {why}; --feature keeps a column" if why else ""
        raise InputError(f"{selection.table.short_name} has no usable feature{hint}")
    if (width := _width(kept)) > MOST_WIDTH:
        raise InputError(
            f"with a column for each word, {selection.table.short_name} has {width:,} features, "
            f"and tune takes {MOST_WIDTH:,}; choose some with --feature"
        )
    return tuple(kept)


def _width(features: Sequence[Column]) -> int:
    return sum(len(np.unique(filled(c.values))) if c.kind == "word" else 1 for c in features)


def _common_classes(target: Column, rows: Indices, notes: list[str]) -> Indices:
    """The rows of the classes that are large enough to appear in every fold."""
    labels, counts = np.unique(target.values[rows], return_counts=True)
    common, rare = labels[counts >= FEWEST_EACH], labels[counts < FEWEST_EACH]
    if len(common) > MOST_CLASSES:
        raise InputError(f"{target.name} has {len(common)} classes, and tune takes {MOST_CLASSES}")
    names = shortened(", ".join(spelled(target, label) for label in rare), 60)
    if len(common) < 2:
        raise InputError(
            f"{target.name} needs two classes of at least {FEWEST_EACH} rows; "
            + (f"there are too few with {names}" if names else "it has only one")
        )
    if len(rare):
        notes.append(f"Dropped the classes with under {FEWEST_EACH} rows: {names}.")
    return rows[np.isin(target.values[rows], common)]


def splitter(kind: SplitKind, classifies: bool, seed: int) -> Any:
    if kind == "time":
        return model_selection.TimeSeriesSplit(FOLDS)
    name = "Stratified" * classifies + "Group" * (kind == "group") + "KFold"
    return getattr(model_selection, name)(FOLDS, shuffle=True, random_state=seed)


def _split(
    kind: SplitKind, y: Vector, role: Vector | None, classifies: bool, seed: int
) -> tuple[Indices, Indices, list[Turn]]:
    folds, rows = splitter(kind, classifies, seed), np.arange(len(y))
    if role is None:
        rest, test = model_selection.train_test_split(
            rows, test_size=TEST_SHARE, stratify=y if classifies else None, random_state=seed
        )
        return rest, test, [(rest[a], rest[b]) for a, b in folds.split(rest, y[rest])]
    if kind == "time":
        # Times are split, not rows, so that no day is on both sides.
        past, future = np.split(times := np.unique(role), [len(times) - len(times) // FOLDS])
        turns = [
            (rows[np.isin(role, past[a])], rows[np.isin(role, past[b])])
            for a, b in folds.split(past)
        ]
        return rows[role < future[0]], rows[role >= future[0]], turns
    try:
        with warnings.catch_warnings(action="ignore"):
            rest, test = next(folds.split(rows, y, role))
            return (
                rest,
                test,
                [(rest[a], rest[b]) for a, b in folds.split(rest, y[rest], role[rest])],
            )
    except ValueError:
        raise InputError(
            "the groups are too few or too uneven to fill five folds and a test"
        ) from None
