"""Pictures of the real app, taken through a pseudo-terminal.

    python -m tests.screenshots            rewrite the README's picture
    python -m tests.screenshots FOLDER     every scenario and dialog, in several terminals

Needs the `bench` extra and the DejaVu Sans Mono font.
"""

import re
import sys
import tempfile
from pathlib import Path

import pyte
from PIL import Image, ImageDraw, ImageFont

from regtui.concepts.tabs import TABS, concept_named
from tests.terminal import ENTER, Terminal

WIDE, TALL = 9, 18
FONTS = {
    bold: ImageFont.truetype(f"DejaVuSansMono{'-Bold' * bold}.ttf", 15) for bold in (False, True)
}
DARK = {"paper": "#171717", "default": "#d8d8d8", "faint": "#828282", "brightblue": "#729fcf"}
DARK |= {"red": "#e05252", "green": "#4eb04e", "magenta": "#c678dd", "cyan": "#3fb5b8"}
LIGHT = {"paper": "#ffffff", "default": "#1a1a1a", "faint": "#8c8c8c", "brightblue": "#5c5cff"}
LIGHT |= {"red": "#cd0000", "green": "#008700", "magenta": "#cd00cd", "cyan": "#06989a"}
BRAILLE_DOTS = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)]


def picture(output, size, palette):
    """Draw what a terminal shows after receiving `output`."""
    screen = pyte.Screen(*size)
    # pyte knows nothing of faint text, so pass it off as italic.
    pyte.ByteStream(screen).feed(re.sub(rb"(\x1b\[(?:0;)?)2(?=(;\d+)*m)", rb"\g<1>3", output))
    image = Image.new("RGB", (size[0] * WIDE + 12, size[1] * TALL + 12), palette["paper"])
    draw = ImageDraw.Draw(image)
    for row in range(size[1]):
        for column, cell in screen.buffer[row].items():
            x, y = 6 + column * WIDE, 6 + row * TALL
            ink = palette["faint" if cell.italics else cell.fg]
            if cell.reverse:
                draw.rectangle([x, y, x + WIDE, y + TALL - 1], ink)
                ink = palette["paper"]
            if "\u2800" <= cell.data <= "\u28ff":
                for bit, (across, down) in enumerate(BRAILLE_DOTS):
                    if (ord(cell.data) - 0x2800) >> bit & 1:
                        left, top = x + 1 + 4.5 * across, y + 1 + 4.5 * down
                        draw.rectangle([left, top, left + 1.5, top + 1.5], ink)
            else:
                draw.text((x, y), cell.data, ink, FONTS[cell.bold])
    return image


def shoot(arguments, keys="", size=(80, 24), palette=DARK):
    with tempfile.TemporaryDirectory() as state:
        command = [sys.executable, "-m", "regtui", *arguments]
        with Terminal(command, size, {"REGTUI_STATE_DIR": state}) as terminal:
            terminal.wait_for("? help", 60)
            for key in ["", *keys]:
                terminal.send(key)
                terminal.settle(0.3)
                while re.search(r"x cancel|any key stop", terminal.text):
                    terminal.settle(0.3)
            return picture(terminal.output, size, palette)


def everything(folder):
    shots = {
        f"{tab}-{scenario.name}": ([tab, "--scenario", scenario.name], "")
        for tab in TABS
        for scenario in concept_named(tab).scenarios
        if not scenario.needs
    }
    dialogs = {"help": "?", "explain": "e", "luck": "m", "menu": ENTER, "chapters": "tc"}
    shots |= {f"dialog-{name}": (["fit"], keys) for name, keys in dialogs.items()}
    for name, (arguments, keys) in shots.items():
        shoot(arguments, keys).save(folder / f"{name}-80.png")
        shoot(arguments, keys, (160, 48), LIGHT).save(folder / f"{name}-160.png")
        shoot([*arguments, "--ascii"], keys, palette=LIGHT).save(folder / f"{name}-ascii.png")


if __name__ == "__main__":
    if sys.argv[1:]:
        Path(sys.argv[1]).mkdir(parents=True, exist_ok=True)
        everything(Path(sys.argv[1]))
    else:
        arguments = ["fit", "--scenario", "delivery", "--degree", "7"]
        shoot(arguments).save(Path(__file__).parent.parent / "docs" / "screenshot.png")
