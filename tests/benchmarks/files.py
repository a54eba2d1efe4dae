"""How reading and auditing users' files scale: python -m tests.benchmarks.files

Every time and peak of memory is measured in a process of its own, start-up included, except
that the yardstick is the pandas.read_csv call alone. It exits with 1 if a ratio is over its limit.
"""

from __future__ import annotations

import multiprocessing
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

REPEATS = 3
GROWTH_LIMIT = 12
PANDAS_LIMIT = 20
MEMORY_LIMIT_MB = 1000
KEY_LIMIT = 2

READ_TABLE = """
import pathlib, sys
from regtui.data.tables.read import read_table
read_table(pathlib.Path(sys.argv[1]))
"""
PANDAS = """
import sys, time, pandas
start = time.perf_counter()
pandas.read_csv(sys.argv[1])
print(time.perf_counter() - start)
"""
KEYS = """
import pathlib, statistics, sys, time
from regtui.concepts.concept import Files
from regtui.data.logs.read import read_log
from regtui.session import Session
session = Session(files=Files(log=read_log(pathlib.Path(sys.argv[1]))))
session.start("stop", {"scenario": "log"})
session.scene()
times = []
for direction in ([1] * 10 + [-1] * 10) * 10:
    start = time.perf_counter()
    session.step("patience", direction)
    session.scene()
    times.append(time.perf_counter() - start)
print(statistics.median(times))
"""


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float
    printed: str


def write_files(folder: Path) -> None:
    """Tables of 50 columns (an id, a date, 5 of words, 42 of numbers, the target), and logs."""
    import numpy as np

    rng = np.random.default_rng(0)
    for rows in (10_000, 100_000):
        numbers = rng.normal(0, 10, (rows, 42))
        days = np.datetime64("2020-01-01") + rng.integers(0, 1500, rows)
        words = rng.choice(["north", "south", "east", "west"], (rows, 5))
        target = numbers[:, :3].sum(axis=1) + rng.normal(0, 10, rows)
        names = ["id", "day", *(f"w{k}" for k in range(5)), *(f"x{k}" for k in range(42)), "y"]
        with (folder / f"table-{rows}.csv").open("w") as file:
            print(",".join(names), file=file)
            for row in range(rows):
                cells = (f"{value:.4f}" for value in (*numbers[row].tolist(), target[row]))
                print(",".join([str(row), str(days[row]), *words[row], *cells]), file=file)
    for rows in (2_000, 100_000, 1_000_000, 1_000_001):
        time_share = np.linspace(0, 1, rows)
        loss = np.exp(-6 * time_share) + rng.normal(0, 0.01, (2, rows)) + 0.1
        columns = np.column_stack([np.arange(rows), loss[0], loss[1] + 0.4 * time_share])
        header = "epoch,loss,val_loss"
        path = folder / f"log-{rows}.csv"
        np.savetxt(path, columns, ("%d", "%.16f", "%.16f"), ",", header=header, comments="")


def once(*arguments: object, status: int = 0) -> Cost:
    command = [sys.executable, *map(str, arguments)]
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        printed = process.stdout.read().decode()
        _, ended, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(ended)
    if process.returncode != status:
        sys.exit(f"{' '.join(command)} ended with {process.returncode}: {printed[-300:]}")
    bytes_a_unit = 1 if sys.platform == "darwin" else 1024
    return Cost(time.perf_counter() - start, usage.ru_maxrss * bytes_a_unit / 1e6, printed)


def measure(label: str, *arguments: object, status: int = 0) -> Cost:
    """The median run of a few."""
    runs = sorted((once(*arguments, status=status) for _ in range(REPEATS)), key=_seconds)
    cost = runs[REPEATS // 2]
    print(f"{label:44}{cost.seconds:8.2f} s{cost.megabytes:7.0f} MB", flush=True)
    return cost


def _seconds(cost: Cost) -> float:
    return cost.seconds


def timed_inside(label: str, script: str, path: Path) -> float:
    seconds = statistics.median(float(once("-c", script, path).printed) for _ in range(REPEATS))
    print(f"{label:44}{1000 * seconds:8.2f} ms", flush=True)
    return seconds


def ratios(folder: Path) -> list[tuple[str, float, float]]:
    tables = {rows: folder / f"table-{rows}.csv" for rows in (10_000, 100_000)}
    logs = {rows: folder / f"log-{rows}.csv" for rows in (2_000, 100_000, 1_000_000, 1_000_001)}
    audit = ("-m", "regtui", "leaks", "--target", "y", "--json", "--table")
    stop = ("-m", "regtui", "stop", "--json", "--log")
    pairs = {
        "read table": [measure(f"read {n:,} rows", "-c", READ_TABLE, tables[n]) for n in tables],
        "audit": [measure(f"audit {n:,} rows", *audit, tables[n]) for n in tables],
        "log": [measure(f"log of {n:,} rows", *stop, logs[n]) for n in (100_000, 1_000_000)],
    }
    refusal = measure("refuse a log of 1,000,001 rows", *stop, logs[1_000_001], status=2)
    pandas = timed_inside("pandas.read_csv, 100,000 rows", PANDAS, tables[100_000])
    keys = [timed_inside(f"patience key, {n:,} rows", KEYS, logs[n]) for n in (2_000, 1_000_000)]

    found = []
    for name, (small, large) in pairs.items():
        found.append((f"{name}: time, 10× the rows", large.seconds / small.seconds, GROWTH_LIMIT))
        growth = large.megabytes / small.megabytes
        found.append((f"{name}: memory, 10× the rows", growth, GROWTH_LIMIT))
    return [
        *found,
        ("read table ÷ pandas.read_csv", pairs["read table"][1].seconds / pandas, PANDAS_LIMIT),
        ("audit ÷ pandas.read_csv", pairs["audit"][1].seconds / pandas, PANDAS_LIMIT),
        ("audit: peak MB", pairs["audit"][1].megabytes, MEMORY_LIMIT_MB),
        ("key on 1,000,000 rows ÷ on 2,000", keys[1] / keys[0], KEY_LIMIT),
        ("refusal ÷ reading a log at the limit", refusal.seconds / pairs["log"][1].seconds, 0.5),
    ]


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        # A child starts with its parent's peak of memory, so this process must stay small.
        writer = multiprocessing.Process(target=write_files, args=(Path(name),))
        writer.start()
        writer.join()
        found = ratios(Path(name))
    print()
    for label, value, limit in found:
        print(f"{label:44}{value:8.2f}   limit {limit}{'   OVER' if value > limit else ''}")
    return int(any(value > limit for _, value, limit in found))


if __name__ == "__main__":
    sys.exit(main())
