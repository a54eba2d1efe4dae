"""The screen as cells, and the fewest bytes that bring the terminal up to date."""

from functools import lru_cache
from typing import TypeVar

from rich.cells import cell_len, get_character_cell_size
from rich.style import Style

Pen = tuple[str, str]
"""The codes of a cell's attributes, and of its colour."""

_PLAIN: Pen = ("", "")
_REVERSE = "7"
T = TypeVar("T")


@lru_cache(256)
def _pen(style: Style | None, colour: bool) -> Pen:
    if style is None:
        return _PLAIN
    flags = zip(("1", "2", _REVERSE), (style.bold, style.dim, style.reverse), strict=True)
    ink = style.color if colour else None
    code = "" if ink is None or ink.is_default else ";".join(ink.get_ansi_codes())
    return ";".join(flag for flag, on in flags if on), code


def _change(old: Pen, new: Pen) -> str:
    if new == _PLAIN:
        return "\x1b[m"
    if old[0] == new[0]:
        return f"\x1b[{new[1] or 39}m"
    codes = new if old == _PLAIN else ("0", *new)
    return "\x1b[" + ";".join(filter(None, codes)) + "m"


def _cells(text: str) -> list[str]:
    """One entry for each cell. A wide character is followed by an empty one."""
    if text.isascii() or (cell_len(text) == len(text) and max(text) <= "\u28ff"):
        return list(text)
    cells: list[str] = []
    for character in text:
        size = get_character_cell_size(character)
        if size == 0 and cells:
            cells[-1 if cells[-1] else -2] += character
        else:
            cells += [character, ""][:size]
    return cells


def _resized(rows: list[list[T]], width: int, height: int, blank: T) -> list[list[T]]:
    return [(row + [blank] * width)[:width] for row in (rows + [[]] * height)[:height]]


class CellDiff:
    def __init__(self, colour: bool) -> None:
        self._colour = colour
        self._marks: list[list[str]] = []
        self._pens: list[list[Pen]] = []
        self.reset(0, 0)

    def reset(self, width: int, height: int) -> None:
        """Take this size, and assume nothing about what the terminal now shows."""
        self._width = width
        self._marks = _resized(self._marks, width, height, " ")
        self._pens = _resized(self._pens, width, height, _PLAIN)
        self._shown = [([" "] * width, [_PLAIN] * width) for _ in range(height)]
        self._touched = set(range(height))
        self._opening, self._pen = "\x1b[m\x1b[2J", _PLAIN

    def put(self, x: int, y: int, text: str, style: Style | None) -> int:
        """Write text into the wanted screen, and return the column after it."""
        cells = _cells(text)
        if y < len(self._marks) and x < self._width:
            visible = cells[: self._width - x]
            pen = _pen(style, self._colour)
            pens = [pen] * len(visible)
            if pen != _PLAIN and " " in text and _REVERSE not in pen[0]:
                pens = [_PLAIN if cell == " " else pen for cell in visible]
            self._marks[y][x : x + len(visible)] = visible
            self._pens[y][x : x + len(visible)] = pens
            self._touched.add(y)
        return x + len(cells)

    def put_row(self, y: int, spans: list[tuple[str, Style]]) -> None:
        """Replace a whole row."""
        x = 0
        for text, style in spans:
            x = self.put(x, y, text, style)
        self.put(x, y, " " * (self._width - x), None)

    def changes(self) -> str:
        """What to send so that the terminal shows the wanted screen."""
        out, self._opening = [self._opening], ""
        for y in sorted(self._touched):
            row = self._marks[y], self._pens[y]
            if row != self._shown[y]:
                self._send_row(y, out)
                self._shown[y] = row[0].copy(), row[1].copy()
        self._touched.clear()
        return "".join(out)

    def _send_row(self, y: int, out: list[str]) -> None:
        marks, pens = self._marks[y], self._pens[y]
        old_marks, old_pens = self._shown[y]
        changed = [
            x for x in range(self._width) if marks[x] != old_marks[x] or pens[x] != old_pens[x]
        ]
        end = self._width
        while end and marks[end - 1] == " " and pens[end - 1] == _PLAIN:
            end -= 1
        cursor = None
        for x in changed:
            if not marks[x]:
                continue  # the second half of a wide character
            if cursor is None:
                out.append(f"\x1b[{y + 1};{x + 1}H" if x else f"\x1b[{y + 1}H")
            elif x > cursor:
                gap = "".join(marks[cursor:x])
                cheap = len(gap) < 4 and gap.isascii() and len(gap) == x - cursor
                same = cheap and all(self._can_draw(marks[i], pens[i]) for i in range(cursor, x))
                out.append(gap if same else f"\x1b[{x - cursor}C")
            if not self._can_draw(marks[x], pens[x]):
                out.append(_change(self._pen, pens[x]))
                self._pen = pens[x]
            if x >= end:
                out.append("\x1b[K")
                return
            out.append(marks[x])
            cursor = x + (2 if marks[x + 1 : x + 2] == [""] else 1)

    def _can_draw(self, mark: str, pen: Pen) -> bool:
        """A blank looks the same in any pen but a reversed one."""
        return pen == self._pen or (mark == " " and pen == _PLAIN and _REVERSE not in self._pen[0])
