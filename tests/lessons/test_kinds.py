"""The steps of format 3, the check's warnings, and the example lab."""

import pytest

from regtui.engine.progress import silent
from regtui.examples import ORDERS
from regtui.lessons.format.lesson import load_lesson
from regtui.lessons.grading.marking import Marker
from regtui.lessons.play.personal import personal_seed
from regtui.lessons.play.progress import Record
from regtui.lessons.play.stage import Stage
from regtui.session import Session
from tests.lessons.labs import HEAD, runner_at, show, step, write_lab

EXAMPLE = ORDERS.with_name("lab.toml")


def options(*rights, ids=True):
    tables = (
        f'{{ {f"id = {name!r}, " * ids}text = "{name}", why = "So.", right = {right} }}'
        for name, right in zip("wxyz", rights, strict=False)
    )
    return f"[{', '.join(tables)}]"


PICK_ONE, TWO_RIGHT = options("true", "false"), options("true", "true", "false")
NEW = {
    '`kind = "write"`': step("a", "write"),
    "`select_all`": step("a", select_all="true", options=TWO_RIGHT),
    "a step with no `tab`": step("a", "explain").replace('tab = "fit"\n', ""),
}


@pytest.mark.parametrize("name", NEW)
def test_what_is_new_needs_format_3(regtui, tmp_path, name):
    for old in (1, 2):
        lab = write_lab(tmp_path, NEW[name], head=f"{HEAD}format = {old}\n")
        status, _, err = regtui("tour", lab, "--check")
        assert status == 2 and f"{name} needs format 3, but the lab says format {old}" in err
    lab = write_lab(tmp_path, NEW[name], head=f"{HEAD}format = 3\n")
    assert regtui("tour", lab, "--check")[::2] == (0, "")


@pytest.mark.parametrize(
    ("keys", "warning"),
    [
        ({"options": PICK_ONE, "personal": "true"}, "`right = true` is the same for all"),
        ({"options": PICK_ONE, "personal": "true", "facts": '["degree > 0"]'}, ""),
        ({"options": options('"degree > 0"', "false"), "personal": "true"}, ""),
        ({"options": options("true", "false", ids=False)}, "no `id`"),
        ({"options": TWO_RIGHT}, "several options are right"),
        ({"options": options("true", '"seed > 0"', "false"), "personal": "true", "facts": '["1"]'},
         "several options are right"),
    ],
)  # fmt: skip
def test_the_check_warns_without_failing(regtui, tmp_path, keys, warning):
    lab = write_lab(tmp_path, step("a", "predict", settings='{ scenario = "sine" }', **keys))
    status, out, err = regtui("tour", lab, "--check")
    assert status == 0 and warning in err and err.count("warning:") == bool(warning)
    assert ("1 warning" in out) == bool(warning)


def test_a_step_with_no_tab_has_room_for_more_words(regtui, tmp_path):
    def status(lines):
        text = '"' + "\\n".join(["Word."] * lines) + '"'
        words = step("a", "explain", text=text).replace('tab = "fit"\n', "")
        return regtui("tour", write_lab(tmp_path, words), "--check")[0]

    assert (status(20), status(21)) == (0, 2)


def share(runner):
    return Marker(runner.lesson).share(runner.step, runner.student, runner.record)


@pytest.mark.parametrize(
    ("ticked", "earned"),
    [("rows,fewer", 1), ("rows", 0.5), ("rows,bends,fewer", 0.5), ("rows,bends,fewer,judge", 0)],
)
def test_wrong_ticks_cancel_right_ones_and_the_first_answer_is_final(ticked, earned):
    runner = runner_at("own-cures", lab=EXAMPLE)
    runner.answer(ticked)
    runner.answer("rows,fewer")
    assert share(runner) == earned


def errors(seed, degree):
    session = Session()
    session.start("fit", {"scenario": "sine", "seed": seed, "degree": degree})
    return session.scene().values


def test_with_tries_only_what_is_committed_earns_marks():
    runner = runner_at("own-degree", lab=EXAMPLE)
    while runner.session.step("degree", -1):  # an arrow held through the goal
        show(runner)
    runner.close()
    assert share(runner) == 0 and not runner.record.done
    best = errors(runner.session.settings["seed"], 1)["best_degree"]
    for degree, earned in ((0, 0), (best, 1)):
        runner.session.choose("degree", degree)
        runner.try_job()(silent)()
        assert share(runner) == earned
    too_late = Record(settings={"degree": best}, tries=[{"degree": 0}] * 3 + [{"degree": best}])
    assert Marker(runner.lesson).share(runner.step, runner.student, too_late) == 0


def test_the_check_names_a_challenge_that_an_arrow_can_sweep(regtui, tmp_path):
    keys = {"controls": '["degree"]', "goal": '"degree == 3"'}
    lab = write_lab(
        tmp_path, step("a", "challenge", **keys), step("b", "challenge", tries=2, **keys)
    )
    assert "Holding an arrow earns the points of a;" in regtui("tour", lab, "--check")[1]


@pytest.mark.long
def test_the_example_marks_the_true_guess_right_for_a_whole_class():
    lesson = load_lesson(EXAMPLE)
    guess = next(step for step in lesson.steps if step.id == "own-guess")
    for name in (f"s{number:03}" for number in range(120)):
        seed = personal_seed(lesson, guess, name)
        before, after = errors(seed, 3), errors(seed, 10)
        rose = tuple(after[error] > before[error] for error in ("train_error", "val_error"))
        true = {(False, False): "fall", (False, True): "part", (True, True): "rise"}[rose]
        assert Stage(guess, lesson.files, seed).right_options(silent) == [true]
        assert Marker(lesson).share(guess, name, Record([true])) == 1
