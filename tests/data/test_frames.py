"""A DataFrame or a mapping gives the table that its file would."""

import subprocess
import sys
from datetime import date
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

from regtui.data.tables.frames import as_table
from regtui.errors import InputError
from regtui.examples import ORDERS

NAN = np.nan
DAYS = ["1970-01-02", None, "1970-01-04"]


def contents(table):
    return {
        column.name: (
            column.kind,
            [
                None if np.isnan(value) else column.words[int(value)] if column.words else value
                for value in column.values.tolist()
            ],
        )
        for column in table.columns
    }


def test_a_path_a_frame_and_a_mapping_give_the_same_table():
    frame = pd.read_csv(ORDERS)
    expected = contents(as_table(str(ORDERS)))
    for source in (
        ORDERS,
        frame,
        frame.to_dict("list"),
        dict(frame.items()),
        frame.convert_dtypes(),
    ):
        assert contents(as_table(source)) == expected
    assert as_table(ORDERS).pandas_code and not as_table(frame).pandas_code


@pytest.mark.parametrize(
    ("values", "kind", "expected"),
    [
        ([1, None, 3], "number", [1, None, 3]),
        ((1.234, pd.NA, Decimal(3)), "number", [1.234, None, 3]),
        (range(3), "number", [0, 1, 2]),
        (np.array([0.5, NAN, 3], np.float32), "number", [0.5, None, 3]),
        (np.ma.array([1, 2, 3], mask=[0, 1, 0]), "number", [1, None, 3]),
        (pd.array([1, None, 3], dtype="Int64"), "number", [1, None, 3]),
        (pd.Series(["$1,200.50", "?", "3"]), "number", [1200.5, None, 3]),
        (pd.to_timedelta([60, None, 3], unit="s"), "number", [60, None, 3]),
        (np.array([True, False, True]), "word", ["True", "False", "True"]),
        (pd.array([True, None, False]), "word", ["True", None, "False"]),
        (pd.Categorical([10, None, 30]), "word", ["10", None, "30"]),
        (pd.Series(["NA", NAN, " b"]), "word", ["NA", None, "b"]),
        ([b"a", None, "b\0"], "word", ["a", None, "b\ufffd"]),
        ([10**18, 10**18 + 1, None], "word", [str(10**18), str(10**18 + 1), None]),
        (np.array([10**18, 10**18 + 1]), "word", [str(10**18), str(10**18 + 1)]),
        (pd.array([10**18, 10**18 + 1, None]), "word", [str(10**18), str(10**18 + 1), None]),
        (DAYS, "date", [1, None, 3]),
        (pd.to_datetime(DAYS), "date", [1, None, 3]),
        (pd.to_datetime(DAYS).tz_localize("Etc/GMT-6"), "date", [0.75, None, 2.75]),
        (np.array(DAYS, "datetime64[D]"), "date", [1, None, 3]),
        ([date(1970, 1, 2), pd.NaT, pd.Timestamp("1970-01-04")], "date", [1, None, 3]),
        (pd.PeriodIndex(DAYS, freq="D"), "date", [1, None, 3]),
    ],
)
def test_each_type_gets_its_kind_and_its_gaps(values, kind, expected):
    assert contents(as_table({"x": values})) == {"x": (kind, expected)}


def test_a_polars_frame_is_read_too():
    polars = pytest.importorskip("polars")
    frame = polars.DataFrame({"n": [1, None], "day": [date(1970, 1, 2), None], "w": ["a", None]})
    assert contents(as_table(frame)) == {
        "n": ("number", [1, None]),
        "day": ("date", [1, None]),
        "w": ("word", ["a", None]),
    }


def test_names_become_distinct_text_and_a_named_index_is_a_column():
    frame = pd.DataFrame([[1, 2, 3, 4]], columns=[0, "a", " a", ("b", "c")])
    assert list(contents(as_table(frame))) == ["0", "a", "a.2", "b c"]
    assert list(contents(as_table(frame.set_index("a")))) == ["a", "0", "a.2", "b c"]
    assert list(contents(as_table({"Unnamed: 0": [0], "a": [1]}))) == ["a"]


def test_infinity_is_in_doubt_as_it_is_in_a_file():
    with pytest.raises(InputError, match=r"row 1 has 'inf' in column 'x'"):
        as_table({"x": np.array([1, np.inf, 2])}).column("x")


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ({"a": [1, 2], "b": [1]}, "'b' has 1 values, but 'a' has 2"),
        ({"a": 3}, "must be a list or an array, not int"),
        ({"a": "text"}, "must be a list or an array, not str"),
        ({"a": np.zeros((3, 2))}, r"shape \(3, 2\)"),
        ({}, "no columns"),
        (pd.DataFrame({"a": []}), "no rows"),
        (np.zeros((3, 2)), "a path, a DataFrame or a mapping"),
        ({"a": range(1_000_001)}, "1,000,000 rows"),
        (dict.fromkeys(range(10_001), (1,)), "10,000 columns"),
        (dict.fromkeys(range(100), range(1_000_000)), "20,000,000 cells"),
        ("absent.csv", "does not exist"),
    ],
    ids=range(11),
)
def test_what_is_no_table_is_refused_with_the_cause(source, cause):
    with pytest.raises(InputError, match=cause):
        as_table(source)


def test_a_mapping_is_read_without_pandas():
    script = (
        "import sys; from regtui.data.tables.frames import as_table;"
        "as_table({'a': [1, None]}); assert 'pandas' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
