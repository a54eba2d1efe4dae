"""What an instructor should know before trusting the marks. What many share is said once."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from regtui.engine.progress import silent
from regtui.errors import InputError
from regtui.lessons.format.expressions import evaluate
from regtui.lessons.grading.gradebook import Gradebook
from regtui.lessons.grading.marking import FULL, points_text
from regtui.lessons.grading.resubmissions import original_name
from regtui.lessons.grading.versions import changed_steps
from regtui.lessons.play.ticks import chosen_ids
from regtui.spelling import counted

_MOST_LISTED = 5


def some(names: Sequence[str]) -> str:
    """The first few, and how many more there are."""
    rest = len(names) - _MOST_LISTED
    return ", ".join(names[:_MOST_LISTED]) + f" and {rest:,} more" * (rest > 0)


def remarks(book: Gradebook) -> Iterator[str]:
    possible = points_text(book.possible)
    yield f"Marked {counted(len(book.rows), 'hand-in')}. The total is out of {possible}."
    yield from _mends(book)
    yield from _false_facts(book)
    yield from _left_out(book)
    yield from _unjudged(book)
    yield from _stand_ins(book)
    yield from _students(book)
    if book.passed_over:
        files = counted(len(book.passed_over), "other file")
        yield f"Passed over {files}: {some(book.passed_over)}."


def most_missed(book: Gradebook) -> Iterator[str]:
    """Skipping a step that carries no points is not a miss."""
    missed = {
        step.id: sum(
            row.shares[step.id] < FULL and bool(step.worth or row.handin.record(step.id).attempted)
            for row in book.rows
        )
        for step in book.marker.steps
        if step.kind != "write"
    }
    if worst := (+Counter(missed)).most_common(_MOST_LISTED):
        yield "Most often missed:"
        yield from (f"  {name}: {count} of {len(book.rows)}" for name, count in worst)


def waiting_answers(book: Gradebook, shown: bool) -> Iterator[str]:
    waiting = sum(bool(row.handin.record(s.id).answers) for row in book.rows for s in book.written)
    if waiting:
        yield (
            f"For you to mark: {counted(waiting, 'written answer')}, worth up to "
            f"{points_text(book.written_points)} more for each student. "
            + ("They are in the sheet." if shown else "--detail puts them in the sheet.")
        )


def _mends(book: Gradebook) -> Iterator[str]:
    lesson, handins = book.lesson, [row.handin for row in book.rows]
    steps = {step.id: step for step in lesson.steps}
    titles = Counter(h.lab.title for h in handins if h.lab and h.lab.title != lesson.title)
    for title, count in titles.items():
        yield f"Marked as this lab: {counted(count, 'hand-in')} with the title {title[:60]!r}."
    changes = [changed_steps(lesson, handin) for handin in handins]
    changed = Counter(name for names in changes for name in names or ())
    if changed:
        yield "These steps have changed since students saw them, and are marked as they now stand:"
    for name in filter(changed.get, steps):
        unnamed = any(option.id is None for option in steps[name].options)
        warning = "; its options lack ids, so they must be in their old order" * unnamed
        yield f"  {name}: {counted(changed[name], 'hand-in')}{warning}"
    if old := changes.count(None):
        yield (
            f"{lesson.path.name} has changed since {counted(old, 'hand-in')} from an older regtui, "
            "which did not note each step's version. The marks are for the lab as it now stands."
        )
    scored = [step.id for step in book.marker.steps]
    added = Counter(tuple(name for name in scored if name not in h.steps) for h in handins)
    for names, count in added.items():
        if names:
            lack = f"{counted(count, 'hand-in')} {'lacks' if count == 1 else 'lack'}"
            yield f"{lack} {counted(len(names), 'step')} added since, marked 0: {some(names)}."
    answered = (name for h in handins for name, record in h.steps.items() if record.attempted)
    if removed := [name[:60] for name in dict.fromkeys(answered) if name not in steps]:
        yield f"Answers to steps that have been removed earn nothing: {some(removed)}."


def _false_facts(book: Gradebook) -> Iterator[str]:
    """New `facts` choose the seeds of later students, but not of those who have answered."""
    asked = [s for s in book.marker.steps if s.personal and s.facts and s.kind != "challenge"]
    students = defaultdict[tuple[str, str], list[str]](list)
    for row in book.rows if asked else ():
        changed = changed_steps(book.lesson, row.handin) or ()
        for step in asked:
            if step.id in changed and (record := row.handin.record(step.id)).attempted:
                with suppress(InputError):  # _unjudged names a step that fails on this seed
                    stage = book.marker.stage(step, row.handin.student, record)
                    scope = stage.scope(stage.revealed, silent)
                    for fact in (fact for fact in step.facts if not evaluate(fact, scope)):
                        students[step.id, fact].append(row.student)
    for (name, fact), names in students.items():
        yield (
            f"In step {name!r}, the fact {fact!r} is false on the data of "
            f"{counted(len(names), 'student')}, whose marks may be wrong: {some(names)}. "
            "`facts` repair no mark; make `right` a condition, or `answer` an expression."
        )


def _left_out(book: Gradebook) -> Iterator[str]:
    """The ticks and tries that a step no longer takes, though the rest of its answer is marked."""
    for step in book.marker.steps:
        students = defaultdict[str, list[str]](list)
        for row in (row for row in book.rows if step.id not in row.unjudged):
            record = row.handin.record(step.id)
            ticked = (
                chosen_ids(step, record.answers[0]) if step.select_all and record.answers else []
            )
            for name in (name for name in ticked if name not in step.option_ids):
                why = f"there is no option {name[:40]!r}, so that tick is left out"
                students[why].append(row.student)
            if step.tries and record.tries != record.counted_tries(step.tries):
                why = f"it allows {counted(step.tries, 'try', 'tries')}, so later ones are left out"
                students[why].append(row.student)
        for why, names in students.items():
            yield f"In step {step.id!r}, {why} of the mark of {some(names)}."


def _stand_ins(book: Gradebook) -> Iterator[str]:
    """Whose mark comes from one file, when another of theirs could not be marked."""
    rows = {row.sender or original_name(row.path): row for row in book.rows}
    for path, sender in book.unread.items():
        if row := rows.get(sender or original_name(path)):
            older = f"For {row.student} this counts, though it may be older: {row.path}"
            yield f"{path} could not be used. {older}"


def _unjudged(book: Gradebook) -> Iterator[str]:
    """A mend can leave half of a class with an answer that its step no longer takes."""
    for step in book.marker.steps:
        rows = [row for row in book.rows if step.id in row.unjudged]
        said = f"step {step.id!r} cannot be judged, and is marked 0"
        if len(rows) <= _MOST_LISTED:
            yield from (f"{row.path}: {said}: {row.unjudged[step.id]}." for row in rows)
        else:
            reasons = list(dict.fromkeys(row.unjudged[step.id] for row in rows))
            yield f"In {len(rows):,} hand-ins, {said}: {some(reasons)}."


def _students(book: Gradebook) -> Iterator[str]:
    namesakes = defaultdict[str, list[str]](list)
    for row in book.rows:
        handin = row.handin
        namesakes[handin.student].append(str(row.sender or row.path))
        if row.earlier:
            yield f"{row.student} handed in more than once. This counts: {row.path}"
        for path, total in row.earlier.items():
            more = f", which would earn {points_text(total)}, not {points_text(row.total)}"
            yield f"  Set aside: {path}{more * (total > row.total)}"
        if handin.restarts > 0:
            yield f"{row.student} erased their answers {counted(handin.restarts, 'time')}."
        if handin.empty:
            yield f"{row.path} holds no answers. {row.student} may have worked under another name."
    for name, origins in namesakes.items():
        if origins[1:]:
            yield f"{len(origins)} hand-ins bear the name {name}. Each has a row: {some(origins)}."
