"""Choosing a table's columns: by the audit's advice, and in the picker."""

from regtui.concepts.concept import Files
from regtui.data.tables.read import read_table
from regtui.data.tables.table import Selection
from regtui.session import Session
from tests.driving import play
from tests.reference import EXAMPLES

ORDERS = read_table(EXAMPLES / "orders.csv")


def session_on(tab, *roles):
    return Session(tab, Files(Selection(ORDERS, *roles)), own_first=True)


def test_a_key_acts_on_each_finding_and_undo_goes_back():
    session = session_on("leaks", "minutes")

    async def script(learner):
        assert "F fix" in await learner.sees("courier_pay gives it away")
        text = await learner.press("F")
        assert "Left out: courier_pay" in text and "gives it away" not in text
        assert "courier is now the group" in await learner.press("F")
        assert (session.files.table.excluded, session.files.table.group) == (
            ("courier_pay",),
            "courier",
        )
        assert "no column to change" in await learner.press("F")
        assert "courier_pay gives it away" in await learner.press("u", "u")
        assert session.files.table == Selection(ORDERS, "minutes")

    play(script, session=session)


def test_the_picker_opens_on_a_likely_target_and_leaves_columns_out():
    session = session_on("leaks")

    async def script(learner):
        await learner.press("enter")
        assert session.files.table.target == "minutes"
        await learner.press("c", "down", "down", "down", "enter", *"pay", "enter")
        assert session.files.table.excluded == ("courier_pay",)
        assert "numbers, left out" in await learner.press("c", "down", "down", "down", "enter")
        await learner.press(*"pay", "enter")
        assert session.files.table.excluded == ()

    play(script, session=session)


def test_undoing_a_control_leaves_the_columns_as_they_are():
    session = session_on("knn", "minutes")
    before = session.chosen
    session.choose_column("exclude", "km")
    session.chosen = before
    assert session.files.table.excluded == ("km",)


def test_excluding_the_only_named_feature_does_not_bring_in_the_others():
    session = session_on("leaks", "minutes", ("courier_pay",))
    session.choose_column("exclude", "courier_pay")
    assert "on 0 standardised columns" in str(session.scene().views[-2].paragraphs)
