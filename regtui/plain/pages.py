"""The summary and the glossary, with a whole entry on each line."""

import re

from regtui.lessons.revise.glossary import glossary
from regtui.lessons.revise.summary import summary_lines
from regtui.render.lines import plain
from regtui.render.theme import Theme

UNWRAPPED = 10_000
"""A width at which no line is folded."""


def summary_text() -> str:
    """A colon takes the place of the gap between a cure's name and its use."""
    return re.sub(r"(?<=\S) {2,}(?=\S)", ": ", plain(summary_lines(UNWRAPPED, Theme.FULL)))


def glossary_text() -> str:
    return "\n".join(f"{word.name}: {word.meaning}" for word in glossary())
