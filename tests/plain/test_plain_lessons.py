"""Lessons, played through standard input."""

import json
import os
import random
import signal
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import msgspec
import pytest

import regtui as package
from regtui.controls import show as written
from regtui.engine.progress import silent
from regtui.lessons.format.lesson import load_lesson
from regtui.lessons.grading.handin import make_handin
from regtui.lessons.play import spoilers, ticks
from regtui.lessons.play.runner import Runner
from regtui.lessons.play.search import solution, unlocked_settings
from regtui.plain.commands import TOPICS
from tests.lessons.labs import show, step, write_lab
from tests.terminal import ENTER, Terminal

EXAMPLE = Path(package.__file__).with_name("examples") / "lab.toml"
TWO = '[{ text = "Yes", why = "SECRET a", right = true }, { text = "No", why = "SECRET b" }]'
DEGREES = '[{ text = "Degree 2", why = "a" }, { text = "Degree 1", why = "b", right = true }]'


@pytest.fixture
def lab(tmp_path):
    return write_lab(
        tmp_path,
        step("guess", "predict", options=TWO, hint='"SECRET hint"', then='{ text = "SECRET end" }'),
        step("sum", answer="1250", views="[]", figures="[]"),
        step(
            "tries",
            "challenge",
            text='"Press → until the red curve is low, and press Enter."',
            controls='["degree"]',
            tries="2",
            goal='"val_error < 0.07"',
            figures='["val_error"]',
            views='["model", "errors"]',
        ),
        step("all", tab="", options=TWO, select_all="true"),
        step("why", "write", tab=""),
        step("which", "predict", options=DEGREES),
    )


def saved(lab, student="Ada"):
    return Runner(load_lesson(lab), student).store.progress.steps


def solve(runner):
    """Do the step through the runner, as the app does, and return what to type for the same."""
    now, stage, card, typed = runner.step, runner.stage, show(runner), []
    if card.options:
        right = stage.right_options(silent)[: None if now.select_all else 1]
        places = [now.option_ids.index(name) for name in right]
        runner.answer(ticks.ticked_answer(now, places))
        typed = ["option " + " ".join(str(place + 1) for place in places)]
        typed += ["yes"] * (now.select_all and len(places) == 1)
    elif card.wants_number or card.wants_text:
        typed = [
            "The pay comes later." if card.wants_text else str(stage.number(now.answer, silent))
        ]
        runner.answer(typed[0])
    elif now.kind == "challenge":
        ending = solution(stage)
        changes = unlocked_settings(now, ending)
        changes = {n: v for n, v in changes.items() if v != stage.start.settings.get(n)}
        for name, value in changes.items():
            runner.session.choose(name, value)
            if not {"add", "drop"} <= changes.keys():
                show(runner)
                typed.append(f"{name} {written(value)}")
        if {"add", "drop"} <= changes.keys():
            typed = [f"move {changes['drop']} {changes['add']}"]
        if ending.test_open and not runner.session.test_open:
            runner.session.open_test()
            typed.append("test")
        if now.tries:
            runner.try_job()(silent)()
            typed.append("check")
    assert show(runner).complete
    return [*typed, "next" if card.wants_text else ""]


def both_ways(talk, monkeypatch, tmp_path, lab, opening, begin):
    """The hand-in that typing gives must equal the runner's own."""
    monkeypatch.setenv("REGTUI_STATE_DIR", str(tmp_path / "app"))
    runner, lines = Runner(load_lesson(lab), "Ada"), [*opening]
    show(runner)
    begin(runner)
    while True:
        lines += solve(runner)
        if not runner.next():
            break
    wanted = make_handin(runner.lesson, "Ada", runner.store.progress)
    monkeypatch.setenv("REGTUI_STATE_DIR", str(tmp_path / "plain"))
    out = talk([*lines, "handin"], "tour", *[lab] * bool(lab), "--student", "Ada")
    (file,) = tmp_path.glob("*.json")
    got = json.loads(file.read_text())
    assert got | {"written": ""} == json.loads(msgspec.json.encode(wanted)) | {"written": ""}
    assert "You have finished" in out and "Still to do" not in out and str(file) in out


def test_the_example_lab_gives_the_hand_in_that_the_app_does(talk, monkeypatch, tmp_path):
    both_ways(talk, monkeypatch, tmp_path, EXAMPLE, [], lambda runner: None)


@pytest.mark.long
def test_so_does_every_step_of_the_walkthrough(talk, monkeypatch, tmp_path):
    both_ways(talk, monkeypatch, tmp_path, None, ["route all"], lambda r: r.choose_route(False))


@pytest.mark.parametrize("number", [3, 4])
def test_so_does_a_chapter(talk, monkeypatch, tmp_path, number):
    def begin(runner):
        runner.take_chapter(runner.lesson.chapters[number - 1])

    both_ways(talk, monkeypatch, tmp_path, None, ["chapters", "x", number], begin)


def test_no_slip_costs_an_attempt_or_shows_an_answer(talk, lab):
    slips = [
        "",
        "hlep",
        "h",
        "7",
        "1 2",
        "1x",
        "solution",
        "explain",
        "luck",
        "che",
        "\x1b[C",
        "ans 1",
    ]
    lines = [*slips, "chapters", "1x", "", "skip", "1,250", "12..5", "skip"]
    lines += [
        "check",
        "degree 4",
        "",
        "che",
        "degree 99",
        "skip",
        "1 3",
        "skip",
        "skip",
    ]
    out = talk([*lines, "1", "restart", "y"], "tour", lab, "--student", "Ada")
    assert "SECRET" not in out and "could mean 1250" in out and "could mean option 1" in out
    assert not any(r.answers or r.tries or r.hinted or r.missed for r in saved(lab).values())


def test_a_score_is_hidden_until_a_try_is_spent_on_it(talk, lab):
    lines = ["goto 3", "degree 2", "check", "degree 0", "check", "solution"]
    out = talk(lines, "tour", lab, "--student", "Ada")
    assert "Type up until the red curve is low, and type check." in out
    assert "On screen, red is validation." in out
    assert out.index("Validation hidden") < out.index("0.3102") < out.index("1 try left")
    assert "No tries left" in out and "One solution: degree 3." in out
    assert saved(lab)["tries"].tries == [{"degree": 2}, {"degree": 0}]


def test_a_written_answer_is_kept_as_typed_and_never_lost_to_a_slip(talk, lab):
    words = ["Overfitting", "Press λ ● here", "tab fit", "Replace it", "-1", "Answer unclear"]
    lines = ["goto 5", "help", *words[:2], "", *words[2:], "rewrite", "", "answer skip", "answer"]
    out = talk(lines, "tour", lab, "--student", "Ada", verbatim=True)
    assert saved(lab)["why"].answers == ["\n".join([*words, "skip"])]
    assert "Press λ ● here\ntab fit\n" in out and "Answer with a number" not in out
    talk(["rewrite", "Leakage"], "tour", lab, "--student", "Ada", verbatim=True)
    assert saved(lab)["why"].answers == ["Leakage"]


def test_a_single_choice_of_several_is_confirmed(talk, lab):
    out = talk(["goto 4", "1", "", "1"], "tour", lab, "--student", "Ada")
    assert "One try." in out and "such as 1 2" in out and "all" not in saved(lab)
    talk(["1", "two", "yes"], "tour", lab, "--student", "Ada")
    assert saved(lab)["all"].answers == ["a,b"]


@pytest.mark.parametrize(
    ("lines", "answers"),
    [
        (["the second one"], ["b"]),
        (["option one"], ["a"]),
        (["degree one", "yes"], ["b"]),
        (["degree one", "no"], None),
        (["one", "degree", "A"], None),
    ],
)
def test_an_option_may_be_given_in_words(talk, lab, lines, answers):
    out = talk(["goto 6", *lines], "tour", lab, "--student", "Ada")
    assert getattr(saved(lab).get("which"), "answers", None) == answers and "Type tab" not in out


def test_an_unfinished_hand_in_says_so_and_has_a_plain_report(talk, lab):
    assert "Still to do: steps 2 to 6." in talk(["1", "handin"], "tour", lab)
    assert "\nguess: 1 of 1\n" in talk([], "report", lab, "--out", "mine.json")


def test_a_question_is_not_read_again_at_a_change(talk, tmp_path):
    goal = {"controls": '["degree"]', "goal": '"degree == 3"', "then": '{ text = "Well done." }'}
    lab = write_lab(tmp_path, step("a", "challenge", text='"Find it."', **goal))
    out = talk(["degree 3", "degree 4"], "tour", lab)
    assert out.count("Find it.") == out.count("Well done.") == 1


def test_play_tells_the_map_and_leaves_no_try_to_spend(talk):
    out = talk(["goto 20", "play", "check"], "tour").partition("Epoch 0.")[2]
    frames = [line for line in out.splitlines() if line.startswith("Epoch")]
    assert len(frames) > 5 and all("patch" in line and "hollow" in line for line in frames)
    assert "Back at epoch 0." in out and "Change something first" in out


def test_a_step_s_table_is_short_and_its_numbers_are_named(talk):
    out = talk(["goto 13", "goto 15", "goto 21", "goto 22"], "tour")
    assert "error 0.07799: 6 validation" in out and "lambda 0.1 gives minus 5.971;" in out
    assert "then a label. The model copies the training label.\ntest row minus 0.20, 0.67" in out
    assert "4 more rows. Type numbers 2." in out and "? of" not in out


def test_the_students_copy_holds_back_a_step_that_answers_the_one_before(regtui, tmp_path):
    lab = tmp_path / "clinic.toml"
    lab.write_text('id = "c"\ntitle = "C"\n[[chapter]]\nuse = "clinic"\n')
    out = regtui("tour", lab, "--questions", "--plain")[1]
    in_order, _, held_back = out.partition("after the step before it")
    assert "Right, it is overfit" not in out and "diagnosis overfit" not in out
    assert "the overfit model" in held_back and "the overfit model" not in in_order


def test_every_listed_spoiler_follows_a_question():
    steps = load_lesson().steps
    after_questions = {now.id for before, now in pairwise(steps) if before.kind != "explain"}
    assert after_questions >= spoilers.BY_SCENE | spoilers.BY_WORDS


def test_it_resumes_where_the_input_ended(talk, lab):
    out = talk(b"\xef\xbb\xbfhint\r\n2\r\n\r\n", "tour", lab, "--student", "Ada")
    assert "Hint: SECRET hint" in out and out.endswith("Your progress is saved.\n")
    assert "step 2 of 6" in talk(["quit", "1250"], "tour", lab, "--student", "Ada")
    assert saved(lab)["guess"].hinted and "sum" not in saved(lab)


@pytest.mark.long
def test_the_exam_ends_with_its_result(talk):
    out = talk(["option 1", ""] * 12, "exam")
    assert "Exam 12 of 12" in out and "Of 12 questions and goals" in out


def test_only_print_shows_answers(regtui, lab):
    for flags in ([], ["--questions"], ["--questions", "--plain"]):
        status, out, err = regtui("tour", lab, *flags)
        assert status == 0 and "1. Yes" in out and "You have 2 tries." in out
        assert "all that apply" in out and "own words" in out
        assert not [w for w in ("SECRET", "1,250", "Answer:", "solution", "Afterwards") if w in out]
        assert ("--plain" in err) == (not flags)
    key = regtui("tour", lab, "--print")[1]
    assert all(w in key for w in ("SECRET hint", "SECRET end", "Answer: 1250", "One solution"))


def test_the_students_copy_leaves_out_a_scene_that_answers_a_prediction(regtui, tmp_path):
    nine = "{ degree = 9 }"
    mend = {"controls": '["degree"]', "goal": '"val_error < 0.07"'}
    lab = write_lab(
        tmp_path,
        step("guess", "predict", options=TWO, then=f"{{ settings = {nine} }}"),
        step("mend", "challenge", settings=nine, **mend),
    )
    questions = regtui("tour", lab, "--questions")[1]
    assert "0.7058" not in questions and "would answer step 1" in questions
    assert "0.7058" in regtui("tour", lab, "--print")[1]


def test_a_hidden_setting_is_not_told(regtui, talk, tmp_path):
    hidden = {"settings": "{ degree = 13 }", "show_settings": "false", "views": "[]"}
    lab = write_lab(tmp_path, step("a", options=TWO, figures="[]", **hidden))
    assert "13" not in talk(["controls", "degree", "look"], "tour", lab)
    assert "13" not in regtui("tour", lab, "--questions")[1]


def command(lab, *flags):
    return [sys.executable, "-m", "regtui", "tour", str(lab), "--student", "Ada", *flags]


def test_a_dumb_terminal_runs_line_by_line_and_ctrl_c_ends_it(lab, state_folder):
    environment = {"TERM": "dumb", "REGTUI_STATE_DIR": str(state_folder)}
    with Terminal(command(lab), env=environment) as terminal:
        terminal.wait_for("Your one guess", 60)
        terminal.send("ption 1" + "\x1b[D" * 7 + "o" + ENTER)
        terminal.wait_for("Enter goes on", 60)
        terminal.send("\x03")
        terminal.wait_for("Your progress is saved", 60)
        assert terminal.wait_exit(60) == 0 and b"\x1b" not in terminal.output
    assert saved(lab)["guess"].answers == ["a"]


@pytest.mark.skipif(not hasattr(signal, "SIGPIPE"), reason="needs POSIX pipes")
def test_a_closed_pipe_ends_it_with_the_answer_saved(lab):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command(lab, "--plain"), text=True, env=os.environ, **pipes) as process:
        assert any(line.startswith("Your one guess") for line in process.stdout)
        process.stdout.close()
        process.stdin.write("1\n")
        process.stdin.close()
        assert (process.wait(60), process.stderr.read()) == (0, "")
    assert saved(lab)["guess"].answers == ["a"]


def random_lines(seed, count, slow=()):
    rng = random.Random(seed)
    commands = [c for topic in TOPICS.values() for c in topic if c.name not in ("quit", *slow)]
    words = [word for c in commands for word in (c.name, *c.also.split())]
    words += [
        "degree",
        "lambda",
        "k",
        "seed",
        "scenario",
        "model",
        "s",
        "r",
        "t",
        "D",
        "",
        "2",
        "1",
    ]
    values = [
        "",
        "",
        "",
        "",
        "1",
        "2",
        "3",
        "0",
        "-1",
        "1e999",
        "nan",
        "1,250",
        "up",
        "down",
        "sand",
    ]
    values += [
        "sine",
        "moons",
        "0.5 0.5",
        "1 0.5 0.5 b",
        "yes",
        "²",
        "9" * 5000,
        "\0",
        "[/b]",
        "km",
    ]
    lines = (f"{rng.choice(words)} {rng.choice(values)}".encode() for _ in range(count))
    return b"\n".join([*lines, b"\xff\xfe", b"x" * 30_000, b""])


def test_random_input_never_gives_a_traceback(talk, lab):
    lines = random_lines(0, 400, slow=("luck", "exam"))
    assert "that line was ignored" in talk(lines, "tour", lab, verbatim=True).lower()


@pytest.mark.long
@pytest.mark.parametrize("seed", range(1, 6))
@pytest.mark.parametrize("start", [["tour"], ["tour", EXAMPLE], ["sandbox"], ["clinic"]])
def test_nor_does_it_anywhere_else(talk, start, seed):
    out = talk(random_lines(seed, 400, slow=("luck",)), *start, verbatim=True)
    assert "that line was ignored" in out.lower() and "\x1b" not in out


def test_a_cure_cannot_be_tried_for_free_before_it_is_given(talk, tmp_path):
    lab = tmp_path / "clinic.toml"
    lab.write_text('id = "c"\ntitle = "C"\n[[chapter]]\nuse = "clinic"\n')
    out = talk(["goto 2", "cure more weights"], "tour", lab, "--student", "Ada")
    assert "That spends a try." in out
    assert saved(lab)["clinic-first-cure"].tries == [{"cure": "more-weights"}]
