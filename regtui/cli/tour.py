"""`regtui tour`: run, print, check or reset the walkthrough or a lab."""

import sys
from pathlib import Path

from regtui.cli import console
from regtui.cli.parser import Parser
from regtui.errors import InputError
from regtui.lessons.format.lesson import Lesson, load_lesson
from regtui.lessons.format.mistakes import LessonError
from regtui.lessons.grading.sitting import begin
from regtui.lessons.play.check import syntax_mistakes
from regtui.lessons.play.personal import personal_seeds, student_name
from regtui.lessons.play.progress import Store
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


def run_tour(arguments: list[str], unnamed: bool = False) -> int:
    """`unnamed` is for `regtui` with no command, where --plain opens on free exploration."""
    parser = lesson_parser("tour", "Run the walkthrough, or an instructor's lab.")
    parser.flag("plain", console.PLAIN_HELP)
    parser.flag("questions", "print the students' copy, which has no answers")
    parser.flag("print", "print the whole lesson, with its charts and answers")
    parser.flag("check", "play every step, and list each mistake")
    parser.flag("reset", "erase the saved progress, after asking")
    parser.flag("mouse", "take the mouse, to click tabs, sliders and answers")
    flags = parser.read(arguments)
    if flags.print + flags.questions + flags.check + flags.reset > 1:
        raise InputError("use only one of --print, --questions, --check and --reset")
    theme, student = console.theme_for(flags.ascii), student_name(flags.student)
    if flags.check:
        from regtui.cli.check import run_check

        return run_check(flags, theme)
    lesson = load_lesson(flags.lab)
    if flags.reset:
        return _reset(lesson, student, theme)
    if not lesson.built_in:
        _require_stages(lesson)
    if flags.print or flags.questions:
        _print(lesson, student, theme, answers=flags.print, in_words=flags.plain)
        return 0
    line_by_line = flags.plain or console.can_only_converse()
    if not line_by_line and not console.can_open_app():
        console.complain(
            "the questions are printed, as the app needs a terminal; "
            "to answer them, try ssh -t, or add --plain"
        )
        _print(lesson, student, theme, answers=False, in_words=False)
        return 0
    with console.progress("Drawing your own numbers") as tick:
        runner = begin(lesson, student, tick)
    session = Session(files=lesson.files)
    if line_by_line:
        from regtui.plain.dialogue import converse

        exploring = unnamed and flags.plain and lesson.built_in
        return converse(session, theme, runner, "explore" if exploring else "lesson")
    from regtui.ui.launch import launch

    return launch(session, theme, runner, flags.mouse)


def _print(lesson: Lesson, student: str, theme: Theme, answers: bool, in_words: bool) -> None:
    from regtui.lessons.play.handout import Paper, handout
    from regtui.plain.paper import SpokenPaper

    paper = (SpokenPaper if in_words else Paper)(console.text_width(), theme)
    for text in handout(lesson, personal_seeds(lesson, student), paper, answers):
        print(text)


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
