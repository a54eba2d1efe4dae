"""What the learner has done: settings for each tab, loaded files, peeks at test sets."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from regtui.concepts.concept import NO_FILES, SCENARIO, Concept, Files, Request, Scenario
from regtui.concepts.tabs import concept_named
from regtui.controls import Choice, Control, Listed, Number, Setting, Settings, label_of, show
from regtui.data.logs.run_log import Logs
from regtui.engine.progress import Tick, silent
from regtui.errors import InputError
from regtui.scene import Scene


class ChosenWithColumns(dict[str, Setting]):
    """A tab's settings, and the roles that the table's columns had at the same time."""

    def __init__(self, settings: Mapping[str, Setting], files: Files, curve_feature: str) -> None:
        super().__init__(settings)
        self.files, self.curve_feature = files, curve_feature


class Session:
    """The only mutable state. The walkthrough and free exploration each have their own."""

    def __init__(self, tab: str = "fit", files: Files = NO_FILES, own_first: bool = False) -> None:
        """With `own_first`, a tab that can show the user's file opens on it."""
        self.tab = tab
        self.peeks: Counter[Hashable] = Counter()
        self.hurried = False
        """If so, the user's file is never consulted here. Controls keep the ranges that the
        last job found for them."""
        self._ranges: dict[tuple[str, Setting | None, Files], Sequence[Control]] = {}
        self._files, self._own_first = files, own_first
        self._curve_feature = ""
        self._chosen: dict[str, dict[str, Setting]] = {}
        self._opened: set[str] = set()
        self._last: tuple[Hashable, tuple[list[Control], Settings]] | None = None
        if files.table and len(files.table.features) == 1 and self.concept.fits_one_feature:
            # The x of a curve does not limit the tabs that use every feature.
            self._curve_feature = files.table.features[0]
            self._files = replace(files, table=replace(files.table, features=()))

    @property
    def files(self) -> Files:
        """The user's files, as this tab uses them."""
        table = self._files.table
        if table and self._curve_feature and self.concept.fits_one_feature:
            return replace(self._files, table=replace(table, features=(self._curve_feature,)))
        return self._files

    @property
    def concept(self) -> Concept:
        return concept_named(self.tab)

    @property
    def controls(self) -> list[Control]:
        return self._resolved()[0]

    @property
    def settings(self) -> Settings:
        return self._resolved()[1]

    @property
    def settings_text(self) -> str:
        pairs = ((label_of(c), show(self.settings[c.name])) for c in self.controls)
        return ", ".join(f"{name} {value}" for name, value in pairs if value)

    @property
    def scenario(self) -> Scenario:
        return self.concept.scenario(self.settings)

    @property
    def main(self) -> str:
        """The name of the control that is selected on opening."""
        scenario = self.scenario
        built_in = None if scenario.needs else self.concept.main
        return (built_in or [*self.controls[1:], SCENARIO][0]).name

    @property
    def played(self) -> Control:
        """The control that time runs along."""
        named = self.scenario.plays
        own = (c for c in self.controls[1:] if named is None or c.name == named.name)
        return next(own, self.controls[0])

    @property
    def test_open(self) -> bool:
        return self.tab in self._opened

    @property
    def chosen(self) -> dict[str, Setting]:
        """The settings that were chosen on this tab. Putting earlier ones back seals the test."""
        return dict(self._chosen.get(self.tab, {}))

    @chosen.setter
    def chosen(self, settings: dict[str, Setting]) -> None:
        self._chosen[self.tab] = dict(settings)
        self._opened.discard(self.tab)
        if isinstance(settings, ChosenWithColumns):
            self._files, self._curve_feature = settings.files, settings.curve_feature
            self._opened.clear()

    @property
    def chosen_with_columns(self) -> ChosenWithColumns:
        """As `chosen`, but putting it back also undoes any later choice of columns."""
        return ChosenWithColumns(self.chosen, self._files, self._curve_feature)

    @property
    def awaits_ranges(self) -> bool:
        """Whether a job has yet to fit the controls' ranges to the user's file."""
        scenario = self.scenario
        known = (self.tab, scenario.name, self.files) in self._ranges
        return bool(self.hurried and scenario.needs and scenario.limits and not known)

    def _resolved(self) -> tuple[list[Control], Settings]:
        given, files = self._given(), self.files
        ranges = self._ranges.get((self.tab, given.get("scenario"), files), ())
        key = self.tab, tuple(given.items()), files, ranges
        if self._last is None or self._last[0] != key:
            found = self.concept.resolve(given, files, ranges=ranges)
            if not (self.hurried and self.concept.scenario(found[1]).needs):
                with suppress(InputError):  # the scene will say what is wrong
                    found = self.concept.resolve(given, files)
            self._last = key, found
        return self._last[1]

    def _given(self) -> dict[str, Setting]:
        return self._opening() | self._chosen.get(self.tab, {})

    def _opening(self) -> dict[str, Setting]:
        own = (s for s in self.concept.scenarios if s.needs and s.available(self._files))
        first = next(own, None) if self._own_first and self._files is not NO_FILES else None
        return {"scenario": first.name} if first else {}

    def start(self, tab: str, given: Mapping[str, Setting], tick: Tick = silent) -> None:
        """Open a tab with these settings and its defaults for the rest, or refuse them."""
        self.tab = concept_named(tab).name
        wanted = {**self._opening(), **given}
        controls, settings = self.concept.resolve(wanted, self.files, strict=True, tick=tick)
        self._ranges[tab, settings["scenario"], self.files] = controls
        self._chosen[tab] = {name: settings[name] for name in given}
        self._opened.discard(tab)

    def step(self, name: str, direction: int) -> bool:
        """Move a control by one step. Return False if it is already at that end."""
        controls, settings = self._resolved()
        control = next(control for control in controls if control.name == name)
        value = control.step(settings[name], direction)
        if value != settings[name]:
            self.choose(name, value)
        return value != settings[name]

    def choose(self, name: str, value: Setting) -> None:
        """Set one control. That seals the test set again."""
        controls = self.controls
        chosen = self._chosen.setdefault(self.tab, {})
        for control in controls:
            if _lapses(control, name):
                chosen.pop(control.name, None)
        chosen[name] = value
        self._opened.discard(self.tab)
        if name == "scenario":
            # A value carries over only to a control that opens at the same value: a patience
            # that suits 2,000 epochs means nothing on seven.
            before = {control.name: control.default for control in controls}
            for control in self.controls[1:]:
                if before.get(control.name) != control.default:
                    chosen.pop(control.name, None)

    def reset(self) -> None:
        """Put the controls back or, if they are there already, the scenario too.

        Peeks stay counted: nobody can unsee a score.
        """
        before, was_open = self.settings, self.tab in self._opened
        self._opened.discard(self.tab)
        self._chosen[self.tab] = {"scenario": before["scenario"]}
        if self.settings == before and not was_open:
            del self._chosen[self.tab]

    def choose_column(self, role: str, name: str) -> None:
        """Give a column of the table a role: `target`, `feature`, `group` or `time`. The role
        `exclude` leaves it out of every model, and `include` takes it back."""
        table = self._files.table
        assert table is not None
        others = tuple(feature for feature in table.features if feature != name)
        if role in ("target", "feature", "exclude", "include"):
            table = replace(table, excluded=tuple(c for c in table.excluded if c != name))
        if role in ("target", "exclude") and self._curve_feature == name:
            self._curve_feature = ""
        if role == "feature":
            self._curve_feature = name
        elif role == "target":
            group, time = ("" if column == name else column for column in (table.group, table.time))
            table = replace(table, target=name, features=others, group=group, time=time)
        elif role == "exclude":
            # With no features named every column is one, so the last stays named, and excluded.
            features = others or table.features
            table = replace(table, features=features, excluded=(*table.excluded, name))
        elif role == "include" and table.features:
            table = replace(table, features=(*others, name))
        elif role in ("group", "time"):
            table = replace(table, group=name) if role == "group" else replace(table, time=name)
        self._files = replace(self._files, table=table)
        self._opened.clear()

    def take_logs(self, logs: Logs) -> None:
        """Go on with the user's logs as they now stand. Every setting stays."""
        before, self._files = self._files, replace(self._files, log=logs)
        # Until a job has fitted the controls to the new logs, they keep their ranges.
        self._ranges = {
            (tab, scenario, self._files): controls
            for (tab, scenario, files), controls in list(self._ranges.items())
            if files == before
        }

    def news(self, tab: str, before: Logs, logs: Logs) -> str:
        """What a tab would announce, with its settings, now that the user's logs have grown."""
        concept, files = concept_named(tab), Files(log=logs)
        for scenario in concept.scenarios:
            if scenario.news:
                given = {**self._chosen.get(tab, {}), "scenario": scenario.name}
                return scenario.news(before, Request(concept.resolve(given, files)[1], files))
        return ""

    def open_test(self) -> None:
        """Open the sealed test set, until a setting changes."""
        test_set = self.scenario.test_set
        if test_set is None:
            raise InputError(f"{self.tab} has no test set in the scenario {self.scenario.name}")
        if self.tab not in self._opened:
            self._opened.add(self.tab)
            self.peeks[test_set(Request(self.settings, self.files))] += 1

    def request(self) -> Request:
        """A snapshot of all that the scene depends on."""
        settings = self.settings
        test_set = self.concept.scenario(settings).test_set
        peeks = self.peeks[test_set(Request(settings, self.files))] if test_set else 0
        return Request(settings, self.files, self.test_open, peeks)

    def request_job(
        self, changes: Mapping[str, Setting] | None = None
    ) -> Callable[[Tick], Request]:
        """The work of fitting the request to the user's file, safe to hand to a thread."""
        concept, given, request = self.concept, self._given(), self.request()
        given.update(changes or {})

        def fit(tick: Tick) -> Request:
            controls, settings = concept.resolve(given, request.files, tick=tick)
            self._ranges[concept.name, settings["scenario"], request.files] = controls
            return replace(request, settings=settings, tick=tick)

        return fit

    def job(self, changes: Mapping[str, Setting] | None = None) -> Callable[[Tick], Scene]:
        """The work of building the scene as things stand now, or would after these changes. It
        is safe to hand to a thread."""
        concept, request = self.concept, self.request_job(changes)
        return lambda tick: concept.build(request(tick))

    def scene(self, tick: Tick = silent) -> Scene:
        return self.job()(tick)


def _lapses(control: Control, changed: str) -> bool:
    """Whether a control goes back to its default when the one of this name changes."""
    match control:
        case Number(fleeting=True):
            return True
        case Choice(confirm=True):
            return changed in ("scenario", "seed")
    return isinstance(control, Listed) and changed == "scenario"
