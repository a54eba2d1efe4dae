"""Columns that are short of perfect, but far better alone than all the others are together."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from regtui.data.audit.case import AuditedTable
from regtui.data.audit.giveaways import Giveaway
from regtui.data.audit.scoring import MOST_ROWS, even_handed, memoriser, predicted
from regtui.data.audit.skill import balanced_skill, correlation, r_squared
from regtui.data.tables.table import Column
from regtui.engine.arrays import Indices, Vector
from regtui.engine.progress import Tick

STRONG = 0.7
"""The best honest column of diabetes, prostate, wine quality and Titanic stays under 0.6."""
_FAR_BETTER = 3
"""How many times the column's error the others must leave. For petal width in iris it is 1."""
_CLOSE_COPY = 0.9
_MOST_TRIED, _MOST_RIVALS, _FEWEST_ROWS = 4, 100, 30


@dataclass(frozen=True)
class Standout:
    column: str
    sign: Literal["copy", "echo", "alone"]
    """`copy`: it is the target plus noise. `echo`: the same, in another unit. `alone`: neither."""
    skill: float
    rest: float
    """The skill of the other columns together."""

    @property
    def far_better(self) -> bool:
        return 1 - self.rest >= _FAR_BETTER * (1 - self.skill)

    @property
    def leaks(self) -> bool:
        return self.sign == "copy" and self.skill >= _CLOSE_COPY and self.far_better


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
    strong = [found for found in strong if found.column not in settled][:_MOST_TRIED]
    # Two copies of the target must not vouch for each other.
    copies = {f.column for f in strong if _as_copy(case, columns[f.column], rows) >= STRONG}
    skills = {found.column: found.skill for found in alone}
    for done, found in enumerate(strong):
        tick(done, len(strong))
        column = columns[found.column]
        known = rows[np.isfinite(column.values[rows])][:MOST_ROWS]
        others = list(case.without({found.column, *copies}).features)
        others.sort(key=lambda other: -skills.get(other.name, 0))
        if not others:
            continue
        rest, said = _together(case, others[: min(_MOST_RIVALS, len(known) // 5)], known, rng)
        rest = max(rest, skills.get(others[0].name, 0))
        sign: Literal["copy", "echo", "alone"] = "alone"
        if found.column in copies:
            sign = "copy"
        elif rest >= STRONG / 3 and _is_echo(case, column, known, said):
            sign = "echo"
        standout = Standout(found.column, sign, found.skill, rest)
        if standout.far_better or (sign != "alone" and found.skill > rest):
            yield standout


def _as_copy(case: AuditedTable, column: Column, rows: Indices) -> float:
    """The R² of taking the column, as it stands, for the prediction."""
    rows = rows[np.isfinite(column.values[rows])]
    x, y = column.values[rows], case.target.values[rows]
    if column.kind == "word" or case.target.kind == "word" or not np.ptp(y):
        return 0.0
    # A 0-or-1 column is on the scale of a 0-or-1 target without being made from it.
    return r_squared(x, y) if len(np.unique(x)) > 2 else 0.0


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
    return abs(correlation(*left)) < min(0.15, 2.5 / math.sqrt(len(rows)))
