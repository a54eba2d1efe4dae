"""What one validation error can hide on a table: a class that is missed, or too few rows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from regtui.concepts.verdicts import Wording
from regtui.engine.validation.class_scores import ClassScore
from regtui.engine.validation.diagnosis import Diagnosis, is_negligible
from regtui.scene import Tone, Verdict
from regtui.spelling import counted, percent, shortened

FEW_ROWS = 30
"""Under this many validation rows, one row moves a share of wrong labels by over 3 points."""
RARE = 0.5
"""A class is rare with under this share of the commonest's rows. It then loses most close votes."""
_FEWEST_TO_ACCUSE = 5
"""A model that catches four in five of a class misses most of five rows about 1 time in 17."""
_RANKS_WELL = 0.7
"""The usual least AUC for a model that is said to tell classes apart."""
_WIDTH = 225
"""Three lines of 80 columns, less what wrapping wastes."""


def too_few_rows(wording: Wording, rows: int, luck: float) -> Verdict | None:
    """For a model that passes as good, or as useless, on evidence that luck could have given.
    `luck` is how far chance could put its error from a constant guess's."""
    guess, error = wording.curve.constant.validation, wording.error
    exact = not wording.shares and is_negligible(wording.curve, error)
    unproved = wording.diagnosis is Diagnosis.GOOD and guess - error <= luck and not exact
    untried = wording.diagnosis is Diagnosis.POOR and wording.near_best and rows < FEW_ROWS
    if not (unproved or untried):
        return None
    return Verdict(
        Diagnosis.UNCLEAR.value,
        f"Too close to call: validation error is {wording.spell(error)}, and a constant guess's is "
        f"{wording.spell(guess)}. On {counted(rows, 'validation row')}, luck could "
        f"{'open that gap' if unproved else 'hide a real gain'}.",
    )


@dataclass(frozen=True)
class ByClass:
    """One k, judged class by class."""

    wording: Wording
    scores: Sequence[ClassScore]
    names: Sequence[str]
    rare: frozenset[int]
    fairest: int
    """The place on the curve with the lowest balanced error."""
    missed_at: Callable[[int, int], int]
    """How many rows of a class, given second, are missed at a place on the curve."""

    def verdict(self, usual: Verdict) -> Verdict:
        """What the classes say, or else the usual verdict with a word on the rare class."""
        own = self._missed() or self._one_class() or self._ranks() or self._unsure()
        return own or self._with_rare(usual)

    def _one_class(self) -> Verdict | None:
        present = [score for score in self.scores if score.rows]
        if len(present) > 1:
            return None
        return Verdict(
            Diagnosis.UNCLEAR.value,
            f"Nothing to tell apart: every validation row is of {self._name(present[0])}, so "
            f"always saying that would look perfect. Validation error is "
            f"{percent(self.wording.error)}.",
        )

    def _missed(self) -> Verdict | None:
        def hidden(score: ClassScore) -> bool:
            if score.label in self.rare or self.wording.diagnosis is Diagnosis.GOOD:
                return True
            return self._little_learnt and _ranks_well(score)

        enough = (score for score in self.scores if score.rows >= _FEWEST_TO_ACCUSE)
        worst = _worst([s for s in enough if 2 * s.missed >= s.rows and hidden(s)])
        if worst is None:
            return None
        text = (
            f"Misses a {'rare ' * (worst.label in self.rare)}class: {self._misses(worst)}. Over "
            f"all rows, validation error is {percent(self.wording.error)}."
        )
        fewer = self.missed_at(self.fairest, worst.label)
        advice = [f"With {self.wording.named(self.fairest)} it misses {fewer:,}."]
        told = [self._ranking(worst), *advice * (2 * fewer < worst.rows)]
        return _with(Verdict("missed-class", text, Tone.BAD), *told)

    @property
    def _little_learnt(self) -> bool:
        return self.wording.diagnosis is Diagnosis.POOR and self.wording.near_best

    def _ranks(self) -> Verdict | None:
        """Where the share of wrong labels says that nothing was learnt, and the votes disagree."""
        ranked = [score for score in self.scores if _ranks_well(score)]
        if not (self._little_learnt and ranked):
            return None
        score = min(ranked, key=lambda each: each.rows)
        error, guess = self.wording.error, self.wording.curve.constant.validation
        text = (
            f"More learnt than it seems: its votes rank the rows of {self._name(score)} with an "
            f"AUC of {score.auc:.2f}, where chance gives 0.5. Validation error is "
            f"{percent(error)}, and a constant guess's is {percent(guess)}."
        )
        return _with(Verdict("ranks", text), f"{_capital(self._misses(score))}.")

    def _unsure(self) -> Verdict | None:
        if self.wording.diagnosis is not Diagnosis.GOOD and not self._little_learnt:
            return None
        worst = _worst([s for s in self._rare_scores if not s.surely_mostly_caught])
        if worst is None:
            return None
        return Verdict(
            Diagnosis.UNCLEAR.value,
            f"Unsure of a rare class: {self._misses(worst)}. That cannot show whether it catches "
            f"most of them. Over all rows, validation error is {percent(self.wording.error)}.",
        )

    def _with_rare(self, usual: Verdict) -> Verdict:
        if (worst := _worst(self._rare_scores)) is None:
            return usual
        # The k with the fewest wrong labels may get there by giving up on the rare class.
        best = self.wording.curve.best
        more = self.missed_at(best, worst.label)
        rival = f", and {self.wording.named(best)} misses {more:,}" * (more > worst.missed)
        return _with(usual, f"{_capital(self._misses(worst))}{rival}.")

    @property
    def _rare_scores(self) -> list[ClassScore]:
        return [score for score in self.scores if score.label in self.rare]

    def _name(self, score: ClassScore) -> str:
        return f"class {shortened(self.names[score.label], 14)}"

    def _misses(self, score: ClassScore) -> str:
        if not score.rows:
            return f"no validation row is of {self._name(score)}"
        return f"it misses {score.missed:,} of {counted(score.rows, 'row')} of {self._name(score)}"

    @staticmethod
    def _ranking(score: ClassScore) -> str:
        if score.auc is None:
            return ""
        if _ranks_well(score):
            return f"Yet its AUC for that class is {score.auc:.2f}: a lower threshold would help."
        return f"Its AUC for that class is {score.auc:.2f}, where chance gives 0.5."


def _ranks_well(score: ClassScore) -> bool:
    return score.auc is not None and score.auc >= max(_RANKS_WELL, 0.5 + score.auc_luck)


def _worst(scores: Sequence[ClassScore]) -> ClassScore | None:
    """The class with the largest share missed. One more of each outcome weighs few rows less."""
    return max(scores, key=lambda score: (score.missed + 1) / (score.rows + 2), default=None)


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]


def _with(verdict: Verdict, *sentences: str) -> Verdict:
    """The verdict, with each of these sentences for which there is still room."""
    for sentence in filter(None, sentences):
        if len(text := f"{verdict.text} {sentence}") <= _WIDTH:
            verdict = replace(verdict, text=text)
    return verdict
