import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from regtui.engine.validation.splits import (
    group_folds,
    holdout,
    in_turn,
    k_folds,
    stratified_folds,
    stratified_holdout,
)

seeded = settings(derandomize=True, deadline=None, database=None)
labelled_rows = st.lists(st.integers(0, 4), min_size=8, max_size=120).map(np.array)


def holds_each_row_once(parts, rows):
    return sorted(np.concatenate(parts)) == list(range(rows))


@given(st.integers(2, 200), st.data())
@seeded
def test_folds_are_disjoint_cover_the_rows_and_are_even(rows, data):
    count = data.draw(st.integers(2, rows))
    folds = k_folds(rows, count, np.random.default_rng(rows))
    sizes = [len(fold) for fold in folds]
    assert len(folds) == count
    assert max(sizes) - min(sizes) <= 1
    assert holds_each_row_once(folds, rows)
    assert all(holds_each_row_once(turn, rows) for turn in in_turn(folds))


@pytest.mark.parametrize("folds", [1, 11])
def test_an_impossible_number_of_folds_is_refused(folds):
    with pytest.raises(ValueError, match=f"10 rows cannot make {folds} folds"):
        k_folds(10, folds, np.random.default_rng(0))


def test_a_holdout_gives_the_first_shuffled_rows_to_test_and_the_next_to_validation():
    order = np.random.default_rng(3).permutation(100).tolist()
    parts = [part.tolist() for part in holdout(100, np.random.default_rng(3))]
    assert parts == [order[30:], order[15:30], order[:15]]


@given(labelled_rows, st.integers(2, 8))
@seeded
def test_stratified_folds_share_out_every_class_evenly(labels, count):
    folds = stratified_folds(labels, count, np.random.default_rng(0))
    tallies = [np.bincount(labels[fold], minlength=5) for fold in folds]
    assert holds_each_row_once(folds, len(labels))
    assert np.ptp(tallies, axis=0).max() <= 1


@given(labelled_rows)
@seeded
def test_a_stratified_holdout_covers_the_rows_and_trains_on_every_class(labels):
    parts = stratified_holdout(labels, np.random.default_rng(0))
    assert holds_each_row_once(parts, len(labels))
    assert set(labels[parts[0]]) == set(labels)


def test_a_stratified_holdout_keeps_the_shares_of_sorted_classes():
    labels = np.repeat([0, 1, 2], [700, 200, 100])
    train, validation, test = stratified_holdout(labels, np.random.default_rng(0))
    for rows in (train, validation, test, train[:100]):
        shares = len(rows) * np.array([0.7, 0.2, 0.1])
        np.testing.assert_allclose(np.bincount(labels[rows]), shares, atol=1)


def test_group_folds_never_part_a_group():
    groups = np.random.default_rng(0).integers(0, 12, 100)
    folds = group_folds(groups, 5, np.random.default_rng(1))
    assert holds_each_row_once(folds, 100)
    assert all(set(groups[rest]).isdisjoint(groups[fold]) for rest, fold in in_turn(folds))
