"""`regtui practice` in a real terminal."""

import shlex
import sys

from regtui.lessons.play.runner import open_runner
from regtui.practice.catalogue import exercise_named
from tests.driving import app_in_terminal, play
from tests.terminal import ENTER

MSE = exercise_named("mse")


def test_a_student_saves_edits_here_solves_goes_on_and_resets(tmp_path):
    folder, editor = tmp_path / "[work]", tmp_path / "editor.py"
    editor.write_text(
        "import sys\nopen(sys.argv[1], 'w').write(input('Editing: ').replace(';', '\\n'))"
    )
    command = shlex.join([sys.executable, str(editor)])
    with app_in_terminal("practice", folder, VISUAL=command) as terminal:
        terminal.wait_for("0 of 23 solved")
        path = folder / MSE.file_name
        path.write_text(
            MSE.file_with("    print('[/b]\\x1b[31m')\n    return np.sum(targets) / q\n")
        )
        terminal.wait_for("NameError", 30)
        assert "line 14  return np.sum(targets) / q" in terminal.text
        assert "[/b]\\x1b[31m" in terminal.text
        terminal.send("o")
        terminal.wait_for("printed first")
        assert "[/b]" in terminal.text
        terminal.send("oh")
        terminal.wait_for("Hint: numpy works")
        terminal.send(ENTER)
        terminal.wait_for("Editing:", 30)
        terminal.send("def mean_squared_error(a, b):; return ((a - b) ** 2).mean()\n")
        terminal.wait_for("1 of 23 solved", 30)
        terminal.wait_for("Yours: error on new orders")
        terminal.send(ENTER)
        terminal.wait_for("Yours: degree 7", 30)
        assert "Solution: degree 1" in terminal.text
        path.unlink()
        terminal.wait_for("01_mse.py is missing", 30)
        terminal.send("ry")
        terminal.wait_for("01_mse.py is as it began")
        terminal.send("ss")
        terminal.wait_for("return np.mean(misses**2)")
        terminal.send("q")
        assert terminal.wait_exit() == 0


def test_an_editor_that_does_not_start_is_named_and_an_endless_loop_holds_no_key_up(tmp_path):
    (tmp_path / MSE.file_name).write_text("while True: pass")
    with app_in_terminal("practice", tmp_path, "--ascii", VISUAL="no-such-editor") as terminal:
        terminal.send("e")
        terminal.wait_for("no-such-editor, did not start")
        assert terminal.text.isascii()
        terminal.send("q")
        assert terminal.wait_exit() == 0


def test_either_script_of_an_explain_page_is_saved_and_replaces_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    async def script(learner):
        assert "Saved. Run it with:" in await learner.press("e", "w", "w", "W")

    play(script)
    saved = {path.name: path.read_text() for path in tmp_path.glob("*.py")}
    assert saved.keys() == {"regtui_fit_usual.py", "regtui_fit_usual-2.py", "regtui_fit_scene.py"}
    assert "PolynomialFeatures" in saved["regtui_fit_usual.py"]
    assert "PolynomialFeatures" not in saved["regtui_fit_scene.py"]


def test_a_chapter_ends_by_naming_its_exercises():
    runner = open_runner()
    chapter = next(chapter for chapter in runner.lesson.chapters if chapter.id == "ridge")
    runner.take_chapter(chapter)
    runner.go_to(chapter.steps[-1])

    async def script(learner):
        assert "11_ridge, 12_scaling" in learner.text

    play(script, runner=runner)
