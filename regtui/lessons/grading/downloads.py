"""The files in what an instructor has downloaded. A zip is read in memory, and never unpacked."""

import io
import os
import re
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO

from regtui.errors import InputError
from regtui.lessons.grading.handin import KIND, LARGEST_FILE
from regtui.lessons.grading.senders import Sender, sender_of

MOST_FILES, MOST_BYTES = 20_000, 2_000_000_000
"""In all the folders and zips of one run."""
MOST_OWN_FILES, MOST_OWN_BYTES = 2_000, 50_000_000
"""In a student's own zip, so that it leaves room for the rest of the class."""
_DEEPEST = 3
"""A zip of downloads, a download, and a student's own zip."""
_GLANCE = 1_000
"""The bytes in which a hand-in says what it is."""
_HIDDEN = re.compile(r"(^|[/\\])(__MACOSX|\.\w)")
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError)


@dataclass(frozen=True)
class Upload:
    name: str
    """Its path, which goes on through any zip."""
    sender: Sender | None
    expected: bool
    """Whether it was meant to be a hand-in, so that the instructor must hear if it is none."""
    content: bytes = b""
    fault: str = ""
    """Why it was not read."""

    @property
    def file_name(self) -> str:
        return re.split(r"[/\\]", self.name)[-1]


@dataclass(frozen=True)
class _Entry:
    """A file on disk or in a zip."""

    name: str
    sender: Sender | None
    size: int
    open: Callable[[], IO[bytes]]
    depth: int = 0
    """How many zips it is in. No zip is opened inside a student's own."""
    given: bool = False

    @property
    def is_zip(self) -> bool:
        return self.name.lower().endswith(".zip")

    @property
    def is_json(self) -> bool:
        return self.name.lower().endswith(".json")

    @property
    def bytes_to_read(self) -> int:
        """At most. A larger file is only glanced at, and a zip on disk is read in place."""
        largest = MOST_OWN_BYTES * bool(self.depth) if self.is_zip else LARGEST_FILE
        return self.size if self.size <= largest else 0


def _over(limit: int) -> str:
    return f"over {limit // 10**6:,} MB"


class Downloads:
    """Reads files, folders and zips, within limits that they all share."""

    def __init__(self) -> None:
        self._files = self._bytes = 0

    def uploads(self, path: Path) -> Iterator[Upload]:
        """Each file at or under `path`. What cannot be read is given too, with its fault."""
        if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a forbidden path)
            yield from self._read(replace(_on_disk(path, follow=True), given=True))
            return
        entries = [_on_disk(file) for file in sorted(islice(_walk(path), MOST_FILES + 1))]
        try:
            self._admit(entries)
        except InputError as error:
            yield Upload(str(path), None, True, fault=str(error))
            return
        for entry in entries:
            yield from self._read(entry)

    def _admit(self, entries: list[_Entry], own: bool = False) -> None:
        files, size = len(entries), sum(entry.bytes_to_read for entry in entries)
        if not files:
            raise InputError("it holds no files")
        if own and size > MOST_OWN_BYTES:
            raise InputError(f"it unpacks to {_over(MOST_OWN_BYTES)}, the limit for one student")
        if self._files + files > MOST_FILES:
            raise InputError(f"it goes past the limit of {MOST_FILES:,} files in all")
        if self._bytes + size > MOST_BYTES:
            raise InputError(f"it unpacks to {_over(MOST_BYTES)}, the limit for all files")
        self._files, self._bytes = self._files + files, self._bytes + size

    def _read(self, entry: _Entry) -> Iterator[Upload]:
        # Students also upload notes and data, and some of that is JSON.
        expected = not entry.sender and (entry.given or entry.is_json or entry.is_zip)
        upload = Upload(entry.name, entry.sender, expected)
        try:
            with entry.open() as file:
                if entry.is_zip:
                    yield from self._unzipped(entry, file)
                    return
                content = file.read(_GLANCE)
                labelled = KIND.encode() in content
                upload = replace(upload, expected=expected or labelled)
                if not (labelled or entry.is_json or entry.given):
                    raise InputError("it is not a hand-in, as `regtui report` writes them")
                if entry.size > LARGEST_FILE:
                    raise InputError(f"it is {_over(LARGEST_FILE)}, so it is not a hand-in")
                yield replace(upload, content=content + file.read(LARGEST_FILE))
        except InputError as error:
            yield replace(upload, fault=str(error))
        except FileNotFoundError:
            yield replace(upload, expected=True, fault="it does not exist")
        except OSError as error:
            yield replace(upload, expected=True, fault=f"it cannot be read ({error.strerror})")
        except _UNREADABLE:
            yield replace(upload, expected=True, fault="the zip is damaged or cut short")

    def _unzipped(self, outer: _Entry, file: IO[bytes]) -> Iterator[Upload]:
        if outer.depth >= _DEEPEST:
            raise InputError("it lies too deep in other zips")
        if outer.depth:
            if outer.size > MOST_OWN_BYTES:
                raise InputError(f"it is {_over(MOST_OWN_BYTES)}, the limit for a zip in a zip")
            file = io.BytesIO(file.read(MOST_OWN_BYTES))
        own = bool(outer.sender)
        most = MOST_OWN_FILES if own else MOST_FILES
        too_many = InputError(f"it holds more than the limit of {most:,} files")
        if _declared_count(file) > most:
            raise too_many
        with zipfile.ZipFile(file) as archive:
            if len(archive.filelist) > most:
                raise too_many
            entries = [
                _in_zip(archive, info, outer)
                for info in sorted(archive.filelist, key=lambda info: info.filename)
                if not info.filename.endswith(("/", "\\")) and not _HIDDEN.search(info.filename)
            ]
            self._admit(entries, own)
            for entry in entries:
                yield from self._read(entry)


def _declared_count(file: IO[bytes]) -> int:
    """The files that a zip's last record claims. Listing a million of them would take long."""
    file.seek(max(file.seek(0, os.SEEK_END) - 22, 0))
    record = file.read()
    return int.from_bytes(record[10:12], "little") if record.startswith(b"PK\5\6") else 0


def _walk(folder: Path) -> Iterator[Path]:
    """All but folders and hidden files. A link is not followed."""
    closed: list[OSError] = []
    for parent, folders, files in os.walk(folder, onerror=closed.append):
        folders[:] = [name for name in folders if not _HIDDEN.search(name)]
        links = [name for name in folders if Path(parent, name).is_symlink()]
        yield from (Path(parent, name) for name in files + links if not _HIDDEN.search(name))
    yield from (Path(error.filename) for error in closed)


def _on_disk(path: Path, follow: bool = False) -> _Entry:
    def opened() -> IO[bytes]:
        mode = path.stat(follow_symlinks=follow).st_mode
        if stat.S_ISLNK(mode):
            raise InputError("it is a link")
        if not stat.S_ISREG(mode) and not stat.S_ISDIR(mode):
            raise InputError("it is not a file")
        return path.open("rb")

    try:
        size = path.stat(follow_symlinks=follow).st_size
    except OSError:
        size = 0  # opening it will say why
    return _Entry(str(path), sender_of(str(path)), size, opened)


def _in_zip(archive: zipfile.ZipFile, info: zipfile.ZipInfo, outer: _Entry) -> _Entry:
    inner = sender_of(info.filename)
    # A student cannot name the sender, but the instructor's name for a zip could look like one.
    sender = (inner or outer.sender) if outer.given else (outer.sender or inner)
    name, opened = f"{outer.name}/{info.filename}", partial(_opened, archive, info)
    depth = _DEEPEST if outer.sender else outer.depth + 1
    return _Entry(name, sender, info.file_size, opened, depth)


def _opened(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> IO[bytes]:
    if stat.S_ISLNK(info.external_attr >> 16):
        raise InputError("it is a link")
    if info.flag_bits & 1:
        raise InputError("it is locked with a password")
    # zipfile sets no bound on what the other methods unpack at once.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError("it is packed in an unusual way; unpack it yourself")
    return archive.open(info)
