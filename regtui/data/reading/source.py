"""The bytes of a file or of standard input, unpacked if they were compressed."""

import gzip
import io
import stat
import sys
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from regtui.data.reading.text import LARGE, MAX_BYTES, too_large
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
_GZIP = b"\x1f\x8b"
_OTHER_PACKINGS = (b"BZh91AY", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"7z\xbc\xaf", b"Rar!\x1a")


@dataclass(frozen=True)
class Source:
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


def short_name(path: Path) -> str:
    return "standard input" if path == STANDARD_INPUT else path.name


def read_source(path: Path, tick: Tick) -> Source:
    name = short_name(path)
    try:
        raw = _piped() if path == STANDARD_INPUT else _stored(path, tick)
    except FileNotFoundError:
        raise InputError(f"{path} does not exist") from None
    except OSError as error:
        raise InputError(f"{path} cannot be read: {str(error.strerror).lower()}") from None
    if raw.startswith(_OTHER_PACKINGS):
        raise InputError(f"{name} is compressed, but not with gzip; unpack it first")
    gzipped = raw.startswith(_GZIP)
    return Source(name, _unpacked(name, raw) if gzipped else raw, gzipped)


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
    if sys.stdin is None or sys.stdin.isatty():
        raise InputError("- means standard input, but nothing is piped in")
    if len(raw := sys.stdin.buffer.read(MAX_BYTES + 1)) > MAX_BYTES:
        raise too_large("standard input")
    return raw


def _unpacked(name: str, packed: bytes) -> bytes:
    try:
        with gzip.open(io.BytesIO(packed)) as file:
            raw = file.read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise InputError(f"{name} is a gzip file that is damaged or cut short") from None
    if len(raw) > MAX_BYTES:
        raise too_large(name, "once unpacked")
    if raw[257:263] in (b"ustar\0", b"ustar "):
        raise InputError(f"{name} is a tar archive; unpack it first")
    return raw
