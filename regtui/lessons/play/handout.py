"""A whole lesson as text to print: the students' copy, or the one with the answers."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass

from regtui.concepts.tabs import TABS
from regtui.controls import show
from regtui.engine.progress import silent
from regtui.errors import InputError
from regtui.lessons.format.expressions import fill
from regtui.lessons.format.lesson import Lesson
from regtui.lessons.format.schema import Step
from regtui.lessons.play import spoilers, ticks
from regtui.lessons.play.card import card, goal_line, right_answer
from regtui.lessons.play.check import prove
from regtui.lessons.play.progress import Record
from regtui.lessons.play.search import unlocked_settings
from regtui.lessons.play.stage import Position, Stage
from regtui.render.lines import plain, wrapped
from regtui.render.page import printed_scene
from regtui.render.theme import Theme
from regtui.scene import Scene
from regtui.spelling import counted


@dataclass(frozen=True)
class Paper:
    """How the parts of a handout are set out."""

    width: int
    theme: Theme

    def words(self, texts: Iterable[str]) -> str:
        parts = (part for text in texts for part in text.splitlines())
        hanging = ((part, {"  ": 4, "- ": 2}.get(part[:2], 0)) for part in parts)
        return "\n".join(plain(wrapped(p, self.width, self.theme, hang)) for p, hang in hanging)

    def heading(self, title: str, rule: str) -> str:
        text = self.words([title])
        return f"{text}\n{rule * min(len(text), self.width)}"

    def scene(self, scene: Scene) -> str:
        return plain(printed_scene(scene, self.width, self.theme))


def _settings(position: Position, names: Iterable[str]) -> str:
    listed = [f"{name} {show(position.settings[name])}" for name in names]
    listed = [setting for setting in listed if not setting.endswith(" ")]  # an empty list of edits
    return ", ".join(listed + ["test set open"] * position.test_open)


def _setting_line(stage: Stage, answers: bool) -> str:
    """Students are told only what the app tells them: a scenario's name can be the answer."""
    step, names = stage.step, stage.start.settings
    listed = _settings(stage.start, names if answers else told_settings(stage, names))
    return f"{TABS[step.tab]} tab" + f": {listed}" * bool(listed) if step.tab else ""


def told_settings(stage: Stage, names: Iterable[str]) -> list[str]:
    """Of these settings, those whose values a learner may know."""
    step = stage.step
    locked = {stage.session().main, *step.settings, *step.then.settings} - {"scenario", "seed"}
    return [n for n in names if n in step.controls or (step.show_settings and n in locked)]


def solution_text(stage: Stage, ending: Position) -> str:
    chosen = [f"{n} {show(v)}" for n, v in unlocked_settings(stage.step, ending).items()]
    chosen += ["open the test set"] * (ending.test_open and not stage.start.test_open)
    return f"One solution: {', '.join(chosen)}."


def _answer(stage: Stage, ending: Position) -> list[str]:
    step, scope = stage.step, stage.scope(ending, silent)
    if step.kind == "challenge":
        said = [solution_text(stage, ending)]
    else:
        said = [f"Answer: {right_answer(stage, silent)}"]
        said += [f"  {n}: {fill(option.why, scope)}" for n, option in enumerate(step.options, 1)]
        said += [
            f"  Not {stage.number(slip.answer, silent):.4g}: {fill(slip.why, scope)}"
            for slip in step.slips
        ]
    return [*said, fill(step.then.text, scope)]


def _question(stage: Stage, options: list[str], answers: bool, scored: bool) -> Iterator[str]:
    step, opening = stage.step, stage.scope(stage.start, silent)
    yield fill(step.text, opening)
    yield from (f"  {place}. {option}" for place, option in enumerate(options, 1))
    if step.select_all:
        yield ticks.RULE
    if step.kind == "write":
        yield "Answer in your own words. A person will mark it."
    if step.goal and scored:
        yield goal_line(stage, stage.start, False, silent)
    elif step.goal:
        yield f"Goal: {fill(step.goal_text, opening) or step.goal}"
    if step.tries:
        yield f"You have {counted(step.tries, 'try', 'tries')}."
    if step.hint and answers:
        yield f"Hint: {fill(step.hint, opening)}"


def _showing(stage: Stage, position: Position) -> Hashable:
    """What is on show there. Another seed would tell the same story."""
    return stage.step.tab, tuple(position.settings.but(seed=0).items()), position.test_open


def _step_parts(stage: Stage, paper: Paper, answers: bool, spoils: int | None) -> Iterator[str]:
    """`spoils` is the number of an earlier step that this one's scene would answer."""
    first = card(stage, Record(), stage.start, False, silent)
    yield paper.words([] if spoils else [_setting_line(stage, answers)])
    left_out = f"The charts and figures are left out here, as they would answer step {spoils}."
    yield (pictured := paper.words([left_out]) if spoils else paper.scene(first.scene))
    yield paper.words(_question(stage, first.options, answers, scored=not spoils))
    if not answers or stage.step.kind in ("explain", "write"):
        return
    ending = prove(stage)
    yield paper.words(_answer(stage, ending))
    if (revealed := paper.scene(stage.scene(ending, True, silent))) != pictured:
        yield paper.words([f"Afterwards: {_settings(ending, ending.settings)}"])
        yield revealed


def _kind(step: Step, lesson: Lesson) -> str:
    marked = not lesson.built_in and step.kind != "explain"
    worth = f", {step.points:g} point{'s' * (step.points != 1)}" if marked else ""
    return step.kind + worth + ", on the core route" * step.core


def handout(
    lesson: Lesson, seeds: Mapping[str, int | None], paper: Paper, answers: bool
) -> Iterator[str]:
    """The text, a step at a time. `seeds` holds those of the personal steps. Without `answers`,
    each step is as it opens, and the hints and the chapters' points are left out too. A
    step whose words answer the one before it then waits until the end."""
    yield paper.words([lesson.title])
    number, total, held_back = 0, len(lesson.steps), []
    for place, chapter in enumerate(lesson.chapters, 1):
        yield "\n\n" + paper.heading(f"Chapter {place}: {chapter.title}", "=")
        reveals: dict[Hashable, int] = {}
        for step in chapter.steps:
            number += 1
            try:
                stage = Stage(step, lesson.files, seeds.get(step.id))
                opening, ending = _showing(stage, stage.start), _showing(stage, stage.revealed)
                tells = not answers and step.id in spoilers.BY_SCENE
                spoils = number - 1 if tells else reveals.get(opening)
                parts = [*_step_parts(stage, paper, answers, spoils)]
            except InputError as error:
                raise InputError(lesson.mistake(step, str(error))) from None
            if not answers and step.kind in ("predict", "quiz") and ending != opening:
                reveals[ending] = number
            heading = paper.heading(f"Step {number}/{total}: {_kind(step, lesson)}", "-")
            text = f"\n{heading}\n" + "\n\n".join(filter(None, parts))
            if not answers and step.id in spoilers.BY_WORDS:
                held_back.append(text)
                moved = f"Step {number} would answer step {number - 1}, so it is at the end."
                text = "\n" + paper.words([moved])
            yield text
    if held_back:
        yield "\n\n" + paper.heading("Read each of these after the step before it", "=")
        yield from held_back
    if answers and (points := [f"- {c.point}" for c in lesson.chapters if c.point]):
        yield f"\n\n{paper.heading('Summary', '=')}\n{paper.words(points)}"
