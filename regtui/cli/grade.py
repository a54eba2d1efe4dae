"""`regtui grade`: hand-ins in, a CSV grade sheet out."""

import sys
from pathlib import Path

from regtui.cli import console
from regtui.cli.parser import Parser
from regtui.errors import InputError
from regtui.lessons.format.lesson import load_lesson
from regtui.lessons.grading.gradebook import Gradebook

_STATUS = "exit status: 0 if every hand-in was marked, 1 if some were not, 2 if none was"


def run_grade(arguments: list[str]) -> int:
    parser = Parser(
        "regtui grade",
        "Mark hand-ins, and print the grade sheet as CSV.",
        "%(prog)s [--tour LAB.toml] HANDIN.json...",
        _STATUS,
    )
    about = "files that regtui report wrote; of two from one student, the first counts"
    parser.add_argument("handins", nargs="+", metavar="HANDIN.json", type=Path, help=about)
    parser.flag("tour", "the lab that was set; by default, the built-in walkthrough", "LAB.toml")
    parser.flag("ascii", "use only 7-bit characters on the terminal")
    flags = parser.read(arguments)
    theme = console.theme_for(flags.ascii)
    book = Gradebook(load_lesson(None if flags.tour is None else Path(flags.tour)))
    with console.progress("Grading") as tick:
        for done, path in enumerate(flags.handins):
            tick(done, len(flags.handins))
            book.add(path)

    for refusal in book.refusals:
        console.complain(refusal)
    if not book.rows:
        raise InputError("no hand-in could be marked")
    if console.is_terminal(sys.stdout):
        print(*map(theme.text, book.sheet().splitlines()), sep="\n", flush=True)
    elif sys.stdout:
        # A saved sheet is UTF-8 whatever the locale, or Zoë and Zoe would become one name.
        sys.stdout.buffer.write(book.sheet().encode())
        sys.stdout.flush()
    if sys.stderr:
        print(*map(theme.text, book.remarks()), sep="\n", file=sys.stderr)
    return 1 if book.refusals else 0
