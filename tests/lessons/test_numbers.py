"""Typed numbers: every way that regtui prints one, and sums on figures that it has rounded."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from regtui.concepts.concept import NO_FILES
from regtui.engine.progress import silent
from regtui.lessons.format.lesson import load_lesson
from regtui.lessons.grading.marking import earned
from regtui.lessons.play.progress import Record
from regtui.lessons.play.stage import Stage
from regtui.lessons.play.typed import readings, typed_numbers
from regtui.lessons.revise.exam import question_bank
from regtui.render.theme import Theme
from regtui.scene import Figure
from regtui.spelling import number, percent, times
from tests.lessons.labs import runner_at, show, step, write_lab

SIZES = st.floats(1e-12, 1e12)


def can_mean(text, value, within=1e-3):
    meant = [typed for spelling in readings(text) for typed in typed_numbers(spelling)]
    return pytest.approx(value, rel=within) in meant


@settings(derandomize=True, max_examples=60, deadline=None)
@given(SIZES, st.sampled_from([1, -1]), st.sampled_from([Theme.FULL, Theme.ASCII]))
def test_whatever_regtui_prints_can_be_typed_back(size, sign, theme):
    value = sign * size
    assert can_mean(theme.text(number(value).replace("-", "−")), value)
    assert can_mean(percent(value), value) and can_mean(percent(value), 100 * value)
    assert can_mean(Figure("miss", size, unit="minutes", rough=True).text_with_unit, size, 0.05)
    assert not 1 < size < 1e9 or can_mean(times(size), size, 0.05)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("10,820", 10820),
        ("−10,820", -10820),
        ("1,234,567", 1234567),
        ("1.2e-3", 0.0012),
        ("2.5×", 2.5),
        ("12min", 12),
        ("epoch 13", 13),
        ("79% − 50%", 29),
        ("1 - 75%", 0.25),
        ("10,820 - 10,920", -100),
    ],
)
def test_a_number_with_one_meaning_needs_no_question(text, value):
    assert len(readings(text)) == 1 and can_mean(text, value)


def test_a_comma_that_could_be_either_gives_two_spellings_of_one_meaning_each():
    assert [typed_numbers(one) for one in readings("1,250")] == [{1250}, {1.25}]


@pytest.mark.parametrize("text", ["10k", "3 million", "minutes", "2 pi", "3 or 4"])
def test_a_word_that_is_no_unit_is_never_dropped(text):
    assert readings(text) == []


def stage_of(folder, **keys):

    lesson = load_lesson(lab_of(folder, **keys))
    return Stage(lesson.steps[0], lesson.files)


def lab_of(folder, **keys):
    keys = {"settings": '{ scenario = "delivery", degree = 2 }', **keys}
    return write_lab(folder, step("sum", **keys))


@pytest.fixture
def errors(tmp_path):
    stage = stage_of(tmp_path, answer=1)
    return [stage.scope(stage.start, silent).value(name) for name in ("train_error", "val_error")]


ROUNDED = {"text": '"They are {train_error:.0f} and {val_error:.0f}."', "figures": "[]"}


@pytest.mark.parametrize(
    ("answer", "by_hand"),
    [
        ("val_error - train_error", lambda train, val: val - train),
        ("before.val_error / train_error", lambda train, val: val / train),
        ("100 * (1 - at(degree=2).train_error / val_error)", lambda t, v: 100 * (1 - t / v)),
    ],
)
def test_a_sum_on_the_figures_in_the_text_is_right(tmp_path, errors, answer, by_hand):
    stage = stage_of(tmp_path, answer=f'"{answer}"', tolerance=0.001, **ROUNDED)
    exact, seen = by_hand(*errors), by_hand(*map(round, errors))
    assert seen != pytest.approx(exact, rel=0.005)
    shares = [earned(stage, Record([f"{n:.5g}"])) for n in (exact, seen, (exact + seen) / 2, -seen)]
    assert shares == [1, 1, 0, 0]


def test_four_digit_figures_that_nearly_cancel_are_right_in_the_app_and_in_grade(regtui, tmp_path):
    text = '"It goes from {val_error} to {at(noise=0.2001).val_error}. By how much?"'
    keys = {"settings": '{ scenario = "sine", degree = 3 }', "text": text}
    lab = lab_of(tmp_path, answer='"at(noise=0.2001).val_error - val_error"', **keys)
    runner = runner_at("sum", lab=lab)
    first, second = (word.rstrip(".") for word in show(runner).paragraphs[0].split()[3:6:2])
    runner.answer(f"{second} − {first}")
    assert "from the rounded figures; unrounded" in show(runner).paragraphs[0][0]
    regtui("report", lab, "--student", "Ada", "--out", tmp_path / "ada.json")
    assert regtui("grade", "--tour", lab, tmp_path / "ada.json")[1].endswith("Ada,1,1\n")


def test_an_answer_that_names_a_gap_takes_the_difference_on_screen(tmp_path):
    keys = {"settings": '{ scenario = "contamination" }', "figures": "[]", "answer": '"gap"'}
    text = '"From {leaky_score:.1f} to {fresh_score:.1f}."'
    stage = stage_of(tmp_path, tab="leaks", text=text, **keys)
    marks = [stage.is_right(given, silent) for given in ("0.217", "0.8 - 0.6", "0.21", "0.3")]
    assert marks == [True, True, False, False]


def test_rounding_lets_no_slip_through_and_the_check_says_so(regtui, tmp_path, errors):
    seen = round(errors[1]) - round(errors[0])
    keys = {"answer": '"val_error - train_error"', "slips": f'[{{ answer = {seen}, why = "No." }}]'}
    assert not stage_of(tmp_path, **keys, **ROUNDED).is_right(str(seen), silent)
    status, _, err = regtui("tour", tmp_path / "made.toml", "--check")
    assert status == 0 and "the answer equals a slip" in err


def test_a_slip_on_rounded_figures_is_told_its_reason(tmp_path, errors):
    slips = '[{ answer = "train_error - val_error", why = "The other way round." }]'
    lab = lab_of(tmp_path, answer='"val_error - train_error"', slips=slips, **ROUNDED)
    runner = runner_at("sum", lab=lab)
    runner.answer(str(round(errors[0]) - round(errors[1])))
    assert "The other way round." in show(runner).feedback[0][0]


def test_no_built_in_question_rejects_what_its_figures_give():
    asked = [s for s in (*load_lesson().steps, *question_bank().steps) if isinstance(s.answer, str)]
    for question in asked:
        key = Stage(question, NO_FILES).number_key(silent)
        assert all(key.accepts(repr(n)) for n in key.rounded(question.answer)), question.id
    assert len(asked) > 5
