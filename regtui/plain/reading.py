"""Commands that only read: views, figures, the explain page, many seeds, the glossary."""

import time
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from regtui.concepts import luck
from regtui.concepts.explain import EXACT, RECIPE, Section, explanation
from regtui.errors import InputError
from regtui.lessons.revise.glossary import glossary
from regtui.new_files import cannot_write, unused_path
from regtui.plain.describe.scenes import Account, view_title
from regtui.plain.describe.views import sentence, text_of, view_text
from regtui.plain.names import folded, meant, numbered
from regtui.plain.narrator import Narrator
from regtui.plain.pages import summary_text
from regtui.scene import Prose
from regtui.spelling import counted

_LUCK_SECONDS = 15
"""The app shows seeds as they come in. Here nothing is heard until the end, so that is bounded."""


def repeat(narrator: Narrator) -> None:
    if narrator.explorer.card:
        narrator.say(*narrator.card_lines())
    else:
        narrator.report_afresh()


def figures(narrator: Narrator) -> None:
    narrator.say(Account.of(narrator.scene).figure_line() or "There are no figures here.")


def verdict(narrator: Narrator) -> None:
    narrator.say(Account.of(narrator.scene).verdict_line() or "There is no verdict here.")


def view(narrator: Narrator, typed: str, in_full: bool = False) -> None:
    """The view with this number. With none, every view or, `in_full`, the first."""
    views = narrator.scene.views
    if not views:
        raise InputError("there is no chart here")
    every = range(1 if in_full else len(views))
    for place in [numbered(typed, len(views), "a view")] if typed else every:
        narrator.say(view_title(shown := views[place], place + 1))
        if isinstance(shown, Prose) and shown.name == "code":
            narrator.voice.quote(*map(text_of, shown.paragraphs))
        else:
            narrator.say(*view_text(shown, place + 1, in_full))


def _require_done(narrator: Narrator) -> None:
    if narrator.step_is_open:
        raise InputError("that would give this step away. Finish it first")
    if not (narrator.explorer.session.tab and narrator.explorer.current):
        raise InputError("there are no results here")


def _page(narrator: Narrator) -> list[Section]:
    _require_done(narrator)
    session, tick = narrator.explorer.session, narrator.voice.patience()
    return explanation(session.concept, session.request_job()(tick), tick)


def explain(narrator: Narrator) -> None:
    for section in _page(narrator):
        if section.kind != "code":
            narrator.say(section.heading and f"{section.heading}:", *section.parts)
    narrator.say("Type code for the Python.")


def code(narrator: Narrator, typed: str) -> None:
    sections = [section for section in _page(narrator) if section.kind == "code"]
    saving = typed and meant(typed, ["save"], "choice")
    for section in sections:
        if not saving:
            narrator.voice.quote(f"{section.heading}:", *section.parts)
        elif which := {RECIPE: "usual", EXACT: "scene"}.get(section.heading):
            path = unused_path(Path(f"regtui_{narrator.explorer.session.tab}_{which}.py"))
            try:
                path.write_text("\n".join(section.parts) + "\n", "utf-8")
            except OSError as error:
                raise InputError(str(cannot_write(path, error))) from None
            narrator.voice.quote(f"{section.heading}: {path.absolute()}")


def many_seeds(narrator: Narrator) -> None:
    _require_done(narrator)
    session, tick = narrator.explorer.session, narrator.voice.patience()
    # Other seeds have other test sets, and nobody asked to open those.
    request = replace(session.request_job()(tick), test_open=False)
    runs, end = list[luck.Run](), time.monotonic() + _LUCK_SECONDS
    for run in luck.runs(session.concept, request, luck.DEFAULT_SEEDS):
        runs.append(run)
        tick(len(runs), luck.DEFAULT_SEEDS)
        if time.monotonic() > end:
            break
    narrator.say(f"The same settings on {counted(len(runs), 'seed')}.")
    spread = luck.spread(runs, session.scenario.luck)
    for part in spread.views:
        narrator.say(sentence(part.title), *view_text(part, 1, in_full=True))
    narrator.say(spread.verdict.text)


def look_up(narrator: Narrator, typed: str) -> None:
    words = {word.name: word for word in glossary()}
    if not typed:
        for letter, names in groupby(words, lambda name: name[0].upper()):
            narrator.say(f"{letter}: {', '.join(names)}.")
        narrator.say("Type glossary and one of these words.")
        return
    within = [name for name in words if folded(typed) in folded(name)]
    word = words[within[0] if len(within) == 1 else meant(typed, words, "word", list_all=False)]
    narrator.say(f"{word.name}: {word.meaning} To meet it, type tab {word.tab} {word.scenario}.")


def summary(narrator: Narrator) -> None:
    narrator.say(summary_text())


def picture(narrator: Narrator) -> None:
    from regtui.picture import write_picture

    session, scene = narrator.explorer.session, narrator.scene
    if not scene.views:
        raise InputError("there is no chart here")
    path = unused_path(Path(f"regtui-{session.tab}.svg"))
    write_picture(path, session, scene, scene.views)
    narrator.voice.quote(f"Wrote {path.absolute()}")
