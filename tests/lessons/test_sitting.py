"""Which answers a sitting starts with, and what becomes of the hand-in when it ends."""

import os

import pytest

from regtui.lessons.format.lesson import load_lesson
from regtui.lessons.grading.handin import hand_in, read_handin
from regtui.lessons.grading.sitting import begin, leave
from tests.lessons.labs import reopened, show, step, write_lab

SUMS = [step(name, answer=1) for name in ("one", "two", "three", "four")]
MENDED = [*SUMS[:3], step("four", answer=2)]


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def titled(folder, title, steps=SUMS):
    return write_lab(folder, *steps, head=f'id = "made"\ntitle = "{title}"\n')


def written(runner):
    return hand_in(runner.lesson, runner.student, runner.store.progress)


@pytest.mark.parametrize(
    ("title", "steps", "same"),
    [
        ("Lab 4: flats", SUMS, True),
        ("LAB3 - Houses", MENDED, True),
        ("Lab 3: hosues", MENDED, True),
        ("Lab 4: houses", MENDED, False),
        ("Lab 3: flats", MENDED, False),
        ("Lab 3b: houses", MENDED, False),
    ],
)
def test_progress_report_and_grade_agree_on_what_is_one_lab(regtui, tmp_path, title, steps, same):
    runner = reopened(titled(tmp_path, "Lab 3: houses"))
    runner.answer("1")
    written(runner)
    runner = reopened(lab := titled(tmp_path, title, steps))
    assert runner.store.progress.has_answers == same
    assert f"“Lab 3: houses” {'carry on' if same else 'are kept apart'}" in runner.store.notices[0]
    status, _, err = regtui("grade", "--tour", lab, "made-ada.json")
    assert (status == 0) == same and "'Lab 3: houses'" in err
    runner.answer("1")
    assert (regtui("report", lab, "--student", "Ada", "--out", "made-ada.json")[0] == 0) == same
    assert reopened(titled(tmp_path, "Lab 3: houses")).store.progress.has_answers


def test_quitting_brings_the_hand_in_up_to_date(tmp_path):
    runner = reopened(write_lab(tmp_path, step("why", "write")))
    runner.answer("First thoughts")
    assert leave(runner) == "" and not list(tmp_path.glob("*.json"))
    written(runner)
    assert leave(runner) == ""
    runner.answer("Second thoughts")
    assert "now has your latest answers" in leave(runner)
    assert read_handin(tmp_path / "made-ada.json").steps["why"].answers == ["Second thoughts"]


def test_after_a_restart_the_hand_in_stays_and_is_called_out_of_date(tmp_path):
    runner = reopened(lab := write_lab(tmp_path, *SUMS))
    runner.answer("1")
    written(runner)
    runner.restart()
    assert not begin(load_lesson(lab), "Ada").store.progress.has_answers
    runner.answer("5")
    assert "out of date" in leave(runner)
    assert read_handin(tmp_path / "made-ada.json").steps["one"].answers == ["1"]


def test_sittings_that_cannot_save_carry_on_in_one_hand_in(tmp_path, state_folder):
    state_folder.write_text("not a folder")
    lesson = load_lesson(write_lab(tmp_path, *SUMS))
    for name in ("one", "two"):
        runner = begin(lesson, "Ada")
        assert runner.step.id == name
        runner.answer("1")
        leave(runner)
    assert "carry on from the answers in made-ada.json" in " ".join(runner.store.notices)
    [path] = tmp_path.glob("made-ada*.json")
    assert [record.answers for record in read_handin(path).steps.values()] == [["1"], ["1"], [], []]


@pytest.mark.parametrize(("saved_at", "text"), [(0, "Handed in"), (2**32, "Saved")])
def test_the_later_of_progress_and_hand_in_is_resumed(tmp_path, saved_at, text):
    runner = reopened(write_lab(tmp_path, step("why", "write")))
    runner.answer("Handed in")
    written(runner)
    runner.answer("Saved")
    os.utime(runner.store.path, (saved_at, saved_at))
    assert begin(runner.lesson, "Ada").record.answers == [text]


def test_an_empty_hand_in_is_called_so_in_the_last_line(regtui, tmp_path):
    status, out, _ = regtui("report", write_lab(tmp_path, *SUMS), "--out", "x.json")
    assert status == 0 and out.endswith("Wrote x.json. It holds no answers, so do not send it.\n")


def test_tries_hide_the_other_signs_of_the_score_or_the_check_warns(regtui, tmp_path):
    keys = {"controls": '["degree"]', "goal": '"val_error < 5"', "tries": 2}
    blind = step("one", "challenge", settings='{scenario = "delivery", degree = 7}', **keys)
    runner = reopened(lab := write_lab(tmp_path, blind))
    runner.session.choose("degree", 2)
    scene = show(runner).scene
    assert (scene.values, [view.name for view in scene.views]) == ({"val_error": "?"}, ["model"])
    assert "warning" not in regtui("tour", lab, "--check")[2]

    keys |= {
        "controls": '["patience"]',
        "goal": '"patience > 5"',
        "settings": '{scenario = "log", patience = 5}',
    }
    (tmp_path / "log.csv").write_text("epoch,val_loss\n0,3\n1,2\n2,4\n")
    head = 'id = "made"\ntitle = "T"\nlog = "log.csv"\n'
    lab = write_lab(tmp_path, step("one", "challenge", "stop", **keys), head=head)
    assert "may give the score away" in regtui("tour", lab, "--check")[2]
