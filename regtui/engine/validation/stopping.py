"""Early stopping, replayed on a recorded curve. Lower is better; negate a score."""

from dataclasses import dataclass

import numpy as np

from regtui.engine.arrays import Indices, Vector


@dataclass(frozen=True, eq=False)
class Stopping:
    """What the rule did. Every position counts checks from 0."""

    kept_at: int
    stop_at: int
    triggered: bool
    """False when the run ended before patience ran out."""
    best_at: int
    """The lowest raw loss of the whole run, even if the rule never got that far."""
    min_patience: int | None
    """The least patience that restores `best_at`; None if min-delta or smoothing hides it."""
    records: Indices
    """The checks that beat the best so far, over the whole run."""

    def strikes(self, check: int) -> int:
        """How many checks in a row had failed, up to and including this one."""
        return check - int(self.records[self.records <= check].max(initial=-1))


def trailing_mean(values: Vector, window: int) -> Vector:
    """The mean of each value and the `window` − 1 before it, so it never sees the future."""
    totals = np.convolve(values, np.ones(window))[: len(values)]
    means: Vector = totals / np.minimum(np.arange(1, len(values) + 1), window)
    return means


def _records(losses: Vector, min_delta: float) -> Indices:
    """The checks that beat the last record by more than `min_delta`."""
    lowest_before = np.minimum.accumulate(np.append(np.inf, losses[:-1]))
    lows = np.flatnonzero(losses < lowest_before)
    if min_delta == 0:
        return lows
    records, best = [], np.inf
    for check, loss in zip(lows.tolist(), losses[lows].tolist(), strict=True):
        if loss + min_delta < best:
            records.append(check)
            best = loss
    return np.array(records, np.intp)


@dataclass(frozen=True, eq=False)
class Waits:
    """A curve as the rule sees it: a wait of failed checks before and after every record.

    That is all the rule needs, so one scan of a long run answers for every patience.
    """

    checks: int
    best_at: int
    min_patience: int | None
    records: Indices
    longest: Indices
    """The most failed checks in a row, up to and including each wait."""

    def stopping(self, patience: int, restore: bool) -> Stopping:
        """The run ends in the first wait that lasts `patience` checks."""
        patience = max(patience, 1)
        wait = int(np.searchsorted(self.longest, patience))
        triggered = wait < len(self.longest)
        seen = self.records[:wait]
        record = int(seen[-1]) if len(seen) else -1
        stop_at = record + patience if triggered else self.checks - 1
        kept_at = record if restore and len(seen) else stop_at
        return Stopping(kept_at, stop_at, triggered, self.best_at, self.min_patience, self.records)


def waits(losses: Vector, min_delta: float = 0.0, smooth: int = 1) -> Waits:
    """Scan a curve for its records. A loss that is not finite is a failed check."""
    if not np.isfinite(losses).any():
        raise ValueError("early stopping needs at least one finite loss")
    losses = np.where(np.isfinite(losses), losses, np.inf)
    records, best_at = _records(trailing_mean(losses, smooth), min_delta), int(losses.argmin())
    failures = np.diff(records, prepend=-1, append=len(losses)) - 1
    longest = np.maximum.accumulate(failures)

    min_patience = None
    if best_at in records:
        before = int(np.searchsorted(records, best_at))
        needed = int(longest[before]) + 1
        # Smoothing can set a later record, which that much patience may go on to keep instead.
        if best_at == records[-1] or needed <= failures[before + 1]:
            min_patience = needed
    return Waits(len(losses), best_at, min_patience, records, longest)


def early_stop(
    losses: Vector, patience: int, min_delta: float = 0.0, restore: bool = True, smooth: int = 1
) -> Stopping:
    """Stop once `patience` checks in a row fail to beat the best by more than `min_delta`.

    With `restore`, keep the best check that the rule saw; without, the one it stopped at.
    A patience of 0 acts as 1, as in Keras.
    """
    return waits(losses, min_delta, smooth).stopping(patience, restore)
