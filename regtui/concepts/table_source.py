"""The user's table, as the tabs that fit models to it see it."""

from collections.abc import Hashable

from regtui.concepts.axes import around
from regtui.concepts.cache import cached
from regtui.concepts.concept import ONE_FEATURE, Request
from regtui.concepts.sources import CurveData, Source
from regtui.concepts.table_rows import TableRows, every_feature, one_feature, require_room
from regtui.controls import SEED
from regtui.data.tables.columns import varies
from regtui.data.tables.preparation import Prepared
from regtui.data.tables.table import Selection
from regtui.engine.models.scaling import unit_range
from regtui.engine.rows import Dataset, Sample
from regtui.scene import Figure, Prose
from regtui.spelling import counted, shortened

_NOTE_WIDTH = 78
_TITLE_WIDTH = 36

_prepared, _prepared_curve = cached(2)(every_feature), cached(2)(one_feature)
check_room = cached(4)(require_room)


def prepared(request: Request) -> TableRows:
    """Every usable feature."""
    return _prepared(request.table, tick=request.tick)


def prepared_curve(request: Request) -> TableRows:
    """The one feature and the target that `TABLE` and `whole_table` are made from."""
    return _prepared_curve(request.table)


def whole_table(request: Request) -> Source:
    """As `TABLE`, but every row is a training row. Its other two samples are empty."""
    return _source(request.table, None)


def table_figures(data: TableRows) -> list[Figure]:
    return [Figure("rows", len(data), "rows"), data.division.figure]


def table_notes(selection: Selection, data: TableRows, as_numbers: bool = False) -> list[str]:
    """A line each on the split, the target and unseen data. `about_table` has the whole story.

    With `as_numbers`, the model predicts a number even where the target is classes.
    """
    notes = [data.division.sentence] if data.division.apart else []
    if selection.group and selection.time:
        name = shortened(selection.group, 16)
        notes[0] = f"Split by time only. To keep each {name} whole, leave out --time."
    if as_numbers and data.classes:
        notes.append(_classes_as_numbers(selection, data))
    if selection.test:  # it is kept for the audit, a Tab away, so it cannot be refused
        notes.append("This tab does not use --test: it holds out rows of its own.")
    return [*notes, *_unseen(selection, data)]


def _classes_as_numbers(selection: Selection, data: Prepared) -> str:
    low, high = (shortened(data.classes[end], 16) for end in (0, -1))
    if selection.table.column(selection.target).kind == "word":
        return f"The target is a number here: 0 for {low}, 1 for {high}."
    count = len(data.classes)
    return f"The target may be {count} classes, but is fitted as a number. k-NN classifies."


def _unseen(selection: Selection, data: Prepared) -> list[str]:
    parts = []
    if data.dropped:
        parts.append(f"Dropped {counted(data.dropped, 'incomplete row')}.")
    if data.left_out:
        named = f"Left out: {', '.join(data.left_out)}."
        parts.append(
            named if len(named) <= 30 else f"Left out {counted(len(data.left_out), 'column')}."
        )
    if not parts:
        parts = [*data.notes, *selection.table.notes][:1]
    if not parts:
        return []
    more = " More under v."
    return [shortened(" ".join(parts), _NOTE_WIDTH - len(more)) + more]


def about_table(selection: Selection, data: TableRows) -> Prose:
    """All that reading and preparing the table had to decide."""
    features = list(dict.fromkeys(data.sources))
    inputs = ", ".join(features) if len(features) <= 12 else counted(len(features), "column")
    kind = f" ({len(data.classes)} classes)" if data.classes else ""
    used = (
        f"{selection.table.short_name}: {counted(len(data), 'row')} used, to predict "
        f"{selection.target}{kind} from {inputs}."
    )
    excluded = [f"Excluded: {', '.join(selection.excluded)}."] if selection.excluded else []
    told = [used, *excluded, *data.notes, *selection.table.notes, data.division.sentence]
    return Prose("about", "About your table", told)


@cached(6)
def _source(selection: Selection, seed: int | None) -> Source:
    data = _prepared_curve(selection)
    every, division = Sample(data.features[:, 0], data.targets), data.division
    rows = Dataset(every, every[:0], every[:0])
    if seed is not None:
        rows = division.dataset(every, division.sealed(len(every), seed))
    feature, unsealed = data.names[0], rows.train + rows.validation
    is_date = selection.table.column(feature).kind == "date"
    notes = table_notes(selection, data, as_numbers=True)
    if not varies(data.features[:, 0]):
        notes.insert(0, f"{shortened(feature, 30)} is constant, so every degree fits the same.")
    room = (_TITLE_WIDTH - len(" by ")) // 2
    target = shortened(selection.target, max(room, 2 * room - len(feature)))
    return Source(
        rows,
        shortened(f"{target} by {feature}", _TITLE_WIDTH),
        around(unsealed.x, f"{feature} (days since 1970)" if is_date else feature),
        around(unsealed.y, margin=0.1),
        unit_range(rows.train.x, data.features[:, 0]),
        figures=table_figures(data),
        notes=notes,
        views=[about_table(selection, data)],
        division=division,
    )


def _test_set(request: Request) -> Hashable:
    """The latest rows are the same whatever the seed, so a new seed does not unsee them."""
    chosen = request.table
    rule = ("time", chosen.time) if chosen.time else ("group", chosen.group, request.settings[SEED])
    return chosen.table, chosen.target, rule


TABLE = CurveData(
    "table",
    "Your table: 70% of the rows train, 15% validate and 15% are sealed.",
    lambda asked: _source(asked.table, asked.settings[SEED]),
    _test_set,
    ONE_FEATURE,
)
