"""Answering a step. Only a well-formed answer reaches the runner, so a slip costs nothing."""

import re

from regtui.errors import InputError
from regtui.lessons.format.expressions import fill
from regtui.lessons.play import ticks, tries
from regtui.lessons.play.card import outcome, wrong_ticks
from regtui.lessons.play.handout import solution_text
from regtui.lessons.play.search import solution
from regtui.lessons.play.stage import position_of
from regtui.lessons.play.typed import reading_in_words, readings
from regtui.plain.describe.views import text_of
from regtui.plain.names import numbered
from regtui.plain.narrator import Narrator
from regtui.spelling import counted, shortened

_BETWEEN = re.compile(r"(?:[\s,;]|\band\b)+")


def prompt(narrator: Narrator) -> str:
    """It is heard after every command, so it is short."""
    card = narrator.explorer.card
    if card is None:
        return "Command:"
    if card.complete:
        return "Enter goes on:"
    if card.select_all:
        return "All your options, on one line:"
    yours = "Your one guess" if narrator.runner.step.kind == "predict" else "Your answer"
    if card.options:
        return f"{yours}, 1 to {len(card.options)}:"
    if card.wants_number:
        return f"{yours}, a number or a sum:"
    return (
        "Your answer:"
        if card.wants_text
        else "Command, or check:"
        if card.wants_try
        else "Command:"
    )


def _option(narrator: Narrator, typed: str, count: int) -> str:
    step = narrator.runner.step
    if not step.select_all:
        return step.option_ids[numbered(typed, count, "one option")]
    words = [*filter(None, _BETWEEN.split(typed))] or [""]
    return ticks.ticked_answer(step, {numbered(word, count, "each option") for word in words})


def require_clear(options: list[str], typed: str) -> None:
    """Where an option reads "Degree 3", a bare 3 may mean that one, or the third."""
    if typed not in map(str, range(1, len(options) + 1)):
        return
    for place, option in enumerate(options, 1):
        if str(place) != typed and re.fullmatch(rf"(\w+ )?{typed}\.?", option):
            raise InputError(
                f"that could mean option {typed}, or option {place}, which is “{option}”. "
                "Type option and its number"
            )


def one_reading(typed: str) -> str:
    typed = typed.replace("minus ", "-")  # as it is said here
    match readings(typed):
        case [only]:
            return only
        case [one, other]:
            both = (f"{each}, if {reading_in_words(each, typed)}" for each in (one, other))
            raise InputError(f"that could mean {'; or '.join(both)}. Type the one that you mean")
    raise InputError(f"“{shortened(typed, 30)}” is not a number or a sum")


def answer(narrator: Narrator, typed: str) -> None:
    runner, card = narrator.runner, narrator.explorer.card
    if card and card.wants_text:
        _write(narrator, typed, card.written)
        return
    if not card or not (card.options or card.wants_number):
        raise InputError("no question is open here")
    given = _option(narrator, typed, len(card.options)) if card.options else one_reading(typed)
    runner.answer_job(given)(narrator.voice.patience())()
    _tell_result(narrator)


def _tell_result(narrator: Narrator) -> None:
    narrator.heard.feedback.clear()  # the same wrong answer gets the same reply
    narrator.explorer.changed()
    narrator.report(briefly=False)


def _write(narrator: Narrator, typed: str, earlier: str) -> None:
    if not typed:
        narrator.voice.quote(*earlier.splitlines() or ["Type answer, and then your words."])
        return
    if earlier:
        reply = narrator.voice.ask("You have an answer already. Type replace, add or keep:").lower()
        if reply not in ("replace", "add"):
            narrator.say("Your earlier answer is kept.")
            return
        typed = f"{earlier}\n{typed}" if reply == "add" else typed
    narrator.runner.answer(typed)
    narrator.explorer.changed()
    narrator.heard = narrator.settle()
    narrator.say(
        f"You have written {counted(len(typed.split()), 'word')}. Type answer to hear them."
    )
    narrator.say(narrator.explorer.lesson.take_notices())


def check(narrator: Narrator) -> None:
    runner = narrator.runner
    if not runner.step.tries or runner.record.done:
        raise InputError("there is no try to spend here")
    if not runner.can_try:
        raise InputError("you know the score of this setting. Change something first")
    runner.try_job()(narrator.voice.patience())()
    _tell_result(narrator)


def not_yet(narrator: Narrator) -> None:
    """What Enter says while a step is open."""
    runner = narrator.runner
    if runner.can_try:
        choice = tries.choice_at(runner.stage, position_of(runner.session))
        narrator.say(f"Type check to spend a try on {choice}.")
    else:
        ways = "repeat, hint or skip" if runner.step.hint else "repeat or skip"
        narrator.say(f"This step is not done yet. You can type {ways}.")


def hint(narrator: Narrator) -> None:
    runner = narrator.runner
    if not (runner.step.hint and narrator.step_is_open):
        raise InputError("there is no hint here")
    runner.hint()
    runner.hinting = False  # it is said once, and does not stay on the card
    opening = runner.stage.scope(runner.stage.start, narrator.voice.patience())
    narrator.say(f"Hint: {fill(runner.step.hint, opening)}")


def tell_solution(narrator: Narrator) -> None:
    """As in the app, it is known only once the step can earn no more."""
    runner, tick = narrator.runner, narrator.voice.patience()
    stage, step, record = runner.stage, runner.step, runner.record
    if step.kind in ("explain", "write"):
        raise InputError("this step has no solution")
    if not record.done:
        raise InputError("the solution comes once this step is done. You can type hint or skip")
    if step.kind == "challenge":
        narrator.say(solution_text(stage, solution(stage, tick) or position_of(runner.session)))
        return
    narrator.say(*map(text_of, outcome(stage, None, tick)))
    if step.select_all and record.answers:
        narrator.say(*wrong_ticks(stage, record.answers[-1], tick))
