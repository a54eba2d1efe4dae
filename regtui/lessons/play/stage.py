"""A step set up on the engine: its scenes, its right answers, and whether its goal is met."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from regtui.concepts import luck
from regtui.concepts.concept import Files, Request
from regtui.concepts.tabs import concept_named
from regtui.controls import SEED, Setting, Settings, show
from regtui.engine.progress import Tick
from regtui.errors import InputError
from regtui.lessons.format.expressions import Scope, evaluate, first_unmet, names_in
from regtui.lessons.format.schema import Step
from regtui.lessons.play.no_tab import EmptySession
from regtui.lessons.play.number_key import Answer, NumberKey
from regtui.lessons.play.ticks import chosen_ids
from regtui.scene import Figure, Scene, Verdict, View
from regtui.session import Session

OPEN_TEST = "open-test"
_MOST_CACHED = 256
MOST_RUNS = 20_000
"""The seeds that one step may run, over all its expressions and positions."""

T = TypeVar("T", Figure, View)


@dataclass(frozen=True)
class Position:
    """Where the controls stand, and whether the test set is open."""

    settings: Settings
    test_open: bool = False
    peeks: int = 0

    @property
    def key(self) -> Hashable:
        return tuple(self.settings.items()), self.test_open, self.peeks


def position_of(session: Session) -> Position:
    request = session.request()
    return Position(request.settings, request.test_open, request.peeks)


class Stage:
    def __init__(self, step: Step, files: Files, seed: int | None = None) -> None:
        """A `seed` replaces the step's own, for a personal step."""
        self.step, self.files = step, _with_features(files, step.features)
        self._given = {**step.settings, **({} if seed is None else {"seed": seed})}
        self._figures: dict[Hashable, Sequence[Figure]] = {}
        self._runs: dict[Hashable, list[luck.Run]] = {}
        for scenario in concept_named(step.tab).scenarios if step.tab else ():
            wanted = scenario.name == step.settings.get("scenario")
            if wanted and scenario.needs and not scenario.available(files):
                key = scenario.needs.file
                raise InputError(f"this scenario needs `{key}`, a file named at the top of the lab")
        session = self.session()
        self.concept, self._tab_files = session.concept, session.files
        self.start = position_of(session)
        self.revealed = position_of(self.session(revealed=True))

    def session(
        self, changes: Mapping[str, Setting] | None = None, revealed: bool = False
    ) -> Session:
        """A new session as the step opens or as it ends, with the learner's `changes`."""
        step, then = self.step, self.step.then
        session = (Session if step.tab else EmptySession)(step.tab, self.files)
        session.start(step.tab, {**self._given, **(then.settings if revealed else {})})
        if role := session.scenario.unchosen(session.files):
            raise InputError(f"this scenario needs exactly one {role}; name it in `{role}s`")
        if then.open_test if revealed and then.open_test is not None else step.open_test:
            session.open_test()
        _move(session, changes or {})
        return session

    def resumed(self, settings: Mapping[str, Setting], test_open: bool, peeks: int) -> Session:
        """A session as a learner left it. What the step locks is taken from the step."""
        unlocked = self.step.controls
        session = self.session({n: value for n, value in settings.items() if n in unlocked})
        if OPEN_TEST in unlocked and (test_set := session.scenario.test_set):
            if test_open:
                session.open_test()
            rows = test_set(session.request())
            session.peeks[rows] = max(session.peeks[rows], peeks)
        return session

    def request(self, position: Position, tick: Tick) -> Request:
        return Request(position.settings, self._tab_files, position.test_open, position.peeks, tick)

    def figures(self, position: Position, tick: Tick) -> Sequence[Figure]:
        found = self._figures.get(position.key)
        if found is None:
            request, scenario = (
                self.request(position, tick),
                self.concept.scenario(position.settings),
            )
            found = scenario.figures(scenario.study(request), request)
            if len(self._figures) >= _MOST_CACHED:
                self._figures.clear()
            self._figures[position.key] = found
        return found

    def runs(self, position: Position, count: int, tick: Tick) -> list[luck.Run]:
        key = position.key, count
        if key not in self._runs:
            if sum(map(len, self._runs.values())) + count > MOST_RUNS:
                raise InputError(f"this step needs over {MOST_RUNS} runs; give it fewer `seeds`")
            done: list[luck.Run] = []
            request = self.request(position, lambda *_: tick(len(done), count))
            for run in luck.runs(self.concept, request, count):
                done.append(run)
                tick(len(done), count)
            self._runs[key] = done
        return self._runs[key]

    def scope(self, position: Position, tick: Tick) -> StageScope:
        return StageScope(self, position, tick)

    def scene(self, position: Position, revealed: bool, tick: Tick) -> Scene:
        """The scene, cut down to what the step shows at this point."""
        step, then = self.step, self.step.then
        views, figures, verdict, seeds = step.views, step.figures, step.verdict, step.seeds
        if revealed:
            views = views if then.views is None else then.views
            figures = figures if then.figures is None else then.figures
            verdict = verdict if then.verdict is None else then.verdict
            seeds = seeds if then.seeds is None else then.seeds
        scene = self.concept.build(self.request(position, tick))
        if self.strayed(position) and not revealed:
            views = views if {*(views or ())} <= {view.name for view in scene.views} else None
            figures = figures and [name for name in figures if name in scene.values]
        if seeds:
            headline = self.concept.scenario(position.settings).luck
            spread = luck.spread(self.runs(position, seeds, tick), headline)
            scene = replace(scene, views=spread.views[:1], verdict=spread.verdict)
        elif views is not None:
            scene = replace(scene, views=_named(scene.views, views, "view"))
        if figures is not None:
            # The test error comes and goes with the o key.
            test = self.concept.scenario(position.settings).test_figure
            names = [name for name in figures if name != test or name in scene.values]
            chosen = _named(scene.figures, names, "figure")
            shown = [replace(f, label=f.label or f.name.replace("_", " ")) for f in chosen]
            scene = replace(scene, figures=shown)
        scene = scene if views is None and not seeds else replace(scene, watch=())
        notes = scene.notes if position.peeks > 1 else ()
        return replace(scene, verdict=scene.verdict if verdict else Verdict("", ""), notes=notes)

    def solved(self, position: Position, tick: Tick) -> bool:
        try:
            return bool(evaluate(self.step.goal, self.scope(position, tick)))
        except InputError:
            if self.strayed(position):
                return False
            raise

    def score(self, position: Position, tick: Tick) -> tuple[str, str] | None:
        """The label and value of the number that keeps the goal from being met, or leads it."""
        scope, goal = self.scope(position, tick), self.step.goal
        with suppress(InputError):  # the learner may have turned to a scenario without it
            for name in names_in(first_unmet(goal, scope))[:1] + names_in(goal)[:1]:
                if type(scope.value(name)) in (int, float):
                    return scope.label(name), scope.text(name)
        return None

    def strayed(self, position: Position) -> bool:
        """Another scenario, perhaps one newer than the lab, may lack what the step names."""
        return position.settings["scenario"] != self.start.settings["scenario"]

    def mistaken(self, position: Position, tick: Tick) -> bool:
        """Whether a setting that the learner chose, such as a diagnosis, is marked wrong."""
        marks = (f.value for f in self.figures(position, tick) if f.marks_answer)
        return position.key != self.start.key and not all(marks)

    def right_options(self, tick: Tick) -> list[str]:
        scope, step = self.scope(self.revealed, tick), self.step
        return [
            name
            for name, option in zip(step.option_ids, step.options, strict=True)
            if (evaluate(option.right, scope) if isinstance(option.right, str) else option.right)
        ]

    def number_key(self, tick: Tick) -> NumberKey:
        opening, ending = self.scope(self.start, tick), self.scope(self.revealed, tick)
        return NumberKey(self.step, opening, ending, partial(self.figures, self.start, tick))

    def number(self, answer: Answer, tick: Tick) -> float:
        return self.number_key(tick).exact(answer)

    def is_right(self, given: str, tick: Tick) -> bool:
        """Judge an option's id, the ids that were ticked, or a typed number."""
        if self.step.select_all:
            return {*chosen_ids(self.step, given)} == {*self.right_options(tick)}
        if self.step.options:
            return given in self.right_options(tick)
        return self.number_key(tick).accepts(given)


def _with_features(files: Files, names: Sequence[str] | None) -> Files:
    if names is None:
        return files
    if (selection := files.table) is None:
        raise InputError("`features` needs the lab to name a `table`")
    features = tuple(dict.fromkeys(selection.table.column(name).name for name in names))
    return replace(files, table=replace(selection, features=features))


def _move(session: Session, changes: Mapping[str, Setting]) -> None:
    """Set controls as the keys would, which also seals the test set."""
    # A new scenario or seed takes other choices back, so those two go first.
    for name in ("scenario", "seed"):
        if name in changes and changes[name] != session.settings.get(name):
            session.choose(name, changes[name])
    for name, value in changes.items():
        if name not in ("scenario", "seed"):
            session.choose(name, value)
    for name, value in changes.items():
        if session.settings.get(name) != value:
            raise InputError(f"{name} cannot be {value!r} in this step")


def _named(items: Sequence[T], names: Sequence[str], noun: str) -> list[T]:
    by_name = {item.name: item for item in items}
    if unknown := [name for name in names if name not in by_name]:
        raise InputError(f"there is no {noun} {unknown[0]!r} here; there are {', '.join(by_name)}")
    return [by_name[name] for name in names]


@dataclass(frozen=True)
class StageScope:
    """The names that an expression can read: the figures and settings at one position."""

    stage: Stage
    position: Position
    tick: Tick
    run: int | None = None
    """Inside count() or median(): how many seeds on from the position's own."""

    @property
    def _seed_count(self) -> int:
        return self.stage.step.then.seeds or self.stage.step.seeds

    def _figures(self) -> dict[str, Figure]:
        stage, position = self.stage, self.position
        if self.run is None:
            return {f.name: f for f in stage.figures(position, self.tick)}
        return {f.name: f for f in stage.runs(position, self._seed_count, self.tick)[self.run]}

    def _find(self, name: str) -> Figure | Setting:
        if not self.stage.step.tab:
            raise InputError(f'`tab` is missing, such as "fit"; it is needed to read {name!r}')
        figures, settings = self._figures(), self.position.settings
        if name in figures:
            return figures[name]
        if name == "seed" and self.run:
            return settings[SEED] + self.run
        if (control := name.replace("_", "-")) in settings:
            return settings[control]
        if name == self.stage.concept.scenario(settings).test_figure and "peeks" in figures:
            return Figure(name, None, "test")
        known = ", ".join([*figures, *(control.replace("-", "_") for control in settings)])
        raise InputError(f"there is no figure or control {name!r} here; there are {known}")

    def value(self, name: str) -> object:
        found = self._find(name)
        return found.value if isinstance(found, Figure) else found

    def text(self, name: str) -> str:
        found = self._find(name)
        return found.text if isinstance(found, Figure) else show(found)

    def label(self, name: str) -> str:
        found = self._find(name)
        return (isinstance(found, Figure) and found.label) or name.replace("_", " ")

    def before(self) -> StageScope:
        return replace(self, position=self.stage.start)

    def at(self, changes: Mapping[str, Setting]) -> StageScope:
        given = {name.replace("_", "-"): value for name, value in changes.items()}
        test_open = bool(given.pop(OPEN_TEST, self.position.test_open))
        stage = self.stage
        files = stage.request(self.position, self.tick).files
        if "scenario" not in given:  # the other settings stay, unless they no longer apply
            given = {
                **stage.concept.resolve({**self.position.settings, **given}, files)[1],
                **given,
            }
        settings = stage.concept.resolve(given, files, strict=True)[1]
        return replace(self, position=Position(settings, test_open, int(test_open)))

    def seeds(self) -> list[Scope]:
        if not self._seed_count:
            raise InputError("count() and median() need `seeds` on the step or in its `then`")
        return [replace(self, run=run) for run in range(self._seed_count)]
