"""The picker for the columns of a user's table."""

from collections.abc import Callable, Sequence
from functools import partial

from regtui.data.tables.columns import is_identifier
from regtui.data.tables.table import Selection
from regtui.spelling import shortened
from regtui.ui.explorer import Explorer
from regtui.ui.roles import give_role, offered_columns
from regtui.ui.screens.dialog import Item
from regtui.ui.screens.menu import Menu

Show = Callable[[Menu], None]

_QUESTIONS = {
    "target": "Which column is the target, the one to predict?",
    "feature": "Which column is the feature, the x of the curve?",
    "group": "Which column says who a row belongs to?",
    "time": "Which column says when a row happened?",
    "exclude": "Which column should be left out, or taken back?",
}
_KINDS = {"number": "numbers", "date": "dates", "word": "words"}


def column_picker(explorer: Explorer, show: Show) -> Menu:
    """Ask for the column that is still needed or, if none is, for the role to change."""
    session = explorer.session
    if role := explorer.unchosen:
        return _picker(explorer, role, show)
    chosen = session.request().table
    names = vars(chosen) | {"feature": ", ".join(chosen.features)}
    roles = {role: names[role] for role in session.scenario.roles}
    if "feature" not in roles:
        roles["exclude"] = shortened(", ".join(chosen.excluded), 40)

    def ask(role: str) -> None:
        show(_picker(explorer, role, show))

    items = [Item(role, partial(ask, role), detail=name or "none") for role, name in roles.items()]
    return Menu(f"Columns of {chosen.table.short_name}", items, explorer.theme)


def _picker(explorer: Explorer, role: str, show: Show) -> Menu:
    session = explorer.session
    chosen = session.request().table
    table, names = chosen.table, offered_columns(chosen, role, session.concept.fits_one_feature)

    def choose(name: str) -> None:
        give_role(explorer, role, name)
        if explorer.unchosen:
            show(column_picker(explorer, show))

    details = {column.name: _KINDS[column.kind] for column in table.columns}
    details |= {name: f"{details[name]}, left out" for name in chosen.excluded}
    items = [
        Item(name or "none", partial(choose, name), detail=details.get(name, "")) for name in names
    ]
    about = [f"{table.short_name}, {len(table):,} rows." + ("" if items else " No column will do.")]
    about += [f"Not offered, as {column.doubt}." for column in table.in_doubt[:2]]
    start = _likeliest(chosen, role, names)
    return Menu(_QUESTIONS[role], items, explorer.theme, about, searchable=True, start=start)


def _likeliest(chosen: Selection, role: str, names: Sequence[str]) -> int:
    """Where the list opens: on the column that has the role or, failing that, on one that suits
    it. A target is most often the last column, and is seldom a date or a serial number."""
    now = {"target": chosen.target, "group": chosen.group, "time": chosen.time}
    now["feature"] = "".join(chosen.features[:1])
    if now.get(role) and now[role] in names:
        return names.index(now[role])
    columns = {column.name: column for column in chosen.table.columns}
    places = [place for place, name in enumerate(names) if name and name not in chosen.excluded]
    if role == "time":
        return next((place for place in places if columns[names[place]].kind == "date"), 0)
    if role not in ("target", "feature"):
        return 0
    suitable = (
        place
        for place in (places[::-1] if role == "target" else places)
        if columns[names[place]].kind != "date" and not is_identifier(columns[names[place]])
    )
    return next(suitable, 0)
