"""Bytes from the terminal, turned into keys, pastes and mouse events.

Everything else is dropped: status reports, and bytes that are not UTF-8. A
sequence may arrive in pieces at any pace, and its last letter is never a command.
"""

import re

from textual import events
from textual.message import Message

from regtui.spelling import is_printable
from regtui.ui.internals import SEQUENCES, MouseReports, key_for

_ESCAPE = b"\x1b"
_PASTE_START, _PASTE_END = b"\x1b[200~", b"\x1b[201~"
_GIVE_UP_SECONDS, _PASTE_SECONDS = 2.0, 0.3
_LONGEST_PASTE = 16_000
"""In bytes: more than a written answer may hold, in any script."""
_GLANCE = 200

_UNFINISHED = re.compile(
    rb"\x1b(\[M.{0,2}|\[\[|(?!\[\d+\$)[\[O][0-?]*[ -/]*"
    rb"|[\]P]([\d>!+][^\x03\x07\x1b]{0,500}\x1b?)?)?\Z"
    rb"|([\xc2-\xf4]|[\xe0-\xf4][\x80-\xbf]|[\xf0-\xf4][\x80-\xbf]{2})\Z",
    re.DOTALL,
)
_TOKEN = re.compile(
    rb"\x1b\[M..."  # an old mouse report
    rb"|\x1b[\]P][\d>!+][^\x07\x1b]*(?:\x07|\x1b\\)"  # a reply from the terminal
    rb"|\x1b(?:\[\[.|\[\d+\$|[\[O][0-?]*[ -/]*[@-~]|\t)"  # a console's, rxvt's or anyone's key
    rb"|(?P<alt>\x1b[ -~])"
    rb"|[\xc2-\xf4][\x80-\xbf]*|.",
    re.DOTALL,
)
# Where a terminal does not bracket a paste, several words in one read are the sign of it.
# After a slash they are a search, typed ahead.
_PROSE = re.compile(rb"[^\x1b\x03/]*?[A-Za-z]{2}[^\x1b\x03 /]* [^\x1b\x03]*[A-Za-z]{2}[^\x1b\x03]*")
_HELD_WITH_AN_ARROW = re.compile(r"^(ctrl\+|shift\+)+(?=up|down|left|right|home|end)")
_NAMES = {"ctrl+j": "enter"}


class KeyReader:
    def __init__(self) -> None:
        self._held = b""
        self._pasted: bytes | None = None
        """The start of a paste that has not ended yet."""
        self._escape_sent = False
        self._last_read = self._last_pasted = 0.0
        self._mouse = MouseReports()

    def feed(self, data: bytes, now: float) -> list[Message]:
        """The events that these bytes complete. `now` is the time in seconds."""
        self._give_up_waiting(data, now)
        prose = len(data) > 8 and b" " in data and _PROSE.fullmatch(data[:_GLANCE])
        if prose and self._pasted is None:
            return [_paste(data)]
        found: list[Message] = []
        escape_sent, self._escape_sent = self._escape_sent, False
        data, self._held, place = self._held + data, b"", 0
        while place < len(data):
            if self._pasted is not None:
                end = data.find(_PASTE_END, place)
                last = max(len(data) - len(_PASTE_END), place) if end < 0 else end
                self._pasted = (self._pasted + data[place:last])[:_LONGEST_PASTE]
                if end < 0:
                    self._held = data[last:]
                    break
                found.append(_paste(self._pasted))
                self._pasted, place = None, end + len(_PASTE_END)
            elif _UNFINISHED.match(data, place):
                self._held = data[place:]
                break
            elif token := _TOKEN.match(data, place):
                if token[0] == _PASTE_START:
                    self._pasted, self._last_pasted = b"", now
                elif not (place == 0 and escape_sent and token[0] == _ESCAPE):
                    found += self._events(token)
                place = token.end()
        return found

    def _give_up_waiting(self, data: bytes, now: float) -> None:
        """Drop what is held, if these bytes are more likely a new key than the rest of it."""
        silence, self._last_read = now - self._last_read, now
        if self._pasted is not None:
            # The rest of a paste comes at once, or in large pieces.
            one_key = _TOKEN.fullmatch(data) and _PASTE_END not in self._held + data
            if not one_key and silence < _GIVE_UP_SECONDS:
                self._last_pasted = now
            elif data == b"\x03" or now - self._last_pasted > _PASTE_SECONDS:
                self._pasted, self._held = None, b""
        elif self._escape_sent and data[:1] not in b"[O":
            self._held, self._escape_sent = b"", False
        elif silence > _GIVE_UP_SECONDS:
            may_end_an_arrow = self._held[1:2] in b"[O" and re.match(rb"[\[O0-9;A-DFHZ~]", data)
            self._held = self._held if may_end_an_arrow else b""

    def _events(self, token: re.Match[bytes]) -> list[Message]:
        text = token[0].decode(errors="ignore")
        if token["alt"]:
            return [events.Key(f"alt+{text[1]}", None)]
        if text.startswith("\x1b[<"):
            return list(filter(None, [self._mouse.parse_mouse_code(text)]))
        if len(text) == 1 and is_printable(text):
            return [key_for(text)]
        keys = SEQUENCES.get(text)
        if isinstance(keys, str):  # the keypad
            return [key_for(keys)]
        names = (key.value for key in keys[-1:]) if isinstance(keys, tuple) else ()
        return [events.Key(_HELD_WITH_AN_ARROW.sub("", _NAMES.get(n, n)), None) for n in names]

    def pause(self) -> list[Message]:
        """After a short silence, a lone Escape counts as that key. It may still begin an arrow."""
        if not self.waiting:
            return []
        if self._held != _ESCAPE:  # no reply from the terminal followed
            letter, self._held = self._held[1:].decode(), b""
            return [events.Key(f"alt+{letter}", None)]
        self._escape_sent = True
        return [events.Key("escape", None)]

    @property
    def waiting(self) -> bool:
        lone = self._held in (_ESCAPE, b"\x1bP", b"\x1b]")
        return lone and not self._escape_sent and self._pasted is None


def _paste(data: bytes) -> events.Paste:
    text = data[:_LONGEST_PASTE].decode(errors="ignore")
    text = re.sub(r"[^\S\n]", " ", re.sub(r"\r\n?", "\n", text))
    return events.Paste("".join(c for c in text if is_printable(c) or c == "\n"))
