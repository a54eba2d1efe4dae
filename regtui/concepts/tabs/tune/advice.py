"""What the curves say about the chosen model, and what to try first."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from regtui.concepts.tabs.tune.views import score_text, setting_text, ties
from regtui.data.tuning.curves import ScoreCurve
from regtui.data.tuning.kinds import ScoreKind
from regtui.engine.validation.cross_validation import FoldScores, summarised
from regtui.scene import Tone, Verdict

BEYOND_LUCK = 3.0
"""Standard errors by which the leader must beat a constant guess. It is the luckiest of some 60
settings, and the error is judged from five folds, so two would often pass pure noise."""
_LINES = ("ridge", "lasso")
_WORTH = 0.02
"""A gain of less than this share of all that the model has learnt is not worth twice the rows."""


def _gain(curve: ScoreCurve, rival: ScoreCurve) -> FoldScores:
    return summarised(curve.held.first[:, [curve.best]] - rival.held.first[:, [rival.best]])


def _beats(curve: ScoreCurve, rival: ScoreCurve, by: float, least: float = 0.0) -> bool:
    """Whether one's best is ahead of the other's by so many standard errors, fold for fold. Five
    folds can agree by luck, so the standard error is taken to be at `least` so much."""
    gain = _gain(curve, rival)
    return bool(gain.mean[0] > by * max(gain.standard_error[0], least) + 1e-9 * abs(rival.top))


@dataclass(frozen=True, eq=False)
class Advice:
    metric: ScoreKind
    ranked: Sequence[ScoreCurve]
    guess: ScoreCurve
    growth: Sequence[ScoreCurve]
    """The chosen model's curve on ever more rows. The last is on them all."""
    place: int

    def _text(self, score: float) -> str:
        return score_text(self.metric, float(score))

    def verdict(self) -> Verdict:
        curve, leader, label = self.growth[-1], self.ranked[0], self.metric.label
        name, score = curve.family.name, float(curve.held.mean[self.place])
        here, best = (
            self._text(score),
            f"{setting_text(curve, curve.best)} gives {self._text(curve.top)}",
        )
        usual_bar = float(np.median([_gain(c, self.guess).standard_error for c in self.ranked]))
        if not _beats(leader, self.guess, BEYOND_LUCK, usual_bar):
            return Verdict(
                "poor",
                f"Nothing sure learnt: the best model has {label} {self._text(leader.top)} and a "
                f"constant guess {self._text(self.guess.top)}, which may be luck. "
                "Look for better columns, or more rows.",
                Tone.BAD,
            )
        if self.metric.name == "r2" and leader.top <= 0:
            return Verdict(
                "poor",
                f"Weak: even the best model has R² {self._text(leader.top)}, though a constant "
                f"guess has {self._text(self.guess.top)}. The rows held out are unlike the others, "
                "so look for a column that says how.",
                Tone.BAD,
            )
        if curve.top - score > curve.bar:
            train = self._text(curve.train[self.place])
            if self.place > curve.best:
                text = f"Overfitting: it scores {train} in training and {here} on the folds."
                return Verdict("overfit", f"{text} Go stiffer: {best}.", Tone.BAD)
            text = f"Underfitting: it scores {here} on the folds, and even in training {train}."
            return Verdict("underfit", f"{text} Go bendier: {best}.", Tone.BAD)
        if not ties(curve, leader):
            return Verdict(
                "behind",
                f"Try {leader.family.name}: it has {label} {self._text(leader.top)}, and {name} at "
                f"its best {self._text(curve.top)}. {self._shortfall(curve, leader)}",
            )
        others = [c.family.name for c in self.ranked if c is not curve and ties(c, leader)]
        rivals = " and ".join(others) if len(others) <= 2 else f"{len(others)} other models"
        standing = f"ties with {rivals}" if others else "leads"
        return Verdict(
            "good",
            f"Well tuned: {name} {standing}, at {label} {here}. {self.more_rows()}",
            Tone.GOOD,
        )

    def simpler(self) -> list[str]:
        """A straight line that ties with the leader is the safer choice."""
        leader = self.ranked[0]
        lines = [c.family.name for c in self.ranked if c.family.name in _LINES and ties(c, leader)]
        if not lines or leader.family.name in _LINES:
            return []
        return [f"The {lines[0]} model ties with {leader.family.name}, and is simpler."]

    def _shortfall(self, curve: ScoreCurve, leader: ScoreCurve) -> str:
        if curve.train.max() < leader.top:
            return f"No setting of {curve.family.name} scores that even in training: it underfits."
        return "A stiffer setting underfits, and a bendier one overfits." * (
            0 < curve.best < len(curve.train) - 1
        )

    def more_rows(self) -> str:
        """It goes by the last doubling of the rows, with the knob tuned afresh for each size."""
        if len(self.growth) < 2:
            return "There are too few rows for a learning curve, so get more first."
        half, whole = self.growth[-2:]
        if _beats(whole, half, 1) and whole.top - half.top > _WORTH * (whole.top - self.guess.top):
            return f"More rows should help, as half of these give {self._text(half.top)}."
        return f"Half the rows give {self._text(half.top)}, so try better columns before more rows."
