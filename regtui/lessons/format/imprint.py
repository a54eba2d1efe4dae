"""What progress and hand-ins remember of a lab, to tell a mended lab from another with its id."""

import hashlib
import os
import re

import msgspec

from regtui.concepts.tabs import concept_named
from regtui.lessons.format.lesson import Lesson
from regtui.lessons.format.schema import Step

_SHORTEST_MISTYPED = 5
"""In a shorter word, one letter can be the whole difference: part A and part B, or VII and VIII."""


class Imprint(msgspec.Struct):
    title: str
    place: str
    """A digest of the path of the lab's file."""
    steps: dict[str, str]
    """Each step's version, by its id."""

    def is_same_lab(self, other: "Imprint") -> bool:
        """Of two labs with one id: they have the same steps, or one title and a step's id."""
        in_common = bool(self.steps.keys() & other.steps.keys())
        return self.steps == other.steps or (in_common and same_title(self.title, other.title))

    def shares_answers(self, other: "Imprint") -> bool:
        """On one student's machine, a second file that is mostly different is also kept apart."""
        unchanged = len(self.steps.items() & other.steps.items())
        alike = 2 * unchanged >= max(len(self.steps), len(other.steps))
        return self.is_same_lab(other) and (alike or self.place == other.place)


def same_title(one: str, other: str) -> bool:
    """Capitals, spacing, punctuation and a mistyped letter make no difference. A number does."""
    mine, theirs = (re.findall(r"\d+|[^\W\d_]+", title.casefold()) for title in (one, other))
    if [*filter(str.isdigit, mine)] != [*filter(str.isdigit, theirs)]:
        return False
    word_for_word = len(mine) == len(theirs) and all(map(_same_word, mine, theirs))
    return word_for_word or "".join(mine) == "".join(theirs)


def _same_word(one: str, other: str) -> bool:
    """A letter that is wrong, missing or out of place is gone once each word drops one."""
    if min(len(one), len(other)) < _SHORTEST_MISTYPED:
        return one == other
    mine, theirs = ({w[:n] + w[n + 1 :] for n in range(len(w) + 1)} for w in (one, other))
    return bool(mine & theirs)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:8]


def step_version(lesson: Lesson, step: Step) -> str:
    """A digest of all that the step says and, if it shows the lab's own data, of that data."""
    scenarios = concept_named(step.tab).scenarios if step.tab and lesson.data_digest else ()
    shows_data = any(s.needs and s.name == step.settings.get("scenario") for s in scenarios)
    return _digest(msgspec.json.encode([step, lesson.data_digest * shows_data], order="sorted"))


def imprint_of(lesson: Lesson) -> Imprint | None:
    """The walkthrough has none, as there is only one."""
    if lesson.built_in:
        return None
    versions = {step.id: step_version(lesson, step) for step in lesson.steps}
    return Imprint(lesson.title, _digest(os.fsencode(lesson.path.resolve())), versions)
