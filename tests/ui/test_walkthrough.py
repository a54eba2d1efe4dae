"""The built-in walkthrough, completed by key presses at 80×24."""

import pytest

from regtui.engine.progress import silent
from regtui.lessons.grading.marking import earned
from regtui.lessons.play.runner import open_runner
from regtui.lessons.play.search import solution
from regtui.lessons.play.stage import OPEN_TEST
from tests.driving import app_in_terminal, play


def squashed(text):
    return "".join(text.split())


def assert_whole(learner):
    card, screen = learner.explorer.guide.card, squashed(learner.text)
    for part in [*card.paragraphs, *card.options, *card.feedback]:
        assert squashed(part if isinstance(part, str) else part[0]) in screen, learner.text
    # The chart keeps its size and place from step to step.
    rows = learner.text.splitlines()
    assert not card.scene.views or (rows[1][0], rows[12][0]) == ("╭", "╰"), learner.text


async def solve(learner, runner):
    goal = solution(runner.stage)
    if "add" in runner.step.controls:
        await learner.press("g", *["shift+tab"] * 3, *["right"] * 3)
    for name in [n for n in runner.step.controls if n not in (OPEN_TEST, "add", "drop")]:
        while learner.explorer.selected.name != name:
            await learner.press("down")
        wanted = goal.settings[name]
        while (now := learner.explorer.pointed.get(name, runner.session.settings[name])) != wanted:
            numbers = not isinstance(now, str) and not isinstance(wanted, str)
            await learner.press("left" if numbers and now > wanted else "right")
        if learner.explorer.pointed:
            await learner.press("enter")
    if goal.test_open and not runner.session.request().test_open:
        await learner.press("o")
    if runner.can_try:
        assert "Goal met" not in learner.text
        await learner.press("enter")
    assert "Goal met" in learner.text


async def answer(learner, runner):
    step, stage = runner.step, runner.stage
    if step.options:
        place = step.option_ids.index(stage.right_options(silent)[0])
        await learner.press(*["down"] * place, "enter")
    else:
        await learner.press(*f"{stage.number(step.answer, silent):f}"[:12], "enter")
    assert "Right:" in learner.text


@pytest.mark.long
def test_the_whole_walkthrough_can_be_done_by_keys_with_every_word_visible():
    runner = open_runner()
    runner.choose_route(core_only=False)
    total = len(runner.lesson.steps)

    async def script(learner):
        for number in range(1, total + 1):
            assert f"Walkthrough {number}/{total}" in learner.text
            assert_whole(learner)
            if runner.step.kind != "explain":
                await learner.press("h")
                assert_whole(learner)
                await (solve if runner.step.kind == "challenge" else answer)(learner, runner)
                assert_whole(learner)
            await learner.press("enter")
        assert "You have finished" in learner.text
        assert "Revisit" not in learner.text

    play(script, runner=runner)
    assert open_runner().finished


def first(runner, kind, condition=lambda step: True):
    runner.go_to(next(s for s in runner.lesson.steps if s.kind == kind and condition(s)))
    return runner


def test_a_challenge_locks_the_other_controls_and_t_keeps_both_sides_settings():
    runner = first(open_runner(), "challenge", lambda step: step.controls == ["degree"])

    async def script(learner):
        assert "locked" in await learner.press("s")
        assert "give this step away" in await learner.press("e")
        key = "d" if runner.session.settings["degree"] < 5 else "D"
        moved = await learner.press(key)
        assert "Walkthrough" not in await learner.press("t", *"ddd")
        assert "degree 4" in learner.text
        assert await learner.press("t") == moved
        assert "degree 4" in await learner.press("t")

    play(script, runner=runner)


def test_enter_on_an_unmet_goal_says_not_yet_and_never_skips():
    runner = first(open_runner(), "challenge", lambda step: step.controls == ["degree"])
    step = runner.step

    async def script(learner):
        assert "Not yet: the goal is not met" in await learner.press("enter")
        assert "skip this step" in await learner.press("enter")
        assert "Hint:" in await learner.press("enter")
        await learner.press(*["enter"] * 20)
        assert runner.step is step and not runner.record.skipped

    play(script, runner=runner)


def test_an_arrow_and_enter_do_not_skip_a_question_but_can_reach_skip():
    runner = first(open_runner(), "quiz", lambda step: step.options)
    step = runner.step

    async def script(learner):
        await learner.press("right", "enter")
        assert runner.step is step and not runner.record.answers
        rows = (await learner.press("right")).splitlines()
        hint, skip = (next(y for y, r in enumerate(rows) if w in r) for w in (": hint", ": skip"))
        await learner.press(*["down"] * (skip - hint), "enter")
        assert runner.record_of(step).skipped

    play(script, runner=runner)


def test_a_whole_run_of_steps_can_be_typed_ahead():
    runner = open_runner()
    quiz = next(step for step in runner.lesson.steps if step.options)
    before = runner.lesson.steps.index(quiz)

    async def script(learner):
        await learner.press(*["enter"] * before, "down", "enter", "enter")
        assert runner.record_of(quiz).answers == [quiz.option_ids[1]]
        assert f"Walkthrough {before + 2}/" in learner.text

    play(script, runner=runner)


def test_a_number_can_be_dialled_with_the_arrows():
    runner = first(open_runner(), "quiz", lambda step: step.answer is not None)

    async def script(learner):
        await learner.press("up", "up", "right", "down", "down", "right", "up", "right", "left")
        assert "2.1_" in learner.text
        assert "is not a number" in await learner.press(".", "enter")

    play(script, runner=runner)


@pytest.mark.parametrize(
    ("typed", "reply"),
    [
        ("21/3", "Right: 7"),
        ("(1+4+16) / 3", "Right: 7"),
        ("2x3", "Not 2x3"),
        ("7#", "not a number"),
    ],
)
def test_no_sign_that_is_typed_into_a_number_is_dropped(typed, reply):
    runner = first(open_runner(), "quiz", lambda step: step.id == "story-error")

    async def script(learner):
        assert f"{typed}_" in await learner.press(*typed)
        assert reply in await learner.press("enter")

    play(script, runner=runner)


def test_a_score_stays_hidden_until_enter_and_the_last_try_brings_an_answer():
    runner = first(open_runner(), "challenge", lambda step: step.id == "fit-sweet-spot")

    async def script(learner):
        assert "change something first" in await learner.press("enter")
        text = await learner.press("right", "right")
        assert "validation ?" in text and "Goal met" not in text and "2 tries left" in text
        text = await learner.press("left", "enter")
        assert "degree 2 gave 0.3102. Go higher." in text and "1 try left" in text
        assert "change something first" in await learner.press("enter")
        ending = "degree 0 gave 0.6006. Here, degree 3 works."
        assert ending in await learner.press("left", "left", "enter")
        assert ending in await learner.press("n", "b")
        assert "That is underfitting" in learner.text

    play(script, runner=runner)
    assert runner.record.tries == [{"degree": 2}, {"degree": 0}]
    assert runner.record.missed and earned(runner.stage, runner.record) == 0


def test_an_unmet_goal_shows_the_part_of_it_that_fails():
    runner = first(open_runner(), "challenge", lambda step: step.id == "story-swing")

    async def script(learner):
        assert "(worst miss: 22)" in learner.text
        moves = ["g", *["shift+tab"] * 3, *["right"] * 3, *["tab"] * 4, "up"]
        assert "(points changed: 2)" in await learner.press(*moves)

    play(script, runner=runner)


def test_a_try_that_is_typed_ahead_is_of_the_setting_at_its_enter():
    runner = first(open_runner(), "challenge", lambda step: step.id == "fit-sweet-spot")

    async def script(learner):
        await learner.press("right", "enter", "right", "enter", "right")

    play(script, runner=runner)
    assert runner.record.tries == [{"degree": 2}, {"degree": 3}]
    assert earned(runner.stage, runner.record) == 1


def test_the_chapter_list_jumps_changes_route_and_asks_before_restarting():
    runner = open_runner()
    core = sum(step.core for step in runner.lesson.steps)
    second = runner.lesson.chapters[1]

    async def script(learner):
        assert f"Walkthrough 1/{core} " in learner.text
        assert f"Chapter 2, step 1/{len(second.steps)} " in await learner.press(
            "c", "down", "enter"
        )
        assert f'finished "{second.title}"' in await learner.press(*"n" * len(second.steps))
        assert not runner.finished
        assert "Chapter 3, step 1/" in await learner.press("enter")
        assert f"Walkthrough 1/{core} " in await learner.press("c", "s")
        assert f"/{len(runner.lesson.steps)} " in await learner.press("c", "e")
        assert "Close this list" in await learner.press("c", "end")
        await learner.press("enter")
        assert "Erase your answers" in await learner.press("n", "c", "r")
        assert "Walkthrough 1/" not in await learner.press("enter")
        assert "Walkthrough 1/" in await learner.press("c", "r", "down", "enter")

    play(script, runner=runner)


def test_skipped_questions_are_listed_to_revisit():
    runner = open_runner()
    runner.go_to(runner.route[-1])

    async def script(learner):
        assert f"Revisit {runner.lesson.chapters[0].title}" in await learner.press("n")
        assert runner.lesson.chapters[0].title in await learner.press(*["down"] * 5, "enter")
        assert "Walkthrough" in learner.text

    play(script, runner=runner)


def test_progress_that_cannot_be_saved_gets_one_notice(state_folder):
    state_folder.write_text("a file, where the folder should be")

    async def script(learner):
        assert "Progress cannot be saved" in learner.text
        text = await learner.press("n")
        assert "Walkthrough 2/" in text
        assert "cannot be saved" not in text

    play(script, runner=open_runner())


def test_an_answer_that_takes_many_seeds_is_judged_behind_a_progress_bar():
    runner = first(open_runner(), "quiz", lambda step: step.then.seeds and step.answer)

    async def script(learner):
        await learner.press("3", "enter", wait=False)
        await learner.sees("x cancel")
        assert "Right: 3" in await learner.press()
        assert runner.record.answers == ["3"]

    play(script, runner=runner)


def test_keys_pressed_just_before_quitting_are_saved():
    runner = first(open_runner(), "challenge", lambda step: step.controls == ["degree"])
    degree = runner.session.settings["degree"]
    with app_in_terminal("fit") as terminal:
        terminal.send("t")
        terminal.wait_for("Goal", 60)
        terminal.send("DDq")
        assert terminal.wait_exit(60) == 0
    assert open_runner().session.settings["degree"] == degree - 2


def test_the_controls_show_the_settings_that_a_slowly_judged_answer_reveals():
    runner = first(open_runner(), "quiz", lambda step: step.id == "clinic-second-case")

    async def script(learner):
        assert "diagnosis underfit" in await learner.press("3", "enter")

    play(script, runner=runner)


def test_a_wrong_diagnosis_is_a_miss_even_after_it_is_put_right():
    runner = first(open_runner(), "challenge", lambda step: step.id == "clinic-third-case")

    async def script(learner):
        await learner.press("right", "enter")
        await solve(learner, runner)

    play(script, runner=runner)
    assert runner.record.done and runner.record.missed
