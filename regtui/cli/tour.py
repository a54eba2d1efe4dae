"""`regtui tour`: run, print, check or reset the walkthrough or a lab."""

import sys
from pathlib import Path

from regtui.cli import console
from regtui.cli.check import run_check
from regtui.cli.parser import Parser
from regtui.errors import InputError
from regtui.lessons.format.lesson import Lesson, load_lesson
from regtui.lessons.format.mistakes import LessonError
from regtui.lessons.play.check import syntax_mistakes
from regtui.lessons.play.personal import personal_seeds, student_name
from regtui.lessons.play.progress import Store
from regtui.lessons.play.runner import Runner
from regtui.lessons.play.stage import Stage
from regtui.render.theme import Theme
from regtui.session import Session


def lesson_parser(command: str, description: str) -> Parser:
    """The arguments that `tour` and `report` share."""
    parser = Parser(f"regtui {command}", description)
    about = "a lab file; the built-in walkthrough, if there is none"
    parser.add_argument("lab", nargs="?", metavar="LAB.toml", type=Path, help=about)
    parser.flag("student", "whose progress and numbers to use; by default, the login name", "NAME")
    parser.flag("ascii", "use only 7-bit characters")
    return parser


def run_tour(arguments: list[str]) -> int:
    parser = lesson_parser("tour", "Run the walkthrough, or an instructor's lab.")
    parser.flag("print", "print the whole lesson, with its charts and answers")
    parser.flag("check", "play every step, and list each mistake")
    parser.flag("reset", "erase the saved progress, after asking")
    parser.flag("mouse", "take the mouse, to click tabs, sliders and answers")
    flags = parser.read(arguments)
    if flags.print + flags.check + flags.reset > 1:
        raise InputError("use only one of --print, --check and --reset")
    theme, student = console.theme_for(flags.ascii), student_name(flags.student)
    if flags.check:
        return run_check(flags, theme)
    lesson = load_lesson(flags.lab)
    if flags.reset:
        return _reset(lesson, student, theme)
    if not lesson.built_in:
        _require_stages(lesson)
    if flags.print or not console.can_open_app():
        from regtui.lessons.play.handout import handout

        for text in handout(lesson, personal_seeds(lesson, student), console.text_width(), theme):
            print(text)
        if not flags.print:
            console.complain("the lesson was printed, as the app needs a terminal; try ssh -t")
        return 0
    from regtui.ui.launch import launch

    with console.progress("Drawing your own numbers") as tick:
        runner = Runner(lesson, student, tick)
    return launch(Session(files=lesson.files), theme, runner, flags.mouse)


def _require_stages(lesson: Lesson) -> None:
    """Refuse at once a lab with a step that cannot even be read or set up."""
    for step in lesson.steps:
        if faults := syntax_mistakes(step):
            raise LessonError([lesson.mistake(step, fault) for fault in faults])
        try:
            Stage(step, lesson.files)
        except InputError as error:
            raise InputError(lesson.mistake(step, str(error))) from None


def _reset(lesson: Lesson, student: str, theme: Theme) -> int:
    store = Store(lesson, student)
    if not store.notices and not store.progress.steps and not store.progress.at:
        print(theme.text(f"{student} has no saved progress in {lesson.title}."))
        return 0
    if not store.notices:
        print(
            theme.text(f"Erase the progress of {student} in {lesson.title}? [y/N] "),
            end="",
            flush=True,
        )
        reply = sys.stdin.buffer.readline() if sys.stdin else b""
        if reply.strip().lower() not in (b"y", b"yes"):
            print("Nothing was erased.")
            return 0
        store.erase()
    if store.notices:
        raise InputError(store.notices[0])
    print("Erased.")
    return 0
