"""One log, kept up with: its runs as they stood at the last look."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from regtui.data.logs.run_log import RunLog
from regtui.data.logs.sources import catboost, events, mlflow
from regtui.data.logs.sources.finding import Found
from regtui.data.logs.sources.likeness import are_equal, carries_on
from regtui.data.logs.sources.streams import AGAIN, GrowingFile, Pipe, Stream
from regtui.data.logs.sources.text import KeptText, TextLog
from regtui.data.reading.source import name_of
from regtui.data.reading.text import LARGE, too_large
from regtui.engine.progress import Tick, silent, stage
from regtui.errors import InputError


class FollowedLog(ABC):
    def __init__(self, found: Found, encoding: str | None) -> None:
        self.found, self._encoding = found, encoding
        self.name = found.title or name_of(found.place) or found.place.resolve().name
        self.format: str = found.kind
        self.runs: list[RunLog] = []
        """The last that could be read. A run that has not changed stays the same object."""
        self.fault = ""
        """Why the last look could not read it."""
        self.note = ""
        """What has happened to it since it was first read."""
        self.given_up = False
        self._unread = True

    def look(self, tick: Tick = silent) -> None:
        """Read what is new."""
        if self.given_up:
            return
        try:
            self._read(tick)
            if self._unread:
                self._unread = False
                self._take(self._interpreted(tick))
                self.fault = ""
        except InputError as fault:
            self.fault = str(fault)

    def held(self) -> list[tuple["FollowedLog", list[RunLog]]]:
        return [(self, self.runs)]

    def notes(self) -> list[str]:
        return [self.note] if self.note else []

    @abstractmethod
    def _read(self, tick: Tick) -> None:
        """Hand the new bytes to the readers."""

    @abstractmethod
    def _interpreted(self, tick: Tick) -> list[RunLog]:
        """The runs in all that the readers have been handed."""

    def _take(self, runs: list[RunLog]) -> None:
        old = {run.label: run for run in self.runs}
        self.runs = [
            old[run.label] if run.label in old and are_equal(old[run.label], run) else run
            for run in runs
        ]

    def _pieces(self, stream: Stream) -> Iterator[bytes]:
        was_open = stream.open
        for piece in stream.pieces() if was_open else ():
            self._unread = True
            yield piece
        self._unread |= was_open and not stream.open

    def _feed(self, reader: KeptText | events.EventReader, piece: bytes, stream: Stream) -> None:
        """What a reader refuses at this stage, no later bytes can mend."""
        try:
            reader.feed(piece)
            if stream.size > reader.limit:
                raise too_large(reader.name, limit=reader.limit)
        except InputError as fault:
            self.given_up, self.note = True, f"No longer followed: {fault}."
            stream.close()
            raise

    def _began_again(self) -> None:
        self.note = f"{self.name} began again, so its earlier curves are gone."


class FollowedText(FollowedLog):
    """A log in one file or pipe.

    If the file is emptied or replaced, either the job has started again, or the log was rotated
    and the job carries on. The new text is read both ways until its counter tells which."""

    def __init__(self, found: Found, encoding: str | None, pipe: Pipe | None = None) -> None:
        super().__init__(found, encoding)
        self.stream = pipe or GrowingFile(next(iter(found.files)))
        self._text = self._fresh()
        self._joined: TextLog | None = None

    def _fresh(self) -> TextLog:
        return TextLog(name_of(self.stream.path), self._encoding)

    def _read(self, tick: Tick) -> None:
        (self.stream.path,) = self.found.files  # a later checkpoint takes an earlier one's place
        for piece in self._pieces(self.stream):
            if piece == AGAIN:
                self._joined, self._text = self._text if self.runs else None, self._fresh()
                continue
            self._feed(self._text, piece, self.stream)
            if self._joined:
                self._feed(self._joined, piece, self.stream)
            if self.stream.size >= LARGE:
                tick(int(99 * self.stream.share) * self._text.is_streamed, 100)

    def _interpreted(self, tick: Tick) -> list[RunLog]:
        if self._joined is None:
            self.format, runs = self._text.runs(self.stream.whole, tick)
            return runs
        fresh, joined = self._attempt(self._text), self._attempt(self._joined)
        if carries_on(fresh, self.runs):  # written again whole, as JSON is
            self._joined = None
            return fresh
        counted = self.runs[-1].unit != "row"
        if counted and carries_on(joined, self.runs) and not carries_on(self.runs, joined):
            self._text, self._joined = self._joined, None
            self.note = f"{self.name} began again, but its run went on, so the parts are joined."
            return joined
        if fresh and fresh[-1].has_validation >= self.runs[-1].has_validation:
            self._joined = None
            self._began_again()
            return fresh
        return self.runs

    def _attempt(self, text: TextLog) -> list[RunLog]:
        with suppress(InputError):
            return text.runs(self.stream.whole, silent)[1]
        return []


class FollowedFiles(FollowedLog):
    """A log whose curves are spread over files: TensorBoard's, MLflow's or CatBoost's tables."""

    def __init__(self, found: Found, encoding: str | None) -> None:
        super().__init__(found, encoding)
        self._streams: dict[Path, GrowingFile] = {}
        self._readers: dict[Path, KeptText | events.EventReader] = {}
        self._parts: dict[Path, str] = {}
        self._emptied = False

    def _fresh(self, path: Path) -> KeptText | events.EventReader:
        if self.found.kind == "events":
            return events.EventReader(path.name)
        return KeptText(path.name, self._encoding)

    def _read(self, tick: Tick) -> None:
        files = self.found.files
        if files != self._parts:
            self._emptied |= not files.keys() >= self._parts.keys()
            self._parts, self._unread = dict(files), True
            hole = events.ZERO_HEADER if self.found.kind == "events" else 4
            self._streams = {p: self._streams.get(p) or GrowingFile(p, hole) for p in files}
            self._readers = {p: self._readers.get(p) or self._fresh(p) for p in files}
        for place, (path, stream) in enumerate(self._streams.items()):
            for piece in self._pieces(stream):
                if piece == AGAIN:
                    self._readers[path], self._emptied = self._fresh(path), True
                    continue
                self._feed(self._readers[path], piece, stream)
                if stream.size >= LARGE:
                    stage(tick, place, len(files))(int(100 * stream.share), 100)

    def _interpreted(self, tick: Tick) -> list[RunLog]:
        logged, texts = [], {}
        for path, reader in self._readers.items():
            if isinstance(reader, events.EventReader):
                logged.append((self._parts[path], reader))
            elif reader.has_a_line:
                texts[self._parts[path]] = reader.text(self._streams[path].whole)[0]
        if self.found.kind == "events":
            runs = events.event_runs(self.name, logged)
        elif self.found.kind == "mlflow":
            runs = mlflow.metric_runs(self.name, texts)
        else:
            runs = catboost.table_runs(self.name, texts)
        if self.runs and runs[-1].has_validation < self.runs[-1].has_validation:
            return self.runs
        if self._emptied and self.runs and not carries_on(runs, self.runs):
            self._began_again()
        self._emptied = False
        return runs


def follow(found: Found, encoding: str | None) -> FollowedLog:
    return (FollowedText if found.kind == "text" else FollowedFiles)(found, encoding)
