"""Every command, declared once.

A command keeps the letter that its key has in the app, so a lesson's "press m" still holds.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from regtui.plain import answering, editing, reading, route, setting, writing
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
        topic = meant(typed, dict.fromkeys([*TOPICS, *BY_NAME]), "topic", list_all=False)
        commands = TOPICS.get(topic) or [BY_NAME[topic]]
        narrator.say(*(f"{command.usage.lower()}: {command.about}" for command in commands))
        return
    if narrator.explorer.guide:
        narrator.say(
            answering.how_to_answer(narrator),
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
        Command("rewrite", "Replace your written answer.", writing.rewrite, costs=True),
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
BY_NAME = {command.name: command for commands in TOPICS.values() for command in commands}
BY_ALIAS = {word: command for command in BY_NAME.values() for word in command.also.split()}
BY_ALIAS["t"] = Command("t", "", route.switch)
