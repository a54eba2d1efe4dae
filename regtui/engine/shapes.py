"""From what a caller hands over, such as a list or a DataFrame, to arrays of the right shape.

numpy stretches arrays to fit each other, so a wrong shape often gives a wrong number and no error.
Each function here raises a ValueError instead, which names the argument.
"""

import math
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from regtui.engine.arrays import Matrix, Vector


def array(name: str, given: ArrayLike, flat: bool = False) -> NDArray[Any]:
    """Any values. With `flat`, a DataFrame must have one column, and stands for that column."""
    try:
        values = np.asarray(given)
    except ValueError:
        raise ValueError(f"the rows of {name} are not all of one length") from None
    if values.dtype == object and not values.ndim:
        raise ValueError(f"{name} must be a list, array or table, not {type(given).__name__}")
    if flat and column_names(given) is not None:
        if values.shape[1] != 1:
            raise ValueError(f"{name} must be one column, but it has {values.shape[1]}")
        return values[:, 0]
    return values


def column_names(given: object) -> tuple[object, ...] | None:
    """Those of a DataFrame. Anything else has none."""
    names = getattr(given, "columns", None)
    return None if names is None else tuple(names)


def numbers(name: str, given: ArrayLike, flat: bool = False, finite: bool = True) -> Matrix:
    """Numbers of any shape. Unless they need not be `finite`, none may be missing."""
    values = array(name, given, flat)
    try:
        if values.dtype.kind not in "biufO":
            raise TypeError
        floats = np.asarray(values, float)
    except (TypeError, ValueError):
        odd = next((v for v in values.ravel().tolist() if not isinstance(v, Real)), values.dtype)
        raise ValueError(f"{name} must hold numbers, but it holds {odd!r}") from None
    if finite and not np.isfinite(floats).all():
        raise ValueError(f"{name} holds a missing or infinite value; drop or fill it first")
    return floats


def no_gaps(name: str, labels: NDArray[Any]) -> NDArray[Any]:
    """Labels of any kind, of which none is missing."""
    try:
        missing = (labels != labels).any() or (labels.dtype == object and None in labels.flat)
    except TypeError:  # pandas' NA cannot say whether it equals itself
        missing = True
    if missing:
        raise ValueError(f"{name} holds a missing value; drop that row first")
    return labels


def one_each(name: str, values: NDArray[Any]) -> NDArray[Any]:
    """One value for each row, and at least one row."""
    if values.ndim != 1:
        hint = "; ravel() flattens it" if values.ndim == 2 and 1 in values.shape else ""
        raise ValueError(
            f"{name} must have one value for each row, but its shape is {values.shape}{hint}"
        )
    return not_empty(name, values)


def not_empty(name: str, values: NDArray[Any]) -> NDArray[Any]:
    if not values.ndim:
        raise ValueError(f"{name} must have a row for each case, but it is a single value")
    if not len(values):
        raise ValueError(f"{name} is empty")
    return values


def vector(name: str, given: ArrayLike, finite: bool = True) -> Vector:
    return one_each(name, numbers(name, given, flat=True, finite=finite))


def matrix(name: str, given: ArrayLike) -> Matrix:
    """A row of features for each case. A plain list of numbers is one feature."""
    values = not_empty(name, numbers(name, given))
    if values.ndim > 2:
        raise ValueError(f"{name} must be rows and columns, but its shape is {values.shape}")
    return values[:, None] if values.ndim == 1 else values


def chances(name: str, given: ArrayLike) -> Vector:
    """Labels of two classes: 0 or 1 or, for a label that is unsure, the chance of 1."""
    labels = one_each(name, array(name, given, flat=True))
    if any(isinstance(label, str) for label in labels[:1].tolist()):
        raise ValueError(f"{name} must be 0 or 1, not words; try {name} == {str(labels[0])!r}")
    values = numbers(name, labels)
    if values.min() < 0 or values.max() > 1:
        raise ValueError(
            f"{name} must be two classes, 0 and 1, but it has {len(np.unique(values))} different "
            f"values, from {values.min():g} to {values.max():g}"
        )
    return values


def same_rows(**parts: NDArray[Any]) -> None:
    (first, one), (second, other) = parts.items()
    if len(one) != len(other):
        raise ValueError(f"{first} has {len(one)} rows, but {second} has {len(other)}")


def same_shape(**parts: NDArray[Any]) -> None:
    (first, one), (second, other) = parts.items()
    if one.ndim == other.ndim == 1:
        same_rows(**parts)
    if one.shape != other.shape:
        hint = "; ravel() flattens them" if one.size == other.size else ""
        raise ValueError(f"{first} has the shape {one.shape}, but {second} has {other.shape}{hint}")


def same_columns(name: str, given: object, fitted: tuple[object, ...] | None) -> None:
    """Columns count by their place, so the same names in another order would be misread."""
    names = column_names(given)
    if names and fitted and names != fitted and set(names) == set(fitted):
        raise ValueError(f"{name} has its columns in another order than {list(fitted)}")


def number(name: str, given: object, least: float = 0, below: float | None = None) -> float:
    """One number, from `least` up to but not including `below`."""
    value = _single(given)
    if (
        not isinstance(value, Real)
        or not float(value) >= least
        or (below and float(value) >= below)
    ):
        limits = f"at least {least:g}" + (f" and below {below:g}" if below else "")
        raise ValueError(f"{name} must be a number, {limits}, not {_shown(given)}")
    return float(value)


def whole(name: str, given: object, least: int = 0) -> int:
    value = _single(given)
    if isinstance(value, Real) and least <= float(value) < math.inf and float(value).is_integer():
        return int(value) if isinstance(value, int) else int(float(value))
    raise ValueError(f"{name} must be a whole number, at least {least}, not {_shown(given)}")


def _single(given: object) -> object:
    """One of numpy's numbers as one of Python's."""
    return given.item() if isinstance(given, np.ndarray | np.generic) and given.size == 1 else given


def _shown(given: object) -> str:
    return repr(given) if given is None or np.isscalar(given) else f"a {type(given).__name__}"
