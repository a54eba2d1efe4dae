"""Free exploration, and what is said of a scene."""

from pathlib import Path

import numpy as np
import pytest

import regtui as package
from regtui.concepts.tabs import TABS, concept_named
from regtui.plain.describe.maps import patches
from regtui.plain.describe.views import view_text
from regtui.plain.numerals import in_digits
from regtui.plain.voice import Voice
from regtui.plain.wording import spoken
from regtui.scene import Axis, Chart, Role, Series

EXAMPLES = Path(package.__file__).with_name("examples")


def said(*series):
    return view_text(Chart("c", "Errors", Axis(0, 4, "degree"), Axis(0, 10), series), 1)


def test_a_curve_is_its_ends_and_its_turns():
    train = Series("train", Role.TRAIN, range(5), [8, 4, 2, 1, 0.5])
    validation = Series("validation", Role.VALIDATION, range(5), [8.5, 4.5, 2.5, 6, 9])
    assert said(train, validation) == [
        "train: from 8 at degree 0, falls to 0.5 at degree 4.",
        "validation: from 8.5 at degree 0, falls to 2.5 at degree 2, then rises to 9 at degree 4.",
        "The gap: validation lies clear above train after degree 2.",
    ]


def test_what_lies_off_the_chart_is_not_told():
    heights = [1, 2, 3, 4, 777]
    lines = said(
        Series("fit", Role.MODEL, range(5), heights), Series("", Role.MODEL, [4], [777], "cursor")
    )
    assert all("over 10" in line and "777" not in line for line in lines) and len(lines) == 2


def test_a_curve_that_leaves_the_chart_does_not_stay_there():
    (line,) = said(Series("fit", Role.MODEL, range(5), [5, 2, -1, -50, -900]))
    assert line.endswith("falls to under 0 at degree 2, and ends off the chart.")


def test_a_cursor_agrees_with_the_figures():
    cursors = [Series(n, Role.MODEL, [1], [y], "cursor") for n, y in (("a", 0.8938), ("b", 14158))]
    chart = Chart("c", "", Axis(0, 4, "k"), Axis(1, 1e5, log=True, zero=True), cursors)
    assert view_text(chart, 1) == ["Cursor at k 1: a under 1, b 14,160."]


def test_a_gap_in_the_training_points_is_told():
    dots = Series("train", Role.TRAIN, [0, 0.5, 1, 3.5, 4], [1, 2, 3, 4, 5], "points")
    assert said(dots)[0].endswith("no points in the gap from degree 1 to 3.5.")


@pytest.mark.parametrize(
    ("typed", "digits"),
    [
        ("Seven", "7"),
        ("twenty-seven", "27"),
        ("sixteen", "16"),
        ("two point seven five", "2.75"),
        ("none", "none"),
    ],
)
def test_a_number_may_be_typed_in_words(typed, digits):
    assert in_digits(typed) == digits


def test_patches_are_counted():
    assert patches(np.array([[1, 0, 0, 1], [0, 1, 0, 0], [0, 0, 0, 1]], bool)) == 3


@pytest.mark.parametrize(
    ("screen", "ear"),
    [
        (
            "λ = 2.5×10⁻⁹, w² ≤ −3",
            "lambda = 2.5 times 10 to the power minus 9, w squared at most minus 3",
        ),
        ("Each ● is a row (×), 1-20, k-NN", "Each dot is a row (crosses), 1-20, k-NN"),
        ("Press → twice, then press o.", "Type up twice, then type o."),
        ("Use the arrow keys.", "Use the commands down and up."),
        ("a rate λ (lambda).", "a rate lambda."),
        ("- G looks a word up, or press F.", "The command glossary looks a word up, or type fix."),
        ("T shows all of this.", "The command summary shows all of this."),
        ("Left out: km. Right: 7.", "Left out: km. Right: 7."),
        ("Press Enter to go on.", "Press Enter to go on."),
    ],
)
def test_screen_text_is_reworded(screen, ear):
    assert spoken(screen) == ear


def replies(out):
    return out.split("Command:\n")[1:]


def test_a_change_says_only_what_changed(talk):
    lines = ["scenario del", "deg 7", "degree 7", "down", "undo", "test", "degree 99", "ta"]
    _, changed, same, down, undone, test, far, vague, _ = replies(talk(lines))
    assert changed.startswith("Degree 7.\nTrain error 0; validation 121.2;")
    assert "Overfitting." in changed and "best degree" not in changed and "dots" not in changed
    assert same == "Nothing has changed.\n" and down.startswith("Degree 6.") and undone == changed
    assert "Test 84.44" in test and "from 0 to 7" in far and "tabs or target" in vague


def test_the_test_score_is_sealed_until_it_is_opened(talk):
    lines = ["views", "numbers", "numbers 2", "figures", "explain", "te"]
    assert "84.4" not in talk(lines, "fit", "--scenario", "delivery", "--degree", 7)


def test_stepping_never_gives_a_diagnosis(talk):
    out = talk(["up", "diagnosis up", "diagnosis"], "clinic")
    assert "diagnosis is none" in replies(out)[2]


def test_points_can_be_edited(talk):
    out = replies(talk(["add 3 50", "move 8 4 40", "drop 0", "add 999 1", "list"], "sandbox"))
    assert "training points 9" in out[0] and "X must be from 0 to 24" in out[3]
    assert "Point 8: x 4, y 40." in out[4] and "Point 0" not in out[4]


def test_a_point_keeps_its_number(talk):
    lines = ["move 1 2.5 60", "move 2 to 5 80", "move 1 3 61", "add 9 9", "drop 1", "list"]
    out = replies(talk([*lines, "undo", "list"], "sandbox"))
    assert out[2].startswith("Point 1: x 3, y 61.") and out[3].startswith("Point 8: x 9, y 9.")
    assert "Point 2: x 5, y 80." in out[5] and "Point 8: x 9" in out[5] and "Point 1" not in out[5]
    assert "Point 1: x 3, y 61." in out[7]


def test_names_are_taken_as_they_sound(talk):
    lines = ["too long", "cure more data", "fix the split", "cure stop_early", "leave it alone"]
    out = [reply.partition(".")[0] for reply in replies(talk(lines, "clinic"))]
    cures = ["more-data", "fix-split", "stop-early", "leave-alone"]
    assert out[:5] == ["Diagnosis too-long", *(f"Cure {cure}" for cure in cures)]


def test_lambda_is_a_word_and_a_file_is_given_at_the_start(talk):
    out = replies(talk(["lambda 0.3", "open orders.csv", "G"], "ridge"))
    assert out[0].startswith("Lambda 0.3.") and "--table FILE" in out[1]
    assert max(map(len, out[2].splitlines())) < 200 and "bagging" in out[2]


@pytest.mark.parametrize("page", ["summary", "glossary"])
def test_a_page_is_printed_in_whole_lines(talk, page):
    out = talk([], page)
    assert "  " not in out and max(map(len, out.splitlines())) > 100


def test_practice_takes_plain(talk):
    assert talk([], "practice", "--hint", "ridge", verbatim=True).isascii()


def test_a_table_s_columns_are_chosen_by_name(talk):
    out = replies(
        talk(["target", "target min", "feature km"], "fit", "--table", EXAMPLES / "orders.csv")
    )
    assert "minutes" in out[0] and "Type feature" in out[1] and " at km " in out[2]


def test_a_log_is_described(talk):
    out = talk(
        ["patience 20", "play", "min delta 0.01"], "stop", "--log", EXAMPLES / "training.csv"
    )
    assert "Kept epoch 8 (9 in Keras);" in out and "Kept epoch 94 (" in replies(out)[0]
    assert "falls to 0.361 at epoch 94, then rises to" in out and "turns" not in out
    assert replies(out)[0].count("EarlyStopping(") == 1
    assert "Trained 20%." in replies(out)[1] and "Min-delta 0.01." in replies(out)[2]


def test_code_is_never_reworded(talk, tmp_path):
    out = talk(["code", "code save"], "fit", verbatim=True)
    assert (tmp_path / "regtui_fit_scene.py").read_text("utf-8") in out


@pytest.mark.long
@pytest.mark.parametrize("tab", TABS)
def test_every_scenario_is_described_in_words(talk, tab):
    for scenario in (s for s in concept_named(tab).scenarios if not s.needs):
        lines = ["views", *(f"numbers {n}" for n in range(1, 7)), "explain", "controls", "freeze"]
        lines += ["up", "play", "test", "views", "summary"]
        out = talk(lines, tab, "--scenario", scenario.name)
        assert f"scenario {scenario.name}." in out and "The idea:" in out
        assert not {"nan", "inf"} & set(out.replace(".", " ").replace(",", " ").split())


def test_a_growing_log_is_read_again_at_each_command(talk, tmp_path, monkeypatch):
    log = tmp_path / "job.out"
    log.write_text("".join(f"epoch {n} val_loss {v}\n" for n, v in enumerate([0.9, 0.6, 0.5], 1)))
    ask = Voice.ask

    def write_and_ask(voice, prompt):
        if "0.8" not in log.read_text():
            log.write_text(log.read_text() + "epoch 4 val_loss 0.7\nepoch 5 val_loss 0.8\n")
        return ask(voice, prompt)

    monkeypatch.setattr(Voice, "ask", write_and_ask)
    out = talk(["verdict", "verdict"], "stop", "--log", log, "--patience", "2")
    assert out.count("The log has grown.") == out.count("Patience 2 ran out at epoch 5.") == 1


def test_the_commands_and_a_file_cannot_share_standard_input(regtui):
    status, _, err = regtui("stop", "--log", "-", "--plain")
    assert status == 2
    assert "give a file" in err
