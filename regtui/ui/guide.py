"""Where the learner is within a step of the walkthrough: its card, and a half-given answer."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from regtui.engine.progress import Tick
from regtui.render.lines import TITLE, cut, plain
from regtui.render.theme import Theme

if TYPE_CHECKING:  # the lessons are loaded only when one is opened
    from regtui.lessons.play.card import Card
    from regtui.lessons.play.recorder import Judging
    from regtui.lessons.play.runner import Runner

_NUMERALS = "0123456789.-"
_LONGEST_NUMBER = 40


class Guide:
    def __init__(self, runner: Runner) -> None:
        self.runner = runner
        self.begin_step()

    def begin_step(self) -> None:
        self.card: Card | None = None
        """This step's latest card, which stays up while the next is worked out."""
        self.cursor, self.typed = 0, ""
        self.ticked: set[int] = set()
        """In a select-all question: the places of the options that are ticked."""
        self.offered_box = False
        self.judging: Judging | None = None
        """An answer or a try that is still to be judged."""

    def job(self) -> Callable[[Tick], Card | Callable[[], None]]:
        """The work of making the card or, first, of judging an answer: that may take many seeds."""
        return self.judging or self.runner.card_job()

    def receive(self, result: Card | Callable[[], None]) -> None:
        """Save what a job has shown."""
        if callable(result):
            self.judging = None
            result()
        else:
            self.card = result
            self.runner.observe(result)

    def heading(self, room: int, theme: Theme) -> str:
        """A long title gives way to the step's place and points."""
        runner = self.runner
        rest = runner.heading.removeprefix(runner.title)
        title = cut([(theme.text(runner.title), TITLE)], max(room - len(rest), 12), theme)
        return plain([title]) + rest

    def take_notices(self) -> str:
        notices = self.runner.store.notices
        told = " ".join(notices)
        notices.clear()
        return told

    def point(self, direction: int) -> None:
        self.cursor = (self.cursor + direction) % len(self.runner.step.options)

    def tick(self) -> None:
        """Tick the option at the cursor, or untick it."""
        self.ticked ^= {self.cursor}

    @property
    def spelling(self) -> bool:
        """Whether a word, such as a unit, is being typed after a number. Letters then type."""
        return self.typed[-1:].isalpha() or self.typed.endswith(" ")

    def type(self, key: str) -> None:
        """Digits are typed or, on a keyboard without them, dialled with the arrows."""
        typed, key = self.typed, {"right": "0"}.get(key, key)
        if key in ("up", "down"):
            place = _NUMERALS.find(typed[-1:] or "0") + (1 if key == "up" else -1)
            self.typed = typed[:-1] + _NUMERALS[place % len(_NUMERALS)]
        else:
            self.typed = typed[:-1] if key == "left" else (typed + key)[:_LONGEST_NUMBER]
