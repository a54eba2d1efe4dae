"""Two ways to use the app from a test: through Textual's pilot, and in a real terminal."""

import asyncio
import os
import sys
from contextlib import contextmanager

from textual import events

from regtui.render.theme import Theme
from regtui.session import Session
from regtui.ui.app import Regtui
from regtui.ui.explorer import Explorer
from tests.terminal import Terminal

COMMAND = [sys.executable, "-m", "regtui"]


class Learner:
    """Presses keys, waits for the app to finish its work, and reads the pane."""

    def __init__(self, pilot):
        self.pilot, self.app, self.explorer = pilot, pilot.app, pilot.app.explorer

    @property
    def text(self):
        pane = self.app.pane
        return "\n".join(pane.render_line(y).text.rstrip() for y in range(pane.size.height))

    async def press(self, *keys, wait=True):
        for key in keys:
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
        while True:
            done = asyncio.Event()
            self.app.call_later(self.app.call_later, done.set)
            await asyncio.wait_for(done.wait(), 60)
            if not wait or not any(busy in self.text for busy in ("x cancel", "any key stop")):
                return self.text
            await asyncio.sleep(0.02)


def play(script, tab="fit", *, size=(80, 24), session=None, runner=None, **settings):
    """Run `await script(learner)` against the app, opened on a tab with these settings."""
    if session is None:
        session = Session()
        session.start(tab, settings)

    async def run():
        async with Regtui(Explorer(session, Theme.FULL, runner)).run_test(size=size) as pilot:
            learner = Learner(pilot)
            await learner.press()
            await script(learner)

    asyncio.run(run())


def terminal_for(command, size=(80, 24), **env):
    return Terminal(command, size, {"REGTUI_STATE_DIR": os.environ["REGTUI_STATE_DIR"], **env})


@contextmanager
def app_in_terminal(*arguments, size=(80, 24), **env):
    with terminal_for([*COMMAND, *map(str, arguments)], size, **env) as terminal:
        terminal.wait_for("q quit", 60)
        yield terminal
