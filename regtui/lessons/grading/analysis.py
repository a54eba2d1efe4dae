"""How a class did on each question, and which wrong answers drew it."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from regtui.engine.progress import Tick, silent
from regtui.errors import InputError
from regtui.lessons.format.expressions import fill
from regtui.lessons.format.schema import Step
from regtui.lessons.grading.gradebook import Gradebook, Row
from regtui.lessons.grading.marking import FULL
from regtui.lessons.play.card import why
from regtui.lessons.play.stage import Stage
from regtui.lessons.play.ticks import chosen_ids
from regtui.lessons.play.typed import typed_numbers
from regtui.render.lines import at_most, plain, wrapped
from regtui.render.theme import Theme
from regtui.spelling import counted

_OUTCOMES = ("right", "partly", "wrong", "skipped", "stopped", "not reached")
_MOST_DRAWS = 3
_NAME_WIDTH = 36
_KEY = (
    "Right is full credit, and partly is a second try, a near miss or some of the ticks. "
    "Stopped is those who got as far as the question, and left it open. "
    "Under each question are its commonest wrong first answers."
)


def _outcome(step: Step, before: Step | None, row: Row) -> str:
    """`before` is the step that leads to this one."""
    record, share = row.handin.record(step.id), row.shares[step.id]
    if not record.attempted:
        last = row.handin.record(before.id) if before else None
        reached = record.hinted or (last and (last.done or last.skipped))
        return "skipped" if record.skipped else "stopped" if reached else "not reached"
    if step.kind == "write":
        return "written"
    return "right" if share >= FULL else "partly" if share else "wrong"


class _Question:
    """One step, as a class answered it."""

    def __init__(self, book: Gradebook, step: Step) -> None:
        self.book, self.step = book, step
        place = book.lesson.steps.index(step)
        before = book.lesson.steps[place - 1] if place else None
        self.outcomes = {row: _outcome(step, before, row) for row in book.rows}
        self.common = None if step.personal else Stage(step, book.lesson.files)

    def words(self, text: str, revealed: bool = False) -> str:
        """A personal step keeps its {names}, as each student saw other numbers there."""
        if stage := self.common:
            with suppress(InputError):
                text = fill(text, stage.scope(stage.revealed if revealed else stage.start, silent))
        return " ".join(text.split())

    def _option(self, name: str) -> str:
        place = self.step.option_ids.index(name)
        return f"option {place + 1}: {self.words(self.step.options[place].text)}"

    def draws(self) -> list[tuple[str, int]]:
        """The commonest wrong first answers. A number that only one student typed drew nobody."""
        missed = (row for row, outcome in self.outcomes.items() if outcome in ("partly", "wrong"))
        tally = Counter(fault for row in missed for fault in self._faults(row))
        shared = [(f, n) for f, n in tally.most_common() if n > 1 or not f.startswith("typed")]
        return shared[:_MOST_DRAWS]

    def _faults(self, row: Row) -> list[str]:
        step, record = self.step, row.handin.record(self.step.id)
        if step.kind == "challenge" or not record.answers:
            return []
        given = record.answers[0]
        if step.options and not step.select_all:
            known = given in step.option_ids
            return [f"chose {self._option(given)}" if known else "chose an option now removed"]
        if step.id in row.unjudged:
            return ["gave an answer that cannot be judged"]
        stage = self.common or self.book.marker.stage(step, row.handin.student, record)
        if step.select_all:
            ticked, right = chosen_ids(step, given), stage.right_options(silent)
            return [
                f"{'ticked' if name in ticked else 'left out'} {self._option(name)}"
                for name in step.option_ids
                if (name in ticked) != (name in right)
            ]
        with suppress(InputError):  # a slip may have no value on this student's seed
            told, scope = why(stage, given, silent), stage.scope(stage.revealed, silent)
            for slip in (slip for slip in step.slips if fill(slip.why, scope) == told):
                return [f"made the slip {slip.answer}: {self.words(slip.why, revealed=True)}"]
        numbers = typed_numbers(given)
        if step.personal or not numbers:
            return []
        return [f"typed {numbers.pop():.6g}" if len(numbers) == 1 else f"typed {given.strip()}"]


def analysis(book: Gradebook, width: int, theme: Theme, tick: Tick) -> Iterator[str]:
    """Lines of at most `width` columns."""
    steps = book.marker.steps
    heads = "".join(f"  {outcome}" for outcome in _OUTCOMES)
    room = max(min(width - len(heads), _NAME_WIDTH), 0)

    def say(text: str, indent: int = 0, height: int = 2) -> Iterator[str]:
        lines = at_most(wrapped(text, width - indent, theme), height, width - indent, theme)
        return (" " * indent + plain([line]) for line in lines)

    def across(name: str, cells: str) -> Iterator[str]:
        if len(name) > room:
            yield from say(name)
        yield (name if len(name) <= room else "").ljust(room) + cells

    yield from say(f"{book.lesson.title}: {counted(len(book.rows), 'hand-in')}")
    yield from say(_KEY, height=6)
    for chapter in book.lesson.chapters:
        asked = [step for step in chapter.steps if step.kind != "explain"]
        if asked:
            yield ""
            yield from say(chapter.title)
            yield " " * room + heads
        for step in asked:
            tick(steps.index(step), len(steps))
            question = _Question(book, step)
            tally = Counter(question.outcomes.values())
            unmarked = _OUTCOMES[:3] if step.kind == "write" else ()
            cells = (f"{'-' if o in unmarked else tally[o]:>{len(o) + 2}}" for o in _OUTCOMES)
            yield from across(step.id, "".join(cells))
            yield from say(question.words(step.text), 2, height=1)
            draws = [("wrote an answer, for you to mark", tally["written"])] * bool(unmarked)
            for fault, count in draws or question.draws():
                first, *rest = say(fault, 8)
                yield from [f"{count:>7} {first.lstrip()}", *rest]
