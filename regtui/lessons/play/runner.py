"""A learner's way through a lesson: where they are, what they may touch, what they did."""

import copy
from collections.abc import Callable
from dataclasses import replace

from regtui.engine.progress import Tick, silent
from regtui.errors import InputError
from regtui.lessons.format.lesson import Lesson, load_lesson
from regtui.lessons.format.schema import Step
from regtui.lessons.play.card import Card, card
from regtui.lessons.play.check import unlocked_settings
from regtui.lessons.play.personal import personal_seeds, student_name
from regtui.lessons.play.progress import Progress, Record, Store
from regtui.lessons.play.stage import Position, Stage, position_of
from regtui.session import Session

NUMBER_ATTEMPTS = 3
"""After this many wrong numbers, a quiz gives its answer."""


class Runner:
    step: Step
    stage: Stage
    session: Session
    hinting: bool

    def __init__(self, lesson: Lesson, student: str, tick: Tick = silent) -> None:
        self.lesson, self.student = lesson, student
        self._seeds = personal_seeds(lesson, student, tick)
        self.store = Store(lesson, student)
        steps, progress = lesson.steps, self.store.progress
        saved = (step for step in steps if step.id == progress.at)
        undone = (step for step in self.route if not self.record_of(step).done)
        self._enter(next(saved, None) or next(undone, steps[0]))

    @property
    def finished(self) -> bool:
        return self.store.progress.finished

    @property
    def core_only(self) -> bool:
        return self.store.progress.core_only and any(step.core for step in self.lesson.steps)

    @property
    def route(self) -> list[Step]:
        core_only = self.core_only
        return [step for step in self.lesson.steps if step.core or not core_only]

    @property
    def place(self) -> tuple[int, int]:
        """N and M of "step N of M"."""
        route = self.route
        return max(len(route) - len(self._along(1)), 1), len(route)

    @property
    def record(self) -> Record:
        return self.record_of(self.step)

    def record_of(self, step: Step) -> Record:
        return self.store.progress.steps.get(step.id) or Record()

    def allows(self, control: str) -> bool:
        return control in self.step.controls

    def card_job(self) -> Callable[[Tick], Card]:
        """The work of making the current card, safe to hand to a thread."""
        stage, record, hinting = self.stage, copy.deepcopy(self.record), self.hinting
        if record.done != self._revealed and self.step.kind in ("predict", "quiz"):
            self._set_up()  # another terminal answered it, or started again
        position = self._position()
        return lambda tick: card(stage, record, position, hinting, tick)

    def _position(self) -> Position:
        """Where the controls stand. Locked ones never depend on the scenarios passed through."""
        position = position_of(self.session)
        if self.allows("scenario"):
            direct = self.stage.resumed(position.settings, position.test_open, position.peeks)
            if direct.settings != position.settings:
                self.session = direct
        return position_of(self.session)

    def _enter(self, step: Step) -> None:
        self.step, self.hinting = step, False
        self.stage = Stage(step, self.lesson.files, self._seeds.get(step.id))
        self._set_up()

    def _set_up(self) -> None:
        record, step = self.record, self.step
        self._revealed = record.done
        if not step.controls:
            self.session = self.stage.session(revealed=record.done)
            return
        try:
            self.session = self.stage.resumed(record.settings, record.test_open, record.peeks)
        except InputError:  # the step has changed since those settings were saved
            self.session = self.stage.session()
        self._kept = position_of(self.session).key

    def _change(self, change: Callable[[Record], None]) -> None:
        step_id = self.step.id
        self.store.update(lambda progress: change(progress.record(step_id)))

    def _along(self, direction: int) -> list[Step]:
        """The route's steps after this one, or before it, nearest first."""
        steps, on_route = self.lesson.steps[::direction], {step.id for step in self.route}
        here = next(place for place, step in enumerate(steps) if step is self.step)
        return [step for step in steps[here + 1 :] if step.id in on_route]

    def go_to(self, step: Step) -> None:
        def move(progress: Progress) -> None:
            progress.at, progress.finished = step.id, False

        self.keep_position()
        self.store.update(move)
        self._enter(step)

    def next(self) -> bool:
        """Move on, skipping the step if it is not done. Return False at the end of the route."""
        step, later = self.step, self._along(1)

        def leave(progress: Progress) -> None:
            record = progress.record(step.id)
            record.done |= step.kind == "explain"
            record.skipped = not record.done
            progress.at, progress.finished = (later[0] if later else step).id, not later

        self.keep_position()
        self.store.update(leave)
        if later:
            self._enter(later[0])
        return bool(later)

    def back(self) -> bool:
        if earlier := self._along(-1):
            self.go_to(earlier[0])
        return bool(earlier)

    def choose_route(self, core_only: bool) -> None:
        def choose(progress: Progress) -> None:
            progress.core_only = core_only

        self.store.update(choose)
        if core_only and not self.step.core:
            self.go_to((self._along(1) or self._along(-1))[0])

    def restart(self) -> None:
        self.store.erase()
        self._enter(self.route[0])

    def reset(self) -> None:
        """Put the unlocked controls back. Peeks stay counted."""
        peeks = self.session.peeks
        self.session = self.stage.session(revealed=self._revealed and not self.step.controls)
        self.session.peeks |= peeks

    def hint(self) -> None:
        def note(record: Record) -> None:
            record.hinted |= not record.done

        self.hinting = not self.hinting
        self._change(note)

    def answer(self, given: str) -> None:
        """Give an option's id or a number. A guess is final; a quiz can be tried again."""
        step, right = self.step, self.stage.is_right(given, silent)

        def note(record: Record) -> None:
            if not record.done:
                record.answers.append(given)
                spent = not step.options and len(record.answers) >= NUMBER_ATTEMPTS
                record.done = right or spent or step.kind == "predict"
                record.missed |= not right
                record.skipped = False

        self.hinting = False
        self._change(note)
        self._set_up()

    def observe(self, shown: Card) -> None:
        """Save what the latest card has shown of a challenge."""
        if self.step.controls:
            self._save_position(shown.complete, shown.mistaken)

    def keep_position(self) -> None:
        """Save keys whose card was never shown, as when quitting right after them."""
        if self.step.controls:
            self._save_position(solved=False)

    def _save_position(self, solved: bool, mistaken: bool = False) -> None:
        """A position that met the goal is never lost to a worse one."""
        position, stage = self._position(), self.stage
        if position.key == self._kept and not solved:
            return  # an idle terminal must not undo what another one saved
        self._kept, challenge = position.key, self.step.kind == "challenge"
        moved = replace(position, peeks=0).key != replace(stage.start, peeks=0).key
        settings = unlocked_settings(self.step, position) if moved else {}
        peeks = position.peeks if position.peeks > stage.start.peeks else 0

        def note(record: Record) -> None:
            record.peeks = max(record.peeks, peeks)
            record.missed |= mistaken and not record.done
            if challenge and (solved or not record.done):
                record.settings, record.test_open = settings, position.test_open and moved
                record.peeks_then = peeks
                record.done, record.skipped = solved, record.skipped and not solved

        noted = copy.deepcopy(self.record)
        note(noted)
        if noted != self.record:
            self._change(note)


def open_runner() -> Runner:
    """The built-in walkthrough, for whoever is logged in."""
    return Runner(load_lesson(), student_name(None))
