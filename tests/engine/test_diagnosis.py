import numpy as np
import pytest

from regtui.engine.validation.diagnosis import diagnose
from regtui.engine.validation.error_curve import ErrorCurve, Errors

NOISE = Errors(1.0, 1.0)


def curve(train, validation, noise=NOISE, guess=20.0, stiffens=False, **more):
    knobs, constant = np.arange(len(train)), Errors(guess, guess)
    return ErrorCurve(
        knobs, stiffens, np.array(train), np.array(validation), constant, noise, **more
    )


def codes(*errors, **more):
    made = curve(*errors, **more)
    return [diagnose(made, place) for place in made.knobs]


@pytest.mark.parametrize("noise", [NOISE, None])
def test_a_valley_reads_underfit_good_overfit_whichever_way_the_knob_turns(noise):
    train, validation, wanted = [9, 0.8, 0.1], [10, 1.2, 5], ["underfit", "good", "overfit"]
    assert codes(train, validation, noise=noise) == wanted
    assert codes(train[::-1], validation[::-1], noise=noise, stiffens=True) == wanted[::-1]


def test_a_quarter_above_the_best_is_the_edge_of_good():
    assert codes([0.9, 0.5, 0.4], [1.2, 1.5, 1.51]) == ["good", "good", "overfit"]


def test_a_training_error_far_above_the_noise_is_underfit_though_stiffer_does_better():
    assert codes([6, 5], [6, 11]) == ["underfit", "underfit"]


def test_the_best_on_the_curve_is_poor_at_several_times_the_noise():
    assert codes([0.5, 0.1], [3, 3.1]) == ["poor", "poor"]


def test_loud_noise_does_not_hide_a_missed_pattern():
    assert codes([1.3], [1.3], guess=1.5) == ["underfit"]


def test_a_constant_is_underfit_even_on_rows_that_happen_to_lie_level():
    level = ErrorCurve(
        np.arange(2), False, np.array([0.9, 0.5]), np.array([4, 1.5]), Errors(0.9, 4), NOISE
    )
    assert diagnose(level, 0) == "underfit"


def test_only_a_fit_near_the_noise_is_called_unlucky():
    assert codes([0.9, 0.8, 0.7], [5, 1.6, 1.1]) == ["poor", "unlucky", "good"]


def test_a_negligible_error_is_good_only_where_there_is_no_noise_to_go_by():
    errors = [0.04, 0.001], [0.05, 0.002]
    assert codes(*errors, noise=None)[0] == codes(*errors, noise=Errors(0, 0))[0] == "good"
    assert codes(*errors, noise=Errors(0.002, 0.002))[0] == "underfit"


def test_barely_beating_a_constant_guess_is_not_a_good_fit():
    assert [codes([90], [98], noise=None, guess=guess) for guess in (100, 200)] == [
        ["poor"],
        ["good"],
    ]


def test_a_gap_within_the_spread_condemns_nothing():
    errors = [0.9, 0.5, 0.4], [1.2, 2.0, 2.0]
    assert codes(*errors, spread=np.array([0.1, 0.9, 0.7])) == ["good", "unclear", "overfit"]


def test_the_folds_are_fooled_only_where_fresh_rows_plainly_disagree():
    train, folds = [0.9, 0.6, 0.5, 0.4], [1.2, 1.45, 1.3, 4.0]
    fresh = curve(train, [1.2, 1.55, 9.0, 1.3])
    assert codes(train, folds, fresh=fresh) == ["good", "good", "fooled", "fooled"]
