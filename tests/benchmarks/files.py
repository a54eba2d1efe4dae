"""How reading and auditing users' files scale: python -m tests.benchmarks.files

Every time and peak of memory is measured in a process of its own, start-up included, except
that the yardstick is the pandas.read_csv call alone. It exits with 1 if a ratio is over its limit.
"""

from __future__ import annotations

import gzip
import multiprocessing
import os
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

REPEATS = 3
GROWTH_LIMIT = 12
PANDAS_LIMIT = 20
MEMORY_LIMIT_MB = 1000
KEY_LIMIT = 2
FORMAT_LIMIT_MB, FORMAT_LIMIT_SECONDS, REFUSAL_LIMIT_SECONDS = 600, 20, 10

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
from regtui.data.logs.read import read_logs
from regtui.session import Session
session = Session(files=Files(log=read_logs([pathlib.Path(sys.argv[1])])))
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
    write_other_formats(folder)
    write_past_limits(folder)


def write_workbook(path: Path, rows: Iterable[str]) -> None:
    """An xlsx file with these rows of XML, written far more quickly than openpyxl would."""
    import openpyxl

    openpyxl.Workbook().save(empty := path.with_name("empty.xlsx"))
    sheet = "xl/worksheets/sheet1.xml"
    with zipfile.ZipFile(empty) as parts, zipfile.ZipFile(path, "w", 8, compresslevel=1) as book:
        for name in set(parts.namelist()) - {sheet}:
            book.writestr(name, parts.read(name))
        with book.open(sheet, "w") as file:
            file.write(b"<worksheet><sheetData>")
            file.writelines(f"<row>{row}</row>".encode() for row in rows)
            file.write(b"</sheetData></worksheet>")


def as_xml(line: str) -> str:
    return "".join(
        f"<c><v>{cell}</v></c>" if "." in cell else f'<c t="str"><v>{cell}</v></c>'
        for cell in line.split(",")
    )


def write_other_formats(folder: Path) -> None:
    import numpy as np
    import pandas as pd

    text = (folder / "table-100000.csv").read_text()
    (folder / "read-100,000 × 50.csv.gz").write_bytes(gzip.compress(text.encode(), 1))
    write_workbook(folder / "read-100,000 × 50.xlsx", map(as_xml, text.splitlines()))
    pd.read_csv(folder / "table-100000.csv").to_parquet(folder / "read-100,000 × 50.parquet")
    rng = np.random.default_rng(0)
    for shape in ((1_000, 1_000), (63, 2_309), (2_000, 10_000), (1_000_000, 20)):
        frame = pd.DataFrame(rng.integers(0, 99, shape)).add_prefix("x")
        frame.to_csv(folder / "read-{:,} × {:,}.csv".format(*shape), index=False)


def write_past_limits(folder: Path) -> None:
    """Small files that would fill the memory if they were read whole."""
    import numpy as np
    import pandas as pd
    import pyarrow as pa
    import pyarrow.parquet as pq

    names = ",".join(["y", *(f"x{k}" for k in range(999))])
    (folder / "refuse-names over short rows.csv").write_text(names + "\n" + "1,2\n" * 1_000_000)
    (folder / "refuse-1 GB.csv.gz").write_bytes(gzip.compress(b"1,2\n" * 2**20) * 256)
    write_workbook(folder / "refuse-500 MB.xlsx", ["<c><v>1</v></c>" * 1_000] * 35_000)
    write_workbook(folder / "refuse-far corner.xlsx", [as_xml("y"), '<c r="XFD6000"><v>1</v></c>'])
    zeros = pa.array(np.zeros(1_000_000, bool))
    pq.write_table(pa.table([zeros] * 100, names.split(",")[:100]), folder / "refuse-cells.parquet")
    repeated = pa.DictionaryArray.from_arrays(np.zeros(1_000_000, np.int32), ["a" * 100_000])
    pq.write_table(pa.table({"y": repeated}), folder / "refuse-text.parquet", store_schema=False)
    words = pd.DataFrame(np.random.default_rng(0).integers(0, 30, (3_000, 1_000))).map("w{}".format)
    words.to_csv(folder / "refuse-word columns.csv", header=names.split(","), index=False)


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


def formats_and_limits(folder: Path) -> list[tuple[str, float, float]]:
    reads = [
        measure(path.name.replace("-", " "), "-c", READ_TABLE, path)
        for path in sorted(folder.glob("read-*"))
    ]
    knn = ("-m", "regtui", "knn", "--target", "y", "--json", "--table")
    refusals = [
        measure(path.name.replace("-", " "), *knn, path, status=2)
        for path in sorted(folder.glob("refuse-*"))
    ]
    return [
        ("any format or shape: peak MB", max(c.megabytes for c in reads), FORMAT_LIMIT_MB),
        ("any format or shape: seconds", max(c.seconds for c in reads), FORMAT_LIMIT_SECONDS),
        ("past a limit: seconds", max(c.seconds for c in refusals), REFUSAL_LIMIT_SECONDS),
    ]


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

    found = formats_and_limits(folder)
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
