"""Console output as lines of plain text. Each state of a progress bar is a line of its own."""

import re
from collections.abc import Iterator

LONGEST = 10_000
"""Of a longer line, only the start and the end are read."""

BAR = re.compile(r"\[[\d:]++<[^\[\]]*+\]")
"""The end of a tqdm bar, as in [00:12<00:30, 9.1it/s, loss=0.5]."""

_STRETCH = re.compile(r"[^\r\n\x08]+")
ESCAPE = re.compile(r"\x1b\[[0-?]*+[ -/]*+[@-~]")
_CUT = "\0"


class PrintedLines:
    """Takes text in pieces, and gives each line once its end has come."""

    def __init__(self) -> None:
        self.number = 1
        """Of the line being written. Only line feeds count, as in an editor."""
        self._open = ""

    def feed(self, text: str) -> Iterator[str]:
        done = 0
        for stretch in _STRETCH.finditer(text):
            start, end = stretch.span()
            if start > done:
                yield from self._close(text.count("\n", done, start))
            self._open += stretch[0]
            if len(self._open) > LONGEST:
                self._open = self._open[: LONGEST // 2] + _CUT + self._open[-LONGEST // 2 :]
            done = end
        if done < len(text):
            yield from self._close(text.count("\n", done))

    def _close(self, feeds: int) -> Iterator[str]:
        yield from self.unfinished()
        self._open = ""
        self.number += feeds

    def unfinished(self) -> list[str]:
        """The line being written. What is printed right behind a bar is another line."""
        text = self._open
        if len(text) > LONGEST:
            start, _, end = text.partition(_CUT)
            text = f"{start.rpartition(' ')[0]} … {end.partition(' ')[2]}"
        if "\x1b" in text:
            text = ESCAPE.sub("", text)
        bar = "<" in text and BAR.search(text)
        parts = [text[: bar.end()], text[bar.end() :]] if bar else [text]
        return [part for part in parts if part.strip()]
