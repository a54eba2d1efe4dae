"""Changing the scene: controls, tabs, play, and the test set."""

from collections.abc import Callable

from regtui.concepts.tabs import TABS, concept_named
from regtui.concepts.unfolding import TRAINED
from regtui.controls import Choice, Control, Number, Setting, label_of, show
from regtui.errors import InputError
from regtui.lessons.play.stage import OPEN_TEST
from regtui.plain.answering import check, one_reading
from regtui.plain.describe.axes import evenly
from regtui.plain.describe.scenes import Account
from regtui.plain.names import meant
from regtui.plain.narrator import Narrator, allowed, complaint, setting_text
from regtui.plain.numerals import in_digits
from regtui.scene import Chart
from regtui.ui.player import why_no_play

DIRECTIONS = {"up": 1, "+": 1, "down": -1, "-": -1}
_FRAMES, _FRAMES_FOR_A_TRY = 6, 9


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
    typed = in_digits(typed).removesuffix("%" * (control.name == TRAINED.name))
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
    if narrator.spends_a_try(control) and narrator.runner.can_try:
        check(narrator)
    else:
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


def _frame(narrator: Narrator, before: Account) -> str:
    """The figures that have moved, and any map, since no figure tells its shape."""
    now = narrator.heard.account
    if not (figures := now.figure_line(before)):
        return " ".join(now.view_changes(before, briefly=True))
    maps = (v.name for v in narrator.scene.views if isinstance(v, Chart) and v.regions)
    drawn = [line for name in maps if name in now.views for line in now.views[name][1]]
    return " ".join([figures, *(line for line in drawn if "the map" in line.lower())])


def play(narrator: Narrator) -> None:
    """A few of the frames that the app would run through, ending on the last. Where a try is
    at stake, the control goes back, so that none is spent on wherever play happened to end."""
    explorer = narrator.explorer
    if refusal := why_no_play(explorer):
        raise InputError(refusal)
    control = explorer.session.played
    if isinstance(control, Choice) and control.confirm:
        raise InputError("there is nothing to play here")
    start = explorer.session.settings[control.name]
    trying = narrator.step_is_open and bool(narrator.runner.step.tries)
    stops = [*dict.fromkeys(narrator.scene.frames or control.stops)]
    frames = evenly(stops, _FRAMES_FOR_A_TRY if trying else _FRAMES)
    for place, value in enumerate(frames if trying else frames[:-1]):
        explorer.choose_all({control.name: value}, joined=place > 0)
        before, narrator.heard = narrator.heard.account, narrator.settle()
        narrator.say(f"{complaint(setting_text(control, value))} {_frame(narrator, before)}")
        narrator.heard.account.verdict.clear()  # it was not said, so the last frame says it
    explorer.choose_all({control.name: start if trying else frames[-1]}, joined=len(frames) > 1)
    if trying:
        narrator.heard = narrator.settle()
        back = setting_text(control, start)
        narrator.say(f"Back at {back}. Type {label_of(control)} and your choice, and then check.")
    else:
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
