"""The walkthrough in the app: its panel, its keys and its menus."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from regtui.engine.progress import Tick
from regtui.lessons.play.card import Card
from regtui.lessons.play.panel import card_lines, heading_line
from regtui.lessons.play.runner import Runner
from regtui.lessons.play.stage import typed_number
from regtui.render.lines import Line, at_least
from regtui.render.theme import Theme
from regtui.scene import Scene
from regtui.ui.actions import open_menu
from regtui.ui.chapters import chapter_menu, summary
from regtui.ui.dialogs import Hint

if TYPE_CHECKING:
    from regtui.ui.explorer import Explorer

_LEAST_PANEL = 4
_NUMERALS = "0123456789.-"
_LONGEST_NUMBER = 16
_ARROWS = ("up", "down", "left", "right")


class Guide:
    def __init__(self, runner: Runner, explorer: Explorer) -> None:
        self.runner, self._explorer = runner, explorer
        self._made: list[Card] = []
        """Holds the card of the latest job, once that has made it."""
        self._last: Card | None = None
        self._cursor, self._typed = 0, ""
        self._given = ""
        """An answer that is still being judged."""
        self._notice = ""

    @property
    def card(self) -> Card | None:
        return self._made[0] if self._explorer.scene() and self._made else None

    @property
    def pending(self) -> bool:
        """Whether there is a question or goal that other keys could give away."""
        return self.runner.step.kind != "explain" and not (self.card and self.card.complete)

    @property
    def notice(self) -> str:
        """What the store has had to say since the last key."""
        notices = self.runner.store.notices
        self._notice = " ".join([self._notice, *notices]).strip()
        notices.clear()
        return self._notice

    def job(self) -> Callable[[Tick], Scene]:
        make, stage, given = self.runner.card_job(), self.runner.stage, self._given
        made = self._made = []

        def build(tick: Tick) -> Scene:
            if given:
                stage.is_right(given, tick)  # this may take many seeds, so it is done here first
            made.append(card := make(tick))
            return card.scene

        return build

    def observe(self) -> None:
        """Call this when a job has finished."""
        if given := self._given:
            self._given = ""
            self.runner.answer(given)
            self._explorer.changed()
        elif self._made and self._made[0] is not self._last:
            self._last = self._made[0]
            self.runner.observe(self._last)

    def panel(self, width: int, theme: Theme) -> list[Line]:
        runner = self.runner
        here, total = runner.place
        marks = [runner.lesson.chapter_of(runner.step).title, runner.step.kind]
        if runner.core_only or runner.step.core:
            marks.append("core route" if runner.core_only else "core")
        heading = heading_line(f"Walkthrough {here}/{total}", " | ".join(marks), width, theme)
        card = self.card or self._last
        lines = card_lines(card, width, theme, self._cursor, self._typed) if card else []
        return [heading, *at_least(lines, _LEAST_PANEL if width >= 79 else 0)]

    def hints(self) -> list[Hint]:
        card = self.card
        hint = [("h", "hint")] if self.runner.step.hint else []
        rest = [("b", "back"), ("c", "chapters"), ("t", "explore")]
        if card and card.complete:
            return [("Enter", "next"), *rest]
        if card and card.options:
            return [("Up/Down", "choose"), ("Enter", "answer"), *hint, ("n", "skip"), *rest]
        answering = [("Enter", "answer")] if card and card.wants_number else []
        return [*answering, *hint, ("n", "skip"), *rest]

    def press(self, key: str) -> bool:
        """Take the keys that an open question needs. Return whether this was one."""
        self._notice = ""
        explorer = self._explorer
        if self.runner.step.kind == "challenge" and key != "enter":
            return False  # so that a burst of keys is worked out once
        card = self.card
        if explorer.loader.progress is not None and key in ("enter", *_ARROWS):
            return not explorer.adjustable or key == "enter"  # they are for what is coming
        if card and card.options:
            taken = self._choose(key, card)
        elif card and card.wants_number:
            taken = self._type(key)
        else:
            taken = key == "enter" and bool(card and card.complete) and not explorer.pointed
            if taken:
                self.next()
        if not taken and key in _ARROWS and not explorer.adjustable:
            open_menu(explorer)  # so that arrows and Enter alone reach every action
            return True
        return taken

    def _choose(self, key: str, card: Card) -> bool:
        count = len(card.options)
        if key in ("up", "down"):
            self._cursor = (self._cursor + (1 if key == "down" else -1)) % count
        elif key in list("123456"[:count]):
            self._cursor = int(key) - 1
        elif key == "enter":
            self._answer(self.runner.step.option_ids[self._cursor])
        else:
            return False
        return True

    def _type(self, key: str) -> bool:
        """Digits are typed or, on a keyboard without them, dialled with the arrows."""
        typed, key = self._typed, {",": ".", "right": "0"}.get(key, key)
        if key in list(_NUMERALS):
            self._typed = (typed + key)[:_LONGEST_NUMBER]
        elif key in ("backspace", "left"):
            self._typed = typed[:-1]
        elif key in ("up", "down"):
            place = _NUMERALS.index(typed[-1:] or "0") + (1 if key == "up" else -1)
            self._typed = typed[:-1] + _NUMERALS[place % len(_NUMERALS)]
        elif key != "enter" or not typed:
            return False
        elif typed_number(typed) is None:
            self._explorer.notice = f"{typed} is not a number. Backspace deletes."
        else:
            self._typed = ""
            self._answer(typed)
        return True

    def _answer(self, given: str) -> None:
        self._given = given
        self._explorer.changed()
        self._explorer.zoom = 0
        self._explorer.scene()

    def moved(self) -> None:
        """Call this once the runner is on another step."""
        self._cursor, self._typed, self._last = 0, "", None
        self._given = ""
        self._explorer.arrived()

    def next(self) -> None:
        self._explorer.scene()  # a goal that the last keys met is recorded before leaving
        if self.runner.next():
            self.moved()
        else:
            self._explorer.show(summary(self.runner, self.then, self._explorer.switch_walkthrough))

    def back(self) -> None:
        if self.runner.back():
            self.moved()
        else:
            self._explorer.notice = "This is the first step."

    def hint(self) -> None:
        if not self.runner.step.hint or not self.pending:
            self._explorer.notice = "There is no hint here. Enter or n goes on."
            return
        self.runner.hint()
        self._explorer.changed()

    def chapters(self) -> None:
        self._explorer.show(chapter_menu(self.runner, self.then, self._explorer.show))

    def then(self, move: Callable[[], None]) -> Callable[[], None]:
        """`move`, followed by showing the step that it leads to."""
        return partial(self._move, move)

    def _move(self, move: Callable[[], None]) -> None:
        move()
        self.moved()
