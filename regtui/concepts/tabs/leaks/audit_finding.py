"""One finding of the audit, and the words that all findings share."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from regtui.data.audit import Audit
from regtui.data.audit.scoring import ScorePair
from regtui.engine.validation.scores import Score
from regtui.spelling import number, percent, shortened

Level = Literal["leak", "check", "ok", "ask"]


@dataclass(frozen=True)
class Remedy:
    """A change that regtui can make by itself: the flag of this name, for each column."""

    role: Literal["exclude", "group", "time"]
    columns: tuple[str, ...]


@dataclass(frozen=True)
class Finding:
    level: Level
    headline: str
    evidence: str
    fix: str = ""
    scores: Sequence[tuple[str, Score]] = ()
    """How each was measured, and the score: with the leak, then without."""
    code: Sequence[str] = ()
    """Lines of pandas or scikit-learn that make the fix."""
    remedy: Remedy | None = None


def short(name: str) -> str:
    return shortened(name, 40)


def listed(names: Sequence[str], most: int = 3) -> str:
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(shortened(name, 20) for name in names[:most]) + more


def both(scores: ScorePair | None, leaky: str, honest: str) -> list[tuple[str, Score]]:
    return [(leaky, scores.leaky), (honest, scores.honest)] if scores else []


def score_name(audit: Audit) -> str:
    return "accuracy" if audit.case.classes else "R²"


def score_text(audit: Audit, score: Score) -> str:
    return percent(score.value) if audit.case.classes else number(score.value)


def paragraphs(audit: Audit, finding: Finding) -> list[str]:
    scores = ", ".join(f"{score_text(audit, score)} {how}" for how, score in finding.scores)
    measured = [f"{score_name(audit).capitalize()} {scores}."] if scores else []
    return [finding.evidence, *measured, *([f"Fix: {finding.fix}"] if finding.fix else [])]
