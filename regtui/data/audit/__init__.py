"""The leakage audit of a user's table. Every check reads values, never a column's name."""

from dataclasses import dataclass

import numpy as np

from regtui.data.audit import roles
from regtui.data.audit.case import AuditedTable, audited_table
from regtui.data.audit.copies import Copies, NearCopies, copies, near_copies
from regtui.data.audit.given_split import GivenSplit, given_split
from regtui.data.audit.order import Order, order
from regtui.data.audit.partings import Parting, groups_of, times_of
from regtui.data.audit.scoring import MOST_ROWS, scored
from regtui.data.audit.suspects import Lineup, lineup
from regtui.data.audit.task import FOLDS
from regtui.data.audit.timelines import timelines
from regtui.data.tables.table import Selection
from regtui.engine.progress import Tick, silent, stage
from regtui.engine.validation.scores import Score

_STAGES = 8


@dataclass(frozen=True, eq=False)
class Audit:
    case: AuditedTable
    score: Score
    """What 1-NN scores on a shuffled split, with nothing mended."""
    copies: Copies
    near: NearCopies | None
    split: GivenSplit | None
    lineup: Lineup
    order: Order | None
    groups: tuple[Parting, ...]
    """The group that the user named, if any, then those that were found."""
    times: tuple[Parting, ...]


def audit(selection: Selection, rng: np.random.Generator, *, tick: Tick = silent) -> Audit:
    """Run every check. Each draws from its own generator, so none changes another's draws."""
    generators, tick = rng.spawn(_STAGES), _never_falling(tick)

    def begin(number: int) -> tuple[np.random.Generator, Tick]:
        stage(tick, number, _STAGES)(0, 1)
        return generators[number], stage(tick, number, _STAGES)

    first, _ = begin(0)
    case = audited_table(selection)
    task = case.task(first.permutation(case.labelled)[:MOST_ROWS])
    score = scored(task, task.shuffled(first))
    test = selection.test
    split = None if test is None else given_split(case, test, *begin(1))
    repeats = copies(case, begin(2)[0])
    # Any column predicts a row's target from its copy, so copies are set aside from here on.
    originals = np.arange(len(selection.table))
    if repeats.beyond_chance and len(np.setdiff1d(case.labelled, repeats.later)) >= FOLDS:
        originals = np.delete(originals, repeats.later)
    rows = np.intersect1d(originals, case.labelled, assume_unique=True)
    near = near_copies(case, rows, *begin(3))
    in_order = order(case, rows, begin(4)[0])
    keys, clocks = roles.keys(case), roles.clocks(case)
    suspects = lineup(case, rows, keys, timelines(case, clocks, keys, originals), *begin(5))
    # A column that gives the target away scores as well on any split, and would hide the rest.
    mended = case.without(suspects.names)
    calendars = {clock.column.name for clock in clocks if clock.calendar}
    keys = [k for k in keys if k.column.name not in calendars or k.column.name == selection.group]
    groups = groups_of(mended, keys, rows, *begin(6))
    grouped = [key for key in keys if any(key.column.name == g.column for g in groups)]
    clocks = [c for c in clocks if c.calendar or not any(k.fixes(c.column.values) for k in grouped)]
    times = times_of(mended, clocks, rows, *begin(7))
    suspects = suspects.excusing(grouped, case)
    return Audit(case, score, repeats, near, split, suspects, in_order, tuple(groups), tuple(times))


def _never_falling(tick: Tick) -> Tick:
    """A stage may pass over its rows more than once, but the progress bar must not go back."""
    furthest = 0

    def onward(done: int, total: int) -> None:
        nonlocal furthest
        furthest = max(furthest, done)
        tick(furthest, total)

    return onward
