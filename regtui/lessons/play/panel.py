"""A card as the lines of the walkthrough's panel."""

from regtui.lessons.play.card import Card
from regtui.render.lines import KEY, SELECTED, TITLE, Line, cut, width_of, wrap, wrapped
from regtui.render.theme import Theme
from regtui.scene import Role

TALLEST = 9
"""The most lines a card may take at 80 columns, so that its charts stay legible at 24 rows."""


def heading_line(heading: str, detail: str, width: int, theme: Theme) -> Line:
    rule = theme.drawing("─")
    line: Line = [(rule + " ", Role.FAINT), (theme.text(heading), TITLE)]
    line = cut([*line, (f"  {theme.text(detail)} ", Role.PLAIN)], width, theme)
    return [*line, (rule * (width - width_of(line)), Role.FAINT)]


def card_lines(
    card: Card, width: int, theme: Theme, cursor: int = 0, typed: str = ""
) -> list[Line]:
    lines: list[Line] = []
    for paragraph in card.paragraphs:
        text, role = (paragraph, Role.PLAIN) if isinstance(paragraph, str) else paragraph
        for part in text.strip().splitlines():
            lines += wrapped((part, role), width, theme)
    for place, option in enumerate(card.options):
        here = place == cursor
        lead: Line = [("> " if here else "  ", TITLE), (f"{place + 1} ", KEY)]
        lines += wrap([*lead, (theme.text(option), SELECTED if here else Role.PLAIN)], width, 4)
    if card.wants_number:
        lines.append([("Type a number, then Enter: ", TITLE), (typed + "_", SELECTED)])
    for feedback in card.feedback:
        lines += wrapped(feedback, width, theme)
    return lines
