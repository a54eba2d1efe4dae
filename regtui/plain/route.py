"""Moving through a lesson: steps, chapters, its end, the hand-in and the exam."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from regtui.errors import InputError
from regtui.lessons.format.schema import Step
from regtui.lessons.grading.handin import hand_in
from regtui.lessons.play.runner import Runner
from regtui.lessons.revise.exam import QUESTIONS, Exam
from regtui.plain.answering import not_yet
from regtui.plain.names import listed, meant, numbered
from regtui.plain.narrator import Narrator
from regtui.spelling import counted


def go_on(narrator: Narrator) -> None:
    (not_yet if narrator.step_is_open else skip)(narrator)


def skip(narrator: Narrator) -> None:
    runner = narrator.runner
    if runner.next():
        narrator.explorer.move()
        narrator.report()
    else:
        narrator.say(*ending(narrator))


def back(narrator: Narrator) -> None:
    if not narrator.runner.back():
        raise InputError("this is the first step")
    narrator.explorer.move()
    narrator.report()


def go_to(narrator: Narrator, typed: str) -> None:
    runner = narrator.runner
    step = runner.route[numbered(typed, len(runner.route), "a step")]
    narrator.explorer.move(partial(runner.go_to, step))
    narrator.report()


def _tally(runner: Runner, steps: list[Step]) -> str:
    return f"{sum(runner.record_of(step).done for step in steps)} of {len(steps)} done"


def chapters(narrator: Narrator, typed: str) -> None:
    """It asks for the number itself, or a bare number would answer the open question."""
    runner = narrator.explorer.walkthrough.runner
    lesson = runner.lesson
    if not typed:
        for place, chapter in enumerate(lesson.chapters, 1):
            here = ", you are here" * (chapter is lesson.chapter_of(runner.step))
            narrator.say(
                f"Chapter {place}: {chapter.title}, {_tally(runner, chapter.steps)}{here}."
            )
    while True:
        if not (typed := typed or narrator.voice.ask("A chapter's number, or Enter to stay:")):
            return
        try:
            place = numbered(
                typed.lower().removeprefix("chapter "), len(lesson.chapters), "a chapter"
            )
            break
        except InputError:
            narrator.say(f"The chapters are 1 to {len(lesson.chapters)}.")
            typed = ""
    narrator.explorer.in_walkthrough(lambda runner: runner.take_chapter(lesson.chapters[place]))
    narrator.report()


def choose_route(narrator: Narrator, typed: str) -> None:
    runner = narrator.explorer.walkthrough.runner
    steps = runner.lesson.steps
    if not 0 < len(core := [step for step in steps if step.core]) < len(steps):
        raise InputError("this lesson has only one route")
    if not typed:
        narrator.say(f"Type route core for the short route, {_tally(runner, core)}.")
        narrator.say(f"Type route all for every step, {_tally(runner, steps)}.")
        return
    core_only = meant(typed, ("core", "all"), "route") == "core"
    narrator.explorer.in_walkthrough(lambda runner: runner.choose_route(core_only))
    narrator.report()


def restart(narrator: Narrator) -> None:
    if narrator.voice.ask("Erase your answers and start again? Type yes or no:").lower() != "yes":
        narrator.say("Nothing was erased.")
        return
    narrator.explorer.in_walkthrough(Runner.restart)
    narrator.report_afresh()


def progress(narrator: Narrator) -> None:
    narrator.say(
        f"{narrator.runner.heading}.", _still_open(narrator.runner) or "Every step is done."
    )


def _still_open(runner: Runner) -> str:
    undone = [s.kind != "explain" and not runner.record_of(s).done for s in runner.route]
    places: list[str] = []
    for is_undone, run in groupby(range(1, len(undone) + 1), lambda place: undone[place - 1]):
        numbers = [*map(str, run)] * is_undone
        places += [f"{numbers[0]} to {numbers[-1]}"] if len(numbers) > 2 else numbers
    steps = f"step{'s' * (sum(undone) > 1)} {listed(places, 'and')}"
    return f"Still to do: {steps}. Type goto and a step's number." if places else ""


def ending(narrator: Narrator) -> Iterator[str]:
    runner = narrator.runner
    asked = [
        runner.record_of(step) for step in runner.route if step.kind not in ("explain", "write")
    ]
    clean = sum(record.done and not record.missed for record in asked)
    done = "the core route" if runner.core_only else runner.lesson.title
    yield f"You have finished {f'the chapter {runner.chapter.title}' if runner.chapter else done}."
    tasks = counted(len(asked), "question or goal", "questions and goals")
    yield f"Of {tasks}, you got {clean} without a slip." * bool(asked)
    yield _still_open(runner)
    if isinstance(runner, Exam):
        ids = [chapter.id for chapter in narrator.explorer.walkthrough.runner.lesson.chapters]
        for belief, home in runner.misconceptions():
            yield f"False: {belief} See chapter {ids.index(home) + 1}."
        yield "You can type exam for another, chapters, explore or quit."
    elif runner.lesson.built_in:
        way_back = "route core, " * bool(runner.chapter)
        yield f"You can type chapters, {way_back}exam, summary, explore or quit."
    else:
        yield "Type handin to write your hand-in in this folder."


def write_hand_in(narrator: Narrator) -> None:
    runner = narrator.explorer.walkthrough.runner
    runner.keep_position()
    narrator.voice.quote(hand_in(runner.lesson, runner.student, runner.store.progress))
    narrator.say(_still_open(runner))


def sit_exam(narrator: Narrator) -> None:
    explorer = narrator.explorer
    if not explorer.walkthrough_is_built_in:
        raise InputError("the exam goes with the walkthrough. Quit, and run regtui exam --plain")
    narrator.say(f"The exam is for practice. Each of its {QUESTIONS} questions takes one answer.")
    explorer.sit(Exam(explorer.walkthrough.runner, narrator.voice.patience()))
    narrator.report_afresh()


def switch(narrator: Narrator, to_lesson: bool | None = None) -> None:
    """Between the lesson and free exploration."""
    if to_lesson != bool(narrator.explorer.guide):
        narrator.explorer.switch_walkthrough()
    narrator.report_afresh()
