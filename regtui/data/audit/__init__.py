"""The leakage audit of a user's table. Every check reads values, never a column's name."""

from dataclasses import dataclass

import numpy as np

from regtui.data.audit import rows
from regtui.data.audit.case import AuditedTable, audited_table
from regtui.data.audit.scoring import FOLDS, MOST_ROWS, scored
from regtui.data.audit.suspects import Lineup, lineup
from regtui.data.tables.table import Selection
from regtui.engine.progress import Tick, silent
from regtui.engine.validation.scores import Score

_STAGES = 7
_STEPS = 100


@dataclass(frozen=True, eq=False)
class Audit:
    case: AuditedTable
    score: Score
    """What 1-NN scores on a shuffled split, with nothing mended."""
    copies: rows.Copies
    shared: rows.Shared | None
    lineup: Lineup
    order: rows.Order | None
    group: rows.Parting | None
    time: rows.Parting | None


def audit(selection: Selection, rng: np.random.Generator, *, tick: Tick = silent) -> Audit:
    """Run every check. Each draws from its own generator, so none changes another's result."""
    generators, furthest = rng.spawn(_STAGES), 0

    def stage(number: int) -> np.random.Generator:
        tick(number * _STEPS, _STAGES * _STEPS)
        return generators[number]

    def within_last_stage(done: int, total: int) -> None:
        nonlocal furthest
        furthest = max(furthest, _STEPS * done // total)
        tick((_STAGES - 1) * _STEPS + furthest, _STAGES * _STEPS)

    first = stage(0)
    case = audited_table(selection)
    task = case.task(first.permutation(case.labelled)[:MOST_ROWS])
    score = scored(task, task.shuffled(first))
    group = rows.by_group(case, stage(1)) if selection.group else None
    time = rows.by_time(case, stage(2)) if selection.time else None
    shared = rows.shared(case, selection.test, stage(3)) if selection.test is not None else None
    copies = rows.copies(case, stage(4))
    # Any column predicts a row's target from its copy, so copies are set aside from here on.
    distinct = np.setdiff1d(case.labelled, copies.later) if copies.beyond_chance else case.labelled
    if len(distinct) < FOLDS:
        distinct = case.labelled
    order = rows.order(case, distinct, stage(5))
    suspects = lineup(case, distinct, stage(6), within_last_stage)
    return Audit(case, score, copies, shared, suspects, order, group, time)
