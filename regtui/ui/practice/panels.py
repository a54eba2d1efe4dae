"""The parts of the practice screen: the list, the task, the result and the two charts."""

from dataclasses import replace
from functools import partial

from regtui.practice.catalogue import Exercise
from regtui.practice.watch import Watch
from regtui.render.lines import (
    ACCENT,
    SELECTED,
    Line,
    at_least,
    at_most,
    cut,
    indented,
    padded,
    wrapped,
)
from regtui.render.panels import framed, panel_lines
from regtui.render.readout import verdict_lines
from regtui.render.theme import Theme
from regtui.scene import Prose, Role, Tone, Verdict, View
from regtui.ui.practice.editor import way_back
from regtui.ui.widgets.lines import Lines, Target

_RESULT_ROWS, _MOST_RESULT_ROWS = 3, 5


class Panel(Lines):
    def __init__(self, files: Watch, theme: Theme, id: str | None = None) -> None:
        super().__init__(id)
        self.files, self._theme = files, theme


class ExerciseList(Panel):
    FILLS = True

    def _row(self, exercise: Exercise) -> Line:
        files, theme = self.files, self._theme
        if files.is_solved(exercise):
            mark, role = "✓", Role.GOOD
        elif exercise in files.touched:
            mark, role = ("…", Role.FAINT) if files.awaits(exercise) else ("✗", Role.BAD)
        else:
            mark, role = " ", Role.PLAIN
        pointer, style = ("▸", SELECTED) if exercise is files.current else (" ", Role.PLAIN)
        return [
            (theme.drawing(pointer), ACCENT),
            (theme.drawing(mark + " "), role),
            (exercise.name, style),
        ]

    def draw(self, width: int, height: int) -> list[Line]:
        files, rows = self.files, max(height - 2, 0)
        every = files.exercises
        first = max(min(every.index(files.current) - rows // 2, len(every) - rows), 0)
        shown = every[first : first + rows]
        for row, exercise in enumerate(shown, 1):
            self.targets.append(
                Target(row, range(width), partial(setattr, files, "current", exercise))
            )
        title = f"{sum(map(files.is_solved, every))} of {len(every)} solved"
        return framed(
            title, padded(list(map(self._row, shown)), rows), width, self._theme, margin=0
        )


class TaskPanel(Panel):
    FILLS = True

    def draw(self, width: int, height: int) -> list[Line]:
        exercise, theme, rows = self.files.current, self._theme, max(height - 2, 0)
        body = at_most(wrapped(exercise.task, width - 4, theme), rows, width - 4, theme)
        path = theme.text(str(self.files.folder / exercise.file_name))
        foot: Line = [(path if len(path) <= width - 6 else exercise.file_name, ACCENT)]
        return framed(exercise.heading, padded(body, rows), width, theme, foot=([], foot))


class CheckResult(Panel):
    notice = ""

    def _verdict(self) -> Verdict:
        files, exercise = self.files, self.files.current
        outcome = files.outcomes.get(exercise)
        if exercise not in files.touched:
            start = "Press Enter to edit the file, or edit it in another window."
            return Verdict("new", f"To do: {start} Each save is checked. {way_back()}")
        if outcome is None or files.awaits(exercise):
            return Verdict("checking", "Checking: your file is running.")
        if outcome.solved:
            return Verdict("solved", f"Solved: {outcome.message}", Tone.GOOD)
        return Verdict("unsolved", f"Not yet: {outcome.message}", Tone.BAD)

    def draw(self, width: int, height: int) -> list[Line]:
        theme, verdict, inside = self._theme, self._verdict(), width - 2
        lines = verdict_lines(verdict, verdict.sentences, inside, theme)
        outcome = self.files.outcomes.get(self.files.current)
        if self.notice:
            lines = wrapped((self.notice, Role.FIRST), inside, theme)
        elif outcome and outcome.line and verdict.tone is Tone.BAD:
            number, code = outcome.line
            lines.append(
                cut([(f"line {number}  ", Role.BAD), (theme.text(code), Role.MODEL)], inside, theme)
            )
        elif verdict.tone is Tone.GOOD and self.files.next_unsolved() is None:
            last = "That is all of them. For a table of your own: regtui tune --table FILE"
            lines += wrapped((last, Role.GOOD), inside, theme)
        return indented(at_least(at_most(lines, _MOST_RESULT_ROWS, inside, theme), _RESULT_ROWS))


class Picture(Panel):
    """What the student's code did or, with the id `right`, what the solution does."""

    FILLS = True

    def _view(self) -> View:
        outcome = self.files.outcomes.get(self.files.current)
        lead = "Solution" if self.id == "right" else "Yours"
        if view := outcome and (outcome.right if self.id == "right" else outcome.yours):
            return replace(view, title=f"{lead}: {view.title}")
        if outcome is None:
            return Prose("waiting", lead, [("Drawing…", Role.FAINT)])
        if self.id == "right":
            return Prose("waiting", lead, [])
        if outcome.printed:
            return Prose("printed", "Your file printed", outcome.printed.splitlines()[:40])
        waiting = "What your code does will be drawn here, once it runs."
        return Prose("waiting", lead, [(waiting, Role.FAINT)])

    def draw(self, width: int, height: int) -> list[Line]:
        return panel_lines(self._view(), width, height, self._theme)
