"""Which characters a terminal can show, and any text made safe and showable on it."""

import unicodedata
from enum import Enum

from regtui.scene import Role

_MARKERS = {
    Role.TRAIN: "o",
    Role.TRAIN_B: "●",
    Role.VALIDATION: "x",
    Role.TEST: "+",
    Role.TRUTH: "·",
    Role.MODEL: "*",
    Role.RIVAL: ":",
    Role.FIRST: "#",
    Role.SECOND: "=",
    Role.THIRD: "~",
    Role.GOOD: "^",
    Role.BAD: "!",
    Role.PLAIN: "%",
    Role.FAINT: ".",
}

# One character for another, so that a drawing keeps its shape.
_FRAME = dict(zip("─│┤└┬█▌▐░▒▓↑↓←→", "-|++-###:+%^v<>", strict=True))
_DRAWING = dict(zip("●▏▕‹›·", "@||<>-", strict=True))
_WORDS = {
    **{"λ": "lambda", "π": "pi", "Σ": "sum ", "√": "sqrt ", "½": "1/2", "²": "^2", "³": "^3"},
    **{"×": "x", "−": "-", "–": "-", "—": "-", "·": "*", "…": "...", "→": "->", "←": "<-"},
    **{"≥": ">=", "≤": "<=", "≈": "~", "±": "+/-", "‖": "||", "’": "'", "“": '"', "”": '"'},
}
_CONSOLE_DRAWING = str.maketrans(_DRAWING)
_ASCII_DRAWING = str.maketrans(_FRAME | _DRAWING)
_ASCII_TEXT = str.maketrans(_FRAME | _DRAWING | _WORDS)


class Theme(Enum):
    FULL = "full"
    CONSOLE = "console"
    """A Linux console: lines and blocks, but no braille or Greek."""
    ASCII = "ascii"

    def text(self, text: str) -> str:
        """Words for the screen. Control characters are spelt out, never obeyed."""
        if not text.isprintable():
            text = "".join(c if c.isprintable() else _spelt(c) for c in text)
        if text.isascii():
            return text
        if self is Theme.FULL:
            return unicodedata.normalize("NFC", text)
        text = text.translate(_ASCII_TEXT)
        if self is Theme.CONSOLE:
            return text
        letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
        return "".join(letters).encode("ascii", "replace").decode()

    def drawing(self, marks: str) -> str:
        """Marks for the screen, as many as were given."""
        if self is Theme.FULL:
            return marks
        return marks.translate(_ASCII_DRAWING if self is Theme.ASCII else _CONSOLE_DRAWING)

    def marker(self, role: Role) -> str:
        return self.drawing(_MARKERS[role])


def _spelt(character: str) -> str:
    return " " if character.isspace() else ascii(character)[1:-1]
