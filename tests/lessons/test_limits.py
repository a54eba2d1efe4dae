"""Files and settings that are too deep or too long, and work that would not end."""

import json
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from regtui.cli import check as check_command
from regtui.lessons.format.toml_file import read_toml
from regtui.lessons.play import check
from regtui.lessons.play.progress import Store
from tests.lessons.labs import FIXTURES, HEAD, LAB, runner_at, step, write_lab

NINES = "9" * 9000
PRODUCT = "*".join(["round(1e299)"] * 28)
LABS = {
    "dotted key": ("a." * 20_000 + "a = 1", "dotted key"),
    "quoted dotted key": ('"a" . ' * 7000 + "a = 1", "dotted key"),
    "dotted heading": ("[" + "a." * 20_000 + "a]", "dotted key"),
    "key after a tricky string": ("x = ['''\"''', {" + "a." * 9000 + "a = 1}]", "dotted key"),
    "nested lists": ("x = " + "[" * 9000 + "]" * 9000, "nested"),
    "nested tables": ("x = " + "{a=" * 200 + "1" + "}" * 200, "nested"),
    "open quotes": ("x = " + '"\\' * 100_000, "not valid TOML"),
    "format": (f"format = 0x{NINES}", "line 3 has a number"),
    "setting": (step("a", answer=1, settings=f"{{ degree = 0x{NINES} }}"), "a number"),
    "quoted setting": (step("a", answer=1, settings=f'{{ degree = "{NINES}" }}'), "from 0 to"),
    "points": (step("a", answer=1, points=f"1.{NINES}"), "a number"),
    "tab": (step("a", answer=1, tab=NINES), "fit"),
    "infinite answer": (step("a", answer="1e999"), "inf"),
    "product": (step("a", answer=f'"at(degree={PRODUCT}).degree"'), "cannot be worked out"),
    "listed product": (step("a", answer=1, text=f'"{{{PRODUCT}}}"'), "cannot be worked out"),
}


@pytest.mark.parametrize("kind", LABS)
def test_a_lab_past_a_limit_is_refused_in_one_short_line(regtui, tmp_path, kind):
    content, said = LABS[kind]
    status, out, err = regtui("tour", write_lab(tmp_path, content), "--check")
    assert (status, out, err.count("\n")) == (2, "", 1) and said in err and len(err) < 600


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.sampled_from(['"', "'", "\\", "\n", "#", "[" * 20, "a." * 20, "9" * 120])))
def test_the_limits_never_touch_a_string_or_a_comment(tmp_path_factory, pieces):
    text = "".join(pieces)
    quoted, literal = json.dumps(text), text.replace("'", "")
    source = f"a = {quoted} # {quoted}\nb = '''{literal}'''\nc = \"\"{quoted}\"\"\nd = 1"
    (path := tmp_path_factory.getbasetemp() / "strings.toml").write_text(source)
    assert read_toml(path) == tomllib.loads(source)


@pytest.mark.parametrize("flag", ["--degree", "--seed", "--repeat", "--scenario", "--" + NINES])
def test_a_huge_setting_on_the_command_line_is_refused_in_one_short_line(regtui, flag):
    status, _, err = regtui("fit", "--json", flag, NINES)
    assert (status, err.count("\n")) == (2, 1) and len(err) < 600


@pytest.mark.parametrize("huge", [NINES, "9" * 4300, "[" * 9000 + "]" * 9000], ids=len)
@pytest.mark.parametrize("key", ["restarts", "peeks"])
def test_a_huge_count_makes_progress_or_a_hand_in_damaged(regtui, tmp_path, key, huge):
    def swollen(path):
        saved = json.loads(path.read_bytes())
        (saved if key == "restarts" else saved["steps"]["cost"])[key] = "HUGE"
        return json.dumps(saved).replace('"HUGE"', huge)

    (tmp_path / "big.json").write_text(swollen(FIXTURES / "handin.json"))
    status, _, err = regtui("grade", "--tour", LAB, tmp_path / "big.json")
    assert status == 2 and "damaged" in err and len(err) < 600
    runner = runner_at("cost")
    runner.answer("1")
    runner.store.path.write_text(swollen(runner.store.path))
    assert "damaged" in Store(runner.lesson, "Ada").notices[0]


def test_the_search_gives_up_honestly_and_shows_signs_of_life(regtui, tmp_path, monkeypatch):
    monkeypatch.setattr(check, "MOST_WORK", 2500)
    monkeypatch.setattr(check_command, "_QUIET_SECONDS", 0)
    keys = {"controls": '["rate", "decay"]', "goal": '"rate > 1"', "settings": "{ seed = 4321 }"}
    lab = write_lab(tmp_path, step("never", "challenge", "dropout", **keys), head=HEAD)
    status, _, err = regtui("tour", lab, "--check")
    *life, verdict = err.splitlines()
    assert status == 2 and "the search gave up after" in verdict and "no setting" not in verdict
    assert life and all("still checking, at step 1 of 1" in line for line in life)
    assert "after 1 setting (" in err and " settings (" in life[-1]


def test_slow_trial_students_end_in_a_warning(regtui, tmp_path, monkeypatch):
    monkeypatch.setattr(check_command, "MOST_WORK", 10)
    lab = write_lab(tmp_path, step("slow", "explain", "dropout", personal="true", text='"{rate}"'))
    status, out, err = regtui("tour", lab, "--check")
    assert status == 0 and "gave up after 0 of its 20" in err and "20 students" not in out
