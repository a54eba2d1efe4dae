"""A log that is text: console output, a table or JSON, whichever its start shows it to be."""

import codecs
import io
import json
import re
from dataclasses import replace
from pathlib import Path

from regtui.data.logs.console import ConsoleReader, is_console
from regtui.data.logs.interpret import runs_in
from regtui.data.logs.records import csv_records, json_records
from regtui.data.logs.run_log import RunLog
from regtui.data.logs.sources import catboost, events
from regtui.data.reading.source import InputFile, refuse_archive
from regtui.data.reading.text import MAX_BYTES, decode, if_large, is_json, unknown_encoding
from regtui.engine.progress import Tick
from regtui.errors import InputError

MAX_STREAMED = 2 * 2**30
"""For console output, of which only the numbers are kept."""
START = 2**16
"""The bytes by which a text is judged."""
_HOLE = bytes(4)
_NOT_READ = {
    b"SQLite format 3\0": "an SQLite database, such as MLflow's mlflow.db, which is not read; "
    "give an mlruns folder, the console output, or the metrics as CSV",
    b":W&B": "in the private format of Weights & Biases, which is not read; "
    "give the run's files/output.log, or export its history as CSV",
    b"\x89HDF": "an HDF5 file, such as a saved model; give the log that was written beside it",
    b"\x93NUMPY": "a NumPy array, not text; save the log as CSV",
    **dict.fromkeys(
        (b"\x80\x02", b"\x80\x03", b"\x80\x04", b"\x80\x05"),
        "a pickle, which could run code if it were opened; save the log as JSON or CSV",
    ),
}


class KeptText:
    """Text that is kept as it comes, to be parsed whole."""

    limit = MAX_BYTES

    def __init__(self, name: str, encoding: str | None = None) -> None:
        self.name, self._encoding = name, encoding
        self._kept = io.BytesIO()

    def feed(self, piece: bytes) -> None:
        if not self._kept.tell() and piece.startswith(_HOLE):
            piece = piece.lstrip(b"\0")  # the file was emptied under a program that wrote on
        self._kept.write(piece)

    @property
    def has_a_line(self) -> bool:
        return bool(self._raw(whole=False).strip())

    def text(self, whole: bool) -> tuple[str, list[str]]:
        """The text, and notes on it. Unless it is `whole`, an unfinished line is left out."""
        raw = self._raw(whole)
        holes = 0
        if _HOLE in raw and not self._encoding:
            raw, holes = re.subn(rb"(?m)^[^\n\0]*+\0{4,}(?=[\d{]|\Z)", b"", raw)
        text, spelling = decode(self.name, raw, self._encoding)
        lost = "The file has a hole of zero bytes, as a crash leaves; the lines there are lost."
        return text, [*spelling.notes, *[lost] * bool(holes)]

    def _raw(self, whole: bool) -> bytes:
        raw = self._kept.getvalue()
        if whole:
            return raw
        end = max(raw.rfind(b"\n"), raw.rfind(b"\r")) + 1
        return raw[: end + end % 2 * self._codec().startswith("utf-16")]

    def _codec(self) -> str:
        return self._encoding or json.detect_encoding(self._kept.getvalue()[:4])


class TextLog(KeptText):
    """The start is judged anew until there is enough of it. From then on, console output is
    passed on as it comes, and none of its text is kept."""

    def __init__(self, name: str, encoding: str | None) -> None:
        super().__init__(name, encoding)
        self._console: _Printed | None = None
        self._judged, self.limit = False, MAX_STREAMED
        self._is_named_json = Path(name).suffix.lower() == ".json"

    @property
    def is_streamed(self) -> bool:
        return self._console is not None

    def feed(self, piece: bytes) -> None:
        if self._console:
            self._console.feed(piece)
            return
        super().feed(piece)
        if not self._judged and self._kept.tell() >= START:
            self._judged, self._console = True, self._as_console()
            if self._console:
                self._kept = io.BytesIO()
            else:
                self.limit = MAX_BYTES

    def _as_console(self) -> "_Printed | None":
        raw = self._kept.getvalue()
        _refuse_other_formats(self.name, raw)
        try:
            start = raw[:START].decode(self._codec(), "replace").removeprefix("\ufeff")
        except (LookupError, ValueError):
            raise unknown_encoding(self._codec()) from None
        if self._is_named_json or not is_console(re.sub("\0+", "\n", start)):
            return None
        console = _Printed(self.name, self._codec())
        console.feed(raw)
        return console

    def runs(self, whole: bool, tick: Tick) -> tuple[str, list[RunLog]]:
        """Which of the three formats it is in, and the runs in it."""
        if console := self._console or (None if self._judged else self._as_console()):
            try:
                return "console", console.runs(whole)
            except InputError:
                if not self._console:
                    self.text(whole=True)  # which says so if the file is empty, or no text at all
                raise
        if not whole and self._kept.getvalue()[-8:].rstrip(b"\0 ").endswith((b"}", b"]")):
            whole = True  # JSON shows by itself whether it is finished
        text, notes = self.text(whole)
        tick = if_large(text, tick)
        if catboost.is_training_json(text):
            kind, runs = "JSON", catboost.json_runs(self.name, text)
        else:
            kind = "JSON" if is_json(text) or self._is_named_json else "table"
            records = (json_records if kind == "JSON" else csv_records)(self.name, text, tick)
            del text
            runs = runs_in(self.name, records)
        tick(100, 100)
        return kind, [replace(run, notes=(*run.notes, *notes)) for run in runs]


class _Printed:
    """Console output. A stray byte is no reason to refuse it, since only its numbers count."""

    def __init__(self, name: str, encoding: str) -> None:
        self._name, self._reader = name, ConsoleReader(name)
        self._decoder = codecs.getincrementaldecoder(encoding)("replace")
        self._unfinished = ""

    def feed(self, piece: bytes) -> None:
        try:
            text = self._unfinished + self._decoder.decode(piece)
        except UnicodeError:
            raise InputError(f"{self._name} is not text in the encoding that was named") from None
        if "\0" in text:
            text = re.sub("\0+", "\n", text)
        end = max(text.rfind("\n"), text.rfind("\r")) + 1
        if len(text) - end > START:
            end = len(text)
        self._reader.feed(text[:end])
        self._unfinished = text[end:]

    def runs(self, whole: bool) -> list[RunLog]:
        if whole:
            self._reader.feed(self._unfinished)
            self._unfinished = ""
        return runs_in(self._name, self._reader.records())


def _refuse_other_formats(name: str, raw: bytes) -> None:
    refuse_archive(name, raw)
    if (kind := InputFile(name, raw, gzipped=False).format) != "text":
        saved = ", or a zip archive such as a saved model" * raw.startswith(b"PK")
        raise InputError(f"{name} is a {kind} file{saved}, not text; save the log as CSV")
    if events.is_event_file(raw):
        raise InputError(f"{name} is a TensorBoard event file; give its path instead of a pipe")
    for signature, what in _NOT_READ.items():
        if raw.startswith(signature):
            raise InputError(f"{name} is {what}")
