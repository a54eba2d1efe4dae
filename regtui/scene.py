"""A scene: plain data holding views, named figures and a verdict.

Concepts build scenes; the app, the command line, the walkthrough and the tests read them.
Scenes name roles, never colours or markers.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from regtui.spelling import decimal, number, percent

Numbers = Sequence[float] | NDArray[np.floating] | NDArray[np.integer]
Value = bool | int | float | str | list[int] | list[float] | list[str] | None

_LONGEST_HEADLINE = 40
_PLAIN_WORD = re.compile(r"(a|[a-z]{2,})[ ,]")


class Role(StrEnum):
    """What a mark stands for. A role has one colour and one marker on every tab."""

    TRAIN = "train"
    TRAIN_B = "train-b"  # training rows of the second class
    VALIDATION = "validation"
    TEST = "test"
    TRUTH = "truth"  # the true curve, the noise floor, the score on fresh rows
    MODEL = "model"  # the model for the current settings
    RIVAL = "rival"  # a model shown for comparison; drawn faint
    FIRST = "first"  # three roles for whatever else must be told apart
    SECOND = "second"
    THIRD = "third"
    GOOD = "good"
    BAD = "bad"
    PLAIN = "plain"
    FAINT = "faint"
    MISS = "miss"  # the gap between a row and the model's answer to it
    UNSEEN = "unseen"  # holds the place of a tile that is still to come


@dataclass(frozen=True)
class Axis:
    """A fixed range. Derive it from the data, not the model, so it holds still under a key."""

    low: float
    high: float
    label: str = ""
    """Shown for the x axis. The title says what y is."""
    log: bool = False
    whole: bool = False
    percent: bool = False
    zero: bool = False
    """On a log axis: the lowest place stands for 0, and for all that lies below `low`."""
    names: tuple[str, ...] = ()
    """Ticks at 0, 1, 2, ... for an axis of categories."""
    along: str = ""
    """The control that runs along it. While that plays, curves are drawn only as far as it is."""


@dataclass(frozen=True, eq=False)
class Series:
    """Marks on a chart. Later series cover earlier ones; an empty label stays off the legend.

    Shapes: `line` (NaN breaks it), `joined` (a line through measurements), `points`, `cloud`
    (points, of which only as many are drawn as leave the chart legible), `hollow` (points that
    stand out from the others of their role) and `cursor` (a diamond, for the current setting or
    a place of note).
    """

    label: str
    role: Role
    x: Numbers
    y: Numbers
    shape: Literal["line", "points", "joined", "cloud", "hollow", "cursor"] = "line"
    about: str = ""
    """A control's name. The app draws this series only while that control is in use."""


def several_lines(label: str, role: Role, x: ArrayLike, y: ArrayLike) -> Series:
    """One series with a line for each row of `y`. `x` has such rows too, or one for them all."""
    # A NaN after each line keeps it from being joined to the next.
    x, y = (
        np.pad(np.asarray(rows, float), [(0, 0), (0, 1)], constant_values=np.nan).ravel()
        for rows in np.broadcast_arrays(x, y)
    )
    return Series(label, role, x, y)


@dataclass(frozen=True, eq=False)
class Regions:
    """A classifier's chance for the second class. `chance[row, column]` spans the two axes,
    with row 0 at the bottom."""

    chance: NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Chart:
    name: str
    title: str
    x: Axis
    y: Axis
    series: Sequence[Series]
    regions: Regions | None = None
    on_request: bool = False
    """The app shows it only when the learner turns to it."""
    growing: bool = False
    """Its curves are still being drawn, so their names stay in the legend."""


@dataclass(frozen=True)
class Bar:
    value: float
    role: Role


@dataclass(frozen=True, eq=False)
class Bars:
    """Labelled rows of horizontal bars that grow from 0, each with its value written out.

    A row holds one bar for each of `columns`, or a single bar if there are none.
    """

    name: str
    title: str
    axis: Axis
    rows: Sequence[tuple[str, Sequence[Bar]]]
    columns: Sequence[str] = ()
    caption: str = ""


Cell = str | tuple[str, Role]


@dataclass(frozen=True, eq=False)
class Table:
    """Rows of text. When they do not all fit, the row at `focus` stays in sight."""

    name: str
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    caption: str = ""
    focus: int = 0
    spare: tuple[int, ...] = ()
    """Columns that are left out, in this order, rather than cut. A table that has any cuts the
    names in its first column before all else."""


@dataclass(frozen=True, eq=False)
class Tiles:
    """Labelled rows of markers, one per item: who went to which fold, what is known when.

    Rows too long for the view are sampled evenly. With `wrap`, they fold instead.
    """

    name: str
    title: str
    rows: Sequence[tuple[str, Sequence[Role]]]
    legend: Sequence[tuple[str, Role]]
    caption: str = ""
    wrap: bool = False
    measure: str = ""
    """What the rows' labels are, if they are bare numbers."""


@dataclass(frozen=True, eq=False)
class Images:
    """Small labelled greyscale images with values from 0 to 1. As many are drawn as fit."""

    name: str
    title: str
    images: Sequence[tuple[str, Role, NDArray[np.float64]]]
    caption: str = ""


@dataclass(frozen=True, eq=False)
class Prose:
    """Paragraphs, each wrapped to the view."""

    name: str
    title: str
    paragraphs: Sequence[Cell]


@dataclass(frozen=True, eq=False)
class Diagram:
    """A network in small: a mark for each hidden unit, over a gauge."""

    name: str
    title: str
    strong: NDArray[np.bool_]
    dropped: NDArray[np.bool_]
    gauge: tuple[str, int, int]
    """A name, a count, and the count that fills it."""
    on_request: bool = True


View = Chart | Bars | Table | Tiles | Images | Prose | Diagram


@dataclass(frozen=True)
class Figure:
    """A named result. `name` is its JSON key; with a `label`, it is also shown on screen."""

    name: str
    value: Value
    label: str = ""
    role: Role = Role.PLAIN
    percent: bool = False
    setting: bool = False
    """It is a value of a control, such as the best λ, and is written as one."""
    marks_answer: bool = False
    """It says whether an answer that the learner gave through a control is right."""
    unit: str = ""
    rough: bool = False
    """Two digits say all that it has to say."""
    about: str = ""
    """A control's name. While that control is selected, this figure is among the first."""
    of_the_best: bool = False
    """It tells of the best setting, so play keeps it back. So does any that is named best_…"""
    change: float | None = None
    """How far it lies above the same figure of a frozen scene."""

    @property
    def text_with_unit(self) -> str:
        return " ".join(filter(None, (self.text, self.unit, self._change_text)))

    @property
    def _change_text(self) -> str:
        if not self.change:
            return "" if self.change is None else "(same)"
        size = 100 * abs(self.change) if self.percent else abs(self.change)
        amount = (
            decimal(size, 2 if self.rough else 3)
            if 1e-6 <= size < (99 if self.rough else 999)
            else number(size)
        )
        return f"({'+' if self.change > 0 else '−'}{amount}{' points' * self.percent})"

    @property
    def text(self) -> str:
        if self.rough and isinstance(self.value, float) and 1e-6 < self.value < 99.5:
            return decimal(self.value, 2)
        if self.setting and isinstance(self.value, float):
            return decimal(self.value, 4) if self.value < 1e4 else number(self.value)
        return spell(self.value, self.percent)


class Tone(StrEnum):
    """Whether a verdict is good news. Only the tab that gives a code knows what it means."""

    GOOD = "good"
    BAD = "bad"
    NEUTRAL = "neutral"


@dataclass(frozen=True)
class Verdict:
    """What the numbers say: a code for programs, and at most three lines for people.

    The text reads "Headline: the main sentence. Any others." The app shows the headline as a
    badge, with the main sentence beside it.
    """

    code: str
    text: str
    tone: Tone = Tone.NEUTRAL

    @property
    def headline(self) -> str:
        lead, colon, _ = self.text.partition(": ")
        return lead if colon and len(lead) <= _LONGEST_HEADLINE else ""

    @property
    def sentences(self) -> list[str]:
        """What follows the headline."""
        rest = self.text.removeprefix(f"{self.headline}: ")
        # Only a plain word takes a capital: λ, k and a user's column must stay as they are.
        rest = rest[0].upper() + rest[1:] if _PLAIN_WORD.match(rest) else rest
        return re.split(r"(?<=[.?]) (?=[A-Z0-9λ])", rest)


@dataclass(frozen=True, eq=False)
class Scene:
    """The first two views open side by side. `notes` are short lines, the weightiest first."""

    figures: Sequence[Figure]
    verdict: Verdict
    views: Sequence[View]
    notes: Sequence[str] = ()
    frames: Sequence[int | float | str] = ()
    """The values that play takes its control through, if not that control's own steps. A value
    that is repeated stays up longer."""
    watch: Sequence[str] = ()
    """The names of the views to show during play, if not the usual ones."""

    @property
    def values(self) -> dict[str, Value]:
        return {figure.name: figure.value for figure in self.figures}


def spell(value: Value, as_percent: bool = False) -> str:
    """Any figure's value, as text."""
    if value is None:
        return "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(spell(item, as_percent) for item in value) or "none"
    if isinstance(value, str):
        return value
    if as_percent:
        return percent(value)
    if isinstance(value, int):
        return f"{value:,}" if abs(value) >= 10_000 else str(value)
    return number(value)
