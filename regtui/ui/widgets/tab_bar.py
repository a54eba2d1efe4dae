"""The tab bar. It scrolls to keep the open tab in sight, and shows where there are more."""

from functools import partial

from regtui.concepts.tabs import TABS
from regtui.render.lines import ACCENT, SELECTED, Line, fitted, width_of
from regtui.scene import Role
from regtui.ui.explorer import Explorer
from regtui.ui.widgets.lines import ExplorerLines, Target


class TabBar(ExplorerLines):
    def __init__(self, tab: str, explorer: Explorer) -> None:
        super().__init__(explorer)
        self.tab = tab

    def draw(self, width: int, height: int) -> list[Line]:
        names, theme = list(TABS), self.explorer.theme
        sizes = [len(title) + 2 for title in TABS.values()]
        here = names.index(self.tab) if self.tab else 0
        first, end = 0, len(names)
        while first < here and sum(sizes[first : here + 2]) > width - 2:
            first += 1
        while end > here + 1 and sum(sizes[first:end]) > width - 2:
            end -= 1

        before, after = map(theme.drawing, "‹›")
        line: Line = [(before if first else " ", ACCENT)]
        for name, size in zip(names[first:end], sizes[first:end], strict=True):
            self._leads_to(name, width_of(line), size)
            line.append((f" {TABS[name]} ", SELECTED if name == self.tab else Role.FAINT))
        if first:
            self._leads_to(names[first - 1], 0, 1)
        if end < len(names):
            self._leads_to(names[end], width - 1, 1)
        return [[*fitted(line, width - 1, theme), (after if end < len(names) else " ", ACCENT)]]

    def _leads_to(self, tab: str, start: int, size: int) -> None:
        go = partial(self.explorer.go_to_tab, tab)
        self.targets.append(Target(0, range(start, start + size), go))
