"""On a table, k-NN's verdict is not fooled by a rare class, or by a few validation rows."""

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, load_wine
from sklearn.metrics import balanced_accuracy_score, roc_auc_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from regtui.engine.validation.splits import stratified_holdout
from tests.opened_tabs import files_of, scene_of


def files_for(x, y):
    return files_of(y, **{f"c{j}": column for j, column in enumerate(x.T)})


def rare_cases(seed, apart, rows=800, share=0.08):
    rng = np.random.default_rng(seed)
    y = 1.0 * (np.arange(rows) < share * rows)
    return rng.normal(size=(rows, 2)) + apart * y[:, None], y


def judged(files, **settings):
    return scene_of("knn", files, scenario="table", **settings)


def test_the_figures_by_class_agree_with_scikit_learn():
    x, y = rare_cases(0, 1.5)
    train, held, _ = stratified_holdout(y, np.random.default_rng(0))
    model = make_pipeline(StandardScaler(), KNeighborsClassifier(9)).fit(x[train], y[train])
    values = judged(files_for(x, y), k=9).values
    chances, answers = model.predict_proba(x[held])[:, 1], model.predict(x[held])
    assert values["auc"] == pytest.approx(roc_auc_score(y[held], chances))
    assert values["balanced_error"] == pytest.approx(1 - balanced_accuracy_score(y[held], answers))


@pytest.mark.parametrize("seed", range(6))
def test_missing_most_of_a_rare_class_is_never_good_and_a_high_auc_is_never_nothing(seed):
    files = files_for(*rare_cases(seed, 1.3))
    for k in (5, 15, 50, 150):
        scene = judged(files, k=k)
        assert scene.verdict.code != "good"
        assert "Little learnt" not in scene.verdict.text
    assert scene.verdict.code == "missed-class"
    assert "a lower threshold would help" in scene.verdict.text


def test_a_rare_class_that_is_caught_is_good_and_is_counted():
    verdict = judged(files_for(*rare_cases(0, 5)), k=5).verdict
    assert verdict.code == "good"
    assert "misses 0 of 9 rows of class 1" in verdict.text


def test_a_rare_class_with_two_validation_rows_proves_nothing():
    verdict = judged(files_for(*rare_cases(0, 5, rows=200)), k=3).verdict
    assert verdict.code == "unclear"
    assert "rare class" in verdict.text


def test_a_row_or_two_in_27_condemn_no_k():
    files, close_calls = files_for(*load_wine(return_X_y=True)), 0
    for seed in range(8):
        for k in (1, 3, 5, 20):
            scene = judged(files, k=k, seed=seed)
            if 0 < round(27 * (scene.values["val_error"] - scene.values["best_error"])) <= 2:
                close_calls += 1
                assert scene.verdict.code in ("unclear", "good", "memorised")
    assert close_calls > 5
    assert judged(files, k=120).verdict.code == "underfit"


def test_a_sound_classifier_with_enough_rows_is_still_good():
    files = files_for(*load_breast_cancer(return_X_y=True))
    assert judged(files, k=judged(files).values["best_k"]).verdict.code in ("good", "memorised")


@pytest.mark.parametrize("classes", [True, False])
def test_noise_is_seldom_good_even_at_its_best_k(classes):
    codes = []
    for seed in range(20):
        x, y = np.split(np.random.default_rng(seed).normal(size=(60, 3)), [2], axis=1)
        files = files_for(x, y.ravel() > 0 if classes else y.ravel())
        codes.append(judged(files, k=judged(files).values["best_k"]).verdict.code)
    assert codes.count("good") <= 2
