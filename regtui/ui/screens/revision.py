"""The glossary, the one-page summary, and the page that opens the exam."""

from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from regtui.concepts.tabs import TABS
from regtui.engine.progress import Tick
from regtui.lessons.revise.exam import QUESTIONS, Exam
from regtui.lessons.revise.glossary import Word, glossary
from regtui.lessons.revise.summary import summary_lines
from regtui.render.lines import Line, wrapped
from regtui.render.readout import progress_bar
from regtui.scene import Role
from regtui.ui.explorer import Explorer
from regtui.ui.screens.dialog import CLOSE, Item
from regtui.ui.screens.menu import Menu
from regtui.ui.screens.page import Page
from regtui.ui.screens.pages import WorkedOutPage
from regtui.ui.worker import Worker

_TAKE_HOME = "To take this page home, quit and run: regtui summary > summary.txt"
_RULES = (
    f"There are {QUESTIONS} questions. Each takes one answer, with no hint.",
    "They cover the core route, and each chapter that you have finished. If you have not begun the "
    "walkthrough, they cover all of it.",
    "The questions and their data are drawn afresh for each sitting. It is for practice: no "
    "hand-in holds it, and each miss tells you which belief to mend.",
)


def glossary_menu(explorer: Explorer, word: Word | None = None) -> Menu:
    items = [
        Item(w.name, partial(explorer.go_to_tab, w.tab, w.scenario), "", TABS[w.tab], w.meaning)
        for w in glossary()
    ]
    title = "Glossary: Enter opens a tab that shows the word"
    start = glossary().index(word) if word else 0
    return Menu(title, items, explorer.theme, searchable=True, start=start)


class SummaryPage(Page):
    def __init__(self, explorer: Explorer) -> None:
        super().__init__(explorer.theme, "The course on one page", "T")

    def lines(self, width: int) -> list[Line]:
        theme = self._theme
        return [*wrapped((_TAKE_HOME, Role.FAINT), width, theme), [], *summary_lines(width, theme)]


class ExamPage(WorkedOutPage):
    """The rules, to read while the questions are drawn."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "begin", "begin", key_display="Enter", priority=True),
        CLOSE,
    ]

    def __init__(self, explorer: Explorer, worker: Worker) -> None:
        self._walkthrough = explorer.walkthrough.runner
        self._exam: Exam | None = None
        super().__init__(explorer, worker, "The exam", "X")

    def work(self, tick: Tick) -> None:
        self._exam = Exam(self._walkthrough, tick)

    def action_begin(self) -> None:
        if self._exam:
            self.dismiss()
            self.explorer.sit(self._exam)

    def lines(self, width: int) -> list[Line]:
        theme, exam = self.explorer.theme, self._exam
        rules = [line for rule in _RULES for line in [*wrapped(rule, width, theme), []]]
        if exam is None and not self.problem:
            return [*rules, progress_bar("Drawing", self.progress or 0.0, width, theme)]
        place = exam.place[0] if exam else 1
        ready = "Press Enter to begin." if place == 1 else f"Enter goes on, at question {place}."
        return [*rules, *wrapped((self.problem or ready, Role.MODEL), width, theme)]
