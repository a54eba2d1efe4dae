"""The engine as other programs call it.

Each function checks its arguments, and hands them to the plain definition of the same name. The
maths is all in those definitions, and regtui's own tabs call them directly.
"""

from collections.abc import Callable, Sequence, Sized
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from regtui.engine import shapes
from regtui.engine.arrays import Indices, Matrix, Vector
from regtui.engine.experiments import datasets
from regtui.engine.models import logistic, neighbours, network, polynomial
from regtui.engine.models import ridge as ridges
from regtui.engine.models.linear import LinearModel
from regtui.engine.progress import Tick, silent
from regtui.engine.rows import Dataset, Sample
from regtui.engine.sweeps import degrees
from regtui.engine.sweeps import lasso_path as paths
from regtui.engine.validation import scores, splits, stopping

Function = TypeVar("Function", bound=Callable[..., Any])
Labelled = Sample | tuple[ArrayLike, ArrayLike]


def _checks(definition: Callable[..., Any]) -> Callable[[Function], Function]:
    """Give a function the docstring of the definition that it stands before."""

    def described(function: Function) -> Function:
        function.__doc__ = definition.__doc__
        return function

    return described


@_checks(scores.accuracy)
def accuracy(predictions: ArrayLike, labels: ArrayLike) -> float:
    said = shapes.array("predictions", predictions, flat=_is_column(predictions))
    true = shapes.array("labels", labels, flat=_is_column(labels))
    _comparable(predictions=said, labels=true)
    shapes.no_gaps("labels", true)
    if said.dtype == object:  # among numbers, a NaN is only a wrong answer
        shapes.no_gaps("predictions", said)
    if _holds_words(said) != _holds_words(true):
        raise ValueError("of predictions and labels, one holds words and the other numbers")
    return scores.accuracy(said, true)


@_checks(scores.mean_squared_error)
def mean_squared_error(predictions: ArrayLike, targets: ArrayLike) -> float:
    # A model that has run wild has an infinite error, which is an answer and no mistake.
    said = shapes.numbers("predictions", predictions, _is_column(predictions), finite=False)
    true = shapes.numbers("targets", targets, _is_column(targets))
    _comparable(predictions=said, targets=true)
    return scores.mean_squared_error(said.ravel(), true.ravel())


def _is_column(given: ArrayLike) -> bool:
    return len(shapes.column_names(given) or ()) == 1


def _comparable(**parts: NDArray[Any]) -> None:
    """Of one shape, unless one is a single value that stands for every row."""
    if all(values.ndim for values in parts.values()):
        shapes.same_shape(**parts)
    for name, values in parts.items():
        shapes.not_empty(name, values.ravel())


def _holds_words(values: NDArray[Any]) -> bool:
    if values.dtype == object:
        return any(isinstance(value, str | bytes) for value in values.flat)
    return values.dtype.kind in "SUT"


@dataclass(frozen=True)
class _FittedColumns:
    """Checks that the rows given to `predict` are like those that the model was fitted to."""

    count: int
    names: tuple[object, ...] | None
    flat: bool
    """Whether it was fitted to a plain list of numbers."""

    def __call__(self, given: ArrayLike) -> Matrix:
        shapes.same_columns("features", given, self.names)
        features = shapes.numbers("features", given, finite=False)
        if self.count == 1 and features.ndim < 2 and (self.flat or features.shape != (1,)):
            return features[..., None]
        if features.shape[-1:] != (self.count,):
            raise ValueError(
                f"the model was fitted to {self.count} columns, but features has the shape "
                f"{features.shape}"
            )
        return features


def _checking(model: LinearModel, features: ArrayLike) -> LinearModel:
    names, flat = shapes.column_names(features), np.ndim(features) == 1
    return replace(model, make_features=_FittedColumns(len(model.weights), names, flat))


@_checks(ridges.ridge)
def ridge(
    features: ArrayLike, targets: ArrayLike, penalty: float = 0.0, intercept: bool = True
) -> LinearModel:
    x, y = shapes.matrix("features", features), shapes.vector("targets", targets)
    shapes.same_rows(features=x, targets=y)
    return _checking(ridges.ridge(x, y, shapes.number("penalty", penalty), intercept), features)


@_checks(logistic.fit_logistic)
def fit_logistic(features: ArrayLike, labels: ArrayLike, penalty: float = 1.0) -> LinearModel:
    x, y = shapes.matrix("features", features), shapes.chances("labels", labels)
    shapes.same_rows(features=x, labels=y)
    return _checking(logistic.fit_logistic(x, y, _finite_penalty(penalty)), features)


def _finite_penalty(penalty: float) -> float:
    return shapes.number("penalty", penalty, below=np.inf)


@_checks(paths.lasso_path)
def lasso_path(gram: ArrayLike, products: ArrayLike, *, tick: Tick = silent) -> paths.LassoPath:
    square, pulls = shapes.matrix("gram", gram), shapes.vector("products", products)
    if square.shape[0] != square.shape[1]:
        raise ValueError(f"gram must be XᵀX, which is square, but its shape is {square.shape}")
    # Even in single precision, rounding leaves XᵀX far nearer to symmetric than this.
    if np.abs(square - square.T).max() > 1e-4 * np.abs(square).max():
        raise ValueError("gram must be XᵀX, which is symmetric, but this is not")
    shapes.same_rows(gram=square, products=pulls)
    return paths.lasso_path(square, pulls, tick=tick)


@_checks(polynomial.powers)
def powers(x: ArrayLike, degree: int) -> Matrix:
    values = shapes.numbers("x", x, flat=True, finite=False)
    return polynomial.powers(values, shapes.whole("degree", degree))


@_checks(polynomial.evaluate)
def evaluate(coefficients: ArrayLike, x: ArrayLike) -> Matrix:
    terms = shapes.numbers("coefficients", coefficients, _is_column(coefficients), finite=False)
    values = shapes.numbers("x", x, flat=True, finite=False)
    shapes.not_empty("coefficients", terms.T)
    if terms.ndim > 2 and values.ndim > 1:
        batches = zip(terms.shape[-3::-1], values.shape[-2::-1], strict=False)
        if any(1 not in pair and pair[0] != pair[1] for pair in batches):
            raise ValueError(f"coefficients has the shape {terms.shape}, but x has {values.shape}")
    return polynomial.evaluate(terms, values)


def _points(x: ArrayLike, y: ArrayLike) -> tuple[Vector, Vector]:
    """Points to fit a curve to or, with more axes, a row of them for each of several curves."""
    across, up = shapes.numbers("x", x, flat=True), shapes.numbers("y", y, flat=True)
    for name, values in (("x", across), ("y", up)):
        shapes.not_empty(name, shapes.not_empty(name, values).T)
        if values.shape[-1] == 1 < values.size:  # a column, not many curves of one point each
            shapes.one_each(name, values)
    shapes.same_shape(x=across, y=up)
    return across, up


@_checks(polynomial.fit_polynomial)
def fit_polynomial(x: ArrayLike, y: ArrayLike, degree: int, penalty: float = 0.0) -> Vector:
    degree = shapes.whole("degree", degree)
    return polynomial.fit_polynomial(*_points(x, y), degree, _finite_penalty(penalty))


@_checks(degrees.sweep_degrees)
def sweep_degrees(x: ArrayLike, y: ArrayLike, max_degree: int, penalty: float = 0.0) -> Matrix:
    max_degree = shapes.whole("max_degree", max_degree)
    return degrees.sweep_degrees(*_points(x, y), max_degree, _finite_penalty(penalty))


def _rows_and_queries(rows: ArrayLike, queries: ArrayLike) -> tuple[Matrix, Matrix]:
    shapes.same_columns("queries", queries, shapes.column_names(rows))
    known = shapes.not_empty("rows", shapes.numbers("rows", rows))
    asked = np.atleast_1d(shapes.numbers("queries", queries))
    if len(asked) and asked[0].size != known[0].size:
        raise ValueError(
            f"each of rows has {known[0].size} features, but each of queries has {asked[0].size}"
            + "; put a single query in a list" * (asked.shape == known.shape[1:])
        )
    return known, asked


@_checks(neighbours.knn_regress)
def knn_regress(rows: ArrayLike, targets: ArrayLike, queries: ArrayLike, k: int) -> Vector:
    known, asked = _rows_and_queries(rows, queries)
    # With several targets for each row, each gets a mean of its own.
    values = shapes.not_empty("targets", shapes.numbers("targets", targets, _is_column(targets)))
    shapes.same_rows(rows=known, targets=values)
    return neighbours.knn_regress(known, values, asked, shapes.whole("k", k, 1))


@_checks(neighbours.knn_classify)
def knn_classify(rows: ArrayLike, labels: ArrayLike, queries: ArrayLike, k: int) -> NDArray[Any]:
    known, asked = _rows_and_queries(rows, queries)
    classes = shapes.one_each("labels", shapes.array("labels", labels, flat=True))
    shapes.same_rows(rows=known, labels=classes)
    shapes.no_gaps("labels", classes)
    return neighbours.knn_classify(known, classes, asked, shapes.whole("k", k, 1))


def _count(rows: int | Sized, least: int) -> int:
    """How many rows there are, given that number or the rows themselves."""
    if isinstance(rows, Sized) and not isinstance(rows, str) and getattr(rows, "ndim", None) != 0:
        rows = len(rows)
    return shapes.whole("rows", rows, least)


def _generator(rng: np.random.Generator) -> np.random.Generator:
    if not hasattr(rng, "permutation"):
        raise ValueError(f"rng must be a generator such as np.random.default_rng(0), not {rng!r}")
    return rng


@_checks(splits.holdout)
def holdout(
    rows: int | Sized, rng: np.random.Generator, share: float = 0.15
) -> tuple[Indices, ...]:
    count, share = _count(rows, 3), shapes.number("share", share, below=0.5)
    if count <= 2 * splits.held_out(count, share):
        raise ValueError(f"a share of {share:g} leaves none of {count} rows to train on")
    return splits.holdout(count, _generator(rng), share)


@_checks(splits.k_folds)
def k_folds(rows: int | Sized, folds: int, rng: np.random.Generator) -> list[Indices]:
    return splits.k_folds(_count(rows, 0), shapes.whole("folds", folds), _generator(rng))


@_checks(stopping.early_stop)
def early_stop(
    losses: ArrayLike, patience: int, min_delta: float = 0.0, restore: bool = True, smooth: int = 1
) -> stopping.Stopping:
    curve = shapes.vector("losses", losses, finite=False)
    patience = (
        len(curve) + 1 if np.array_equal(patience, np.inf) else shapes.whole("patience", patience)
    )
    min_delta, smooth = shapes.number("min_delta", min_delta), shapes.whole("smooth", smooth, 1)
    return stopping.early_stop(curve, patience, min_delta, restore, smooth)


@_checks(network.dropout_mask)
def dropout_mask(shape: int | Sequence[int], rate: float, rng: np.random.Generator) -> Matrix:
    sizes = tuple(shapes.whole("each size in shape", size) for size in np.ravel(shape))
    return network.dropout_mask(sizes, shapes.number("rate", rate, below=1), _generator(rng))


def _sample(name: str, given: Labelled) -> Sample:
    if isinstance(given, Sample):
        given = given.x, given.y
    if not isinstance(given, tuple | list) or len(given) != 2:
        raise ValueError(f"{name} must be a pair, (features, labels), or a part of moons()")
    x, y = shapes.matrix(f"{name}.x", given[0]), shapes.chances(f"{name}.y", given[1])
    shapes.same_rows(**{f"{name}.x": x, f"{name}.y": y})
    return Sample(x, y)


@_checks(network.train_network)
def train_network(
    train: Labelled,
    validation: Labelled,
    recipe: network.Recipe,
    rng: np.random.Generator,
    *,
    tick: Tick = silent,
) -> network.Training:
    learnt, held = _sample("train", train), _sample("validation", validation)
    if learnt.x.shape[1] != held.x.shape[1]:
        columns = learnt.x.shape[1], held.x.shape[1]
        raise ValueError("train has {} features, but validation has {}".format(*columns))
    if isinstance(train, tuple | list) and isinstance(validation, tuple | list):
        shapes.same_columns("validation", validation[0], shapes.column_names(train[0]))
    recipe = network.Recipe(
        shapes.number("rate", recipe.rate),
        shapes.whole("epochs", recipe.epochs),
        None if recipe.batch is None else shapes.whole("batch", recipe.batch, 1),
        shapes.number("dropout", recipe.dropout, below=1),
        shapes.number("decay", recipe.decay),
        shapes.number("sharpness", recipe.sharpness),
    )
    return network.train_network(learnt, held, recipe, _generator(rng), tick=tick)


@_checks(datasets.sine)
def sine(points: int = 12, noise: float = 0.2, seed: int = 0) -> Dataset:
    points, seed = shapes.whole("points", points), shapes.whole("seed", seed)
    return datasets.sine(points, shapes.number("noise", noise), seed)


@_checks(datasets.moons)
def moons(seed: int = 0) -> Dataset:
    return datasets.moons(shapes.whole("seed", seed))
