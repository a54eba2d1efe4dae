"""Whatever stands above a table or between its cells, each value lands in its own column."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from regtui.data.tables.read import read_table
from regtui.errors import InputError
from tests.data.same_in_pandas import assert_pandas_agrees

NAMES = ["range", "power", "weight"]
NUMBERED = ["column1", "column2", "column3"]
VALUES = [[18.4 + k, 179.5 - 7 * k, 3.25 + k % 3] for k in range(8)]
PROSE = """\
Dataset Name:  Vans (vans.dat)

Description:   These data come from a study of range, power and weight; see the report.
               Certified values (lines 31 to 46)
Data:          1 Response Variable (y)
               8 Observations

  Parameter      Estimate       Deviation
     B0       -0.262323073    0.232818234
     B1        1.002116818    0.429796848E-03

Residual      34     26.6173985     0.78286

"""
FACTS = "Station,North\nHeight,12\nOperator,Bo,night shift,second week\nRows,8\n"


def rows(*between, values=VALUES):
    """With several separators, each row takes the next."""
    return "".join(
        between[k % len(between)].join(map(str, row)) + "\n" for k, row in enumerate(values)
    )


def table(between):
    return between.join(NAMES) + "\n" + rows(between)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("headers")

    def read(text, name="t.txt", **options):
        (folder / name).write_text(text, "utf-8")
        assert_pandas_agrees(found := read_table(folder / name, **options))
        return found

    return read


def assert_holds(found, names, values=VALUES):
    assert [column.name for column in found.columns] == names
    np.testing.assert_array_equal(np.transpose([c.values for c in found.columns]), values)


NAMED = {
    "savetxt": "# range power weight\n" + rows(" "),
    "savetxt with commas": "# range,power,weight\n" + rows(","),
    "savetxt with tabs": "# range\tpower\tweight\n" + rows("\t"),
    "spaced names over commas": "# range power weight\n" + rows(","),
    "spaced names over tabs": "# range power weight\n" + rows("\t"),
    "names with commas over spaces": "# range, power, weight\n" + rows(" "),
    "a mark with no space": "#range power weight\n" + rows(" "),
    "a mark and a tab": "#\trange\tpower\tweight\n" + rows("\t"),
    "a per cent sign": "% range power weight\n" + rows(" "),
    "comments above marked names": "# made by hand\n# in 2024\n# range power weight\n" + rows(" "),
    "marked names and units": "# range power weight\n# (km) (kW) (t)\n" + rows(" "),
    "a comment above names": "# made by hand\n" + table(" "),
    "a comment under names": "range power weight\n# made by hand\n" + rows(" "),
    "a comment as wide as a row": table(" ") + "# checked twice\n",
    "a dated comment": table(",") + "#2024-01-13 checked\n",
    "tabs and spaces": "range\tpower weight\n" + rows("   ", "\t", " \t "),
    "spaced names over tabs, unmarked": "range power weight\n" + rows("\t"),
    "tabbed names over spaces": "range\tpower\tweight\n" + rows(" "),
    "doubled tabs": "range\tpower\tweight\n" + rows("\t", "\t", "\t\t"),
    "spaces at both ends": "".join(f"  {line} \n" for line in table("  ").splitlines()),
    "a ruled line": "range power weight\n----- ----- ------\n" + rows(" "),
    "dashes for units": "range,power,weight\n-,-,\n" + rows(","),
    "prose": PROSE + table("   "),
    "prose and a label": PROSE + "Data:  " + table("   "),
    "prose over commas": PROSE + table(","),
    "prose over tabs": PROSE + table("\t"),
    "prose over semicolons": PROSE + table(";"),
    "very long prose": 80 * PROSE + table(" "),
    "facts": FACTS + table(","),
    "many facts": 60 * FACTS + "\n" + table(","),
    "many comments": 300 * "# a remark, of sorts\n" + table(","),
    "a title with a comma over spaces": "Vans, winter 2024\n" + table(" "),
    "codes above": "Y,X1,X2\n" + table(","),
    "codes below": "range,power,weight\nY,X1,X2\n" + rows(","),
}


@pytest.mark.parametrize("way", NAMED)
@pytest.mark.parametrize("name", ["t.txt", "t.csv"])
def test_the_names_and_the_rows_are_found(read, way, name):
    assert_holds(read(NAMED[way], name), NAMES)


@pytest.mark.parametrize("above", ["", "# made by one careful hand\n", "# 1.5 2.5 3.5\n", PROSE])
@pytest.mark.parametrize("between", [" ", ",", "\t"])
def test_a_table_without_names_keeps_its_first_row(read, above, between):
    assert_holds(read(above + rows(between)), NUMBERED)


@pytest.mark.parametrize(
    "first", ["18.4,?,NA", "18.4,,", ",,3.5", "-,1.5,.", "１８．４,1,?", "#DIV/0!,1,5"]
)
def test_a_first_row_with_gaps_is_data(read, first):
    found = read(f"{first}\n" + rows(","))
    assert (len(found), [column.name for column in found.columns]) == (9, NUMBERED)


def test_a_separator_at_the_end_of_each_row_adds_no_column(read):
    assert_holds(read(rows(",").replace("\n", ",\n")), NUMBERED)


@pytest.mark.parametrize("day", ["2024-03-1{}T10:30:00Z", "1{}-Mar-24", "1{}/03/2024"])
def test_a_date_is_data_above_dates_and_a_name_above_amounts(read, day):
    assert len(read("".join(f"{day.format(k)},w{k}\n" for k in range(3, 9)))) == 6
    assert len(read(f"town,{day.format(3)},{day.format(4)}\nBern,5,6\nGraz,9,7\n")) == 2


def test_a_first_row_of_words_that_come_again_is_data(read):
    words = "north,pm,car\neast,am,bike\nnorth,am,car\neast,pm,bike\nnorth,pm,bike\n"
    assert len(read(words)) == 5
    assert len(read("area,time,by\n" + words)) == 5
    assert len(read("area,time,by\n" + words + "area,time,by\n" + words)) == 10
    assert len(read("V1,V2,V3\narea,time,vehicle\n" + words)) == 5


@pytest.mark.parametrize(
    "text", ["1,2,3\n" + rows(","), "ham,see you\nspam,win now\nham,on my way\nham,at six\n"]
)
def test_a_first_row_that_may_be_either_is_noted_and_the_flag_settles_it(read, text):
    named, bare = read(text), read(text, no_header=True)
    assert "--no-header" in named.notes[0]
    assert (len(bare), bare.notes, bare.flags) == (len(named) + 1, (), ("--no-header",))


def test_a_name_that_is_also_a_value_does_not_make_the_header_data(read):
    found = read("sex,smoker\n" + "f,smoker\nm,never\n" * 4)
    assert [column.name for column in found.columns] == ["sex", "smoker"]


@pytest.mark.parametrize("way", ["codes above", "codes below"])
def test_a_code_and_a_name_both_find_the_column(read, way):
    found = read(NAMED[way])
    assert found.column("x1") is found.column("power")


def test_units_under_codes_are_not_names(read):
    assert_holds(read("y,x1,x2\nkm,kW,t\n" + rows(",")), ["y", "x1", "x2"])


@pytest.mark.parametrize(
    ("first", "between"), [("#", ","), ("# of seats", ","), ("% fat", ","), ("#", " ")]
)
def test_a_number_sign_can_be_a_name(read, first, between):
    names = [first, "power", "weight"]
    values = [[k, *row[1:]] for k, row in enumerate(VALUES)]
    assert_holds(read(between.join(names) + "\n" + rows(between, values=values)), names, values)


def test_a_marked_name_still_answers_to_its_mark(read):
    assert read(NAMED["savetxt with commas"]).column("# range").name == "range"


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("full name\tage", "Ann Lee\t3{}"),
        ("unit price\tage", "1 20{}\t30"),
        ("net weight\tage", "1{} kg\t30"),
        ("start time\tage", "2024-01-1{} 10:30\t30"),
    ],
)
def test_spaces_inside_tabbed_cells_do_not_split_them(read, header, row):
    found = read("\n".join([header, *map(row.format, range(6))]))
    assert [column.name for column in found.columns] == header.split("\t")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("driving range power weight\n" + rows(" "), "4 names, but no row"),
        ("range,power,weight\n" + rows(",").replace(".", ","), "line 2 has 6 cells"),
        ("a,b\n1,2\n3,4\n5,6\n" + table(","), "line 5 has 3 cells"),
    ],
)
def test_a_header_that_does_not_fit_its_rows_is_refused(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_stray_words_in_the_first_rows_do_not_make_them_a_preamble(read):
    body = "".join(f"s{k},{k}.5\n" for k in range(60))
    assert len(read("sample,level,remark\na,low\nb,low\n" + body)) == 62
    strays = "1,low,2\nlow,3,4\n" * 2 + "\nlow,low,5\n"
    assert len(read("a,b,c\n" + strays + rows(",") * 20)) == 165


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(
    preamble=st.lists(st.sampled_from([*PROSE.splitlines(), *FACTS.splitlines()]), max_size=30),
    between=st.sampled_from([",", ";", "\t", "|", " ", "   ", " \t"]),
    marker=st.sampled_from(["", "# "]),
    width=st.integers(2, 6),
    height=st.integers(20, 40),
)
def test_any_preamble_leaves_the_table_as_it_is(read, preamble, between, marker, width, height):
    names = ["alpha", "beta", "gamma", "delta", "kappa", "omega"][:width]
    values = np.random.default_rng(height).normal(0, 50, (height, width)).round(2).tolist()
    header = marker + between.join(names)
    assert_holds(
        read("\n".join([*preamble, "", header, rows(between, values=values)])), names, values
    )
