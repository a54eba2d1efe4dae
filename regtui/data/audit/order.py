"""A target that depends on its row's place in the file."""

from dataclasses import dataclass

import numpy as np

from regtui.data.audit.case import AuditedTable
from regtui.data.audit.scoring import ROWS_IN_A_RUN, ScorePair, sample_of_clusters, scored
from regtui.data.audit.skill import correlation, is_sorted, ranks
from regtui.data.audit.task import FOLDS
from regtui.engine.arrays import Indices
from regtui.engine.validation.splits import in_turn

_FOLLOWS_ORDER = 0.5
_DEVIATIONS_PAST_LUCK = 3


@dataclass(frozen=True)
class Order:
    is_sorted: bool
    likeness: float
    """The correlation of each row's target with the next row's (Cohen's kappa, for classes)."""
    trend: float
    """The rank correlation of the target with the row number."""
    scores: ScorePair


def order(case: AuditedTable, rows: Indices, rng: np.random.Generator) -> Order | None:
    """Whether the target of these rows depends on their place in the file."""
    y = case.target.values[rows]
    steps, distinct = np.diff(y), np.unique(y, return_counts=True)[1]
    if len(distinct) < 2:
        return None
    ranked = ranks(y)
    if case.classes:
        by_luck = float(((distinct / len(y)) ** 2).sum())
        likeness = (float(np.mean(steps == 0)) - by_luck) / (1 - by_luck)
    else:
        likeness = correlation(ranked[:-1], ranked[1:])
    # The order of words means nothing, so it cannot make a trend.
    trend = (
        0.0 if case.target.kind == "word" else correlation(ranked, np.arange(len(y), dtype=float))
    )
    if max(likeness, abs(trend)) < max(_FOLLOWS_ORDER, _DEVIATIONS_PAST_LUCK / len(y) ** 0.5):
        return None
    task = case.task(rows[sample_of_clusters(np.arange(len(rows)) // ROWS_IN_A_RUN, rng)])
    blocks = list(in_turn(np.array_split(np.arange(len(task.targets)), FOLDS)))
    scores = ScorePair(scored(task, task.shuffled(rng)), scored(task, blocks))
    return Order(is_sorted(y, case.classes), likeness, trend, scores)
