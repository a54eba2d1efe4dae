"""Written answers, ticks, typed numbers and steps with no tab, through the app."""

import asyncio

import pytest
from textual import events

from regtui.ui.screens.bindings import BINDINGS
from regtui.ui.terminal.key_reader import KeyReader
from tests.driving import play
from tests.lessons.labs import HEAD, reopened, runner_at, step, write_lab

OPTIONS = ", ".join(
    f'{{ text = "Option {name}", why = "So.", right = {str(name != "b").lower()} }}'
    for name in "abc"
)
SIZES = pytest.mark.parametrize("size", [(80, 24), (160, 48)])


def without_tab(table):
    return table.replace('tab = "fit"\n', "")


@pytest.fixture
def lab(tmp_path):
    lines = '"' + "\\n".join(f"Line {number}." for number in range(1, 21)) + '"'
    return write_lab(
        tmp_path,
        without_tab(step("words", "explain", text=lines)),
        step("essay", "write", points=3, hint='"Think."'),
        without_tab(step("ticks", select_all="true", options=f"[{OPTIONS}]")),
        step("number", "predict", answer=1250, points=2),
        step("last", answer=-12),
        head=HEAD.replace('"Made"', '"' + "A very long title, " * 6 + '"'),
    )


def saved(lab, step_id):
    return reopened(lab).store.progress.record(step_id).answers


@SIZES
def test_keys_typed_ahead_go_into_the_box_and_stay_text(lab, size):
    async def script(learner):
        assert "Line 1." in learner.text and "Line 20." in learner.text
        shown = await learner.press("enter", *"quit [b]n?", "enter", "t")
        assert "quit [b]n?" in shown and "step 2/5, 3 points" in shown
        assert "Your answer: quit [b]n? t" in await learner.press("escape")
        await learner.click("e edit")
        await learner.press("o")
        await learner.click("save and close")
        assert "step 3/5, 1 point" in await learner.press("enter")
        assert "You gave 1 of 1 written answer" in await learner.press(*"nnn")
        assert "Of 3 questions and goals, you got 0" in learner.text

    play(script, runner=runner_at("words", lab=lab), size=size)
    assert saved(lab, "essay") == ["quit [b]n?\nto"]


def test_a_draft_is_saved_while_it_is_typed_and_on_quitting(lab, monkeypatch):
    monkeypatch.setattr("regtui.ui.screens.writing._SAVE_SECONDS", 0.01)

    async def script(learner):
        await learner.press(*"one")
        async with asyncio.timeout(30):
            while saved(lab, "essay") != ["one"]:
                await asyncio.sleep(0.01)
        monkeypatch.setattr("regtui.ui.screens.writing._SAVE_SECONDS", 999)
        await learner.press(*" two")

    play(script, runner=runner_at("essay", lab=lab))
    assert saved(lab, "essay") == ["one two"]


def test_a_long_paste_arrives_whole_and_the_box_says_what_is_too_much(lab):
    pasted = "é" * 1000 + "\r\n\x1b\t" + "x" * 1000
    (paste,) = KeyReader().feed(b"\x1b[200~" + pasted.encode() + b"\x1b[201~", 0)

    async def script(learner):
        learner.app.post_message(paste)
        assert "delete 2 of these 2,002" in await learner.press("escape")
        assert "Your answer" in await learner.press("backspace", "backspace", "escape")

    play(script, runner=runner_at("essay", lab=lab))
    assert saved(lab, "essay") == ["é" * 1000 + "\n " + "x" * 998]


def test_an_empty_box_closes_on_enter_and_a_skipped_one_stays_shut(lab):
    async def script(learner):
        assert "Enter write" in await learner.press("enter")
        assert "Hint: Think." in await learner.press("h", "enter")
        assert "Line 1." in await learner.press("escape", "n", "b", "b")

    play(script, runner=runner_at("essay", lab=lab))
    assert saved(lab, "essay") == []


@SIZES
def test_options_are_ticked_by_space_arrow_digit_and_mouse(lab, size):
    async def script(learner):
        assert "Nothing is ticked" in await learner.press("enter")
        assert (await learner.press("space", "down", "right", "3")).count("[x]") == 3
        assert "[ ] Option b" in await learner.click("Option b")
        assert "Right: Option a; Option c." in await learner.click("Enter answer")

    play(script, runner=runner_at("ticks", lab=lab), size=size)
    assert saved(lab, "ticks") == ["a,c"]


def test_a_number_with_two_meanings_is_asked_about_at_no_cost(lab):
    runner = runner_at("number", lab=lab)

    async def script(learner):
        assert "step 4/5, 2 points" in learner.text and "one guess" in learner.text
        assert "What do you mean by 1,250?" in await learner.press(*"1,250", "enter")
        assert "1,250_" in await learner.press("escape") and not runner.record.answers
        assert "Right:" in await learner.press("enter", "enter")
        await learner.press("enter")
        learner.app.post_message(events.Paste("−12"))
        assert "Right:" in await learner.press(*" minutes", "enter")

    play(script, runner=runner)
    assert (saved(lab, "number"), saved(lab, "last")) == (["1250"], ["−12 minutes"])


@pytest.mark.long
@pytest.mark.parametrize("start", ["words", "ticks"])
def test_no_key_breaks_a_step_with_no_tab(lab, start, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runner = runner_at(start, lab=lab)
    home = runner.step

    async def script(learner):
        for key in {key for binding in BINDINGS for key in binding.key.split(",")} - {"q"}:
            await learner.press(key)
            while len(learner.app.screen_stack) > 2:
                await learner.press("escape")
            learner.explorer.move(lambda: runner.go_to(home))
            assert f"step {runner.place[0]}/5" in await learner.press("escape"), key

    play(script, runner=runner)
