"""From a save to its result on screen: python -m tests.benchmarks.practice"""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from regtui.practice.catalogue import exercises
from tests.terminal import Terminal


def seconds_to_import_numpy():
    start = time.monotonic()
    subprocess.run([sys.executable, "-c", "import numpy"], check=True)
    return time.monotonic() - start


if __name__ == "__main__":
    waits = {"numpy": [], "scikit-learn": []}
    with (
        tempfile.TemporaryDirectory() as folder,
        Terminal([sys.executable, "-m", "regtui", "practice", folder], (80, 24), {}) as terminal,
    ):
        terminal.wait_for("0 of", 30)
        for solved, exercise in enumerate(exercises(), 1):
            Path(folder, exercise.file_name).write_text(exercise.file_with(exercise.solution))
            start = time.monotonic()
            terminal.wait_for(f" {solved} of", 30)
            waits["scikit-learn" if exercise.kind == "usual" else "numpy"].append(
                time.monotonic() - start
            )
    bare = statistics.median(seconds_to_import_numpy() for _ in range(5))
    for kind, seconds in waits.items():
        typical = statistics.median(seconds)
        print(f"{kind}: {typical:.2f} s, at most {max(seconds):.2f}; {typical / bare:.1f} × bare")
