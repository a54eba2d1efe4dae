"""Columns that are short of perfect, but far better alone than all the others are together."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from regtui.data.audit.case import AuditedTable
from regtui.data.audit.giveaways import Giveaway
from regtui.data.audit.learners import even_handed, memoriser
from regtui.data.audit.scoring import MOST_ROWS, predicted
from regtui.data.audit.skill import balanced_skill, correlation, r_squared
from regtui.data.tables.table import Column
from regtui.engine.arrays import Indices, Vector
from regtui.engine.progress import Tick

STRONG = 0.7
"""The best honest column of diabetes, prostate, wine quality and Titanic stays under 0.6."""
_VERY_STRONG, _CLOSE_COPY = 0.8, 0.9
"""The less a column looks like a copy, the better it must be. Between 0.7 and 0.8 lie honest
main causes, such as a basketball player's position for his height."""
_BETTER, _FAR_BETTER = 1.5, 3
"""How many times the column's error the others must leave. For petal width in iris it is 1."""
_SOME = 0.2
"""Others that know less than this of the target are unrelated to any column."""
_UNRELATED = 0.1
_MOST_TRIED, _MOST_RIVALS, _FEWEST_ROWS = 4, 100, 30


@dataclass(frozen=True)
class Standout:
    column: str
    sign: Literal["copy", "echo", "alone"]
    """`copy`: it is the target plus noise. `echo`: the same, in another unit. `alone`: neither."""
    skill: float
    rest: float
    """The skill of the other columns together."""

    def ahead_by(self, times: float) -> bool:
        """Whether the other columns leave so many times the error that this one does."""
        return 1 - self.rest >= times * (1 - self.skill)

    @property
    def leaks(self) -> bool:
        return self.sign == "copy" and self.skill >= _CLOSE_COPY and self.ahead_by(_FAR_BETTER)


def standouts(
    case: AuditedTable,
    alone: Sequence[Giveaway],
    settled: Collection[str],
    rows: Indices,
    rng: np.random.Generator,
    tick: Tick,
) -> Iterator[Standout]:
    """Try the best columns that are not yet `settled` against the case's other features."""
    columns = {column.name: column for column in case.candidates}
    strong = [found for found in alone if found.skill >= STRONG and found.rows >= _FEWEST_ROWS]
    strong = [found for found in strong if found.column not in settled]
    copies = {found.column for found in strong if _is_copy(case, columns[found.column], rows)}
    strong = sorted(strong, key=lambda found: found.column not in copies)[:_MOST_TRIED]
    skills = {found.column: found.skill for found in alone}
    for done, found in enumerate(strong):
        tick(done, len(strong))
        column = columns[found.column]
        known = rows[np.isfinite(column.values[rows])][:MOST_ROWS]
        # Two copies of the target must not vouch for each other.
        others = list(case.without(copies if found.column in copies else [found.column]).features)
        others.sort(key=lambda other: -skills.get(other.name, 0))
        if not others:
            continue
        rest, said = _together(case, others[: min(_MOST_RIVALS, len(known) // 5)], known, rng)
        rest = max(rest, skills.get(others[0].name, 0))
        standout = Standout(found.column, "alone", found.skill, rest)
        if found.column in copies:
            yield replace(standout, sign="copy")
        elif rest >= _SOME and standout.ahead_by(_BETTER) and _is_echo(case, column, known, said):
            yield replace(standout, sign="echo")
        elif found.skill >= _VERY_STRONG and standout.ahead_by(_FAR_BETTER):
            yield standout


def _is_copy(case: AuditedTable, column: Column, rows: Indices) -> bool:
    """Whether the column is the target plus noise: its misses are small, average 0, and are
    the same for high targets as for low ones."""
    rows = rows[np.isfinite(column.values[rows])]
    x, y = column.values[rows], case.target.values[rows]
    # A 0-or-1 column is on the scale of a 0-or-1 target without being made from it.
    if column.kind == "word" or case.target.kind == "word" or len(np.unique(x)) <= 2:
        return False
    if not np.ptp(y) or r_squared(x, y) < STRONG:
        return False
    misses, luck = x - y, max(3 / math.sqrt(len(rows)), _UNRELATED)
    return bool(abs(misses.mean()) <= luck * misses.std() and abs(correlation(misses, y)) <= luck)


def _together(
    case: AuditedTable, columns: Sequence[Column], rows: Indices, rng: np.random.Generator
) -> tuple[float, Vector]:
    """The better skill of a linear model and 1-NN, and the linear model's held-out answers."""
    task = case.task(rows, columns)
    splits, skills, answers = task.shuffled(rng), [0.0], []
    for model in (even_handed, memoriser):
        said, order = predicted(task, splits, model)
        answers.append(said[np.argsort(order)])
        skills.append((balanced_skill if case.classes else r_squared)(answers[-1], task.targets))
    return max(skills), answers[0]


def _is_echo(case: AuditedTable, column: Column, rows: Indices, said: Vector) -> bool:
    """Whether, among rows with the same target, the column is unrelated to the other columns.

    A cause of the target is related to them: where it is high, they must have been low.
    """
    if case.classes or column.kind == "word":
        return False
    y = case.target.values[rows]
    curve = np.vander((y - y.mean()) / y.std(), 3)
    left = [
        v - curve @ np.linalg.lstsq(curve, v, rcond=None)[0] for v in (column.values[rows], said)
    ]
    return abs(correlation(*left)) < min(2 * _UNRELATED, 2.5 / math.sqrt(len(rows)))
