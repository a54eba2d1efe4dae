"""grade reads a class's files as Canvas and Moodle give them."""

import os
import random
import stat
import zipfile

import pytest

from regtui.lessons.grading import downloads
from regtui.lessons.grading.senders import Sender, sender_of
from tests.lessons.made_class import cells, handin_of, made_lab, saved, totals, zip_in, zipped

LATER = "2030-01-02T00:00:00+00:00"


@pytest.fixture
def lab(tmp_path):
    return made_lab(tmp_path)


@pytest.mark.parametrize(
    ("path", "sender"),
    [
        ("lovelaceada_11_900_made-1.json", Sender("Canvas", "11", "lovelaceada")),
        ("d/liwei_LATE_12_901_lab_1_2_x.json", Sender("Canvas", "12", "liwei")),
        ("LATE_anon_a1B2c_902_x.json", Sender("Canvas", "anon_a1B2c", "")),
        ("Ada L_11_assignsubmission_file_/a_1_2_x.json", Sender("Moodle", "11", "Ada L")),
        (r"d\Ada L_11_assignsubmission_file\x.json", Sender("Moodle", "11", "Ada L")),
        ("Participant_7_assignsubmission_file_x.json", Sender("Moodle", "7", "Participant")),
        ("ml_2030_11_class/ada.json", None),
        ("ada_2030_01_02.json", None),
    ],
)
def test_a_files_name_tells_who_sent_it(path, sender):
    assert sender_of(path) == sender


def test_no_name_that_a_student_gives_a_file_changes_who_sent_it():
    rng = random.Random(0)
    for _ in range(300):
        own = "".join(rng.choices(["_", "1", "23", "LATE", "anon", "a", " ", "-", "é"], k=9))
        assert sender_of(f"liwei_LATE_12_901_{own}.json") == Sender("Canvas", "12", "liwei")
        assert sender_of(f"Li_12_assignsubmission_file_{own}") == Sender("Moodle", "12", "Li")


@pytest.mark.parametrize("pack", [zip_in, saved])
@pytest.mark.parametrize(
    "start", ["x_{0}_90{0}_", ". X_{0}_assignsubmission_file_/", "X_{0}_assignsubmission_file_"]
)
def test_a_download_is_read_among_whatever_else_students_upload(regtui, lab, tmp_path, pack, start):
    own = zipped({"w/h.json": handin_of(lab, "Bo", two="2"), "w/config.json": b"{}"})
    files = {
        start.format(1) + "made.json": handin_of(lab, "Ada", one="1"),
        start.format(1) + "notes.pdf": b"%PDF",
        start.format(2) + "work.zip": own,
        start.format(3) + "made.json.txt": handin_of(lab, "Cy", one="1", two="2"),
        start.format(4) + "photo.png": b"\x89PNG",
        "__MACOSX/._made.json": b"\0",
        ".DS_Store": b"\0",
    }
    status, out, err = regtui("grade", "--tour", lab, pack(tmp_path / "in", files))
    assert (status, totals(out)) == (1, {"Ada": "1", "Bo": "3", "Cy": "4"})
    assert err.count("is not marked") == 1 and "photo.png is not marked" in err
    assert "Passed over 2 other files" in err


@pytest.mark.parametrize(
    ("old", "new", "dates"),
    [
        ("ada_1_999_z.json", "ada_LATE_1_1000_a.json", (LATER, "")),
        ("A_1_assignsubmission_file_/a.json", "A_1_assignsubmission_file_/b.json", ("", LATER)),
        ("a.json", "late/a.json", ("", LATER)),
        ("ada_1_999_z.json", "by-email.json", ("", LATER)),
        ("a.json", "b.json", ("", "")),
    ],
)
def test_the_latest_resubmission_counts_and_the_other_is_named(
    regtui, lab, tmp_path, old, new, dates
):
    files = {
        old: handin_of(lab, "Ada", dates[0], one="1"),
        new: handin_of(lab, "Ada", dates[1], one="1", two="2"),
    }
    saved(tmp_path, files)
    for order in ([old, new], [new, old]):
        status, out, err = regtui("grade", "--tour", lab, *(tmp_path / name for name in order))
        assert (status, totals(out)) == (0, {"Ada": "4"})
        assert f"Set aside: {tmp_path / old}\n" in err


def test_a_worse_resubmission_counts_with_a_word_but_an_empty_one_does_not(regtui, lab, tmp_path):
    files = {
        "ada_1_7_a.json": handin_of(lab, "Ada", two="2"),
        "ada_1_8_a-1.json": handin_of(lab, "Ada L", one="1"),
        "ada_1_9_a-2.json": handin_of(lab, "ada"),
    }
    _, out, err = regtui("grade", "--tour", lab, zip_in(tmp_path, files))
    assert totals(out) == {"Ada L": "1"} and "ada_1_7_a.json, which would earn 3, not 1" in err


@pytest.mark.parametrize(
    ("names", "second"),
    [(["ada_1_7_a.json", "bo_2_8_a.json"], "1"), (["ada.json", "bo.json"], "5 1")],
)
def test_two_students_with_one_login_both_get_a_row(regtui, lab, tmp_path, names, second):
    work = handin_of(lab, "pi", one="1"), handin_of(lab, "pi", one=second)
    status, out, err = regtui(
        "grade", "--tour", lab, zip_in(tmp_path, dict(zip(names, work, strict=True)))
    )
    ada, bo = totals(out)
    assert status == 0 and "ada" in ada and "bo" in bo and "2 hand-ins bear the name pi" in err


@pytest.mark.parametrize("names", [["lab_1_2_a", "lab_1_2_b"], [f"l_1_{n}_x" for n in (1, 2, 3)]])
def test_names_that_only_look_like_canvass_lose_nobody(regtui, lab, tmp_path, names):
    files = {f"{name}.json": handin_of(lab, name, one="1") for name in names}
    assert list(totals(regtui("grade", "--tour", lab, zip_in(tmp_path, files))[1])) == names


def locked(content):
    raw = bytearray(zipped({"h.json": content}))
    raw[raw.rindex(b"PK\1\2") + 8] |= 1
    return bytes(raw)


def linked(_):
    link = zipfile.ZipInfo("h.json")
    link.external_attr = stat.S_IFLNK << 16
    return zipped({link: b"../made.toml"})


@pytest.mark.parametrize(
    ("own", "reason"),
    [
        (locked, "password"),
        (linked, "a link"),
        (lambda content: zipped({"h.json": content})[:-30], "damaged or cut short"),
        (lambda content: zipped({"h.json": content}, zipfile.ZIP_BZIP2), "unusual"),
        (lambda content: zipped({"h.json": content + b" " * 4_000_000}), "over 4 MB"),
        (lambda _: zipped({f"{n}.json": bytes(4_000_000) for n in range(13)}), "over 50 MB"),
        (lambda _: zipped(dict.fromkeys(map(str, range(2_001)), b"")), "2,000 files"),
        (lambda content: zipped({"a.zip": zipped({"h.json": content})}), "too deep"),
    ],
)
def test_one_students_bad_zip_is_named_and_stops_nobody_else(regtui, lab, tmp_path, own, reason):
    good = handin_of(lab, "Bo", one="1")
    files = {"ada_1_7_w.zip": own(handin_of(lab, "Ada")), "bo_2_8_w.zip": zipped({"h.json": good})}
    status, out, err = regtui("grade", "--tour", lab, zip_in(tmp_path, files))
    assert (status, totals(out)) == (1, {"Bo": "1"})
    assert "ada_1_7_w.zip" in err.splitlines()[0] and reason in err.splitlines()[0]


def test_a_zip_damaged_anywhere_gives_files_or_faults(tmp_path):
    rng, whole = random.Random(0), zipped({"é_1_2_a.json": b"{}" * 50, "b.zip": zipped({"c": b""})})
    for _ in range(300):
        raw = bytearray(whole)
        for _ in range(3):
            raw[rng.randrange(len(raw))] = rng.choice([0, 255, rng.randrange(256)])
        (path := tmp_path / "d.zip").write_bytes(raw)
        uploads = list(downloads.Downloads().uploads(path))
        assert uploads and not any(each.fault and each.content for each in uploads)


@pytest.mark.parametrize("pack", [zip_in, saved])
@pytest.mark.parametrize("limit", ["MOST_FILES", "MOST_BYTES"])
def test_a_download_past_a_limit_is_refused_whole(regtui, lab, tmp_path, monkeypatch, pack, limit):
    monkeypatch.setattr(downloads, limit, 2)
    files = {f"{name}.json": handin_of(lab, name) for name in "abc"}
    status, out, err = regtui("grade", "--tour", lab, pack(tmp_path / "in", files))
    assert (status, out) == (2, "") and "the limit" in err


def test_nothing_is_unpacked_and_no_link_or_pipe_is_opened(regtui, lab, tmp_path, monkeypatch):
    folder = zip_in(tmp_path / "in", {"../../a.json": handin_of(lab, "Ada", one="1")}).parent
    saved(tmp_path, {"elsewhere/bo.json": handin_of(lab, "Bo")})
    (folder / "link.json").symlink_to(tmp_path / "elsewhere" / "bo.json")
    (folder / "round").symlink_to(tmp_path)
    os.mkfifo(folder / "pipe.json")
    monkeypatch.chdir(folder)
    before = set(tmp_path.rglob("*"))
    _, out, err = regtui("grade", "--tour", lab, ".", "--detail")
    assert cells(out)[1:] == [["Ada", "1", "1", "class.zip/../../a.json", "1", "0"]]
    assert "it is a link" in err and "it is not a file" in err
    assert set(tmp_path.rglob("*")) == before
