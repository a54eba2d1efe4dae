"""A card as lines."""

from collections.abc import Collection, Iterator

from regtui.lessons.play.card import Card
from regtui.render.lines import ACCENT, SELECTED, TITLE, Line, wrap, wrapped
from regtui.render.theme import Theme
from regtui.scene import Role

TALLEST = 9
"""The most lines a card may take at 80 columns, so that its charts stay legible at 24 rows."""
TALLEST_ALONE = 20
"""The same for a step with no tab, which has the screen to itself."""


def card_parts(
    card: Card,
    width: int,
    theme: Theme,
    cursor: int = 0,
    typed: str = "",
    ticked: Collection[int] = (),
) -> Iterator[tuple[int | None, list[Line]]]:
    """The lines of each paragraph, option and reply. An option comes with its place."""
    for paragraph in card.paragraphs:
        text, role = (paragraph, Role.PLAIN) if isinstance(paragraph, str) else paragraph
        for part in filter(None, text.strip().splitlines()):
            yield None, wrapped((part, role), width, theme)
    for place, option in enumerate(card.options):
        here = place == cursor
        lead: Line = [(theme.drawing("▸" if here else " ") + f" {place + 1}", ACCENT)]
        if card.select_all:
            lead.append((" [x]", Role.GOOD) if place in ticked else (" [ ]", Role.PLAIN))
        said = (" " + theme.text(option), SELECTED if here else Role.PLAIN)
        yield place, wrap([*lead, said], width, 8 if card.select_all else 4)
    if card.wants_number:
        prompt = "Type a number or a sum, then Enter: ", TITLE
        yield None, wrap([prompt, (theme.text(typed) + "_", SELECTED)], width)
    for feedback in card.feedback:
        yield None, wrapped(feedback, width, theme)


def card_height(card: Card, width: int, theme: Theme) -> int:
    return sum(len(lines) for _, lines in card_parts(card, width, theme))
