"""A written answer. Each line adds to it, and only `rewrite` takes words away."""

from regtui.errors import InputError
from regtui.plain.narrator import Narrator
from regtui.spelling import counted


def _written(narrator: Narrator) -> str:
    card = narrator.explorer.card
    if not (card and card.wants_text):
        raise InputError("there is no written answer here")
    return card.written


def _keep(narrator: Narrator, text: str, typed: str) -> None:
    try:
        narrator.runner.answer(text)
    except InputError:
        narrator.voice.quote("These words were not saved:", typed)
        raise
    narrator.explorer.changed()
    narrator.heard = narrator.settle()
    words = counted(len(text.split()), "word")
    narrator.say(f"You have written {words}. Type answer to hear your answer, or rewrite.")
    narrator.say(narrator.explorer.lesson.take_notices())


def add_line(narrator: Narrator, typed: str) -> None:
    earlier = _written(narrator)
    if typed:
        _keep(narrator, f"{earlier}\n{typed}".strip(), typed)
    else:
        narrator.voice.quote(*earlier.splitlines() or ["You have written nothing yet."])


def rewrite(narrator: Narrator) -> None:
    add_line(narrator, "")
    if typed := narrator.voice.ask("A new answer in its place, or Enter to keep it:"):
        _keep(narrator, typed, typed)
    else:
        narrator.say("Nothing has changed.")
