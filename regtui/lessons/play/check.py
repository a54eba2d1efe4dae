"""Playing a step headlessly, to prove that it can be done and that what it says is true."""

import contextlib
import math
from collections.abc import Iterator
from itertools import combinations, islice

from regtui.concepts.concept import Files
from regtui.controls import show
from regtui.engine.progress import Tick, silent
from regtui.errors import InputError
from regtui.lessons.format.expressions import evaluate, names_in, placeholders, shortfall
from regtui.lessons.format.schema import Step
from regtui.lessons.play.card import Card, card
from regtui.lessons.play.effort import MOST_WORK, GaveUp, limited
from regtui.lessons.play.panel import TALLEST, TALLEST_ALONE, card_height
from regtui.lessons.play.progress import Record
from regtui.lessons.play.search import MOST_POSITIONS, reachable, unlocked_settings
from regtui.lessons.play.stage import OPEN_TEST, Position, Stage
from regtui.lessons.play.ticks import ticked_answer
from regtui.render.theme import Theme
from regtui.spelling import counted


def _ending(stage: Stage, tick: Tick, most_work: float) -> Position:
    """Prove that the step can be done, and return where that leaves the controls."""
    step = stage.step
    offered = [*stage.start.settings, OPEN_TEST]
    if unknown := [name for name in step.controls if name not in offered]:
        raise InputError(f"`controls` cannot hold {unknown[0]!r}; it can hold {', '.join(offered)}")
    if step.options and not 0 < len(stage.right_options(tick)) < len(step.options):
        raise InputError("at least one option must have `right = true`, and at least one be wrong")
    if step.answer is not None:
        right = repr(stage.number(step.answer, tick))
        if any(stage.number_key(tick).matches(right, slip.answer) for slip in step.slips):
            raise InputError(f"a slip equals the right answer, {right}")
    if step.kind != "challenge":
        return stage.revealed
    if stage.solved(stage.start, tick):
        raise InputError(f"the goal {step.goal!r} is met before the learner does anything")
    return _search(stage, tick, most_work)


def _search(stage: Stage, tick: Tick, most_work: float) -> Position:
    """The nearest position that meets the goal. If none is found, say how near it came."""
    step, sparing = stage.step, limited(tick, most_work)
    tried: list[tuple[float, Position]] = []
    cut_short = False
    try:
        for place in reachable(stage):
            sparing(len(tried), MOST_POSITIONS)
            if stage.solved(place, sparing):
                return place
            tried.append((_miss(stage, place, sparing), place))
    except GaveUp:
        if most_work == math.inf:  # the limit was the caller's own
            raise
        cut_short = True
    nearest = min(tried, key=lambda pair: pair[0])[1] if tried else stage.start
    chosen = unlocked_settings(step, nearest).items()
    where = ", ".join(f"{name} {show(value)}" for name, value in chosen) or "the start"
    controls, best = ", ".join(step.controls), where + _values(step.goal, stage, nearest, tick)
    if cut_short or len(tried) >= MOST_POSITIONS:
        raise InputError(
            f"the search gave up after {counted(len(tried), 'setting')} of {controls}, none of "
            f"which meets the goal {step.goal!r}; at {best}; if another setting meets it, "
            "start the step nearer to that, or unlock fewer controls"
        )
    raise InputError(
        f"no setting of {controls} meets the goal {step.goal!r} ({len(tried)} tried); at {best}"
    )


def _miss(stage: Stage, position: Position, tick: Tick) -> float:
    """Another scenario may lack what the goal reads."""
    try:
        return shortfall(stage.step.goal, stage.scope(position, tick))
    except InputError:
        return math.inf


def _values(source: str, stage: Stage, position: Position, tick: Tick) -> str:
    scope = stage.scope(position, tick)
    return "".join(f", {name} is {scope.text(name)}" for name in names_in(source))


def _sources(step: Step) -> Iterator[tuple[str, str, bool]]:
    """Each key that is worked out, its source, and whether that is text with placeholders."""
    for key in ("text", "goal_text", "hint"):
        yield key, getattr(step, key), True
    yield "then.text", step.then.text, True
    bare = [("goal", step.goal or None), ("answer", step.answer)]
    for place, option in enumerate(step.options, 1):
        yield f"option {place}: text", option.text, True
        yield f"option {place}: why", option.why, True
        bare.append((f"option {place}: right", option.right))
    for place, slip in enumerate(step.slips, 1):
        yield f"slip {place}: why", slip.why, True
        bare.append((f"slip {place}: answer", slip.answer))
    for key, source in [*bare, *(("facts", fact) for fact in step.facts)]:
        if isinstance(source, str):
            yield key, source, False


def _names(source: str, is_text: bool) -> list[str]:
    expressions = placeholders(source) if is_text else [source]
    return [name for expression in expressions for name in names_in(expression)]


def syntax_mistakes(step: Step) -> list[str]:
    """The expressions and braces that cannot be read. This runs nothing."""
    mistakes = []
    for key, source, is_text in _sources(step):
        try:
            _names(source, is_text)
        except InputError as error:
            mistakes.append(f"{key}: {error}")
    return mistakes


def _require_names(stage: Stage, ending: Position, tick: Tick) -> None:
    """A misspelt name must not hide in a branch that only some learner will take."""
    for key, source, is_text in _sources(stage.step):
        for name in _names(source, is_text):
            with contextlib.suppress(InputError):
                stage.scope(stage.start, tick).value(name)
                continue
            try:
                stage.scope(ending, tick).value(name)
            except InputError as error:
                raise InputError(f"{key}: {error}") from None


def cards(stage: Stage, ending: Position, tick: Tick) -> Iterator[Card]:
    """Every card that the step can show: fresh, hinted, after each answer, and done."""
    step = stage.step
    for hinting in {False, bool(step.hint)}:
        yield card(stage, Record(), stage.start, hinting, tick)
    if step.kind == "challenge":
        yield card(stage, Record(done=True), ending, False, tick)
    if step.tries:
        unsolved = (p for p in islice(reachable(stage), 1, None) if not stage.solved(p, tick))
        failed = [unlocked_settings(step, place) for place in islice(unsolved, step.tries)]
        yield card(stage, Record(tries=failed[:-1]), stage.start, False, tick)
        yield card(stage, Record(tries=failed, missed=True, done=True), ending, False, tick)
    if step.kind == "write":
        yield card(stage, Record(["word " * 40], done=True), ending, False, tick)
    answers, places = step.option_ids, range(len(step.options))
    if step.select_all:
        ticked = (some for last in places for some in combinations(places, last + 1))
        answers = [ticked_answer(step, some) for some in ticked]
    if step.answer is not None:
        numbers = [stage.number(a, tick) for a in (step.answer, *(s.answer for s in step.slips))]
        answers = [f"{number:.6g}" for number in (*numbers, 2 * abs(numbers[0]) + 1)]
    for given in answers:
        if step.kind == "quiz" and not step.select_all and not stage.is_right(given, tick):
            yield card(stage, Record([given]), stage.start, False, tick)
            if step.options:
                continue  # it stays open until the right option is chosen
        yield card(stage, Record([given], done=True), ending, False, tick)


def prove(stage: Stage, tick: Tick = silent, most_work: float = math.inf) -> Position:
    """Raise an InputError unless the step can be done and its facts hold. Return its ending."""
    ending = _ending(stage, tick, most_work)
    for fact in stage.step.facts:
        if not evaluate(fact, stage.scope(ending, tick)):
            raise InputError(f"the fact {fact!r} is false{_values(fact, stage, ending, tick)}")
    return ending


def step_mistake(step: Step, files: Files, tick: Tick = silent) -> str:
    """What is wrong with a step; empty if nothing is."""
    if unreadable := syntax_mistakes(step):
        return unreadable[0]
    try:
        stage = Stage(step, files)
        if step.personal and "seed" not in stage.start.settings:
            raise InputError("a personal step needs a scenario that has a seed")
        # A goal over many seeds is still tried at a few settings.
        ending = prove(stage, tick, MOST_WORK * max((step.then.seeds or step.seeds) / 5, 1))
        _require_names(stage, ending, tick)
        for shown in cards(stage, ending, tick):
            height = max(card_height(shown, 79, theme) for theme in (Theme.FULL, Theme.ASCII))
            if height > (room := TALLEST if step.tab else TALLEST_ALONE):
                raise InputError(f"it takes {height} lines at 80 columns, and {room} fit")
    except InputError as error:
        return str(error)
    return ""
