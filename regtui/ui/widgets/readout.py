"""The readout: a few figures, a badge and one sentence. The side column has room for them all."""

from dataclasses import replace

from regtui.render.lines import TITLE, Line, at_most, indented, padded, wrapped
from regtui.render.page import figure_lines
from regtui.render.panels import framed
from regtui.render.readout import full_result, progress_bar, verdict_lines
from regtui.scene import Figure, Role, Scene
from regtui.ui.explorer import Explorer
from regtui.ui.widgets.lines import ExplorerLines

_MOST_FIGURES, _ROWS = 4, 3
_SEALED = Figure("", "sealed", "test", Role.FAINT)
_CANCELLED = "Cancelled: any charts are unfinished or out of date. Enter runs it again."


def _with_sealed_test(explorer: Explorer, scene: Scene) -> Scene:
    figures = [figure for figure in scene.figures if figure.label]
    scenario = explorer.session.scenario
    if scenario.test_set and scenario.test_figure not in scene.values:
        figures.insert(2, _SEALED)
    return replace(scene, figures=figures)


def _status(explorer: Explorer, width: int) -> list[Line]:
    """What stands in for the figures while there are none."""
    if explorer.working:
        return [progress_bar("Working", explorer.progress, width, explorer.theme)]
    cancelled = not explorer.problem and not explorer.unchosen and not explorer.stale
    return wrapped(_CANCELLED * cancelled, width, explorer.theme)


def _lesson_result(explorer: Explorer, width: int) -> list[Line]:
    """All that the step shows of the result, since its text may refer to any of it."""
    scene, theme = explorer.scene, explorer.theme
    if scene is None or not explorer.current:
        return _status(explorer, width)
    return [
        *figure_lines(scene.figures, width, theme),
        *verdict_lines(scene.verdict, scene.verdict.sentences, width, theme),
        *(line for note in scene.notes for line in wrapped((note, Role.FAINT), width, theme)),
    ]


class Readout(ExplorerLines):
    def draw(self, width: int, height: int) -> list[Line]:
        explorer, scene, theme = self.explorer, self.explorer.scene, self.explorer.theme
        width -= 1
        if explorer.guide:
            return indented(_lesson_result(explorer, width))
        if scene is None or not explorer.current:
            return indented(padded(_status(explorer, width), _ROWS))
        figures, selected = _with_sealed_test(explorer, scene).figures, explorer.selected
        asked = [figure for figure in figures if selected and figure.about == selected.name]
        others = [figure for figure in figures if figure not in asked]
        few = [*others[:2], *asked, *others[2:]][:_MOST_FIGURES]
        sentence = verdict_lines(scene.verdict, scene.verdict.sentences[:1], width, theme)
        lines = [*figure_lines(few, width, theme)[:1], *sentence]
        return indented(padded(at_most(lines, _ROWS, width, theme), _ROWS))


class StepResult(ExplorerLines):
    """In the side column: what a step shows of the result, if it shows any."""

    def draw(self, width: int, height: int) -> list[Line]:
        body = _lesson_result(self.explorer, width - 4) if self.explorer.guide else []
        return framed("Result", body, width, self.explorer.theme) if body else []


class ResultPanel(ExplorerLines):
    FILLS = True

    def draw(self, width: int, height: int) -> list[Line]:
        explorer, scene, theme = self.explorer, self.explorer.scene, self.explorer.theme
        if scene is None or not explorer.current:
            body = _status(explorer, width - 4)
        else:
            shown, session = _with_sealed_test(explorer, scene), explorer.session
            body = full_result(shown, width - 4, height - 3, theme)
            idea = wrapped(
                (session.concept.page_of(session.scenario)["idea"], Role.FAINT), width - 4, theme
            )
            if (room := height - 4 - len(idea)) > len(body):
                body = [*padded(body, room), [("The idea", TITLE)], *idea]
        return framed("Result", padded([[], *body], height - 2), width, theme)[:height]
