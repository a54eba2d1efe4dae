"""What a concept is: scenarios, each a pure function from settings to a scene."""

import inspect
import tomllib
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from regtui.concepts.board import Board
from regtui.controls import Choice, Control, Number, Setting, Settings
from regtui.data.logs.run_log import Logs
from regtui.data.tables.table import Selection
from regtui.data.tuning.kinds import OwnModel
from regtui.engine.progress import Tick, silent
from regtui.errors import InputError
from regtui.scene import Figure, Role, Scene, Verdict, View


@dataclass(frozen=True)
class Files:
    """The user's own data, if any."""

    table: Selection | None = None
    log: Logs | None = None
    model: OwnModel | None = None


NO_FILES = Files()
SCENARIO = Choice("scenario", "Which data or experiment you see.", (), key="s")
_PAGE_KEYS = ("idea", "formula", "symbols", "guarantees", "costs", "breaks", "source")


@dataclass(frozen=True)
class Needs:
    """The user's file that a scenario shows, and the roles that it gives a table's columns."""

    file: Literal["table", "log"]
    roles: tuple[Literal["target", "feature", "group", "time"], ...] = ()
    feature_optional: bool = False
    """A feature can be chosen, but the tab has something to show without one."""


A_LOG = Needs("log")
A_TABLE = Needs("table", ("target", "group", "time"))
ONE_FEATURE = Needs("table", ("target", "feature", "group", "time"))
ANY_FEATURES = replace(ONE_FEATURE, feature_optional=True)


@dataclass(frozen=True)
class Request:
    """Everything a scene depends on, and the `tick` that slow engine calls report to."""

    settings: Settings
    files: Files = NO_FILES
    test_open: bool = False
    peeks: int = 0
    tick: Tick = silent

    @property
    def table(self) -> Selection:
        assert self.files.table is not None, "only a scenario that needs a table asks for it"
        return self.files.table

    @property
    def logs(self) -> Logs:
        assert self.files.log is not None, "only a scenario that needs a log asks for it"
        return self.files.log


@dataclass(frozen=True)
class WorkedExample:
    """The live half of an explain page. The prose half is in the tab's `page.toml`."""

    formula: Sequence[str]
    """The formula with the numbers now on screen, a line each."""
    code: str = ""
    """A script for numpy and scikit-learn alone. Its last line prints the figure `prints`."""
    prints: str = ""


class Study(ABC):
    """One scenario, worked out for one request.

    `__init__` and `figures` do only what the figures need, since many seeds run just those.
    Work that only a chart needs belongs in `views`.
    """

    @abstractmethod
    def figures(self) -> Sequence[Figure]:
        """The most important first: the readout has room for four."""

    @abstractmethod
    def views(self) -> Sequence[View]: ...

    @abstractmethod
    def verdict(self) -> Verdict: ...

    @abstractmethod
    def worked_example(self) -> WorkedExample: ...

    def notes(self) -> Sequence[str]:
        return ()

    def frames(self) -> Sequence[Setting]:
        """The values to play through, if not the steps of the control that plays."""
        return ()

    def watch(self) -> Sequence[str]:
        """The names of the views to show during play, if not the usual ones."""
        return ()

    def test_error(self) -> float:
        """Called only once the test set is open, and only if the scenario has one."""
        raise NotImplementedError


@dataclass(frozen=True)
class Scenario:
    name: str
    summary: str
    """One line that says what the data is."""
    study: Callable[[Request], Study]
    controls: Sequence[Control] = ()
    """The first is selected on opening."""
    limits: Callable[[Request], Iterable[Control]] | None = None
    """Controls whose range follows the data, cut to suit it."""
    test_set: Callable[[Request], Hashable] | None = None
    """Identifies the sealed test rows, if there are any. Peeks are counted under it."""
    luck: str = ""
    """The figure whose spread over many seeds matters most."""
    needs: Needs | None = None
    repeats: str = ""
    """The scenario that this one repeats on the user's file. It shares that page, if it has none
    of its own."""
    otherwise: str = ""
    """The scenario that takes this one's place, unless exactly one feature is chosen."""
    plays: Control | None = None
    """The control that time runs along, if not the first."""
    board: Callable[[Settings], Board] | None = None
    """Its training points, if the learner may move them."""
    test_figure: str = "test_error"
    """The name of the figure that the test set gives."""
    slow: bool = False
    """Its scene takes seconds, so it is never built on a guess, or before the app has opened."""
    news: Callable[[Logs, Request], str] | None = None
    """Given the user's logs as they stood before they grew: what to announce, if anything."""

    def __post_init__(self) -> None:
        study = getattr(self.study, "func", self.study)  # a `partial` hides the class
        if inspect.isabstract(study):
            lacking = ", ".join(sorted(vars(study)["__abstractmethods__"]))
            raise TypeError(f"the study of the scenario {self.name} lacks {lacking}")
        untested = getattr(study, "test_error", None) is Study.test_error
        if self.test_set and untested:
            raise TypeError(f"the scenario {self.name} has a test set, but no test_error")

    @property
    def roles(self) -> Sequence[str]:
        return self.needs.roles if self.needs else ()

    def available(self, files: Files) -> bool:
        return not self.needs or getattr(files, self.needs.file) is not None

    def unchosen(self, files: Files) -> Literal["", "target", "feature"]:
        """The column that the user must still choose before this scenario can be built."""
        if files.table is None or not self.roles:
            return ""
        if not files.table.target:
            return "target"
        asks = "feature" in self.roles and not (self.needs and self.needs.feature_optional)
        return "feature" if asks and not _has_one_feature(files) else ""

    def gives_way(self, files: Files) -> bool:
        return bool(self.otherwise) and not _has_one_feature(files)

    def figures(self, study: Study, request: Request) -> list[Figure]:
        """The study's figures, with those of the test set."""
        figures = list(study.figures())
        if self.test_set is None:
            return figures
        if request.test_open:
            # Beside the training and validation errors, and in the same unit.
            test = Figure(
                self.test_figure, study.test_error(), "test", Role.TEST, figures[0].percent
            )
            figures.insert(2, test)
        return [*figures, Figure("peeks", request.peeks, "peeks" if request.peeks else "")]


class Part(StrEnum):
    """The groups of the course map."""

    PROBLEM = "See the problem"
    CURES = "Cure it"
    PRACTICE = "Meet it in practice"


@dataclass(frozen=True)
class Concept:
    name: str
    summary: str
    scenarios: Sequence[Scenario]
    """The first is the default."""
    main: Control | None = None
    """The control selected on opening a built-in scenario, if that is not its first."""
    part: Part = Part.PRACTICE

    def __post_init__(self) -> None:
        if lacking := [key for key in _PAGE_KEYS if key not in self.page]:
            raise TypeError(f"the page.toml of the tab {self.name} lacks {', '.join(lacking)}")

    @cached_property
    def page(self) -> dict[str, Any]:
        """The prose of the explain page."""
        path = Path(__file__).with_name("tabs") / self.name / "page.toml"
        return tomllib.loads(path.read_text("utf-8"))

    def page_of(self, scenario: Scenario) -> dict[str, Any]:
        """The page, with the parts that this scenario words in its own way."""
        pages: dict[str, dict[str, Any]] = self.page.get("scenario", {})
        return self.page | pages.get(scenario.name, pages.get(scenario.repeats, {}))

    @property
    def declared(self) -> dict[str, Control]:
        """Every control of any scenario, as it is first declared."""
        controls: dict[str, Control] = {}
        for scenario in self.scenarios:
            for control in scenario.controls:
                controls.setdefault(control.name, control)
        return controls

    @property
    def fits_one_feature(self) -> bool:
        return any("feature" in s.roles for s in self.scenarios)

    def scenario(self, settings: Mapping[str, Setting]) -> Scenario:
        return next(s for s in self.scenarios if s.name == settings["scenario"])

    def resolve(
        self,
        given: Mapping[str, Setting],
        files: Files = NO_FILES,
        *,
        strict: bool = False,
        tick: Tick = silent,
        ranges: Iterable[Control] | None = None,
    ) -> tuple[list[Control], Settings]:
        """The controls that apply, and a value for each: the one given, or its default.

        A value that does not suit is moved into range or, if `strict`, refused.
        Given `ranges` that were found earlier, it does not consult the data for them.
        """

        def value(control: Control) -> Setting:
            if control.name not in given:
                return control.default
            return (control.parse if strict else control.nearest)(given[control.name])

        offered = [s for s in self.scenarios if s.available(files)]
        instead = {s.name: s.otherwise for s in offered if s.gives_way(files)}
        if (asked := str(given.get("scenario"))) in instead:
            given = {**given, "scenario": instead[asked]}
        chooser = replace(SCENARIO, options=tuple(s.name for s in offered if s.name not in instead))
        scenario = self.scenario({"scenario": value(chooser)})
        controls = [replace(chooser, help=scenario.summary), *scenario.controls]
        if ranges is None and scenario.limits and not scenario.unchosen(files):
            rough = Settings({control.name: _lenient(control, given) for control in controls})
            ranges = scenario.limits(Request(rough, files, tick=tick))
        cut = {control.name: control for control in ranges or ()}
        controls = [cut.get(control.name, control) for control in controls]
        values = {control.name: value(control) for control in controls}
        controls = [control for control in controls if _applies(control, values)]
        settings = Settings({control.name: values[control.name] for control in controls})
        if strict and (unknown := [name for name in given if name not in settings]):
            raise InputError(
                f"{self.name} has no control {unknown[0]!r} in the scenario {scenario.name}; "
                f"it has {', '.join(settings)}"
            )
        return controls, settings

    def build(self, request: Request) -> Scene:
        scenario = self.scenario(request.settings)
        study = scenario.study(request)
        notes = list(study.notes())
        if request.test_open and request.peeks > 1:
            notes.insert(
                0,
                f"Peek {request.peeks}: your choices have now seen this test set, "
                "so its score may flatter.",
            )
        figures = scenario.figures(study, request)
        return Scene(figures, study.verdict(), study.views(), notes, study.frames(), study.watch())


def _has_one_feature(files: Files) -> bool:
    table = files.table
    return bool(table and len(table.features) == 1 and table.features[0] not in table.excluded)


def _applies(control: Control, values: Mapping[str, Setting]) -> bool:
    if isinstance(control, Choice) and control.only_if_several:
        return len(control.options) > 1
    when = control.when if isinstance(control, Number) else None
    return when is None or values[when[0]] == when[1]


def _lenient(control: Control, given: Mapping[str, Setting]) -> Setting:
    try:
        return control.parse(given.get(control.name, control.default))
    except InputError:
        return control.default
