import numpy as np
import pytest
from sklearn.linear_model import Ridge

from regtui.engine.experiments import datasets
from regtui.engine.models import ridge
from regtui.engine.rows import Sample
from regtui.engine.sweeps.sweep import sweep
from regtui.session import Session


def scene(tab, **settings):
    session = Session()
    session.start(tab, {name.rstrip("_"): value for name, value in settings.items()})
    return session.scene()


def test_a_fit_that_reaches_the_noise_is_not_called_underfit():
    assert scene("fit", degree=5, seed=21).verdict.code == "overfit"


def test_a_negligible_error_is_good_even_far_from_the_best():
    result = scene("fit", degree=7, noise=0)
    assert result.values["best_degree"] > 7
    assert result.verdict.code == "good"


@pytest.mark.parametrize("seed", range(25))
def test_no_penalty_makes_a_line_through_the_sine_good(seed):
    for penalty in (0, 0.1, 1, 3, 1000):
        result = scene("ridge", scenario="sine", degree=1, lambda_=penalty, seed=seed)
        assert result.verdict.code != "good"


@pytest.mark.parametrize("seed", range(15))
def test_verdicts_agree_with_the_numbers(seed):
    scenes = [scene("fit", degree=degree, seed=seed) for degree in range(16)]
    validation = datasets.sine(seed=seed).validation
    floor = np.mean((np.sin(np.pi * validation.x) - validation.y) ** 2)
    errors = [result.values["val_error"] for result in scenes]
    best, train = min(errors), datasets.sine(seed=seed).train
    train_floor = np.mean((np.sin(np.pi * train.x) - train.y) ** 2)
    for degree, result in enumerate(scenes):
        values, code = result.values, result.verdict.code
        assert (code == "good") <= (values["val_error"] <= 1.25 * best)
        assert (code == "good") <= (values["val_error"] <= 2 * floor)
        assert (code == "overfit") <= (values["train_error"] <= 2 * floor)
        assert (code == "overfit") <= (values["val_error"] > 1.25 * min(errors[: degree + 1]))
        assert (code == "underfit") <= (values["train_error"] > train_floor)


def test_the_best_on_the_curve_is_said_to_be_poor_when_it_is_far_above_the_noise():
    verdict = scene("knn", scenario="sine", k=2, seed=14).verdict
    assert (verdict.code, verdict.tone) == ("poor", "bad")
    assert verdict.text.startswith("Best here, and still poor")
    assert "times the noise" in verdict.text


def test_ridge_says_when_only_a_higher_degree_can_help():
    assert "no λ can mend it" in scene("ridge", scenario="sine", degree=2, seed=17).notes[0]
    assert not scene("ridge", scenario="sine", degree=7, lambda_=100).notes


@pytest.mark.parametrize("tab", ["fit", "ridge"])
def test_axes_hold_still_under_the_main_key(tab):
    session, axes = Session(tab), set()
    while session.step(session.main, 1):
        axes.add(tuple((view.x, view.y) for view in session.scene().views[:2]))
    assert len(axes) == 1


@pytest.mark.parametrize("seed", range(10))
def test_the_penalty_sweep_agrees_with_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    rows = Sample(rng.normal(size=(60, 4)), rng.normal(1e4, 1, 60))
    train, validation = rows[: 3 + 5 * seed], rows[50:]
    curve = sweep(ridge.Ridge(), train, [0.01, 1.0, 100.0]).error_curve(train, validation)
    for place, penalty in enumerate(curve.knobs):
        model = Ridge(alpha=penalty).fit(train.x, train.y)
        for errors, sample in ((curve.train, train), (curve.validation, validation)):
            wanted = np.mean((model.predict(sample.x) - sample.y) ** 2)
            assert errors[place] == pytest.approx(wanted, rel=1e-6)


@pytest.mark.parametrize("seed", range(5))
def test_the_unit_matters_only_without_scaling(seed):
    def figures(unit, scale):
        return scene("ridge", scenario="units", unit=unit, scale=scale, seed=seed).values

    assert figures("m", "on") == pytest.approx(figures("km", "on"))
    assert figures("m", "off")["distance_kept"] > figures("km", "off")["distance_kept"] + 0.1
