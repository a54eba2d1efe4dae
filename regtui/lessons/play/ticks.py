"""A select-all question. Its answer is the ticked options' ids, joined by commas."""

from collections.abc import Collection

from regtui.lessons.format.schema import Step

RULE = "Tick all that apply. Wrong ticks cancel right ones; ticking all earns nothing."


def ticked_answer(step: Step, places: Collection[int]) -> str:
    """The answer of whoever ticks the options at these places, counted from 0."""
    return ",".join(name for place, name in enumerate(step.option_ids) if place in places)


def chosen_ids(step: Step, given: str) -> list[str]:
    """The options that an answer names. In a pick-one question, that is one."""
    return given.split(",") if step.select_all else [given]


def ticked_share(step: Step, given: str, right: Collection[str]) -> float:
    """The share of the right options that are ticked, less that of the wrong ones; at least 0.

    So ticking every option earns nothing, however many of them are right.
    """
    ticked, wrong = set(chosen_ids(step, given)), set(step.option_ids).difference(right)
    found = len(ticked.intersection(right)) / max(len(right), 1)
    return max(found - len(ticked & wrong) / max(len(wrong), 1), 0.0)
