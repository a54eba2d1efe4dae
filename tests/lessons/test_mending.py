"""A lab can be mended or moved without loss, and another lab with its id is kept apart."""

import json
import os
import shlex

import pytest

from regtui.errors import InputError
from regtui.lessons.format.lesson import load_lesson
from regtui.lessons.grading.handin import make_handin, read_handin, report_command
from regtui.lessons.grading.marking import Marker
from regtui.lessons.grading.sitting import leave
from regtui.lessons.grading.versions import changed_steps, require_same_lesson
from regtui.lessons.play import progress
from regtui.lessons.play.saving import replace_atomically
from tests.driving import app_in_terminal, play
from tests.lessons.labs import LAB, best_degree, drawn_seed, reopened, step, write_lab

SUMS = step("one", answer=1), step("two", answer=2)
OTHER_SUMS = step("one", answer=10), step("two", answer=20)


def lab_in(folder, *steps, title="Week 1"):
    folder.mkdir(exist_ok=True)
    return write_lab(folder, *steps, head=f'id = "made"\ntitle = "{title}"\n')


def answered(lab, given="1", student="Ada L"):
    runner = reopened(lab, student)
    runner.answer(given)
    return make_handin(runner.lesson, student, runner.store.progress)


def saved_answers(lab, student="Ada L"):
    return reopened(lab, student).store.progress.record("one").answers


@pytest.mark.parametrize(
    ("folder", "title", "steps", "changed"),
    [
        ("a", "Week 1", (step("one", answer=1, text='"Mended."'), SUMS[1]), ["one"]),
        ("a", "Week one", SUMS, []),
        ("a", "Week 1", (*SUMS, step("three", answer=3)), []),
        ("downloads", "Week 1", (SUMS[0], step("two", answer=3)), ["two"]),
    ],
)
def test_a_mended_lab_keeps_its_answers_and_names_what_changed(
    tmp_path, folder, title, steps, changed
):
    handin = answered(lab_in(tmp_path / "a", *SUMS))
    mended = lab_in(tmp_path / folder, *steps, title=title)
    lesson = load_lesson(mended)
    require_same_lesson(lesson, handin)
    assert changed_steps(lesson, handin) == changed
    assert saved_answers(mended) == ["1"]


def test_an_answer_to_the_old_wording_is_named_even_in_a_new_hand_in(tmp_path):
    answered(lab_in(tmp_path, *SUMS))
    runner = reopened(lab_in(tmp_path, *OTHER_SUMS), "Ada L")
    handin = make_handin(runner.lesson, "Ada L", runner.store.progress)
    assert changed_steps(runner.lesson, handin) == ["one"]


def test_changed_data_changes_only_the_steps_that_show_it(tmp_path):
    own = step("two", tab="stop", answer='"best_at"', settings='{scenario = "log"}')
    lab = write_lab(tmp_path, SUMS[0], own, head='id = "made"\ntitle = "T"\nlog = "log.csv"\n')
    (tmp_path / "log.csv").write_text("epoch,val_loss\n0,3\n1,2\n2,4\n")
    handin = answered(lab)
    (tmp_path / "log.csv").write_text("epoch,val_loss\n0,3\n1,2\n2,1\n")
    assert changed_steps(load_lesson(lab), handin) == ["two"]


def test_a_personal_step_is_marked_on_the_seed_that_the_student_saw(tmp_path):
    def lab(*facts):
        keys = {"settings": '{scenario = "sine"}', "personal": "true", "facts": json.dumps(facts)}
        return lab_in(tmp_path, step("one", answer='"best_degree"', **keys))

    seen = best_degree(drawn_seed("made", "Ada L"))
    handin = answered(lab(), str(seen))
    mended = lab(f"best_degree != {seen}")  # so a new student of this name would draw again
    assert Marker(load_lesson(mended)).mark(handin) == ({"one": 1.0}, {})
    assert reopened(mended, "Ada L").session.settings["seed"] == drawn_seed("made", "Ada L")

    handin.steps["one"].draw = 10**6  # no draw of hers
    assert Marker(load_lesson(mended)).mark(handin)[0] == {"one": 0.0}


@pytest.mark.parametrize(("folder", "title"), [("b", "Week 2"), ("b", "Week 1"), ("a", "Week 2")])
def test_two_labs_with_one_id_share_no_answer_and_no_hand_in(regtui, tmp_path, folder, title):
    out = tmp_path / "ada.json"
    answered(first := lab_in(tmp_path / "a", *SUMS))
    assert regtui("report", first, "--student", "Ada L", "--out", out)[0] == 0

    second = lab_in(tmp_path / folder, *OTHER_SUMS, title=title)
    assert saved_answers(second) == []
    answered(second, "10")
    status, _, error = regtui("report", second, "--student", "Ada L", "--out", out)
    assert status == 2 and "another lab with the same id" in error
    assert read_handin(out).steps["one"].answers == ["1"]
    assert saved_answers(second) == ["10"]
    assert saved_answers(lab_in(tmp_path / "a", *SUMS)) == ["1"]


def test_two_labs_with_one_id_that_are_open_at_once_stay_apart(tmp_path):
    labs = lab_in(tmp_path / "a", *SUMS), lab_in(tmp_path / "b", *OTHER_SUMS, title="Week 2")
    first, second = (reopened(lab, "Ada L") for lab in labs)
    first.answer("1")
    second.answer("10")
    assert [saved_answers(lab) for lab in labs] == [["1"], ["10"]]


def test_last_weeks_hand_in_is_not_marked_against_this_weeks_lab(tmp_path):
    handin = answered(lab_in(tmp_path, *SUMS))
    with pytest.raises(InputError, match="another lab with the same id, 'Week 1'"):
        require_same_lesson(load_lesson(lab_in(tmp_path, *OTHER_SUMS, title="Week 2")), handin)


def test_a_mistyped_name_is_met_with_the_saved_one(regtui, tmp_path):
    answered(lab := lab_in(tmp_path, *SUMS))
    out = tmp_path / "ada.json"
    for flags in (["--student", "ada l"], []):
        assert "Did you mean --student 'Ada L'?" in regtui("report", lab, *flags, "--out", out)[2]
    assert regtui("report", lab, "--student", "Ada L", "--out", out)[0] == 0
    assert not read_handin(out).empty
    assert "--student 'Ada L'" in reopened(lab, "Ada").store.notices[0]
    assert not reopened(lab, "Grace").store.notices


def test_the_finish_screen_writes_the_hand_in_and_its_command_works(regtui, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runner = reopened(lab_in(tmp_path / "my labs", SUMS[0]), "Ada L")
    (tmp_path / "made-ada-l.json").write_text("notes")

    async def script(learner):
        assert "Write my hand-in" in await learner.press("1", "enter", "enter")
        assert "Your hand-in is" in await learner.press("w")

    play(script, runner=runner)
    assert (tmp_path / "made-ada-l.json").read_text() == "notes"
    assert read_handin(tmp_path / "made-ada-l-2.json").steps["one"].answers == ["1"]
    (tmp_path / "made-ada-l.json").unlink()
    assert regtui(*shlex.split(report_command(runner.lesson, "Ada L"))[1:])[0] == 0
    assert read_handin(tmp_path / "made-ada-l.json").steps["one"].answers == ["1"]


def test_quitting_tries_a_failed_save_again(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    runner = reopened(lab := lab_in(tmp_path, *SUMS), "Ada L")
    with monkeypatch.context() as patch:
        patch.setattr(progress, "replace_atomically", full)
        runner.answer("1")
    assert leave(runner) == ""
    assert saved_answers(lab) == ["1"]


def test_answers_that_cannot_be_saved_go_into_a_hand_in_with_a_word(
    tmp_path, state_folder, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    state_folder.write_text("not a folder")
    lab = lab_in(tmp_path, *SUMS)
    with app_in_terminal("tour", lab, "--student", "Ada", until="Type a number") as terminal:
        terminal.send("1\r")
        terminal.wait_for("Right", 30)
        terminal.send("q")
        terminal.wait_exit(30)
        assert b"could not be saved" in terminal.output
    assert read_handin(tmp_path / "made-ada.json").steps["one"].answers == ["1"]


def test_a_save_clears_what_killed_saves_left(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:  # as if killed just before the rename
        patch.setattr("pathlib.Path.replace", lambda *_: (_ for _ in ()).throw(KeyboardInterrupt))
        patch.setattr("pathlib.Path.unlink", lambda *_, **__: None)
        for name in ("mine", "theirs"):
            with pytest.raises(KeyboardInterrupt):
                replace_atomically(tmp_path / name, name.encode())
    for name in (".draft-0123456789abcdef", ".draft-notes"):
        (tmp_path / name).write_text(name)
        os.utime(tmp_path / name, (0, 0))
    replace_atomically(tmp_path / "mine", b"new")
    assert sorted(path.read_text() for path in tmp_path.iterdir()) == [
        ".draft-notes",
        "new",
        "theirs",
    ]


def test_a_steps_version_does_not_depend_on_the_release():
    assert progress.imprint_of(load_lesson(LAB)).steps["cost"] == "1be4713b"
