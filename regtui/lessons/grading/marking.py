"""Marks, worked out from the engine. Of a record, only answers and unlocked settings count."""

from collections.abc import Hashable

from regtui.engine.progress import silent
from regtui.errors import InputError
from regtui.lessons.format.expressions import shortfall
from regtui.lessons.format.lesson import Lesson
from regtui.lessons.format.schema import Step
from regtui.lessons.grading.handin import Handin
from regtui.lessons.play.personal import draw_seen, drawn_seed
from regtui.lessons.play.progress import Record
from regtui.lessons.play.stage import Position, Stage, position_of
from regtui.lessons.play.ticks import chosen_ids, ticked_share
from regtui.lessons.play.typed import typed_numbers

FULL, HALF, NONE = 1.0, 0.5, 0.0
NEAR_MISS = 0.25


class ImpossibleRecord(InputError):
    """No keys give this record: it was edited, or the step has changed since."""


def question_share(stage: Stage, record: Record) -> float:
    """Full at the first try. Half at a quiz's second, unless only one option was left."""
    step = stage.step
    second_chance = step.kind == "quiz" and len(step.options) != 2
    shares = zip(record.answers, (FULL, HALF) if second_chance else (FULL,), strict=False)
    for given, share in shares:
        if stage.is_right(given, silent):
            return share
    for given in record.answers:
        if step.options and given not in step.option_ids:
            raise ImpossibleRecord(f"there is no option {given[:40]!r}")
        if not step.options and not typed_numbers(given):
            raise ImpossibleRecord(f"{given[:40]!r} is not a number")
    return NONE


def select_all_share(stage: Stage, record: Record) -> float:
    """That of the first answer, which is final. A tick on an option now removed is left out."""
    step, given = stage.step, record.answers[0] if record.answers else ""
    if given and not set(step.option_ids).intersection(chosen_ids(step, given)):
        raise ImpossibleRecord(f"there is no option {given[:40]!r}")
    return ticked_share(step, given, stage.right_options(silent))


def left_at(stage: Stage, record: Record) -> Position:
    try:
        return position_of(stage.resumed(record.settings, record.test_open, record.peeks_then))
    except InputError as error:
        raise ImpossibleRecord(str(error)) from None


def challenge_share(stage: Stage, record: Record) -> float:
    """That of the best try or, with none, of where the controls were left."""
    tried = [Record(settings=settings) for settings in record.counted_tries(stage.step.tries)]
    return max(_share_at(stage, left_at(stage, attempt)) for attempt in tried or [record])


def _share_at(stage: Stage, position: Position) -> float:
    """Full within the step's margin of the goal, and half within NEAR_MISS of it."""
    step = stage.step
    try:
        miss = shortfall(step.goal, stage.scope(position, silent))
    except InputError:  # the goal has no value there
        return NONE
    # A step that opens near its goal must not pay for standing still.
    if not miss < shortfall(step.goal, stage.scope(stage.start, silent)) / 2:
        return NONE
    return FULL if miss <= step.margin else HALF if miss <= NEAR_MISS else NONE


class Marker:
    """Marks one lesson. Work that students have in common is done once."""

    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.steps = [step for step in lesson.steps if step.kind != "explain"]
        self._questions: dict[str, Stage] = {}
        self._challenges: dict[Hashable, float] = {}

    def stage(self, step: Step, student: str, record: Record) -> Stage:
        """The step as this student met it."""
        draw = draw_seen(self.lesson, step, student, record) if step.personal else None
        return Stage(step, self.lesson.files, drawn_seed(self.lesson, student, draw))

    def share(self, step: Step, student: str, record: Record) -> float:
        """The share of the step's points that the record earns."""
        if not record.attempted:
            return NONE
        if step.personal:
            return earned(self.stage(step, student, record), record)
        if step.kind == "challenge":
            key = (
                step.id,
                repr((record.settings, record.counted_tries(step.tries))),
                record.test_open,
                record.peeks_then,
            )
            if key not in self._challenges:
                self._challenges[key] = earned(self.stage(step, student, record), record)
            return self._challenges[key]
        if step.id not in self._questions:
            self._questions[step.id] = self.stage(step, student, record)
        return earned(self._questions[step.id], record)

    def mark(self, handin: Handin) -> tuple[dict[str, float], dict[str, str]]:
        """By step id: the share of its points, and why a record could not be judged."""
        shares, unjudged = {}, {}
        for step in self.steps:
            record = handin.steps.get(step.id) or Record()
            try:
                shares[step.id] = self.share(step, handin.student, record)
            except ImpossibleRecord as error:
                shares[step.id], unjudged[step.id] = NONE, str(error)
            except InputError as error:
                if record.draw is None:
                    raise InputError(self.lesson.mistake(step, str(error))) from None
                # A mended step may have no answer on the seed that this student saw.
                shares[step.id], unjudged[step.id] = NONE, str(error)
        return shares, unjudged


def earned(stage: Stage, record: Record) -> float:
    """A written answer earns nothing here: a person marks it."""
    step = stage.step
    if not record.attempted or step.kind == "write":
        return NONE
    if step.kind == "challenge":
        return challenge_share(stage, record)
    return (select_all_share if step.select_all else question_share)(stage, record)


def points(steps: list[Step], shares: dict[str, float]) -> float:
    return sum(step.worth * shares.get(step.id, NONE) for step in steps)


def points_text(amount: float) -> str:
    return f"{round(amount, 6):.12g}"
