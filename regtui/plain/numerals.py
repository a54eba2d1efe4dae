"""Numbers that are typed as words, as dictation gives them."""

import re

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: value for value, word in enumerate(_SMALL.split())}
_VALUES |= {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
_NUMBER = re.compile(
    rf"\b(?:(?:{'|'.join(_TENS.split())})[ -](?:{'|'.join(_SMALL.split()[1:10])})"
    rf"|{'|'.join(_VALUES)})\b"
)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_ORDINAL = re.compile(rf"\b(?:the )?({'|'.join(_ORDINALS)})(?: one| option)?\b")


def in_digits(typed: str) -> str:
    """In lower case, with "twenty-seven" as 27, and "two point seven five" as 2.75."""
    text = _NUMBER.sub(
        lambda found: str(sum(_VALUES[word] for word in re.split("[ -]", found[0]))), typed.lower()
    )
    return re.sub(r"(?<=\d) point((?: \d+)+)", lambda found: "." + found[1].replace(" ", ""), text)


def places_in_digits(typed: str) -> str:
    """The same for places in a list, where "the third one" is 3."""
    return in_digits(_ORDINAL.sub(lambda found: str(_ORDINALS.index(found[1]) + 1), typed.lower()))
