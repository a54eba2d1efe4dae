"""scikit-learn's train_test_split, stratified and repeatable."""

import numpy as np

from regtui.engine.arrays import Indices
from regtui.engine.rows import Sample
from regtui.practice.judging import (
    Function,
    fixed,
    numbers,
    parts,
    places_in,
    require,
    require_each_row_once,
    same,
)
from regtui.practice.scenery import split_tiles
from regtui.scene import View


def _cases(rows: int, rng: np.random.Generator) -> Sample:
    return Sample(rng.normal(size=(rows, 2)), (rng.permutation(rows) % 10 == 0).astype(float))


def _split(function: Function, cases: Sample) -> dict[str, Indices]:
    names = ("X_train", "X_test", "y_train", "y_test")
    x_train, x_test, *labels = parts(function(cases.x, cases.y), *names)
    require(
        np.ndim(x_test) != 1,
        f"Your second array holds labels. The order is {', '.join(names)}.",
    )
    split = {
        "train": places_in(cases.x, x_train, "X_train"),
        "test": places_in(cases.x, x_test, "X_test"),
    }
    for rows, given, name in zip(split.values(), labels, names[2:], strict=True):
        require(
            same(numbers(given, name), cases.y[rows]),
            f"The labels in {name} no longer go with their rows. Split X and y in one call.",
        )
    return split


def check(function: Function, rng: np.random.Generator) -> str:
    fresh = (_cases(40 * int(size), rng) for size in rng.integers(5, 20, 8))
    for cases in (_cases(200, fixed()), *fresh):
        split, rows = _split(function, cases), len(cases)
        require_each_row_once(rows, split)
        test = split["test"]
        require(
            len(test) == rows // 4,
            f"Your test has {len(test)} of the {rows} rows, but a quarter is {rows // 4}.",
        )
        require(
            cases.y[test].sum() == rows // 40,
            f"Your test got {cases.y[test].sum():g} of the {rows // 10} rare rows, and its fair "
            f"share is {rows // 40}. Stratify by y.",
        )
        require(
            same(test, _split(function, cases)["test"]),
            "A second call gave another split, so no score can be repeated. Set random_state.",
        )
    return "Both sides have the same share of the rare class, and the split is the same every time."


def chart(function: Function) -> View:
    cases = _cases(200, np.random.default_rng(2))
    split = _split(function, cases)
    lines = {}
    for name, label in (("rare", 1), ("common", 0)):
        shown = np.flatnonzero(cases.y == label)[:20]
        lines[name] = {part: np.flatnonzero(np.isin(shown, rows)) for part, rows in split.items()}
    return split_tiles("20 rows of each class", 20, lines)
