"""The menus of a lesson: its chapters, and where to go when a route or the exam ends."""

from collections.abc import Callable
from functools import partial

from regtui.lessons.format.lesson import Chapter
from regtui.lessons.format.schema import Step
from regtui.lessons.grading.handin import hand_in, report_command
from regtui.lessons.play.runner import Runner
from regtui.lessons.revise.exam import Exam
from regtui.practice.catalogue import exercises_of
from regtui.spelling import counted
from regtui.ui.explorer import Explorer
from regtui.ui.screens.dialog import Item
from regtui.ui.screens.menu import Menu

Run = Callable[[str], object]
"""Runs one of the screen's actions, by its name."""


def _tally(runner: Runner, steps: list[Step]) -> str:
    return f"{sum(runner.record_of(step).done for step in steps)}/{len(steps)} done"


def _taking(explorer: Explorer, chapter: Chapter) -> Callable[[], None]:
    return partial(explorer.in_walkthrough, lambda runner: runner.take_chapter(chapter))


def _route(explorer: Explorer, core_only: bool) -> Callable[[], None]:
    return partial(explorer.in_walkthrough, lambda runner: runner.choose_route(core_only))


def _revision(run: Run) -> list[Item]:
    return [
        Item("Sit the exam", partial(run, "exam"), "X"),
        Item("Read the one-page summary", partial(run, "summary"), "T"),
        Item("Look a word up", partial(run, "glossary"), "G"),
    ]


def _hand_in(explorer: Explorer, runner: Runner) -> Item:
    def write() -> None:
        runner.keep_position()
        explorer.notice = hand_in(runner.lesson, runner.student, runner.store.progress)

    return Item("Write my hand-in", write, "w")


def chapter_menu(explorer: Explorer, run: Run, show: Callable[[Menu], None]) -> Menu:
    runner, theme = explorer.walkthrough.runner, explorer.theme
    lesson, items = runner.lesson, []
    core = [step for step in lesson.steps if step.core]
    if 0 < len(core) < len(lesson.steps):
        items += [
            Item("Take the short core route", _route(explorer, True), "s", _tally(runner, core)),
            Item("Take every step", _route(explorer, False), "e", _tally(runner, lesson.steps)),
        ]
    here = len(items) + lesson.chapters.index(lesson.chapter_of(runner.step))
    for place, chapter in enumerate(lesson.chapters, 1):
        label, tally = f"{place:2} {chapter.title}", _tally(runner, chapter.steps)
        items.append(Item(label, _taking(explorer, chapter), "", tally, chapter.point))
    sure = [
        Item("No, keep my answers", lambda: None),
        Item("Yes, erase them", partial(explorer.in_walkthrough, Runner.restart)),
    ]
    ask = partial(Menu, "Erase your answers and start again?", sure, theme)
    items += _revision(run) if lesson.built_in else [_hand_in(explorer, runner)]
    items.append(Item("Restart from the beginning", lambda: show(ask()), "r"))
    return Menu(f"Chapters of {lesson.title}", items, theme, start=here)


def ending(explorer: Explorer, runner: Runner, run: Run) -> Menu:
    if isinstance(runner, Exam):
        return _exam_result(explorer, runner, run)
    lesson, asked = runner.lesson, [step for step in runner.route if step.kind != "explain"]
    weak = [s for s in asked if runner.record_of(s).missed or not runner.record_of(s).done]
    items = [*_ways_on(explorer, runner, run), Item("Explore freely", explorer.switch_walkthrough)]
    for chapter in lesson.chapters:
        if steps := [step for step in chapter.steps if step in weak]:
            go = partial(explorer.move, partial(runner.go_to, steps[0]))
            items.append(
                Item(f"Revisit {chapter.title} ({len(steps)} missed)", go, note=chapter.point)
            )
    judged = [step for step in asked if step.kind != "write"]
    about = [
        f"Of {counted(len(judged), 'question or goal', 'questions and goals')}, you got "
        f"{sum(step not in weak for step in judged)} without a slip."
    ] * bool(judged)
    if written := [step for step in asked if step.kind == "write"]:
        given = sum(step not in weak for step in written)
        answers = counted(len(written), "written answer")
        about.append(f"You gave {given} of {answers}, for your instructor to mark.")
    if not lesson.built_in:
        items.insert(0, _hand_in(explorer, runner))
        about.append("Press w to write your hand-in in this folder. Or quit, and run:")
        about.append(report_command(lesson, runner.student))
    elif runner.chapter:
        names = ", ".join(exercise.name for exercise in exercises_of(runner.chapter.id))
        about.append(f"For Python, quit and run “regtui practice work”. Take {names}.")
    else:
        about.append("To do it all in Python, quit and run: regtui practice work")
        about.append("For your own data: regtui leaks --table FILE, or regtui stop --log FILE.")
    done = "the core route" if runner.core_only else lesson.title
    done = f'"{runner.chapter.title}"' if runner.chapter else done
    return Menu(f"You have finished {done}", items, explorer.theme, about)


def _ways_on(explorer: Explorer, runner: Runner, run: Run) -> list[Item]:
    chapters, items = runner.lesson.chapters, []
    if runner.chapter:
        for later in chapters[chapters.index(runner.chapter) + 1 :][:1]:
            items.append(Item(f"Go on to: {later.title}", _taking(explorer, later)))
        if not all(runner.record_of(step).done for step in runner.lesson.steps if step.core):
            items.append(Item("Go back to the core route", _route(explorer, True), "s"))
    if runner.core_only:
        items.append(Item("Pick a chapter", partial(run, "chapters"), "c"))
    return items + (_revision(run) if runner.lesson.built_in else [])


def _exam_result(explorer: Explorer, exam: Exam, run: Run) -> Menu:
    chapters = {chapter.id: chapter for chapter in explorer.walkthrough.runner.lesson.chapters}
    beliefs, items = exam.misconceptions(), []
    for belief, home in beliefs:
        note = f'{chapters[home].point} Enter opens the chapter "{chapters[home].title}".'
        items.append(Item(f"False: {belief}", _taking(explorer, chapters[home]), note=note))
    items += [Item("")] * bool(items)
    items += [
        Item("Sit another, on new data", partial(run, "exam"), "X"),
        Item("Pick a chapter", partial(run, "chapters"), "c"),
        Item("Explore freely", explorer.switch_walkthrough),
    ]
    steps = exam.lesson.steps
    skipped = sum(not exam.record_of(step).done for step in steps)
    about = f"You got {len(steps) - skipped - len(beliefs)} of {len(steps)} right"
    about += f", and skipped {skipped}." if skipped else "."
    about += " Your misses point to these misconceptions:" * bool(beliefs)
    return Menu("You have finished the exam", items, explorer.theme, [about])
