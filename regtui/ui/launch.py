"""Start the app, and report how it ended."""

from __future__ import annotations

import gc
import sys
import traceback
from typing import TYPE_CHECKING

from regtui.render.theme import Theme
from regtui.session import Session
from regtui.ui.memory import return_large_blocks

if TYPE_CHECKING:
    from regtui.lessons.play.runner import Runner


def launch(session: Session, theme: Theme, runner: Runner | None = None) -> int:
    """Run until the user quits. With a `runner`, start in its lesson."""
    # Nothing that the imports make is garbage, so looking for some only slows the start.
    gc.disable()
    from regtui.ui.app import Regtui
    from regtui.ui.explorer import Explorer

    app = Regtui(Explorer(session, theme, runner))
    gc.freeze()
    gc.enable()
    # A training thread must hand the interpreter back to a key within a millisecond.
    sys.setswitchinterval(0.001)
    return_large_blocks()
    app.run(mouse=False)
    if app.failure is not None:
        report = "".join(traceback.format_exception(app.failure)).splitlines()
        report.append("regtui: this is a fault in regtui, not in your input; progress is saved")
        print("\n".join(map(theme.text, report)), file=sys.stderr)
    return app.return_code or 0
