"""A challenge with `tries`: its score is hidden until the learner commits to a setting."""

from collections.abc import Mapping
from dataclasses import replace

from regtui.concepts.board import ADD, DROP
from regtui.controls import Setting, label_of, show
from regtui.engine.progress import Tick
from regtui.lessons.format.expressions import names_in
from regtui.lessons.format.schema import Step
from regtui.lessons.play.progress import Record
from regtui.lessons.play.search import solution
from regtui.lessons.play.stage import Position, Stage, position_of
from regtui.scene import Scene, Verdict, View

_HIDDEN = "?"
_SCORELESS_VIEW = "model"


def position_tried(stage: Stage, settings: Mapping[str, Setting]) -> Position:
    return position_of(stage.resumed(settings, test_open=False, peeks=0))


def tried(stage: Stage, record: Record) -> list[Position]:
    return [position_tried(stage, settings) for settings in record.counted_tries(stage.step.tries)]


def is_new(stage: Stage, record: Record, position: Position) -> bool:
    """Whether the learner has yet to see the score here. That at the start is free."""
    return all(position.settings != seen.settings for seen in [stage.start, *tried(stage, record)])


def without_clues(scene: Scene, step: Step) -> Scene:
    """Unless the step says what to show: only the goal's own figures, and the model's chart."""
    if step.figures is None:
        read = [f for f in scene.figures if f.name in names_in(step.goal)]
        kept = [f for f in read if not (f.of_the_best or f.name.startswith("best_"))]
        scene = replace(scene, figures=kept)
    if step.views is None and (views := scoreless_views(scene)):
        scene = replace(scene, views=views, watch=())
    return scene


def scoreless_views(scene: Scene) -> list[View]:
    return [view for view in scene.views if view.name == _SCORELESS_VIEW]


def without_score(scene: Scene, goal: str) -> Scene:
    """The scene without its verdict, and with a ? for each figure that the goal reads."""
    names = names_in(goal)
    figures = [replace(f, value=_HIDDEN, unit="") if f.name in names else f for f in scene.figures]
    return replace(scene, figures=figures, verdict=Verdict("", ""))


def choice_at(stage: Stage, position: Position) -> str:
    """What the learner has changed, such as "degree 3"."""
    moved = [
        f"{label_of(control)} {show(position.settings[control.name])}"
        for control in stage.concept.scenario(position.settings).controls
        if position.settings.get(control.name) not in (None, stage.start.settings.get(control.name))
        and control not in (ADD, DROP)
    ]
    return " with ".join(moved) or "your change"


def result(stage: Stage, position: Position, tick: Tick) -> str:
    """A try and its score, which is named if the goal reads several."""
    choice, score = choice_at(stage, position), stage.score(position, tick)
    if score is None or " ".join(score) == choice:
        return choice
    several = len(names_in(stage.step.goal)) > 1
    return f"{choice} gave {' '.join(score) if several else score[1]}"


def direction(stage: Stage, position: Position, tick: Tick) -> str:
    """Which way to go, if one number is all that parts this try from a solution."""
    if len(stage.step.controls) > 1:  # finding the right one is then the point
        return ""
    answer = solution(stage, tick) or position
    pairs = ((value, answer.settings.get(name)) for name, value in position.settings.items())
    match [(given, wanted) for given, wanted in pairs if given != wanted]:
        case [(int() | float() as given, int() | float() as wanted)]:
            return " Go higher." if wanted > given else " Go lower."
    return ""
