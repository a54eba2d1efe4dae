import numpy as np
import pytest
from sklearn import metrics

from regtui.engine.validation import scores


def test_scores_agree_with_scikit_learn():
    rng = np.random.default_rng(0)
    logits, labels = rng.normal(0, 3, (2, 50)), rng.integers(0, 2, 50) * 1.0
    chances = 1 / (1 + np.exp(-logits))
    np.testing.assert_allclose(scores.sigmoid(logits), chances)
    for score, ours, theirs, given in [
        (scores.cross_entropies, logits, metrics.log_loss, chances),
        (scores.mean_squared_errors, logits, metrics.mean_squared_error, logits),
    ]:
        np.testing.assert_allclose(score(ours, labels), [theirs(labels, row) for row in given])
    said = np.round(chances[0])
    assert scores.accuracy(said, labels) == metrics.accuracy_score(labels, said)


def test_huge_logits_do_not_overflow():
    logits = np.array([-1e6, 1e6])
    assert scores.sigmoid(logits).tolist() == [0, 1]
    assert scores.cross_entropy(logits, np.array([0.0, 1.0])) == 0
    assert scores.cross_entropy(logits, np.array([1.0, 0.0])) == 1e6


def test_rounding_counts_as_no_error_but_a_small_unit_does_not():
    targets = np.array([1.0, 2.0, 3.0])
    assert scores.mean_squared_error(targets + 1e-13, targets) == 0
    tiny = scores.mean_squared_error(2e-13 * targets, 1e-13 * targets)
    assert tiny == pytest.approx(14e-26 / 3, rel=1e-9, abs=0)
