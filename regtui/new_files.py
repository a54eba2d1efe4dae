"""Names for files that must not replace another, and the words for one that cannot be written."""

import os
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from regtui.errors import InputError


def numbered(wanted: Path) -> Iterator[Path]:
    """The path itself, then `name-2.ext` and so on."""
    return (wanted.with_stem(f"{wanted.stem}-{n}") if n > 1 else wanted for n in count(1))


def unused_path(wanted: Path) -> Path:
    return next(path for path in numbered(wanted) if not os.path.lexists(path))


def cannot_write(path: Path, error: OSError) -> InputError:
    return InputError(f"cannot write {path}: {str(error.strerror).lower()}")
