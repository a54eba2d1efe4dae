"""Every key of a concept's screen, declared once, and why each may do nothing just now.

The footer, the help page, the menu and the palette all come from this table. Where a key is
listed twice, the first of its actions that is not refused runs.
"""

from textual.binding import Binding

from regtui.concepts.tabs import TABS, concept_named
from regtui.controls import Control, label_of
from regtui.ui import grip
from regtui.ui.explorer import Explorer
from regtui.ui.player import why_no_play
from regtui.ui.roles import advice

CONTROL_KEYS = {
    "d": "the degree",
    "l": "λ",
    "p": "patience or the drop rate",
    "s": "the scenario",
    "k": "k",
    "r": "the seed",
}
DIGITS = "0123456789"
_DIALS = {"full_stop": ".", "comma": ",", "minus": "-", "backspace": "left"}
_DIALS |= {key: key for key in ("up", "down", "left", "right", *DIGITS)}
_NEED_A_TAB = ("explain", "luck", "freeze", "write_svg")


def _key(keys: str, action: str, footer: str = "", help: str = "", shown: str = "") -> Binding:
    # Nothing on this screen takes the focus, so its keys need not wait to bubble up.
    return Binding(keys, action, footer, bool(footer), shown or None, True, help)


BINDINGS = [
    _key("x", "cancel", "cancel", "Cancel training"),
    _key("enter", "confirm", "confirm", shown="Enter"),
    _key("enter", "choose_columns", "choose", shown="Enter"),
    _key("enter", "run_again", "run", shown="Enter"),
    _key("down", "point(1)", "choose", shown="↑↓"),
    _key("up", "point(-1)"),
    _key("space", "tick", "tick", shown="Space"),
    _key("left,right", "tick"),
    *(_key(digit, f"point_at({int(digit) - 1})") for digit in "123456"),
    *(_key(key, f"dial('{typed}')") for key, typed in _DIALS.items()),
    _key("enter", "answer", "answer", shown="Enter"),
    _key("enter", "try", "check", shown="Enter"),
    _key("enter", "go_on", "next", shown="Enter"),
    _key("enter", "write", "write", shown="Enter"),
    _key("e", "rewrite", "edit"),
    _key("enter", "not_yet"),
    _key("right", "nudge(1, 0)", "move", shown="←↑↓→"),
    _key("left", "nudge(-1, 0)"),
    _key("up", "nudge(0, 1)"),
    _key("down", "nudge(0, -1)"),
    _key("tab", "next_point(1)", "point", shown="Tab"),
    _key("shift+tab", "next_point(-1)"),
    _key("i", "insert", "insert", "Grabbing: insert a point"),
    _key("insert", "insert"),
    _key("z", "delete", "delete", "Grabbing: delete this point (also Delete)"),
    _key("delete", "delete"),
    _key("y", "flip", "flip", "Grabbing: flip this point's class"),
    _key("g", "let_go", "let go", "Grab points in the sandbox, or let go"),
    _key("escape", "let_go"),
    _key("g", "grab", "grab", "Grab points in the sandbox, or let go"),
    _key("space", "pause", "pause", shown="Space"),
    _key("space", "play", "play", "Play or pause", "Space"),
    _key("right,plus,equals_sign", "adjust(1)", "adjust", shown="←→"),
    _key("left,minus", "adjust(-1)"),
    _key("down", "select(1)", "select", shown="↑↓"),
    _key("up", "select(-1)"),
    _key("up,down,left,right", "locked_arrow"),
    _key("comma", "frame(-1)", help="One frame back", shown=","),
    _key("full_stop", "frame(1)", help="One frame on", shown="."),
    _key("h", "hint", "hint", "Walkthrough: hint"),
    _key("n", "skip", "skip", "Walkthrough: skip this step"),
    _key("n", "next_step"),
    _key("b", "back", "back", "Walkthrough: back one step"),
    _key("c", "chapters", "chapters", "Walkthrough: pick a chapter or a route, or restart"),
    _key("t", "explore", "explore", "Walkthrough on or off"),
    _key("tab", "next_tab", "next", shown="Tab"),
    _key("tab", "switch_tab(1)"),
    _key("shift+tab", "switch_tab(-1)"),
    _key("F", "fix", "fix", "Audit: drop this finding's column, or take it as group or time"),
    _key("c", "columns", "columns", "Choose your table's columns"),
    _key("v", "view(1)", "view", "Zoom in on the next view; the last has every figure"),
    _key("V", "view(-1)"),
    _key("f", "thaw", "unfreeze", "Freeze this scene to compare with, or let it go"),
    _key("e", "explain", "explain", "Explain this scene: idea, formula, code"),
    _key("enter", "menu", "more", shown="Enter"),
    _key("f", "freeze", "freeze", "Freeze this scene to compare with, or let it go"),
    _key("a", "course_map", "map", "The map of all the tabs"),
    _key("slash", "find", "find", "Find a tab, scenario, step, word or action", "/"),
    _key("m", "luck", "luck", "Is it luck? Try many seeds"),
    _key("o", "open_test", "test", "Open the sealed test set"),
    _key("t", "tour", "tour", "Walkthrough on or off"),
    _key("u", "undo", "undo", "Undo the last change of a control or a column"),
    _key("w", "write_svg", "picture", "Write the charts as an SVG picture"),
    _key("G", "glossary", "words", "The glossary: look a word up"),
    _key("T", "summary", help="The course on one page, to take home"),
    _key("X", "exam", help="Sit the exam, which is new each time"),
    _key("backspace", "reset", "reset", "Reset the controls", "Backspace"),
    *(_key(digit, f"set_value('{digit}')") for digit in DIGITS),
    *(_key(key, f"letter('{key}')") for letter in CONTROL_KEYS for key in (letter, letter.upper())),
    _key("question_mark", "help", "help", "Help", "?"),
    _key("q", "app.quit", "quit", "Quit (also Ctrl+C)"),
]


def described() -> list[Binding]:
    """The actions that the menu, the palette and the help page list."""
    return [binding for binding in BINDINGS if binding.tooltip]


def key_table(grabbing: bool = False) -> list[tuple[str, str]]:
    """Every key and what it does, for the help page and the manual. While `grabbing`, the keys
    for that come first."""
    letters = "Step degree, λ, patience or rate, scenario, k, seed. A capital steps back"
    listed = sorted(described(), key=lambda binding: binding.tooltip.startswith("Walkthrough"))
    table = [
        ("Up, Down", "Select a control"),
        ("Left, Right", "Adjust it (also - and +)"),
        ("A digit", "Type its value"),
        (" ".join(CONTROL_KEYS), letters),
        ("Tab, Shift+Tab", "Next or previous concept"),
        ("Enter", "Confirm, or open a menu of these actions"),
        *dict.fromkeys((b.key_display or b.key, b.tooltip) for b in listed),
        ("Arrows", "Grabbing: move this point"),
        ("Tab, Shift+Tab", "Grabbing: take the next or the previous point"),
    ]
    return sorted(table, key=lambda row: row[1].startswith("Grab") != grabbing)


def control_with_key(explorer: Explorer, letter: str) -> Control | None:
    return next((c for c in explorer.session.controls if c.key == letter.lower()), None)


def works(explorer: Explorer, action: str, parameters: tuple[object, ...]) -> bool:
    guide, card = explorer.guide, explorer.card
    step_is_open = bool(
        guide and guide.runner.step.kind != "explain" and not (card and card.complete)
    )
    has_scene = not step_is_open and (explorer.current or explorer.working or explorer.stale)
    if guide and guide.spelling and action not in ("dial", "answer"):
        return False
    if guide and not guide.runner.step.tab and action in _NEED_A_TAB:
        return False
    match action:
        case "tick":
            return bool(card and card.select_all)
        case "write" | "rewrite":
            return bool(card and card.wants_text and card.complete == (action == "rewrite"))
        case "cancel":
            return explorer.working
        case "confirm":
            return bool(explorer.pointed)
        case "choose_columns":
            return bool(explorer.unchosen)
        case "run_again":
            return not (explorer.current or explorer.working or explorer.problem)
        case "point":
            return bool(card and card.options)
        case "point_at":
            return bool(card and parameters[0] in range(len(card.options)))
        case "dial":
            return bool(card and card.wants_number)
        case "answer":
            return bool(card and guide and (card.options or (card.wants_number and guide.typed)))
        case "try":
            return bool(card and card.wants_try)
        case "exam":
            return explorer.walkthrough_is_built_in
        case "go_on":
            return bool(card and card.complete)
        case "not_yet":
            return bool(guide) and (explorer.working or not explorer.told_not_yet)
        case "adjust":
            return bool(explorer.adjustable) and grip.held(explorer) is None
        case "set_value":
            return bool(explorer.adjustable)
        case "select":
            return len(explorer.adjustable) > 1
        case "locked_arrow":
            return bool(card) and not explorer.adjustable
        case "pause":
            return explorer.playing
        case "play" | "frame":
            return not why_no_play(explorer)
        case "freeze":
            return explorer.current
        case "thaw":
            return explorer.current and explorer.frozen is not None
        case "grab":
            return grip.board_of(explorer) is not None
        case "let_go" | "insert":
            return explorer.grip is not None
        case "nudge" | "next_point" | "delete":
            return grip.held(explorer) is not None
        case "flip":
            return grip.can_flip(explorer)
        case "hint":
            return bool(guide and guide.runner.step.hint) and step_is_open
        case "skip":
            return step_is_open
        case "next_step" | "back" | "chapters" | "explore":
            return bool(guide)
        case "next_tab" | "tour":
            return not guide
        case "columns":
            return not guide and bool(explorer.session.scenario.roles)
        case "fix":
            return not guide and advice(explorer) is not None
        case "view":
            return explorer.view_count > 1
        case "explain":
            return has_scene and not explorer.unchosen
        case "luck":
            return has_scene and not explorer.unchosen and "seed" in explorer.session.settings
        case "open_test":
            return not _why_no_test(explorer)
        case "find":  # or 21/3 would open it
            return not (guide and guide.typed)
        case "undo":
            return bool(explorer.undos)
        case "write_svg":
            return explorer.current
        case "letter":
            return control_with_key(explorer, str(parameters[0])) in explorer.adjustable
    return True


def why_not(explorer: Explorer, key: str) -> str:
    """What to tell a learner whose key did nothing."""
    if key.lower() in CONTROL_KEYS:
        return _why_no_control(explorer, key.lower())
    match key:
        case "e" | "m" | "f" | "w" if not explorer.session.tab:
            return "This step has no charts. t explores freely."
        case "x":
            return "Nothing is running."
        case "h" if explorer.guide:
            return "There is no hint here."
        case "h" | "n" | "b":
            return "That key is for the walkthrough. Press t to start it."
        case "c":
            return "c picks chapters in the walkthrough, and columns when a table is shown."
        case "m" if "seed" not in explorer.session.settings:
            return "This scenario has no seed for m to vary."
        case "e" | "m" if explorer.guide:
            return "That would give this step away. Finish it first, or press t to explore freely."
        case "space" | "comma" | "full_stop":
            return why_no_play(explorer)
        case "g" | "i" | "z" | "y":
            return _why_no_edit(explorer)
        case "e" | "m" | "w" | "f":
            return "There are no results here yet."
        case "v" | "V":
            return "There is no other view here."
        case "o":
            return _why_no_test(explorer)
        case "F" if explorer.scene and "fix_role" in explorer.scene.values and not explorer.guide:
            return "This finding has no column to change. Any code for it is in the next view (v)."
        case "F":
            return "F acts on a finding, when the Leaks tab audits your own table."
        case "X":
            return "The exam goes with the built-in walkthrough. Quit, and run: regtui exam"
        case "u":
            return "There is nothing to undo here."
        case "up" | "down" if explorer.adjustable:
            return "There is only one control here. Left and Right adjust it."
        case "plus" | "minus" | "equals_sign" if explorer.grip:
            return "You are holding a point. g lets go, so that the controls can be adjusted."
        case "plus" | "minus" | "equals_sign" | "backspace":
            return "The controls are locked in this step."
    return "The controls are locked in this step." if key in tuple(DIGITS) and explorer.card else ""


def _why_no_edit(explorer: Explorer) -> str:
    if grip.board_of(explorer) is None:
        where = "t explores freely" if explorer.guide else "a shows the map of the tabs"
        return f"Points can be moved on the Sandbox tab; {where}."
    if explorer.grip is None:
        return "Press g first, to grab a point."
    if grip.held(explorer) is None:
        return "There are no points yet. Press i to insert one."
    return "These points have no class to flip. The moons have, and so has a blank with k-NN."


def _why_no_test(explorer: Explorer) -> str:
    session = explorer.session
    if explorer.guide and not explorer.guide.runner.allows("open-test"):
        return "The test set stays as it is in this step."
    if session.scenario.test_set is None or explorer.unchosen:
        return "There is no sealed test set here. Fit, k-NN, Data and Ridge have one."
    if session.test_open:
        return "The test set is open. Any change seals it again."
    return "There is no model here to test." if explorer.problem else ""


def _why_no_control(explorer: Explorer, letter: str) -> str:
    def scenarios(tab: str) -> list[str]:
        offered = (s for s in concept_named(tab).scenarios if s.available(explorer.session.files))
        return [s.name for s in offered if any(c.key == letter for c in s.controls)]

    if control := control_with_key(explorer, letter):
        if not explorer.guide:
            return f"There is only one {control.name} here."
        return f"{label_of(control)} is locked in this step. t explores freely."
    what = f"{letter} steps {CONTROL_KEYS[letter]}"
    if explorer.guide:
        return f"{what}, which this step does not have. t explores freely."
    if here := scenarios(explorer.session.tab):
        return f"{what}, which this tab has in the scenario {here[0]} (press s)."
    return f"{what}, which is on {', '.join(TABS[tab] for tab in TABS if scenarios(tab))}."
