"""The box for a written answer. What is typed is saved as it goes, however the box closes."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.content import Content
from textual.screen import ModalScreen
from textual.timer import Timer
from textual.widgets import Static, TextArea

from regtui.lessons.format.schema import LONGEST_TEXT
from regtui.lessons.play.card import Card
from regtui.render.theme import Theme
from regtui.ui.explorer import Explorer
from regtui.ui.screens.dialog import content
from regtui.ui.widgets.footer import KeyFooter

_SAVE_SECONDS = 1.0
_WIDEST, _CORNERS = 100, 8


class WritingBox(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,ctrl+s,tab", "close", "save and close", key_display="Esc", priority=True),
        Binding("enter", "leave", "close", key_display="Enter", priority=True),
        Binding("enter", "new_line", "new line", key_display="Enter", priority=True),
        Binding("ctrl+c", "app.quit", "save and quit", key_display="Ctrl+C", priority=True),
    ]
    AUTO_FOCUS = "TextArea"
    TAKES_PROSE = True
    """A paste arrives whole, and the charts behind keep their colours, to be written about."""

    def __init__(self, explorer: Explorer, card: Card) -> None:
        super().__init__()
        self.explorer, self._runner, self._card = explorer, explorer.lesson.runner, card
        written = "\n".join(map(Theme.FULL.text, card.written.splitlines()))
        self._area = TextArea(
            written, placeholder="Type your answer here.", compact=True, highlight_cursor_line=False
        )
        self._area.cursor_blink = False
        self._box = Container(classes="box")
        self._saving: Timer | None = None

    def compose(self) -> ComposeResult:
        theme, card = self.explorer.theme, self._card
        figures = [f"{f.label} {f.text_with_unit}" for f in card.scene.figures if f.label]
        hint = card.feedback[1:]
        texts = [cell if isinstance(cell, str) else cell[0] for cell in (*card.paragraphs, *hint)]
        lines = [content(line, theme) for text in texts for line in text.splitlines() if line]
        with self._box:
            room = min(self.app.size.width, _WIDEST) - _CORNERS
            self._box.border_title = Content(self.explorer.lesson.heading(room, theme))
            if figures:
                yield Static(content("   ".join(figures), theme))
            yield Static(Content("\n").join(lines), id="question")
            yield self._area
        yield KeyFooter(theme)

    def on_mount(self) -> None:
        self._area.move_cursor(self._area.document.end)
        self._count()

    @property
    def _length(self) -> int:
        return len(self._area.text.strip())

    def _count(self) -> None:
        count = f"{self._length:,} of {LONGEST_TEXT:,} characters"
        if (excess := self._length - LONGEST_TEXT) > 0:
            count = f"Too long to save: delete {excess:,} of these {self._length:,} characters"
        self._box.border_subtitle = Content(count)
        self._box.set_class(excess > 0, "-refused")
        self.refresh_bindings()

    def on_text_area_changed(self) -> None:
        self._runner.draft = self._area.text
        self._saving = self._saving or self.set_timer(_SAVE_SECONDS, self._save)
        self._count()

    def _save(self) -> None:
        self._saving = None
        self._runner.keep_position()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Enter closes an empty box, so that arrows and Enter alone are never trapped in it."""
        return action != "leave" or not self._area.text

    def action_new_line(self) -> None:
        self._area.replace("\n", *self._area.selection, maintain_selection_offset=False)

    def action_close(self) -> None:
        if self._length <= LONGEST_TEXT and self.is_active:
            self._save()
            self.explorer.changed()
            self.dismiss()

    action_leave = action_close
