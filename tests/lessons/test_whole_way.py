"""A lab is written, checked, done by key presses in a real terminal, handed in and graded."""

import json
import sys

from tests.lessons.labs import best_degree, drawn_seed, edited_lab
from tests.terminal import ENTER, LEFT, RIGHT, Terminal

SKIP = ("n", "")


def answer(keys, reply):
    return keys + ENTER, reply


def scripts(best):
    """For each student and step, keys to press and what the screen must then say."""
    goes_on = (ENTER, "")
    return {
        "Ada": [
            [goes_on],
            [answer("2", "Right"), goes_on],
            [(RIGHT * 4, "Goal met"), goes_on],
            [(LEFT + "o", "Goal met"), goes_on],
            [answer("4.5", "Right"), goes_on],
            [answer("3", "Right"), goes_on],
            [answer(f"{best['Ada']}", "Right"), goes_on],
        ],
        "Zoë": [
            [goes_on],
            [answer("1", "Not quite"), goes_on],
            [(RIGHT * 3, "9.552"), SKIP],
            [("o", "peeks 1"), (LEFT + "o", "peeks 2"), SKIP],
            [answer("2.7", "L1"), ("h", "Square"), answer("4.5", "Right"), goes_on],
            [answer("3", "Right"), goes_on],
            [answer("99", "Not 99"), answer(f"{best['Zoë']}", "Right"), goes_on],
        ],
        "=1+1": [
            [goes_on],
            [answer("2", "Right"), goes_on],
            [SKIP],
            [(LEFT + "o", "Goal met"), goes_on],
            [SKIP],
            [answer("1", "every seed"), answer("2", "Look at"), answer("3", "Right"), goes_on],
            [SKIP],
        ],
    }


def complete(lab, student, script, state_folder):
    command = [sys.executable, "-m", "regtui", "tour", str(lab), "--student", student]
    with Terminal(command, env={"REGTUI_STATE_DIR": str(state_folder)}) as term:
        for number, presses in enumerate(script, 1):
            term.wait_for(f"{number}/7", 60)
            for keys, reply in presses:
                term.send(keys)
                term.wait_for(reply, 60)
        term.wait_for("You have finished", 60)
        term.send("q")
        assert term.wait_exit(60) == 0


def test_three_students_get_the_marks_that_their_keys_earned(regtui, tmp_path, state_folder):
    lab = edited_lab(tmp_path, 'id = "first"', 'id = "class"')
    status, out, _ = regtui("tour", lab, "--check")
    assert status == 0 and "out of 14." in out

    best = {name: best_degree(drawn_seed("class", name)) for name in ("Ada", "Zoë")}
    files = []
    for student, script in scripts(best).items():
        complete(lab, student, script, state_folder)
        files.append(tmp_path / f"{len(files)}.json")
        assert regtui("report", lab, "--student", student, "--out", files[-1])[0] == 0
    steps = json.loads(files[1].read_text())["steps"]
    assert steps["cost"]["hinted"] and steps["once"]["peeks"] == 2

    status, out, err = regtui("grade", "--tour", lab, *files)
    marks = {
        "Ada": (1 + 4 + 2, 2 + 2 + 3),
        "Zoë": (0 + 4 / 2 + 0, 2 / 2 + 2 + 3 / 2),
        "'=1+1": (1 + 0 + 2, 0 + 0 + 0),
    }
    sheet = [f"{name},{a:g},{b:g},{a + b:g}" for name, (a, b) in marks.items()]
    assert (status, out.splitlines()) == (0, ["student,Curves,Sums,total", *sheet])
    assert "missed:\n  tame: 2 of 3\n  cost: 2 of 3\n  mine: 2 of 3\n" in err
