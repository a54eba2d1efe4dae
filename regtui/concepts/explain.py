"""Explain pages: a tab's `page.toml`, with the numbers of the scene filled in."""

import shlex
from dataclasses import dataclass, replace
from typing import Literal

from regtui.concepts.concept import A_LOG, Concept, Request
from regtui.controls import Control, Listed, Setting, show
from regtui.engine.progress import Tick, silent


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
        words += ["--log", request.log.name]
    elif scenario.needs:
        chosen = request.table
        roles = [("table", chosen.table.name), ("target", chosen.target)]
        roles += [("feature", name) for name in chosen.features]
        roles += [("exclude", name) for name in chosen.excluded]
        roles += [("test", chosen.test.name if chosen.test else "")]
        roles += [("group", chosen.group), ("time", chosen.time)]
        words += [word for flag, value in roles if value for word in (f"--{flag}", value)]
    for control in concept.resolve(request.settings, request.files)[0]:
        if (value := request.settings[control.name]) != control.default:
            words += [w for item in _items(control, value) for w in (f"--{control.name}", item)]
    return shlex.join(words)


def explanation(concept: Concept, request: Request, tick: Tick = silent) -> list[Section]:
    scenario = concept.scenario(request.settings)
    page = concept.page_of(scenario)
    worked_example = scenario.study(replace(request, tick=tick)).worked_example()
    sections = [
        Section("The idea", [page["idea"], *page.get("more", [])]),
        Section("The formula", page["formula"], "formula"),
        Section("", [page["symbols"]]),
        Section("With the numbers on screen", list(worked_example.formula), "formula"),
        Section("It guarantees", [page["guarantees"]]),
        Section("It costs", [page["costs"]]),
        Section("How it breaks", [page["breaks"]]),
        Section("In scikit-learn", worked_example.code.splitlines(), "code"),
        Section("To reopen this scene", [command(concept, request)], "code"),
        Section("Source", [page["source"]]),
    ]
    return [section for section in sections if any(section.parts)]
