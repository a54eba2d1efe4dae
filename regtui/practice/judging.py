"""What the exercises' checks share: reading a student's answer, and naming the slip in it."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from regtui.engine.arrays import Indices, Matrix
from regtui.spelling import counted, decimal, shortened

Function = Callable[..., Any]
Slips = Mapping[str, ArrayLike]
"""For each sentence about a mistake, the answer that the mistake leads to."""


class Mistake(Exception):
    """What the student's code did wrong, as a sentence for them."""


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Mistake(otherwise)


def fixed() -> np.random.Generator:
    """The source of a check's first case, and of its chart."""
    return np.random.default_rng(0)


def same(got: ArrayLike, wanted: ArrayLike, tolerance: float = 1e-5) -> bool:
    return np.shape(got) == np.shape(wanted) and np.allclose(got, wanted, tolerance, 1e-8)


def expect(
    got: ArrayLike, right: ArrayLike, slips: Slips, otherwise: str, tolerance: float = 1e-5
) -> None:
    if not same(got, right, tolerance):
        known = (why for why, answer in slips.items() if same(got, answer, tolerance))
        raise Mistake(next(known, otherwise))


def shown(values: ArrayLike) -> str:
    """A number, or the first few of them."""
    flat = np.ravel(values)
    text = ", ".join(decimal(float(value), 3) for value in flat[:6]) + ", ..." * (len(flat) > 6)
    return f"[{text}]" if np.ndim(values) else text


def contrast(right: float, got: float) -> str:
    """The right number and the student's, with enough digits to tell them apart."""
    digits = next((d for d in range(3, 9) if decimal(right, d) != decimal(got, d)), 9)
    return f"{decimal(right + 0.0, digits)}, not {decimal(got + 0.0, digits)}"


def first_difference(got: ArrayLike, right: ArrayLike) -> str:
    """As `contrast`, for the first of several numbers that is wrong."""
    place = int(np.argmin(np.isclose(got, right, 1e-5)))
    return contrast(np.ravel(right)[place], np.ravel(got)[place])


def numbers(value: object, what: str, shape: tuple[int, ...] | None = None) -> Matrix:
    """The answer as an array. A column may stand for a row, or a list of one for a number."""
    require(value is not None, f"Your function gave None for {what}. Is a return missing?")
    require(not callable(value), f"For {what}, you gave a function. Call it, with brackets: ().")
    try:
        array = np.array(list(value) if isinstance(value, Iterator | set) else value)
        require(array.dtype.kind in "biuf", f"For {what}, you gave {_described(value)}.")
    except (TypeError, ValueError):
        raise Mistake(f"For {what}, you gave {_described(value)}.") from None
    if shape is not None and array.shape != shape:
        fits = len(shape) < 2 and array.squeeze().shape == shape
        require(fits, f"For {what}, you gave {_size(array.shape)} in place of {_size(shape)}.")
        array = array.reshape(shape)
    require(
        np.isfinite(array).all(),
        f"For {what}, you gave nan or inf, as from 1 / 0 or an empty list.",
    )
    return array.astype(float)


def number(value: object, what: str) -> float:
    return float(numbers(value, what, ()))


def parts(value: object, *names: str) -> list[Any]:
    """The several things that a function returned."""
    several = isinstance(value, tuple | list) or (isinstance(value, np.ndarray) and value.ndim)
    found = list(value) if several else []  # type: ignore[call-overload]
    require(len(found) == len(names), f"Return {len(names)} things: {', '.join(names)}.")
    return found


def row_numbers(value: object, rows: int, what: str) -> Indices:
    """Some of the rows, given by their numbers or as a True or False for each."""
    found = numbers(value, what)
    if found.shape == (rows,) and np.asarray(value).dtype == bool:
        return np.flatnonzero(found)
    require(found.size, f"There is no row in {what}.")
    require(
        found.ndim == 1,
        f"For {what}, you gave {_size(found.shape)} in place of a list. np.where gives a tuple, so "
        "take its [0].",
    )
    odd = found[~np.isin(found, np.arange(rows))][:1]
    require(
        not odd.size, f"You put {shown(odd)} in {what}, but row numbers run from 0 to {rows - 1}."
    )
    return found.astype(np.intp)


def row_sets(value: object, rows: int, *names: str) -> dict[str, Indices]:
    """The sets of rows that a split returned, by name."""
    named = zip(names, parts(value, *names), strict=True)
    return {name: row_numbers(part, rows, name) for name, part in named}


def require_each_row_once(rows: int, sets: Mapping[str, Indices]) -> None:
    counts = np.array([np.bincount(members, minlength=rows) for members in sets.values()])
    for name, count in zip(sets, counts, strict=True):
        require(count.max() == 1, f"Row {count.argmax()} is in {name} more than once.")
    total = counts.sum(axis=0)
    row = int(total.argmax())
    homes = " and ".join(name for name, count in zip(sets, counts, strict=True) if count[row])
    require(total[row] == 1, f"Row {row} is in {homes}. A row that trains a model cannot judge it.")
    lost = counted(int((total == 0).sum()), "row")
    require(total.all(), f"You left {lost} out, such as row {total.argmin()}. Use every row.")


def places_in(table: Matrix, rows: object, what: str) -> Indices:
    """Which of the table's rows these are. Its first column must tell them all apart."""
    found = numbers(rows, what)
    shaped = found.ndim == table.ndim and found.shape[1:] == table.shape[1:] and len(found)
    require(shaped, f"For {what}, you gave {_size(found.shape)} in place of some whole rows.")
    keys, wanted = (array.reshape(len(array), -1)[:, 0] for array in (table, found))
    places: Indices = np.abs(wanted[:, None] - keys).argmin(axis=1)
    require(same(found, table[places]), f"Some rows of {what} are not among those that you got.")
    return places


def _size(shape: tuple[int, ...]) -> str:
    if len(shape) > 1:
        return f"an array of shape {shape}"
    return counted(shape[0], "number") if shape else "one number"


def _described(value: object) -> str:
    return f"{shortened(' '.join(repr(value).split()), 40)}, but it takes numbers"
