"""While the learner reads one tab, the next is drawn once unseen, so that Tab answers at once."""

import asyncio

from regtui.concepts.tabs import tab_after
from regtui.render.theme import Theme
from regtui.session import Session
from regtui.ui.explorer import Explorer
from regtui.ui.frame import frame

_PAUSE_SECONDS = 0.1


class LookAhead:
    def __init__(self) -> None:
        self._warm: set[str] = set()
        self._timer: asyncio.TimerHandle | None = None

    def after_frame(self, explorer: Explorer, width: int, height: int) -> None:
        """Plan the work for the next pause. Each frame puts it off, so no burst of keys waits."""
        if self._timer:
            self._timer.cancel()
        self._warm.add(explorer.session.tab)
        tab = tab_after(explorer.session.tab)
        if tab not in self._warm and not explorer.guide and explorer.loader.progress is None:
            later = asyncio.get_running_loop().call_later
            self._timer = later(_PAUSE_SECONDS, self._draw, tab, explorer.theme, width, height)

    def _draw(self, tab: str, theme: Theme, width: int, height: int) -> None:
        self._warm.add(tab)
        unseen = Explorer(Session(tab), theme)
        frame(unseen, width, height)  # which imports the tab, and fills the caches
        unseen.close()  # before any training starts
