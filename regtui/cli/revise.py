"""`regtui exam`, `regtui glossary` and `regtui summary`."""

from regtui.cli import console
from regtui.cli.parser import Parser
from regtui.errors import InputError
from regtui.lessons.format.lesson import load_lesson
from regtui.lessons.play.personal import student_name
from regtui.lessons.play.runner import Runner
from regtui.lessons.revise.exam import QUESTIONS
from regtui.lessons.revise.glossary import glossary_lines
from regtui.lessons.revise.summary import summary_lines
from regtui.plain.pages import glossary_text, summary_text
from regtui.plain.voice import Voice
from regtui.render.lines import plain
from regtui.session import Session

_PAGES = {
    "glossary": ("Print the words of the subject, with their meanings.", glossary_lines),
    "summary": ("Print the course on one page: a checklist, and every cure.", summary_lines),
}


def print_page(name: str, arguments: list[str]) -> int:
    about, lines = _PAGES[name]
    parser = Parser(f"regtui {name}", about)
    parser.flag("ascii", "use only 7-bit characters")
    parser.flag("plain", console.PLAIN_PAGE_HELP)
    flags = parser.read(arguments)
    theme = console.theme_for(flags.ascii)
    if flags.plain:
        Voice(theme).say(summary_text() if name == "summary" else glossary_text())
    else:
        print(plain(lines(console.text_width(), theme)))
    return 0


def run_exam(arguments: list[str]) -> int:
    parser = Parser("regtui exam", f"Sit {QUESTIONS} questions, which are new each time.")
    parser.flag("student", "whose sitting to resume; by default, the login name", "NAME")
    parser.flag("ascii", "use only 7-bit characters")
    parser.flag("mouse", "take the mouse, to click answers")
    parser.flag("plain", console.PLAIN_HELP)
    flags = parser.read(arguments)
    student = student_name(flags.student)
    if flags.plain or console.can_only_converse():
        from regtui.plain.dialogue import converse

        walkthrough = Runner(load_lesson(), student)
        return converse(Session(), console.theme_for(flags.ascii), walkthrough, opening="exam")
    if not console.can_open_app():
        raise InputError("the exam needs a terminal; try ssh -t, or add --plain")
    from regtui.ui.launch import launch

    walkthrough = Runner(load_lesson(), student)
    return launch(Session(), console.theme_for(flags.ascii), walkthrough, flags.mouse, exam=True)
