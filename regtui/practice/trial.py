"""The process in which a student's file runs: its limits, and its one report."""

import builtins
import contextlib
import io
import os
import pickle
import sys
import threading
import time
from dataclasses import replace
from pathlib import Path
from types import FrameType
from typing import NoReturn

from regtui.practice.attempt import Attempt
from regtui.practice.catalogue import exercise_on
from regtui.practice.outcome import CheckOutcome

# The slowest solution takes under a second. A busy machine stretches only the second limit.
WORKING_SECONDS, WAITING_SECONDS = 4.0, 12.0
MOST_PRINTED, _KEPT = 1_000_000, 4_000
_MOST_BYTES = 2 << 30
_LAST_RESORT_SECONDS = 30


class Trial(io.TextIOBase):
    """It stands in for stdout and stderr. A broken limit ends the process there and then, since
    an exception could be caught by the very loop that is at fault."""

    def __init__(self, attempt: Attempt, report: Path) -> None:
        self.attempt, self.report = attempt, report
        self.printed, self.count = "", 0
        self._ending = threading.Lock()

    def write(self, text: str) -> int:
        if not self.attempt.drawing:
            self.printed += text[: _KEPT - len(self.printed)]
            self.count += len(text)
        if self.count > MOST_PRINTED:
            why = f"Your file printed over {MOST_PRINTED:,} characters. Does a loop never end?"
            self.stop(why, sys._getframe())
        return len(text)

    def refuse_input(self, *_: object) -> NoReturn:
        why = "Your file waits for typing, but nobody can type to it. Use the function's arguments."
        self.stop(why, sys._getframe())

    def watch_the_clock(self, thread: int) -> NoReturn:
        worked, waited = time.process_time(), time.monotonic()
        while (
            time.process_time() - worked < WORKING_SECONDS
            and time.monotonic() - waited < WAITING_SECONDS
        ):
            time.sleep(0.1)
        why = "Your file ran for too long, and was stopped. Does a loop never end?"
        self.stop(why, sys._current_frames()[thread])

    def stop(self, why: str, frame: FrameType) -> NoReturn:
        self.end(self.attempt.stopped(why, frame))

    def end(self, outcome: CheckOutcome) -> NoReturn:
        with self._ending:
            draft = self.report.with_suffix(".draft")
            draft.write_bytes(pickle.dumps(replace(outcome, printed=self.printed)))
            draft.rename(self.report)
            os._exit(0)


def _limit_resources() -> None:
    """A runaway list must not fill a shared machine, nor a stuck trial outlive its regtui."""
    with contextlib.suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_CPU, (_LAST_RESORT_SECONDS, _LAST_RESORT_SECONDS))
        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_BYTES, _MOST_BYTES))


def main() -> NoReturn:
    topic, path, report = sys.argv[2:]
    _limit_resources()
    attempt = Attempt(exercise_on(topic), Path(path).read_bytes(), path)
    trial = Trial(attempt, Path(report))
    sys.argv[:] = [path]
    sys.path.append(str(Path(path).parent))
    sys.stdout = sys.stderr = trial
    builtins.input = sys.breakpointhook = trial.refuse_input
    clock = threading.Thread(target=trial.watch_the_clock, args=[threading.get_ident()])
    clock.start()
    try:
        trial.end(attempt.judged())
    finally:
        os._exit(1)
