"""Work that is done at once if it is quick, and on a thread if it turns out to be slow."""

import asyncio
import contextlib
import threading
import time
from collections.abc import Callable
from typing import Generic, TypeVar

from regtui.engine.progress import Interrupted, Tick, refuse
from regtui.errors import InputError
from regtui.ui.memory import return_free_pages

T = TypeVar("T")

_DEBOUNCE_SECONDS, _REPORT_SECONDS = 0.08, 0.1
_ONE_AT_A_TIME = threading.Lock()


class Loader(Generic[T]):
    """Holds the outcome of the latest job: a `result`, a `problem`, or its `progress`."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        self._turn = 0
        self._result: T | None = None
        self._fault: Exception | None = None
        self.problem = ""
        self.progress: float | None = None

    @property
    def result(self) -> T | None:
        if self._fault is not None:
            raise self._fault  # so that a fault on the thread ends the app like any other
        return self._result

    def start(self, job: Callable[[Tick], T]) -> None:
        """Drop the job before. This one runs here, unless it ticks."""
        self.clear()
        try:
            self._result = job(refuse)
        except InputError as error:
            self.problem = str(error)
        except Interrupted:
            self.progress = 0.0
            loop = asyncio.get_running_loop()
            # Wait a moment, since a held key makes each job stale before it could finish.
            loop.call_later(_DEBOUNCE_SECONDS, self._spawn, job, self._turn, loop)

    def clear(self) -> None:
        self.cancel()
        self._result, self.problem = None, ""

    def cancel(self) -> None:
        """A running job ends at its next tick, and its result is dropped."""
        self._turn += 1
        self.progress = None

    def _spawn(self, job: Callable[[Tick], T], turn: int, loop: asyncio.AbstractEventLoop) -> None:
        if turn == self._turn:
            threading.Thread(target=self._work, args=(job, turn, loop), daemon=True).start()

    def _work(self, job: Callable[[Tick], T], turn: int, loop: asyncio.AbstractEventLoop) -> None:
        reported = time.monotonic()

        def publish(share: float | None, outcome: T | Exception | None = None) -> None:
            with contextlib.suppress(RuntimeError):  # the app has ended
                loop.call_soon_threadsafe(self._receive, turn, share, outcome)

        def tick(done: int, total: int) -> None:
            nonlocal reported
            if turn != self._turn:
                raise Interrupted
            if time.monotonic() - reported > _REPORT_SECONDS:
                reported = time.monotonic()
                publish(min(done / max(total, 1), 1.0))

        with _ONE_AT_A_TIME:
            try:
                tick(0, 1)
                publish(None, job(tick))
            except Exception as error:
                publish(None, error)
            return_free_pages()

    def _receive(self, turn: int, share: float | None, outcome: T | Exception | None) -> None:
        if turn != self._turn:
            return
        self.progress = share
        if isinstance(outcome, InputError):
            self.problem = str(outcome)
        elif isinstance(outcome, Exception):
            self._fault = outcome
        else:
            self._result = outcome
        self._on_change()
