"""Answering a step. Only a well-formed answer reaches the runner, so a slip costs nothing."""

from regtui.errors import InputError
from regtui.lessons.format.expressions import fill
from regtui.lessons.play import ticks, tries
from regtui.lessons.play.card import outcome, wrong_ticks
from regtui.lessons.play.handout import solution_text
from regtui.lessons.play.search import solution
from regtui.lessons.play.stage import position_of
from regtui.lessons.play.typed import reading_in_words, readings
from regtui.plain import options, writing
from regtui.plain.describe.views import text_of
from regtui.plain.narrator import Narrator
from regtui.plain.numerals import in_digits
from regtui.spelling import shortened


def prompt(narrator: Narrator) -> str:
    """It is heard after every command, so it is short."""
    card = narrator.explorer.card
    if card is None:
        return "Command:"
    if card.wants_text:
        return "A line adds to your answer, and next goes on:" if card.written else "Your answer:"
    if card.complete:
        return "Enter goes on:"
    if card.select_all:
        return f"One try. All your options on one line, such as 1 {min(len(card.options), 3)}:"
    yours = "Your one guess" if narrator.runner.step.kind == "predict" else "Your answer"
    if card.options:
        return f"{yours}, 1 to {len(card.options)}:"
    if card.wants_number:
        return f"{yours}, a number or a sum:"
    return "Command, or check:" if card.wants_try else "Command:"


def how_to_answer(narrator: Narrator) -> str:
    card = narrator.explorer.card
    if card and card.wants_text:
        return (
            "Type your answer in words. Each line adds to it, and the word next goes on. "
            "Type answer to hear it, or rewrite to replace it."
        )
    if not (card and narrator.step_is_open):
        return "Enter goes on."
    if card.select_all:
        return "Answer with the numbers of all your options, on one line. You have one try."
    if card.options or card.wants_number:
        return "Answer with a number. Enter goes on from a step that is done."
    then = " Then type check." * bool(narrator.runner.step.tries)
    return f"Change a control to meet the goal.{then}"


def _option(narrator: Narrator, typed: str, offered: list[str]) -> str:
    step = narrator.runner.step
    if step.select_all:
        return ticks.ticked_answer(step, options.pick_all(narrator.voice, offered, typed))
    return step.option_ids[options.pick_one(narrator.voice, offered, typed)]


def one_reading(typed: str) -> str:
    typed = in_digits(typed).replace("minus ", "-")  # as it is said here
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
        writing.add_line(narrator, typed)
        return
    if not card or not (card.options or card.wants_number):
        raise InputError("no question is open here")
    given = _option(narrator, typed, card.options) if card.options else one_reading(typed)
    runner.answer_job(given)(narrator.voice.patience())()
    _tell_result(narrator)


def _tell_result(narrator: Narrator) -> None:
    narrator.heard.feedback.clear()  # the same wrong answer gets the same reply
    narrator.explorer.changed()
    narrator.report(briefly=False)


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
