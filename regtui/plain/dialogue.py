"""The loop of prompts and replies."""

import contextlib
import sys
from typing import Literal

from regtui.errors import InputError
from regtui.lessons.play.runner import Runner
from regtui.plain import route
from regtui.plain.answering import prompt
from regtui.plain.meaning import obey
from regtui.plain.narrator import Narrator, complaint
from regtui.plain.voice import Voice
from regtui.render.theme import Theme
from regtui.session import Session
from regtui.ui.explorer import Explorer

Opening = Literal["explore", "lesson", "exam"]


def converse(
    session: Session, theme: Theme, runner: Runner | None = None, opening: Opening = "explore"
) -> int:
    """Run until `quit`, Ctrl-C or the end of the input. Progress is saved however it ends."""
    explorer = Explorer(session, theme, runner)
    explorer.guide, explorer.notice = explorer.lesson if opening == "lesson" else None, ""
    narrator = Narrator(explorer, Voice(theme))
    try:
        with contextlib.suppress(EOFError, KeyboardInterrupt):
            _open(narrator, opening)
            while True:
                try:
                    typed = narrator.voice.ask(prompt(narrator))
                    _catch_up(narrator, session)
                    obey(narrator, typed)
                except InputError as error:
                    narrator.say(complaint(error))
    finally:
        explorer.close()
        if explorer.farewell:  # standard output may be what has closed
            with contextlib.suppress(OSError):
                print("regtui: " + theme.text(explorer.farewell), file=sys.stderr)
    store = explorer.guide.runner.store if explorer.guide else None
    narrator.voice.quote("", "Your progress is saved." if store and store.saved else "Goodbye.")
    return 0


def _catch_up(narrator: Narrator, session: Session) -> None:
    """Read what a running job has added to its log. This waits for a command, so that it never
    speaks over the learner's typing."""
    before = session.files.log
    if before and before.newer and (grown := before.newer()):
        logs = grown.following(before)
        narrator.explorer.take_logs(logs, "")
        narrator.settle()
        narrator.say("The log has grown.", session.news(session.tab, before, logs))


def _open(narrator: Narrator, opening: Opening) -> None:
    tour = ", tour for the walkthrough" * (opening == "explore")
    narrator.say(f"Type help for the commands{tour}, or quit to stop.")
    if opening == "exam":
        route.sit_exam(narrator)
    elif opening == "lesson" and narrator.runner.finished:
        narrator.settle()
        narrator.say(*route.ending(narrator))
    else:
        narrator.report()
