"""The Textual app: a tab bar over one pane, which shows whatever the explorer draws."""

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Tab, Tabs

from regtui.concepts.tabs import TABS
from regtui.ui.ahead import LookAhead
from regtui.ui.driver import LinkDriver
from regtui.ui.explorer import Explorer
from regtui.ui.frame import frame
from regtui.ui.internals import LinkApp
from regtui.ui.line_view import LineView


class TabBar(Tabs, can_focus=False):
    """It takes no focus, or it would steal the arrows."""

    def __init__(self, active: str) -> None:
        tabs = (Tab(self._label(name, name == active), id=name) for name in TABS)
        super().__init__(*tabs, active=active)
        self._shown = active

    @staticmethod
    def _label(name: str, active: bool) -> Content:
        return Content(f"[{TABS[name]}]" if active else TABS[name])

    def switch(self, active: str) -> None:
        if active != self._shown:
            for name in (self._shown, active):
                self.query_one(f"#{name}", Tab).label = self._label(name, name == active)
            self.active = self._shown = active


class Regtui(LinkApp, inherit_bindings=False):
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = None

    def __init__(self, explorer: Explorer) -> None:
        super().__init__(driver_class=LinkDriver, ansi_color=True)
        self.theme = "ansi-dark"
        self.animation_level = "none"
        self.explorer = explorer
        self.tab_bar, self.pane = TabBar(explorer.session.tab), LineView()
        self._ahead = LookAhead()
        self._redraw_due = False
        explorer.on_change = self.request_redraw

    def compose(self) -> ComposeResult:
        yield self.tab_bar
        yield self.pane

    def on_mount(self) -> None:
        self._redraw()

    def on_resize(self) -> None:
        self.request_redraw()

    def on_unmount(self) -> None:
        self.explorer.close()

    async def on_event(self, event: events.Event) -> None:
        """Keys go straight to the explorer, in order, so a dialog gets those typed ahead."""
        if not isinstance(event, events.Key):
            await super().on_event(event)
            return
        self.explorer.press(
            event.character if event.character and event.is_printable else event.key
        )
        if self.explorer.finished:
            self.exit()
        else:
            self.request_redraw()

    def request_redraw(self) -> None:
        """The redraw queues behind the keys that are waiting, so a burst is drawn once."""
        if not self._redraw_due:
            self._redraw_due = self.call_later(self._redraw)

    def _redraw(self) -> None:
        self._redraw_due = False
        width, height = self.size.width, self.size.height - 1
        self.pane.show(frame(self.explorer, width, height), self.link, top=1)
        self._ahead.after_frame(self.explorer, width, height)
        self.tab_bar.switch(self.explorer.session.tab)
