"""Changing the scene: controls, tabs, play, and the test set."""

from collections.abc import Callable

from regtui.concepts.tabs import TABS, concept_named
from regtui.controls import Choice, Control, Number, Setting, label_of, show
from regtui.errors import InputError
from regtui.lessons.play.stage import OPEN_TEST
from regtui.plain.answering import one_reading
from regtui.plain.describe.axes import evenly
from regtui.plain.names import meant
from regtui.plain.narrator import Narrator, allowed, complaint
from regtui.ui.player import why_no_play

DIRECTIONS = {"up": 1, "+": 1, "down": -1, "-": -1}
_FRAMES = 6


def _state(narrator: Narrator, control: Control) -> str:
    value = show(narrator.explorer.session.settings[control.name])
    return f"{label_of(control)} is {value}; it can be {allowed(control)}."


def list_controls(narrator: Narrator) -> None:
    explorer = narrator.explorer
    if not (selected := explorer.selected):
        raise InputError("there is no control to set here")
    narrator.say(*(_state(narrator, control) for control in explorer.adjustable))
    narrator.say(
        "Type a name and a value, or a name alone for its meaning. "
        f"The commands up and down step {label_of(selected)}."
    )


def _value(control: Control, typed: str) -> Setting:
    if isinstance(control, Choice):
        return meant(typed, control.options, control.name)
    if isinstance(control, Number) and "," in typed:
        typed = one_reading(typed).replace(",", "")
    return control.parse(typed[:60].replace("−", "-").replace("minus ", "-"))


def set_control(narrator: Narrator, control: Control, typed: str) -> None:
    explorer = narrator.explorer
    if control not in explorer.adjustable:
        only = f"there is only one {control.name} here"
        raise InputError(f"{label_of(control)} is locked in this step" if explorer.guide else only)
    if not typed:
        narrator.say(_state(narrator, control), *_about(narrator, control))
        return
    if typed.lower() in DIRECTIONS and typed.lower() not in getattr(control, "options", ()):
        if isinstance(control, Choice) and control.confirm:  # stepping would give an answer
            raise InputError(f"type {control.name} and one of {allowed(control)}")
        explorer.step_by_letter(control, DIRECTIONS[typed.lower()])
    else:
        value = _value(control, typed)
        if explorer.guide or control.name not in ("scenario", "seed"):
            explorer.select(control)
        explorer.choose(control.name, value)
    narrator.report()


def _about(narrator: Narrator, control: Control) -> list[str]:
    if control.name != "scenario" or narrator.explorer.guide:
        return [control.help]
    scenarios = narrator.explorer.session.concept.scenarios
    return [f"{s.name}: {s.summary}" for s in scenarios if s.name in control.stops]


def step(narrator: Narrator, typed: str, way: str) -> None:
    """The control that is named, or else the last one that was set."""
    controls = {control.name: control for control in narrator.explorer.adjustable}
    if not (control := narrator.explorer.selected):
        raise InputError("there is no control to set here")
    set_control(narrator, controls[meant(typed, controls, "control")] if typed else control, way)


def choose_tab(narrator: Narrator, typed: str) -> None:
    if not typed:
        narrator.say(*(f"{name}: {concept_named(name).summary}" for name in TABS))
        narrator.say("Type tab and a name.")
        return
    name, _, scenario = typed.partition(" ")
    concept = concept_named(meant(name.replace("-", ""), TABS, "tab"))
    offered = [s.name for s in concept.scenarios if s.available(narrator.explorer.free.files)]
    narrator.explorer.go_to_tab(concept.name, scenario and meant(scenario, offered, "scenario"))
    narrator.report_afresh()


def play(narrator: Narrator) -> None:
    """A few of the frames that the app would run through, ending on the last."""
    explorer = narrator.explorer
    if refusal := why_no_play(explorer):
        raise InputError(refusal)
    control = explorer.session.played
    if isinstance(control, Choice) and control.confirm:
        raise InputError("there is nothing to play here")
    frames = evenly([*dict.fromkeys(narrator.scene.frames or control.stops)], _FRAMES)
    for place, value in enumerate(frames):
        explorer.choose_all({control.name: value}, joined=place > 0)
        if place < len(frames) - 1:
            before, narrator.heard = narrator.heard.account, narrator.settle()
            now = narrator.heard.account
            moved = now.figure_line(before) or " ".join(now.view_changes(before, briefly=True))
            narrator.say(f"{complaint(f'{label_of(control)} {show(value)}')} {moved}")
            narrator.heard.account.verdict.clear()  # it was not said, so the last frame says it
    narrator.report()


def open_test(narrator: Narrator) -> None:
    explorer = narrator.explorer
    if explorer.guide and not narrator.runner.allows(OPEN_TEST):
        raise InputError("the test set stays as it is in this step")
    if explorer.session.scenario.test_set is None or not explorer.current:
        raise InputError("there is no sealed test set here")
    if explorer.session.test_open:
        raise InputError("the test set is open. Any change seals it again")
    _change(narrator, explorer.open_test)


def undo(narrator: Narrator) -> None:
    if not narrator.explorer.undos:
        raise InputError("there is nothing to undo here")
    _change(narrator, narrator.explorer.undo)


def reset(narrator: Narrator) -> None:
    _change(narrator, narrator.explorer.reset)


def freeze(narrator: Narrator) -> None:
    explorer = narrator.explorer
    if not (narrator.scene.figures or narrator.scene.views):
        raise InputError("there is nothing to compare here")
    explorer.freeze_or_thaw()
    narrator.heard = narrator.settle()
    frozen = "Frozen. Each figure now comes with its change from here. Type freeze again to stop."
    narrator.say(frozen if explorer.frozen else "Unfrozen.")


def _change(narrator: Narrator, change: Callable[[], None]) -> None:
    change()
    narrator.report()
