"""What is said after each command: all of a new step or scenario, and otherwise what changed."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field

from regtui.concepts.tabs import TABS
from regtui.concepts.unfolding import TRAINED
from regtui.controls import Choice, Control, Listed, Setting, label_of, show
from regtui.errors import InputError
from regtui.lessons.play.card import Card
from regtui.lessons.play.handout import told_settings
from regtui.lessons.play.runner import Runner
from regtui.plain.describe.looks import looks
from regtui.plain.describe.scenes import Account
from regtui.plain.describe.views import FEW_ROWS, FEWEST_ROWS, capital, sentence, text_of
from regtui.plain.names import listed
from regtui.plain.voice import Voice
from regtui.plain.wording import for_a_try
from regtui.scene import Scene
from regtui.ui import grip
from regtui.ui.explorer import Explorer

EDITING = "Type list for the points. Then add X Y, move N X Y, drop N or flip N."
_TRIES_LEFT = re.compile(r"Goal: .*\((\d+ \w+ left)\)\.")


@dataclass(frozen=True)
class Heard:
    place: Hashable = None
    chapter: str = ""
    settings: list[str] = field(default_factory=list)
    test_open: bool = False
    account: Account = field(default_factory=Account)
    words: list[str] = field(default_factory=list)
    """A card's paragraphs and options."""
    feedback: list[str] = field(default_factory=list)


def allowed(control: Control) -> str:
    return listed(control.options) if isinstance(control, Choice) else control.allowed


def complaint(error: InputError | str) -> str:
    """An error's message, as a sentence."""
    return capital(str(error))


def setting_text(control: Control, value: Setting) -> str:
    return f"{label_of(control)} {show(value)}" + "%" * (control.name == TRAINED.name)


class Narrator:
    def __init__(self, explorer: Explorer, voice: Voice) -> None:
        self.explorer, self.voice, self.say = explorer, voice, voice.say
        self.heard = Heard()
        self.point_numbers: dict[Hashable, list[int]] = {}
        """For each state of the sandbox, the numbers by which its points have been heard."""
        self._told: set[str] = set()
        """The words of this step that have been said, at any setting."""

    @property
    def runner(self) -> Runner:
        if not self.explorer.guide:
            raise InputError("that is for a lesson. Type tour to go to it")
        return self.explorer.guide.runner

    @property
    def scene(self) -> Scene:
        if not (self.explorer.current and self.explorer.scene):
            raise InputError("there are no results here yet")
        return self.explorer.scene

    @property
    def step_is_open(self) -> bool:
        explorer, card = self.explorer, self.explorer.card
        asks = explorer.guide and self.runner.step.kind != "explain"
        return bool(asks and not (card and card.complete))

    def spends_a_try(self, control: Control) -> bool:
        """Whether to set this control is to answer, since the scene then shows the outcome."""
        is_answer = isinstance(control, Choice) and control.confirm
        return is_answer and self.step_is_open and bool(self.runner.step.tries)

    def settle(self) -> Heard:
        """Do the work that the last change calls for. Return all that could now be said."""
        explorer = self.explorer
        if explorer.stale and (job := explorer.job()):
            try:
                explorer.receive(job(self.voice.patience()))
            except InputError as error:
                explorer.receive(error)
        session, card, guide = explorer.session, explorer.card, explorer.guide
        rows = FEWEST_ROWS if guide and not explorer.adjustable else FEW_ROWS
        account = Account.of(self.scene, rows=rows) if explorer.current else Account()
        if not guide:
            place = session.tab, session.scenario.name, explorer.unchosen
            return Heard(place, "", self._settings(), session.test_open, account)
        runner = guide.runner
        words, feedback = _card_lines(card, runner) if card else ([], [])
        chapter = runner.lesson.chapter_of(runner.step).title
        return Heard(
            runner.stage, chapter, self._settings(), session.test_open, account, words, feedback
        )

    def _settings(self) -> list[str]:
        session, guide = self.explorer.session, self.explorer.guide
        names = told_settings(guide.runner.stage, session.settings) if guide else session.settings
        told = (c for c in session.controls if c.name in names and not isinstance(c, Listed))
        return [setting_text(c, session.settings[c.name]) for c in told]

    def report(self, briefly: bool = True) -> None:
        before, now = self.heard, self.settle()
        self.heard, explorer = now, self.explorer
        if now.place != before.place:
            self._told.clear()
            lines = [*(self._step(before) if explorer.guide else self._scenario())]
        else:
            lines = [*self._changes(before, briefly)]
        self._told.update(now.words)
        if explorer.problem:
            lines.append(
                complaint(explorer.problem) + " Type undo to go back." * bool(explorer.undos)
            )
        notices = [explorer.notice, explorer.guide.take_notices() if explorer.guide else ""]
        explorer.notice = ""
        self.say(*[*filter(None, notices + lines)] or ["Nothing has changed."])

    def report_afresh(self) -> None:
        self.heard = Heard()
        self.report()

    def _scenario(self) -> Iterator[str]:
        explorer, now = self.explorer, self.heard
        session = explorer.session
        scenario = session.scenario
        yield f"{TABS[session.tab]} tab, scenario {scenario.name}. {scenario.summary}"
        if role := explorer.unchosen:
            yield f"Type {role} and a column's name to choose it, or {role} alone for the names."
            return
        yield sentence(", ".join(now.settings[1:]) and f"Settings: {', '.join(now.settings[1:])}")
        yield from now.account.whole()
        yield EDITING * bool(grip.board_of(explorer))

    def _step(self, before: Heard) -> Iterator[str]:
        """A question comes last, beside its prompt. Anything else comes before its charts."""
        runner, now = self.runner, self.heard
        new_chapter = now.chapter not in (before.chapter, runner.lesson.title)
        heading = runner.heading.removeprefix(f"{runner.title}, " * bool(before.chapter))
        yield complaint(heading) + f" {sentence(now.chapter)}" * new_chapter
        settings = sentence(", ".join(now.settings) and f"Settings: {', '.join(now.settings)}")
        scene = [settings * (now.settings != before.settings), *now.account.whole(before.account)]
        words = [*self.card_lines()]
        yield from [*scene, *words] if self.step_is_open else [*words, *scene]
        yield from self._controls()

    def card_lines(self) -> Iterator[str]:
        now = self.heard
        yield from (*now.words, *now.feedback)
        if self.explorer.card:
            yield from looks(" ".join(now.words), self.scene)

    def _controls(self) -> Iterator[str]:
        explorer = self.explorer
        for control in explorer.adjustable:
            one_of = "one of " * isinstance(control, Choice)
            spends = " That spends a try." * self.spends_a_try(control)
            yield f"Type {label_of(control)} and {one_of}{allowed(control)}.{spends}"
        yield EDITING * bool(grip.board_of(explorer))

    def _changes(self, before: Heard, briefly: bool) -> Iterator[str]:
        now = self.heard
        account, earlier = now.account, before.account
        words = [line for line in now.words if line not in self._told]
        feedback = [line for line in now.feedback if line not in before.feedback]
        if not briefly:
            left = [found[1] for found in map(_TRIES_LEFT.fullmatch, feedback) if found]
            yield from (line for line in feedback if not _TRIES_LEFT.fullmatch(line))
            yield from (*words, *map(sentence, left))
        yield complaint(", ".join(s for s in now.settings if s not in before.settings))
        if now.test_open != before.test_open:
            yield "The test set is open." if now.test_open else "The test set is sealed again."
        yield from (account.figure_line(earlier), account.verdict_line(earlier))
        yield from account.view_changes(earlier, briefly)
        if briefly:
            yield from (line for line in feedback if not _repeats(line, account))
            yield from words


def _repeats(line: str, account: Account) -> bool:
    """Whether it is an unmet goal, whose only news is a figure that has just been said."""
    goal = re.fullmatch(r"Goal: .*\((.+): (.+)\)\.", line)
    return bool(goal and any(f.startswith(" ".join(goal.groups())) for f in account.figures))


def _card_lines(card: Card, runner: Runner) -> tuple[list[str], list[str]]:
    words = [text_of(paragraph) for paragraph in card.paragraphs]
    words = [*map(for_a_try, words)] if runner.step.tries and not card.complete else words
    words += [sentence(f"Option {n}: {option}") for n, option in enumerate(card.options, 1)]
    return words, [sentence(text_of(line)) for line in card.feedback]
