"""The bytes of a file or of standard input, unpacked if they were compressed."""

import gzip
import io
import stat
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, Literal

from regtui.data.reading.text import LARGE, MAX_BYTES, Spelling, decode, too_large
from regtui.engine.progress import Tick
from regtui.errors import InputError

STANDARD_INPUT = Path("-")

Format = Literal["text", "workbook", "Parquet"]
_SIGNATURES: dict[bytes, Format] = {
    b"PK\x03\x04": "workbook",
    b"\xd0\xcf\x11\xe0": "workbook",
    b"PAR1\x15": "Parquet",
    b"PARE\x15": "Parquet",
}
GZIP = b"\x1f\x8b"
_OTHER_PACKINGS = (b"BZh91AY", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"7z\xbc\xaf", b"Rar!\x1a")


@dataclass
class InputFile:
    name: str
    """What messages call it."""
    raw: bytes
    gzipped: bool

    @property
    def format(self) -> Format:
        """Told by the first bytes, since a file's name can mislead and a pipe has none."""
        known = (kind for start, kind in _SIGNATURES.items() if self.raw.startswith(start))
        framed = self.raw.startswith(b"PAR1") and self.raw.endswith(b"\0PAR1")
        return next(known, "Parquet" if framed else "text")

    def take_text(self, encoding: str | None) -> tuple[str, Spelling]:
        """The text. The bytes are let go, since they take as much memory again."""
        raw, self.raw = self.raw, b""
        return decode(self.name, raw, encoding)


def name_of(path: Path) -> str:
    return "standard input" if path == STANDARD_INPUT else path.name


def read_source(path: Path, tick: Tick) -> InputFile:
    name = name_of(path)
    with refusing_faults(path):
        raw = _piped() if path == STANDARD_INPUT else _stored(path, tick)
        if gzipped := raw.startswith(GZIP):
            raw = _unpacked(name, raw)
    refuse_archive(name, raw)
    return InputFile(name, raw, gzipped)


@contextmanager
def refusing_faults(path: Path) -> Iterator[None]:
    """Turn whatever goes wrong in reading or unpacking a file into a message."""
    try:
        yield
    except FileNotFoundError:
        raise InputError(f"{path} does not exist") from None
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise InputError(f"{name_of(path)} is a gzip file that is damaged or cut short") from None
    except OSError as error:
        raise InputError(f"{path} cannot be read: {str(error.strerror).lower()}") from None


def refuse_archive(name: str, start: bytes) -> None:
    if start.startswith(_OTHER_PACKINGS):
        raise InputError(f"{name} is compressed, but not with gzip; unpack it first")
    if start[257:263] in (b"ustar\0", b"ustar "):
        raise InputError(f"{name} is a tar archive; unpack it first")


def standard_input() -> BinaryIO:
    if sys.stdin is None or sys.stdin.isatty():
        raise InputError("- means standard input, but nothing is piped in")
    return sys.stdin.buffer


def _stored(path: Path, tick: Tick) -> bytes:
    status = path.stat()
    if stat.S_ISDIR(status.st_mode):
        raise InputError(f"{path} is a folder, not a file")
    if not stat.S_ISREG(status.st_mode):
        raise InputError(f"{path} is a pipe or a device; to read standard input, give - instead")
    if status.st_size > MAX_BYTES:
        raise too_large(path.name)
    if status.st_size >= LARGE:
        tick(0, 100)
    with path.open("rb") as file:
        return file.read(status.st_size)


def _piped() -> bytes:
    if len(raw := standard_input().read(MAX_BYTES + 1)) > MAX_BYTES:
        raise too_large("standard input")
    return raw


def _unpacked(name: str, packed: bytes) -> bytes:
    with gzip.open(io.BytesIO(packed)) as file:
        raw = file.read(MAX_BYTES + 1)
    if len(raw) > MAX_BYTES:
        raise too_large(name, "once unpacked")
    return raw
