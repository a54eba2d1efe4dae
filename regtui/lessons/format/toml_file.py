"""A lesson's file as tables, within limits that keep any file quick to read."""

import re
import tomllib
from pathlib import Path
from typing import Any

from regtui.errors import InputError

_LARGEST_FILE, _DEEPEST, _LONGEST_WORD = 1_000_000, 16, 100

# Each may be left open, so that no quote is searched for its partner twice.
_STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}'
    r"|'''(?:[^']|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+",
    re.DOTALL,
)
_EXCESSES = {
    f"a number or a key of over {_LONGEST_WORD} characters": re.compile(
        rf"(?<![\w-])[\w-]{{{_LONGEST_WORD + 1}}}"
    ),
    f"a dotted key of over {_DEEPEST} parts": re.compile(
        rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{_DEEPEST}}}"
    ),
}


def _excess(bare: str) -> tuple[int, str] | None:
    """The place and kind of something that no lab needs, and that is slow to parse or print."""
    for kind, pattern in _EXCESSES.items():
        if found := pattern.search(bare):
            return found.start(), kind
    depth = 0
    for bracket in re.finditer(r"[\[\]{}]", bare):
        depth += 1 if bracket[0] in "[{" else -1
        if depth > _DEEPEST:
            return bracket.start(), f"brackets nested over {_DEEPEST} deep"
    return None


def _text(path: Path) -> str:
    try:
        if not path.is_file():
            raise InputError(f"{path} is not a file" if path.exists() else f"{path} does not exist")
        if path.stat().st_size > _LARGEST_FILE:
            raise InputError(f"{path.name} is over 1 MB, the limit for a lab file")
        return path.read_text("utf-8-sig")
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError(
            f"{path.name} is not UTF-8 text; save it as UTF-8, as TOML requires"
        ) from None


def read_toml(path: Path) -> dict[str, Any]:
    text = _text(path)
    # tomllib takes memory by the square of a dotted key's length, so this look comes first.
    bare = _STRING_OR_COMMENT.sub(lambda found: " s " + "\n" * found[0].count("\n"), text)
    if excess := _excess(bare):
        line = bare.count("\n", 0, excess[0]) + 1
        raise InputError(f"{path.name}: line {line} has {excess[1]}, the limit for a lab file")
    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise InputError(f"{path.name} is not valid TOML: {error}") from None
