from dataclasses import replace

import numpy as np
import pytest

from regtui.concepts import table_source
from regtui.concepts.concept import Files, Request
from regtui.controls import Settings
from regtui.data.tables.table import Selection
from regtui.engine.models.polynomial import evaluate, fit_polynomial
from tests.made_tables import table_of

RNG = np.random.default_rng(0)
X = RNG.uniform(1, 3, 100)
Y = np.sin(3 * X) + RNG.normal(0, 0.1, 100)


def request_for(x=X, y=Y, seed=0):
    selection = Selection(table_of(x=x, y=y), "y", ("x",))
    return Request(Settings({"seed": seed}), Files(selection))


def squared_misses(source, degree):
    train, held = source.scaled(source.data.train), source.scaled(source.data.validation)
    return (evaluate(fit_polynomial(train.x, train.y, degree), held.x) - held.y) ** 2


def test_rows_are_split_70_15_15_and_none_is_lost():
    data = table_source.TABLE.load(request_for()).data
    assert [len(data.train), len(data.validation), len(data.test)] == [70, 15, 15]
    assert sorted((data.train + data.validation + data.test).x) == sorted(X)


@pytest.mark.parametrize("unit", [1e-300, 1e-6, 100, 1e6, 1e300])
def test_degree_nine_gives_the_same_fit_in_any_unit(unit):
    plain, other = (table_source.TABLE.load(request_for(x)) for x in (X, (X + 50) * unit))
    assert squared_misses(other, 9).mean() == pytest.approx(
        squared_misses(plain, 9).mean(), rel=1e-7
    )


def test_the_sealed_rows_move_neither_axes_nor_scale():
    before = table_source.TABLE.load(request_for())
    sealed = np.isin(X, before.data.test.x)
    after = table_source.TABLE.load(request_for(X + 90 * sealed, Y - 90 * sealed))
    assert (after.x_axis, after.y_axis) == (before.x_axis, before.y_axis)
    assert after.scale(X).tolist() == before.scale(X).tolist()


@pytest.mark.parametrize("x", [np.append(X[1:], 1e29), np.full(100, 4.0)])
def test_a_wild_or_constant_feature_gives_finite_errors(x):
    for seed in range(12):
        assert np.isfinite(
            squared_misses(table_source.TABLE.load(request_for(x, seed=seed)), 15)
        ).all()


def test_every_row_comes_scaled_to_plus_or_minus_one():
    source = table_source.whole_table(request_for())
    rows = source.scaled(source.data.train)
    assert (len(rows), rows.x.min(), rows.x.max()) == pytest.approx((100, -1, 1))


def test_dropped_rows_are_counted_in_one_short_note():
    source = table_source.TABLE.load(request_for(np.append(X[2:], [np.nan, np.nan])))
    assert [figure.value for figure in source.figures] == [98, "shuffled"]
    assert source.notes == ["Dropped 2 incomplete rows. More under v."]
    assert "x is missing in 2" in source.views[0].paragraphs[1]


def test_the_about_view_holds_the_notes_of_reader_and_preparation():
    table = replace(table_of(serial=range(100), x=X, y=Y), notes=("Skipped a title row.",))
    request = Request(Settings({}), Files(Selection(table, "y")))
    assert table_source.about_table(request.table, table_source.prepared(request)).paragraphs == [
        "made.csv: 100 rows used, to predict y from x.",
        "Left out (an identifier): serial.",
        "Skipped a title row.",
        "Rows are split at random. --group or --time names a column to split by.",
    ]


def test_a_test_table_is_not_used_and_a_note_says_so():
    selection = Selection(table_of(x=X, y=Y), "y", ("x",), test=table_of(x=X, y=Y))
    source = table_source.TABLE.load(Request(Settings({"seed": 0}), Files(selection)))
    assert source.notes == ["This tab does not use --test: it holds out rows of its own."]
