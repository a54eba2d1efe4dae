"""Start the app, and report how it ended."""

from __future__ import annotations

import contextlib
import gc
import os
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from regtui.errors import InputError
from regtui.render.theme import Theme
from regtui.session import Session

if TYPE_CHECKING:
    from textual.driver import Driver

    from regtui.lessons.play.runner import Runner
    from regtui.ui.themed_app import ThemedApp


def own_driver() -> type[Driver] | None:
    """None leaves the choice to Textual: on Windows, and where `textual serve` names a driver."""
    if os.environ.get("TEXTUAL_DRIVER"):
        return None
    try:
        from regtui.ui.terminal.driver import LinkDriver
    except ImportError:  # there is no termios
        return None
    return LinkDriver


def launch(
    session: Session,
    theme: Theme,
    runner: Runner | None = None,
    mouse: bool = False,
    exam: bool = False,
) -> int:
    """Run until the user quits. With a `runner`, start in its lesson, or at its `exam`."""
    # Nothing that the imports make is garbage, so looking for some only slows the start.
    gc.disable()
    from regtui.ui.app import Regtui
    from regtui.ui.explorer import Explorer

    explorer = Explorer(session, theme, runner)
    status = _run(lambda: Regtui(explorer, own_driver(), exam), theme, mouse)
    if explorer.farewell:
        with contextlib.suppress(OSError):  # the terminal may be gone
            print("regtui: " + theme.text(explorer.farewell), file=sys.stderr)
    return status


def launch_practice(folder: Path, theme: Theme, mouse: bool) -> int:
    from regtui.ui.practice.app import PracticeApp

    return _run(lambda: PracticeApp(folder, theme, own_driver()), theme, mouse)


def _run(make: Callable[[], ThemedApp], theme: Theme, mouse: bool) -> int:
    try:
        app = make()
    except ImportError as error:
        raise InputError(
            f"Textual has no driver for this terminal ({error}); try --print"
        ) from None
    gc.freeze()
    gc.enable()
    # The worker must hand the interpreter back to a key within a millisecond.
    sys.setswitchinterval(0.001)
    app.run(mouse=mouse)
    if app.failure is not None:
        report = "".join(traceback.format_exception(app.failure)).splitlines()
        report.append("regtui: this is a fault in regtui, not in your input; progress is saved")
        print("\n".join(map(theme.text, report)), file=sys.stderr)
    return app.return_code or 0
