"""Replacing a file so that a kill at any moment leaves it whole."""

import contextlib
import hashlib
import os
import secrets
import time
from pathlib import Path

_DRAFTS = ".draft-" + "[0-9a-f]" * 16
_STALE_SECONDS = 600


def replace_atomically(path: Path, content: bytes, mode: int = 0o600) -> None:
    """Afterwards the file holds the old content or the new, never a part of either."""
    stem = f".draft-{hashlib.sha256(os.fsencode(path.name)).hexdigest()[:8]}"
    draft = path.with_name(stem + secrets.token_hex(4))
    handle = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0), mode)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(handle)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    _clear_drafts(path.parent, stem)


def _clear_drafts(folder: Path, stem: str) -> None:
    """Remove what killed saves left. A fresh draft of another file may be in use."""
    with contextlib.suppress(OSError):
        for left in folder.glob(_DRAFTS):
            if left.name.startswith(stem) or time.time() - left.stat().st_mtime > _STALE_SECONDS:
                left.unlink()
