"""The help page and the explain page, as lines."""

from collections.abc import Sequence

from regtui.concepts.explain import Section
from regtui.concepts.tabs import TABS
from regtui.render.lines import KEY, TITLE, Line, flow, wrap, wrapped
from regtui.render.page import control_label
from regtui.render.theme import Theme
from regtui.scene import Role
from regtui.session import Session

_KEY_COLUMN = 15
_MARKS = (
    (Role.TRAIN, "train: rows the model learnt from"),
    (Role.VALIDATION, "validation: new rows, for choosing settings"),
    (Role.TEST, "test: sealed rows, for one final score"),
    (Role.TRUTH, "the truth, or the noise that no model can beat"),
)


def _entry(key: str, text: str, width: int, theme: Theme) -> list[Line]:
    name = theme.text(key)
    gap = " " * max(_KEY_COLUMN - len(name), 1)
    return wrap([(name, KEY), (gap + theme.text(text), Role.PLAIN)], width, _KEY_COLUMN)


def help_page(
    session: Session, keys: Sequence[tuple[str, str]], width: int, theme: Theme
) -> list[Line]:
    lines: list[Line] = [[("Keys", TITLE)]]
    for key, text in keys:
        lines += _entry(key, text, width, theme)
    heading = f"{TABS[session.tab]} tab. {session.concept.summary}"
    lines += [[], *wrapped((heading, Role.MODEL), width, theme)]
    for control in session.controls:
        name = f"{control.key or ' '} {control_label(control)}"
        lines += _entry(name, f"{control.help} It is {control.allowed}.", width, theme)
    marks: list[Line] = [
        [(theme.marker(role), role), (" " + text, Role.PLAIN)] for role, text in _MARKS
    ]
    marks.append([("[ ]", TITLE), (" the current setting", Role.PLAIN)])
    marks.append([(theme.drawing("↑↓"), TITLE), (" a value off the chart", Role.PLAIN)])
    words = (
        "Error is the mean of the squared misses, unless a chart names another; lower is better. "
        "On a log scale, each equal step multiplies the value."
    )
    return [*lines, [], [("Marks", TITLE)], *flow(marks, width, 3), *wrapped(words, width, theme)]


def explain_page(title: str, sections: Sequence[Section], width: int, theme: Theme) -> list[Line]:
    lines = wrapped((title, Role.MODEL), width, theme)
    for section in sections:
        heading: Line = [(section.heading + ": ", KEY)] if section.heading else []
        if section.kind == "prose":
            for place, part in enumerate(section.parts):
                lead = heading if place == 0 else []
                lines += wrap([*lead, (theme.text(part), Role.PLAIN)], width)
        elif section.kind == "formula":
            lines.append(heading)
            for part in section.parts:
                lines += wrap([("  " + theme.text(part), Role.PLAIN)], width, 6)
        else:
            # Code starts at the margin and breaks only at a space, so it can be copied.
            lines += [[], heading]
            for part in section.parts:
                lines += wrap([(theme.text(part), Role.PLAIN)], width, 8)
        if section.heading in ("The idea", "With the numbers on screen", "To reopen this scene"):
            lines.append([])
    return lines
