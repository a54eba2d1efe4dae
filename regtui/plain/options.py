"""Which of a question's options are meant. Whatever is in doubt is asked before it is marked."""

import re

from regtui.errors import InputError
from regtui.plain.names import listed, numbered
from regtui.plain.numerals import in_digits, places_in_digits
from regtui.plain.voice import Voice
from regtui.plain.wording import spoken

_BETWEEN = re.compile(r"(?:[\s,;]|\band\b|\boptions?\b)+")


def _words(text: str) -> list[str]:
    return re.findall(r"\d+(?:\.\d+)?|[^\W\d_]+", in_digits(spoken(text)))


def opening_with(options: list[str], typed: str) -> list[int]:
    """The places of the options that start with these words."""
    words = _words(typed)
    return [n for n, text in enumerate(options) if words and _words(text)[: len(words)] == words]


def _numbers(typed: str) -> list[str]:
    return [*filter(None, _BETWEEN.split(places_in_digits(typed)))]


def are_numbers(typed: str) -> bool:
    numbers = _numbers(typed)
    return bool(numbers) and all(word.removesuffix(".").isdecimal() for word in numbers)


def require_clear(options: list[str], typed: str) -> None:
    """Where an option reads "Degree 3", a bare 3 may mean that one, or the third."""
    if typed not in map(str, range(1, len(options) + 1)):
        return
    for place, option in enumerate(options, 1):
        if str(place) != typed and re.fullmatch(rf"(\w+ )?{typed}\.?", option):
            raise InputError(
                f"that could mean option {typed}, or option {place}, which is “{option}”. "
                "Type option and its number"
            )


def _places(options: list[str], typed: str) -> set[int]:
    if are_numbers(typed):
        return {numbered(word, len(options), "an option") for word in _numbers(typed)}
    found = opening_with(options, typed)
    if len(found) > 1:
        raise InputError(f"that could be option {listed([str(place + 1) for place in found])}")
    if not found:
        raise InputError(f"give the number of an option, from 1 to {len(options)}")
    return {*found}


def pick_one(voice: Voice, options: list[str], typed: str) -> int:
    place, *others = _places(options, typed)
    if others:
        raise InputError(f"give the number of one option, from 1 to {len(options)}")
    if not are_numbers(typed):
        voice.say(f"That is option {place + 1}: {options[place].rstrip('.')}.")
        if voice.ask("Is it your answer? Type yes or no:").lower() != "yes":
            raise InputError("no answer was given")
    return place


def pick_all(voice: Voice, options: list[str], typed: str) -> set[int]:
    """One option may be the start of a list that is typed a line at a time."""
    places = _places(options, typed)
    if len(places) > 1:
        return places
    while True:
        so_far = listed([str(place + 1) for place in sorted(places)], "and")
        asked = f"Only option{'s' * (len(places) > 1)} {so_far}? Type yes, no, or more numbers:"
        if (reply := voice.ask(asked)).lower() == "yes":
            return places
        if not are_numbers(reply):
            raise InputError("no answer was given")
        places |= _places(options, reply)
