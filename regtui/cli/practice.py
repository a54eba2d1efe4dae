"""`regtui practice FOLDER`: the code exercises, watched in the app or checked once."""

import json
import os
import shlex
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from regtui.cli import console
from regtui.cli.parser import Parser
from regtui.engine.progress import Interrupted
from regtui.errors import InputError
from regtui.plain.pages import UNWRAPPED
from regtui.practice import checker, folder
from regtui.practice.catalogue import Exercise, exercise_named, exercises
from regtui.practice.outcome import CheckOutcome
from regtui.render.lines import plain, wrapped
from regtui.render.theme import Theme
from regtui.spelling import counted

_MODES = ("check", "json", "hint", "solution", "reset")
_MOST_AT_ONCE = 4


def _parser() -> Parser:
    parser = Parser(
        "regtui practice",
        "Write small Python exercises into a folder, and check each as you save it.",
        "%(prog)s FOLDER [--check | --json | --hint NAME | --solution NAME | --reset NAME]",
        "NAME is an exercise's name or number, such as 11_ridge, ridge or 11.\n"
        "The files run with your own rights, so check only code that you trust.",
    )
    about = "made if need be; your work there is never written over"
    parser.add_argument("folder", nargs="?", metavar="FOLDER", help=about)
    parser.flag("check", "check every file once; exit 1 while any is unsolved")
    parser.flag("json", "check every file once, and print the results as JSON")
    parser.flag("hint", "print a hint", "NAME")
    parser.flag("solution", "print a solved file", "NAME")
    parser.flag("reset", "start one file again, and keep a copy of your work", "NAME")
    parser.flag("ascii", "use only 7-bit characters")
    parser.flag("plain", "check every file once, and print whole lines, as for a screen reader")
    parser.flag("mouse", "take the mouse, to click exercises")
    return parser


def run_practice(arguments: list[str]) -> int:
    flags = _parser().read(arguments)
    theme = console.theme_for(flags.ascii or flags.plain)  # code in a message is never reworded
    say = partial(_say, theme=theme, width=UNWRAPPED if flags.plain else console.text_width())
    modes = [mode for mode in _MODES if getattr(flags, mode) not in (None, False)]
    if len(modes) > 1:
        raise InputError(f"--{modes[0]} and --{modes[1]} cannot be used together")
    if flags.hint is not None:
        say(exercise_named(flags.hint).hint)
        return 0
    if flags.solution is not None:
        exercise = exercise_named(flags.solution)
        print(exercise.file_with(exercise.solution), end="")
        return 0
    if not flags.folder:
        raise InputError("name a folder for the exercises, as in: regtui practice exercises")
    place = Path(os.path.expanduser(flags.folder))  # noqa: PTH111, as Path raises on ~nobody
    if flags.reset is not None:
        exercise = exercise_named(flags.reset)
        if not os.path.lexists(place):
            raise InputError(f"there is no folder {place}")
        say(folder.reset(place, exercise))
        return 0
    # A check tells of a file that has gone missing. It writes only into a folder that has none.
    writes = not modes or len(folder.missing(place)) == len(exercises())
    written = folder.write_missing(place) if writes else []
    if not modes and not flags.plain and console.can_open_app():
        from regtui.ui.launch import launch_practice

        return launch_practice(place, theme, flags.mouse)
    results = _check_all(place)
    if flags.json:
        print(json.dumps({"exercises": [_entry(e, outcome) for e, outcome in results.items()]}))
        return 0
    _print_report(results, _news(written, place), flags.folder, say)
    return int(flags.check and not all(outcome.solved for outcome in results.values()))


def _news(written: list[Exercise], place: Path) -> str:
    names = written[0].file_name if len(written) == 1 else counted(len(written), "exercise")
    return f"Wrote {names} into {place}." if written else ""


def _check_all(place: Path) -> dict[Exercise, CheckOutcome]:
    leaving = threading.Event()

    def give_up_if_leaving(done: int, total: int) -> None:
        if leaving.is_set():
            raise Interrupted

    results, every = {}, exercises()
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_AT_ONCE))
    try:
        with console.progress("Checking") as tick:
            outcomes = pool.map(lambda e: checker.check(e, place, give_up_if_leaving), every)
            for exercise, outcome in zip(every, outcomes, strict=True):
                results[exercise] = outcome
                tick(len(results), len(every))
    finally:
        leaving.set()
        pool.shutdown(cancel_futures=True)
    return results


def _entry(exercise: Exercise, outcome: CheckOutcome) -> dict[str, object]:
    return {
        "name": exercise.name,
        "solved": outcome.solved,
        "message": outcome.in_full,
        "file": exercise.file_name,
        "kind": exercise.kind,
    }


def _say(text: str, theme: Theme, width: int, indent: int = 0) -> None:
    if text:
        print(plain(wrapped(text, width, theme, indent)))


def _print_report(
    results: dict[Exercise, CheckOutcome], news: str, place: str, say: Callable[..., None]
) -> None:
    say(news)
    for exercise, outcome in results.items():
        state = "solved" if outcome.solved else "to do "
        say(f"{state} {exercise.name}: {outcome.in_full}", indent=7)
    unsolved = [exercise for exercise, outcome in results.items() if not outcome.solved]
    say(f"{len(results) - len(unsolved)} of {len(results)} solved.")
    for exercise in unsolved[:1]:
        say(f"Next is {Path(place, exercise.file_name)}, whose task is at its top.")
        say(f"For a hint: regtui practice {shlex.quote(place)} --hint {exercise.name}")
