"""A user's training log, once read."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from regtui.engine.arrays import Vector

Framework = Literal[
    "keras",
    "lightning",
    "transformers",
    "ultralytics",
    "xgboost",
    "lightgbm",
    "catboost",
    "tensorboard",
    "other",
]
Unit = Literal["epoch", "step", "round", "check", "row"]


@dataclass(frozen=True, eq=False)
class Curve:
    """One logged quantity, without its gaps. A value that is not finite was logged so."""

    name: str
    positions: Vector
    """The file's own epochs or steps. They never fall, but an epoch may hold several checks."""
    values: Vector

    def __len__(self) -> int:
        return len(self.values)


@dataclass(frozen=True, eq=False)
class Metric:
    """A validation curve, and the same quantity on the training rows if that was logged."""

    validation: Curve
    training: Curve | None
    direction: Literal["min", "max"] | None
    """Which way is better, if anything tells."""
    notes: tuple[str, ...] = ()
    guess: str = ""
    """If the name does not tell the direction, a sentence on what was gone by instead."""
    monitor: str = ""
    """What the framework's own early stopping calls it, if not by its name in the log."""
    held_out: bool = True
    """False for a column that is not known to be measured on validation rows."""

    @property
    def name(self) -> str:
        return self.validation.name


@dataclass(frozen=True, eq=False)
class RunLog:
    label: str
    """What tells it from the other runs: a file's name, a folder's, or a run column's value."""
    framework: Framework
    unit: Unit
    metrics: tuple[Metric, ...]
    """At least one, each with a finite value. The first is the default, and those that are
    held out come before the others."""
    training_loss: Curve | None = None
    notes: tuple[str, ...] = ()
    """What reading had to decide: a resumed run, a line cut short, a column left out."""
    shown_offset: int = 0
    """What the framework adds to a position when it prints it or names a checkpoint by it."""
    lacks: str = ""
    """If no metric is held out, why not. It continues a sentence that starts with a file's name."""

    @property
    def has_validation(self) -> bool:
        return self.metrics[0].held_out

    def metric(self, name: str) -> Metric:
        return next(metric for metric in self.metrics if metric.name == name)


@dataclass(frozen=True, eq=False)
class Logs:
    """All the runs in the logs that the user gave, as they stood when they were read."""

    runs: tuple[RunLog, ...]
    """At least one. No two share a label."""
    paths: tuple[str, ...] = ()
    """As they were given."""
    encoding: str | None = None
    notes: tuple[str, ...] = ()
    """About the files as a whole: one that was left out, or that began again."""
    newer: Callable[[], "Logs | None"] | None = None
    """For logs that can grow: read what has been written since the last call, and give the logs
    as they now stand, or None if they are unchanged. It never raises an InputError."""
    growing: frozenset[str] = frozenset()
    """The labels of the runs that have been seen to grow."""

    @property
    def default(self) -> RunLog:
        """The last run that has validation values."""
        return next((run for run in reversed(self.runs) if run.has_validation), self.runs[-1])

    def run(self, label: str | None) -> RunLog:
        """The run of this label, or else the default."""
        return next((run for run in self.runs if run.label == label), self.default)

    def following(self, earlier: "Logs") -> "Logs":
        """These logs, knowing which runs have grown since the earlier ones were read."""
        sizes = {run.label: _points(run) for run in earlier.runs}
        grown = {run.label for run in self.runs if _points(run) != sizes.get(run.label)}
        return replace(self, growing=earlier.growing | grown)


def _points(run: RunLog) -> int:
    return sum(len(metric.validation) + len(metric.training or ()) for metric in run.metrics)
