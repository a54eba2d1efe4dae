"""Every key that is not a control's letter, declared once.

The footer, the help page and the menu all come from this table.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from regtui.concepts.tabs import TABS
from regtui.ui.dialogs import Hint, Item, Menu, Reader
from regtui.ui.pages import explain_page, help_page

if TYPE_CHECKING:
    from regtui.ui.explorer import Explorer
    from regtui.ui.guide import Guide

CONTROL_KEYS = {
    "d": "the degree",
    "l": "λ",
    "p": "patience or the drop rate",
    "s": "the scenario",
    "k": "k",
    "r": "the seed",
}


@dataclass(frozen=True)
class Action:
    keys: tuple[str, ...]
    name: str
    """The keys, as the help page writes them."""
    help: str
    run: Callable[[Explorer, str], None]
    refusal: Callable[[Explorer], str] = lambda explorer: ""
    """Why the key does nothing just now; empty if it works."""
    in_menu: bool = True


def _direction(key: str) -> int:
    return -1 if key in ("up", "left", "-", "shift+tab", "V") else 1


def _nothing_to_adjust(explorer: Explorer) -> str:
    return "" if explorer.adjustable else "The controls are locked in this step."


def _no_scene(explorer: Explorer) -> str:
    if explorer.guide and explorer.guide.pending:
        return "That would give this step away. Finish it first, or press t to explore freely."
    coming = explorer.scene() or explorer.loader.progress is not None
    return "" if coming else "There are no results here yet."


def _no_seed(explorer: Explorer) -> str:
    if "seed" not in explorer.session.settings:
        return "This scenario has no seed, so luck plays no part in it."
    return _no_scene(explorer)


def _no_test_set(explorer: Explorer) -> str:
    session = explorer.session
    if explorer.guide and not explorer.guide.runner.allows("open-test"):
        return "The test set stays as it is in this step."
    if session.scenario.test_set is None or session.scenario.unchosen(session.files):
        return "There is no sealed test set here. Fit, k-NN, Data and Ridge have one."
    if session.request().test_open:
        return "The test set is open. Any change seals it again."
    return "There is no model here to test." if explorer.current_loader().problem else ""


def _not_in_walkthrough(explorer: Explorer) -> str:
    return "" if explorer.guide else "That key is for the walkthrough. Press t to start it."


def _no_table(explorer: Explorer) -> str:
    if explorer.guide or not explorer.session.scenario.roles:
        return "c picks chapters in the walkthrough, and columns when a table is shown."
    return ""


def _idle(explorer: Explorer) -> str:
    return "" if explorer.current_loader().progress is not None else "Nothing is running."


def _guided(method: Callable[[Guide], None]) -> Callable[[Explorer, str], None]:
    return lambda explorer, _: method(explorer.guide) if explorer.guide else None


def _explain(explorer: Explorer, key: str) -> None:
    from regtui.concepts.explain import explanation
    from regtui.ui.waiting import WaitingReader

    session = explorer.session
    concept, request = session.concept, session.request()
    title = f"{TABS[session.tab]}, {session.scenario.name}"
    sections = partial(explanation, concept, request)
    explorer.show(WaitingReader(key, sections, partial(explain_page, title), explorer.on_change))


def _many_seeds(explorer: Explorer, key: str) -> None:
    from regtui.ui.luck_dialog import LuckDialog

    session = explorer.session
    explorer.show(LuckDialog(key, session.concept, session.request(), explorer.on_change))


def _help(explorer: Explorer, key: str) -> None:
    explorer.show(Reader(key, partial(help_page, explorer.session, key_table())))


def _enter(explorer: Explorer, key: str) -> None:
    session = explorer.session
    if explorer.pointed:
        explorer.confirm()
    elif session.scenario.unchosen(session.files):
        explorer.pick_columns()
    elif _cancelled(explorer):
        explorer.changed()
    else:
        open_menu(explorer)


def _cancelled(explorer: Explorer) -> bool:
    loader = explorer.loader
    return explorer.scene() is None and loader.progress is None and not loader.problem


def open_menu(explorer: Explorer) -> None:
    items = [
        Item(a.help, partial(a.run, explorer, a.keys[0]), a.name if len(a.name) == 1 else "")
        for a in ACTIONS
        if a.in_menu and not a.refusal(explorer)
    ]
    explorer.show(Menu("What would you like to do?", items))


ACTIONS = (
    Action(
        ("up", "down"),
        "Up, Down",
        "Select a control",
        lambda explorer, key: explorer.select(_direction(key)),
        _nothing_to_adjust,
        in_menu=False,
    ),
    Action(
        ("right", "left", "+", "=", "-"),
        "Left, Right",
        "Adjust it (also - and +)",
        lambda explorer, key: explorer.adjust(_direction(key)),
        _nothing_to_adjust,
        in_menu=False,
    ),
    Action(
        ("tab", "shift+tab"),
        "Tab, Shift+Tab",
        "Next or previous concept",
        lambda explorer, key: explorer.switch_tab(_direction(key)),
        in_menu=False,
    ),
    Action(("enter",), "Enter", "Confirm, or open a menu of these actions", _enter, in_menu=False),
    Action(
        ("n",),
        "n",
        "Walkthrough: next step, or skip",
        _guided(lambda g: g.next()),
        _not_in_walkthrough,
    ),
    Action(
        ("b",), "b", "Walkthrough: back one step", _guided(lambda g: g.back()), _not_in_walkthrough
    ),
    Action(("h",), "h", "Walkthrough: hint", _guided(lambda g: g.hint()), _not_in_walkthrough),
    Action(
        ("c",),
        "c",
        "Walkthrough: chapters, the short route, restart",
        _guided(lambda g: g.chapters()),
        _not_in_walkthrough,
    ),
    Action(
        ("v", "V"),
        "v",
        "Zoom in on the next view",
        lambda explorer, key: explorer.next_view(_direction(key)),
    ),
    Action(("e",), "e", "Explain this scene: idea, formula, code", _explain, _no_scene),
    Action(("m",), "m", "Is it luck? Try many seeds", _many_seeds, _no_seed),
    Action(("o",), "o", "Open the sealed test set", lambda e, _: e.open_test(), _no_test_set),
    Action(("c",), "c", "Choose your table's columns", lambda e, _: e.pick_columns(), _no_table),
    Action(("x",), "x", "Cancel training", lambda e, _: e.loader.cancel(), _idle),
    Action(("t",), "t", "Walkthrough on or off", lambda e, _: e.switch_walkthrough()),
    Action(("backspace",), "Backspace", "Reset the controls", lambda e, _: e.reset()),
    Action(("?",), "?", "Help", _help),
    Action(("q",), "q", "Quit (also Ctrl+C)", lambda e, _: e.quit()),
)


def key_table() -> list[tuple[str, str]]:
    """Every key and what it does, for the help page and the manual."""
    letters = "Step degree, λ, patience or rate, scenario, k, seed. A capital steps back"
    rows = [(action.name, action.help) for action in ACTIONS]
    return [*rows[:2], (" ".join(CONTROL_KEYS), letters), *rows[2:]]


def footer_hints(explorer: Explorer) -> list[Hint]:
    """The keys that work now, the most useful first."""
    scene = explorer.last_scene
    hints: list[Hint] = []
    if explorer.loader.progress is not None:
        hints.append(("x", "cancel"))
    if explorer.pointed:
        hints.append(("Enter", "confirm"))
    if explorer.adjustable:
        hints.append(("arrows", "adjust"))
    if explorer.guide:
        hints += explorer.guide.hints()
    else:
        hints.append(("Tab", "concept"))
    if scene and scene.views:
        count = len(scene.views)
        hints.append(("v", f"view {explorer.zoom}/{count}" if explorer.zoom else "view"))
    optional = [
        ("c", "columns", _no_table),
        ("e", "explain", _no_scene),
        ("m", "luck", _no_seed),
        ("t", "tour", lambda explorer: "on" if explorer.guide else ""),
        ("o", "test", _no_test_set),
    ]
    hints += [(key, label) for key, label, refusal in optional if not refusal(explorer)]
    return hints if explorer.guide else [*hints, ("Backspace", "reset"), ("Enter", "menu")]
