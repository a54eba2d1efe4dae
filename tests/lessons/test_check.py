import shutil

import pytest

from regtui.examples import ORDERS, TRAINING
from regtui.lessons.format.lesson import load_lesson
from tests.lessons.labs import HEAD, LAB, edited_lab, step, write_lab

STORY = '[[chapter]]\nuse = "story"\n'


@pytest.mark.parametrize(
    ("old", "new", "place", "allowed"),
    [
        ("hint =", "hnit =", "step 'cost': unknown key `hnit`", "hint, then"),
        ("points = 4", 'points = "4"', "step 'tame': `points`", "a number from 0 to 1000"),
        ('kind = "quiz"', 'kind = "ask"', "step 'cost': `kind`", "predict"),
        ("right = true", "correct = true", "step 'zero': option 3", "text, why, right, id"),
        ("right = true", 'right = "true"', "step 'zero'", "without quotes"),
        ('controls = ["lambda"]', "", "step 'tame'", "`controls` that it unlocks"),
        ("right = true, ", "", "step 'zero'", "right = true"),
        ('tab = "knn"', 'tab = "nn"', "step 'zero'", "split, knn"),
        ('["model"]', '["modle"]', "step 'guess'", "model, errors"),
        ('views = ["model"]', 'figures = ["error"]', "step 'guess'", "val_error"),
        ('["lambda"]', '["alpha"]', "step 'tame'", "lambda, degree"),
        ("degree = 2", "degree = 20", "step 'once'", "from 0 to"),
        ("<= 8.6", "<= 8", "step 'tame'", "at lambda 0.2, val_error is 8.579"),
        ("<= 8.6", "<= 80", "step 'tame'", "met before"),
        ("<= 8.6", "= 8.6", "step 'tame': goal", "=="),
        ("<= 8.6", "<= 8.6 or (lambda > 99 and val < 1)", "step 'tame': goal", "val_error"),
        ("of {val_error}", "of {val_error", "step 'look': text", "{{ or }}"),
        ("answer = 2.7", "answer = 4.5", "step 'cost'", "equals the right answer"),
        ('id = "zero"', 'id = "cost"', "step 'cost'", "another step"),
        ('"sine"', '"delivery"', "step 'mine'", "has a seed"),
        ('"sine"', '"table"', "step 'mine'", "needs `table`"),
        ('"best_degree"', "1\nthen = { settings = { seed = 1 } }", "step 'mine'", "from the name"),
        ('"best_degree"', '1\nfacts = ["degree == 2"]', "step 'mine'", "degree is 1"),
        ("Tame the", "Tame " * 200, "step 'tame'", "9 fit"),
        ('title = "Sums"', "title = Sums", "line 55", "not valid TOML"),
        ('id = "sums"', 'use = "sums"', "chapter 2", "story"),
        ('id = "first"', 'id = "../first"', "`id`", "letters, digits"),
        ("format = 1", 'target = "y"', "`target`", "needs `table`"),
        ('id = "cost"', 'id = "cost"\ntries = 2', "step 'cost'", "only a challenge"),
        ('id = "once"', 'id = "once"\ntries = 2', "step 'once'", "`open-test`"),
        ('id = "tame"', 'id = "tame"\ntries = 6', "step 'tame'", "from 0 to 5"),
        ("format = 1", "format = 4", "format 4", "up to 3"),
        ('tab = "fit"\n', "", "`tab` is missing", "needed for"),
    ],
)
def test_a_mistake_is_named_with_its_place_and_what_is_allowed(
    regtui, tmp_path, old, new, place, allowed
):
    status, out, err = regtui("tour", edited_lab(tmp_path, old, new), "--check")
    assert (status, out, len(err.splitlines())) == (2, "", 1)
    assert "made.toml" in err and place in err and allowed in err


def test_one_check_lists_every_mistake(regtui, tmp_path):
    steps = [step("a", points='"1"', anser=1), step("b", text='"{"', answer='"1 +"')]
    lab = write_lab(tmp_path, *steps, step("c", tab="none", answer=1))
    assert len(regtui("tour", lab, "--check")[2].splitlines()) == 5
    status, out, err = regtui("tour", lab)
    assert (status, out) == (2, "") and "--check lists them" in err


def test_a_missing_data_file_does_not_hide_the_mistakes_in_the_steps(regtui, tmp_path):
    lab = write_lab(tmp_path, step("a", answer=1, hnit='"x"'), head=HEAD + 'log = "gone.csv"\n')
    file, key = regtui("tour", lab, "--check")[2].splitlines()
    assert "gone.csv does not exist" in file and "unknown key `hnit`" in key


def test_a_goal_that_needs_a_test_set_that_the_keys_seal_is_unsolvable(regtui, tmp_path):
    keys = {"open_test": "true", "controls": '["degree"]', "goal": '"test_error < 0.2"'}
    lab = write_lab(tmp_path, step("sealed", "challenge", **keys))
    assert "no setting of degree" in regtui("tour", lab, "--check")[2]


def test_a_lab_reads_no_file_outside_its_folder(regtui, tmp_path):
    (folder := tmp_path / "lab").mkdir()
    outside = shutil.copy(TRAINING, tmp_path)
    (folder / "link.csv").symlink_to(outside)
    for name in ("../training.csv", outside, "link.csv"):
        lab = write_lab(folder, step("a", answer=1), head=f'{HEAD}log = "{name}"\n')
        assert "in the lab's folder" in regtui("tour", lab, "--check")[2]


def test_a_labs_text_is_never_markup_or_an_escape(regtui, tmp_path):
    odd = r'"[bold]a[/kg] \u001b[2J\u009b"'
    lab = write_lab(tmp_path, step("a", text=odd, answer=1), head=f'id = "x"\ntitle = {odd}\n')
    for command in (["tour", lab, "--print"], ["report", lab, "--out", tmp_path / "a.json"]):
        status, out, err = regtui(*command)
        assert status == 0 and r"[bold]a[/kg] \x1b[2J\x9b" in out
        assert not {"\x1b", "\x9b"} & set(out + err)


def test_the_digest_follows_the_labs_content_and_data_but_not_its_layout(tmp_path):
    resaved = write_lab(tmp_path, head="\ufeff# note\r\n" + LAB.read_text().replace("\n", "\r\n"))
    assert load_lesson(resaved).digest == load_lesson(LAB).digest
    assert load_lesson(edited_lab(tmp_path, "8.6", "8.7")).digest != load_lesson(LAB).digest
    lab, digests = write_lab(tmp_path, step("a", answer=1), head=HEAD + 'log = "a.csv"\n'), []
    for content in (b"val_loss\n2\n1\n", b"val_loss\r\n2\r\n1", b"val_loss\n3\n1\n"):
        (tmp_path / "a.csv").write_bytes(content)
        digests.append(load_lesson(lab).digest)
    assert digests[0] == digests[1] != digests[2]


def test_a_labs_own_step_follows_and_outranks_built_in_ones(tmp_path):
    taken, *others = [step.id for step in load_lesson().chapters[0].steps]
    lesson = load_lesson(write_lab(tmp_path, STORY, step(taken, answer=1)))
    assert [step.id for step in lesson.steps] == [*others, taken]
    assert not any(step.core for step in lesson.steps)


def test_the_examples_are_copied_and_their_lab_passes(regtui, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    status, out, _ = regtui("examples")
    assert (status, out.count("Wrote")) == (0, 3)
    assert (tmp_path / "orders.csv").read_bytes() == ORDERS.read_bytes()
    assert regtui("examples")[1].count("Kept") == 3
    status, out, _ = regtui("tour", "lab.toml", "--check")
    assert status == 0 and "out of 15." in out and "warning" not in out


def test_the_examples_never_replace_a_file_that_differs(regtui, tmp_path):
    (tmp_path / "lab.toml").write_text("mine")
    for folder in (tmp_path, tmp_path / "lab.toml"):
        assert regtui("examples", folder)[0] == 2
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
