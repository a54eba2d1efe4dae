"""Naming a fault from the numbers that a practitioner can see, and making cases to name."""

from enum import StrEnum

import numpy as np

from regtui.engine.experiments.clinic.training import COLUMNS, USEFUL, Case, Setup, World, run
from regtui.engine.progress import Tick, silent
from regtui.engine.validation.diagnosis import FAR, NEAR


class Fault(StrEnum):
    UNDERFIT = "underfit"
    OVERFIT = "overfit"
    TOO_LONG = "too-long"
    OVER_PENALISED = "over-penalised"
    LEAKY = "leaky"
    HEALTHY = "healthy"


BROADER = {Fault.TOO_LONG: Fault.OVERFIT, Fault.OVER_PENALISED: Fault.UNDERFIT}
"""Each of these faults is one way to have the other, so that name is true of it too."""
CURED = 1.5
"""An error within this ratio of the noise needs no more treatment."""


def fault_shown(case: Case) -> Fault | None:
    """What the errors show. None if any sign falls between plainly there and plainly not."""
    if case.live >= FAR * max(case.validation, NEAR * case.floor):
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
        if rebound >= FAR and case.lowest_validation <= CURED * case.floor:
            return Fault.TOO_LONG
        never_good = rebound <= NEAR and case.lowest_validation >= FAR * case.floor
        return Fault.OVERFIT if never_good else None
    if max(case.validation, case.live) <= NEAR * case.floor and no_rebound:
        return Fault.HEALTHY
    return None


def _attempt(aim: Fault, rng: np.random.Generator) -> Case:
    """Run a setup that tends to end in `aim`."""

    def between(low: int, high: int) -> int:
        return int(rng.integers(low, high + 1))

    epochs, clutter, loudness = 1000 * between(10, 30), rng.uniform(0.3, 0.4), 1.0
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
            # With a weight for most of its rows, it follows their noise from the first epochs.
            copied = rng.uniform(0.8, 0.9) if aim is Fault.LEAKY else 0.0
            clutter, rows, loudness = rng.uniform(0.12, 0.16), between(90, 110), 0.6
            setup = Setup(rows, round(rows * rng.uniform(0.64, 0.72)), 0.0, epochs, copied, True)
    truth = rng.choice([-1, 1], USEFUL) * rng.uniform(0.4, 0.7, USEFUL)
    noise, start = loudness * rng.uniform(0.5, 0.7), rng.normal(0, 0.01, COLUMNS)
    return run(World(truth, clutter, noise, start, between(0, 2**32)), setup)


def admit(rng: np.random.Generator, *, tick: Tick = silent) -> tuple[Case, Fault]:
    """A fault drawn at random, and a case whose numbers show it plainly."""
    aim = Fault(rng.permutation(sorted(Fault))[0])
    attempts = 1
    while fault_shown(case := _attempt(aim, rng)) is not aim:
        if attempts > 1:  # most cases take one or two attempts, which need no progress bar
            tick(attempts, attempts + 1)
        attempts += 1
    return case, aim
