"""The practice screen, and what its keys do."""

from collections.abc import Sequence
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.screen import Screen

from regtui.concepts.explain import Section
from regtui.errors import InputError
from regtui.practice import folder
from regtui.practice.watch import Watch
from regtui.render.lines import Line
from regtui.render.theme import Theme
from regtui.ui.practice.editor import edit, way_back
from regtui.ui.practice.panels import CheckResult, ExerciseList, Panel, Picture, TaskPanel
from regtui.ui.screens.dialog import Item
from regtui.ui.screens.menu import Menu
from regtui.ui.screens.page import Page
from regtui.ui.screens.page_text import explain_text
from regtui.ui.widgets.footer import KeyFooter

_KEYS = [
    Binding("enter", "next", "next", True, "Enter", True),
    Binding("e", "edit", "edit", tooltip="Open the file in your editor"),
    Binding("enter", "edit", "edit", True, "Enter", True, "Edit or, once it is solved, go on"),
    Binding("down,tab", "move(1)", "choose", True, "↑↓", True, "Choose another exercise"),
    Binding("up,shift+tab", "move(-1)", show=False, priority=True),
    Binding("o", "output", "output", tooltip="Show what your file printed"),
    Binding("h", "hint", "hint", tooltip="Show a hint"),
    Binding("s", "solution", "solution", tooltip="Show a solution"),
    Binding("v", "zoom", "zoom", tooltip="Enlarge the charts, or go back"),
    Binding("r", "reset", "reset", tooltip="Start the file again, keeping a copy"),
    Binding("n", "skip", "skip", tooltip="Go to the next unsolved exercise"),
    Binding("question_mark", "help", "help", key_display="?"),
    Binding("q", "app.quit", "quit", tooltip="Quit; your files are your progress"),
]
_HOW = (
    "Each exercise is a small Python file. Edit it and save it, and it is checked at once. "
    "The checker calls your function on several sets of data, so any sound way of writing it "
    "passes. The left chart shows what your code did, and the right one what a solution does. "
    "To look inside your function, add a print() to it."
)
_WIDTHS = [(0, "-slim"), (70, "-usual"), (120, "-roomy")]
_HEIGHTS = [(0, "-low"), (20, "-high")]


class SectionsPage(Page):
    def __init__(self, theme: Theme, title: str, sections: Sequence[Section], key: str) -> None:
        super().__init__(theme, title, key)
        self._sections = sections

    def lines(self, width: int) -> list[Line]:
        return explain_text(self._sections, width, self._theme)


class PracticeScreen(Screen[None], inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [*_KEYS]
    AUTO_FOCUS = ""

    def __init__(self, files: Watch, theme: Theme) -> None:
        super().__init__()
        self.files, self._theme = files, theme
        self.result = CheckResult(files, theme)
        self.HORIZONTAL_BREAKPOINTS, self.VERTICAL_BREAKPOINTS = _WIDTHS, _HEIGHTS

    def compose(self) -> ComposeResult:
        yield ExerciseList(self.files, self._theme)
        yield TaskPanel(self.files, self._theme)
        yield self.result
        with Container(id="pictures"):
            yield Picture(self.files, self._theme, "yours")
            yield Picture(self.files, self._theme, "right")
        yield KeyFooter(self._theme)

    def redraw(self) -> None:
        for panel in self.query(Panel):
            panel.redraw()
        self.refresh_bindings()

    async def before_input(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.MouseDown):
            self.result.notice = ""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        files = self.files
        outcome = files.outcomes.get(files.current)
        match action:
            case "next":
                return files.is_solved(files.current)
            case "output":
                return bool(outcome and outcome.printed)
        return True

    def _page(self, title: str, key: str, *sections: Section) -> None:
        self.app.push_screen(SectionsPage(self._theme, title, sections, key))

    def action_move(self, places: int) -> None:
        self.files.move(places)

    def action_next(self) -> None:
        self.files.current = self.files.next_unsolved() or self.files.current

    action_skip = action_next

    def action_edit(self) -> None:
        self.result.notice = edit(self.app, self.files.folder / self.files.current.file_name)

    def action_zoom(self) -> None:
        self.toggle_class("-zoomed")

    def action_hint(self) -> None:
        self.result.notice = f"Hint: {self.files.current.hint}"

    def action_output(self) -> None:
        printed = self.files.outcomes[self.files.current].printed
        self._page("What your file printed first", "o", Section("", printed.splitlines(), "code"))

    def action_solution(self) -> None:
        exercise = self.files.current
        code = Section("", (exercise.given + exercise.solution).splitlines(), "code")

        def show() -> None:
            self._page(f"One solution to {exercise.name}", "s", code)

        if self.files.is_solved(exercise):
            show()
            return
        items = [Item("Show me a hint first", self.action_hint, "h"), Item("Show it", show, "s")]
        self.app.push_screen(Menu("See a solution before you solve it?", items, self._theme))

    def action_reset(self) -> None:
        exercise = self.files.current

        def reset() -> None:
            try:
                self.result.notice = folder.reset(self.files.folder, exercise)
            except InputError as error:
                self.result.notice = f"Nothing was reset: {error}."

        items = [
            Item("No, go on with it", lambda: None, "n"),
            Item("Yes, and keep a copy of any work", reset, "y"),
        ]
        self.app.push_screen(Menu(f"Start {exercise.file_name} again?", items, self._theme))

    def action_help(self) -> None:
        keys = [f"{b.key_display or b.key:7}{b.tooltip}" for b in _KEYS if b.tooltip]
        editor = f"The variable EDITOR chooses your editor. {way_back()}"
        self._page(
            "Help",
            "?",
            Section("How it works", [_HOW, editor]),
            Section("Keys", keys, "code"),
            Section(self.files.current.heading, [self.files.current.task]),
        )
