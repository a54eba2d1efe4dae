"""A limit on work, for a check that must end even where a goal cannot be met."""

from regtui.engine.progress import Tick

MOST_WORK = 60_000
"""Counted in ticks, so that every machine stops at the same place. An epoch is one tick, which
makes this 30 networks."""


class GaveUp(Exception):
    pass


def limited(tick: Tick, most: float) -> Tick:
    """A tick that raises GaveUp once it has been called `most` times."""
    spent = 0

    def counting(done: int, total: int) -> None:
        nonlocal spent
        if (spent := spent + 1) > most:
            raise GaveUp
        tick(done, total)

    return counting
