"""Whatever a student's file does, it gets a short message and regtui goes on."""

import json
import subprocess
import sys

import pytest

from regtui.cli import main
from regtui.cli import practice as command
from regtui.errors import InputError
from regtui.practice import checker, folder
from regtui.practice.catalogue import exercise_named, exercises
from regtui.practice.outcome import CheckOutcome
from regtui.practice.watch import Watch

MSE = exercise_named("mse")
SOLVED = MSE.file_with(MSE.solution)
HEAD = "def mean_squared_error(predictions, targets):\n"


def checked(tmp_path, source):
    (tmp_path / MSE.file_name).write_bytes(source if isinstance(source, bytes) else source.encode())
    return checker.check(MSE, tmp_path)


@pytest.mark.parametrize(
    ("body", "message", "line"),
    [
        ("    return (1 +\n", "cannot read your file: '(' was never closed", 2),
        ("    x = 1\n\treturn x\n", "inconsistent use of tabs", 3),
        ("    x = 1\n    return x / 0\n", "ZeroDivisionError: division by zero", 3),
        ("    return mean_squared_error(1, 2)\n", "RecursionError", 2),
        ("    return input('What is it?')\n", "waits for typing", 2),
        ("    breakpoint()\n", "waits for typing", 2),
        ("    raise SystemExit(0)\n", "quits Python", 2),
        ("    import os; os._exit(0)\n", "crashed or quit", None),
        ("    import ctypes; ctypes.string_at(0)\n", "crashed or quit", None),
        ("    return bytearray(10**10)\n", "out of memory", 2),
        ("    while True:\n        print('again' * 9)\n", "printed over 1,000,000", 3),
        ("    while True:\n        try: x = 1\n        except: pass\n", "ran for too long", 3),
    ],
)
def test_a_fault_gets_one_message_and_the_students_line(tmp_path, body, message, line):
    outcome = checked(tmp_path, HEAD + body)
    assert not outcome.solved
    assert message in outcome.message
    if "too long" in message:
        assert outcome.line[0] in (2, 3)
    elif line:
        assert outcome.line == (line, (HEAD + body).splitlines()[line - 1].strip())
    assert len(outcome.printed) <= 4000


def test_code_that_is_stuck_inside_one_call_is_ended_from_outside(tmp_path, monkeypatch):
    monkeypatch.setattr(checker, "LONGEST_SECONDS", 0.8)
    assert "still running after 0.8 seconds" in checked(tmp_path, "x = 9**9**9").message


def test_a_missing_function_file_or_argument_is_named(tmp_path):
    assert "01_mse.py is missing" in checker.check(MSE, tmp_path).message
    assert "no function named mean_squared_error" in checked(tmp_path, "").message
    assert "(predictions, targets)" in checked(tmp_path, "def mean_squared_error(): 1").message
    assert "too long" in checked(tmp_path, "#" * 200_000).message
    assert "cannot read your file" in checked(tmp_path, SOLVED.encode("utf-16")).message


def test_a_file_as_people_save_it_passes_and_leaves_nothing_behind(tmp_path):
    (tmp_path / "numpy.py").write_text("raise SystemExit")
    own_trial = "print('λ')\nif __name__ == '__main__':\n    input()\n"
    outcome = checked(tmp_path, (SOLVED + own_trial).replace("\n", "\r\n").encode("utf-8-sig"))
    assert outcome.solved
    assert outcome.printed == "λ\n"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["01_mse.py", "numpy.py"]


def test_a_scikit_learn_solution_passes_in_its_own_process_on_many_cores(tmp_path):
    exercise = exercise_named("group_k_fold")
    ending = exercise.solution.replace("groups=", "n_jobs=-1, groups=")
    (tmp_path / exercise.file_name).write_text(exercise.file_with(ending))
    assert checker.check(exercise, tmp_path).solved


def test_work_is_never_written_over_and_a_reset_keeps_every_copy(tmp_path):
    path = tmp_path / MSE.file_name
    for work, copy in (("first", "01_mse-old.py"), ("second", "01_mse-old-2.py")):
        path.write_text(work)
        folder.write_missing(tmp_path)
        assert copy in folder.reset(tmp_path, MSE)
        assert (tmp_path / copy).read_text() == work
    assert path.read_text() == MSE.file_with(MSE.start)
    assert "nothing to reset" in folder.reset(tmp_path, MSE)
    with pytest.raises(InputError, match="not a folder"):
        folder.write_missing(path)


@pytest.mark.parametrize("typed", ["01_mse", "1", "01", "MSE", "work/01_mse.py", "1_mse"])
def test_an_exercise_is_found_as_a_student_would_name_it(typed):
    assert exercise_named(typed) is MSE


def test_the_watch_checks_the_current_file_and_then_only_those_that_changed(tmp_path):
    folder.write_missing(tmp_path)
    watch, ridge = Watch(tmp_path), exercise_named("ridge")
    watch.record(watch.due(), CheckOutcome(False, "no"))
    assert watch.due() is None
    assert not watch.notice_saves()
    (tmp_path / ridge.file_name).write_text("mine")
    assert watch.notice_saves()
    assert watch.current is watch.due() is Watch(tmp_path).current is ridge


@pytest.fixture
def two_exercises(monkeypatch):
    for module in (command, folder):
        monkeypatch.setattr(module, "exercises", lambda: exercises()[:2])


def test_check_and_json_from_the_start_to_the_end(tmp_path, capsys, two_exercises):
    def run(*flags):
        return main(["practice", str(tmp_path / "new"), *flags]), capsys.readouterr().out

    status, text = run("--check")
    assert (status, "0 of 2 solved" in text) == (1, True)
    (tmp_path / "new" / MSE.file_name).unlink()
    status, text = run("--json")
    first, second = json.loads(text)["exercises"]
    assert (status, first["name"], first["solved"]) == (0, "01_mse", False)
    assert "is missing" in first["message"]
    assert "Wrote 01_mse.py" in run()[1]
    for entry in (first, second):
        (tmp_path / "new" / entry["file"]).write_text(run("--solution", entry["name"])[1])
    assert run("--check")[0] == 0
    assert "np.mean" in run("--hint", "1")[1]
    assert "01_mse-old.py" in run("--reset", "mse")[1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "name a folder"),
        (["x", "--hint", "rigde"], "the nearest are 11_ridge"),
        (["x", "--check", "--json"], "cannot be used together"),
        (["/dev/null/x"], "cannot write"),
        (["x" * 5000], "cannot write"),
        (["no-such-folder", "--reset", "1"], "no folder"),
    ],
)
def test_bad_input_gets_one_line(arguments, cause, capsys):
    assert main(["practice", *arguments]) == 2
    assert cause in capsys.readouterr().err


def test_grading_cannot_reach_the_code_that_runs_students_files():
    probe = "import sys, regtui.cli.grade; print('regtui.practice.checker' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", probe], text=True) == "False\n"
