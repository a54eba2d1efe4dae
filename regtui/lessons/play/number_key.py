"""Which typed numbers answer a question: the exact one, and what the figures on screen give.

Errors of 10,824.6 and 10,916.4 are shown as 10,820 and 10,920. They differ by 91.8, but whoever
subtracts what they see gets 100, and has made no mistake.
"""

import math
import operator
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations

from regtui.errors import InputError
from regtui.lessons.format.expressions import Scope, evaluate, evaluate_rounded, filled_values
from regtui.lessons.format.schema import Slip, Step
from regtui.lessons.play.typed import typed_numbers
from regtui.scene import Figure

Answer = str | float | None
"""A step's `answer`, or a slip's."""
Shown = dict[float, float]
"""For each number that is shown rounded, what its digits say."""


def _shown(written: Iterable[tuple[object, str]]) -> Shown:
    """Of a text's readings, such as 79 and 0.79 for 79%, the one that is meant is the nearest."""
    return {
        value: min((abs(read - value), read) for read in readings)[1]
        for value, text in written
        if isinstance(value, float) and (readings := typed_numbers(text))
    }


def _from_two(exact: float, shown: Shown) -> Iterator[float]:
    """An answer may name a figure, such as a gap, that is a sum on two that are shown."""
    for one, other in permutations(shown, 2):
        for sum_of in (operator.sub, operator.truediv):
            with suppress(ZeroDivisionError):
                if math.isclose(sum_of(one, other), exact):
                    yield sum_of(shown[one], shown[other])


@dataclass(frozen=True)
class NumberKey:
    step: Step
    opening: Scope
    ending: Scope
    opening_figures: Callable[[], Sequence[Figure]]

    def exact(self, answer: Answer) -> float:
        value = evaluate(str(answer), self.ending)
        if not isinstance(value, int | float) or isinstance(value, bool):
            raise InputError(f"the answer {answer!r} is {value!r}, which is not a number")
        return value

    @cached_property
    def _screens(self) -> list[Shown]:
        """A number may be rounded one way among the figures and another in the text. A learner
        may go by either, so each leads once."""
        step, names = self.step, self.step.figures
        figures = (f for f in self.opening_figures() if (f.name in names if names else f.label))
        listed = _shown((f.value, f.text) for f in figures if names != [])
        texts = step.text, step.hint
        worded = _shown(pair for text in texts for pair in filled_values(text, self.opening))
        return [listed | worded, worded | listed]

    def rounded(self, answer: Answer) -> Iterator[float]:
        """What an answer comes to for a learner who has only the numbers on screen."""
        if not isinstance(answer, str):
            return
        for shown in self._screens:
            for with_sums in (False, True):
                with suppress(InputError):  # rounding may leave a division by zero
                    yield evaluate_rounded(answer, self.ending, shown, with_sums)
            if isinstance(exact := self.exact(answer), float):
                yield from _from_two(exact, shown)

    def _near(self, typed: float, wanted: float) -> bool:
        """A quiz's whole answer is, by default, exact."""
        step = self.step
        exact = isinstance(wanted, int) and step.kind == "quiz" and step.tolerance is None
        return abs(typed - wanted) <= (0 if exact else step.margin) * abs(wanted) + 1e-9

    def matches(self, given: str, answer: Answer) -> bool:
        """Whether a typed number is close enough to an answer's exact value."""
        return any(self._near(typed, self.exact(answer)) for typed in typed_numbers(given))

    def _gives(self, answer: Answer, typed: float) -> bool:
        values = self.exact(answer), *self.rounded(answer)
        return any(self._near(typed, value) for value in values)

    def slip_behind(self, typed: Collection[float]) -> Slip | None:
        """The first slip that gives one of these numbers, on exact figures or on rounded ones."""
        return next((s for s in self.step.slips for n in typed if self._gives(s.answer, n)), None)

    def accepts(self, given: str) -> bool:
        """Rounding never lets a listed slip through."""
        return self.matches(given, self.step.answer) or any(
            self._gives(self.step.answer, typed) and not self.slip_behind([typed])
            for typed in typed_numbers(given)
        )
