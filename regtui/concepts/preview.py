"""Slow work can show what it has so far. That changes nothing in the scene that it ends with."""

from collections.abc import Callable, Sequence
from typing import Protocol, runtime_checkable

from regtui.engine.progress import Tick
from regtui.scene import View

Views = Callable[[], Sequence[View]]


@runtime_checkable
class Previewing(Protocol):
    """The tick of a caller who has a screen."""

    def preview(self, views: Views) -> None: ...


def preview(tick: Tick, views: Views) -> None:
    if isinstance(tick, Previewing):
        tick.preview(views)
