"""What a step says at one moment: its text, its question or goal, and its feedback."""

from dataclasses import dataclass, field, replace

from regtui.engine.progress import Tick
from regtui.lessons.format.expressions import fill
from regtui.lessons.play import ticks, tries
from regtui.lessons.play.progress import Record
from regtui.lessons.play.stage import Position, Stage
from regtui.lessons.play.typed import typed_numbers
from regtui.practice.catalogue import exercises_of
from regtui.scene import Cell, Role, Scene, spell
from regtui.spelling import counted, shortened

_PREVIEW = 60


@dataclass(frozen=True, eq=False)
class Card:
    scene: Scene
    paragraphs: list[Cell]
    options: list[str] = field(default_factory=list)
    """Offered only while the question is open."""
    wants_number: bool = False
    feedback: list[Cell] = field(default_factory=list)
    """Shown under the options: the goal, why the last answer was wrong, or the hint."""
    complete: bool = False
    mistaken: bool = False
    """The learner has given an answer through a control, and the scene marks it wrong."""
    wants_try: bool = False
    """The score is hidden, and Enter would spend a try to show it."""
    moved_to: Position | None = None
    """Where the controls must go, if the card shows a solution in place of the learner's try."""
    select_all: bool = False
    """Any number of the options may be ticked."""
    wants_text: bool = False
    """It takes a written answer, also in place of one that was given before."""
    written: str = ""
    """That earlier answer, whole."""


def card(stage: Stage, record: Record, position: Position, hinting: bool, tick: Tick) -> Card:
    """The card for a learner whose controls stand at `position`."""
    step = stage.step
    opening = stage.scope(stage.start, tick)
    text = fill(step.text, opening)
    hint: list[Cell] = [(f"Hint: {fill(step.hint, opening)}", Role.FIRST)] if hinting else []
    if step.kind == "explain":
        return Card(stage.scene(position, False, tick), [text], feedback=hint, complete=True)
    if step.kind == "write":
        return _writing(stage.scene(position, False, tick), text, record, hint)
    if step.tries and not record.done:
        return _trying(stage, record, position, text, hint, tick)
    if step.kind == "challenge":
        solved, scope = stage.solved(position, tick), stage.scope(position, tick)
        goal = goal_line(stage, position, solved, tick)
        paragraphs: list[Cell] = [fill(step.then.text, scope) or text if solved else text]
        feedback: list[Cell] = [(goal, Role.GOOD)] if solved else [(goal, Role.MODEL), *hint]
        if solved and record.missed and tries.tried(stage, record):
            spent = tries.result(stage, tries.tried(stage, record)[-1], tick)
            works = tries.choice_at(stage, position).replace("your change", "this")
            feedback = [(f"No tries left: {spent}. Here, {works} works.", Role.BAD)]
        scene, mistaken = stage.scene(position, solved, tick), stage.mistaken(position, tick)
        complete = solved or bool(step.tries)
        return Card(scene, paragraphs, feedback=feedback, complete=complete, mistaken=mistaken)

    last = record.answers[-1] if record.answers else None
    if record.done:
        ending = fill(step.then.text, stage.scope(stage.revealed, tick))
        paragraphs = [*outcome(stage, last, tick), ending]
        return Card(stage.scene(position, True, tick), paragraphs, complete=True)
    options = [fill(option.text, opening) for option in step.options]
    if step.select_all:
        rule: list[Cell] = hint or [(ticks.RULE, Role.MODEL)]
        scene = stage.scene(position, False, tick)
        return Card(scene, [text], options, feedback=rule, select_all=True)
    retry: list[Cell] = []
    if last is not None and not hinting:
        retry = [(f"Not {_said(stage, last)}. {why(stage, last, tick) or 'Try again.'}", Role.BAD)]
    return Card(stage.scene(position, False, tick), [text], options, not options, retry + hint)


def with_exercises(last: Card, chapter: str) -> Card:
    """The card that ends a chapter, with the way from there into code."""
    if not last.complete or not (names := [e.name for e in exercises_of(chapter)]):
        return last
    way_on = f"For Python, quit and run “regtui practice work”: {', '.join(names)}."
    return replace(last, feedback=[*last.feedback, (way_on, Role.SECOND)])


def _writing(scene: Scene, text: str, record: Record, hint: list[Cell]) -> Card:
    """A free-text question, with the start of any answer to it."""
    written = record.answers[-1] if record.answers else ""
    said: Cell = "Answer in your own words. A person will mark it.", Role.MODEL
    if written:
        said = f"Your answer: {shortened(' '.join(written.split()), _PREVIEW)}", Role.GOOD
    feedback, done = [said, *hint], bool(written)
    return Card(scene, [text], feedback=feedback, complete=done, wants_text=True, written=written)


def _trying(
    stage: Stage, record: Record, position: Position, text: str, hint: list[Cell], tick: Tick
) -> Card:
    """A challenge that has tries left."""
    scene = tries.without_clues(stage.scene(position, False, tick), stage.step)
    new = tries.is_new(stage, record, position)
    left = counted(max(stage.step.tries - len(record.tries), 1), "try", "tries")
    goal = f"Goal: {_goal(stage, tick)}. Enter checks it ({left} left)."
    reply = hint
    if (tried := tries.tried(stage, record)) and not hint:
        so_far = "; ".join(tries.result(stage, place, tick) for place in tried)
        reply = [(f"Not yet: {so_far}.{tries.direction(stage, tried[-1], tick)}", Role.BAD)]
    scene = tries.without_score(scene, stage.step.goal) if new else scene
    return Card(scene, [text], feedback=[(goal, Role.MODEL), *reply], wants_try=new)


def _goal(stage: Stage, tick: Tick) -> str:
    return fill(stage.step.goal_text, stage.scope(stage.start, tick)) or stage.step.goal


def goal_line(stage: Stage, position: Position, solved: bool, tick: Tick) -> str:
    """The goal, with the figure that it is about as that stands now."""
    score = stage.score(position, tick)
    now = " ({}: {})".format(*score) if score else ""
    return f"{'Goal met' if solved else 'Goal'}: {_goal(stage, tick)}{now}"


def _said(stage: Stage, given: str) -> str:
    ids = stage.step.option_ids
    return f"option {ids.index(given) + 1}" if given in ids else given


def why(stage: Stage, given: str, tick: Tick) -> str:
    step, scope = stage.step, stage.scope(stage.revealed, tick)
    if given in step.option_ids:
        return fill(step.options[step.option_ids.index(given)].why, scope)
    slip = stage.number_key(tick).slip_behind(typed_numbers(given))
    return fill(slip.why, scope) if slip else ""


def right_answer(stage: Stage, tick: Tick) -> str:
    step = stage.step
    if not step.options:
        answer = stage.number(step.answer, tick)
        short = answer == float(f"{answer:.4g}")  # so 4.5 is not padded to 4.500
        return f"{answer:,.12g}" if short and isinstance(answer, float) else spell(answer)
    right, opening = stage.right_options(tick), stage.scope(stage.start, tick)
    texts = zip(step.option_ids, step.options, strict=True)
    said = [fill(option.text, opening) for name, option in texts if name in right]
    return "; ".join(text.rstrip(".") for text in said) if step.select_all else " or ".join(said)


def wrong_ticks(stage: Stage, given: str, tick: Tick) -> list[str]:
    """For each option that was wrongly ticked or wrongly left out, a sentence and its reason."""
    step, opening = stage.step, stage.scope(stage.start, tick)
    ticked, right = ticks.chosen_ids(step, given), stage.right_options(tick)
    return [
        f"You {'ticked' if name in ticked else 'left out'} "
        f"“{fill(option.text, opening).rstrip('.')}”. {why(stage, name, tick)}"
        for name, option in zip(step.option_ids, step.options, strict=True)
        if (name in ticked) != (name in right)
    ]


def outcome(stage: Stage, given: str | None, tick: Tick) -> list[Cell]:
    """How a closed question went: the right answer, and the reason behind the one given."""
    answer = right_answer(stage, tick).rstrip(".")
    if given is None:
        return [(f"The answer: {answer}.", Role.MODEL)]
    if stage.is_right(given, tick):
        reason = why(stage, given, tick) if stage.step.options else ""
        if not stage.step.options and not stage.number_key(tick).matches(given, stage.step.answer):
            answer = f"{given} from the rounded figures; unrounded, {answer}"
        return [(f"Right: {answer}.", Role.GOOD), reason]
    if stage.step.select_all:
        share = ticks.ticked_share(stage.step, given, stage.right_options(tick))
        earned = f"Partly right, for {share:.0%} of the points" if share else "Not quite"
        room = 1 if stage.step.tab else None  # beside a chart, they would not all fit
        wrong = wrong_ticks(stage, given, tick)[:room]
        return [(f"{earned}. The answer: {answer}.", Role.MODEL), *wrong]
    said = "" if stage.step.options else f"You said {given}. "
    belief = stage.step.misconception(given)
    return [
        (f"Not quite. {said}The answer: {answer}.", Role.MODEL),
        (belief and f"The misconception: {belief}", Role.BAD),
        why(stage, given, tick),
    ]
