"""Tables as people save them give the clean file's result, or a line that names the cause."""

import os
import subprocess
import sys
from datetime import date

import numpy as np
import pytest

from regtui.data.reading import grid
from regtui.data.tables.read import read_table
from regtui.errors import InputError
from regtui.examples import ORDERS
from tests.data.same_in_pandas import assert_pandas_agrees

HEADER = ["day", "coût", "town", "n"]
ROWS = [
    ["2024-01-13", "1234.5", "Orléans", "3"],
    ["2024-02-01", "-0.25", "Bern", "1200"],
    ["2024-03-02", "18", "Orléans", "7"],
    ["2024-12-31", "", "Köln", "-4"],
]
DAYS = [date(2024, 1, 13), date(2024, 2, 1), date(2024, 3, 2), date(2024, 12, 31)]


def saved(delimiter=",", end="\n", header=HEADER, **columns):
    rows = [
        [columns[name][k] if name in columns else row[j] for j, name in enumerate(HEADER)]
        for k, row in enumerate(ROWS)
    ]
    return "".join(delimiter.join(row) + end for row in [header, *rows])


def dated(pattern):
    return saved("\t", day=[day.strftime(pattern) for day in DAYS])


def costing(delimiter, *cells, **others):
    return saved(delimiter, **{"coût": [*cells, ""]}, **others)


CLEAN = saved()
LINES = CLEAN.splitlines(keepends=True)
SAME = {
    "clean": CLEAN,
    "semicolons": saved(";"),
    "tabs": saved("\t"),
    "bars": saved("|"),
    "padding": saved(" , "),
    "crlf": saved(end="\r\n"),
    "cr cr lf": saved(end="\r\r\n"),
    "cr alone": saved(end="\r"),
    "no last line feed": CLEAN.rstrip(),
    "trailing separators": saved(end=",\n"),
    "trailing separators under the header": LINES[0] + "".join(x[:-1] + ",\n" for x in LINES[1:]),
    "a last row of bare separators": CLEAN + ",,,\n",
    "empty rows": "\n\n" + saved(end="\n\n  \n"),
    "a title": "Orders of 2024\n\n" + CLEAN,
    "a title with a comma": "Orders, as exported\n" + CLEAN,
    "a padded title": "Orders;;;\n;;;\n" + saved(";"),
    "a block of facts": "Shop:,North\nExported:,2025-01-01\n\n" + CLEAN,
    "comments": "# made by hand\n" + "".join(LINES[:2]) + "# checked\n" + "".join(LINES[2:]),
    "a row of units": LINES[0] + ",EUR,,pieces\n" + "".join(LINES[1:]),
    "a repeated header": "".join([*LINES[:3], LINES[0], *LINES[3:]]),
    "a row of totals": CLEAN + "Total,1252.25,,1206\n",
    "a footer": CLEAN + "\nSource: the till\n",
    "a sep line": "sep=;\n" + saved(";"),
    "row labels": "".join(f"{k or ''},{line}" for k, line in enumerate(LINES)),
    "row labels as R writes them": LINES[0] + "".join(f"{k},{x}" for k, x in enumerate(LINES[1:])),
    "decimal commas": costing(";", "1234,5", "-0,25", "18"),
    "quoted decimal commas": costing(",", '"1234,5"', '"-0,25"', "18"),
    "German thousands": costing(";", "1.234,50", "-0,25", "18", n=["3", "1.200", "7", "-4"]),
    "English thousands": costing(",", '"1,234.50"', "-.25", "18", n=["3", '"1,200"', "7", "-4"]),
    "French thousands": costing(";", "1\u202f234,5", "−0,25", "18", n=["3", "1 200", "7", "-4"]),
    "Swiss thousands": costing(";", "1'234.5", "-0.25", "18"),
    "money": costing("\t", "$1,234.50", "($0.25)", "$18.00"),
    "accounting": costing("\t", " $1,234.50 ", " $(0.25)", " $18.00 "),
    "currency codes": costing(";", "1.234,50 EUR", "-R$ 0,25", "CHF 18,00"),
    "euros": costing(";", "1.234,50 €", "0,25- €", "18,00 €"),
    "percentages": costing(",", "123450%", "-25%", "1800 %"),
    "exponents": costing(";", "1,2345E+03", "-2,5E-01", "1,8E+01"),
    "full-width digits": costing(",", "１２３４．５", "-0.25", "18"),
    "letter case": saved(town=["Orléans", "Bern", "ORLÉANS ", "Köln"]),
    "a decomposed accent": saved(town=["Orléans", "Bern", "Orle\u0301ans", "Köln"]),
    **{
        pattern: dated(pattern)
        for pattern in (
            *("%d/%m/%Y", "%m/%d/%Y", "%m/%d/%y", "%d.%m.%Y", "%Y/%m/%d", "%d-%b-%y"),
            *("%B %d, %Y", "%a, %d %b %Y", "%Y-%m-%dT00:00:00Z", "%Y-%m-%d 01:00+01:00"),
            "%m/%d/%Y 12:00 AM",
        )
    },
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "cp1252")},
    "a mark before a quoted header": ('"day"' + CLEAN[3:]).encode("utf-8-sig"),
}


@pytest.fixture
def read(tmp_path):
    def read(content, name="t.csv", **options):
        """Every table that these tests read is also read by its own pandas code."""
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        assert_pandas_agrees(table := read_table(path, **options))
        return table

    return read


def column_of(*cells, delimiter=","):
    return f"k{delimiter}x\n" + "".join(f"{k}{delimiter}{cell}\n" for k, cell in enumerate(cells))


def words(column):
    return [None if np.isnan(place) else column.words[int(place)] for place in column.values]


@pytest.mark.parametrize("way", SAME)
def test_a_table_reads_the_same_however_it_was_saved(read, way):
    table = read(SAME[way])
    assert [column.name for column in table.columns] == HEADER
    assert [column.kind for column in table.columns] == ["date", "number", "word", "number"]
    day, cost, town, n = table.columns
    assert day.values.tolist() == [(d - date(1970, 1, 1)).days for d in DAYS]
    np.testing.assert_array_equal(cost.values, [1234.5, -0.25, 18, np.nan])
    assert words(town) == ["Orléans", "Bern", "Orléans", "Köln"]
    assert n.values.tolist() == [3, 1200, 7, -4]


@pytest.mark.parametrize(
    "way",
    ["a title", "comments", "a row of units", "a repeated header", "a row of totals", "a footer"],
)
def test_a_skipped_line_is_reported(read, way):
    assert any("skipped" in note.lower() for note in read(SAME[way]).notes)
    assert not read(CLEAN).notes


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (column_of("05/05/2024", "01/02/2024"), "line 3 has '01/02/2024' .* day or the month"),
        (column_of("7", "1.234", delimiter=";"), "line 3 has '1.234' .* 1.234 or 1234"),
        (column_of("7", '"1,234"'), "line 3 has '1,234' .* 1234 or 1.234"),
        (column_of("1.5", "2,5", "3", delimiter=";"), "line 2 .* another decimal mark"),
        (column_of("1.5", "inf"), "line 3 has 'inf' .* limit"),
        (column_of("1.5", "-1e300"), "line 3 has '-1e300' .* limit"),
        (column_of("1", "9" * 5000), "line 3 has '9+…' .* limit"),
    ],
)
def test_a_column_in_doubt_is_refused_only_when_it_is_asked_for(read, content, cause):
    table = read(content)
    assert table.column("k").values[:2].tolist() == [0, 1]
    assert len(table.notes) == 1
    with pytest.raises(InputError, match=cause):
        table.column("x")


@pytest.mark.parametrize(
    "cells",
    [
        ["1.5", "2.5", "3.5", "1,5", "2,5", "3,5"],
        ["13/01/2024", "14/01/2024", "15/01/2024", "01/13/2024", "01/14/2024"],
    ],
)
def test_a_column_that_mixes_two_spellings_is_not_taken_for_words(read, cells):
    with pytest.raises(InputError, match=r"line \d has"):
        read(column_of(*cells, delimiter=";")).column("x")


def test_three_decimals_in_a_file_of_commas_are_decimals(read):
    assert read(column_of("1.234", "5.678")).column("x").values.tolist() == [1.234, 5.678]


def test_markers_are_missing_among_numbers_and_words_among_words(read):
    numbers = read(column_of("1", "", "NA", "n/a", "NaN", " ? ", "2"))
    assert np.isnan(numbers.column("x").values).tolist() == [False, *[True] * 5, False]
    assert not numbers.notes
    assert words(read(column_of("None", "mild", "", "NA")).column("x")) == [
        "None",
        "mild",
        None,
        "NA",
    ]


@pytest.mark.parametrize(
    ("numbers", "strays", "kind"),
    [(4, 1, "number"), (4, 2, "word"), (95, 5, "number"), (94, 6, "word")],
)
def test_a_column_holds_numbers_if_95_percent_or_all_but_one_do(read, numbers, strays, kind):
    table = read(column_of(*range(numbers), *["soon"] * strays))
    assert table.column("x").kind == kind
    if kind == "number":
        assert f"'soon' on line {numbers + 2}" in table.notes[0]


def test_lines_are_the_files_own_past_titles_gaps_and_cells_of_two_lines(read):
    assert read('Title\n\na,b\n1,"two\nlines"\n\n2,x\n3,y\n').lines.tolist() == [4, 7, 8]


def test_names_keep_brackets_and_escape_sequences(read):
    names = ["[/", "price [/kg]", "weight [kg]", "\x1b[31mred\x1b]0;x\x07"]
    table = read(",".join(names) + "\n1,2,3,4\n5,6,7,8\n")
    assert [column.name for column in table.columns] == names


def test_names_match_whatever_their_case_and_a_wrong_one_gets_the_nearest(read):
    assert read(CLEAN).column(" COÛT ").name == "coût"
    with pytest.raises(InputError, match="nearest are town"):
        read(CLEAN).column("twon")


def test_columns_of_one_name_stay_apart(read):
    table = read("a,a,a.2\n1,2,3\n4,5,6\n")
    assert {c.name: c.values[0] for c in table.columns} == {"a": 1, "a.3": 2, "a.2": 3}


def test_a_first_line_of_data_is_no_header_but_years_are(read):
    table = read("5.1,3.5,setosa\n4.9,3.0,setosa\n6.3,3.3,virginica\n")
    assert table.column("column1").values.tolist() == [5.1, 4.9, 6.3]
    assert read("town,2022,2023\nBern,5,6\nGraz,9,7\n").column("2023").values.tolist() == [6, 7]


@pytest.mark.parametrize(
    ("content", "first"),
    [
        ("price\n1.5\n2.5\n", {"price": 1.5}),
        ("sale price\n1.5\n2.5\n", {"sale price": 1.5}),
        ("sep= \na b\n1.5 2\n", {"a": 1.5, "b": 2}),
        ("a;b\n1,5;2,5\n3,5;4,5\n", {"a": 1.5, "b": 2.5}),
        ("My report\nmy x,day\n1,2024-01-20 10:30\n", {"my x": 1, "day": 19742 + 10.5 / 24}),
        ("x;who\n1,5;'90s\n2,5;C:\\dir\\\n3,5;it's\n", {"x": 1.5, "who": 0}),
        ("Title\nx,y\n1,2\n3,4\n", {"x": 1, "y": 2}),
    ],
)
def test_narrow_tables_are_split_in_the_right_places(read, content, first):
    assert {column.name: column.values[0] for column in read(content).columns} == first


@pytest.mark.parametrize(
    "content", ["a   b\n  1.5  2\n 10.5  3\n", '"a" "b"\n"x, y" 1.5 2\n"z" 10.5 3\n']
)
def test_spaces_separate_the_cells_of_a_text_file(read, content):
    assert read(content, "t.txt").column("a").values.tolist() == [1.5, 10.5]


def test_a_text_file_that_splits_at_spaces_or_commas_alike_is_refused(read):
    with pytest.raises(InputError, match="separator is unclear"):
        read("My report\nmy x,day\n1,2024-01-20 10:30\n", "t.txt")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_table_of_symbols_keeps_its_encoding(read, encoding):
    assert read("−,b\n1,2".encode(encoding)).column("−").values.tolist() == [1]


@pytest.mark.parametrize(
    ("last", "rows"),
    [("Summe;21,0;", 6), (";21,0;210", 6), ("All;21;210", 6), ("g;22;70", 7), ("g;6;70", 7)],
)
def test_a_row_of_totals_is_known_by_its_sums_in_any_language(read, last, rows):
    body = "".join(f"{name};{k},0;{10 * k}\n" for k, name in enumerate("abcdef", 1))
    table = read(f"who;x;y\n{body}{last}\n")
    assert len(table) == len(table.column("x").values) == rows
    assert ("Line 8 adds up" in " ".join(table.notes)) == (rows == 6)


def test_a_full_row_of_numbers_is_data_even_if_it_is_their_sum(read):
    assert len(read("x\n1\n1\n1\n1\n1\n5\n")) == 6


def test_columns_that_disagree_on_the_decimal_mark_settle_nothing(read):
    with pytest.raises(InputError, match="can mean"):
        read("a;b;c\n1.5;2,5;1,234\n2.5;3,5;2,345\n").column("c")


def test_a_quote_escaped_as_r_does_stays_in_its_cell(read):
    table = read('"a","b"\n1,"say \\"hi\\", Bo"\n2,"x"\n3,"y"\n')
    assert words(table.column("b")) == ['say "hi", Bo', "x", "y"]


def test_neighbouring_gaps_keep_every_number_in_its_row(read):
    table = read(column_of("", "", "", "1.5", "NA", "NA", "NA", "?", "2.5", ""))
    assert np.flatnonzero(np.isfinite(table.column("x").values)).tolist() == [3, 8]


def test_long_codes_that_a_float_would_merge_stay_distinct(read):
    codes = [str(10**18 + k) for k in range(3)]
    assert words(read(column_of(*codes)).column("x")) == codes


def test_what_only_looks_like_a_number_is_a_word(read):
    for cells in (["1_0", "2_0", "3_0"], ["10²", "11²", "12²"], ["1.2.3", "1.2.4", "1.3.0"]):
        assert words(read(column_of(*cells)).column("x")) == cells


def test_a_quote_first_met_far_down_the_file_still_quotes(read):
    table = read(column_of(*["a"] * 5000, '"b,c"'))
    assert words(table.column("x"))[-1] == "b,c"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf \n", "is empty"),
        (b",,\n,,\n", "nothing but separators"),
        (b"a,b\n", "no rows"),
        (b"sep=,\na (kg, net);b\n1;2\n3;4\n", "splits the header but no row"),
        (bytes(range(256)), "not text"),
        (b"a,b\n1,\x002\n", "not text"),
        (b"PK\x03\x04rest", "workbook"),
        (b"\xd0\xcf\x11\xe0rest", "workbook"),
        (b'{"a": [1, 2]}', "JSON"),
        (b"a,b\n1,2\n3,4\n5,6,7\n8,9\n", "line 4 has 3 cells"),
        (b'a,b\n1,2\n3,"4\n5,6\n', "line 3 has a quote that is never closed"),
        (",".join(["c"] * 10_001) + "\n" + ",".join(["1"] * 10_001), "10,000 columns"),
    ],
    ids=range(13),
)
def test_a_file_that_is_no_table_gets_one_clear_line(read, content, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        read(content)
    assert "\n" not in str(refusal.value)


def test_a_path_that_is_no_plain_file_gets_one_clear_line(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "loop").symlink_to("loop")
    with (tmp_path / "large").open("wb") as file:
        file.truncate(101 * 2**20)
    causes = {
        "absent": "does not exist",
        ".": "folder",
        "pipe": "pipe",
        "loop": "cannot be read",
        "large": "100 MB",
    }
    for name, cause in causes.items():
        with pytest.raises(InputError, match=cause):
            read_table(tmp_path / name)


def test_too_many_rows_are_refused_before_they_are_parsed(read):
    ticks = []
    with pytest.raises(InputError, match="1,000,000 rows"):
        read("a,b\n" + "1,2\n" * 1_000_001, tick=lambda done, total: ticks.append(done / total))
    assert max(ticks) < 0.1


def test_empty_and_wrapped_lines_do_not_count_toward_the_limit(read, monkeypatch):
    monkeypatch.setattr(grid, "MAX_ROWS", 3)
    assert len(read('Title\na,b\n1,"x\ny"\n\n,\n2,x\n3,y\n')) == 3


def test_only_a_large_file_ticks_and_its_progress_never_falls(read):
    ticks = []
    read(CLEAN, tick=lambda done, total: ticks.append(done / total))
    assert not ticks
    table = read(column_of(*range(60_000)), tick=lambda done, total: ticks.append(done / total))
    assert ticks == sorted(ticks) and ticks[0] == 0 and ticks[-1] == 1 and len(set(ticks)) > 4
    assert table.column("x").values.tolist() == list(range(60_000))


def test_the_libraries_load_only_when_a_file_is_opened():
    script = "import sys, regtui.data.tables.read, regtui.data.logs.read; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "regtui.data.reading.grid" in loaded
    assert not {"clevercsv", "charset_normalizer"} & set(loaded)


def test_the_example_table_reads_without_remark():
    table = read_table(ORDERS)
    assert (len(table), table.notes) == (300, ())
    assert [table.column(name).kind for name in ("date", "courier", "minutes")] == [
        "date",
        "word",
        "number",
    ]
