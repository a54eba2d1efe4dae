"""Scores that count each class apart, so that a common class cannot hide a rare one."""

import math
from dataclasses import dataclass

import numpy as np

from regtui.engine.arrays import Mask, Matrix, Vector
from regtui.engine.validation.confusion import auc


@dataclass(frozen=True)
class ClassScore:
    label: int
    rows: int
    missed: int
    auc: float | None
    """How well the votes for it set its rows above the others. None, if there are not both."""
    auc_luck: float
    """How far above a half the AUC of random votes stays, about 39 times in 40."""

    @property
    def surely_mostly_caught(self) -> bool:
        """Whether it catches more than a coin would, by two standard errors."""
        return self.rows > 0 and self.rows - 2 * self.missed >= 2 * math.sqrt(self.rows)


def class_scores(answers: Vector, labels: Vector, votes: Matrix) -> list[ClassScore]:
    """`votes[row, label]` is how strongly the model favours that class for that row."""
    scores = []
    for label, favour in enumerate(votes.T):
        own = labels == label
        rows, missed = int(own.sum()), int((answers[own] != label).sum())
        pairs = rows * (len(labels) - rows)
        area = auc(favour, own.astype(float)) if pairs else None
        luck = 2 * math.sqrt((len(labels) + 1) / (12 * pairs)) if pairs else math.inf
        scores.append(ClassScore(label, rows, missed, area, luck))
    return scores


def balanced_errors(wrong: Mask, labels: Vector) -> Vector:
    """For each row of `wrong`, the mean over the classes of each one's share of wrong labels."""
    _, member_of, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    return np.asarray(wrong @ (1 / sizes[member_of]) / len(sizes))
