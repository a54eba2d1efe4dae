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
_LARGE_GAIN = 6.0
"""Luck gains about 1/√rows. For six times that, two standard errors do: such folds differ because
their seasons or their groups do."""
_LINES = ("ridge", "lasso")
_WORTH = 0.02
"""A gain of less than this share of all that the model has learnt is not worth twice the rows."""


def _gain(curve: ScoreCurve, rival: ScoreCurve, kind: ScoreKind) -> FoldScores:
    """In each fold, the share of the rival's shortfall from perfect that the curve makes up. As
    shares, a wild fold and a quiet one count alike."""
    own, other = (each.held.first[:, [each.best]] for each in (curve, rival))
    perfect = max(kind.sign, 0)
    return summarised((own - other) / np.maximum(perfect - np.minimum(own, other), 1e-300))


def _is_clear(gain: FoldScores, by: float, least: float = 0.0) -> bool:
    """Five folds can agree by luck, so the standard error is taken to be at `least` so much."""
    return bool(gain.mean[0] > by * max(gain.standard_error[0], least) + 1e-9)


@dataclass(frozen=True, eq=False)
class Advice:
    metric: ScoreKind
    ranked: Sequence[ScoreCurve]
    guess: ScoreCurve
    growth: Sequence[ScoreCurve]
    """The chosen model's curve on ever more rows. The last is on them all."""
    place: int
    sampled: bool

    def _text(self, score: float) -> str:
        return score_text(self.metric, float(score))

    def verdict(self) -> Verdict:
        curve, leader, label = self.growth[-1], self.ranked[0], self.metric.label
        name, score = curve.family.name, float(curve.held.mean[self.place])
        here, best = (
            self._text(score),
            f"{setting_text(curve, curve.best)} gives {self._text(curve.top)}",
        )
        gains = [_gain(each, self.guess, self.metric) for each in self.ranked]
        usual_bar = float(np.median([gain.standard_error for gain in gains]))
        large = gains[0].mean[0] > _LARGE_GAIN / leader.rows**0.5
        if not _is_clear(gains[0], BEYOND_LUCK - large, usual_bar):
            return Verdict(
                "poor",
                f"Nothing sure learnt: the best model has {label} {self._text(leader.top)} and a "
                f"constant guess {self._text(self.guess.top)}, which may be luck. "
                "Look for better columns, or more rows.",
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
        if self.metric.name == "r2" and score <= 0:
            return Verdict(
                "shifted",
                f"Better than a guess: {name} has R² {here}, and a constant guess "
                f"{self._text(self.guess.top)}. R² is below 0, as it goes by each fold's own mean, "
                "which no model knows. The score mae is easier to read here.",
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
        if self.sampled:
            return "That is on a sample, so all your rows may do better."
        if len(self.growth) < 2:
            return "There are too few rows for a learning curve, so get more first."
        half, whole = self.growth[-2:]
        worth = whole.top - half.top > _WORTH * (whole.top - self.guess.top)
        if worth and _is_clear(_gain(whole, half, self.metric), 1):
            return f"More rows should help, as half of these give {self._text(half.top)}."
        return f"Half the rows give {self._text(half.top)}, so try better columns before more rows."
