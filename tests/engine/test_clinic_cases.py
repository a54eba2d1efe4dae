from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import Ridge

from regtui.engine.experiments.clinic.cures import USUAL_CURE, Cure, treat
from regtui.engine.experiments.clinic.faults import Fault, admit, fault_shown
from regtui.engine.experiments.clinic.training import RATE, Setup, descend, run
from regtui.engine.rows import Sample
from tests.verdicts.true_risk import clinic_risk


@pytest.fixture(scope="module")
def cases():
    return [admit(np.random.default_rng(seed)) for seed in range(90)]


def of_kind(cases, kind):
    return [case for case, shown in cases if shown is kind]


@pytest.mark.parametrize("shape", [(30, 5), (10, 25)])
@pytest.mark.parametrize("penalty", [0.0, 3.0])
def test_the_closed_form_is_gradient_descent_step_by_step(shape, penalty):
    rng = np.random.default_rng(0)
    x, y, start = rng.normal(size=shape), rng.normal(size=shape[0]), rng.normal(size=shape[1])
    steps, paces = [start], rng.uniform(0.5, 2, len(start))
    for _ in range(200):
        w = steps[-1]
        steps.append(w - RATE * paces * (x.T @ (x @ w - y) + penalty * w) / len(y))
    assert descend(Sample(x, y), start, penalty, np.arange(201), paces) == pytest.approx(
        np.array(steps)
    )


def test_long_training_ends_at_scikit_learns_ridge():
    rng = np.random.default_rng(1)
    x, y, start = rng.normal(size=(20, 40)), rng.normal(size=20), rng.normal(size=40)
    oracle = Ridge(alpha=5, fit_intercept=False).fit(x, y)
    assert descend(Sample(x, y), start, 5.0, np.array([10_000]), np.ones(40))[0] == pytest.approx(
        oracle.coef_
    )


def test_more_rows_or_columns_keep_the_ones_there_were(cases):
    world = cases[0][0].world
    small, large = world.draw(20, 3, 0), world.draw(200, 30, 0)
    assert np.array_equal(small.x, large.x[:20, :3])
    assert small.y == pytest.approx(large.y[:20])


def test_all_six_kinds_occur_and_follow_no_cycle(cases):
    kinds = [shown for _, shown in cases]
    assert min(Counter(kinds)[kind] for kind in Fault) >= 6
    for period in range(1, 13):
        assert np.mean([a is b for a, b in zip(kinds, kinds[period:], strict=False)]) < 0.35


def test_three_questions_about_the_numbers_give_every_label(cases):
    for case, shown in cases:
        if case.live >= 2 * case.validation:
            expected = "leaky"
        elif case.train >= 2 * case.floor:
            expected = "over-penalised" if case.penalty_share >= 0.2 else "underfit"
        elif case.validation >= 2 * case.floor:
            expected = "too-long" if case.validation >= 2 * case.lowest_validation else "overfit"
        else:
            expected = "healthy"
        assert shown == expected


def test_a_case_is_labelled_by_its_numbers_not_its_origin(cases):
    for case in of_kind(cases, Fault.HEALTHY)[:5]:
        stiff = run(case.world, Setup(rows=2000, weights=2, penalty=0.0, epochs=1000))
        assert fault_shown(stiff) is Fault.UNDERFIT
        assert fault_shown(replace(case, live_misses=3 * case.live_misses)) is Fault.LEAKY
        assert fault_shown(replace(case, live_misses=1.6 * case.live_misses)) is None


@pytest.mark.parametrize(
    ("kind", "wrong"),
    [
        (Fault.UNDERFIT, Cure.MORE_PENALTY),
        (Fault.UNDERFIT, Cure.MORE_DATA),
        (Fault.OVERFIT, Cure.MORE_WEIGHTS),
        (Fault.OVERFIT, Cure.STOP_EARLY),
        (Fault.TOO_LONG, Cure.LESS_PENALTY),
        (Fault.OVER_PENALISED, Cure.MORE_WEIGHTS),
        (Fault.HEALTHY, Cure.MORE_PENALTY),
    ],
)
def test_the_right_cure_beats_a_wrong_one(cases, kind, wrong):
    for case in of_kind(cases, kind):
        right, other = treat(case, kind, USUAL_CURE[kind]), treat(case, kind, wrong)
        assert right.after.live < other.after.live or not other.matters
        assert right.cured
        assert not other.cured


@pytest.mark.parametrize("kind", [Fault.OVERFIT, Fault.TOO_LONG, Fault.LEAKY])
def test_a_case_that_learnt_noise_would_have_been_fine_without_any(cases, kind):
    for case in of_kind(cases, kind):
        assert clinic_risk(case, with_noise=False) - 1 < 0.2 * (clinic_risk(case) - 1)


def test_a_penalty_makes_an_underfit_model_worse(cases):
    kind = Fault.UNDERFIT
    treated = [treat(case, kind, Cure.MORE_PENALTY) for case in of_kind(cases, kind)]
    assert all(t.after.train > t.before.train for t in treated)
    assert np.mean([t.after.live > t.before.live for t in treated]) >= 0.85


def test_fixing_a_leak_corrects_the_estimate_and_not_the_model(cases):
    for case in of_kind(cases, Fault.LEAKY):
        fixed = treat(case, Fault.LEAKY, Cure.FIX_SPLIT)
        assert fixed.cured
        assert fixed.after.live == case.live
        assert fixed.after.validation == pytest.approx(case.live, rel=0.3)
        assert fixed.after.train < case.floor < fixed.after.validation / 2
        assert not treat(case, Fault.LEAKY, Cure.MORE_PENALTY).cured


def test_a_gain_that_rests_on_one_live_row_does_not_matter(cases):
    case, shown = cases[0]
    before, untreated = np.ones(1000), treat(case, shown, Cure.LEAVE)
    before[0] = 51

    def matters(after):
        sick, treated = (replace(case, live_misses=misses) for misses in (before, after))
        return replace(untreated, before=sick, after=treated).matters

    assert not matters(np.ones(1000))
    assert matters(before - 0.05)
