"""A lesson may speak of "the red curve" or "the chart on the right". This says which that is."""

import re
from collections.abc import Iterator

from regtui.plain.names import listed
from regtui.scene import Bars, Chart, Role, Scene, Tiles, View

_YELLOW, _PURPLE = (Role.TRAIN_B, Role.THIRD), (Role.TEST, Role.FIRST, Role.MISS)
_COLOURS = {
    **{"blue": (Role.TRAIN,), "red": (Role.VALIDATION, Role.BAD), "cyan": (Role.SECOND,)},
    **{"green": (Role.TRUTH, Role.GOOD), "white": (Role.MODEL,), "black": (Role.MODEL,)},
    **dict.fromkeys(("yellow", "orange", "brown"), _YELLOW),
    **dict.fromkeys(("magenta", "purple", "pink"), _PURPLE),
    **dict.fromkeys(("grey", "gray", "faint"), (Role.RIVAL, Role.FAINT)),
}
"""As the app's stylesheet has them, under the names that terminals' palettes suggest."""
_COLOURED = re.compile(
    rf"\b({'|'.join(_COLOURS)})(?= (?:curve|line|point|dot|mark|bar|cross|one)e?s?\b)"
)
_SIDED = re.compile(r"\b(on|at) the (left|right)\b(?! [a-z])|\b(left|right)(-hand)? chart")


def _names(view: View) -> list[tuple[str, Role]]:
    match view:
        case Chart():
            return [(series.label, series.role) for series in view.series]
        case Tiles():
            return [*view.legend]
        case Bars():
            rows = (zip(view.columns or [label], bars, strict=False) for label, bars in view.rows)
            return [(name, bar.role) for row in rows for name, bar in row]
    return []


def looks(text: str, scene: Scene) -> Iterator[str]:
    for colour in dict.fromkeys(_COLOURED.findall(text.lower())):
        named = (pair for view in scene.views for pair in _names(view))
        if names := dict.fromkeys(n for n, role in named if n and role in _COLOURS[colour]):
            yield f"On screen, {colour} is {listed(names, 'and')}."
    if len(scene.views) > 1 and _SIDED.search(text.lower()):
        yield "On screen, view 1 is on the left and view 2 on the right."
