"""Names for files that must not replace another, and the words for one that cannot be written."""

import os
from itertools import count
from pathlib import Path

from regtui.errors import InputError


def unused_path(wanted: Path) -> Path:
    """The path itself or, if that is taken, `name-2.ext` and so on."""
    paths = (wanted.with_stem(f"{wanted.stem}-{n}") if n > 1 else wanted for n in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def cannot_write(path: Path, error: OSError) -> InputError:
    return InputError(f"cannot write {path}: {str(error.strerror).lower()}")
