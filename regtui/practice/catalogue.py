"""The exercises, in the order of the course."""

import difflib
import textwrap
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from regtui.errors import InputError

# An exercise's place is part of its file's name, so a new one goes last.
_TOPICS = (
    "mse",
    "pick_degree",
    "pipeline",
    "split",
    "train_test_split",
    "k_fold",
    "pick_k",
    "peeking",
    "bias_variance",
    "more_orders",
    "ridge",
    "scaling",
    "grid_search",
    "soft_threshold",
    "patience",
    "dropout",
    "predict",
    "bagging",
    "selecting",
    "oversampling",
    "patients",
    "group_k_fold",
    "time_series",
)
KINDS = {"write": "Write it", "bug": "Find the bug", "usual": "Do it the usual way"}
_FILE_WIDTH = 76


@dataclass(frozen=True, eq=False)
class Exercise:
    number: int
    topic: str
    title: str
    kind: str
    chapters: list[str]
    """The chapters of the walkthrough that it goes with."""
    function: str
    """The name of the function that is judged."""
    task: str
    hint: str
    given: str
    """The start of the code. It goes on with `start` for the student, or with `solution`."""
    start: str
    solution: str

    @property
    def name(self) -> str:
        return f"{self.number:02}_{self.topic}"

    @property
    def file_name(self) -> str:
        return f"{self.name}.py"

    @property
    def heading(self) -> str:
        return f"{KINDS[self.kind]}: {self.title}"

    def file_with(self, ending: str) -> str:
        """The whole file: the task, the code that is given, and this ending."""
        task = textwrap.fill(self.task, _FILE_WIDTH, break_on_hyphens=False)
        return f'"""{self.heading}.\n\n{task}\n"""\n\n{self.given}{ending}'


@cache
def exercise_on(topic: str) -> Exercise:
    path = Path(__file__).with_name("exercises") / f"{topic}.toml"
    return Exercise(_TOPICS.index(topic) + 1, topic, **tomllib.loads(path.read_text("utf-8")))


def exercises() -> list[Exercise]:
    return [exercise_on(topic) for topic in _TOPICS]


def exercises_of(chapter: str) -> list[Exercise]:
    return [exercise for exercise in exercises() if chapter in exercise.chapters]


def exercise_named(typed: str) -> Exercise:
    """By its name, file, topic or number: 11_ridge, 11_ridge.py, ridge or 11."""
    wanted = Path(typed.strip().lower().replace("-", "_")).name.removesuffix(".py")
    for exercise in exercises():
        if wanted.lstrip("0") in (exercise.name.lstrip("0"), exercise.topic, str(exercise.number)):
            return exercise
    nearest = difflib.get_close_matches(wanted, [e.name for e in exercises()], cutoff=0)
    raise InputError(f"there is no exercise {typed[:40]!r}; the nearest are {', '.join(nearest)}")
