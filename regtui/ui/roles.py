"""Giving roles to the columns of a user's table: by choice, or on the audit's advice."""

from collections.abc import Sequence

from regtui.data.tables.table import Selection
from regtui.spelling import shortened
from regtui.ui.explorer import Explorer

_DONE = {
    "exclude": "Left out: {}.",
    "group": "{} is now the group.",
    "time": "{} is now the time.",
}


def take_advice(explorer: Explorer, role: str, names: Sequence[str]) -> None:
    """Make the change that a finding calls for, and run again from the first finding."""
    session = explorer.session
    explorer.undos.append(session.chosen_with_columns)
    for name in names:
        session.choose_column(role, name)
    session.choose(
        session.main, next(c.default for c in session.controls if c.name == session.main)
    )
    explorer.changed(afresh=True)
    explorer.notice = f"{_DONE[role].format(shortened(', '.join(names), 40))} u undoes this."


def advice(explorer: Explorer) -> tuple[str, list[str]] | None:
    """The role that the scene on show says some columns should be given, and those columns."""
    values = explorer.scene.values if explorer.scene and explorer.current else {}
    role, names = values.get("fix_role"), values.get("fix_columns")
    return (str(role), list(map(str, names))) if role and isinstance(names, list) else None


def offered_columns(chosen: Selection, role: str, one_feature: bool) -> list[str]:
    from regtui.data.tables.preparation import usable_features, usable_targets

    table = chosen.table
    if role == "target":
        return usable_targets(table, numeric=one_feature)
    if role == "feature":
        return usable_features(table, chosen.target)
    others = [c for c in table.columns if c.name != chosen.target and not c.doubt]
    if role == "exclude":
        return [column.name for column in others]
    return ["", *(column.name for column in others if role == "group" or column.kind != "word")]


def give_role(explorer: Explorer, role: str, name: str) -> None:
    """To exclude a column that is left out already takes it back."""
    session = explorer.session
    if not explorer.unchosen:
        explorer.undos.append(session.chosen_with_columns)
    taken_back = role == "exclude" and name in session.request().table.excluded
    session.choose_column("include" if taken_back else role, name)
    explorer.changed(afresh=True)
