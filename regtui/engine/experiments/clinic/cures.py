"""Cures: each changes one thing in the setup, and the model is trained again."""

import math
from dataclasses import dataclass, replace
from enum import StrEnum

from regtui.engine.experiments.clinic.faults import CURED, Fault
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


def prescribe(case: Case, cure: Cure) -> Setup:
    setup = case.setup
    match cure:
        case Cure.MORE_WEIGHTS:
            return replace(setup, weights=max(2 * setup.weights, setup.weights + USEFUL))
        case Cure.FEWER_WEIGHTS:
            return replace(setup, weights=math.ceil(setup.weights / 4))
        case Cure.MORE_PENALTY:
            # The more of the target that is left unexplained, the less the weights are trusted.
            unexplained = max(case.train, case.floor) / case.baseline
            return replace(
                setup, penalty=max(2 * setup.penalty, round(setup.rows * unexplained, 0))
            )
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
    fault: Fault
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
    def cured(self) -> bool:
        if self.fault is Fault.HEALTHY:
            return self.cure is Cure.LEAVE
        if self.fault is Fault.LEAKY:
            return self.after.setup.copied == 0
        return self.matters and self.after.live <= CURED * self.after.floor


def treat(case: Case, fault: Fault, cure: Cure) -> Treatment:
    setup = prescribe(case, cure)
    return Treatment(fault, cure, case, case if setup == case.setup else run(case.world, setup))
