"""The screen of one concept: its views over the controls or, with room, beside them."""

from textual import events
from textual.app import ComposeResult
from textual.containers import Container

from regtui.render.lines import Line, wrapped
from regtui.ui.explorer import Explorer
from regtui.ui.screens.actions import ConceptActions
from regtui.ui.widgets.controls import ControlPanel, ControlRow
from regtui.ui.widgets.footer import KeyFooter
from regtui.ui.widgets.lesson_card import LessonCard, LessonPage, LessonPanel
from regtui.ui.widgets.lines import ExplorerLines, Lines
from regtui.ui.widgets.notice import Notice
from regtui.ui.widgets.readout import Readout, ResultPanel, StepResult
from regtui.ui.widgets.tab_bar import TabBar
from regtui.ui.widgets.views import MOST_AT_ONCE, Views, views_on_show
from regtui.ui.worker import Worker

# The least width and height for the app at all, for a side column, and for two rows of views.
_SMALLEST, _WIDE, _TALL = (40, 12), (130, 36), (62, 36)
_TOO_SMALL = "Too small: regtui needs {}x{}, and is best from 80x24.".format(*_SMALLEST)


class TooSmall(ExplorerLines):
    def draw(self, width: int, height: int) -> list[Line]:
        return wrapped(_TOO_SMALL, max(width, 1), self.explorer.theme)


class ConceptScreen(ConceptActions):
    def __init__(self, tab: str, explorer: Explorer, worker: Worker) -> None:
        super().__init__(explorer, worker)
        self.tab, self.views = tab, Views(explorer)
        self._rows: list[Lines] = [ControlRow(explorer), Readout(explorer), LessonCard(explorer)]
        self._column = [
            LessonPanel(explorer),
            ControlPanel(explorer),
            ResultPanel(explorer),
            StepResult(explorer),
        ]
        self._page = [] if tab else [LessonPage(explorer)]
        """A step with no tab has this in place of all the rest."""
        self._notice = Notice(explorer)
        self._shape: set[str] | None = None
        self._size_drawn = self.app.size
        self._arrange()  # now, so that its widgets are styled only once

    def compose(self) -> ComposeResult:
        yield TabBar(self.tab, self.explorer)
        yield from self._page
        with Container(id="body"):
            yield self.views
            yield Container(*self._rows, *self._column, id="desk")
        yield KeyFooter(self.explorer.theme)
        yield self._notice
        yield TooSmall(self.explorer)

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False  # none has changed, and it would double the time of a Tab

    def on_resize(self) -> None:
        if self.app.size != self._size_drawn and self.tab == self.explorer.session.tab:
            self.redraw()

    def _fits(self, size: tuple[int, int]) -> bool:
        return self.app.size.width >= size[0] and self.app.size.height >= size[1]

    def _arrange(self) -> bool:
        """Set the classes by which the stylesheet lays the screen out. Say if they changed."""
        classes = {
            "-tiny": not self._fits(_SMALLEST),
            "-wide": self._fits(_WIDE),
            "-tall": self._fits(_TALL),
            "-words": not self.tab,
            "-lesson": self.explorer.guide is not None,
        }
        shape = {name for name, on in classes.items() if on}
        changed, self._shape = shape != self._shape, shape
        if changed:
            self.set_classes(shape)
        return changed

    def redraw_controls(self) -> None:
        for widget in (*self._rows, *self._column):
            if isinstance(widget, ControlRow | ControlPanel):
                widget.redraw()

    def redraw(self) -> None:
        resized, self._size_drawn = self._arrange(), self.app.size
        at_once = MOST_AT_ONCE if self._fits(_TALL) else 2 if self._fits((_TALL[0], 0)) else 1
        self.views.show(views_on_show(self.explorer), at_once, resized)
        for widget in (*self._rows, *self._column, *self._page):
            widget.forget() if resized else widget.redraw()
        self._notice.display = bool(self.explorer.notice)
        self._notice.redraw()
        self.refresh_bindings()
