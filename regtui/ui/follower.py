"""A thread that looks at the user's logs once a second, and hands the app whatever is new.

It is not the worker that builds scenes, so a file server that hangs holds up no key.
"""

import threading
import time
from collections.abc import Callable
from typing import Any

from textual.app import App

from regtui.data.logs.run_log import Logs
from regtui.session import Session
from regtui.ui.type_ahead import reraise

LOOK_SECONDS = 1.0
_REST = 4
"""After a slow look, the thread rests this many times as long, which leaves the CPU to the keys."""


class Follower:
    def __init__(self, app: App[Any], session: Session, take: Callable[[Logs, str], None]) -> None:
        """`take` runs in the app, with the grown logs and anything that is to be announced."""
        self._app, self._session, self._tab, self._take = app, session, session.tab, take
        self._stopped = threading.Event()

    def start(self) -> None:
        if (logs := self._session.files.log) and logs.newer:
            # Textual waits for its own threads at the end, and this one may be stuck in a read.
            threading.Thread(target=self._follow, args=(logs, logs.newer), daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()

    def _follow(self, logs: Logs, newer: Callable[[], Logs | None]) -> None:
        spent = 0.0
        try:
            while not self._stopped.wait(max(LOOK_SECONDS, _REST * spent)):
                start = time.thread_time()
                if grown := newer():
                    before, logs = logs, grown.following(logs)
                    news = self._session.news(self._tab, before, logs)
                    self._app.call_later(self._take, logs, news)
                spent = time.thread_time() - start
        except Exception as fault:
            self._app.call_later(reraise, fault)
