"""One frame of the pane: controls, views, figures, verdict, walkthrough and footer."""

import math
from collections.abc import Sequence

from regtui.render.lines import (
    KEY,
    SELECTED,
    Line,
    at_least,
    at_most,
    cut,
    fitted,
    flow,
    padded,
    wrapped,
)
from regtui.render.page import control_lines, figure_lines, verdict_lines, views_lines
from regtui.render.theme import Theme
from regtui.scene import Figure, Role, Scene
from regtui.ui.actions import footer_hints
from regtui.ui.dialogs import Hint, progress_bar
from regtui.ui.explorer import Explorer

SMALLEST = (40, 12)
_VERDICT_LENGTH, _FIGURES_LENGTH = 230, 140
_ROOMY, _LEAST_VIEW = 18, 6
_SEALED = Figure("", "sealed (o opens)", "test", Role.TEST)


def frame(explorer: Explorer, width: int, height: int) -> list[Line]:
    """Everything under the tab bar, in exactly `height` lines."""
    theme = explorer.theme
    if width < SMALLEST[0] or height + 1 < SMALLEST[1]:
        size = f"Too small: regtui needs {SMALLEST[0]}x{SMALLEST[1]}, and is best from 80x24."
        return padded(wrapped(size, max(width, 1), theme), height)
    width -= 1  # terminals disagree about the last column
    if dialog := explorer.dialog:
        body = dialog.lines(width, height - 1, theme)
        footer = _footer(dialog.hints(), [] if dialog.takes_text else [("q", "quit")], width)
    else:
        body = _page(explorer, width, height - 1)
        footer = _footer(footer_hints(explorer), [("?", "help"), ("q", "quit")], width)
    return [*(cut(line, width, theme) for line in padded(body, height - 1)), footer]


def _footer(hints: Sequence[Hint], always: Sequence[Hint], width: int) -> Line:
    """As many hints as fit in front of those that are always shown."""
    lines: list[Line] = []
    for count in range(len(hints), -1, -1):
        shown = [*hints[:count], *always]
        lines = flow(([(key, KEY), (" " + text, Role.PLAIN)] for key, text in shown), width)
        if len(lines) <= 1:
            break
    return lines[0] if lines else []


def _page(explorer: Explorer, width: int, height: int) -> list[Line]:
    scene = explorer.scene()  # first, since an answer that it judges brings a new session
    session, selected = explorer.session, explorer.selected
    theme, guide = explorer.theme, explorer.guide
    free = [control.name for control in explorer.adjustable]
    top = control_lines(
        session.controls,
        {**session.settings, **explorer.pointed},
        width,
        theme,
        selected.name if selected else "",
        [name for name in session.settings if name not in free],
    )
    top = explorer.steady(("controls", width), top)
    controls_end = len(top)
    if not guide and height >= _ROOMY:
        about = selected.help if selected else ""
        if explorer.pointed:
            about = "Press Enter to give this answer."
        top.append([(" " + theme.text(about), Role.FAINT)])

    panel = explorer.steady(("panel", width), guide.panel(width, theme)) if guide else []
    readout = _readout(explorer, scene, width, height) if scene else _status(explorer, width)
    if not guide and height >= _ROOMY:
        usual = math.ceil(_FIGURES_LENGTH / width) + math.ceil(_VERDICT_LENGTH / width)
        readout = at_least(readout, usual)
    readout = explorer.steady(("readout", width, height), readout)
    readout = at_most(readout, height - len(top) - len(panel), width, theme)

    spare = height - len(top) - len(panel)
    if explorer.zoom and spare - len(readout) < _LEAST_VIEW:
        readout = readout[:1]
    lines = [*top, *_views(explorer, width, spare - len(readout)), *readout, *panel]
    if len(panel) > height:
        lines = [_advice("Enlarge the window to read it all.", width, theme), *panel[1 - height :]]
    elif guide:
        lines = lines[-height:]

    notice = explorer.notice or (guide.notice if guide else "")
    for row, line in enumerate(wrapped(notice, width, theme), controls_end):
        lines[row : row + 1] = [[(text, SELECTED) for text, _ in fitted(line, width, theme)]]
    return lines


def _advice(text: str, width: int, theme: Theme) -> Line:
    return fitted([(text, Role.FIRST)], width, theme)


def _views(explorer: Explorer, width: int, height: int) -> list[Line]:
    views = explorer.last_scene.views if explorer.last_scene else []
    if explorer.zoom:
        views = views[explorer.zoom - 1 : explorer.zoom]
    if height >= _LEAST_VIEW:
        return views_lines(views, width, height, explorer.theme)
    remedy = "Enlarge the window" if explorer.zoom or explorer.guide else "Press v"
    advice = [_advice(f"{remedy} to see the chart.", width, explorer.theme)] if views else []
    return padded(advice, height)


def _readout(explorer: Explorer, scene: Scene, width: int, height: int) -> list[Line]:
    theme, session = explorer.theme, explorer.session
    figures = list(scene.figures)
    if not explorer.guide and session.scenario.test_set and "test_error" not in scene.values:
        figures.insert(2, _SEALED)
    figure_rows, verdict_rows, note_rows = (2, 4, 3) if height >= _ROOMY else (1, 2, 0)
    lines = figure_lines(figures, width, theme)[:figure_rows]
    if scene.verdict.text:
        verdict = verdict_lines(scene.verdict, width, theme)
        lines += at_most(verdict, verdict_rows, width, theme)
    return lines + _notes(scene, width, theme)[:note_rows]


def _notes(scene: Scene, width: int, theme: Theme) -> list[Line]:
    return [line for note in scene.notes for line in wrapped((note, Role.FIRST), width, theme)]


def _status(explorer: Explorer, width: int) -> list[Line]:
    """What stands in for the figures while there are none."""
    session, loader, theme = explorer.session, explorer.loader, explorer.theme
    if loader.progress is not None:
        return [progress_bar("Training", loader.progress, width, theme)]
    if role := session.scenario.unchosen(session.files):
        message = f"This tab needs a {role} column. Press Enter to choose it."
    elif loader.problem:
        message = f"Cannot show this: {loader.problem}"
    else:
        message = "Cancelled: any charts above are for the earlier settings. Enter runs it again."
    return wrapped((message, Role.MODEL), width, theme)
