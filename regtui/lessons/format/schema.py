"""What a lesson file may hold. The walkthrough and an instructor's lab share this format."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from regtui.controls import Setting

FORMAT = 3
DEFAULT_POINTS = 1.0
DEFAULT_TOLERANCE = 0.01
MOST_TRIES = 5
LONGEST_TEXT = 2000
"""The most characters in a written answer: about a screen of 80x24."""

Name = Annotated[str, Meta(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.-]{0,59}\Z")]
Text = Annotated[str, Meta(min_length=1, max_length=2000)]
Prose = Annotated[str, Meta(max_length=2000)]
Points = Annotated[float, Meta(ge=0, le=1000)]
Seeds = Annotated[int, Meta(ge=0, le=1000)]


class Strict(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """Defaults are left out when it is encoded, so that a new key changes no step's version."""


class Option(Strict, frozen=True, kw_only=True):
    text: Text
    why: Text
    right: bool | str = False
    """True, or a condition on the revealed scene."""
    id: Name | None = None
    """What is stored for this option. By default its place: a, b, c, ..."""
    misconception: Prose = ""
    """The false belief that leads to this option, which is named to whoever wrongly picks it."""


class Slip(Strict, frozen=True, kw_only=True):
    """A likely wrong number, and what went wrong."""

    answer: str | int | float
    why: Text


class Reveal(Strict, frozen=True, kw_only=True):
    """What is said, and what changes on screen, once a step is done."""

    text: Prose = ""
    settings: dict[str, Setting] = {}
    views: list[str] | None = None
    figures: list[str] | None = None
    verdict: bool | None = None
    open_test: bool | None = None
    seeds: Seeds | None = None


class Step(Strict, frozen=True, kw_only=True):
    id: Name
    kind: Literal["explain", "predict", "challenge", "quiz", "write"]
    text: Text
    tab: str = ""
    """Without one, the step is its words alone."""
    settings: dict[str, Setting] = {}
    features: list[str] | None = None
    """The table's columns to predict from, in place of the lab's."""
    views: list[str] | None = None
    """By name; all of them, if not given."""
    figures: list[str] | None = None
    verdict: bool = False
    show_settings: bool = True
    """Whether the card's heading lists the locked settings."""
    open_test: bool = False
    seeds: Seeds = 0
    """Show the spread over this many seeds in place of the views."""
    controls: list[str] = []
    """Those that are not locked; `open-test` unlocks the o key."""
    goal: str = ""
    goal_text: Prose = ""
    tries: Annotated[int, Meta(ge=0, le=MOST_TRIES)] = 0
    """If any, the score is hidden until Enter, which may be pressed so many times."""
    options: Annotated[list[Option], Meta(max_length=6)] = []
    select_all: bool = False
    """Any number of the options may be ticked, in one answer that is final."""
    answer: str | int | float | None = None
    tolerance: Annotated[float, Meta(ge=0, le=1)] | None = None
    slips: Annotated[list[Slip], Meta(max_length=20)] = []
    hint: Prose = ""
    then: Reveal = Reveal()
    facts: Annotated[list[str], Meta(max_length=50)] = []
    """Conditions that the wording relies on. A check fails if one is false."""
    core: bool = False
    personal: bool = False
    points: Points | None = None

    @property
    def option_ids(self) -> list[str]:
        return [option.id or "abcdef"[place] for place, option in enumerate(self.options)]

    def misconception(self, option_id: str) -> str:
        named = zip(self.option_ids, self.options, strict=True)
        return next((option.misconception for name, option in named if name == option_id), "")

    @property
    def worth(self) -> float:
        """The points that a program can give. A person gives a written answer its `points`."""
        if self.kind in ("explain", "write"):
            return 0.0
        return DEFAULT_POINTS if self.points is None else self.points

    @property
    def margin(self) -> float:
        """The share by which a number, or a limit in a goal, may be missed."""
        return DEFAULT_TOLERANCE if self.tolerance is None else self.tolerance


class ChapterFile(Strict, frozen=True, kw_only=True):
    """A chapter of its own, or a built-in one named by `use`, to which it may add steps."""

    use: str = ""
    id: Name | None = None
    title: str = ""
    point: str = ""
    points: Points | None = None
    """For each of its questions and challenges that gives none of its own."""
    step: list[dict[str, Any]] = []


class LessonFile(Strict, frozen=True, kw_only=True):
    """Steps outside any chapter make a chapter, so a chapter's file is also a lesson."""

    id: Name
    title: Text
    format: Annotated[int, Meta(ge=1)] = FORMAT
    point: str = ""
    table: str = ""
    target: str = ""
    features: list[str] = []
    test: str = ""
    group: str = ""
    time: str = ""
    log: str = ""
    step: list[dict[str, Any]] = []
    chapter: list[dict[str, Any]] = []
