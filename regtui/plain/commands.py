"""Every command, declared once, and what a typed line means.

A command keeps the letter that its key has in the app, so a lesson's "press m" still holds.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from regtui.concepts.tabs import TABS
from regtui.controls import Listed, label_of
from regtui.errors import InputError
from regtui.plain import answering, editing, reading, route, setting
from regtui.plain.names import listed, meant
from regtui.plain.narrator import Narrator


@dataclass(frozen=True)
class Command:
    usage: str
    """Its name, and then in capitals anything that may follow it."""
    about: str
    run: Callable[..., Any]
    also: str = ""
    """Other words for it, and its letter."""
    costs: bool = False
    """It can spend or erase something, so a mere prefix does not run it."""

    @property
    def name(self) -> str:
        return self.usage.split()[0]


def _quit(_: Narrator) -> None:
    raise EOFError


def _help(narrator: Narrator, typed: str) -> None:
    if typed:
        topic = meant(typed, dict.fromkeys([*TOPICS, *_BY_NAME]), "topic", list_all=False)
        commands = TOPICS.get(topic) or [_BY_NAME[topic]]
        narrator.say(*(f"{command.usage.lower()}: {command.about}" for command in commands))
        return
    if narrator.explorer.guide:
        narrator.say(
            "Answer with a number. Enter goes on from a step that is done.",
            "You can type repeat, look, hint, skip, back, chapters, explore or quit.",
        )
    else:
        narrator.say("You can type look, controls, scenario, tabs, explain, tour or quit.")
    narrator.say(
        "Set a control by its name and a value, such as degree 3, or step it with up and down.",
        "The first letters of a word will do. So will a letter that a lesson tells you to press.",
        f"For more commands, type help and then {listed(TOPICS)}.",
    )


TOPICS = {
    "lessons": [
        Command("next", "Go on from a step that is done, as Enter does.", route.go_on, "enter"),
        Command(
            "answer WORDS",
            "Give an answer, or hear your written one.",
            answering.answer,
            "option",
            costs=True,
        ),
        Command("check", "Spend a try on the present setting.", answering.check, "try", True),
        Command("hint", "Hear the hint. A hand-in notes that.", answering.hint, costs=True),
        Command("solution", "Hear the answer to a step that is done.", answering.tell_solution),
        Command("skip", "Go on without answering.", route.skip, "n"),
        Command("back", "Go back one step.", route.back, "b"),
        Command("goto NUMBER", "Go to that step.", route.go_to),
        Command("progress", "Hear which steps are still to do.", route.progress),
        Command("chapters NUMBER", "List the chapters, or open one.", route.chapters, "c"),
        Command("route NAME", "Take the core route, or all the steps.", route.choose_route),
        Command("handin", "Write your hand-in in this folder.", route.write_hand_in, "hand-in"),
        Command("restart", "Erase your answers, after asking.", route.restart, costs=True),
        Command("exam", "Sit the practice exam.", route.sit_exam, "X"),
        Command(
            "explore",
            "Leave the lesson, and explore freely.",
            partial(route.switch, to_lesson=False),
        ),
        Command("tour", "Go to the lesson.", partial(route.switch, to_lesson=True)),
    ],
    "reading": [
        Command("repeat", "Hear the step's words again.", reading.repeat),
        Command("look", "Hear everything again, charts included.", Narrator.report_afresh),
        Command("views NUMBER", "Hear every view, or one.", reading.view, "v chart charts"),
        Command(
            "numbers NUMBER", "Hear the numbers in a view.", partial(reading.view, in_full=True)
        ),
        Command("figures", "Hear the figures.", reading.figures),
        Command("verdict", "Hear what the figures come to.", reading.verdict),
        Command("explain", "Hear the idea and the formula.", reading.explain, "e"),
        Command("code SAVE", "Hear the Python, or save it in this folder.", reading.code),
        Command("luck", "Try the same settings on many seeds.", reading.many_seeds, "m"),
        Command("glossary WORD", "Look a word up.", reading.look_up, "G"),
        Command("summary", "Hear the course on one page.", reading.summary, "T"),
        Command("picture", "Write the charts as an SVG file.", reading.picture, "w"),
        Command("help TOPIC", "Hear about a topic or a command.", _help, "?"),
        Command("quit", "Stop. Your progress is saved.", _quit, "q exit"),
    ],
    "changing": [
        Command("controls", "List the controls and their ranges.", setting.list_controls),
        Command(
            "up CONTROL", "Raise a control by a step.", partial(setting.step, way="up"), "+ right"
        ),
        Command("down CONTROL", "Lower it by a step.", partial(setting.step, way="down"), "- left"),
        Command("play", "Hear a control run from end to end.", setting.play, "space"),
        Command("test", "Open the sealed test set.", setting.open_test, "o open", True),
        Command("freeze", "Compare later figures with these, or stop.", setting.freeze, "f"),
        Command("undo", "Take back the last change.", setting.undo, "u"),
        Command("reset", "Put the controls back.", setting.reset),
        Command("tabs NAME", "List the tabs, or open one.", setting.choose_tab, "tab a"),
    ],
    "data": [
        Command("list", "List the sandbox's points.", editing.list_points, "g"),
        Command("add X Y", "Add a point. A or B after it gives its class.", editing.add, "i"),
        Command("move NUMBER X Y", "Move a point.", editing.move),
        Command("drop NUMBER", "Delete a point.", editing.drop, "z"),
        Command("flip NUMBER", "Change a point's class.", editing.flip, "y"),
        *(
            Command(f"{role} COLUMN", about, partial(editing.choose_column, role=role))
            for role, about in editing.ROLES.items()
        ),
        Command("fix", "Do what the audit's finding advises.", editing.fix, "F"),
    ],
}
_BY_NAME = {command.name: command for commands in TOPICS.values() for command in commands}
_BY_ALIAS = {word: command for command in _BY_NAME.values() for word in command.also.split()}
_BY_ALIAS["t"] = Command("t", "", route.switch)
_NUMBER = re.compile(r"(minus )?[-−+(.\s]*\d")
_SHORTEST_PROSE = 3
"""In a written question, so many words are an answer. Fewer may be a mistyped command."""


def obey(narrator: Narrator, line: str) -> None:
    explorer, card = narrator.explorer, narrator.explorer.card
    word, rest = [*re.split(r"\s*=\s*|\s+", line.removeprefix("--"), maxsplit=1), ""][:2]
    prose = len(line.split()) >= _SHORTEST_PROSE and word.lower() != "answer"
    if not line:
        (route.go_on if explorer.guide else _idle)(narrator)
    elif card and card.wants_text and prose:
        answering.answer(narrator, line)
    elif card and card.wants_text and _NUMBER.match(line):
        raise InputError("for an answer that short, type answer and then your words")
    elif _NUMBER.match(line):
        _bare_number(narrator, line)
    else:
        _run(narrator, word, rest)


def _idle(narrator: Narrator) -> None:
    narrator.say("Type help for the commands.")


def _bare_number(narrator: Narrator, line: str) -> None:
    """It answers the question or, as in the app, sets the control in use."""
    card, control = narrator.explorer.card, narrator.explorer.selected
    if card and (card.options or card.wants_number):
        answering.require_clear(card.options, line)
        answering.answer(narrator, line)
    elif control:
        setting.set_control(narrator, control, line)
    else:
        raise InputError("there is no question to answer here, and no control to set")


def _run(narrator: Narrator, word: str, rest: str) -> None:
    explorer = narrator.explorer
    settable = [c for c in explorer.session.controls if not isinstance(c, Listed)]
    controls = {name: c for c in settable for name in (label_of(c), c.name)}
    if keyed := next((c for c in settable if c.key and c.key == word.lower()), None):
        setting.set_control(narrator, keyed, rest or ("up" if word.islower() else "down"))
        return
    command = _BY_ALIAS.get(word) or _BY_ALIAS.get(word.lower())
    if not command:
        name = word.lower()
        if name in TABS and name not in controls:
            raise InputError(f"type tab {name} to open that tab")
        if name not in controls:
            names = dict.fromkeys([*(c.name for c in settable), *_BY_NAME])
            name = meant(word, names, "command or control", list_all=False)
        if name in controls:
            setting.set_control(narrator, controls[name], rest)
            return
        command = _BY_NAME[name]
        if command.costs and name != word.lower():
            raise InputError(f"type {name} in full, if you mean that")
    if command.usage != command.name:
        command.run(narrator, rest)
    elif rest and (command.name, rest.lower()) != ("test", "test"):
        raise InputError(f"type {command.name} with nothing after it")
    else:
        command.run(narrator)
