"""A user's training log, once read."""

from dataclasses import dataclass
from typing import Literal

from regtui.engine.arrays import Vector

Framework = Literal["keras", "lightning", "transformers", "ultralytics", "tensorboard", "other"]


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
    """Which way is better, if the name tells."""
    notes: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.validation.name


@dataclass(frozen=True, eq=False)
class RunLog:
    name: str
    """The file's path, as it was given."""
    framework: Framework
    unit: Literal["epoch", "step", "row"]
    metrics: tuple[Metric, ...]
    """At least one, each with a finite value. The first is the default."""
    training_loss: Curve | None = None
    notes: tuple[str, ...] = ()
    """What reading had to decide: a resumed run, a line cut short, a column left out."""

    def metric(self, name: str) -> Metric:
        return next(metric for metric in self.metrics if metric.name == name)
