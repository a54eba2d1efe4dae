from dataclasses import replace

import numpy as np
import pytest

from regtui.session import Session


def opened(width, penalty=0, **settings):
    session = Session()
    session.start("descent", {"width": width, "lambda": penalty, **settings})
    return session


def medians(widths, penalty=0, figure="val_error", **settings):
    """Over seeds, from the figures alone."""

    def value(session):
        request = replace(session.request(), tick=lambda *_: pytest.fail("figures swept"))
        return next(f.value for f in session.scenario.study(request).figures() if f.name == figure)

    return [
        np.median([value(opened(width, penalty, seed=seed, **settings)) for seed in range(25)])
        for width in widths
    ]


def test_error_falls_then_peaks_at_one_weight_per_point_then_falls_lower():
    narrow, sweet, peak, wide = medians([1, 16, 40, 400])
    assert peak > 3 * narrow
    assert narrow > sweet > 2 * wide


def test_the_peak_is_where_the_weights_are_largest():
    before, peak, after = medians([30, 40, 60], figure="weight_norm")
    assert peak > 2 * max(before, after)


def test_a_small_penalty_removes_the_peak():
    errors = medians([1, 16, 40, 400], 0.05)
    assert errors == sorted(errors, reverse=True)


def test_more_data_can_move_the_peak_onto_a_model():
    assert medians([60], points=60)[0] > 5 * medians([60], points=20)[0]


@pytest.mark.parametrize(
    ("width", "penalty", "code"),
    [
        (1, 0, "underfit"),
        (4, 0, "poor"),
        (8, 0.05, "poor"),
        (12, 0, "underfit"),
        (40, 0, "overfit"),
        (80, 0, "descending"),
        (400, 0, "poor"),
        (40, 0.05, "tamed"),
        (400, 100, "underfit"),
    ],
)
def test_the_verdict_follows_the_curve(width, penalty, code):
    assert opened(width, penalty).scene().verdict.code == code


def test_the_second_descent_is_good_only_once_it_nears_the_noise():
    few, many = (opened(400, seed=seed, noise=0.4).scene().verdict for seed in (0, 3))
    assert few.text.startswith("Second descent") and "Still" in few.text
    assert (few.code, many.code) == ("poor", "good")


def test_with_much_noise_the_second_descent_is_not_called_good():
    assert opened(400, noise=1, points=100).scene().verdict.code == "overfit"


@pytest.mark.parametrize("points", [5, 37, 100])
def test_the_width_key_lands_on_the_peak_without_sweeping_or_moving_the_axes(points):
    session = opened(1, points=points)
    axes, widths = [(view.x, view.y) for view in session.scene().views], []
    while session.step("width", +1):
        scene = session.scene(lambda done, total: pytest.fail("a cached sweep ticked"))
        assert [(view.x, view.y) for view in scene.views] == axes
        widths.append(session.settings["width"])
    assert points in widths
