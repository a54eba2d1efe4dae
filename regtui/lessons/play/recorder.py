"""A learner at one step: what they may touch, and the saving of what they do."""

import copy
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from regtui.controls import Setting
from regtui.engine.progress import Tick, silent
from regtui.errors import InputError
from regtui.lessons.format.lesson import Lesson
from regtui.lessons.format.schema import LONGEST_TEXT, Step
from regtui.lessons.play.card import Card, card, with_exercises
from regtui.lessons.play.personal import drawn_seed, personal_draws
from regtui.lessons.play.progress import Progress, Record, Store
from regtui.lessons.play.search import solution, unlocked_settings
from regtui.lessons.play.stage import Position, Stage, position_of
from regtui.lessons.play.tries import is_new
from regtui.session import Session
from regtui.spelling import counted

NUMBER_ATTEMPTS = 3
"""After this many wrong numbers, a quiz gives its answer."""

Judging = Callable[[Tick], Callable[[], None]]
"""Work that is safe to hand to a thread. It returns what saves its result."""


class Recorder:
    """`Runner` chooses the step, and opens it with `_enter`."""

    step: Step
    stage: Stage
    session: Session
    hinting: bool
    draft: str | None = None
    """A written answer that is being typed. It is saved with the position."""

    def __init__(self, lesson: Lesson, student: str, tick: Tick, store: Store) -> None:
        self.lesson, self.student, self.store = lesson, student, store
        self._draws = personal_draws(lesson, student, store.progress.steps, tick)

    @property
    def record(self) -> Record:
        return self.record_of(self.step)

    def record_of(self, step: Step) -> Record:
        return self.store.progress.steps.get(step.id) or Record()

    @property
    def can_try(self) -> bool:
        """Whether Enter would spend a try, to show a score that is still hidden."""
        unspent = bool(self.step.tries) and not self.record.done
        return unspent and is_new(self.stage, self.record, self._position())

    def allows(self, control: str) -> bool:
        return control in self.step.controls

    def card_job(self) -> Callable[[Tick], Card]:
        """The work of making the current card, safe to hand to a thread."""
        stage, record, hinting = self.stage, copy.deepcopy(self.record), self.hinting
        if record.done != self._revealed and self.step.kind in ("predict", "quiz"):
            self._set_up()  # another terminal answered it, or started again
        position = self._position()
        stuck, chapter = self._stuck, self.lesson.chapter_of(self.step)
        ending = chapter if self.lesson.built_in and self.step is chapter.steps[-1] else None

        def make(tick: Tick) -> Card:
            answer = solution(stage, tick) if stuck else None
            made = replace(card(stage, record, answer or position, hinting, tick), moved_to=answer)
            return with_exercises(made, ending.id) if ending else made

        return make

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
        seed = drawn_seed(self.lesson, self.student, self._draws.get(step.id))
        self.stage = Stage(step, self.lesson.files, seed)
        self._set_up()

    def _set_up(self) -> None:
        record, step = self.record, self.step
        self._revealed = record.done
        self._stuck = bool(record.tries and record.missed)
        """Whether the tries are spent, and a solution is still to be shown."""
        if not step.controls:
            self.session = self.stage.session(revealed=record.done)
            return
        try:
            self.session = self.stage.resumed(record.settings, record.test_open, record.peeks)
        except InputError:  # the step has changed since those settings were saved
            self.session = self.stage.session()
        self._kept = position_of(self.session).key

    def _change(self, change: Callable[[Record], None]) -> None:
        step_id, lab = self.step.id, self.store.lab

        def stamped(progress: Progress) -> None:
            record = progress.record(step_id)
            if not record.attempted:
                record.draw = self._draws.get(step_id)
                record.version = lab.steps[step_id] if lab else ""
            change(record)

        self.store.update(stamped)

    def close(self) -> str:
        """Save what is left to save. If answers are lost all the same, say so."""
        self.keep_position()
        if not self.store.saved:
            self.store.save()
        if self.store.saved or not self.store.progress.has_answers:
            return ""
        return f"Your latest answers could not be saved ({self.store.trouble})."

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

    def answer_job(self, given: str) -> Judging:
        stage = self.stage

        def judge(tick: Tick) -> Callable[[], None]:
            if stage.step.kind != "write":
                stage.is_right(given, tick)  # the stage keeps the seeds that this takes
            return partial(self.answer, given)

        return judge

    def answer(self, given: str) -> None:
        """Give an option's id, the ticked ids, a number or a text.

        A guess is final, and so are ticks. A quiz can be tried again, and a text rewritten.
        """
        if self.step.kind == "write":
            self._write(given.strip())
            return
        step, right = self.step, self.stage.is_right(given, silent)

        def note(record: Record) -> None:
            if not record.done:
                record.answers.append(given)
                spent = not step.options and len(record.answers) >= NUMBER_ATTEMPTS
                record.done = right or spent or step.kind == "predict" or step.select_all
                record.missed |= not right
                record.skipped = False

        self.hinting = False
        self._change(note)
        self._set_up()

    def _write(self, text: str) -> None:
        """Only the latest text is kept. An empty one takes the answer back."""
        if len(text) > LONGEST_TEXT:
            length = counted(len(text), "character")
            raise InputError(f"that answer has {length}, and the limit is {LONGEST_TEXT:,}")
        text = text.encode(errors="replace").decode()  # JSON cannot hold a lone surrogate

        def note(record: Record) -> None:
            record.answers, record.done, record.skipped = [text] if text else [], bool(text), False

        self.hinting = False
        self._change(note)

    def try_job(self) -> Judging:
        """Spend a try on the present settings."""
        step, stage, position = self.step, self.stage, self._position()

        def judge(tick: Tick) -> Callable[[], None]:
            solved = stage.solved(position, tick)
            return partial(self._note_try, unlocked_settings(step, position), solved)

        return judge

    def _note_try(self, settings: dict[str, Setting], solved: bool) -> None:
        allowed = self.step.tries

        def note(record: Record) -> None:
            if not record.done:
                record.tries.append(settings)
                record.allowed = max(allowed, len(record.tries))
                record.settings, record.skipped = settings, False
                record.done = solved or len(record.tries) >= allowed
                record.missed = record.done and not solved

        self.hinting = False
        self._change(note)
        if self.record.done:
            self._set_up()

    def observe(self, shown: Card) -> None:
        """Save what the latest card has shown of a challenge."""
        if shown.moved_to:
            self.session = self.stage.session(unlocked_settings(self.step, shown.moved_to))
            self._stuck = False
        if self.step.controls:
            self._save_position(shown.complete, shown.mistaken)

    def keep_position(self) -> None:
        """Save keys whose card was never shown, as when quitting right after them."""
        if self.draft is not None:
            draft, self.draft = self.draft, None
            self._write(draft.strip()[:LONGEST_TEXT])
        if self.step.controls:
            self._save_position(solved=False)

    def _save_position(self, solved: bool, mistaken: bool = False) -> None:
        """A position that met the goal is never lost to a worse one."""
        if self.step.tries:
            return  # only what Enter commits counts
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
