"""How grading scales with the class: python -m tests.benchmarks.grading

Every student has done every step of the example lab, with personal numbers. Each class is a zip as
Canvas gives it, and is graded into its roster in a process of its own, start-up included. It exits
with 1 if the ratio is over its limit.
"""

from __future__ import annotations

import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import msgspec

from regtui.examples import ORDERS
from regtui.lessons.format.lesson import load_lesson
from regtui.lessons.grading.handin import make_handin
from regtui.lessons.play.progress import FORMAT, Progress, Record
from regtui.lessons.play.search import reachable, unlocked_settings
from regtui.lessons.play.stage import Stage
from tests.lessons.made_class import cells, zip_in

LAB = ORDERS.with_name("lab.toml")
SMALL, LARGE = 60, 600
REPEATS = 3
GROWTH_LIMIT = 12


def write_class(folder: Path, size: int) -> Path:
    lesson, rng = load_lesson(LAB), random.Random(0)
    attempts = {}
    for step in lesson.steps:
        if step.kind == "challenge":
            attempts[step.id] = [
                Record(settings=unlocked_settings(step, place), test_open=place.test_open)
                for place in reachable(Stage(step, lesson.files))
            ]
        elif step.kind != "explain":
            answers = step.option_ids or [str(number) for number in range(20)]
            attempts[step.id] = [Record([a, b]) for a in answers for b in answers]
    files, roster = {}, "Student,ID,Section,Lab 1 (7)\nPoints Possible,,,20.00\n"
    for number in range(1, size + 1):
        steps = {name: rng.choice(records) for name, records in attempts.items()}
        handin = make_handin(lesson, f"student {number}", Progress(FORMAT, steps=steps))
        files[f"student_{number}_{number}_lab.json"] = msgspec.json.encode(handin)
        roster += f"Student {number},{number},A,\n"
    zip_in(folder, files).with_name("roster.csv").write_text(roster)
    return folder


def seconds(folder: Path) -> float:
    command = [sys.executable, "-m", "regtui", "grade", "--tour", LAB, folder / "class.zip"]
    command += ["--roster", folder / "roster.csv"]
    start = time.perf_counter()
    sheet = subprocess.run(command, capture_output=True, check=True, text=True).stdout
    assert all(row[-1] for row in cells(sheet))
    return time.perf_counter() - start


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        classes = [write_class(Path(folder, str(size)), size) for size in (SMALL, LARGE)]
        pairs = [[seconds(each) for each in classes] for _ in range(REPEATS)]
    small, large = (statistics.median(times) for times in zip(*pairs, strict=True))
    print(f"{SMALL} hand-ins: {small:.2f} s\n{LARGE} hand-ins: {large:.2f} s")
    print(f"ratio {large / small:.1f} (limit {GROWTH_LIMIT})")
    return int(large / small > GROWTH_LIMIT)


if __name__ == "__main__":
    sys.exit(main())
