"""The bytes of a file or a pipe, a piece at a time, and at each look only those that are new."""

import gzip
import io
import os
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from regtui.data.reading.source import GZIP, STANDARD_INPUT, refusing_faults, standard_input
from regtui.errors import InputError

PIECE = 2**20
AGAIN = b""
"""Stands between two pieces where a file began again."""
HOLE_LOOKS = 5
"""NFS can show zeros in place of bytes that are on their way. They get this many looks to come."""
_MARK = 4096
_BACKLOG = 16 * PIECE
_LULL_SECONDS, _GUSH_SECONDS = 0.05, 1.0


def start_of(path: Path, size: int) -> bytes:
    """The first bytes of a file, unpacked."""
    with refusing_faults(path), path.open("rb") as file:
        return _unpacking(file).read(size)


def _unpacking(file: io.BufferedReader) -> io.BufferedIOBase:
    return gzip.GzipFile(fileobj=file) if file.peek(len(GZIP)).startswith(GZIP) else file


class GrowingFile:
    """A file that is opened afresh at each look. That finds one that was replaced, and it makes
    an NFS client ask the server for the size, where a plain stat would give a stale one."""

    def __init__(self, path: Path, hole: int = 4) -> None:
        """A run of `hole` zero bytes is no normal part of this kind of file."""
        self.path, self._hole = path, bytes(hole)
        self.size = self._offset = 0
        """Of a packed file, the size is what has been unpacked so far."""
        self.share = 0.0
        """How much of it has been read."""
        self.open = True
        """Whether more may come."""
        self.whole = True
        """Whether a last line with no end is taken as it is. That is so until the file grows."""
        self._status: tuple[int, ...] = ()
        self._first = self._last = b""
        self._sound_up_to = self._waited = 0

    def close(self) -> None:
        self.open = False

    def pieces(self) -> Iterator[bytes]:
        with refusing_faults(self.path), self.path.open("rb") as file:
            found = os.fstat(file.fileno())
            status = (found.st_ino, found.st_size, found.st_mtime_ns)
            if status == self._status and not self._waited:
                return
            self.size, self.whole = found.st_size, not self._status
            if self.whole:
                self._sound_up_to = self.size
            unpacked = _unpacking(file)
            if self._offset and (unpacked is not file or self._was_replaced(file)):
                self._offset, self._first, self._last = 0, b"", b""
                yield AGAIN
            if unpacked is file:
                yield from self._appended(file)
                self._status = status
            else:
                self._status, self.whole, self.size = status, True, 0
                while piece := unpacked.read(PIECE):
                    self._offset, self.size = file.tell(), self.size + len(piece)
                    self.share = self._offset / max(found.st_size, 1)
                    yield piece

    def _was_replaced(self, file: BinaryIO) -> bool:
        """A file that was emptied may have outgrown its old size since, so bytes are compared."""
        if self.size < self._offset or self.size == self._offset <= PIECE:
            return True
        first = file.read(len(self._first))
        file.seek(self._offset - len(self._last))
        return (first, file.read(len(self._last))) != (self._first, self._last)

    def _appended(self, file: BinaryIO) -> Iterator[bytes]:
        if self._waited >= HOLE_LOOKS:
            self._sound_up_to, self._waited = self.size, 0
        file.seek(self._offset)
        while piece := file.read(min(PIECE, self.size - self._offset)):
            hole = piece.find(self._hole, max(self._sound_up_to - self._offset, 0))
            if piece := piece if hole < 0 else piece[:hole]:
                self._offset += len(piece)
                self.share = self._offset / self.size
                self._first += piece[: _MARK - len(self._first)]
                self._last = (self._last + piece[-_MARK:])[-_MARK:]
                yield piece
            if hole >= 0:
                self._waited += 1
                return
        self._waited = 0


class Pipe:
    """Standard input or a named pipe, read to its end at the first look."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.size, self.share = 0, 0.0
        self.open, self.whole = True, False

    def close(self) -> None:
        self.open = False

    def pieces(self) -> Iterator[bytes]:
        self.open, self.whole = False, True
        for piece in self._read(self._opened()):
            self.size += len(piece)
            yield piece

    def _opened(self) -> io.BufferedReader:
        with refusing_faults(self.path):
            if self.path != STANDARD_INPUT:
                return self.path.open("rb")
            piped = standard_input()
            if isinstance(piped, io.BytesIO):  # as a program that runs regtui may set it
                return io.BufferedReader(piped)
            # A copy, since standard input itself is about to become the keyboard.
            return os.fdopen(os.dup(piped.fileno()), "rb")

    def _read(self, file: io.BufferedReader) -> Iterator[bytes]:
        with refusing_faults(self.path), file:
            unpacked = _unpacking(file)
            yield from iter(lambda: unpacked.read1(PIECE), b"")


class LivePipe(Pipe):
    """A pipe that a thread keeps empty, so that the program which writes to it never waits."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._backlog, self._changed = bytearray(), threading.Condition()
        self._ended = False
        self._fault: InputError | None = None
        threading.Thread(target=self._drain, args=(self._opened(),), daemon=True).start()

    def close(self) -> None:
        """What still comes is read and dropped."""
        self.open = False
        self._take()

    def _drain(self, file: io.BufferedReader) -> None:
        try:
            for piece in self._read(file):
                with self._changed:
                    self._changed.wait_for(lambda: len(self._backlog) < _BACKLOG)
                    self._backlog += piece if self.open else b""
                    self._changed.notify_all()
        except InputError as fault:
            self._fault = fault
        with self._changed:
            self._ended = True
            self._changed.notify_all()

    def _take(self) -> tuple[bytes, bool]:
        with self._changed:
            self._changed.wait_for(lambda: self._backlog or self._ended, _LULL_SECONDS)
            piece, self._backlog = bytes(self._backlog), bytearray()
            self._changed.notify_all()
            return piece, self._ended

    def pieces(self) -> Iterator[bytes]:
        """What comes until the first lull, so that a file sent by cat is not seen in halves."""
        deadline = time.monotonic() + _GUSH_SECONDS
        while self.open and time.monotonic() < deadline:
            piece, self.whole = self._take()
            self.open = not self.whole
            if not piece:
                break
            self.size += len(piece)
            yield piece
        if self.whole and self._fault:
            raise self._fault


Stream = GrowingFile | Pipe
