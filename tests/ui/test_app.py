"""Real keys, and the text that they leave on screen."""

import asyncio
import threading

import numpy as np
import pytest

from regtui.concepts import flexibility, table_rows
from regtui.concepts.concept import Concept, Files
from regtui.concepts.tabs import TABS, concept_named
from regtui.concepts.tabs.leaks import audit as leaks_audit
from regtui.data.tables.preparation import prepare_curve
from regtui.data.tables.read import read_table
from regtui.data.tables.table import Selection
from regtui.errors import InputError
from regtui.session import Session
from regtui.ui.internals import key_for
from tests.driving import play
from tests.made_tables import table_of
from tests.reference import EXAMPLES


def test_d_twists_the_curve_until_validation_explodes():
    async def script(learner):
        assert "UNDERFITTING" in learner.text
        assert "GOOD FIT" in await learner.press(*"dd")
        text = await learner.press(*"d" * 8)
        assert "train error 0   validation 7,631" in text
        assert "OVERFITTING" in text
        assert "degree 10" in await learner.press("D")

    play(script)


def test_l_calms_it_p_moves_the_stop_and_s_switches_the_leak():
    async def script(learner):
        assert "validation 121.2" in learner.text
        assert "validation 9.552" in await learner.press(*"l" * 10)
        assert "kept epoch 314" in await learner.press("tab", "tab", "tab")
        assert "kept epoch 4 " in await learner.press("P", "P")
        assert "86.67%" in await learner.press("tab", "tab", "tab")
        assert "scenario future" in await learner.press("s")

    play(script, "ridge")


def test_arrows_select_and_adjust_and_say_when_the_range_ends():
    async def script(learner):
        assert "▸ degree 2 " in await learner.press("right")
        assert "▸ points 16 " in await learner.press("down", "+")
        assert "degree is at its lowest" in await learner.press("up", "left", "-", "left")
        assert "▸ degree 1 " in await learner.press("backspace")
        assert "points 12" in learner.text

    play(script)


def test_a_burst_of_keys_is_worked_out_once(monkeypatch):
    async def script(learner):
        builds, build = [], Concept.build
        monkeypatch.setattr(Concept, "build", lambda *a: (builds.append(a), build(*a))[1])
        assert "degree 7" in await learner.press(*"dD" * 50, *"d" * 6)
        assert len(builds) == 1

    play(script)


def test_the_test_set_opens_seals_and_counts_peeks():
    async def script(learner):
        assert "test sealed" in learner.text
        assert "test 5.574" in await learner.press("o")
        assert "test sealed" in await learner.press("d")
        assert "Peek 2" in await learner.press("backspace", "o")

    play(script, scenario="delivery")


def test_v_zooms_through_the_views_and_back():
    async def script(learner):
        titles = ("A curve through", "Error by degree", "on new rows", "largest weight")
        assert "×" not in learner.text  # the validation rows wait until they are asked for
        for wanted in ([0], [1], [2], [3], [0, 1]):
            text = await learner.press("v")
            assert [place for place, title in enumerate(titles) if title in text] == wanted

    play(script)


def test_a_letter_with_no_control_says_where_it_works():
    async def script(learner):
        assert "which is on Stop, Dropout" in await learner.press("p")
        assert "in the scenario sine" in await learner.press("r")
        assert "which is on" not in await learner.press("d")

    play(script, scenario="delivery")


def test_the_footer_shows_only_keys_that_work():
    async def script(learner):
        assert "m luck" in learner.text.splitlines()[-1]
        assert "m luck" not in (await learner.press("s")).splitlines()[-1]
        assert "no seed" in await learner.press("m")

    play(script, size=(150, 24))


def test_dialogs_own_their_keys_and_escape_only_closes_them():
    async def script(learner):
        before = learner.text
        assert "Select a control" in await learner.press("?")
        assert "Marks" in await learner.press("d", "end")
        assert await learner.press("escape", "escape") == before
        assert "The usual way" in await learner.press("e")
        assert "regtui fit --degree 3" in await learner.press("end")
        assert "is 3, on 128 of them" in " ".join((await learner.press("enter", "m")).split())
        assert await learner.press("m") == before

    play(script, degree=3)


def test_arrows_and_enter_alone_reach_the_actions():
    async def script(learner):
        assert "What would you like to do?" in await learner.press("enter")
        assert "test 5.574" in await learner.press(*["down"] * 8, "enter")

    play(script, scenario="delivery")


def test_training_shows_progress_and_can_be_cancelled_and_resumed():
    async def script(learner):
        learner.explorer.free.start("stop", {"seed": 990})
        await learner.press("r", wait=False)
        text = await learner.sees("Working")
        assert "x cancel" in text
        assert learner.explorer.free.settings["seed"] == 991
        assert "kept epoch" not in text
        assert "Cancelled" in await learner.press("x")
        assert "kept epoch" in await learner.press("enter")

    play(script, "stop", scenario="example")


def test_a_slow_result_for_old_settings_is_dropped():
    async def script(learner):
        learner.explorer.free.start("stop", {"seed": 880})
        await learner.press("r", wait=False)
        await learner.pilot.pause(0.1)
        await learner.press("s", "s")
        await learner.pilot.pause(0.6)
        assert "kept epoch 3 " in learner.text

    play(script, "stop", scenario="example")


def test_many_seeds_scroll_to_their_last_figure():
    async def script(learner):
        assert "largest weight" not in await learner.press("m")
        last = (await learner.press("end")).splitlines()[-2]
        assert last.startswith(" largest weight")

    play(script, size=(60, 14))


def test_a_page_asked_for_during_training_opens_when_it_can():
    async def script(learner):
        await learner.press("r", wait=False)
        await learner.sees("x cancel")
        await learner.press("e", wait=False)
        await learner.sees("Stop, network")
        await learner.sees("The idea")

    play(script, "stop", seed=880)


def test_any_key_stops_many_seeds_and_keeps_what_came():
    async def script(learner):
        assert "Trying seeds" in await learner.press("m", wait=False)
        await learner.sees("Over ")
        text = await learner.press("d", wait=False)
        assert "Enter close" in text
        assert "on 200 seeds" not in text

    play(script, "stop")


def test_passing_over_a_diagnosis_does_not_give_it():
    async def script(learner):
        await learner.press("right", "right")
        assert "diagnosis overfit" in learner.text
        assert "correct" not in learner.explorer.scene.values
        await learner.press("enter")
        assert learner.explorer.scene.values["correct"] is True

    play(script, "clinic")


def test_the_picker_asks_for_columns_and_the_table_is_on_every_tab_that_can_use_it():
    table = read_table(EXAMPLES / "orders.csv")

    async def script(learner):
        assert "Which column is the target" in learner.text
        assert "Which column is the feature" in await learner.press(*"minu", "enter")
        assert "minutes by km" in await learner.press(*"km", "enter")
        for tab in list(TABS)[1:]:
            text = await learner.press("tab")
            takes = any(s.roles for s in concept_named(tab).scenarios)
            assert ("scenario table" in text) == takes
            assert "Cannot show" not in text
            if tab == "lasso":
                assert len(learner.explorer.scene.values["entry_order"]) > 1

    play(script, session=Session("fit", Files(Selection(table)), own_first=True))


def test_a_table_that_one_tab_cannot_use_gets_a_line_there_and_no_crash():
    table = table_of(x=range(30), y=["cat", "dog", "eel"] * 10)

    async def script(learner):
        assert "Cannot show this" in await learner.press("shift+tab")
        assert "validation" in await learner.press("d", "tab")

    play(script, session=Session("knn", Files(Selection(table, "y", ("x",))), own_first=True))


def test_a_large_table_is_prepared_off_the_key_thread(monkeypatch):
    x = np.random.default_rng(0).normal(size=60_000)
    files, threads = Files(Selection(table_of(x=x, y=x**2), "y", ("x",))), []

    def noting(selection):
        threads.append(threading.current_thread())
        return prepare_curve(selection)

    async def script(learner):
        monkeypatch.setattr(table_rows, "prepare_curve", noting)
        assert "Cannot show" not in await learner.press("shift+tab")
        assert threads
        assert threading.main_thread() not in threads

    session = Session("ridge", files, own_first=True)
    session.start("ridge", {"scenario": "delivery"})
    play(script, session=session)


def test_backspace_does_not_wait_for_an_audit(monkeypatch):
    gate, audit = threading.Event(), leaks_audit.audit
    files = Files(Selection(read_table(EXAMPLES / "orders.csv"), "minutes"))
    session = Session("leaks", files, own_first=True)
    session.start("leaks", {"seed": 5})
    monkeypatch.setattr(leaks_audit, "audit", lambda *a, **k: gate.wait(30) and audit(*a, **k))

    async def script(learner):
        await learner.press("backspace", wait=False)
        assert "seed 0" in await learner.sees("x cancel")
        gate.set()
        assert "x cancel" not in await learner.press()

    play(script, session=session)


def test_a_refused_setting_keeps_no_earlier_chart_and_costs_no_peek(monkeypatch):
    def refusing(*_, tick):
        raise InputError("too few rows")

    async def script(learner):
        monkeypatch.setattr(flexibility, "swept", refusing)
        assert "Error by degree" not in await learner.press("r")
        assert "no model here to test" in await learner.press("o")
        assert not any(learner.explorer.free.peeks.values())

    play(script)


def test_x_cancels_training_that_the_same_burst_asked_for():
    async def script(learner):
        learner.explorer.free.start("stop", {"seed": 770})
        assert "Cancelled" in await learner.press("r", "x")

    play(script, "stop", scenario="example")


def test_the_smallest_window_still_has_a_chart_and_says_how_to_close_a_page():
    async def script(learner):
        assert "┤" in learner.text
        assert "Enter close" in await learner.press("?")
        assert "Enlarge the window to read it all" in await learner.press("enter", "t")

    play(script, size=(40, 12))


def test_a_fault_on_the_worker_is_not_swallowed(monkeypatch):
    def broken(*_, tick):
        raise ZeroDivisionError

    async def script(learner):
        monkeypatch.setattr(flexibility, "swept", broken)
        learner.app.post_message(key_for("r"))
        while learner.app.failure is None:
            await asyncio.sleep(0.02)

    with pytest.raises(ZeroDivisionError):
        play(script)
