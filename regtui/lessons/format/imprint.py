"""What progress and hand-ins remember of a lab, to tell a mended lab from another with its id."""

import hashlib
import os

import msgspec

from regtui.concepts.tabs import concept_named
from regtui.lessons.format.lesson import Lesson
from regtui.lessons.format.schema import Step


class Imprint(msgspec.Struct):
    title: str
    place: str
    """A digest of the path of the lab's file."""
    steps: dict[str, str]
    """Each step's version, by its id."""

    def unchanged_share(self, other: "Imprint") -> float:
        same = self.steps.items() & other.steps.items()
        return len(same) / max(len(self.steps), len(other.steps), 1)

    def is_same_lab(self, other: "Imprint") -> bool:
        """Mending a lab, moving it or retitling it changes one of three things. Another lab that
        was given the same id differs in at least two."""
        same = self.title == other.title, self.place == other.place
        return sum([*same, self.unchanged_share(other) >= 0.5]) >= 2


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
