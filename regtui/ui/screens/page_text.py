"""The words of the help page and the explain page, as lines."""

from collections.abc import Sequence

from regtui.concepts.explain import Section
from regtui.concepts.tabs import TABS
from regtui.controls import Control, Listed, label_of
from regtui.render.layers import CURSOR
from regtui.render.lines import ACCENT, TITLE, Line, wrap, wrapped
from regtui.render.theme import Theme
from regtui.scene import Role
from regtui.session import Session
from regtui.ui.screens.bindings import key_table

_KEY_COLUMN = 16
_MARKS = (
    (Role.TRAIN, "Training rows, which the model learnt from"),
    (Role.VALIDATION, "Validation rows: new ones, for choosing settings"),
    (Role.TEST, "Test rows: sealed, for one final score"),
    (Role.MISS, "A miss: from a row to the model's answer"),
    (Role.TRUTH, "The truth, or the noise that no model can beat"),
)
_WORDS = (
    "Error is the mean of the squared misses, unless a chart names another; lower is better. "
    "The typical miss is its square root. On a log scale, each equal step multiplies the value."
)


def _entry(key: str, text: str, width: int, theme: Theme, style: str = ACCENT) -> list[Line]:
    name = theme.text(key)
    gap = " " * max(_KEY_COLUMN - len(name), 1)
    return wrap([(name, style), (gap + theme.text(text), Role.PLAIN)], width, _KEY_COLUMN)


def _values(control: Control) -> str:
    return "Press g to edit points." if isinstance(control, Listed) else f"It is {control.allowed}."


def help_text(session: Session, grabbing: bool, width: int, theme: Theme) -> list[Line]:
    lines = [line for key, text in key_table(grabbing) for line in _entry(key, text, width, theme)]
    if not session.tab:
        return lines
    heading = f"{TABS[session.tab]} tab. {session.concept.summary}"
    lines += [[], *wrapped((heading, Role.MODEL), width, theme)]
    for control in session.controls:
        name = f"{control.key or ' '} {label_of(control)}"
        lines += _entry(name, f"{control.help} {_values(control)}", width, theme)
    lines += [[], [("Marks", TITLE)]]
    for role, text in _MARKS:
        lines += _entry(theme.marker(role) * 3, text, width, theme, role)
    lines += _entry(CURSOR, "The current setting", width, theme, TITLE)
    lines += _entry("↑↓", "A value off the chart", width, theme, TITLE)
    return [*lines, [], *wrapped(_WORDS, width, theme)]


def explain_text(sections: Sequence[Section], width: int, theme: Theme) -> list[Line]:
    lines: list[Line] = []
    for section in sections:
        if section.heading:
            lines += [*[[]] * bool(lines), [(section.heading, ACCENT)]]
        for place, part in enumerate(section.parts):
            lines += [[]] if place and section.kind == "prose" else []
            # Code starts at the margin and breaks only at a space, so it can be copied.
            lead, indent = {"prose": ("", 0), "formula": ("  ", 6), "code": ("", 8)}[section.kind]
            style = TITLE if section.kind == "formula" else Role.PLAIN
            lines += wrap([(lead + theme.text(part), style)], width, indent)
    return lines
