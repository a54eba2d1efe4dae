"""`regtui TAB ...`: one scene, in the app, as text or as JSON."""

import argparse
import os
import sys
from pathlib import Path

from regtui.cli import console
from regtui.cli.own_files import (
    add_file_flags,
    load_files,
    piped_flags,
    require_columns,
    scenario_for,
)
from regtui.cli.parser import Parser
from regtui.concepts import luck
from regtui.concepts.concept import Concept
from regtui.concepts.tabs import concept_named
from regtui.controls import Choice, Control, Listed, Number, Setting, show
from regtui.errors import InputError
from regtui.render.theme import Theme
from regtui.session import Session

REPEAT = Number("repeat", "Also run this many seeds, from this one on.", 1, 1, luck.MOST_SEEDS)
_AUDITING_TAB, _LEAK_FOUND = "leaks", 3


def _terms(concept: Concept, control: Control) -> str:
    """A flag's values, its default, and the scenarios that take it."""
    uses = {s.name: c for s in concept.scenarios for c in s.controls if c.name == control.name}
    if isinstance(control, Choice) and len(control.options) == 1:
        terms = "the choices come from your file"
    elif isinstance(control, Listed):
        terms = "may be repeated"
    else:
        terms = f"{control.allowed}; default {show(control.default)}"
        if len({(use.allowed, use.default) for use in uses.values()}) > 1:
            terms += f" in {next(iter(uses))}, but scenarios differ"
    return terms if len(uses) == len(concept.scenarios) else f"{terms}; for {', '.join(uses)}"


def tab_parser(concept: Concept) -> Parser:
    """Flags for every control of every scenario."""
    width = max(len(scenario.name) for scenario in concept.scenarios)
    listed = "\n".join(f"  {s.name:<{width}}  {s.summary}" for s in concept.scenarios)
    text = console.theme_for(ascii_only=True).text
    parser = Parser(
        f"regtui {concept.name}",
        text(concept.summary),
        "%(prog)s [--CONTROL VALUE]... [--print | --json | --plain] [--svg FILE]",
        "scenarios:\n" + "\n".join(map(text, listed.splitlines())),
    )
    parser.flag("scenario", "one of those listed below", "NAME")
    for name, control in concept.declared.items():
        about = f"{control.help} ({_terms(concept, control)})"
        if isinstance(control, Listed):
            parser.flag(name, text(about), control.item, repeated=True)
        else:
            parser.flag(name, text(about), "N" if isinstance(control, Number) else "WORD")
    parser.flag("print", "print the scene as text")
    parser.flag("json", "print the scene as JSON")
    parser.flag("plain", console.PLAIN_HELP)
    parser.flag("svg", "write the scene's charts as a picture", "FILE")
    parser.flag("open-test", "open the sealed test set")
    parser.flag("repeat", REPEAT.help, "N")
    parser.flag("ascii", "use only 7-bit characters")
    parser.flag("mouse", "take the mouse, to click tabs, sliders and options")
    add_file_flags(parser, concept)
    if concept.name == _AUDITING_TAB:
        parser.flag("strict", f"print the audit of --table, and exit with {_LEAK_FOUND} on a leak")
    return parser


def _session(concept: Concept, flags: argparse.Namespace, asking: bool) -> Session:
    """With `asking`, columns that are still to be chosen are left to the app's picker."""
    session = Session(concept.name, load_files(flags, live=asking), own_first=True)
    flagged = {name: getattr(flags, name) for name in ("scenario", *concept.declared)}
    given: dict[str, Setting] = {
        name: value for name, value in flagged.items() if value is not None
    }
    for name, control in concept.declared.items():
        if isinstance(control, Listed) and flagged[name]:
            given[name] = " ".join(str(control.parse(item)) for item in flagged[name])
    if scenario := scenario_for(concept, session.files, flags.scenario):
        given["scenario"] = scenario.name
        if not asking:
            require_columns(scenario, session.files)
    with console.progress("Working") as tick:
        session.start(concept.name, given, tick)
    if getattr(flags, "open-test"):
        session.open_test()
    return session


def _open_app(session: Session, theme: Theme, mouse: bool) -> int:
    scenario = session.scenario
    if scenario.needs and not scenario.slow and not scenario.unchosen(session.files):
        # A file that no model can use is bad input, and is refused before the app opens.
        with console.progress("Working") as tick:
            session.scene(tick)
    from regtui.ui.launch import launch

    return launch(session, theme, mouse=mouse)


def run_tab(name: str, arguments: list[str]) -> int:
    concept = concept_named(name)
    flags = tab_parser(concept).read(arguments)
    if flags.print and flags.json:
        raise InputError("--print and --json cannot be used together")
    repeat = 0 if flags.repeat is None else int(REPEAT.parse(flags.repeat))
    strict = getattr(flags, "strict", False)
    if strict and flags.table is None:
        raise InputError("--strict needs --table FILE")
    printing = flags.print or flags.json or repeat or strict
    piped = piped_flags(flags)
    if flags.plain:
        if printing or flags.svg is not None:
            raise InputError("--plain cannot go with --print, --json, --repeat, --strict or --svg")
        if piped:
            raise InputError("--plain reads your commands from standard input; give a file, not -")
        from regtui.plain.dialogue import converse

        return converse(_session(concept, flags, asking=True), console.theme_for(flags.ascii))
    in_app = console.can_open_app(bool(piped)) and not printing and flags.svg is None
    session = _session(concept, flags, asking=in_app)
    if in_app:
        return _open_app(session, console.theme_for(flags.ascii), flags.mouse)

    with console.progress("Working") as tick:
        scene = session.scene(tick)
    if flags.svg is not None:
        from regtui.picture import write_picture

        views = [view for view in scene.views if not getattr(view, "on_request", False)]
        write_picture(Path(flags.svg).expanduser(), session, scene, views)
        if not printing:
            print(console.theme_for(flags.ascii).text(f"Wrote {flags.svg}."))
            return 0
    runs: list[luck.Run] = []
    with console.progress("Seeds") as tick:
        for run in luck.runs(concept, session.request(), repeat) if repeat else ():
            runs.append(run)
            tick(len(runs), repeat)

    status = _LEAK_FOUND if strict and scene.verdict.code == "leak" else 0
    if flags.json:
        from regtui.cli.json_scene import scene_json

        text = scene_json(session, scene, runs)
    else:
        from regtui.cli.text_scene import scene_text

        text = scene_text(session, scene, runs, console.theme_for(flags.ascii))
    try:
        print(text, flush=True)
    except BrokenPipeError:
        if not status:
            raise
        # A reader that stops early, such as head, must not turn a leak into a pass.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return status
