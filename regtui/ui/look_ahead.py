"""While the learner reads, what the next key is likely to show is worked out and drawn unseen.

That only fills caches. It happens once after a key, and the next change cancels it.
"""

import gc
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from regtui.concepts.tabs import tab_after
from regtui.engine.progress import Tick
from regtui.errors import InputError
from regtui.scene import Scene
from regtui.session import Session
from regtui.ui.explorer import Explorer
from regtui.ui.widgets.views import Views
from regtui.ui.worker import Job, Worker

_GLANCE_SECONDS = 0.25
"""Longer work, such as training, is given up."""


def _opening_scene(tab: str, tick: Tick) -> Scene | None:
    session = Session(tab)
    return None if session.scenario.slow else session.scene(tick)


class LookAhead:
    def __init__(self, explorer: Explorer, worker: Worker) -> None:
        self._explorer, self._worker = explorer, worker
        self._jobs: list[Job[Any]] = []
        self._ready: set[str] = set()

    def cancel(self) -> None:
        while self._jobs:
            self._jobs.pop().cancel()

    def one_step_on(self, views: Views) -> None:
        """Whoever has just moved a control will probably move it the same way again."""
        explorer = self._explorer
        step, explorer.last_step = explorer.last_step, None
        if step and not explorer.session.scenario.slow:
            control, direction = step
            value = control.step(explorer.session.settings[control.name], direction)
            work = explorer.session.job({control.name: value})
            self._glance(work, lambda scene: views.rehearse_change(scene.views if scene else []))

    def next_tab(self, views: Views, mount: Callable[[str], None]) -> None:
        if self._explorer.guide:
            return
        self._ready.add(self._explorer.session.tab)
        tab = tab_after(self._explorer.session.tab)

        def finish(scene: Scene | None) -> None:
            self._ready.add(tab)
            views.rehearse_tab(scene.views if scene else [])
            # Code and screens are kept for good. Searching them all for garbage would now and
            # then hold a key up for 40 ms.
            gc.collect()
            gc.freeze()

        if tab not in self._ready:
            mount(tab)
            self._glance(lambda tick: _opening_scene(tab, tick), finish)

    def _glance(
        self, work: Callable[[Tick], Scene | None], then: Callable[[Scene | None], None]
    ) -> None:
        def briefly(tick: Tick) -> Scene | None:
            end = time.monotonic() + _GLANCE_SECONDS

            def in_time(done: int, total: int) -> None:
                tick(done, total)
                if time.monotonic() > end:
                    raise TimeoutError

            with suppress(TimeoutError):
                return work(in_time)
            return None

        def done(result: Scene | InputError | None) -> None:
            then(result if isinstance(result, Scene) else None)

        self._jobs.append(self._worker.submit(Job(briefly, done)))
