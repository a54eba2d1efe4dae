"""Finding the name that a learner means."""

import difflib
import re
from collections.abc import Collection

from regtui.errors import InputError
from regtui.plain.numerals import in_digits
from regtui.spelling import shortened

_MOST_LISTED = 60


def listed(names: Collection[str], last: str = "or") -> str:
    *others, final = [*names][:_MOST_LISTED] or ["none"]
    more = f", of {len(names):,}" * (len(names) > _MOST_LISTED)
    return (f"{', '.join(others)} {last} {final}" if others else final) + more


def folded(name: str) -> str:
    """A name as it sounds, so that "fix the split" is fix-split."""
    words = " ".join(re.sub(r"(?<=\w)[_-]", " ", name.casefold()).split())
    return re.sub(r"^the | (the|it)(?= )", "", words)


def meant(typed: str, names: Collection[str], noun: str, list_all: bool = True) -> str:
    """The name that is typed in full, or the only one that starts so. A guess is never taken."""
    word = folded(typed)
    whole = [name for name in names if name == typed] or [n for n in names if folded(n) == word]
    found = whole or [name for name in names if folded(name).startswith(word)]
    if len(found) == 1:
        return found[0]
    if found:
        raise InputError(f"that could be {listed(found)}")
    unknown = f"there is no {noun} “{shortened(typed, 30)}”"
    if near := difflib.get_close_matches(word[:40], names, 2, 0.7):
        raise InputError(f"{unknown}. Did you mean {listed(near)}?")
    raise InputError(f"{unknown}. " + (f"Choose {listed(names)}" if list_all else "Type help"))


def numbered(typed: str, count: int, noun: str) -> int:
    """The place, from 0, that a number from 1 to `count` stands for."""
    numbers = [str(number) for number in range(1, count + 1)]
    if (word := in_digits(typed).removesuffix(".")) not in numbers:
        raise InputError(f"give the number of {noun}, from 1 to {count}")
    return numbers.index(word)
