"""Downloads and gradebooks, shaped as Canvas and Moodle write them."""

import csv
import io
import zipfile

import msgspec

from regtui.lessons.format.lesson import load_lesson
from regtui.lessons.grading.handin import make_handin
from regtui.lessons.play.progress import FORMAT, Progress, Record
from tests.lessons.labs import step, write_lab

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Essay (501),Lab 1 (502),Lab 10 (503),Final Score
,,,,,,Manual Posting,,
    Points Possible,,,,,10.00,20.00,5.00,(read only)
"Lovelace, Ada",11,0071,ada,A,9.50,,,47.50
"Li, Wei",12,0072,wli1,A,EX,,,0.00
"Li, Wei",13,0073,wli2,B,,,,0.00
"O'Brien-Sørensen, Zoë",14,0074,zos,B,7.00,,,35.00
"Student, Test",19,,5f1e9c,A and B,,,,0.00
"""
WORKSHEET = """\
Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,\
Last modified (submission),Last modified (grade),Feedback comments
Participant 11,Ada Lovelace,ada@example.org,Submitted,,20.00,Yes,"Friday, 2 May, 9:00",-,"a
b"
Participant 12,Wei Li,wli1@example.org,Submitted,,20.00,Yes,-,-,
Participant 13,Wei Li,wli2@example.org,Submitted,,20.00,Yes,-,-,
Participant 14,Zoë O'Brien-Sørensen,zos@example.org,Submitted,,20.00,Yes,-,-,
"""
EXPORT = """\
First name,Last name,ID number,Institution,Department,Email address,Assignment: Essay (Real),\
Assignment: Lab 1 (Real),Assignment: Lab 1 (Percentage),Course total (Real),\
Last downloaded from this course
Ada,Lovelace,0071,,,ada@example.org,9.50,-,-,9.50,1746176400
Wei,Li,0072,,,wli1@example.org,-,-,-,-,1746176400
Wei,Li,0073,,,wli2@example.org,-,-,-,-,1746176400
Zoë,O'Brien-Sørensen,0074,,,zos@example.org,7.00,-,-,7.00,1746176400
"""
SUMS = step("one", answer=1), step("two", answer=2, points=3)


def made_lab(folder, *steps):
    return write_lab(folder, *steps or SUMS, head='id = "made"\ntitle = "Lab 1: sums"\n')


def handin_of(lab, student, written="2030-01-01T00:00:00+00:00", **steps):
    """Its bytes. Each step is given its answers, or a whole record."""
    records = {name: r if isinstance(r, Record) else Record(r.split()) for name, r in steps.items()}
    handin = make_handin(load_lesson(lab), student, Progress(FORMAT, steps=records))
    handin.written = written
    return msgspec.json.encode(handin)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def saved(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def zip_in(folder, files):
    return saved(folder, {"class.zip": zipped(files)}) / "class.zip"


def cells(text, delimiter=","):
    return list(csv.reader(io.StringIO(text), delimiter=delimiter))


def totals(sheet):
    return {row[0]: row[-1] for row in cells(sheet)[1:]}
