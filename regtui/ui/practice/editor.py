"""The student's own editor, opened in this terminal."""

import os
import shlex
import shutil
import signal
import subprocess
from functools import cache
from pathlib import Path
from typing import Any

from textual.app import App, SuspendNotSupported

_USUAL = ("nano", "vi", "notepad")
_WAYS_BACK = {
    "nano": "In nano, Ctrl+X, then y and Enter, saves and comes back.",
    "vi": "In vi, i starts typing. Escape, then :wq and Enter, saves and comes back.",
}


@cache
def _command() -> str:
    chosen = (os.environ.get(name, "").strip() for name in ("VISUAL", "EDITOR"))
    return next(filter(None, chosen), "") or next(filter(shutil.which, _USUAL), "")


def way_back() -> str:
    """How to leave an editor that a beginner may never have met."""
    return _WAYS_BACK.get(Path(_command()).name.replace("vim", "vi"), "")


def edit(app: App[Any], path: Path) -> str:
    """Wait until the editor closes. Return what went wrong, if anything did."""
    instead = f"Edit {path} in another window, or set EDITOR."
    if not (command := _command()):
        return f"No editor was found. {instead}"
    try:
        with app.suspend():
            return _wait_for(command, path) and f"The editor, {command}, did not start. {instead}"
    except SuspendNotSupported:
        return f"No editor can open here. {instead}"


def _wait_for(command: str, path: Path) -> str:
    # Ctrl+C in the editor reaches this process too, and must not end it.
    before = signal.signal(signal.SIGINT, lambda *_: None)
    try:
        subprocess.run([*shlex.split(command, posix=os.name == "posix"), path.absolute()])
    except (OSError, ValueError) as error:
        return str(error)
    finally:
        signal.signal(signal.SIGINT, before)
    return ""
