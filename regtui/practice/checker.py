"""Check a student's file in a process of its own, so that no slip in it can stop regtui.

This is no sandbox. The file runs with all of the student's own rights.
"""

import contextlib
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import regtui
from regtui.engine.progress import Tick, silent
from regtui.practice.catalogue import Exercise
from regtui.practice.outcome import CheckOutcome

LONGEST_SECONDS = 20.0
"""A trial ends itself well before this, unless it is stuck inside one call, such as 9**9**9."""
_LARGEST_FILE = 100_000
_POLL_SECONDS = 0.02
_ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "JOBLIB_MULTIPROCESSING": "0",  # n_jobs=-1 would take the model out of the checker's sight
    "MPLBACKEND": "Agg",  # plt.show() would wait for a window to close
}
# The trial must import this very regtui, and nothing from the student's folder in its place.
_TRIAL = "import sys; sys.path.append(sys.argv[1]); from regtui.practice.trial import main; main()"


def check(exercise: Exercise, folder: Path, tick: Tick = silent) -> CheckOutcome:
    path = (folder / exercise.file_name).absolute()
    if problem := _why_not_run(exercise, path):
        return CheckOutcome(False, problem)
    with tempfile.TemporaryDirectory(prefix="regtui-") as scratch:
        report, home = Path(scratch, "outcome"), Path(regtui.__file__).parents[1]
        process = subprocess.Popen(
            [sys.executable, "-P", "-c", _TRIAL, home, exercise.topic, path, report],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            cwd=path.parent,
            env=os.environ | _ENVIRONMENT,
            start_new_session=True,
        )
        try:
            ended = _ends_in_time(process, tick)
        finally:
            _kill(process)
        if report.exists():
            outcome: CheckOutcome = pickle.loads(report.read_bytes())
            return outcome
    if not ended:
        return CheckOutcome(
            False, f"Your file was still running after {LONGEST_SECONDS:g} seconds."
        )
    return CheckOutcome(False, "Python crashed or quit before your file could be checked.")


def _why_not_run(exercise: Exercise, path: Path) -> str:
    try:
        if not path.parent.is_dir():
            return f"The folder {path.parent} has been moved or deleted."
        if not path.is_file():
            return f"{path.name} is missing. For a new one, press r or use --reset {exercise.name}."
        if path.stat().st_size > _LARGEST_FILE:
            return f"{path.name} is over {_LARGEST_FILE // 1000} kB, far too long for an exercise."
        path.read_bytes()
    except OSError as error:
        return f"{path.name} cannot be read: {str(error.strerror).lower()}."
    return ""


def _ends_in_time(process: subprocess.Popen[bytes], tick: Tick) -> bool:
    deadline = time.monotonic() + LONGEST_SECONDS
    while process.poll() is None:
        if time.monotonic() > deadline:
            return False
        tick(0, 1)
        time.sleep(_POLL_SECONDS)
    return True


def _kill(process: subprocess.Popen[bytes]) -> None:
    """End the trial, and whatever it started."""
    if hasattr(os, "killpg"):
        with contextlib.suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()
