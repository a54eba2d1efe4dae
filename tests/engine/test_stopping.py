import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from regtui.engine.validation.stopping import early_stop, trailing_mean

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)
curves = st.lists(st.integers(0, 16).map(lambda n: n / 8), min_size=1, max_size=25).map(np.array)
deltas = st.sampled_from([0, 0.125, 0.3])


def by_hand(losses, patience, min_delta):
    """The rule as a callback runs it, one check at a time: (best check, last check, stopped)."""
    best, best_at, waited = np.inf, 0, 0
    for check, loss in enumerate(losses):
        waited += 1
        if best - loss > min_delta:
            best, best_at, waited = loss, check, 0
        elif waited >= patience:
            return best_at, check, True
    return best_at, len(losses) - 1, False


@seeded
@given(curves, st.integers(0, 8), deltas)
def test_it_does_what_a_callback_would(losses, patience, min_delta):
    rule = early_stop(losses, patience, min_delta)
    assert (rule.kept_at, rule.stop_at, rule.triggered) == by_hand(losses, patience, min_delta)
    assert early_stop(losses, patience, min_delta, restore=False).kept_at == rule.stop_at


@seeded
@given(curves, deltas)
def test_more_patience_never_keeps_a_worse_epoch(losses, min_delta):
    kept = [losses[early_stop(losses, patience, min_delta).kept_at] for patience in range(27)]
    assert kept == sorted(kept, reverse=True)


@seeded
@given(curves, deltas, st.integers(1, 4))
def test_min_patience_is_the_least_that_keeps_the_best(losses, min_delta, smooth):
    rules = {p: early_stop(losses, p, min_delta, smooth=smooth) for p in range(1, 27)}
    enough = [p for p, rule in rules.items() if rule.kept_at == losses.argmin()]
    assert rules[1].min_patience == min(enough, default=None)


@seeded
@given(st.lists(st.sampled_from([0.0, 1.0, 2.0, np.nan]), max_size=12), st.integers(0, 6))
def test_a_missing_loss_is_a_strike_like_any_other(losses, patience):
    losses = np.array([1.5, *losses])
    rule = early_stop(losses, patience)
    assert (rule.kept_at, rule.stop_at, rule.triggered) == by_hand(losses, patience, 0)


def test_with_no_best_yet_the_last_check_is_kept():
    rule = early_stop(np.array([np.nan, np.nan, np.nan, 1.0]), 2)
    assert (rule.kept_at, rule.stop_at, rule.triggered) == (1, 1, True)


def test_smoothing_never_sees_the_future():
    assert trailing_mean(np.array([4.0, 2, 6, 100]), 2).tolist() == [4, 3, 4, 53]


def test_a_loss_that_is_not_finite_is_never_the_best():
    rule = early_stop(np.array([1.0, 0.5, np.nan, -np.inf, np.inf]), 2)
    assert (rule.best_at, rule.kept_at, rule.stop_at) == (1, 1, 3)
    with pytest.raises(ValueError, match="finite"):
        early_stop(np.array([np.nan]), 1)
