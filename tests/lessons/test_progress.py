import errno
import fcntl
import io
import json
import os
import signal
import subprocess
import sys

import pytest

from regtui.lessons.format.lesson import load_lesson
from regtui.lessons.play import progress as saving
from regtui.lessons.play.progress import Store, progress_path
from regtui.lessons.play.runner import Runner
from tests.lessons.labs import LAB, runner_at, show, step, write_lab

LESSON = load_lesson(LAB)
OPENING = f"""
import os, pathlib, signal, sys
from regtui.lessons.format.lesson import load_lesson
from regtui.lessons.play.progress import Store
store = Store(load_lesson(pathlib.Path({str(LAB)!r})), "Ada")
def say(answer):
    store.update(lambda progress: progress.record("cost").answers.append(answer))
"""
KILLED_MID_WRITE = """
say("1")
def die(handle):
    os.ftruncate(handle, 20)
    os.kill(os.getpid(), signal.SIGKILL)
os.fsync = die
say("2")
"""
RACING = """
print(flush=True)
sys.stdin.read()
for number in range(40):
    say(f"{sys.argv[1]}{number}")
sys.exit(not store.saved)
"""


def say(store, answer):
    store.update(lambda progress: progress.record("cost").answers.append(answer))


def saved():
    return json.loads(progress_path(LESSON, "Ada").read_text())["steps"]["cost"]["answers"]


def planted(content):
    path = progress_path(LESSON, "Ada")
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content)
    return path


def failing(number):
    def fail(*arguments):
        raise OSError(number, os.strerror(number))

    return fail


def test_a_kill_in_the_middle_of_a_write_keeps_the_last_save():
    ended = subprocess.run([sys.executable, "-c", OPENING + KILLED_MID_WRITE], timeout=60)
    assert ended.returncode == -signal.SIGKILL
    store = Store(LESSON, "Ada")
    say(store, "3")
    assert saved() == ["1", "3"] and not store.notices


def test_two_processes_at_once_lose_nothing():
    command = [sys.executable, "-c", OPENING + RACING]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with (
        subprocess.Popen([*command, "a"], **pipes) as first,
        subprocess.Popen([*command, "b"], **pipes) as second,
    ):
        first.stdout.readline(), second.stdout.readline()
        first.stdin.close(), second.stdin.close()
    assert (first.returncode, second.returncode) == (0, 0)
    assert sorted(saved()) == sorted(f"{name}{n}" for name in "ab" for n in range(40))


def test_two_terminals_see_each_other_and_cannot_guess_twice():
    first, second = runner_at("guess"), runner_at("guess")
    first.answer("a")
    second.answer("b")
    assert second.record.answers == ["a"] and show(second).complete


def test_an_idle_terminal_does_not_undo_anothers_settings():
    idle, busy = runner_at("tame"), runner_at("tame")
    busy.session.choose("lambda", 0.1)
    show(busy)
    idle.hint()
    show(idle)
    idle.next()
    assert runner_at("tame").session.settings["lambda"] == 0.1


@pytest.mark.parametrize(
    "content", [b"", b'{"format": 1, "ste', b"\xff\0", b"[]", b'{"format": 1, "steps": 3}']
)
def test_each_damaged_file_is_set_aside_whole(content, state_folder):
    for _ in range(2):
        planted(content)
        store = Store(LESSON, "Ada")
        say(store, "1")
        assert len(store.notices) == 1 and "set aside" in store.notices[0]
    assert [path.read_bytes() for path in state_folder.glob("*damaged*")] == [content] * 2
    assert saved() == ["1"]


def test_damage_during_a_lesson_costs_no_answer(state_folder):
    store = Store(LESSON, "Ada")
    say(store, "1")
    planted(b"{")
    say(store, "2")
    assert saved() == ["1", "2"] and next(state_folder.glob("*damaged*")).read_bytes() == b"{"


def test_a_newer_file_is_left_alone(regtui, tmp_path):
    content = b'{"format": 99, "steps": ["laid out in another way"]}'
    path = planted(content)
    runner = runner_at("cost")
    runner.answer("4.5")
    assert runner.record.done
    assert len(runner.store.notices) == 1 and "newer" in runner.store.notices[0]
    assert regtui("tour", LAB, "--student", "Ada", "--reset")[0] == 2
    assert regtui("report", LAB, "--student", "Ada", "--out", tmp_path / "a.json")[0] == 2
    assert path.read_bytes() == content and not (tmp_path / "a.json").exists()


def test_a_folder_that_cannot_be_made_gives_one_notice_and_the_lesson_goes_on(state_folder):
    state_folder.write_text("a file")
    runner = runner_at("cost")
    runner.answer("4.5")
    assert runner.next() and runner.back() and runner.record.done
    assert len(runner.store.notices) == 1 and "REGTUI_STATE_DIR" in runner.store.notices[0]


@pytest.mark.parametrize(("call", "number"), [("fsync", errno.ENOSPC), ("open", errno.EROFS)])
def test_a_full_or_read_only_disk_gives_one_notice_and_saving_catches_up(
    call, number, monkeypatch, state_folder
):
    store = Store(LESSON, "Ada")
    say(store, "1")
    with monkeypatch.context() as patch:
        patch.setattr(os, call, failing(number))
        say(store, "2")
        say(store, "3")
    assert saved() == ["1"] and not list(state_folder.glob(".draft*"))
    assert len(store.notices) == 1 and os.strerror(number) in store.notices[0]
    say(store, "4")
    assert saved() == ["1", "2", "3", "4"]


def test_a_lock_that_is_never_released_does_not_freeze_the_lesson(monkeypatch):
    monkeypatch.setattr(saving, "_LOCK_SECONDS", 0.01)
    store = Store(LESSON, "Ada")
    say(store, "1")
    with store.path.with_suffix(".lock").open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        say(store, "2")
    say(store, "3")
    assert saved() == ["1", "2", "3"]


def test_a_home_without_locks_still_saves(monkeypatch):
    monkeypatch.setattr(fcntl, "flock", failing(errno.ENOLCK))
    say(Store(LESSON, "Ada"), "1")
    assert saved() == ["1"]


def test_steps_added_or_removed_shift_no_answer(tmp_path):
    def opened(*names):
        lab = write_lab(tmp_path, *(step(name, answer=ord(name)) for name in names))
        return Runner(load_lesson(lab), "Ada")

    runner = opened("a", "b", "c")
    for answer in ("97", "98"):
        runner.answer(answer)
        runner.next()
    runner = opened("z", "c", "b")
    assert runner.step.id == "c"
    runner.answer("5")
    runner = opened("a", "b", "y")
    assert runner.step.id == "y"
    answers = {name: record.answers for name, record in runner.store.progress.steps.items()}
    assert answers == {"a": ["97"], "b": ["98"], "c": ["5"]}


def test_saved_settings_that_no_longer_suit_give_way_to_the_steps_own():
    planted(b'{"format": 1, "steps": {"once": {"settings": {"degree": 99}}}}')
    assert runner_at("once").session.settings["degree"] == 2


def test_every_name_gets_its_own_file_in_the_state_folder(state_folder):
    names = ["../x", "x", "/x", "=1+1", "Zoë", "Zoe", "zoe", "李", "王", ".", "é" * 100]
    for name in names:
        say(Store(LESSON, name), "1")
    assert len(list(state_folder.glob("lab-first.*.json"))) == len(names)
    assert list(state_folder.parent.iterdir()) == [state_folder]


@pytest.mark.parametrize(("reply", "kept"), [(b"", 1), (b"\n", 1), (b"n\n", 1), (b"Y\n", 0)])
def test_reset_asks_first(regtui, monkeypatch, reply, kept):
    say(Store(LESSON, "Ada"), "1")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(reply)))
    status, out, _ = regtui("tour", LAB, "--student", "Ada", "--reset")
    progress = Store(LESSON, "Ada").progress
    assert status == 0 and "[y/N]" in out
    assert (len(progress.steps), progress.restarts) == (kept, 1 - kept)
