"""What a student did, as text to revise from. It gives away no answer that is still open."""

from collections.abc import Iterator

from regtui.controls import show
from regtui.engine.progress import Tick, silent
from regtui.errors import InputError
from regtui.lessons.format.expressions import fill
from regtui.lessons.format.lesson import Lesson
from regtui.lessons.format.schema import Step
from regtui.lessons.grading.handin import Handin
from regtui.lessons.grading.marking import FULL, Marker, earned, left_at, points, points_text
from regtui.lessons.play.card import goal_line, right_answer, why
from regtui.lessons.play.progress import Record
from regtui.lessons.play.search import unlocked_settings
from regtui.lessons.play.stage import Stage
from regtui.lessons.play.ticks import chosen_ids
from regtui.render.lines import plain, wrapped
from regtui.render.theme import Theme
from regtui.spelling import counted


def _challenge(stage: Stage, record: Record) -> Iterator[str]:
    position = left_at(stage, record)
    chosen = [f"{n} {show(v)}" for n, v in unlocked_settings(stage.step, position).items()]
    solved = stage.solved(position, silent)
    yield f"You chose {', '.join(chosen + ['the open test set'] * position.test_open)}."
    yield goal_line(stage, position, solved, silent)
    if solved:
        yield fill(stage.step.then.text, stage.scope(position, silent))


def _ticks(stage: Stage, given: str) -> Iterator[str]:
    step, right = stage.step, stage.right_options(silent)
    for name, option in zip(step.option_ids, step.options, strict=True):
        if (ticked := name in chosen_ids(step, given)) != (name in right):
            text = fill(option.text, stage.scope(stage.start, silent)).rstrip(".")
            yield f"You {'ticked' if ticked else 'left out'}: {text}. {why(stage, name, silent)}"


def _question(stage: Stage, record: Record) -> Iterator[str]:
    step, opening = stage.step, stage.scope(stage.start, silent)
    options = dict(zip(step.option_ids, step.options, strict=True))
    for given in record.answers:
        if step.select_all:
            yield from _ticks(stage, given)
        elif not stage.is_right(given, silent):
            said = fill(options[given].text, opening) if given in options else given
            yield f"You said: {said.rstrip('.')}. {why(stage, given, silent)}"
    if record.done:
        yield f"The answer: {right_answer(stage, silent).rstrip('.')}."
        yield fill(step.then.text, stage.scope(stage.revealed, silent))


def _review(marker: Marker, step: Step, student: str, record: Record) -> tuple[float, list[str]]:
    """The share earned and, where that is not all, what was asked and what went wrong."""
    if not record.attempted:
        return 0.0, []
    if step.kind == "write":
        return 0.0, [f"You wrote: {text}" for text in record.answers]
    try:
        stage = marker.stage(step, student, record)
        if (share := earned(stage, record)) == FULL:
            return share, []
        told = (_challenge if step.kind == "challenge" else _question)(stage, record)
        return share, [fill(step.text, stage.scope(stage.start, silent)), *told]
    except InputError as error:
        return 0.0, [f"This step cannot be shown: {error}"]


def _heading(step: Step, record: Record, share: float) -> str:
    parts = [f"{points_text(share * step.worth)} of {points_text(step.worth)}"]
    if step.kind == "write":
        parts = [f"up to {points_text(step.points or 0)} more, from your instructor"]
    if not record.attempted:
        parts.append("skipped" if record.skipped else "not tried")
    tries = len(record.answers or record.tries)
    parts += [counted(tries, "try", "tries")] * (tries > 1)
    parts += ["hint"] * record.hinted + [counted(record.peeks, "peek")] * bool(record.peeks)
    return f"{step.id}: {', '.join(parts)}"


def revision(lesson: Lesson, handin: Handin, width: int, theme: Theme, tick: Tick = silent) -> str:
    marker, shares = Marker(lesson), dict[str, float]()

    def indented(text: str, indent: int) -> list[str]:
        lines = wrapped(" ".join(text.split()), width - indent, theme)
        return [" " * indent + plain([line]) for line in lines]

    def score(steps: list[Step]) -> str:
        possible = points_text(sum(step.worth for step in steps))
        return f"{points_text(points(steps, shares))} of {possible} points"

    body: list[str] = []
    for chapter in lesson.chapters:
        lines: list[str] = []
        for step in (step for step in chapter.steps if step.kind != "explain"):
            tick(len(shares), len(marker.steps))
            record = handin.steps[step.id]
            shares[step.id], notes = _review(marker, step, handin.student, record)
            lines += indented(_heading(step, record, shares[step.id]), 2)
            lines += [line for note in notes for line in indented(note, 4)]
        records = [handin.steps[step.id] for step in chapter.steps]
        if any(record.attempted or record.done for record in records):
            body += ["", *indented(f"{chapter.title}: {score(chapter.steps)}", 0), *lines]
            body += indented(chapter.point and f"The point: {chapter.point}", 2)
        else:
            body += ["", *indented(f"{chapter.title}: {score(chapter.steps)}, not begun", 0)]
    records = list(handin.steps.values())
    tally = [
        score(lesson.steps),
        counted(sum(record.hinted for record in records), "hint"),
        counted(sum(record.peeks for record in records), "test-set peek"),
        *[counted(handin.restarts, "restart")] * bool(handin.restarts),
    ]
    top = f"{handin.student}, in {lesson.title}: {', '.join(tally)}."
    return "\n".join([*indented(top, 0), *body])
