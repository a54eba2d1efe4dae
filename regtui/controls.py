"""Controls, declared once. Keys, flags, help and tour validation all derive from them."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar, overload

from regtui.errors import InputError
from regtui.spelling import decimal, shortened

Setting = int | float | str
N = TypeVar("N", int, float)

_MOST_STOPS = 1000
_SYMBOLS = {"lambda": "λ"}


class Settings(Mapping[str, Setting]):
    """A value for each control, by its name or, with its type, by the control itself."""

    def __init__(self, values: Mapping[str, Setting]) -> None:
        self._values = dict(values)

    @overload
    def __getitem__(self, control: Number[N]) -> N: ...
    @overload
    def __getitem__(self, control: Choice | Listed) -> str: ...
    @overload
    def __getitem__(self, control: str) -> Setting: ...
    def __getitem__(self, control: Number[N] | Choice | Listed | str) -> Setting:
        return self._values[control if isinstance(control, str) else control.name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __repr__(self) -> str:
        return f"Settings({self._values})"

    def but(self, **changes: Setting) -> Settings:
        return Settings({**self._values, **changes})


@dataclass(frozen=True)
class Number(Generic[N]):
    """A number from `low` to `high`. It is whole when `high` is an int.

    Keys move along `steps`, or by one where there are none; a flag takes any value in range.
    `words` are further values that lie past the top, such as `loo` for folds.
    """

    name: str
    help: str
    default: N
    low: N
    high: N
    steps: tuple[N, ...] = ()
    key: str = ""
    words: tuple[str, ...] = ()
    last_step: N | None = None
    """Where the keys stop, if that is short of `high`."""
    ends: tuple[str, str] | None = None
    """What the two ends of its slider are called; by default, their values."""
    fleeting: bool = False
    """It marks a moment of play, and goes back to its default when another control changes."""
    when: tuple[str, str] | None = None
    """A choice and one of its options. Under any other option, this control does not exist."""

    @property
    def stops(self) -> Sequence[Setting]:
        """The values that keys visit, in order; none, if they are too many for a slider."""
        top: float = self.last_step or self.high
        steps: Sequence[float] = self.steps
        if steps:
            return sorted({self.low, top, *(s for s in steps if self.low <= s <= top)})
        return range(int(self.low), int(top) + 1) if top - self.low <= _MOST_STOPS else ()

    @property
    def whole(self) -> bool:
        return isinstance(self.high, int)

    @property
    def allowed(self) -> str:
        kind = "a whole number" if self.whole else "a number"
        return " or ".join([f"{kind} from {show(self.low)} to {show(self.high)}", *self.words])

    def parse(self, given: Setting) -> Setting:
        """The value that `given` spells, or an InputError that says what is allowed."""
        if (word := str(given).strip().lower()) in self.words:
            return word
        try:
            value = float(given)
        except (ValueError, OverflowError):
            value = math.nan
        if not self.low <= value <= self.high or (self.whole and not value.is_integer()):
            raise _refusal(self, given)
        return int(value) if self.whole else value + 0.0  # adding 0.0 turns −0.0 into 0.0

    def nearest(self, value: Setting) -> Setting:
        """The allowed value closest to one that suited another range."""
        if isinstance(value, str):
            return value if value in self.words else self.nearest(self.default)
        return self.parse(min(max(int(value) if self.whole else value, self.low), self.high))

    def step(self, value: Setting, direction: int) -> Setting:
        """The next value up (+1) or down (−1). At either end, the value stays."""
        if isinstance(value, str):
            return value if direction > 0 else self.high
        if direction > 0 and value >= self.high and self.words:
            return self.words[0]
        ladder = self.steps or (value - 1, value + 1)
        if direction > 0:
            higher = min((s for s in ladder if s > value), default=self.high)
            return self.nearest(min(higher, max(self.last_step or self.high, value)))
        return self.nearest(max((s for s in ladder if s < value), default=self.low))

    def up_to(self, high: N) -> Number[N]:
        """This control with its range cut to suit the data."""
        return replace(self, high=high, default=min(self.default, high))

    def opening_at(self, default: N) -> Number[N]:
        return replace(self, default=default)


@dataclass(frozen=True)
class Choice:
    """One of a few words. Keys go round them.

    With `confirm` it is an answer: keys only point at an option, Enter gives it, and
    another seed or scenario takes it back.
    """

    name: str
    help: str
    options: tuple[str, ...]
    key: str = ""
    confirm: bool = False

    @property
    def default(self) -> str:
        return self.options[0]

    @property
    def stops(self) -> Sequence[Setting]:
        return self.options

    @property
    def allowed(self) -> str:
        return "one of " + ", ".join(self.options)

    def parse(self, given: Setting) -> Setting:
        """The option that `given` spells, whatever its case or padding."""
        if given in self.options:
            return given
        for option in self.options:
            if option.casefold() == str(given).strip().casefold():
                return option
        raise _refusal(self, given)

    def nearest(self, value: Setting) -> Setting:
        return value if value in self.options else self.default

    def step(self, value: Setting, direction: int) -> Setting:
        return self.options[(self.options.index(str(value)) + direction) % len(self.options)]


@dataclass(frozen=True)
class Listed:
    """Any number of items, kept as one text with spaces between. Its flag repeats, and arrows
    do not change it."""

    name: str
    help: str
    item: str
    """How one is written, such as X,Y."""
    allowed: str
    tidy: Callable[[str], str]
    """Gives an item in its one spelling, or raises a ValueError."""
    key = default = ""
    stops = ()

    def parse(self, given: Setting) -> Setting:
        items = []
        for item in ",".join(map(str.strip, str(given).split(","))).split():
            try:
                items.append(self.tidy(item))
            except ValueError:
                raise _refusal(self, shortened(str(given).strip(), 40)) from None
        return " ".join(items)

    def nearest(self, value: Setting) -> Setting:
        return self.parse(value)

    def step(self, value: Setting, direction: int) -> Setting:
        return value


Control = Number[int] | Number[float] | Choice | Listed


def _refusal(control: Number[N] | Choice | Listed, given: Setting) -> InputError:
    said = shortened(repr(given), 80)
    return InputError(f"{control.name} cannot be {said}; it must be {control.allowed}")


def label_of(control: Control) -> str:
    return _SYMBOLS.get(control.name, control.name)


def show(value: Setting) -> str:
    """A setting as it is displayed, and as a flag takes it back."""
    return decimal(value, 12) if isinstance(value, float) else str(value)


SEED = Number(
    "seed", "Which random draw you see; one draw can mislead.", 0, 0, 999_999_999, key="r"
)
