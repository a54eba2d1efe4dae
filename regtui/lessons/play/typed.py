"""The numbers that a learner may mean by what they typed."""

import math
import re
from typing import NoReturn

from regtui.errors import InputError
from regtui.lessons.format.expressions import evaluate

LONGEST_NUMBER = 60

_SIGNS = str.maketrans("x×·÷−–", "***/--")
_LOWERED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_RAISED = re.compile("⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_UNIT = re.compile(
    r"(?:times|x|×|km|m|(?:min|minute|point|row|epoch|step|iteration|round|seed)s?)\.?\s*$"
    r"|^\s*(?:epoch|step|iteration|round|degree)(?=\s)",
    re.IGNORECASE,
)
_PERCENTAGE = re.compile(r"([\d.]+(?:[eE][-+]?\d+)?) ?%")
_SUM = re.compile(r"[0-9.eE+\-*/() ]+")
_NUMERAL = re.compile(r"[\d.,]+")
_SPACED = re.compile(r"(?<![\d.,])[1-9]\d{0,2}([\s'’]\d{3})+(?!\d)")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_POINTS_BEFORE_COMMA = re.compile(r"(?<=\d)\.(?=\d{3}(\.\d{3})*,\d)")
_GROUPED = re.compile(r"[1-9]\d{0,2}(,\d{2,3})*,\d{3}(\.\d*)?")
# Four digits and a zero, as regtui prints 10,820. Read as 10.820, that zero would be idle.
_AS_PRINTED = re.compile(r"[1-9]\d{1,2},\d\d0")


class _NoNames:
    """A scope for a sum of plain numbers."""

    def value(self, *_: object) -> NoReturn:
        raise InputError("a sum may hold only numbers")

    text = before = at = seeds = value


def readings(text: str) -> list[str]:
    """The spellings to choose between: two for 1,250, one for 4,5 or 10,820, none for a word."""
    text = text.strip()
    with_commas = [numeral for numeral in _NUMERAL.findall(text) if "," in numeral]
    if not with_commas or all(map(_AS_PRINTED.fullmatch, with_commas)):
        return [text] if typed_numbers(text) else []
    spellings = [_comma_as_point(text)]
    if all(map(_GROUPED.fullmatch, with_commas)):
        # Whoever also writes a decimal point does not use the comma as one.
        spellings = [text.replace(",", ""), *spellings * ("." not in text)]
    return [spelling for spelling in spellings if typed_numbers(spelling)]


def reading_in_words(spelling: str, text: str) -> str:
    """What sets one of a text's two `readings` apart."""
    thousands = spelling == text.strip().replace(",", "")
    return "the comma marks thousands" if thousands else "the comma is a decimal point"


def typed_numbers(text: str) -> set[float]:
    """All that a saved number or sum can mean: 1,250 is 1.25 or 1250, and 79% is 79 or 0.79."""
    if len(text) > LONGEST_NUMBER:
        return set()
    bare = _SPACED.sub(lambda found: re.sub(r"\D", "", found[0]), _UNIT.sub("", text)).strip()
    spellings: list[str] = []
    for spelling in (_comma_as_point(bare), _THOUSANDS.sub("", bare)):
        if spelling.endswith("%") and spelling.count("%") == 1:  # it may be for the whole sum
            spellings += [spelling[:-1], f"({spelling[:-1]})/100"]
        spellings += [_PERCENTAGE.sub(r"\1", spelling), _PERCENTAGE.sub(r"(\1/100)", spelling)]
    return {value for value in map(_value, spellings) if value is not None}


def _comma_as_point(text: str) -> str:
    return _POINTS_BEFORE_COMMA.sub("", text).replace(",", ".")


def _value(text: str) -> float | None:
    text = _RAISED.sub(lambda power: "^" + power[0].translate(_LOWERED), text)
    text = text.translate(_SIGNS).replace("^", "**")
    try:
        value = float(text)
    except ValueError:
        if not _SUM.fullmatch(text):
            return None
        try:
            value = float(evaluate(text.strip().removeprefix("+"), _NoNames()))
        except InputError:
            return None
    return value if math.isfinite(value) else None
