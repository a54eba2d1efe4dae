"""The layout, the dialogs, typed values, undo and the mouse."""

import re
import threading
from pathlib import Path
from xml.etree import ElementTree

import pytest
from textual.screen import ModalScreen

from regtui.concepts import flexibility
from regtui.concepts.concept import Files
from regtui.concepts.tabs import TABS, concept_named
from regtui.data.tables.read import read_table
from regtui.data.tables.table import Selection
from regtui.engine.progress import silent
from regtui.lessons.play.runner import open_runner
from regtui.session import Session
from regtui.ui.screens.concept import ConceptScreen
from tests.driving import play
from tests.made_tables import table_of
from tests.reference import EXAMPLES


def frames(text):
    return [[x for x, mark in enumerate(row) if mark in "╭╰"] for row in text.splitlines()]


def test_each_tab_gets_its_own_screen_and_only_the_next_is_mounted_early():
    async def script(learner):
        app, fit = learner.app, learner.app.screen
        assert {tab for tab in TABS if app.is_screen_installed(tab)} <= {"fit", "split"}
        await learner.press("tab")
        assert isinstance(app.screen, ConceptScreen) and app.screen.tab == "split"
        await learner.press("shift+tab")
        assert app.screen is fit

    play(script)


def test_any_modal_screen_gets_the_keys():
    class Asking(ModalScreen):
        BINDINGS = (("d", "dismiss"),)

    async def script(learner):
        await learner.app.push_screen(Asking())
        assert "degree 2" in await learner.press("d", "d")

    play(script)


@pytest.mark.parametrize("size", [(80, 24), (160, 48)])
def test_no_panel_moves_under_any_tabs_main_key(size):
    async def script(learner):
        for tab in [tab for tab in TABS if tab not in ("leaks", "dropout")]:
            learner.explorer.go_to_tab(tab)
            before = frames(await learner.press("z"))
            assert frames(await learner.press("right", "right")) == before, tab

    play(script, size=size)


def test_the_tab_bar_scrolls_and_shows_which_way_there_is_more():
    async def script(learner):
        for title in TABS.values():
            bar = learner.text.splitlines()[0]
            assert f" {title} " in bar + " "
            assert bar.startswith("‹") == ("Fit" not in bar)
            assert bar.endswith("›") == ("Tune" not in bar)
            await learner.press("tab")

    play(script, size=(50, 24))


@pytest.mark.parametrize("width", [40, 60, 80])
def test_the_controls_take_one_row_in_which_the_selected_one_is_always_seen(width):
    async def script(learner):
        for _ in learner.explorer.adjustable:
            rows = (await learner.press("down")).splitlines()
            assert f"▸ {learner.explorer.selected.name} " in rows[18], learner.text
            assert rows[17].startswith("╰")

    play(script, size=(width, 24))


def test_the_slider_is_named_at_both_ends_and_its_knob_follows_the_value():
    async def script(learner):
        knobs = []
        for keys in ([], ["d"] * 7, ["d"] * 8):
            track = re.search(r"stiff ([━●─]+) bendy", await learner.press(*keys))[1]
            knobs.append(track.index("●") / (len(track) - 1))
        assert knobs == pytest.approx([0, 7 / 15, 1], abs=0.05)

    play(script, degree=0)


@pytest.mark.parametrize("points", [10, 12, 14])
def test_a_value_between_two_stops_puts_the_knob_between_them(points):
    async def script(learner):
        track = re.search(r"few ([━●─]+) many", learner.text)[1]
        assert track.index("●") / (len(track) - 1) == pytest.approx((points - 8) / 8, abs=0.05)

    play(script, "data", scenario="delivery", points=points)


def test_the_error_is_given_in_minutes_too_and_a_prediction_only_when_asked_for():
    async def script(learner):
        assert "typical miss 11 minutes" in learner.text
        assert "prediction" not in learner.text
        assert learner.text.count("◆") == 2
        assert "prediction at 3.5" in await learner.press("down")
        assert learner.text.count("◆") == 4  # one is in the control's help

    play(script, scenario="delivery", degree=7)


def test_a_wide_screen_has_every_control_and_figure_in_a_side_column():
    async def script(learner):
        column = "\n".join(row[110:] for row in learner.text.splitlines())
        for words in ("seed 0", "at 0.5", "largest weight", "UNDERFITTING"):
            assert words in column
        await learner.press("t")
        assert "Walkthrough 1/" in learner.text.splitlines()[1][110:]

    play(script, size=(160, 48))


def test_a_digit_types_a_value_even_ahead_and_a_bad_one_is_explained():
    async def script(learner):
        assert "validation 8.569" in await learner.press(*"0.22", "enter")
        assert "Not 9999: it must be a number from 0 to 1000" in await learner.press(
            *"9999", "enter"
        )
        assert "λ 5 " in await learner.press("5", "enter")
        assert "λ 5 " in await learner.press("7", "escape")
        assert "scenario sine" in await learner.press("up", "1", "down", "enter")

    play(script, "ridge")


def test_u_takes_back_each_change_on_this_tab_in_turn():
    async def script(learner):
        await learner.press("d", "d", "s", "backspace", "tab", "r", "shift+tab")
        for scenario, degree in (("delivery", 3), ("sine", 3), ("sine", 2), ("sine", 1)):
            assert f"scenario {scenario} ▸ degree {degree} " in await learner.press("u")
        assert "nothing to undo" in await learner.press("u")

    play(script)


def test_undoing_seals_the_test_set_and_forgets_no_peek():
    async def script(learner):
        assert "test sealed" in await learner.press("d", "o", "u")
        assert "Peek 2" in await learner.press("o")

    play(script)


def test_the_course_map_lists_every_tab_with_its_progress_and_jumps():
    runner = open_runner()
    runner.next()

    async def script(learner):
        text = await learner.press("a")
        assert all(concept_named(tab).summary in text for tab in TABS)
        assert re.search(r"Fit +1/\d+", text) and "Cure it" in text
        assert "Error by k" in await learner.press("down", "down", "enter")
        assert "Walkthrough 2/" in await learner.press("a", "end", "up", "up", "enter")
        assert "Chapters of the walkthrough" in await learner.press("a", "c")

    play(script)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("ridge", "Error by λ"),
        ("zigzag", "Four points around"),
        ("sealed test set", "test 0."),
        ("courier", "Walkthrough 1/"),
        ("variance", "from one training set to another"),
        ("regularisation", "Anything that holds a model back"),
    ],
)
def test_the_palette_finds_a_tab_a_scenario_an_action_a_step_and_a_word(typed, shown):
    async def script(learner):
        assert shown in await learner.press("/", *typed, "enter")

    play(script)


def test_escape_and_a_letter_in_one_read_close_a_dialog_and_then_act():
    async def script(learner):
        assert "degree 1" in await learner.press("alt+d", "alt+q")
        assert "degree 2" in await learner.press("e", "alt+d")
        assert "degree 2" in await learner.press("?", "alt+q")

    play(script)


def test_the_arrows_step_through_an_audits_findings_and_leave_the_table_on_show():
    files = Files(Selection(read_table(EXAMPLES / "orders.csv"), "minutes"))

    async def script(learner):
        assert "scenario table ▸ finding 2" in await learner.press("right")

    play(script, session=Session("leaks", files, own_first=True))


def test_a_choice_names_the_options_that_come_next():
    async def script(learner):
        assert re.search(r"diagnosis underfit +overfit +too-long", await learner.press("right"))

    play(script, "clinic", size=(90, 24))


def test_the_lassos_ten_weights_all_fit_a_lessons_panel():
    runner = open_runner()
    runner.go_to(next(s for s in runner.lesson.steps if s.tab == "lasso" and s.controls))

    async def script(learner):
        assert "x10" in learner.text and re.search("true +L1 +L2", learner.text)

    play(script, runner=runner)


def test_a_search_that_finds_nothing_changes_nothing():
    async def script(learner):
        before = learner.text
        assert await learner.press("/", *"qzq[/]", "enter", "escape") == before

    play(script)


def test_names_from_a_table_are_never_markup_in_a_dialog():
    names = {"price [/kg]": range(30), "[b]size": [n % 7 for n in range(30)]}
    session = Session("fit", Files(Selection(table_of(**names))), own_first=True)

    async def script(learner):
        assert all(name in learner.text for name in names)
        assert "[b]size by price [/kg]" in await learner.press("enter", "enter")
        assert "price [/kg]" in await learner.press("c")

    play(script, session=session)


def test_slow_work_that_never_ticks_does_not_hold_up_a_key(monkeypatch):
    gate, swept = threading.Event(), flexibility.swept

    async def script(learner):
        monkeypatch.setattr(flexibility, "swept", lambda *a, **k: gate.wait(30) and swept(*a, **k))
        await learner.press("d", wait=False)
        await learner.sees("Working")
        await learner.press("d", wait=False)
        await learner.sees("degree 3")
        gate.set()
        assert "GOOD FIT" in await learner.press()

    play(script)


def test_drawing_starts_no_job_and_saves_nothing(monkeypatch):
    runner = open_runner()

    async def script(learner):
        monkeypatch.setattr(runner.store, "update", pytest.fail)
        monkeypatch.setattr(learner.app.worker, "submit", pytest.fail)
        learner.explorer.changed()
        learner.app.screen.redraw()
        await learner.pilot.resize_terminal(160, 48)
        assert "Walkthrough 1/" in learner.text and learner.explorer.stale

    play(script, runner=runner)


def test_w_writes_a_picture_and_never_over_an_earlier_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    async def script(learner):
        assert "Wrote" in await learner.press("w")
        await learner.press("v", "v", "w")

    play(script)
    both, one = (Path(name).read_text() for name in ("regtui-fit.svg", "regtui-fit-2.svg"))
    assert "A curve through" in both and "A curve through" not in one
    assert "Error by degree" in "".join(ElementTree.fromstring(one).itertext())


def test_the_mouse_works_tabs_sliders_menus_and_the_footer():
    async def script(learner):
        assert "degree 15" in await learner.click(" bendy", -1)
        assert "Which scenario?" in await learner.click("scenario")
        assert "Four points" in await learner.click("zigzag")
        assert "Error by k" in await learner.click("k-NN")
        assert "The idea" in await learner.click("explain")

    play(script)


def test_one_click_points_at_an_answer_and_a_second_gives_it():
    runner = open_runner()
    runner.go_to(next(step for step in runner.lesson.steps if step.options))
    place = runner.step.option_ids.index(runner.stage.right_options(silent)[0])

    async def script(learner):
        words = learner.explorer.card.options[place]
        assert place and "Right" not in await learner.click(words)
        assert "Right:" in await learner.click(words)

    play(script, runner=runner)
