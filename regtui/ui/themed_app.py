"""What both of regtui's apps are: in the terminal's own colours, with one worker."""

from collections.abc import Sequence
from typing import Any, ClassVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.driver import Driver
from textual.filter import LineFilter

from regtui.render.theme import Theme
from regtui.ui.inks import Inks, PlainCharacters, ReversedHighlight
from regtui.ui.type_ahead import TypeAheadApp
from regtui.ui.worker import Worker


class ThemedApp(TypeAheadApp, inherit_bindings=False):
    CSS_PATH = "app.tcss"
    TITLE = "regtui"
    ALLOW_SELECT = False
    COMMAND_PALETTE_BINDING = "slash"
    ENABLE_COMMAND_PALETTE = False  # the concept screens open it, so that a dialog keeps its /
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", show=False, priority=True)]

    def __init__(self, theme: Theme, driver: type[Driver] | None) -> None:
        super().__init__(driver)
        # Assigning the theme would have the stylesheet parsed twice, which slows the start.
        self.set_reactive(App.theme, "ansi-dark")
        self.stylesheet.set_variables(self.get_css_variables())
        self.animation_level = "none"
        self.worker = Worker(self)
        self._redrawers: list[LineFilter] = [ReversedHighlight()]
        self._redrawers += [] if theme.unicode else [PlainCharacters(theme)]

    def get_default_screen(self) -> Inks:
        return Inks()

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._redrawers]

    async def run_async(self, **options: Any) -> None:
        try:
            await super().run_async(**options)
        finally:
            self.worker.stop()

    def on_mount(self) -> None:
        self.worker.start()

    def on_unmount(self) -> None:
        self.worker.stop()
