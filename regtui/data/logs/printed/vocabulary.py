"""What single words and names mean in console output."""

import re
from functools import lru_cache

from regtui.data.logs import names

_SIDE = re.compile(
    r"(?P<held>va|val|vali|valid|validat(e|ion|ing)|eval|evaluat(ion|ing)|dev|holdout|test(ing)?)\d*"
    r"|train(ing)?|trn?|learn"
)
_SETTINGS = {"size", "split", "fraction", "ratio", "interval", "every", "freq", "weight", "scale"}
_COSTS = {"time", "runtime", "second", "seconds", "samples", "examples", "lr"}


@lru_cache(maxsize=4096)
def is_side(word: str) -> bool:
    """Whether a word says which rows were measured: train, val, test and the like."""
    return bool(_SIDE.fullmatch(word.casefold().rstrip(".")))


@lru_cache(maxsize=4096)
def has_side(name: str) -> bool:
    return any(map(is_side, names.words(name)))


@lru_cache(maxsize=4096)
def is_measure(name: str) -> bool:
    """Whether this is known to say how good a model is. CatBoost's bare `test` is."""
    words = names.words(name)
    if _SETTINGS.intersection(words) or _COSTS.intersection(words):
        return False
    return names.direction(name) is not None or bool({"l1", "l2"} & set(words)) or is_side(name)


@lru_cache(maxsize=4096)
def is_held_out(name: str) -> bool:
    """Whether this may be measured on validation or test rows."""
    words = names.words(name)
    if _SETTINGS.intersection(words) or _COSTS.intersection(words):
        return False
    sides = filter(None, map(_SIDE.fullmatch, words))
    return words[:1] == ["metrics"] or any(side["held"] for side in sides)
