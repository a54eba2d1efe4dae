"""A folder of exercises under watch: which are solved, and which must be checked next."""

from pathlib import Path

from regtui.practice.catalogue import Exercise, exercises
from regtui.practice.folder import is_untouched
from regtui.practice.outcome import CheckOutcome


class Watch:
    def __init__(self, folder: Path) -> None:
        self.folder, self.exercises = folder, exercises()
        self.outcomes: dict[Exercise, CheckOutcome] = {}
        """The latest of each, which stays up while a newer save is checked."""
        self._stamps = {exercise: self._stamp(exercise) for exercise in self.exercises}
        self.touched = {e for e in self.exercises if not is_untouched(folder, e)}
        self._checked: set[Exercise] = set()
        self.current = max(self.touched, key=self._stamps.__getitem__, default=self.exercises[0])
        """At first, the one that the student saved last."""

    def _stamp(self, exercise: Exercise) -> tuple[int, ...]:
        try:
            status = (self.folder / exercise.file_name).stat()
        except OSError:
            return ()
        return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino

    def notice_saves(self) -> bool:
        """Whether any file has changed. If one alone has, it becomes the current one."""
        before, self._stamps = self._stamps, {e: self._stamp(e) for e in self.exercises}
        saved = [e for e in self.exercises if self._stamps[e] != before[e]]
        self._checked.difference_update(saved)
        self.touched.update(saved)
        self.touched.difference_update(e for e in saved if is_untouched(self.folder, e))
        if len(saved) == 1:
            self.current = saved[0]
        return bool(saved)

    def due(self) -> Exercise | None:
        """The next to check. A file that is as it began cannot be solved, so it can wait."""
        wanted = [self.current, *(e for e in self.exercises if e in self.touched)]
        return next((exercise for exercise in wanted if self.awaits(exercise)), None)

    def awaits(self, exercise: Exercise) -> bool:
        return exercise not in self._checked

    def record(self, exercise: Exercise, outcome: CheckOutcome) -> None:
        self.outcomes[exercise] = outcome
        self._checked.add(exercise)

    def is_solved(self, exercise: Exercise) -> bool:
        outcome = self.outcomes.get(exercise)
        return exercise in self.touched and outcome is not None and outcome.solved

    def move(self, places: int) -> None:
        place = self.exercises.index(self.current) + places
        self.current = self.exercises[place % len(self.exercises)]

    def next_unsolved(self) -> Exercise | None:
        after = self.exercises.index(self.current) + 1
        onward = self.exercises[after:] + self.exercises[:after]
        return next((exercise for exercise in onward if not self.is_solved(exercise)), None)
