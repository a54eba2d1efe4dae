"""Checks that walk the registry, so that a new tab gets them for free."""

import contextlib
import io
import json
import random
import re
import shlex
from xml.etree import ElementTree

import pytest

from regtui.cli.json_scene import scene_json
from regtui.concepts import luck
from regtui.concepts.explain import command, explanation
from regtui.concepts.tabs import TABS, concept_named
from regtui.controls import Choice, Listed
from regtui.render.lines import plain, width_of, wrapped
from regtui.render.panels import panel_lines
from regtui.render.readout import verdict_lines
from regtui.render.svg import svg_text
from regtui.render.theme import Theme
from regtui.session import Session
from regtui.ui.screens.bindings import CONTROL_KEYS
from tests.reference import EXAMPLES, example_files

FILES = example_files()
SCENARIOS = [(tab, scenario) for tab in TABS for scenario in concept_named(tab).scenarios]
every_scenario = pytest.mark.parametrize(
    ("tab", "scenario"),
    [
        # A network takes a second to train, and a ranking several.
        pytest.param(tab, s, marks=[pytest.mark.long] * (s.slow or s.name == "mislabelled"))
        for tab, s in SCENARIOS
    ],
    ids=[f"{tab}-{scenario.name}" for tab, scenario in SCENARIOS],
)


def opened(tab, scenario):
    session = Session(tab, FILES)
    session.start(tab, {"scenario": scenario.name})
    return session


def shuffle(session, rng):
    """Put each control at an end, at a key step or anywhere in its range."""
    for name in session.concept.declared:
        control = next((c for c in session.controls if c.name == name), None)
        if control is None:
            continue
        if isinstance(control, Choice):
            value = rng.choice(control.options)
        elif isinstance(control, Listed):
            continue  # tests/concepts/test_sandbox.py makes edits at random
        else:
            ends = [control.low, control.high, control.default, *control.words]
            anywhere = control.nearest(rng.uniform(control.low, control.high))
            value = rng.choice([*ends, anywhere, rng.choice(control.steps or [anywhere])])
        session.choose(control.name, value)
    if session.scenario.test_set and rng.random() < 0.5:
        session.open_test()


@every_scenario
def test_any_settings_build_and_draw_at_any_size(tab, scenario, rounds=6):
    rng, session = random.Random(f"{tab} {scenario.name}"), opened(tab, scenario)
    for _ in range(2 if scenario.slow else rounds):
        scene, where = session.scene(), dict(session.settings)
        json.loads(scene_json(session, scene, []), parse_constant=pytest.fail)
        verdict = scene.verdict
        assert len(wrapped(verdict.text, 79, Theme.FULL)) <= 3, where
        assert verdict.headline, verdict.text
        assert len(verdict_lines(verdict, verdict.sentences[:1], 79, Theme.FULL)) <= 2, verdict.text
        svg = svg_text("", "", scene.views, "")
        assert "nan" not in re.findall(r"\w+", svg), where
        ElementTree.fromstring(svg)
        for text in (scene.verdict.text, *(figure.text for figure in scene.figures)):
            assert "not a number" not in text, where
        width, height, theme = rng.randint(39, 200), rng.randint(1, 60), rng.choice(list(Theme))
        for lines in (panel_lines(view, width, height, theme) for view in scene.views):
            assert len(lines) == height, where
            assert not re.search(r"\de[-+]\d", plain(lines) + verdict.text), plain(lines)
            assert max(map(width_of, lines), default=0) <= width, where
            assert theme is not Theme.ASCII or plain(lines).isascii(), where
        shuffle(session, rng)


@every_scenario
def test_words_fit_an_80_column_screen_and_survive_ascii(tab, scenario):
    session = opened(tab, scenario)
    scene = session.scene()
    helps = [control.help for control in session.controls]
    assert max(map(len, helps)) <= 78
    assert max(len(view.title) for view in scene.views) <= 36
    assert len({view.name for view in scene.views}) == len(scene.views)
    page = [part for s in explanation(session.concept, session.request()) for part in s.parts]
    for text in [*helps, *page, scene.verdict.text]:
        assert Theme.ASCII.text(text).count("?") == text.count("?"), text
    assert {control.key for control in session.controls} <= {"", *CONTROL_KEYS}


@every_scenario
def test_the_explain_script_prints_the_figure_on_screen(tab, scenario):
    session = opened(tab, scenario)
    for _ in range(2):
        worked_example = scenario.study(session.request()).worked_example()
        assert worked_example.formula
        if worked_example.code:
            with contextlib.redirect_stdout(io.StringIO()) as out:
                exec(worked_example.code, {})
            printed = out.getvalue().splitlines()[-1]
            numbers = [float(n) for n in printed.strip("[]").replace(",", " ").split()]
            figure = session.scene().values[worked_example.prints]
            wanted = figure if isinstance(figure, list) else [figure]
            assert numbers == pytest.approx(wanted, rel=1e-4, abs=1e-8)
        for control in session.controls[1:]:
            if control.name in session.settings:  # another model has other controls
                session.step(control.name, 1)


@every_scenario
def test_the_explain_command_reopens_the_scene(tab, scenario, regtui, monkeypatch):
    monkeypatch.chdir(EXAMPLES)
    session = opened(tab, scenario)
    for control in session.controls[1:2]:
        session.step(control.name, 1)
    status, out, err = regtui(
        *shlex.split(command(session.concept, session.request()))[1:], "--json"
    )
    assert (status, err) == (0, "")
    assert json.loads(out)["settings"] == dict(session.settings)


@every_scenario
def test_many_seeds_start_with_this_one(tab, scenario):
    session = opened(tab, scenario)
    if "seed" not in session.settings:
        assert not scenario.luck
        return
    runs = list(luck.runs(session.concept, session.request(), 2 if scenario.slow else 3))
    assert {figure.name: figure.value for figure in runs[0]} == session.scene().values
    assert luck.spread(runs, scenario.luck).verdict.text
