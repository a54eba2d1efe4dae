"""Does each library, given the line to paste, stop and keep what the replay says?

python -m tests.benchmarks.stopping_rules [--curves N] [--record] [LIBRARY]...

It needs the libraries themselves. With --record, it also rewrites their first answers in
tests/concepts/stopping_rules.csv, which the tests hold the replay against.
"""

import argparse
import csv
import logging
import tempfile
import warnings
from contextlib import redirect_stdout
from dataclasses import astuple, dataclass
from importlib.metadata import packages_distributions, version
from pathlib import Path

import numpy as np

from tests.benchmarks import real_stoppers
from tests.logs import made_log, studied

LIBRARIES = "keras lightning transformers ultralytics xgboost lightgbm catboost other"
RECORD = Path(__file__).parents[1] / "concepts" / "stopping_rules.csv"
RECORDED_CURVES = 40


@dataclass(frozen=True)
class Trial:
    library: str
    direction: str
    patience: int
    min_delta: float
    restore: bool
    values: list[float]

    def replayed(self):
        log = made_log(self.values, framework=self.library, name="val_x", monitor="val_x")
        return studied(
            log,
            direction=self.direction,
            patience=self.patience,
            min_delta=self.min_delta,
            restore="on" if self.restore else "off",
        )


def random_trial(library, seed):
    """A random walk in 64ths, which every library holds exactly, so that ties are ties."""
    rng = np.random.default_rng(seed)
    direction = "max" if library == "ultralytics" else str(rng.choice(["min", "max"]))
    steps = rng.choice([-6, -3, -2, -1, -1, 0, 0, 1, 2, 3], rng.integers(2, 16))
    values = (32 + np.cumsum(steps) * (1 if direction == "min" else -1)) / 64
    if library == "ultralytics":  # its fitness often starts at 0, and is never NaN
        values[: rng.integers(0, 6)] = 0
    elif library != "catboost" and rng.random() < 0.35:  # CatBoost fails on a NaN
        values[rng.choice(len(values), min(len(values) - 1, rng.integers(1, 3)), False)] = np.nan
    min_delta = float(rng.choice([0, 1, 2.5])) / 64 * (library not in ("ultralytics", "catboost"))
    restore = bool(rng.random() < 0.75) or library == "lightgbm"
    return Trial(library, direction, int(rng.integers(0, 6)), min_delta, restore, values.tolist())


def recorded():
    """Each recorded trial, with the line that was pasted and where the library stopped and kept."""
    for row in csv.reader(RECORD.read_text().splitlines()):
        library, direction, patience, min_delta, restore, values, line, stop_at, kept_at = row
        rule = int(patience), float(min_delta), restore == "True"
        trial = Trial(library, direction, *rule, [float(value) / 64 for value in values.split()])
        yield trial, line, (int(stop_at), int(kept_at))


def record(results):
    with RECORD.open("w", newline="") as file:
        for trial, line, real in results:
            values = " ".join(f"{64 * value:g}" for value in trial.values)
            csv.writer(file, lineterminator="\n").writerow(
                [*astuple(trial)[:-1], values, line, *real]
            )


def hold(library, curves):
    results, agreed = [], 0
    for seed in range(curves):
        trial = random_trial(library, seed)
        own = trial.replayed()
        with tempfile.TemporaryDirectory() as folder, redirect_stdout(None):
            real = getattr(real_stoppers, library)(own.callback.line, trial, folder)
        replayed = own.replay.rule.stop_at, own.replay.rule.kept_at
        if real != replayed:
            print(f"  {trial}: really {real}, replayed {replayed}")
        agreed += real == replayed
        results.append((trial, own.callback.line, real))
    release = "".join(map(version, packages_distributions().get(library, [])[:1]))
    print(f"{library:13}{release:9} stops and keeps alike on {agreed} of {curves}", flush=True)
    return results


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("libraries", nargs="*", default=LIBRARIES.split())
    parser.add_argument("--curves", type=int, default=200)
    parser.add_argument("--record", action="store_true")
    given = parser.parse_args()
    warnings.simplefilter("ignore")
    logging.disable(logging.WARNING)
    for library in given.libraries:
        results = hold(library, given.curves)[:RECORDED_CURVES]
        if given.record:
            record([*(row for row in recorded() if row[0].library != library), *results])


if __name__ == "__main__":
    main()
