from collections import Counter

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from regtui.engine.models.neighbours import knn_classify, knn_regress, nearest
from regtui.engine.sweeps.neighbours import nearest_in_batches, running_votes, sweep_neighbours


@pytest.mark.parametrize("features", [1, 2, 4, 5, 30])
@pytest.mark.parametrize("seed", range(4))
def test_answers_agree_with_scikit_learn(features, seed):
    rng = np.random.default_rng(seed)
    rows, queries = rng.normal(size=(2, 40, features))
    targets, labels = rng.normal(size=40), rng.integers(0, 2, 40).astype(float)
    means = sweep_neighbours(rows, targets, queries, classify=False)
    votes = sweep_neighbours(rows, labels, queries, classify=True)
    for k in (1, 3, 9, 39):
        expected = KNeighborsRegressor(k).fit(rows, targets).predict(queries)
        np.testing.assert_allclose(knn_regress(rows, targets, queries, k), expected)
        np.testing.assert_allclose(means[k - 1], expected)
        expected = KNeighborsClassifier(k).fit(rows, labels).predict(queries)
        np.testing.assert_array_equal(knn_classify(rows, labels, queries, k), expected)
        np.testing.assert_array_equal(votes[k - 1], expected)


@pytest.mark.parametrize("features", [1, 3, 8])
def test_tied_distances_go_to_the_earlier_row(features):
    rows, queries = np.random.default_rng(0).integers(0, 3, (2, 30, features))
    exact = ((queries[:, None] - rows) ** 2).sum(axis=-1)
    expected = [sorted(range(30), key=lambda row: (gaps[row], row)) for gaps in exact]
    for search in (nearest, nearest_in_batches):
        assert search(rows * 1.0, queries * 1.0, 30).tolist() == expected
        assert search(rows * 1.0, queries * 1.0, 1).tolist() == [order[:1] for order in expected]


def test_tied_votes_go_to_the_class_of_the_nearer_neighbour():
    labels = np.random.default_rng(0).choice([-1.0, 2.0, 2.5, 7.0], (50, 12))
    # Of equal counts, a Counter puts first the one that it met first.
    expected = [[Counter(row[:k]).most_common(1)[0][0] for k in range(1, 13)] for row in labels]
    assert running_votes(labels).tolist() == expected


def test_a_large_search_reports_progress_and_finds_each_row_itself():
    rows, ticks = np.random.default_rng(0).normal(size=(1500, 6)), []
    found = nearest_in_batches(rows, rows, 1, tick=lambda done, total: ticks.append(done))
    assert found.ravel().tolist() == list(range(1500))
    assert ticks[0] == 0 < ticks[-1]


def test_more_neighbours_than_rows_are_refused():
    with pytest.raises(ValueError, match="3 rows cannot give 4 neighbours"):
        nearest(np.zeros(3), np.zeros(1), 4)
