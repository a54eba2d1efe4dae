"""Whatever the bytes, a reader gives sound data or one clear line.

For a longer run: REGTUI_FUZZ_EXAMPLES=20000 pytest tests/data/test_fuzz.py
"""

import csv
import io
import json
import os
from functools import partial

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from regtui.concepts.concept import Files
from regtui.data.logs.read import read_logs
from regtui.data.tables.read import read_table
from regtui.errors import InputError
from regtui.session import Session
from tests.data.same_in_pandas import assert_pandas_agrees

fuzz = settings(
    max_examples=int(os.environ.get("REGTUI_FUZZ_EXAMPLES", "100")),
    derandomize=True,
    deadline=None,
    database=None,
)

NAMES = ["epoch", "step", "loss", "train_loss", "val_loss", "val_acc", "eval_loss", "Value", "run"]
ODD = [
    *("", " ", "NA", "nan", "inf", "-inf", "1e999", "1e-320", "1e59", "-0", "1,5", "1.234", "(1)"),
    *(
        "5%",
        "$",
        ".",
        ",",
        '"',
        "'",
        "\\",
        "\n",
        "#",
        "# ",
        "Total",
        "sep=;",
        "\x1b[2J",
        "[/",
        "é",
        "٣",
    ),
    *("01/02/2024", "13/02/2024", "0001-01-01T00:00+05:00", "31 Dec 9999 23:59-05", "1e5%", "²"),
]
names = st.lists(st.sampled_from([*NAMES, "", "metrics/mAP50-95(B)", "train/box_loss"]), max_size=4)
numbers = st.one_of(st.integers(0, 9), st.floats(-2, 2), st.floats())
cells = st.one_of(numbers.map(str), st.sampled_from(ODD), st.text(max_size=3))


@st.composite
def delimited(draw):
    header = draw(st.permutations([*draw(names), "val_loss"]))
    cell = draw(st.sampled_from([cells, numbers.map(str), st.integers(0, 9).map(str)]))
    row = st.lists(cell, min_size=len(header), max_size=len(header))
    rows = [header, *draw(st.lists(row, max_size=12))]
    text = "\n".join(map(draw(st.sampled_from(",;\t ")).join, rows))
    at = draw(st.integers(0, len(text)))
    return (text[:at] + draw(st.sampled_from(["", "", *ODD])) + text[at:]).encode()


values = st.one_of(numbers, numbers, st.none(), st.sampled_from(ODD), st.just([]), st.just({}))
keys = st.sampled_from([*NAMES, "log_history", "history", ""])
documents = st.one_of(
    st.dictionaries(keys, st.one_of(st.lists(numbers), st.lists(values), values)),
    st.lists(st.dictionaries(keys, values)),
    st.lists(
        st.fixed_dictionaries(
            {"step": st.integers(0, 9)}, optional=dict.fromkeys(NAMES[2:], numbers)
        )
    ),
)
contents = st.one_of(delimited(), documents.map(json.dumps).map(str.encode), st.binary())


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz") / "f.csv"


def attempt(reader, path, content):
    path.write_bytes(content)
    try:
        return reader(path)
    except InputError as refusal:
        assert str(refusal).startswith(path.name) and "\n" not in str(refusal)
        return None


@fuzz
@given(st.one_of(delimited(), st.binary()), st.sampled_from([".csv", ".txt"]), st.booleans())
def test_any_bytes_give_a_sound_table_or_one_line(path, content, suffix, no_header):
    reader = partial(read_table, no_header=no_header)
    if (table := attempt(reader, path.with_suffix(suffix), content)) is None:
        return
    compile(table.pandas_code, "pandas code", "exec")
    assert len(table) and (np.diff(table.lines) > 0).all()
    assert len({column.name for column in table.columns}) == len(table.columns) > 0
    for column in table.columns:
        assert column.name and len(column.values) == len(table)
        assert not np.isinf(column.values).any()
        if column.kind == "word":
            assert set(column.values[~np.isnan(column.values)]) == set(range(len(column.words)))


@fuzz
@given(contents, st.integers(0, 3), st.sampled_from([1, 3]), st.sampled_from(["on", "off"]))
def test_any_bytes_give_a_log_that_the_tab_can_show_or_one_line(
    path, content, patience, smooth, restore
):
    if (logs := attempt(lambda file: read_logs([file]), path, content)) is None:
        return
    session = Session(files=Files(log=logs))
    for metric in logs.default.metrics:
        assert (np.diff(metric.validation.positions) >= 0).all()
        chosen = {"patience": patience, "smooth": smooth, "restore": restore}
        session.start("stop", {"scenario": "log", "metric": metric.name, **chosen})
        scene = session.scene()
        json.dumps(scene.values, allow_nan=False)
        assert len(scene.verdict.text) <= 220
        for view in scene.views:
            for axis in (getattr(view, side) for side in "xy" if hasattr(view, side)):
                assert -np.inf < axis.low < axis.high < np.inf


@fuzz
@given(
    st.lists(
        st.tuples(st.floats(-1e9, 1e9), st.text("abé€ ,;'\"\n", max_size=6), st.integers(-99, 99)),
        min_size=3,
        max_size=12,
    ),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_what_a_spreadsheet_writes_is_read_back_or_refused(path, rows, delimiter, encoding):
    assume(encoding != "cp1252" or "é€€" not in str(rows))  # those bytes are also sound UTF-8
    text, mark = io.StringIO(), "," if delimiter == ";" else "."
    cells = [(f"{x:.4f}".replace(".", mark), f"w{word}w", n) for x, word, n in rows]
    csv.writer(text, delimiter=delimiter).writerows([("x", "word", "n"), *cells])
    if (table := attempt(read_table, path, text.getvalue().encode(encoding))) is None:
        return
    assert [column.name for column in table.columns] == ["x", "word", "n"]
    assert table.column("x").values.tolist() == [float(f"{x:.4f}") for x, _, _ in rows]
    assert table.column("n").values.tolist() == [n for _, _, n in rows]
    assert_pandas_agrees(table)
    word = table.column("word")
    read_back = [word.words[int(place)].split() for place in word.values]
    assert read_back == [cell.split() for _, cell, _ in cells]
