"""A page of text that scrolls."""

from collections.abc import Callable
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen

from regtui.render.lines import Line
from regtui.render.theme import Theme
from regtui.ui.screens.dialog import QUIT, content
from regtui.ui.widgets.footer import KeyFooter
from regtui.ui.widgets.lines import Lines

_SCROLLS = {"up": "up", "space,right,pagedown": "page_down", "left,pageup": "page_up"}
_SCROLLS |= {"home": "home", "end": "end"}


class PageText(Lines):
    def __init__(self, lines: Callable[[int], list[Line]]) -> None:
        super().__init__()
        self._text = lines

    def draw(self, width: int, height: int) -> list[Line]:
        return self._text(width - 1)


class Page(ModalScreen[None]):
    """Text that scrolls. The key that opened it also closes it."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("x", "stop", "stop", key_display="any key", priority=True),
        Binding("enter,escape", "close", "close", key_display="Enter", priority=True),
        Binding("down", "scroll('down')", "scroll", key_display="↑↓", priority=True),
        *(Binding(k, f"scroll('{to}')", show=False, priority=True) for k, to in _SCROLLS.items()),
        QUIT,
    ]
    AUTO_FOCUS = ""

    def __init__(self, theme: Theme, title: str, opener: str) -> None:
        super().__init__()
        self._theme, self._heading, self._opener = theme, title, opener
        self.text = PageText(self.lines)
        self._scroll = VerticalScroll(self.text)
        self.stoppable = False

    def lines(self, width: int) -> list[Line]:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        self._scroll.border_title = content(f" {self._heading} ", self._theme)
        yield self._scroll
        yield KeyFooter(self._theme)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return (action == "stop") == self.stoppable

    def on_key(self, event: events.Key) -> None:
        event.stop()
        if self.stoppable:
            self.action_stop()
        elif event.character == self._opener:
            self.dismiss()

    def action_close(self) -> None:
        self.dismiss()

    def action_stop(self) -> None:
        """For a page whose work can be cut short."""

    def action_scroll(self, where: str) -> None:
        # A key that was typed ahead must find the page laid out.
        self.call_after_refresh(getattr(self._scroll, f"scroll_{where}"), animate=False)
