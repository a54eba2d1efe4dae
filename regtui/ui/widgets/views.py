"""A scene's views, each in a titled panel."""

from collections.abc import Sequence
from dataclasses import replace

from textual import events
from textual.app import ComposeResult
from textual.containers import Container
from textual.geometry import Region

from regtui.concepts.board import Point
from regtui.render.lines import Line, padded
from regtui.render.panels import framed, panel_lines, place_at
from regtui.render.readout import full_result
from regtui.scene import Chart, Diagram, Images, Prose, Role, Scene, Series, View
from regtui.ui import grip
from regtui.ui.explorer import Explorer
from regtui.ui.widgets.lines import ExplorerLines

MOST_AT_ONCE = 4
_TWO_ROWS, _ROOM_FOR_AN_ASIDE = 29, 76


def views_on_show(explorer: Explorer) -> list[View | Scene]:
    """The views, less the marks of controls that are not in use. The scene stands for itself in
    full, as the last."""
    if explorer.unchosen:
        text = f"This tab needs a {explorer.unchosen} column. Press Enter to choose it."
        return [Prose("unchosen", "Your table", [text])]
    if explorer.preview:
        return [*explorer.preview]
    if (scene := explorer.scene) is None:
        title = "Cannot show this" if explorer.problem else "Not worked out yet"
        waiting = "The charts will appear here in a moment." * explorer.working
        return [Prose("problem", title, [explorer.problem or waiting])]
    selected = explorer.selected
    in_use = {"", selected.name if selected else ""}
    in_use |= {figure.about for figure in scene.figures if explorer.guide and figure.label}
    views: list[View | Scene] = [
        replace(view, series=[s for s in view.series if s.about in in_use])
        if isinstance(view, Chart)
        else view
        for view in scene.views
    ]
    if views and isinstance(views[0], Chart) and (hand := _in_hand(explorer)):
        views[0] = replace(views[0], series=[*views[0].series, hand])
    if explorer.zoom:
        return [[*views, scene][explorer.zoom - 1]]
    if scene.watch and _watching(explorer):
        by_name = {view.name: view for view in views if not isinstance(view, Scene)}
        return [by_name[name] for name in scene.watch]
    named = explorer.guide and explorer.guide.runner.step.views is not None
    return [view for view in views if named or not getattr(view, "on_request", False)]


def _watching(explorer: Explorer) -> bool:
    session, played = explorer.session, explorer.session.played
    moved = session.settings[played.name] != played.default
    return bool(explorer.film) or moved or explorer.selected == played


def _in_hand(explorer: Explorer) -> Series | None:
    if (found := grip.held(explorer)) is None:
        return None
    x, y, *label = found[0].points[found[1]]
    role = (Role.TRAIN_B if any(label) else Role.TRAIN) if found[0].classes else Role.FIRST
    return Series("held", role, [x], [y], "cursor")


class ViewPanel(ExplorerLines):
    FILLS = True

    def __init__(self, explorer: Explorer, id: str) -> None:
        super().__init__(explorer, id)
        self.view: View | Scene | None = None
        self._dragging = self._dragged = False

    def draw(self, width: int, height: int) -> list[Line]:
        explorer, theme = self.explorer, self.explorer.theme
        if self.view is None:
            return padded([], height)
        count = f"{explorer.zoom}/{explorer.view_count}" if explorer.zoom else ""
        if isinstance(self.view, Scene):
            body = full_result(self.view, width - 4, height - 2, theme)
            return framed("The result in full", padded(body, height - 2), width, theme, count)
        return panel_lines(self.view, width, height, theme, count)

    def _place_of(self, event: events.MouseEvent) -> Point | None:
        """Where the mouse is on the chart of a sandbox's points."""
        view, explorer = self.view, self.explorer
        if not (isinstance(view, Chart) and view.name == "model" and grip.board_of(explorer)):
            return None
        return place_at(view, self.size, (event.x, event.y), explorer.theme)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button and self._dragging and (place := self._place_of(event)):
            self._dragged |= grip.move(self.explorer, place, joined=self._dragged)

    def on_mouse_up(self) -> None:
        self._dragging = False

    def on_mouse_down(self, event: events.MouseDown) -> None:
        explorer, name = self.explorer, getattr(self.view, "name", "")
        place, self._dragged = self._place_of(event), False
        self._dragging = bool(place and grip.press_at(explorer, place))
        if self._dragging:
            return
        names = [view.name for view in explorer.scene.views] if explorer.scene else []
        explorer.zoom = names.index(name) + 1 if name in names and not explorer.zoom else 0


def _widest(three: Sequence[View | Scene]) -> int:
    """Which of three views has a row to itself. A picture makes the best use of one."""
    return 0 if isinstance(three[0], Chart | Images) else 2


class Views(Container):
    def __init__(self, explorer: Explorer) -> None:
        super().__init__()
        self.explorer = explorer
        self.panels = [ViewPanel(explorer, f"view-{n + 1}") for n in range(MOST_AT_ONCE)]
        self.aside = ViewPanel(explorer, "aside")

    def compose(self) -> ComposeResult:
        yield from self.panels
        yield self.aside

    def rehearse_change(self, views: Sequence[View]) -> None:
        """Draw unseen those views that would replace the ones on show, so that their layers are
        ready."""
        sizes = {getattr(panel.view, "name", ""): panel.size for panel in self.panels}
        for view in views:
            if size := sizes.get(view.name):
                panel_lines(view, *size, self.explorer.theme)

    def rehearse_tab(self, views: Sequence[View]) -> None:
        """The same for another tab's views, at the sizes that the stylesheet will give them."""
        # This container is not drawn, so it has no size of its own.
        shown = [panel.region for panel in (self.aside, *self.panels) if panel.region]
        width, height = Region.from_union(shown or [Region()]).size
        tall = height >= _TWO_ROWS
        views = [v for v in views if not getattr(v, "on_request", False)][: 2 + 2 * tall]
        for place, view in enumerate(views):
            alone = tall and (len(views) == 2 or (len(views) == 3 and place == _widest(views)))
            panel_lines(view, width // (2 - alone), height // (1 + tall), self.explorer.theme)

    def show(self, shown: Sequence[View | Scene], at_once: int, resized: bool) -> None:
        """So many of these views and, if there is room, a network beside them."""
        small = next((v for v in shown if isinstance(v, Diagram) and len(shown) > 1), None)
        views = [view for view in shown if view is not small][:at_once]
        small = small if self.app.size.width >= _ROOM_FOR_AN_ASIDE else None
        layout = {f"-holds-{len(views)}"}
        if len(views) == 3:
            first = _widest(views) == 0 and not self.explorer.guide
            layout.add("-wide-first" if first else "-wide-last")
        resized |= self.aside.display != (small is not None)
        resized |= layout != self.classes
        if resized:
            self.set_classes(layout)
        filled = [small, *views, *[None] * MOST_AT_ONCE]
        for panel, view in zip([self.aside, *self.panels], filled, strict=False):
            panel.view, panel.display = view, view is not None
            panel.forget() if resized else panel.redraw()
