"""Which command was asked for."""

from itertools import takewhile

from regtui import __version__
from regtui.concepts.tabs import TABS
from regtui.errors import InputError

_ANYWHERE = ("--ascii", "--mouse", "--plain")
"""These may also stand before the command."""

HELP = f"""\
usage: regtui [--ascii] [--mouse]       the app, with its walkthrough
       regtui TAB [--CONTROL VALUE]...  the app on one tab
       regtui [COMMAND] ... --plain     line by line, for a screen reader
       regtui TAB ... --print | --json  that scene as text or as JSON
       regtui TAB ... --svg FILE        its charts as a picture
       regtui TAB --table FILE ...      your own table, on a tab that takes one
       regtui stop --log FILE...        your own training logs, as they grow
       regtui tour [LAB.toml] ...       run, print, check or reset a lesson
       regtui practice FOLDER           Python exercises, checked as you save
       regtui exam                      twelve questions, new each time
       regtui summary | glossary        the course on one page; its words
       regtui report --out FILE ...     write a hand-in
       regtui grade FILE|FOLDER|ZIP...  mark hand-ins, as CSV
       regtui examples [FOLDER]         copy an example table, log and lab
       regtui --help | --version

Explore overfitting and regularization in a terminal.

TAB is one of: {" ".join(TABS)}
Add --help to any command for its flags. In the app, ? lists the keys."""


def run(arguments: list[str]) -> int:
    before = list(takewhile(_ANYWHERE.__contains__, arguments))
    arguments = [*arguments[len(before) :], *before]
    name, *rest = arguments or ["--"]
    if name in ("-h", "--help"):
        print(HELP)
        return 0
    if name == "--version":
        print(f"regtui {__version__}")
        return 0
    if name in TABS:
        from regtui.cli.tab import run_tab

        return run_tab(name, rest)
    if name == "tour" or name in ("--", "--student", *_ANYWHERE):
        from regtui.cli.tour import run_tour

        return run_tour(rest) if name == "tour" else run_tour(arguments, unnamed=True)
    if name in ("exam", "glossary", "summary"):
        from regtui.cli.revise import print_page, run_exam

        return run_exam(rest) if name == "exam" else print_page(name, rest)
    if name == "practice":
        from regtui.cli.practice import run_practice

        return run_practice(rest)
    if name == "report":
        from regtui.cli.report import run_report

        return run_report(rest)
    if name == "grade":
        from regtui.cli.grade import run_grade

        return run_grade(rest)
    if name == "examples":
        from regtui.cli.examples import run_examples

        return run_examples(rest)
    commands = ["tour", "practice", "exam", "summary", "glossary", "report", "grade", "examples"]
    allowed = ", ".join([*TABS, *commands, *_ANYWHERE, "--help", "--version"])
    raise InputError(f"there is no tab, command or flag {name!r}; use one of {allowed}")
