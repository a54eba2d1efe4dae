"""Gzip, workbooks, Parquet and other encodings give the plain file's table, or one clear line."""

import gzip
import io
import sys
import tarfile
import zipfile
from datetime import date, datetime, timedelta
from decimal import Decimal
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from regtui.data.reading import source, workbook
from regtui.data.tables import parquet, typed
from regtui.data.tables.read import read_table
from regtui.errors import InputError
from tests.data.same_in_pandas import assert_pandas_agrees, contents
from tests.logs import read_log

FIXTURES = Path(__file__).parents[1] / "fixtures"
TEXT = "day,cost,town\n1970-01-02,1.234,Köln\n1970-01-03,,NA\n1970-01-04,18,Köln\n"
ROWS = [
    ["day", "cost", "town"],
    [date(1970, 1, 2), 1.234, "Köln"],
    [date(1970, 1, 3), None, "NA"],
    [date(1970, 1, 4), 18, "Köln"],
]
EXPECTED = {
    "day": ("date", [1, 2, 3]),
    "cost": ("number", [1.234, None, 18]),
    "town": ("word", ["Köln", "NA", "Köln"]),
}
PREFIXED = {"use_dictionary": False, "column_encoding": {"a": "DELTA_BYTE_ARRAY"}}
COLUMNS = {name: list(cells) for name, *cells in zip(*ROWS, strict=True)}


def xlsx(hidden=(), **sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.active = len(hidden)
    book.save(saved)
    return saved.getvalue()


def as_parquet(columns, **options):
    saved = io.BytesIO()
    pq.write_table(pa.table(columns), saved, **options)
    return saved.getvalue()


def zipped(parts):
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return saved.getvalue()


def with_sheet_changed(book, old, new):
    archive = zipfile.ZipFile(io.BytesIO(book))
    return zipped({name: archive.read(name).replace(old, new) for name in archive.namelist()})


@pytest.fixture
def read(tmp_path):
    def read(content, name="t", **options):
        (tmp_path / name).write_bytes(content)
        assert_pandas_agrees(table := read_table(tmp_path / name, **options))
        return table

    return read


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.csv.gz", gzip.compress(TEXT.encode())),
        ("packed.csv", gzip.compress(TEXT.encode("utf-16"))),
        ("not packed.csv.gz", TEXT.encode()),
        ("t.xlsx", xlsx(Sheet=ROWS)),
        ("really text.xls", TEXT.encode()),
        ("t.parquet", as_parquet(COLUMNS)),
        (
            "prefixes",
            as_parquet(COLUMNS, use_dictionary=False, column_encoding={"town": "DELTA_BYTE_ARRAY"}),
        ),
        ("from pandas", pd.DataFrame(COLUMNS).to_parquet()),
        ("groups", as_parquet(COLUMNS, row_group_size=2, compression="zstd")),
        *((name, (FIXTURES / name).read_bytes()) for name in ("towns.xls", "towns.ods")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_bytes_and_not_the_name_tell_the_format(read, name, content):
    assert contents(read(content, name)) == EXPECTED


def test_a_table_in_the_middle_of_a_sheet_keeps_its_row_numbers(read):
    rows = [[], ["Costs"], [], *ROWS[:3], [], ROWS[3], ["Total", 19.234]]
    table = read(xlsx(Sheet=[[None, None, *row] for row in rows]))
    assert contents(table) == EXPECTED
    assert (table.line_word, table.lines.tolist()) == ("row", [5, 6, 8])


def test_a_sheets_numbers_are_sure_and_its_text_is_read_as_in_a_file(read):
    rows = [
        ["n", "typed", "ticket", "paid", "when"],
        [1.234, "1,5", 17, True, datetime(1970, 1, 2, 12)],
        [5.678, "2,5", "PC 1", False, "1970-01-03"],
        ["#DIV/0!", "?", "PC 2", True, None],
    ]
    assert contents(read(xlsx(Sheet=rows))) == {
        "n": ("number", [1.234, 5.678, None]),
        "typed": ("number", [1.5, 2.5, None]),
        "ticket": ("word", ["17", "PC 1", "PC 2"]),
        "paid": ("word", ["True", "False", "True"]),
        "when": ("date", [1.5, 2, None]),
    }


def test_years_above_a_sheets_columns_are_names(read):
    table = read(xlsx(Sheet=[["town", 2023, 2024], ["Bern", 5, 6], ["Graz", 9, 7]]))
    assert list(contents(table)) == ["town", "2023", "2024"]


def test_the_first_sheet_with_a_table_is_read_and_the_others_are_named(read):
    book = xlsx(["Lists"], Lists=[["a"], [1]], Empty=[], More=[["b"], [2]], Costs=ROWS)
    table = read(book)
    assert contents(table) == EXPECTED
    assert "'Costs'; --sheet picks another: 'Lists', 'Empty', 'More'" in table.notes[0]
    with pytest.raises(InputError, match=r"no column 'b'.*--sheet"):
        table.column("b")
    chosen = read(book, sheet=" more")
    assert (list(contents(chosen)), chosen.flags, chosen.notes) == (["b"], ("--sheet", "More"), ())
    for wanted, cause in {"Empty": "'Empty' is empty", "Cost": "it has 'Lists', 'Empty'"}.items():
        with pytest.raises(InputError, match=cause):
            read(book, sheet=wanted)


def test_each_of_parquets_types_gets_its_kind(read):
    columns = {
        "price": [Decimal("1.234"), None],
        "at": pa.array([datetime(1970, 1, 2), None], pa.timestamp("ms", "Asia/Tokyo")),
        "took": [timedelta(minutes=2), None],
        "paid": [True, None],
        "size": pa.array(["1", None]).dictionary_encode(),
        "typed": ["12%", "?"],
        "none": [None, None],
        "tags": [["a"], []],
        " spaced ": pa.array([0.5, None], pa.float32()),
    }
    table = read(as_parquet(columns))
    assert contents(table) == {
        "price": ("number", [1.234, None]),
        "at": ("date", [1, None]),
        "took": ("number", [120, None]),
        "paid": ("word", ["True", None]),
        "size": ("word", ["1", None]),
        "typed": ("number", [0.12, None]),
        "none": ("number", [None, None]),
        "spaced": ("number", [0.5, None]),
    }
    assert "lists or records: tags" in table.notes[0]


@pytest.mark.parametrize(
    ("index", "names"),
    [([7, 3, 5], ["0"]), (range(4, 7), ["0"]), (pd.Index([7, 3, 5], name="id"), ["0", "id"])],
)
def test_an_index_that_pandas_stored_is_a_column_only_if_it_has_a_name(read, index, names):
    assert list(contents(read(pd.DataFrame({0: [1, 2, 4]}, index).to_parquet()))) == names


def test_without_pyarrow_the_refusal_gives_the_command_that_installs_it(read, monkeypatch):
    content = as_parquet(COLUMNS)
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(InputError, match=r"run: .*python.* -m pip install pyarrow"):
        read(content)


def test_a_cell_that_mentions_a_charset_does_not_decide_the_encoding(read):
    table = read("page,town\ncharset=windows-1252,Köln\nb,Köln\n".encode())
    assert (table.column("town").words, table.notes) == (("Köln",), ())


@pytest.mark.parametrize(("encoding", "named"), [("cp1252", "Windows-1252"), ("utf-16", "UTF-16")])
def test_a_note_names_any_encoding_but_utf8(read, tmp_path, encoding, named):
    assert named in read(TEXT.encode(encoding)).notes[0]
    (tmp_path / "log").write_bytes("epoch,val_loss,où\n0,2,a\n1,1,a\n".encode(encoding))
    assert named in " ".join(read_log(tmp_path / "log").notes)


@pytest.mark.parametrize("encoding", ["cp1251", "shift-jis", "utf-16-le", "utf-32", "utf-8-sig"])
def test_a_named_encoding_is_obeyed(read, encoding):
    table = read("город,n\nОмск,1\nУфа,2\n".encode(encoding), encoding=encoding)
    assert table.column("город").words == ("Омск", "Уфа")
    assert table.flags == ("--encoding", encoding)
    assert (encoding in " ".join(table.notes)) == (encoding != "utf-8-sig")


@pytest.mark.parametrize(
    ("encoding", "cause"),
    [
        ("utf-8", "not text in utf-8: byte 33"),
        *((name, "no known encoding") for name in ("klingon", "", "zip", "rot13", "a\0")),
    ],
)
def test_a_wrong_encoding_is_refused(read, encoding, cause):
    with pytest.raises(InputError, match=cause):
        read(TEXT.encode("cp1252"), encoding=encoding)


def tarred():
    with tarfile.open(fileobj=(saved := io.BytesIO()), mode="w:gz") as archive:
        archive.addfile(tarfile.TarInfo("t.csv"))
    return saved.getvalue()


BOOK, STORED = xlsx(Sheet=ROWS), as_parquet(COLUMNS)
TOWNS_XLS = (FIXTURES / "towns.xls").read_bytes()
BAD = {
    "cut gzip": (gzip.compress(TEXT.encode())[:-9], "damaged or cut short"),
    "empty gzip": (gzip.compress(b""), "is empty"),
    "gzipped workbook": (gzip.compress(BOOK), "unpack it first"),
    "tar": (tarred(), "tar archive"),
    "xz": (b"\xfd7zXZ\0rest", "not with gzip"),
    "zip": (zipped({"t.csv": TEXT}), "zip archive, not a workbook"),
    "cut workbook": (BOOK[:-200], "damaged"),
    "broken sheet": (with_sheet_changed(BOOK, b"</row>", b"<<"), "damaged"),
    "empty workbook": (xlsx(Sheet=[]), "every visible sheet is empty"),
    "cover sheet": (xlsx(Cover=[["Read me"]], Data=[]), "no rows.*--sheet picks another: 'Data'"),
    "cut Parquet": (STORED[:-20], "damaged or cut short"),
    "hollow Parquet": (STORED[:5] + bytes(100) + STORED[105:], "damaged"),
    "encrypted Parquet": (b"PARE" + STORED[4:-4] + b"PARE", "encrypted"),
    "empty Parquet": (as_parquet({"a": pa.array([], pa.int8())}), "no rows"),
    "long Parquet": (as_parquet({"a": np.zeros(1_000_001, bool)}), "1,000,000 rows"),
    "names over short rows": (b"c," * 999 + b"c\n" + b"1,2\n" * 30_000, "20,000,000 cells"),
}


@pytest.mark.parametrize("way", BAD)
def test_a_file_that_cannot_be_read_gets_one_clear_line(read, capfd, way):
    content, cause = BAD[way]
    with pytest.raises(InputError, match=cause) as refusal:
        read(content)
    assert "\n" not in str(refusal.value) and capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("content", "tries"),
    [(STORED, 60), (gzip.compress(TEXT.encode(), mtime=0), 30), (TOWNS_XLS, 6)],
    ids=["Parquet", "gzip", "xls"],
)
def test_a_file_with_damaged_bytes_gives_a_table_or_one_line(tmp_path, capfd, content, tries):
    rng = np.random.default_rng(0)
    for _ in range(tries):
        damaged = np.frombuffer(content, np.uint8).copy()
        damaged[rng.integers(4, len(content), 3)] = rng.integers(0, 256, 3)
        (tmp_path / "t").write_bytes(damaged.tobytes())
        try:
            assert len(read_table(tmp_path / "t"))
        except InputError as refusal:
            assert "\n" not in str(refusal)
    assert capfd.readouterr() == ("", "")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits a process's memory")
@pytest.mark.parametrize("corner", [b"XFD1048576", b"XFD6000"])
def test_a_stray_cell_in_the_far_corner_of_a_sheet_is_refused(read, corner):
    with pytest.raises(InputError, match="stray cell"):
        read(with_sheet_changed(BOOK, b"C4", corner))


@pytest.mark.parametrize(
    ("module", "limit", "content"),
    [
        (source, "MAX_BYTES", gzip.compress(b"a\n" * 50_000)),
        (workbook, "MAX_UNPACKED", xlsx(Sheet=[["a" * 30_000]] * 5)),
        (workbook, "MAX_BYTES", xlsx(Sheet=[["a" * 30_000]] * 5)),
        (typed, "MAX_BYTES", as_parquet({"a": ["a" * 1_000] * 500})),
        (parquet, "MAX_UNPACKED", as_parquet({"a": ["a" * 1_000] * 500}, **PREFIXED)),
    ],
    ids=["gzip", "xlsx parts", "xlsx text", "Parquet text", "Parquet prefixes"],
)
def test_the_limit_on_size_holds_after_unpacking(read, monkeypatch, module, limit, content):
    monkeypatch.setattr(module, limit, 20_000)
    assert len(content) < 20_000
    with pytest.raises(InputError, match="larger than the limit"):
        read(content)


def test_a_table_may_have_far_more_columns_than_rows(read):
    values = np.random.default_rng(0).normal(size=(4, 2_309)).round(6)
    table = read(pd.DataFrame(values).add_prefix("gene").to_csv(index=False).encode())
    np.testing.assert_array_equal(np.transpose([c.values for c in table.columns]), values)
