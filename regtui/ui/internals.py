"""Everything that reaches into Textual's private parts. A test fails if an upgrade moves them."""

from typing import Any

from rich.console import ConsoleRenderable, RenderableType
from rich.segment import Segment
from textual.app import App
from textual.screen import Screen

from regtui.ui.driver import LinkDriver


class LinkApp(App[None]):
    """An app whose frames go through the driver's cell-by-cell comparison."""

    failure: Exception | None = None

    @property
    def link(self) -> LinkDriver | None:
        """None when the app runs headless."""
        return self._driver if isinstance(self._driver, LinkDriver) else None

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        driver = self.link
        if driver is None or self._batch_count:
            super()._display(screen, renderable)
            return
        if isinstance(renderable, ConsoleRenderable):
            x = y = 0
            # A frame is text, each run of it preceded by a control that moves the cursor.
            for segment in renderable.__rich_console__(self.console, self.console_options):
                assert isinstance(segment, Segment)
                if segment.control:
                    x, y = (int(place) for place in segment.control[0][1:])
                elif segment.text != "\n":
                    x = driver.cell_diff.put(x, y, segment.text, segment.style)
            driver.flush()
        self.post_display_hook()

    def _fatal_error(self) -> None:
        """Leave the report to the caller: Textual's would print every array in scope."""
        self.failure = self._exception
        self._close_messages_no_wait()
