"""Bytes from the terminal, turned into keys.

Whatever is not a key is dropped: pasted text, mouse and status reports, bytes that are not
UTF-8. A sequence may arrive in pieces at any pace, and its last letter is never a command.
"""

import re

_ESCAPE = b"\x1b"
_PASTE_START, _PASTE_END = b"\x1b[200~", b"\x1b[201~"
_GIVE_UP_SECONDS = 2.0

_CONTROLS = {
    **{"\r": "enter", "\n": "enter", "\t": "tab", "\x7f": "backspace", "\x08": "backspace"},
    **{"\x03": "ctrl+c", "\x0c": "ctrl+l", "\x1a": "ctrl+z"},
}
_ENDINGS = {
    **{b"A": "up", b"B": "down", b"C": "right", b"D": "left", b"Z": "shift+tab"},
    **{b"H": "home", b"F": "end", b"1~": "home", b"4~": "end", b"5~": "pageup", b"6~": "pagedown"},
}
_UNFINISHED = re.compile(
    rb"\x1b(\[M.{0,2}|\[\[|[\[O][0-?]*[ -/]*|[\]P_][^\x03\x07\x1b]{0,500}\x1b?)?\Z"
    rb"|([\xc2-\xf4]|[\xe0-\xf4][\x80-\xbf]|[\xf0-\xf4][\x80-\xbf]{2})\Z",
    re.DOTALL,
)
_TOKEN = re.compile(
    rb"\x1b\[M...|\x1b\[\[."  # an old mouse report; a console's function key
    rb"|\x1b[\]P_][^\x07\x1b]*(?:\x07|\x1b\\)"  # a reply from the terminal
    rb"|\x1b[\[O](?:1;\d+)?(?P<ending>[0-?]*[ -/]*[@-~])"
    rb"|(?P<character>[\xc2-\xf4][\x80-\xbf]*|.)",
    re.DOTALL,
)
# Where a terminal does not bracket a paste, several words in one read are the sign of it.
_PROSE = re.compile(rb"[^\x1b\x03]*?[A-Za-z]{2}[^\x1b\x03 ]* [^\x1b\x03]*[A-Za-z]{2}[^\x1b\x03]*")


class KeyReader:
    def __init__(self) -> None:
        self._held = b""
        self._pasting = False
        self._escape_sent = False
        self._last_read = 0.0

    def feed(self, data: bytes, now: float) -> list[str]:
        """The keys that these bytes complete. `now` is the time in seconds."""
        if now - self._last_read > _GIVE_UP_SECONDS:
            self._pasting = False
            if not re.match(rb"[\[O0-9;A-DFHZ~]", data) or self._held[1:2] not in b"[O":
                self._held = b""
        self._last_read = now
        if not self._pasting and len(data) > 8 and b" " in data and _PROSE.fullmatch(data[:200]):
            return []
        keys: list[str] = []
        escape_sent = self._escape_sent and self._held == _ESCAPE
        data, self._held, self._escape_sent = self._held + data, b"", False
        place = 0
        while place < len(data):
            if self._pasting:
                end = data.find(_PASTE_END, place)
                if end < 0:
                    self._held = data[-len(_PASTE_END) :]
                    break
                self._pasting, place = False, end + len(_PASTE_END)
            elif _UNFINISHED.match(data, place):
                self._held = data[place:]
                break
            elif token := _TOKEN.match(data, place):
                self._pasting = token.group() == _PASTE_START
                key = _name(token)
                if key and not (key == "escape" and place == 0 and escape_sent):
                    keys.append(key)
                place = token.end()
        return keys

    def pause(self) -> list[str]:
        """After a short silence, a lone Escape counts as that key. It may still begin an arrow."""
        lone = self._held == _ESCAPE and not self._escape_sent and not self._pasting
        self._escape_sent |= lone
        return ["escape"] if lone else []

    @property
    def waiting(self) -> bool:
        return self._held == _ESCAPE


def _name(token: re.Match[bytes]) -> str:
    if token["ending"]:
        return _ENDINGS.get(token["ending"], "")
    if token["character"] == _ESCAPE:
        return "escape"
    character = (token["character"] or b"").decode(errors="ignore")
    return character if character.isprintable() else _CONTROLS.get(character, "")
