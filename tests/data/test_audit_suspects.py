from functools import cache

import numpy as np
import pytest
from sklearn import datasets
from sklearn.metrics import balanced_accuracy_score

from regtui.data.audit import audit
from regtui.data.audit.formulas import formulas
from regtui.data.audit.skill import cut_skill, ranks
from regtui.data.tables.table import Selection
from tests.made_tables import column, table_of


@cache
def bundled(name):
    data = getattr(datasets, f"load_{name}")()
    return {**{f"x{i}": values for i, values in enumerate(data.data.T)}, "y": data.target}


def lineup_of(cells, **roles):
    return audit(Selection(table_of(**cells), "y", **roles), np.random.default_rng(0)).lineup


def noise(y, size):
    return np.random.default_rng(1).normal(0, size * np.std(y), len(y))


def some(y, share):
    return np.random.default_rng(2).random(len(y)) < share


def words(values):
    return np.array([f"w{value}" for value in values])


@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer", "digits", "diabetes"])
def test_good_honest_predictors_are_no_suspects(name):
    assert lineup_of(bundled(name)).names == []


NUMBER_LEAKS = {
    "a copy": lambda y: y,
    "a noisy copy": lambda y: y + noise(y, 0.2),
    "a noisy copy in another unit": lambda y: 7 - 0.01 * (y + noise(y, 0.1)),
    "a log": np.log,
    "a steep rising function": lambda y: np.exp(y / 9),
    "its rank": lambda y: np.argsort(np.argsort(y)),
    "a copy with wild typos": lambda y: np.where(some(y, 0.02), -999, y),
    "a copy in a fifth of the rows": lambda y: np.where(some(y, 0.2), y, np.nan),
    "its distance from the middle": lambda y: np.abs(y - 150),
    "above the median": lambda y: y > np.median(y),
    "named bins": lambda y: words(np.digitize(y, [80, 150, 260])),
    "rounded to tens": lambda y: y.round(-1),
    "filled in when high": lambda y: np.where(y > 230, noise(y, 1), np.nan),
    "sometimes empty when low": lambda y: np.where((y < 130) & some(y, 0.5), np.nan, noise(y, 1)),
}
CLASS_LEAKS = {
    "a copy": lambda y: y,
    "other labels": lambda y: words(7 - y),
    "a few labels changed": lambda y: np.where(some(y, 0.03), y[::-1], y),
    "a noisy copy": lambda y: y + noise(y, 0.25),
    "a finer code": lambda y: words(10 * y + np.arange(len(y)) % 7),
    "one class as a flag": lambda y: y == 0,
    "filled in for part of a class": lambda y: np.where((y == 0) & some(y, 0.6), 5, np.nan),
    "not 0 for part of a class": lambda y: ((y == 0) & some(y, 0.6)) * noise(y, 1),
}


@pytest.mark.parametrize("leak", NUMBER_LEAKS)
def test_a_column_made_from_a_numeric_target_is_the_only_suspect(leak):
    cells = bundled("diabetes")
    assert lineup_of({**cells, "made": NUMBER_LEAKS[leak](cells["y"])}).names == ["made"]


@pytest.mark.parametrize("leak", CLASS_LEAKS)
@pytest.mark.parametrize(("name", "spell"), [("wine", words), ("breast_cancer", np.asarray)])
def test_a_column_made_from_the_classes_is_the_only_suspect(leak, name, spell):
    cells = bundled(name)
    planted = {**cells, "y": spell(cells["y"]), "made": CLASS_LEAKS[leak](cells["y"])}
    assert lineup_of(planted).names == ["made"]


A, B, C = np.random.default_rng(3).uniform(1, 9, (3, 442))
FORMULAS = {
    "a sum": ({"a": A, "b": B, "c": C}, A + B + C),
    "a small difference of large numbers": ({"a": 1e4 * A, "b": 1e4 * A + B}, B),
    "a rounded weighted sum": ({"a": A.round(2), "b": B.round(2)}, (0.3 * A + 0.7 * B).round(2)),
    "a product": ({"a": A, "b": B}, (A * B).round(2)),
    "a product with signs": ({"a": A - 5, "b": B - 5}, (A - 5) * (B - 5)),
    "a ratio with a power": ({"a": A, "b": B + 9}, 703 * A / (B + 9) ** 2),
    "a product less a discount": ({"a": A, "b": B, "c": C}, A * B - C),
    "a sum with typos": ({"a": A, "b": B}, A + B + 3 * some(A, 0.02)),
    "a sum with gaps": ({"a": np.where(some(A, 0.3), np.nan, A), "b": B}, A + B),
    "single precision": ({"a": np.float32(A), "b": np.float32(B)}, np.float32(A + B)),
}


@pytest.mark.parametrize("name", FORMULAS)
def test_the_columns_of_a_formula_are_the_only_suspects(name):
    parts, y = FORMULAS[name]
    assert set(lineup_of({**bundled("diabetes"), **parts, "y": y}).names) == set(parts)


def test_a_formula_recovers_its_weights_among_more_columns_than_rows():
    x = np.random.default_rng(0).normal(size=(300, 80))
    columns = [column(f"x{i}", values) for i, values in enumerate(x)]
    (formula,) = formulas(columns, column("y", 2 * x[7] - 3 * x[200] + 5))
    assert formula.columns == ("x7", "x200")
    assert [*formula.weights, formula.constant] == pytest.approx([2, -3, 5])


def test_a_close_fit_with_real_noise_is_no_formula():
    assert lineup_of({"a": A, "b": B, "c": C, "y": A + B + C + noise(A, 0.01)}).names == []


@pytest.mark.parametrize("rows", [8, 12, 20, 40])
@pytest.mark.parametrize("classes", [False, True])
def test_noise_makes_no_suspects_even_in_few_rows(rows, classes):
    for seed in range(4):
        rng = np.random.default_rng(seed)
        x = rng.normal(size=(30, rows))
        cells = [*x[:10], *x[10:20].round(), *np.where(x[20:] > 0.5, np.nan, x[:10])]
        y = np.arange(rows) % 2 if classes else rng.normal(size=rows).round(1)
        assert lineup_of({**{f"x{i}": c for i, c in enumerate(cells)}, "y": y}).names == []


def test_a_sole_feature_is_a_suspect_only_if_it_is_exact():
    assert lineup_of({"a": A, "y": A**2 + noise(A, 0.3)}).names == []
    assert lineup_of({"a": A, "y": A**2}).names == ["a"]


def test_copied_rows_do_not_make_every_column_a_suspect():
    assert lineup_of({name: np.tile(v, 3) for name, v in bundled("diabetes").items()}).names == []


def test_a_leak_of_a_rare_class_survives_sampling():
    rng = np.random.default_rng(0)
    y = rng.permutation(40_000) < 12
    cells = {"x": rng.normal(size=len(y)), "made": y + rng.normal(0, 0.05, len(y)), "y": y}
    assert lineup_of(cells).names == ["made"]


def test_a_suspect_lifts_the_score_above_the_honest_one():
    cells = bundled("diabetes")
    found = lineup_of({**cells, "made": cells["y"]})
    assert found.suspects[0].score.value > 0.999
    assert 0.45 < found.score_without.value < 0.52  # least squares gets about 0.49 on these rows


def test_the_best_cut_is_the_best_of_all_thresholds():
    x, y = bundled("breast_cancer")["x0"][:120], bundled("breast_cancer")["y"][:120]
    best = max(balanced_accuracy_score(y, x < cut, adjusted=True) for cut in x)
    assert cut_skill(x, y, 2) == pytest.approx(best)


def test_ties_share_their_rank():
    assert ranks(np.array([5.0, 1, 5, 9])).tolist() == [1.5, 0, 1.5, 3]
