"""The short run of `tests/benchmarks/verdicts.py`."""

import pytest

from tests.verdicts.claims import SWEEPS, TARGET, holds


@pytest.mark.long
def test_under_one_verdict_in_200_is_false_by_the_true_risk():
    claims = [
        (sweep.__name__, *claim)
        for sweep in SWEEPS
        for seed in (700, 701, 702)
        for claim in sweep(seed)
    ]
    false = [claim for claim in claims if not claim[-1]]
    assert len(claims) > 2000
    assert len(false) < TARGET * len(claims), false


def test_the_true_risk_refutes_each_wrong_code():
    errors = [(9, 10), (0.8, 1.2), (0.1, 5)]
    codes = ("underfit", "good", "overfit", "unlucky")
    allowed = [[code for code in codes if holds(code, errors, place, 1)] for place in range(3)]
    assert allowed == [["underfit"], ["good"], ["overfit"]]
