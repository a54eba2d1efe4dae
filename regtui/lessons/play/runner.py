"""A learner's way through a lesson: the route, their place on it, and moving along it."""

from regtui.engine.progress import Tick, silent
from regtui.lessons.format.lesson import Chapter, Lesson, load_lesson
from regtui.lessons.format.schema import Step
from regtui.lessons.play.personal import other_names, student_name
from regtui.lessons.play.progress import Progress, Store
from regtui.lessons.play.recorder import Recorder


class Runner(Recorder):
    def __init__(
        self, lesson: Lesson, student: str, tick: Tick = silent, store: Store | None = None
    ) -> None:
        super().__init__(lesson, student, tick, store or Store(lesson, student))
        steps, progress = lesson.steps, self.store.progress
        self.store.notices += filter(None, [self.store.news])
        begun = progress.at or progress.has_answers
        if not begun and (meant := other_names(lesson, student, only_alike=True)):
            self.store.notices.append(f"{student} has no saved answers here. {meant}")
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
    def chapter(self) -> Chapter | None:
        """The chapter that the learner has left the core route to take whole."""
        chosen = (c for c in self.lesson.chapters if c.id == self.store.progress.chapter)
        return next(chosen, None) if self.core_only else None

    @property
    def route(self) -> list[Step]:
        if chapter := self.chapter:
            return chapter.steps
        core_only = self.core_only
        return [step for step in self.lesson.steps if step.core or not core_only]

    @property
    def route_name(self) -> str:
        return "Chapter" if self.chapter else "Walkthrough" if self.lesson.built_in else "Lab"

    @property
    def title(self) -> str:
        """What the heading starts with."""
        return self.route_name if self.lesson.built_in else self.lesson.title

    @property
    def heading(self) -> str:
        """The title, the step's place and, in a lab, its points."""
        place, points = "{}/{}".format(*self.place), self.step.points
        if self.lesson.built_in:
            chapter = f" {self.lesson.number_of(self.step)[0]}, step" if self.chapter else ""
            return f"{self.title}{chapter} {place}"
        worth = "" if self.step.kind == "explain" else f", {points:g} point{'s' * (points != 1)}"
        return f"{self.title}, step {place}{worth}"

    @property
    def place(self) -> tuple[int, int]:
        """N and M of "step N of M"."""
        route = self.route
        return max(len(route) - len(self._along(1)), 1), len(route)

    def _along(self, direction: int) -> list[Step]:
        """The route's steps after this one, or before it, nearest first."""
        steps, on_route = self.lesson.steps[::direction], {step.id for step in self.route}
        here = next(place for place, step in enumerate(steps) if step is self.step)
        return [step for step in steps[here + 1 :] if step.id in on_route]

    def go_to(self, step: Step) -> None:
        """Open a step. One that is off the route makes its chapter the route."""
        home = self.lesson.chapter_of(step)
        self._go(step, home.id if home is self.chapter or not step.core else "")

    def take_chapter(self, chapter: Chapter) -> None:
        self._go(self._first_undone(chapter.steps), chapter.id)

    def _first_undone(self, steps: list[Step]) -> Step:
        return next((step for step in steps if not self.record_of(step).done), steps[0])

    def _go(self, step: Step, chapter: str) -> None:
        def move(progress: Progress) -> None:
            progress.at, progress.chapter, progress.finished = step.id, chapter, False

        self.keep_position()
        self.store.update(move)
        self._enter(step)

    def next(self) -> bool:
        """Move on, skipping the step if it is not done. Return False at the end of the route."""
        step, later = self.step, self._along(1)
        if self.chapter:  # what was done on the core route is not shown again
            later = [s for s in later if not (s.core and self.record_of(s).done)]

        finished = not later and not self.chapter

        def leave(progress: Progress) -> None:
            record = progress.record(step.id)
            record.done |= step.kind == "explain"
            record.skipped = not record.done
            progress.at, progress.finished = (later[0] if later else step).id, finished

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
        if core_only:
            self._go(self._first_undone([step for step in self.lesson.steps if step.core]), "")

    def restart(self) -> None:
        self.store.erase()
        self._enter(self.route[0])


def open_runner() -> Runner:
    """The built-in walkthrough, for whoever is logged in."""
    return Runner(load_lesson(), student_name(None))
