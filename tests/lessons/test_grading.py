import csv
import io
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from regtui.lessons.format import lesson as reading
from tests.lessons.labs import (
    LAB,
    best_degree,
    drawn_seed,
    edited_lab,
    runner_at,
    show,
    step,
    write_lab,
)
from tests.terminal import Terminal


@pytest.fixture
def hand_in(regtui, tmp_path):
    """Write a student's hand-in, then lay `steps` and other keys over it, as an editor could."""

    def write(student="Ada", steps=None, lab=LAB, **keys):
        path = tmp_path / f"{len(list(tmp_path.glob('*.json')))}.json"
        assert regtui("report", lab, "--student", student, "--out", path)[0] == 0
        document = json.loads(path.read_text())
        document["steps"] |= steps or {}
        path.write_text(json.dumps(document | keys))
        return path

    return write


def rows(out):
    return list(csv.reader(io.StringIO(out)))


@pytest.mark.parametrize(
    ("name", "record", "points"),
    [
        ("guess", {"answers": ["b"]}, 1),
        ("guess", {"answers": ["a", "b"]}, 0),
        ("cost", {"answers": ["4.5"], "hinted": True, "missed": True}, 2),
        ("cost", {"answers": ["2.7", "4.5"]}, 1),
        ("cost", {"answers": ["1", "2", "4.5"]}, 0),
        ("cost", {"answers": ["9"], "done": True, "missed": False, "points": 2}, 0),
        ("zero", {"answers": ["luck", "self"]}, 1),
        ("zero", {"answers": ["no such option"], "done": True}, 0),
        ("tame", {"done": True}, 0),
        # Validation errors 8.579, 8.63, 9.552 and 14.48, against a goal of 8.6.
        ("tame", {"settings": {"lambda": 0.2}}, 4),
        ("tame", {"settings": {"lambda": 0.255}}, 4),
        ("tame", {"settings": {"lambda": 0.1}}, 2),
        ("tame", {"settings": {"lambda": 0.02}}, 0),
        # A line would meet the goal, but the degree is locked.
        ("tame", {"settings": {"lambda": 0.01, "degree": 1}}, 0),
        ("tame", {"settings": {"lambda": "best"}}, 0),
        ("tame", {"settings": {"lambda": 10**30}}, 0),
        ("once", {"settings": {"degree": 1}, "test_open": True, "peeks": 3, "peeks_then": 1}, 2),
        ("once", {"settings": {"degree": 1}, "test_open": True, "peeks_then": 2}, 0),
        ("once", {"settings": {"degree": 1.5}, "test_open": True}, 0),
        ("once", {"settings": {"degree": 1}}, 0),
    ],
)
def test_points_come_from_the_answers_and_the_engine_alone(regtui, hand_in, name, record, points):
    status, out, _ = regtui("grade", "--tour", LAB, hand_in(steps={name: record}, total=99))
    assert (status, rows(out)[1][-1]) == (0, str(points))


def test_a_second_try_at_two_options_and_standing_near_the_goal_earn_nothing(
    regtui, hand_in, tmp_path
):
    options = '[{ text = "x", why = "w" }, { text = "y", why = "w", right = true }]'
    near = {"settings": "{ lambda = 0.3 }", "controls": '["lambda"]', "goal": '"val_error < 8.8"'}
    lab = write_lab(
        tmp_path, step("two", options=options), step("near", "challenge", "ridge", **near)
    )
    steps = {"two": {"answers": ["a", "b"]}, "near": {"settings": {"lambda": 0.3}}}
    assert rows(regtui("grade", "--tour", lab, hand_in("Ada", steps, lab))[1])[1][-1] == "0"


def test_a_neighbours_answer_and_seed_earn_nothing(regtui, hand_in):
    seed = drawn_seed("first", "Ada")
    others = (f"s{number}" for number in range(99))
    other = next(s for s in others if best_degree(drawn_seed("first", s)) != best_degree(seed))
    steps = {"mine": {"answers": [str(best_degree(seed))], "settings": {"seed": seed}}}
    files = [hand_in(name, steps, seed=seed) for name in ("Ada", other)]
    assert [row[-1] for row in rows(regtui("grade", "--tour", LAB, *files)[1])[1:]] == ["3", "0"]


def test_a_bad_hand_in_is_named_and_spoils_no_other_row(regtui, hand_in, tmp_path):
    good = [hand_in(name, {"cost": {"answers": ["4.5"]}}) for name in ("Ada", "Bo")]
    bad = {
        hand_in("Cy", lesson="other"): "another lab",
        hand_in("Ed", format=99): "newer format",
        hand_in("Flo", {"cost": {"answers": 4.5}}): "damaged",
        tmp_path / "gone": "does not exist",
        Path(os.devnull): "not a file",
        LAB: "not a hand-in",
    }
    cut, escape = good[0].read_bytes()[:90], good[0].read_bytes().replace(b"Ada", rb"\u001b[2J")
    for number, content in enumerate([b"", cut, escape, b"\xff", b"[]", b'{"a":' * 100_000]):
        (path := tmp_path / f"bad{number}").write_bytes(content)
        bad[path] = "damaged"
    status, out, err = regtui("grade", "--tour", LAB, good[0], *bad, good[1])
    assert (status, rows(out)[1:]) == (1, [["Ada", "0", "2", "2"], ["Bo", "0", "2", "2"]])
    for line, (path, reason) in zip(err.splitlines()[: len(bad)], bad.items(), strict=True):
        assert f"{path} is not marked" in line and reason in line
    assert "\x1b" not in err


def test_a_lab_graded_without_its_file_says_what_to_add(regtui, hand_in):
    status, out, err = regtui("grade", hand_in())
    assert (status, out) == (2, "") and "--tour" in err


@pytest.mark.parametrize(
    ("name", "record", "reason"),
    [
        ("tame", {"settings": {"lambda": "best"}}, "lambda cannot be 'best'"),
        ("once", {"settings": {"degree": 1.5}}, "degree cannot be"),
        ("zero", {"answers": ["zz"]}, "there is no option 'zz'"),
        ("cost", {"answers": ["many"]}, "'many' is not a number"),
    ],
)
def test_a_record_that_no_keys_give_is_named_and_costs_only_its_step(
    regtui, hand_in, name, record, reason
):
    paths = [hand_in(who, {"guess": {"answers": ["b"]}, name: record}) for who in ("Ada", "Bo")]
    status, out, err = regtui("grade", "--tour", LAB, *paths)
    assert (status, [row[-1] for row in rows(out)[1:]]) == (0, ["1", "1"])
    for path in paths:
        assert f"{path}: step '{name}' cannot be judged, and is marked 0: {reason}" in err


def test_an_empty_hand_in_gets_a_remark_and_a_merely_wrong_one_none(regtui, hand_in):
    wrong = {"guess": {"answers": ["a"]}, "tame": {"settings": {"lambda": 0.02}}}
    empty, tried = hand_in("Ada"), hand_in("Bo", wrong)
    err = regtui("grade", "--tour", LAB, empty, tried)[2]
    assert f"{empty} holds no answers" in err and str(tried) not in err


def test_names_and_titles_stay_text_even_in_the_c_locale(hand_in, tmp_path):
    lab = edited_lab(tmp_path, '"Curves"', r'"@SUM(1) λ\u001b[2J"')
    names = {"=1+1": "'=1+1", "-2": "'-2", "a;=1": "a;'=1", "Zoë": "Zoë", "../x": "../x"}
    names['Li, "Bo"'] = 'Li, "Bo"'
    files = [hand_in(f" {name}", lab=lab) for name in names]
    command = [sys.executable, "-m", "regtui", "grade", "--tour", lab, *files, files[3]]
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    ended = subprocess.run(command, capture_output=True, env=os.environ | plain, timeout=60)
    header, *sheet = rows(ended.stdout.decode())
    assert header == ["student", r"'@SUM(1) λ\x1b[2J", "Sums", "total"]
    assert [row[0] for row in sheet] == list(names.values())
    assert ended.returncode == 0 and b"Zoe handed in more than once" in ended.stderr


def test_grading_shows_progress_on_a_terminal(hand_in):
    files = [str(hand_in(name)) for name in ("Ada", "Bo")]
    with Terminal([sys.executable, "-m", "regtui", "grade", "--tour", str(LAB), *files]) as term:
        assert term.wait_exit(60) == 0
        assert b"50%" in term.output and term.text.startswith("student,Curves,Sums,total\nAda")


def test_a_hand_in_opens_after_built_in_chapters_gain_and_lose_steps(
    regtui, hand_in, tmp_path, monkeypatch
):
    content = shutil.copytree(reading.CONTENT, tmp_path / "content")
    monkeypatch.setattr(reading, "CONTENT", content)

    def release(*names):
        steps = "".join(step(name, answer=1) for name in names)
        (content / "story.toml").write_text(f'id = "story"\ntitle = "Story"\n{steps}')

    release("lost", "kept")
    lab = write_lab(tmp_path, '[[chapter]]\nuse = "story"\n')
    path = hand_in("Ada", {name: {"answers": ["1"]} for name in ("lost", "kept")}, lab)
    release("gained", "kept")
    status, out, err = regtui("grade", "--tour", lab, path)
    assert (status, rows(out)[1]) == (0, ["Ada", "1", "1"]) and "lacks 1 step" in err


def test_the_walkthrough_is_handed_in_and_graded_like_a_lab(regtui, tmp_path):
    status, _, err = regtui("report", "--student", "Ada", "--out", tmp_path / "a.json")
    assert status == 0 and "empty" in err
    status, out, _ = regtui("grade", tmp_path / "a.json")
    assert status == 0 and set(rows(out)[1]) == {"Ada", "0"}


def test_a_step_without_points_is_missed_only_by_those_who_tried_it(regtui, hand_in, tmp_path):
    lab = write_lab(tmp_path, step("free", answer=1, points=0), step("paid", answer=1))
    files = [hand_in("Ada", {"free": {"answers": ["2"]}}, lab), hand_in("Bo", lab=lab)]
    assert "paid: 2 of 2\n  free: 1 of 2" in regtui("grade", "--tour", lab, *files)[2]


def test_a_restart_is_told_to_the_instructor(regtui, hand_in):
    runner = runner_at("guess")
    runner.answer("a")
    runner.restart()
    assert "Ada erased their answers 1 time" in regtui("grade", "--tour", LAB, hand_in())[2]


def test_the_summary_explains_what_was_missed_and_keeps_open_answers_back(regtui, tmp_path):
    runner_at("guess").answer("a")
    runner_at("cost").answer("2.7")
    runner = runner_at("tame")
    runner.session.choose("lambda", 0.1)
    show(runner)
    out = regtui("report", LAB, "--student", "Ada", "--out", tmp_path / "a.json")[1]
    for told in ("2 of 14 points", "The answer: Raise it", "L1 penalty", "You chose lambda 0.1"):
        assert told in out
    assert "4.5" not in out and "own neighbour" not in out


def test_a_report_replaces_only_the_same_students_hand_in(regtui, hand_in, tmp_path):
    (notes := tmp_path / "notes").write_text('{"format": 1}')
    (link := tmp_path / "link").symlink_to(notes)
    answered = hand_in(steps={"cost": {"answers": ["1"]}})
    for path in (notes, link, hand_in("Bo"), hand_in(format=99), hand_in(lesson="x"), answered):
        before = path.read_bytes()
        status, _, err = regtui("report", LAB, "--student", "Ada", "--out", path)
        assert status == 2 and "left alone" in err and path.read_bytes() == before
    for path in (tmp_path, notes / "a.json", tmp_path / "none" / "a.json"):
        assert regtui("report", LAB, "--student", "Ada", "--out", path)[0] == 2
    runner_at("cost").answer("4.5")
    assert regtui("report", LAB, "--student", "Ada", "--out", answered)[0] == 0
    assert json.loads(answered.read_text())["steps"]["cost"]["answers"] == ["4.5"]
    assert answered.stat().st_mode == notes.stat().st_mode


@pytest.mark.parametrize(
    ("tried", "points"),
    [([0.2], "4"), ([100, 0.1], "2"), ([0.1, 100], "2"), ([100, 50, 0.2], "0")],
)
def test_the_best_of_the_allowed_tries_is_marked(regtui, hand_in, tmp_path, tried, points):
    lab = edited_lab(tmp_path, 'id = "tame"', 'id = "tame"\ntries = 2')
    tries = [{"lambda": value} for value in tried]
    path = hand_in(steps={"tame": {"tries": tries, "settings": tries[-1]}}, lab=lab)
    assert rows(regtui("grade", "--tour", lab, path)[1])[1][-1] == points


def test_the_released_columns_keep_their_titles_and_places(regtui):
    released = LAB.parents[1] / "release-1" / "walkthrough-handin.json"
    header = rows(regtui("grade", released)[1])[0]
    assert ",".join(header[:14]) == (
        "student,A perfect curve,Too stiff, too bendy,Who judges the model,Ask the neighbours,"
        "Bias and variance,More data,A tax on large weights,A tax that drops features,"
        "Knowing when to stop,Dropout and decay,When the score lies,Past the peak,The clinic"
    )
    assert header[-1] == "total"


def test_a_lab_that_uses_the_released_chapters_gives_the_released_marks(regtui, hand_in, tmp_path):
    folder = LAB.parents[1] / "release-1"
    used = dict.fromkeys(
        k["chapter"] for k in json.loads((folder / "marking.json").read_text()).values()
    )
    lab = write_lab(tmp_path, *(f'[[chapter]]\nuse = "{name}"\n' for name in used))
    steps = json.loads((folder / "walkthrough-handin.json").read_text())["steps"]
    path = hand_in("s01", steps, lab, format=1)
    assert rows(regtui("grade", "--tour", lab, path)[1])[1][-1] == "27.5"
