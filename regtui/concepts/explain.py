"""Explain pages: a tab's `page.toml`, with the numbers of the scene filled in, between the
code that one would really write and the code that gives this very scene."""

import shlex
import tomllib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from regtui.concepts.concept import A_LOG, Concept, Request, Scenario
from regtui.controls import Control, Listed, Setting, show
from regtui.engine.progress import Tick, silent

RECIPE, EXACT = "The usual way, in Python", "This very scene, in Python"


@dataclass(frozen=True)
class Section:
    heading: str
    parts: list[str]
    kind: Literal["prose", "formula", "code"] = "prose"


def _items(control: Control, value: Setting) -> list[str]:
    return show(value).split() if isinstance(control, Listed) else [show(value)]


def command(concept: Concept, request: Request) -> str:
    """The command line that reopens this scene."""
    scenario, words = concept.scenario(request.settings), ["regtui", concept.name]
    if scenario.needs is A_LOG:
        logs = request.logs
        words += [word for path in logs.paths for word in ("--log", path)]
        words += ["--encoding", logs.encoding] if logs.encoding else []
    elif scenario.needs:
        chosen = request.table
        roles = [("table", chosen.table.name), ("target", chosen.target)]
        roles += [("feature", name) for name in chosen.features]
        roles += [("exclude", name) for name in chosen.excluded]
        roles += [("test", chosen.test.name if chosen.test else "")]
        roles += [("group", chosen.group), ("time", chosen.time)]
        words += [word for flag, value in roles if value for word in (f"--{flag}", value)]
        words += chosen.table.flags
    for control in concept.resolve(request.settings, request.files)[0]:
        if (value := request.settings[control.name]) != control.default:
            words += [w for item in _items(control, value) for w in (f"--{control.name}", item)]
    return shlex.join(words)


def recipe(concept: Concept, scenario: Scenario) -> str:
    """The first in the tab's `recipes.toml`, unless another there names the scenario."""
    path = Path(__file__).with_name("tabs") / concept.name / "recipes.toml"
    if not path.exists():
        return ""
    usual, *others = tomllib.loads(path.read_text("utf-8"))["recipe"]
    name = scenario.repeats or scenario.name
    return str(next((other for other in others if name in other["scenarios"]), usual)["code"])


def explanation(concept: Concept, request: Request, tick: Tick = silent) -> list[Section]:
    scenario = concept.scenario(request.settings)
    page = concept.page_of(scenario)
    worked_example = scenario.study(replace(request, tick=tick)).worked_example()
    script = worked_example.code.splitlines()
    legend = f"# The last number printed is this scene's figure {worked_example.prints}."
    first = Section(RECIPE, recipe(concept, scenario).splitlines(), "code")
    second = Section(EXACT, [*script, *[legend] * bool(script)], "code")
    if script and scenario.roles:  # a script for the user's own table matters more to them
        first, second = second, first
    sections = [
        first,
        Section("The idea", [page["idea"], *page.get("more", [])]),
        Section("The formula", page["formula"], "formula"),
        Section("", [page["symbols"]]),
        Section("With the numbers on screen", list(worked_example.formula), "formula"),
        Section("It guarantees", [page["guarantees"]]),
        Section("It costs", [page["costs"]]),
        Section("How it breaks", [page["breaks"]]),
        second,
        Section("To reopen this scene", [command(concept, request)], "code"),
        Section("Source", [page["source"]]),
    ]
    return [section for section in sections if any(section.parts)]
