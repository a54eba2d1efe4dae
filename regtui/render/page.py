"""The parts of a tab's page: controls, views side by side, figures and verdict."""

from collections.abc import Mapping, Sequence

from regtui.controls import Control, Setting, show
from regtui.render.lines import KEY, SELECTED, TITLE, Line, beside, cut, flow, padded, wrap, wrapped
from regtui.render.theme import Theme
from regtui.render.views import view_lines
from regtui.scene import Chart, Figure, Images, Role, Scene, Tone, Verdict, View

_NARROWEST_VIEW, _SHORTEST_VIEW, _GAP = 30, 14, 2
_PRINTED_CHART = 17
_SYMBOLS = {"lambda": "λ"}


def control_label(control: Control) -> str:
    return _SYMBOLS.get(control.name, control.name)


def control_lines(
    controls: Sequence[Control],
    settings: Mapping[str, Setting],
    width: int,
    theme: Theme,
    selected: str = "",
    locked: Sequence[str] = (),
) -> list[Line]:
    """Each control with its key. The selected one stands between arrows, and no name shifts."""
    items: list[Line] = []
    for control in controls:
        text = theme.text(f"{control_label(control)} {show(settings[control.name])}")
        key = "" if control.key in ("", control.name) else control.key + " "
        if control.name == selected:
            left, right = map(theme.drawing, "‹›")
            item: Line = [(left + key + text + right, SELECTED)]
        elif control.name in locked:
            item = [(f" {key}{text} ", Role.FAINT)]
        else:
            item = [(" " + key, KEY), (text + " ", Role.PLAIN)]
        items.append(cut(item, width, theme))
    return flow(items, width, gap=0)


def views_at_once(width: int, height: int) -> int:
    if width < 2 * _NARROWEST_VIEW + _GAP:
        return 1
    return 4 if height >= 2 * _SHORTEST_VIEW + 1 else 2


def _column(views: Sequence[View], width: int, height: int, theme: Theme) -> list[Line]:
    """One view, or two with half the height each, whatever they hold: so neither ever moves."""
    each = (height + 1) // len(views)
    blocks = (padded(view_lines(view, width, each - 1, theme, grow=True), each) for view in views)
    return [line for block in blocks for line in block]


def views_lines(views: Sequence[View], width: int, height: int, theme: Theme) -> list[Line]:
    """As many of the views as fit, from the first, in exactly `height` lines."""
    views = views[: views_at_once(width, height)]
    columns = [column for column in (views[0::2], views[1::2]) if column]
    if len(views) == 3 and not isinstance(views[1], Chart) and isinstance(views[0], Chart | Images):
        columns = [views[:1], views[1:]]  # a picture makes the best use of a whole column
    each = _shared(width, len(columns))
    blocks = [_column(column, each, height, theme) for column in columns]
    return padded(beside(blocks, each, _GAP), height)


def _shared(width: int, columns: int) -> int:
    return (width + _GAP) // max(columns, 1) - _GAP


def figure_lines(figures: Sequence[Figure], width: int, theme: Theme) -> list[Line]:
    items: list[Line] = [
        [(theme.text(f.label) + " ", f.role), (theme.text(f.text), TITLE)]
        for f in figures
        if f.label
    ]
    return flow((cut(item, width, theme) for item in items), width, gap=3)


def verdict_lines(verdict: Verdict, width: int, theme: Theme) -> list[Line]:
    """The verdict, with its opening words stressed if a colon sets them off."""
    text = theme.text(verdict.text)
    lead, colon, rest = text.partition(": ")
    if not colon or len(lead) > 32:
        return wrap([(text, Role.PLAIN)], width)
    style = Role.GOOD if verdict.tone is Tone.GOOD else TITLE
    return wrap([(lead + ":", style), (" " + rest, Role.PLAIN)], width)


def printed_views(views: Sequence[View], width: int, theme: Theme) -> list[Line]:
    """Every view, whole: charts two abreast, and text at full width."""
    rows: list[list[View]] = []
    for view in views:
        pairs = isinstance(view, Chart) and views_at_once(width, 0) > 1
        if pairs and rows and len(rows[-1]) == 1 and isinstance(rows[-1][0], Chart):
            rows[-1].append(view)
        else:
            rows.append([view])
    lines: list[Line] = []
    for row in rows:
        pictured = isinstance(row[0], Chart | Images)
        height = max(_PRINTED_CHART, width // 6) + (4 if isinstance(row[0], Images) else 0)
        each = _shared(width, len(row))
        blocks = [view_lines(view, each, height if pictured else 2000, theme) for view in row]
        lines += [*beside(blocks, each, _GAP), []]
    return lines


def printed_scene(scene: Scene, width: int, theme: Theme) -> list[Line]:
    return [
        *printed_views(scene.views, width, theme),
        *figure_lines(scene.figures, width, theme),
        *verdict_lines(scene.verdict, width, theme),
        *(line for note in scene.notes for line in wrapped(note, width, theme)),
    ]
