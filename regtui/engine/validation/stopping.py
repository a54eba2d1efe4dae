"""Early stopping, replayed on a recorded curve. Lower is better; negate a score."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from regtui.engine.arrays import Indices, Vector


@dataclass(frozen=True)
class StoppingRule:
    """The ways in which libraries' rules differ. The defaults are the textbook's rule."""

    beats: Literal["record", "lowest"] = "record"
    """What a check must beat by min-delta: the last check that did so, or every check before."""
    restores: Literal["record", "lowest", "last lowest"] = "record"
    """The last check that reset the count; or the lowest seen, the first or last of equals."""
    first_nan: Literal["fails", "passes", "unbeatable"] = "fails"
    """Many rules take the first check for the best unseen, and no number is less than NaN."""
    stops_at_nan: bool = False
    """A loss that is not finite ends the run at once."""
    waits_at_zero: bool = False
    """No patience is spent until a check has scored something other than 0."""


TEXTBOOK = StoppingRule()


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
    """The least patience that restores `best_at`; None if the rule never takes it for the best."""
    records: Indices
    """The checks that beat the best so far, over the whole run."""

    def strikes(self, check: int) -> int:
        """How many checks in a row had failed, up to and including this one."""
        return check - _latest(self.records, check)


def _latest(checks: Indices, until: int) -> int:
    """The last of these checks up to and including `until`, or −1."""
    count = int(np.searchsorted(checks, until, "right"))
    return int(checks[count - 1]) if count else -1


def trailing_mean(values: Vector, window: int) -> Vector:
    """The mean of each value and the `window` − 1 before it, so it never sees the future."""
    totals = np.convolve(values, np.ones(window))[: len(values)]
    means: Vector = totals / np.minimum(np.arange(1, len(values) + 1), window)
    return means


def _lowest_before(losses: Vector) -> Vector:
    return np.minimum.accumulate(np.append(np.inf, losses[:-1]))


def _records(losses: Vector, min_delta: float, rule: StoppingRule) -> Indices:
    """The checks that set the count of failures back to 0."""
    if min_delta == 0 or rule.beats == "lowest":
        resets = losses + min_delta < _lowest_before(losses)
    else:
        resets, best = np.zeros(len(losses), np.bool_), np.inf
        lows = np.flatnonzero(losses < _lowest_before(losses))
        for check, loss in zip(lows.tolist(), losses[lows].tolist(), strict=True):
            if loss + min_delta < best:
                resets[check], best = True, loss
    resets[0] |= rule.first_nan != "fails"
    if rule.waits_at_zero:
        resets |= np.logical_and.accumulate(losses == 0)
    return np.flatnonzero(resets)


def _saves(losses: Vector, records: Indices, rule: StoppingRule) -> Indices:
    """The checks whose weights replace those that were saved before."""
    if rule.restores == "record":
        return records
    lowest = _lowest_before(losses)
    return np.flatnonzero(losses < lowest if rule.restores == "lowest" else losses <= lowest)


@dataclass(frozen=True, eq=False)
class Waits:
    """A curve as the rule sees it: a wait of failed checks before and after every record.

    That is all the rule needs, so one scan of a long run answers for every patience.
    """

    last: int
    """The last check that any patience reaches."""
    broke: bool
    """The rule stops at that check, because its loss is not finite."""
    best_at: int
    min_patience: int | None
    records: Indices
    saves: Indices
    longest: Indices
    """The most failed checks in a row, up to and including each wait."""

    def stopping(self, patience: int, restore: bool) -> Stopping:
        """The run ends in the first wait that lasts `patience` checks."""
        patience = max(patience, 1)
        wait = int(np.searchsorted(self.longest, patience))
        ran_out = wait < len(self.longest)
        record = int(self.records[wait - 1]) if wait and ran_out else -1
        stop_at = record + patience if ran_out else self.last
        saved = self.saved_by(stop_at)
        kept_at = saved if restore and saved >= 0 else stop_at
        triggered = ran_out or self.broke
        return Stopping(kept_at, stop_at, triggered, self.best_at, self.min_patience, self.records)

    def saved_by(self, check: int) -> int:
        """The check whose weights are held after this one, or −1."""
        return _latest(self.saves, check)

    def patience_to_reach(self, check: int) -> int:
        """The least patience that outlasts every wait before this check."""
        wait = int(np.searchsorted(self.records, check))
        if wait == 0:
            return check + 1
        return max(int(self.longest[wait - 1]) + 1, check - int(self.records[wait - 1]))


def waits(
    losses: Vector, min_delta: float = 0.0, smooth: int = 1, rule: StoppingRule = TEXTBOOK
) -> Waits:
    """Scan a curve for its records. A loss that is not finite is a failed check."""
    finite = np.isfinite(losses)
    if not finite.any():
        raise ValueError("early stopping needs at least one finite loss")
    raw = np.where(finite, losses, np.inf)
    seen, best_at = trailing_mean(raw, smooth), int(raw.argmin())
    if rule.first_nan == "unbeatable" and np.isnan(losses[0]):
        seen[:] = np.inf
    broke = rule.stops_at_nan and not finite.all()
    if broke:
        seen = seen[: int(finite.argmin()) + 1]
    records = _records(seen, min_delta, rule)
    longest = np.maximum.accumulate(np.diff(records, prepend=-1, append=len(seen)) - 1)
    saves = _saves(seen, records, rule)
    scanned = Waits(len(seen) - 1, broke, best_at, None, records, saves, longest)

    # Min-delta can pass over the best, and smoothing can go on to prefer a later check.
    needed = scanned.patience_to_reach(best_at)
    kept_at = scanned.stopping(needed, restore=True).kept_at
    its_equal = rule.restores == "last lowest" and raw[kept_at] == raw[best_at]
    keeps_best = kept_at in saves and (kept_at == best_at or its_equal)
    return replace(scanned, min_patience=needed if keeps_best else None)


def early_stop(
    losses: Vector, patience: int, min_delta: float = 0.0, restore: bool = True, smooth: int = 1
) -> Stopping:
    """Stop once `patience` checks in a row fail to beat the best by more than `min_delta`.

    With `restore`, keep the best check that the rule saw; without, the one it stopped at.
    A patience of 0 acts as 1, as in Keras.
    """
    return waits(losses, min_delta, smooth).stopping(patience, restore)
