"""The one thread that builds scenes, so that no key ever waits for the maths."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from queue import SimpleQueue
from typing import Any, Generic, TypeVar

from textual.app import App

from regtui.concepts.preview import Views
from regtui.engine.progress import Interrupted, Tick
from regtui.errors import InputError
from regtui.scene import View
from regtui.ui.type_ahead import reraise

T = TypeVar("T")
Listener = Callable[[Any], None]

QUICK_SECONDS = 0.05
"""Work that is done by now shows no progress bar."""
_REPORT_SECONDS = 0.1


@dataclass(eq=False)
class Job(Generic[T]):
    """`work` runs on the worker. The others run in the app, unless the job is cancelled."""

    work: Callable[[Tick], T]
    on_result: Callable[[T | InputError], None]
    on_progress: Callable[[float], None] = lambda share: None
    on_preview: Callable[[Sequence[View]], None] = lambda views: None
    cancelled: bool = False

    def cancel(self) -> None:
        """The work ends at its next tick."""
        self.cancelled = True


class Worker:
    def __init__(self, app: App[Any]) -> None:
        self._app = app
        self._jobs: SimpleQueue[Job[Any] | None] = SimpleQueue()
        self._stopped = False

    def start(self) -> None:
        self._app.run_worker(self._serve, "scenes", thread=True)

    def stop(self) -> None:
        self._stopped = True
        self._jobs.put(None)

    def submit(self, job: Job[T]) -> Job[T]:
        self._jobs.put(job)
        return job

    def _serve(self) -> None:
        while job := self._jobs.get():
            if not job.cancelled and not self._stopped:
                self._run(job)

    def _run(self, job: Job[Any]) -> None:
        def tell(listener: Listener, news: object) -> None:
            if not self._stopped:
                self._app.call_later(lambda: None if job.cancelled else listener(news))

        try:
            tell(job.on_result, job.work(_Reporter(job, tell, lambda: self._stopped)))
        except Interrupted:
            pass
        except InputError as error:
            tell(job.on_result, error)
        except Exception as fault:
            tell(reraise, fault)


class _Reporter:
    """A job's tick. It cancels the work, and now and then tells the app how far that has got."""

    def __init__(
        self, job: Job[Any], tell: Callable[[Listener, object], None], stopped: Callable[[], bool]
    ) -> None:
        self._job, self._tell, self._stopped = job, tell, stopped
        self._reported = time.monotonic()
        self._views: Views | None = None

    def __call__(self, done: int, total: int) -> None:
        if self._job.cancelled or self._stopped():
            raise Interrupted
        if time.monotonic() - self._reported > _REPORT_SECONDS:
            self._reported = time.monotonic()
            if self._views:
                self._tell(self._job.on_preview, self._views())
                self._views = None
            self._tell(self._job.on_progress, min(done / max(total, 1), 1.0))

    def preview(self, views: Views) -> None:
        """They go with the next report, so work that is quick shows none."""
        self._views = views
