"""grade --roster gives a gradebook back with the marks in it, and nothing else changed."""

import csv
import io
import random

import pytest

from regtui.lessons.grading.roster import read_roster
from tests.lessons.labs import step
from tests.lessons.made_class import (
    CANVAS,
    EXPORT,
    SUMS,
    WORKSHEET,
    cells,
    handin_of,
    made_lab,
    zip_in,
)

MOODLE = "{}_{}_assignsubmission_file_/made.json".format
FROM_CANVAS = {"lovelaceada_11_1_a.json": "pi", "liwei_LATE_13_2_a.json": "pi"}
FROM_MOODLE = {MOODLE("Ada Lovelace", 11): "pi", MOODLE("Wei Li", 13): "wli2"}


@pytest.fixture
def grade(regtui, tmp_path):
    """The first student earns 1 of 4, and the others 3."""

    def run(roster, students, *flags, steps=SUMS):
        lab, path = made_lab(tmp_path, *steps), tmp_path / "roster.csv"
        path.write_bytes(roster if isinstance(roster, bytes) else roster.encode())
        files = {
            name: handin_of(lab, student, **({"two": "2"} if place else {"one": "1"}))
            for place, (name, student) in enumerate(students.items())
        }
        return regtui("grade", "--tour", lab, zip_in(tmp_path, files), "--roster", path, *flags)

    return run


def changes(before, after):
    """By the row's place and the column's heading."""
    old, new = cells(before), cells(after)
    return {
        (place, heading): b
        for place, rows in enumerate(zip(old, new, strict=True))
        for heading, a, b in zip(old[0], *rows, strict=True)
        if a != b
    }


@pytest.mark.parametrize(
    ("roster", "students", "column", "marks"),
    [
        (CANVAS, FROM_CANVAS, "Lab 1 (502)", {3: "5", 5: "15"}),
        (WORKSHEET, FROM_MOODLE, "Grade", {1: "5", 3: "15"}),
        (EXPORT, FROM_MOODLE, "Assignment: Lab 1 (Real)", {1: "1", 3: "3"}),
        (WORKSHEET, {MOODLE("Participant", 14): "pi"}, "Grade", {4: "5"}),
    ],
    ids=["Canvas", "worksheet", "export", "blind"],
)
def test_marks_go_to_the_right_cells_on_the_assignments_scale(
    grade, roster, students, column, marks
):
    status, out, err = grade(roster, students)
    assert (status, changes(roster, out)) == (0, {(n, column): m for n, m in marks.items()})
    missing = err.partition("Missing")[2].splitlines()[1:]
    assert len(missing) == 4 - len(marks) and "Test" not in err


@pytest.mark.parametrize(
    ("file", "student"),
    [
        ("a.json", "sorensen zoe obrien"),
        ("a.json", "ZOS"),
        ("a.json", "zos@example.org"),
        ("a.json", "0074"),
        ("Zoe O’Brien Sorensen.json", "pi"),
        ("obriensørensenzoë_11_1_a.json", "ada"),
        (MOODLE("Zoe\u0308 OBrien-Sørensen", 11), "ada"),
    ],
)
def test_without_ids_a_name_login_or_email_will_do(grade, file, student):
    assert [row for row, _ in changes(EXPORT, grade(EXPORT, {file: student})[1])] == [4]


@pytest.mark.parametrize(
    ("roster", "others", "reason"),
    [
        (EXPORT, {MOODLE("Wei Li", 12): "pi"}, "could be from Wei Li (wli1@example.org) or Wei"),
        (CANVAS, {"b.json": "Li Wei"}, "could be from Li, Wei (12) or Li, Wei (13)"),
        (CANVAS, {"obriensørensenzoë_99_5_a.json": "zos"}, "nobody in the roster has the id 99"),
        (CANVAS, {"b.json": "zos", "c.json": "Zoe O'Brien-Sorensen"}, "another hand-in also"),
        (CANVAS, {"b.json": "Grace"}, 'nobody in the roster is called "Grace"'),
        (
            WORKSHEET.replace("Status", "Group").replace("Submitted", "Team"),
            {MOODLE("Team", 12): "pi"},
            "a group handed it in",
        ),
    ],
    ids=range(6),
)
def test_a_doubtful_hand_in_is_listed_with_its_mark_and_entered_for_nobody(
    grade, roster, others, reason
):
    status, out, err = grade(roster, {"a.json": "ada"} | others)
    assert (status, len(changes(roster, out))) == (1, 1)
    assert reason in err and f"{next(iter(others))} earns" in err


def test_excused_and_locked_students_are_left_and_replaced_marks_are_told(grade):
    students = {"a.json": "ada", "b.json": "wli1"}
    _, out, err = grade(CANVAS, students, "--column", "essay")
    assert changes(CANVAS, out) == {(3, "Essay (501)"): "2.5"}
    assert "Replaced 1 earlier mark: Lovelace" in err and "Li, Wei (12) is excused" in err
    locked = WORKSHEET.replace("Yes,-", "No,-")
    assert changes(locked, grade(locked, students)[1]) == {(1, "Grade"): "5"}


@pytest.mark.parametrize(
    ("roster", "place", "column"),
    [
        (CANVAS, 9, ["Lab 1: sums", "", "4", "1", "", "", "", ""]),
        (EXPORT, 10, ["Lab 1: sums", "1", "", "", ""]),
    ],
    ids=["Canvas", "export"],
)
def test_with_no_assignment_like_the_lab_a_column_is_added(grade, roster, place, column):
    roster = roster.replace("Lab 1 ", "Week 3 ")
    _, out, err = grade(roster, {"a.json": "ada"})
    rows = cells(out)
    assert [row.pop(place) for row in rows] == column and rows == cells(roster)
    assert "--column" in err and grade(out, {"a.json": "ada"})[1] == out


def test_a_column_that_is_only_like_the_lab_keeps_its_marks(grade):
    roster = CANVAS.replace("7.00,,", "7.00,8.00,")
    assert [row[:-1] for row in cells(grade(roster, FROM_CANVAS)[1])] == cells(roster)


@pytest.mark.parametrize(("out_of", "mark"), [("100", "20"), ("5", "1"), ("4", "1")])
def test_a_written_answer_keeps_its_share_of_the_assignment(grade, out_of, mark):
    steps = (*SUMS, step("why", "write"))
    _, out, err = grade(EXPORT, {"a.json": "ada"}, "--out-of", out_of, steps=steps)
    assert list(changes(EXPORT, out).values()) == [mark]
    assert ("Written answers are not in these marks" in err) == (out_of != "4")


def test_a_european_export_comes_back_as_it_was_spelt(grade):
    roster = "\ufeffStudent;ID;Section;Lab 1 (5)\r\n    Points Possible;;;10,00\r\nL, Ada;11;A;\r\n"
    assert grade(roster, FROM_CANVAS)[1] == roster.replace(";A;", ";A;2,5")


@pytest.mark.parametrize(
    ("roster", "flags", "reason"),
    [
        ("a,b\n1,2\n", [], "not a gradebook"),
        (b"PK\3\4", [], "as CSV"),
        (CANVAS.replace('"Li, Wei"', "Li, Wei"), [], "line 5 has more cells"),
        (CANVAS + '"open', [], "line 9 has a stray quote"),
        (CANVAS.replace("Lab 10", "Sums"), [], "name one with --column"),
        (CANVAS, ["--column", "Final Score"], "no assignment 'Final Score'"),
        (CANVAS, ["--out-of", "7"], "out of 20"),
        (CANVAS, ["--out-of", "-1"], "above 0"),
        (CANVAS, ["--detail"], "once for each"),
        (WORKSHEET.replace("20.00", "#REF!"), [], "'#REF!', not a number"),
        (WORKSHEET.replace("Maximum Grade", "Scale"), [], "on a scale"),
        (WORKSHEET.replace("Participant 1", "Participant 9"), [], "this course and assignment"),
    ],
    ids=range(12),
)
def test_a_roster_that_cannot_be_filled_gets_one_line(grade, roster, flags, reason):
    status, out, err = grade(roster, FROM_MOODLE, *flags)
    assert (status, out, err.count("\n")) == (2, "", 1) and reason in err


def test_any_cell_comes_back_as_it_went_in(tmp_path):
    rng, path = random.Random(0), tmp_path / "roster.csv"
    for _ in range(60):
        delimiter, text = rng.choice(",;\t:"), io.StringIO()
        rows = [["".join(rng.choices('a ,;:"\n\t=é\\', k=4)) for _ in range(3)] for _ in range(4)]
        rows.insert(0, ["Student", "ID", "Section"])
        csv.writer(text, delimiter=delimiter).writerows(rows)
        path.write_bytes(text.getvalue().encode())
        assert cells(read_roster(path).text(), delimiter) == rows
