"""`regtui grade`: hand-ins in; a grade sheet, a filled roster or an analysis out."""

import argparse
import codecs
import sys
from itertools import chain
from pathlib import Path

from regtui.cli import console
from regtui.cli.parser import Parser
from regtui.errors import InputError
from regtui.lessons.format.lesson import load_lesson
from regtui.lessons.grading.analysis import analysis
from regtui.lessons.grading.downloads import Downloads
from regtui.lessons.grading.gradebook import Gradebook
from regtui.lessons.grading.mark_column import mark_column, number_in
from regtui.lessons.grading.remarks import most_missed, remarks, waiting_answers
from regtui.lessons.grading.roster import read_roster
from regtui.lessons.grading.sheet import grade_sheet
from regtui.lessons.grading.transfer import Transfer
from regtui.render.lines import plain, wrapped
from regtui.render.theme import Theme

_STATUS = "exit status: 0 if all is marked, 1 if a file is left out, 2 if none is marked"


def _flags(arguments: list[str]) -> argparse.Namespace:
    parser = Parser(
        "regtui grade",
        "Mark hand-ins, and print the grade sheet as CSV.",
        "%(prog)s [--tour LAB.toml] FILE|FOLDER|ZIP... [flags]",
        _STATUS,
    )
    about = "hand-ins, or a download from Canvas or Moodle; a student's latest counts"
    parser.add_argument("handins", nargs="+", metavar="FILE|FOLDER|ZIP", type=Path, help=about)
    parser.flag("tour", "the lab that was set; by default, the built-in walkthrough", "LAB.toml")
    parser.flag("detail", "add the file's name, each step's points and the written answers")
    parser.flag("roster", "print this Canvas or Moodle gradebook with the marks in it", "FILE")
    parser.flag("column", "the roster's assignment; by default, the one named as the lab", "NAME")
    parser.flag("out-of", "what that assignment is out of, if the roster does not say", "POINTS")
    parser.flag("analysis", "show how the class did on each question")
    parser.flag("ascii", "use only 7-bit characters on the terminal")
    flags = parser.read(arguments)
    given = vars(flags)["out-of"]
    flags.out_of = None if given is None else number_in(given)
    if given is not None and not flags.out_of:
        raise InputError(f"--out-of cannot be {given!r}; give a number above 0, such as 100")
    if flags.roster is None and (flags.column is not None or flags.out_of):
        raise InputError("--column and --out-of need --roster FILE, the gradebook to fill in")
    if flags.roster is not None and flags.detail:
        raise InputError("--detail and --roster each print a sheet; run grade once for each")
    return flags


def _print_sheet(sheet: str, theme: Theme, byte_order_mark: bool = False) -> None:
    if console.is_terminal(sys.stdout):
        print(*map(theme.text, sheet.splitlines()), sep="\n", flush=True)
    elif sys.stdout:
        # A saved sheet is UTF-8 whatever the locale, or Zoë and Zoe would become one name.
        sys.stdout.buffer.write(codecs.BOM_UTF8 * byte_order_mark + sheet.encode())
        sys.stdout.flush()


def run_grade(arguments: list[str]) -> int:
    flags = _flags(arguments)
    theme = console.theme_for(flags.ascii)
    lesson = load_lesson(None if flags.tour is None else Path(flags.tour))
    roster = None if flags.roster is None else read_roster(Path(flags.roster))
    column = mark_column(roster, lesson, flags.column) if roster else None
    uploads = chain.from_iterable(map(Downloads().uploads, flags.handins))
    with console.progress("Grading") as tick:
        book = Gradebook(lesson, uploads, tick)
    for refusal in book.refusals:
        console.complain(refusal)
    if not book.rows:
        raise InputError("no hand-in could be marked" if book.refusals else "found no hand-in")

    transfer = Transfer(book, roster, column, flags.out_of) if roster and column else None
    with console.progress("Analysing") as tick:
        shown = list(analysis(book, console.text_width(), theme, tick)) if flags.analysis else []
    if transfer:
        _print_sheet(transfer.roster.text(), theme, transfer.roster.byte_order_mark)
    elif flags.detail or not flags.analysis:
        _print_sheet(grade_sheet(book, flags.detail), theme)
    else:
        print(*shown, "", sep="\n", flush=True)
        shown = []
    said = [*shown, *remarks(book), *(() if flags.analysis else most_missed(book))]
    said += [*waiting_answers(book, flags.detail), *(transfer.remarks() if transfer else ())]
    if console.is_terminal(sys.stderr):
        width = console.text_width()
        said = [part for line in said for part in plain(wrapped(line, width, theme, 4)).split("\n")]
    if sys.stderr:
        print(*map(theme.text, said), sep="\n", file=sys.stderr)
    return 1 if book.refusals or (transfer and transfer.unmatched) else 0
