"""`regtui report`: write a hand-in, and print a summary to revise from."""

from pathlib import Path

from regtui.cli import console
from regtui.cli.tour import lesson_parser
from regtui.errors import InputError
from regtui.lessons.format.lesson import load_lesson
from regtui.lessons.grading.handin import make_handin, write_handin
from regtui.lessons.grading.revision import revision
from regtui.lessons.play.personal import other_names, student_name
from regtui.lessons.play.progress import Store
from regtui.plain.pages import UNWRAPPED
from regtui.plain.wording import spoken
from regtui.render.theme import Theme


def run_report(arguments: list[str]) -> int:
    parser = lesson_parser("report", "Write a hand-in, and print a summary to revise from.")
    parser.flag("out", "the hand-in to write; only your own earlier one is replaced", "FILE")
    parser.flag("plain", console.PLAIN_PAGE_HELP)
    flags = parser.read(arguments)
    if not flags.out:
        raise InputError("regtui report needs --out FILE, the hand-in to write")
    theme, student = console.theme_for(flags.ascii), student_name(flags.student)
    lesson = load_lesson(flags.lab)
    store = Store(lesson, student)
    if store.notices:
        raise InputError(f"no hand-in was written. {store.notices[0]}")
    handin = make_handin(lesson, student, store.progress)
    meant = other_names(lesson, student) if handin.empty else ""
    try:
        write_handin(Path(flags.out), handin)
    except InputError as error:
        raise InputError(f"{error}. {meant}" if meant else str(error)) from None
    with console.progress("Marking") as tick:
        if flags.plain:
            lines = revision(lesson, handin, UNWRAPPED, Theme.FULL, tick).splitlines()
            summary = "\n".join(theme.text(spoken(line)) for line in lines)
        else:
            summary = revision(lesson, handin, console.text_width(), theme, tick)
    wrote = f"Wrote {flags.out}." + " It holds no answers, so do not send it." * handin.empty
    print(f"{summary}\n\n{theme.text(wrote)}", flush=True)
    if store.news:
        console.complain(store.news)
    if handin.empty:
        same = "Give the same lab and --student as you gave regtui tour."
        console.complain(
            f"this hand-in is empty: {student} has no saved answers in {lesson.title}. "
            + (meant or same)
        )
    return 0
