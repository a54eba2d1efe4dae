"""Cures: each changes one thing in the setup, and the model is trained again."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from enum import StrEnum

from regtui.engine.experiments.clinic.faults import Fault
from regtui.engine.experiments.clinic.training import USEFUL, Case, Setup, run


class Cure(StrEnum):
    MORE_WEIGHTS = "more-weights"
    FEWER_WEIGHTS = "fewer-weights"
    MORE_PENALTY = "more-penalty"
    LESS_PENALTY = "less-penalty"
    STOP_EARLY = "stop-early"
    MORE_DATA = "more-data"
    FIX_SPLIT = "fix-split"
    LEAVE = "leave-alone"


USUAL_CURE = {
    Fault.UNDERFIT: Cure.MORE_WEIGHTS,
    Fault.OVERFIT: Cure.MORE_DATA,
    Fault.TOO_LONG: Cure.STOP_EARLY,
    Fault.OVER_PENALISED: Cure.LESS_PENALTY,
    Fault.LEAKY: Cure.FIX_SPLIT,
    Fault.HEALTHY: Cure.LEAVE,
}

ENOUGH = 0.6
"""A cure must remove this share of the live error that lies above the noise."""


def prescribe(case: Case, cure: Cure) -> Setup:
    setup = case.setup
    match cure:
        case Cure.MORE_WEIGHTS:
            return replace(setup, weights=max(2 * setup.weights, setup.weights + USEFUL))
        case Cure.FEWER_WEIGHTS:
            return replace(setup, weights=math.ceil(setup.weights / 4))
        case Cure.MORE_PENALTY:
            return replace(setup, penalty=max(2 * setup.penalty, 2 * setup.rows / 5))
        case Cure.LESS_PENALTY:
            return replace(setup, penalty=setup.penalty / 100)
        case Cure.STOP_EARLY:
            return replace(setup, epochs=case.best_epoch)
        case Cure.MORE_DATA:
            return replace(setup, rows=10 * setup.rows)
        case Cure.FIX_SPLIT:
            return replace(setup, copied=0.0)
        case Cure.LEAVE:
            return setup


@dataclass(frozen=True, eq=False)
class Treatment:
    diagnosis: Fault
    cure: Cure
    before: Case
    after: Case

    @property
    def gain(self) -> float:
        """The share by which the live error fell. It is negative if the error rose."""
        return 1 - self.after.live / self.before.live

    @property
    def matters(self) -> bool:
        """Whether the live error moved by 2% or more, and by more than luck would move it."""
        # Both models met the same live rows, so they are compared row by row.
        changes = self.after.live_misses - self.before.live_misses
        luck = 2 * changes.std() / math.sqrt(len(changes))
        return bool(abs(self.gain) >= 0.02 and abs(changes.mean()) > luck)

    @property
    def excess_removed(self) -> float:
        """Of a sick model's live error above the noise, the share that the cure removed."""
        return (self.before.live - self.after.live) / (self.before.live - self.before.floor)

    @property
    def cured(self) -> bool:
        if self.diagnosis is Fault.HEALTHY:
            return self.cure is Cure.LEAVE
        if self.diagnosis is Fault.LEAKY:
            return self.after.setup.copied == 0
        return self.excess_removed >= ENOUGH


def treat(case: Case, diagnosis: Fault, cure: Cure) -> Treatment:
    setup = prescribe(case, cure)
    return Treatment(diagnosis, cure, case, case if setup == case.setup else run(case.world, setup))
