"""Dialogs. One covers the pane, and takes every key until it closes."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rich.cells import cell_len

from regtui.render.lines import KEY, SELECTED, TITLE, Line, cut, fitted, wrapped
from regtui.render.theme import Theme
from regtui.scene import Role

Hint = tuple[str, str]
"""A key, and what it does now."""

_WIDEST_PAGE = 100
_FAR = 1_000_000
_NOTE_ROWS = 3


class Dialog(ABC):
    closed = False
    takes_text = False
    """If so, `q` is a letter here and does not quit."""

    @abstractmethod
    def press(self, key: str) -> None: ...

    @abstractmethod
    def lines(self, width: int, height: int, theme: Theme) -> list[Line]: ...

    @abstractmethod
    def hints(self) -> list[Hint]: ...

    def close(self) -> None:
        self.closed = True


def _movement(key: str, page: int) -> int:
    moves = {"up": -1, "down": 1, "pageup": -page, "pagedown": page, "home": -_FAR, "end": _FAR}
    return moves.get(key, 0)


def progress_bar(label: str, share: float, width: int, theme: Theme) -> Line:
    cells = max(min(30, width - len(label) - 8), 4)
    filled = round(share * cells)
    bar = "█" * filled + "░" * (cells - filled)
    return [(f"{theme.text(label)} ", TITLE), (f"{theme.drawing(bar)} {share:4.0%}", Role.PLAIN)]


class Reader(Dialog):
    """A page of text that scrolls. The key that opened it also closes it."""

    def __init__(self, opener: str, page: Callable[[int, Theme], list[Line]]) -> None:
        self._opener, self._page = opener, page
        self._laid_out: tuple[int, list[Line]] = (0, [])
        self._top, self._height = 0, 1

    def press(self, key: str) -> None:
        if key in ("escape", "enter", self._opener):
            self.close()
        key = {" ": "pagedown", "right": "pagedown", "left": "pageup"}.get(key, key)
        last = max(len(self._laid_out[1]) - self._height, 0)
        self._top = min(max(self._top + _movement(key, self._height - 1), 0), last)

    def lay_out_again(self) -> None:
        self._laid_out = 0, self._laid_out[1]

    def lines(self, width: int, height: int, theme: Theme) -> list[Line]:
        if self._laid_out[0] != width:
            self._laid_out = width, self._page(min(width, _WIDEST_PAGE), theme)
        page, self._height = self._laid_out[1], height
        self._top = min(self._top, max(len(page) - height, 0))
        return page[self._top : self._top + height]

    def hints(self) -> list[Hint]:
        below = len(self._laid_out[1]) - self._top - self._height
        more = f"scroll ({below} more)" if below > 0 else "scroll"
        scrolling = [("arrows", more)] if below > 0 or self._top > 0 else []
        return [("Enter", "close"), *scrolling]


@dataclass(frozen=True)
class Item:
    label: str
    choose: Callable[[], None]
    key: str = ""
    detail: str = ""
    note: str = ""
    """Shown in full under the list, while the item is selected."""


_CLOSE = Item("Close this list", lambda: None)


class Menu(Dialog):
    """A list to choose from. Typing either presses an item's key or narrows the list."""

    def __init__(
        self,
        title: str,
        items: Sequence[Item],
        about: Sequence[str] = (),
        *,
        searchable: bool = False,
        start: int = 0,
    ) -> None:
        self._title, self._items, self._about = title, items, about
        self.takes_text = searchable
        self._typed, self._cursor = "", start

    def _matching(self) -> list[Item]:
        typed = self._typed.casefold()
        return [*(item for item in self._items if typed in item.label.casefold()), _CLOSE]

    def press(self, key: str) -> None:
        items = self._matching()
        keyed = next((item for item in items if item.key == key), None)
        if key == "escape":
            self.close()
        elif chosen := items[self._cursor] if key == "enter" else keyed:
            self.close()
            chosen.choose()
        elif self.takes_text and (key == "backspace" or len(key) == 1):
            self._typed = self._typed[:-1] if key == "backspace" else self._typed + key
            self._cursor = 0
        elif key in ("up", "down"):
            self._cursor = (self._cursor + _movement(key, 1)) % len(items)
        else:
            self._cursor = min(max(self._cursor + _movement(key, 10), 0), len(items) - 1)

    def lines(self, width: int, height: int, theme: Theme) -> list[Line]:
        title = self._title + (f"  (names with: {self._typed})" if self._typed else "")
        head = wrapped((title, Role.MODEL), width, theme)
        head += [line for text in self._about for line in wrapped(text, width, theme)]
        head = [*head[: height // 2], []]
        items = self._matching()
        note = wrapped(items[self._cursor].note, width, theme)
        under = _NOTE_ROWS if any(item.note for item in items) else 0
        room = max(height - len(head) - under, 1)
        top = self._cursor // room * room
        keys = 2 if any(item.key for item in items) else 0
        widest = max(cell_len(theme.text(item.label)) for item in items)
        labels = min(widest + 1, width - keys - 3)
        rows: list[Line] = []
        for place, item in enumerate(items[top : top + room], top):
            here = place == self._cursor
            label = [(theme.text(item.label), SELECTED if here else Role.PLAIN)]
            row = [("> " if here else "  ", TITLE), (item.key.ljust(keys), KEY)]
            row += [*fitted(label, labels, theme), (" " + theme.text(item.detail), Role.FAINT)]
            rows.append(cut(row, width, theme))
        return [*head, *rows, [], *note]

    def hints(self) -> list[Hint]:
        typing = [("type", "to narrow the list")] if self.takes_text else []
        return [("Up/Down", "select"), ("Enter", "choose"), *typing, ("Esc", "close")]
