import numpy as np
import pytest

from regtui.data.tables.preparation import prepare, prepare_curve, usable_features, usable_targets
from regtui.data.tables.table import Selection
from regtui.engine.models.scaling import standardiser
from regtui.errors import InputError
from tests.made_tables import table_of

ROWS = 80
X = np.random.default_rng(0).normal(size=ROWS)


def gaps(values, rows):
    return np.where(np.isin(np.arange(ROWS), rows), np.nan, values)


TABLE = table_of(
    serial=np.arange(ROWS),
    size=gaps(X, [3, 4]),
    port=["Cork", "Hull", "Oslo", "Cork"] * 20,
    sex=["f", "m"] * 40,
    deck=gaps(X, range(10, ROWS)),
    ship=np.ones(ROWS),
    street=[f"road {i % 35}" for i in range(ROWS)],
    fare=gaps(3 * X, [4, 5]),
)


def test_useless_columns_go_before_incomplete_rows_are_dropped():
    data = prepare(Selection(TABLE, "fare"))
    assert (len(data), data.dropped) == (77, 3)
    assert set(data.left_out) == {"serial", "deck", "ship", "street"}
    assert data.notes == (
        "Dropped 3 of 80 rows as incomplete: fare is missing in 2, size is missing in 2.",
        "Left out (an identifier): serial.",
        "Left out (mostly empty): deck.",
        "Left out (constant): ship.",
        "Left out (text with over 30 values): street.",
    )


def test_categories_are_one_hot_and_remember_their_column():
    data = prepare(Selection(TABLE, "fare"))
    assert data.names == ("size", "port=Cork", "port=Hull", "port=Oslo", "sex=m")
    assert data.sources == ("size", "port", "port", "port", "sex")
    assert data.features[1].tolist() == [X[1], 0, 1, 0, 1]


def test_a_named_identifier_is_kept():
    assert prepare(Selection(TABLE, "fare", ("serial",))).names == ("serial",)


def test_numbered_classes_keep_their_numbers():
    data = prepare(Selection(table_of(x=X, grade=[7, 3] * 40), "grade"))
    assert (data.classes, data.targets[:2].tolist()) == (("3", "7"), [7, 3])


def test_a_class_that_only_dropped_rows_held_is_no_class():
    table = table_of(x=gaps(X, [0]), kind=["rare", "b", "a"] + ["a"] * 77)
    data = prepare(Selection(table, "kind"))
    assert (data.classes, data.targets[:2].tolist()) == (("b", "a"), [0, 1])


@pytest.mark.parametrize(
    ("selection", "cause"),
    [
        (Selection(TABLE, "ship"), "ship is constant, 1 in every row"),
        (Selection(table_of(x=[1, 5, 2], y=[1, 2, 3]), "y"), "too few rows: 3 complete"),
        (Selection(TABLE, "fare", ("size", "FARE")), "fare is the target"),
        (Selection(TABLE, "fare", ("ship",)), "no usable feature: ship is constant"),
        (Selection(table_of(y=X), "y"), "the target is its only column"),
        (Selection(table_of(x=X, y=[f"n{i}" for i in range(ROWS)]), "y"), "too many to be classes"),
    ],
)
def test_a_table_with_nothing_to_learn_is_refused_with_the_cause(selection, cause):
    with pytest.raises(InputError, match=cause):
        prepare(selection)


@pytest.mark.parametrize(("target", "feature"), [("port", "size"), ("fare", "port")])
def test_a_curve_refuses_words(target, feature):
    with pytest.raises(InputError, match="port holds words, such as 'Cork'"):
        prepare_curve(Selection(TABLE, target, (feature,)))


def test_extreme_magnitudes_can_be_squared_and_standardised():
    specks = np.append(X[1:] * 1e-200, 1.0)
    data = prepare(Selection(table_of(a=X * 1e-310, b=specks, y=X * 1e307), "y"))
    assert np.isfinite(np.var(data.targets))
    assert np.isfinite(standardiser(data.features[:-1])(data.features) ** 2).all()
    assert "y is measured here in units of 1e307." in data.notes


def test_the_picker_offers_only_columns_that_work():
    assert usable_targets(TABLE) == ["serial", "size", "port", "sex", "deck", "street", "fare"]
    assert usable_features(TABLE, "fare") == ["serial", "size", "deck"]


@pytest.mark.parametrize(
    ("rows", "columns", "words", "cause"),
    [(300, 400, 30, "12,000 columns, past"), (70_000, 10, 30, "20,000,000 cells")],
)
def test_words_that_would_make_too_large_a_matrix_are_refused(rows, columns, words, cause):
    cells = np.char.add("w", (np.arange(rows) % words).astype(str))
    table = table_of(y=np.sin(np.arange(rows)), **{f"x{k}": cells for k in range(columns)})
    with pytest.raises(InputError, match=cause):
        prepare(Selection(table, "y"))
