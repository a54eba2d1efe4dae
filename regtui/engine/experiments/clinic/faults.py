"""Naming a fault from the numbers that a practitioner can see, and making cases to name."""

from __future__ import annotations

from enum import StrEnum

import numpy as np

from regtui.engine.experiments.clinic.training import COLUMNS, USEFUL, Case, Setup, World, run
from regtui.engine.progress import Tick, silent


class Fault(StrEnum):
    UNDERFIT = "underfit"
    OVERFIT = "overfit"
    TOO_LONG = "too-long"
    OVER_PENALISED = "over-penalised"
    LEAKY = "leaky"
    HEALTHY = "healthy"


NEAR, FAR = 1.25, 2.0
"""Two errors within the first ratio are alike; past the second, they plainly differ."""


def fault_shown(case: Case) -> Fault | None:
    """What the errors show. None if any sign falls between plainly there and plainly not."""
    if case.live >= FAR * case.validation:
        return Fault.LEAKY
    if not 1 / NEAR <= case.live / case.validation <= NEAR:
        return None

    rebound = case.validation / case.lowest_validation
    no_rebound = rebound <= 1.1
    if case.train >= FAR * case.floor and case.validation <= NEAR * case.train and no_rebound:
        if case.penalty_share >= 0.2:
            return Fault.OVER_PENALISED
        return Fault.UNDERFIT if case.penalty_share <= 0.02 else None
    if case.train <= case.floor and case.validation >= FAR * case.floor:
        if rebound >= FAR and case.lowest_validation <= 1.5 * case.floor:
            return Fault.TOO_LONG
        return Fault.OVERFIT if no_rebound else None
    if max(case.validation, case.live) <= NEAR * case.floor and no_rebound:
        return Fault.HEALTHY
    return None


def _attempt(aim: Fault, rng: np.random.Generator) -> Case:
    """Run a setup that tends to end in `aim`."""

    def between(low: int, high: int) -> int:
        return int(rng.integers(low, high + 1))

    epochs, clutter = 1000 * between(10, 30), rng.uniform(0.3, 0.4)
    match aim:
        case Fault.UNDERFIT:
            setup = Setup(10 * between(22, 32), between(3, 5), between(0, 2) / 2, epochs)
        case Fault.OVER_PENALISED:
            rows = 10 * between(22, 32)
            setup = Setup(rows, between(8, 24), float(between(rows // 10, rows // 6) * 10), epochs)
        case Fault.HEALTHY:
            setup = Setup(10 * between(22, 32), between(8, 24), float(between(0, 10)), epochs)
        case Fault.TOO_LONG:
            # Faint clutter is learnt slowly, so the pattern comes first and the noise later.
            clutter = rng.uniform(0.07, 0.1)
            setup = Setup(between(56, 68), between(60, 72), 0.0, epochs)
        case Fault.OVERFIT | Fault.LEAKY:
            copied = rng.uniform(0.7, 0.85) if aim is Fault.LEAKY else 0.0
            setup = Setup(between(40, 54), between(66, 80), 0.0, epochs, copied)
    truth = rng.choice([-1, 1], USEFUL) * rng.uniform(0.4, 0.7, USEFUL)
    noise, start = rng.uniform(0.5, 0.7), rng.normal(0, 0.5, COLUMNS)
    return run(World(truth, clutter, noise, start, between(0, 2**32)), setup)


def admit(rng: np.random.Generator, *, tick: Tick = silent) -> tuple[Case, Fault]:
    """A case whose signs are plain, and what they show, whether or not that was the aim."""
    aim = Fault(rng.permutation(sorted(Fault))[0])
    attempts = 1
    while not (shown := fault_shown(case := _attempt(aim, rng))):
        if attempts > 1:  # most cases take one or two attempts, which need no progress bar
            tick(attempts, attempts + 1)
        attempts += 1
    return case, shown
