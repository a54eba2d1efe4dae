import random

import pyte
from rich.style import Style

from regtui.ui.cell_diff import CellDiff

STYLES = [Style.parse(s) for s in ("none", "red", "bold", "bold green", "reverse", "bright_blue")]


def test_changes_bring_a_terminal_to_the_wanted_screen():
    rng, cell_diff, screen = random.Random(0), CellDiff(colour=True), pyte.Screen(30, 4)
    stream = pyte.Stream(screen)
    stream.feed("\x1b[?7l")
    cell_diff.reset(30, 4)
    for _ in range(400):
        row, column, wanted = rng.randrange(4), 0, []
        while column < 29:
            text = rng.choice(["a", "  ", "b c", "⠒", "体", "       ", "e\u0301"])
            text, style = text if column < 22 else " ", rng.choice(STYLES)
            wanted.append((column, text, style))
            column = cell_diff.put(column, row, text, style)
        cell_diff.put(column, row, " ", None)
        stream.feed(cell_diff.changes())
        for column, text, style in wanted:
            cell = screen.buffer[row][column]
            assert cell.data == {"e\u0301": "é"}.get(text, text[0])
            assert cell.reverse == bool(style.reverse)
            if text[0] != " ":
                assert cell.bold == bool(style.bold)
                assert cell.fg == (style.color.name.replace("_", "") if style.color else "default")


def test_only_what_changed_is_sent():
    cell_diff = CellDiff(colour=True)
    cell_diff.reset(80, 24)
    cell_diff.put(0, 5, "degree 1 and much else", None)
    cell_diff.changes()
    cell_diff.put(0, 5, "degree 2 and much else", None)
    assert cell_diff.changes() == "\x1b[6;8H2"
    cell_diff.put(0, 5, "degree 2 and much else", None)
    assert cell_diff.changes() == ""
