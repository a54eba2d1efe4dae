"""The public engine takes what Python programs hold, and refuses what it would misread."""

import numpy as np
import pandas as pd
import pytest

from regtui import engine
from regtui.engine.models.linear import LinearModel

rng = np.random.default_rng
X, Y = rng(0).normal(size=(12, 2)), rng(1).normal(size=12)
ONE, LABELS, RECIPE = X[:, 0], 1.0 * (Y > 0), engine.Recipe(epochs=3)
WORDS = np.where(Y > 0, "yes", "no")


def in_pandas(values):
    """With an index that would reorder the rows, were it heeded."""
    kind = pd.Series if values.ndim == 1 else pd.DataFrame
    return kind(values, index=np.arange(len(values))[::-1])


FORMS = {
    "lists": lambda values: values.tolist(),
    "series": in_pandas,
    "frames": lambda values: pd.DataFrame(in_pandas(values)),
}
CALLS = {
    "accuracy": lambda f: engine.accuracy(f(WORDS[::-1]), f(WORDS)),
    "dropout_mask": lambda f: engine.dropout_mask(f(np.array([2, 3])), 0.5, rng(0)),
    "early_stop": lambda f: engine.early_stop(f(Y), 2).stop_at,
    "evaluate": lambda f: engine.evaluate(f(Y[:3]), f(ONE)),
    "fit_logistic": lambda f: engine.fit_logistic(f(X), f(LABELS)).predict(f(X)),
    "fit_polynomial": lambda f: engine.fit_polynomial(f(ONE), f(Y), 3),
    "holdout": lambda f: engine.holdout(f(X), rng(0))[0],
    "k_folds": lambda f: engine.k_folds(f(X), 3, rng(0)),
    "knn_classify": lambda f: engine.knn_classify(f(X), f(WORDS), f(X[:4] + 1), 3) == "yes",
    "knn_regress": lambda f: engine.knn_regress(f(X), f(Y), f(X[:4] + 1), 3),
    "lasso_path": lambda f: engine.lasso_path(f(X.T @ X), f(X.T @ Y)).at([0.1, 0]),
    "mean_squared_error": lambda f: engine.mean_squared_error(f(ONE), f(Y)),
    "powers": lambda f: engine.powers(f(ONE), 3),
    "ridge": lambda f: engine.ridge(f(ONE), f(Y), 1.0).predict(f(ONE)),
    "sweep_degrees": lambda f: engine.sweep_degrees(f(ONE), f(Y), 3),
    "train_network": lambda f: (
        engine.train_network((f(X), f(LABELS)), (f(X), f(LABELS)), RECIPE, rng(0))
        .networks[-1]
        .predict(f(X))
    ),
}


def test_every_name_that_takes_data_is_tried():
    assert set(engine.__all__) - set(CALLS) == {"Recipe", "delivery", "moons", "sine", "zigzag"}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("name", CALLS)
def test_lists_series_and_frames_give_what_arrays_give(name, form):
    got, wanted = CALLS[name](FORMS[form]), CALLS[name](np.asarray)
    assert not isinstance(got, pd.Series | pd.DataFrame)
    np.testing.assert_allclose(got, wanted, atol=1e-12, strict=True)


COLUMN, GAPPY = Y.reshape(-1, 1), np.append(Y[1:], np.nan)
FRAME = pd.DataFrame(X, columns=["a", "b"])
REFUSED = [
    (lambda: engine.accuracy(COLUMN, Y), r"\(12, 1\), but labels has \(12,\)"),
    (lambda: engine.accuracy(Y, Y[:1]), "12 rows, but labels has 1"),
    (lambda: engine.accuracy([], []), "empty"),
    (lambda: engine.accuracy(WORDS, LABELS), "one holds words"),
    (lambda: engine.accuracy([1, 2], pd.Series([1, pd.NA])), "missing"),
    (lambda: engine.mean_squared_error(Y, COLUMN), "shape"),
    (lambda: engine.mean_squared_error(WORDS, Y), "must hold numbers"),
    (lambda: engine.mean_squared_error(iter(Y), Y), "must be a list"),
    (lambda: engine.fit_logistic(X, np.arange(12) % 3), "two classes.*3 different"),
    (lambda: engine.fit_logistic(X, 2 * LABELS - 1), "from -1 to 1"),
    (lambda: engine.fit_logistic(X, WORDS), "not words"),
    (lambda: engine.fit_logistic(X, LABELS[:, None]), "one value for each row"),
    (lambda: engine.ridge(X, COLUMN), "one value for each row"),
    (lambda: engine.ridge(X.T, Y), "2 rows, but targets has 12"),
    (lambda: engine.ridge(X, GAPPY), "targets holds a missing"),
    (lambda: engine.ridge([[1, 2], [3]], [1, 2]), "not all of one length"),
    (lambda: engine.ridge(FRAME.assign(c=WORDS), Y), "must hold numbers"),
    (lambda: engine.ridge(X, Y, -1), "penalty"),
    (lambda: engine.ridge(X, Y, [1, 2]), "penalty"),
    (lambda: engine.ridge(X, Y).predict(X.T), "fitted to 2 columns"),
    (lambda: engine.ridge(FRAME, Y).predict(FRAME[["b", "a"]]), "another order"),
    (lambda: engine.fit_polynomial(COLUMN, COLUMN, 2), "one value for each row"),
    (lambda: engine.fit_polynomial(FRAME, Y, 2), "one column"),
    (lambda: engine.fit_polynomial(ONE, Y, 1.5), "degree must be a whole"),
    (lambda: engine.sweep_degrees(ONE, Y[1:], 2), "12 rows, but y has 11"),
    (lambda: engine.powers(ONE, -1), "degree"),
    (lambda: engine.evaluate([], ONE), "empty"),
    (lambda: engine.knn_regress(X, Y, X[0], 1), "single query in a list"),
    (lambda: engine.knn_regress(X, np.append(Y, 0), X, 1), "targets has 13"),
    (lambda: engine.knn_regress(X, Y, X, 13), "cannot give 13"),
    (lambda: engine.knn_classify(X, COLUMN, X, 1), "one value for each row"),
    (lambda: engine.knn_classify(X, [None, *WORDS[1:]], X, 1), "missing"),
    (lambda: engine.lasso_path(X, Y), "square"),
    (lambda: engine.lasso_path(X[:2], Y[:2]), "symmetric"),
    (lambda: engine.lasso_path(X.T @ X, Y), "products has 12"),
    (lambda: engine.early_stop(X, 2), "one value for each row"),
    (lambda: engine.early_stop(Y, 2, smooth=0), "smooth"),
    (lambda: engine.holdout(10, rng(0), 0.6), "share"),
    (lambda: engine.holdout(4, rng(0), 0.45), "none of 4 rows"),
    (lambda: engine.k_folds(10, 2, 0), "generator"),
    (lambda: engine.dropout_mask((3,), 1, rng(0)), "below 1"),
    (lambda: engine.train_network((X, LABELS), (ONE, LABELS), RECIPE, rng(0)), "2 features"),
    (lambda: engine.train_network((X, Y), (X, LABELS), RECIPE, rng(0)), "two classes"),
    (lambda: engine.train_network(FRAME, FRAME, RECIPE, rng(0)), "must be a pair"),
    (lambda: engine.sine(points=[1, 2]), "points"),
]


@pytest.mark.parametrize(("call", "said"), REFUSED)
def test_what_would_be_misread_is_refused(call, said):
    with pytest.raises(ValueError, match=said):
        call()


def test_unusual_calls_that_were_always_right_still_work():
    assert engine.mean_squared_error(Y.mean(), Y) == pytest.approx(Y.var())
    assert engine.mean_squared_error(np.full(12, np.inf), Y) == np.inf
    assert engine.accuracy(1, LABELS) == LABELS.mean()
    assert engine.accuracy(COLUMN, COLUMN) == 1
    line = engine.ridge(X, Y)
    assert isinstance(line, LinearModel)
    assert line.predict(X[0]) == pytest.approx(line.predict(X)[0])
    assert engine.ridge(engine.powers(ONE, 0), Y).intercept == pytest.approx(Y.mean())
    assert engine.fit_logistic(X, np.full(12, 0.5)).intercept == pytest.approx(0)
    several = engine.fit_polynomial(X.T, X.T**2, 2)
    assert engine.sweep_degrees(X.T, X.T**2, 2)[:, 2] == pytest.approx(several)
    assert engine.evaluate(several, ONE) == pytest.approx(np.array([ONE**2] * 2))
    assert engine.knn_regress(X, X, X, 1) == pytest.approx(X)
    assert not engine.early_stop(GAPPY, np.inf).triggered
    assert len(engine.holdout(np.int64(20), np.random.RandomState(0))[0]) == 14
