"""Splits that keep groups whole, or the future out of the past."""

from itertools import pairwise

import numpy as np
import pytest
from sklearn.model_selection import TimeSeriesSplit

from regtui.engine.validation.splits import group_holdout, onward, time_blocks, time_holdout

rng = np.random.default_rng


@pytest.mark.parametrize("seed", range(10))
def test_a_holdout_of_groups_loses_no_row_and_parts_no_group(seed):
    groups = rng(seed).geometric(0.05, 400).astype(float)
    parts = group_holdout(groups, rng(seed))
    assert sorted(np.concatenate(parts)) == list(range(400))
    assert sum(len(set(groups[part])) for part in parts) == len(set(groups))
    assert [len(part) for part in parts] == pytest.approx([280, 60, 60], abs=25)


@pytest.mark.parametrize("seed", range(10))
def test_a_huge_group_trains(seed):
    groups = np.repeat([0.0, 1, 2], [5, 90, 5])
    assert len(group_holdout(groups, rng(seed))[0]) == 90


@pytest.mark.parametrize("seed", range(10))
def test_the_groups_of_a_rare_class_reach_every_part(seed):
    groups = np.repeat(np.arange(32.0), 6)
    labels = (groups < 8).astype(float)
    for part in group_holdout(groups, rng(seed), labels=labels):
        assert set(labels[part]) == {0, 1}


@pytest.mark.parametrize("distinct", [3, 10, 10_000])
def test_a_holdout_by_time_runs_forward_and_parts_no_tie(distinct):
    times = rng(0).integers(0, distinct, 200).astype(float)
    parts = time_holdout(times, rng(0))
    assert sorted(np.concatenate(parts)) == list(range(200))
    assert all(times[before].max() < times[after].min() for before, after in pairwise(parts))


@pytest.mark.parametrize(("rows", "folds"), [(100, 5), (8, 5), (37, 2), (12, 11)])
def test_folds_by_time_are_those_of_scikit_learn(rows, folds):
    times = rng(0).permutation(rows).astype(float)
    theirs = TimeSeriesSplit(folds).split(times)
    for ours, places in zip(onward(time_blocks(times, folds)), theirs, strict=True):
        assert [times[part].tolist() for part in ours] == [part.tolist() for part in places]


def test_ties_leave_no_block_empty():
    times = np.repeat([1.0, 2, 3, 4], [1, 1, 50, 1])
    assert [len(block) for block in time_blocks(times, 3)] == [1, 1, 50, 1]
    with pytest.raises(ValueError, match="4 different values cannot make 5 parts"):
        time_blocks(times, 4)
