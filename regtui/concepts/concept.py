"""What a concept is: scenarios, each a pure function from settings to a scene."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from regtui.controls import Choice, Control, Setting, Settings
from regtui.data.logs.run_log import RunLog
from regtui.data.tables.table import Selection
from regtui.engine.progress import Tick, silent
from regtui.errors import InputError
from regtui.scene import Figure, Role, Scene, Verdict, View


@dataclass(frozen=True)
class Files:
    """The user's own data, if any."""

    table: Selection | None = None
    log: RunLog | None = None


NO_FILES = Files()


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
    def log(self) -> RunLog:
        assert self.files.log is not None, "only a scenario that needs a log asks for it"
        return self.files.log


@dataclass(frozen=True)
class WorkedExample:
    """The live half of an explain page. The prose half is in `pages/<tab>.toml`."""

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
        """The most important first: those that do not fit on screen are left off."""

    @abstractmethod
    def views(self) -> Sequence[View]: ...

    @abstractmethod
    def verdict(self) -> Verdict: ...

    @abstractmethod
    def worked_example(self) -> WorkedExample: ...

    def notes(self) -> Sequence[str]:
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
    limits: Callable[[Request], Iterable[Control]] | None = None
    """Controls whose range follows the data, cut to suit it. If that is slow, it ticks."""
    test_set: Callable[[Request], Hashable] | None = None
    """Identifies the sealed test rows, if there are any. Peeks are counted under it."""
    luck: str = ""
    """The figure whose spread over many seeds matters most."""
    needs: Literal["", "table", "table with one feature", "log"] = ""

    def available(self, files: Files) -> bool:
        return not self.needs or (files.log if self.needs == "log" else files.table) is not None

    def unchosen(self, files: Files) -> Literal["", "target", "feature"]:
        """The column that the user must still choose before this scenario can be built."""
        if files.table is None or self.needs in ("", "log"):
            return ""
        if not files.table.target:
            return "target"
        return "feature" if self.needs != "table" and len(files.table.features) != 1 else ""

    def figures(self, study: Study, request: Request) -> list[Figure]:
        """The study's figures, with those of the test set."""
        figures = list(study.figures())
        if self.test_set is None:
            return figures
        if request.test_open:
            # Beside the training and validation errors, and in the same unit.
            test = Figure("test_error", study.test_error(), "test", Role.TEST, figures[0].percent)
            figures.insert(2, test)
        return [*figures, Figure("peeks", request.peeks, "peeks" if request.peeks else "")]


@dataclass(frozen=True)
class Concept:
    name: str
    summary: str
    scenarios: Sequence[Scenario]
    """The first is the default."""
    main: str = ""
    """The control selected on opening; the scenario's first, where it has none of this name."""
    page: str = ""
    """The explain page's prose as TOML, if it is too short to need `pages/<name>.toml`."""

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
        return any(s.needs == "table with one feature" for s in self.scenarios)

    def scenario(self, settings: Mapping[str, Setting]) -> Scenario:
        return next(s for s in self.scenarios if s.name == settings["scenario"])

    def resolve(
        self,
        given: Mapping[str, Setting],
        files: Files = NO_FILES,
        *,
        strict: bool = False,
        tick: Tick | None = silent,
    ) -> tuple[list[Control], Settings]:
        """The controls that apply, and a value for each: the one given, or its default.

        A value that does not suit is moved into range or, if `strict`, refused.
        With no `tick`, the data is not consulted, and ranges stay as they were declared.
        """

        def value(control: Control) -> Setting:
            if control.name not in given:
                return control.default
            return (control.parse if strict else control.nearest)(given[control.name])

        names = tuple(s.name for s in self.scenarios if s.available(files))
        chooser = Choice("scenario", "Which data or experiment you see.", names, key="s")
        scenario = self.scenario({"scenario": value(chooser)})
        controls = [replace(chooser, help=scenario.summary), *scenario.controls]
        if scenario.limits and tick and not scenario.unchosen(files):
            rough = Settings({control.name: _lenient(control, given) for control in controls})
            cut = {c.name: c for c in scenario.limits(Request(rough, files, tick=tick))}
            controls = [cut.get(control.name, control) for control in controls]
        settings = Settings({control.name: value(control) for control in controls})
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
            notes.append(
                f"Peek {request.peeks}: your choices have now seen this test set, "
                "so its score may flatter."
            )
        return Scene(scenario.figures(study, request), study.verdict(), study.views(), notes)


def _lenient(control: Control, given: Mapping[str, Setting]) -> Setting:
    try:
        return control.parse(given.get(control.name, control.default))
    except InputError:
        return control.default
