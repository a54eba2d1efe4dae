"""What stands in for a tab in a step that has none: a scene with nothing in it."""

from collections.abc import Mapping

from regtui.concepts.concept import Concept, Scenario, Study, WorkedExample
from regtui.controls import Setting
from regtui.engine.progress import Tick, silent
from regtui.scene import Figure, Verdict, View
from regtui.session import Session


class _EmptyStudy(Study):
    def figures(self) -> list[Figure]:
        return []

    def views(self) -> list[View]:
        return []

    def verdict(self) -> Verdict:
        return Verdict("", "")

    def worked_example(self) -> WorkedExample:
        return WorkedExample([])


class _EmptyConcept(Concept):
    def __post_init__(self) -> None:
        """It has no explain page to check."""


_EMPTY = _EmptyConcept("", "", [Scenario("none", "", lambda _: _EmptyStudy())])


class EmptySession(Session):
    @property
    def concept(self) -> Concept:
        return _EMPTY

    def start(self, tab: str, given: Mapping[str, Setting], tick: Tick = silent) -> None:
        """There is nothing to set."""
