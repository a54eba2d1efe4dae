"""The audit's results in words: for each finding, its evidence, its fix and its scores."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from regtui.concepts.tabs.leaks.audit_suspects import accusation, listed, short
from regtui.data.audit import Audit
from regtui.data.audit.rows import Parting, ScorePair
from regtui.data.audit.suspects import Suspect
from regtui.engine.validation.scores import Score
from regtui.spelling import counted, number, percent

Level = Literal["leak", "check", "ok", "ask"]


@dataclass(frozen=True)
class Finding:
    level: Level
    headline: str
    evidence: str
    fix: str
    scores: Sequence[tuple[str, Score]] = ()
    """How each was measured, and the score: with the leak, then without."""


def score_name(audit: Audit) -> str:
    return "accuracy" if audit.case.classes else "R²"


def score_text(audit: Audit, score: Score) -> str:
    return percent(score.value) if audit.case.classes else number(score.value)


def paragraphs(audit: Audit, finding: Finding) -> list[str]:
    scores = ", ".join(f"{score_text(audit, score)} {how}" for how, score in finding.scores)
    measured = [f"{score_name(audit).capitalize()} {scores}."] if scores else []
    return [finding.evidence, *measured, *([f"Fix: {finding.fix}"] if finding.fix else [])]


def findings(audit: Audit) -> list[Finding]:
    """Leaks first, then what needs a look, what passed, and what only the user can answer."""
    found = [
        *_shared(audit),
        *_suspects(audit),
        *([_group(audit.group)] if audit.group else []),
        *([_time(audit.time)] if audit.time else []),
        *_unread(audit),
        _copies(audit),
        _identifiers(audit),
        _order(audit),
        Finding(
            "ask",
            "Is each column known in time?",
            "No table can show whether a column is known at prediction time. One that is "
            "recorded after the outcome leaks, however innocent its numbers look.",
            "ask of every column when it is filled in, and drop those that come too late.",
        ),
    ]
    return sorted(found, key=lambda finding: get_args(Level).index(finding.level))


def _both(scores: ScorePair | None, leaky: str, honest: str) -> list[tuple[str, Score]]:
    return [(leaky, scores.leaky), (honest, scores.honest)] if scores else []


def _suspects(audit: Audit) -> Iterator[Finding]:
    lineup = audit.lineup
    yield from (_suspect(audit, suspect) for suspect in lineup.suspects)
    if lineup.suspects:
        return
    if not lineup.alone:
        yield Finding(
            "check",
            "No column could be judged",
            "No column varies in enough rows to tell a give-away from luck.",
            "run the audit on more rows, or more columns.",
        )
        return
    best = lineup.alone[0]
    yield Finding(
        "ok",
        "No give-away column",
        f"No column gives {short(audit.case.target.name)} away alone, in a formula or by its "
        f"gaps. The best alone is {short(best.column)}, with a skill of {best.skill:.3f} "
        f"(0 is a guess, 1 is perfect). It would be a suspect from {best.needed:g}.",
        "",
    )


def _suspect(audit: Audit, suspect: Suspect) -> Finding:
    scores, without = [], audit.lineup.score_without
    if suspect.score and without:
        them = "it" if len(suspect.columns) == 1 else "them"
        scores = [(f"with {them}", suspect.score), ("with no suspect", without)]
    return Finding("leak", *accusation(audit.case, suspect.evidence), scores)


def _unread(audit: Audit) -> Iterator[Finding]:
    if columns := audit.case.selection.table.in_doubt:
        names = [column.name for column in columns]
        yield Finding(
            "check",
            f"Not read: {short(names[0])}" if len(names) == 1 else f"{len(names)} columns not read",
            f"No leak was looked for in {listed(names)}: {columns[0].doubt}.",
            "mend the file, and run the audit again.",
        )


def _copies(audit: Audit) -> Finding:
    copies, lines = audit.copies, audit.case.selection.table.lines
    later = copies.later
    if not len(later):
        return Finding("ok", "No duplicate rows", "No row repeats an earlier one.", "")
    example = f"line {lines[later[0]]} repeats line {lines[copies.firsts[later[0]]]}"
    headline = counted(copies.exact, "duplicate row")
    evidence = f"Copies beyond the first: {copies.exact:,} of {len(lines):,} rows"
    if not copies.exact:
        headline = f"{counted(len(later), 'row')} alike but for IDs"
    if len(later) > copies.exact:
        evidence += f", or {len(later):,} ignoring {listed(audit.case.identifiers)}"
    evidence += f" ({example}). "
    scores = _both(copies.scores, "with the copies", "without")
    if not copies.beyond_chance:
        evidence += f"With so few values, chance alone makes about {copies.by_chance:,}."
        return Finding(
            "check", headline, evidence, "drop them only if they are true copies.", scores
        )
    evidence += "A split can put a row in training and its copy in the test set."
    fix = "drop the copies before you split" + ("." if copies.exact else ", if they are copies.")
    return Finding("leak" if copies.exact else "check", headline, evidence, fix, scores)


def _shared(audit: Audit) -> Iterator[Finding]:
    selection, shared = audit.case.selection, audit.shared
    if shared is None or selection.test is None:
        return
    seen = np.flatnonzero(shared.twins >= 0)
    lacking = f" Not compared (absent or unreadable): {listed(shared.unmatched)}."
    lacking *= bool(shared.unmatched)
    if shared.groups:
        yield Finding(
            "leak",
            f"{counted(shared.groups, 'group')} in both tables",
            f"Training and test rows share {counted(shared.groups, 'value')} of "
            f"{short(selection.group)}, so the test does not show how the model does on new ones.",
            "put all the rows of a group in one table.",
        )
    if not len(seen):
        yield Finding("ok", "No test row in training", f"No test row is in training.{lacking}", "")
        return
    evidence = f"Test rows that are also in training: {shared.exact:,} of {len(shared.twins):,}"
    if len(seen) > shared.exact:
        evidence += f", or {len(seen):,} ignoring {listed(audit.case.identifiers)}"
    evidence += (
        f" (test line {selection.test.lines[seen[0]]} is training line "
        f"{selection.table.lines[shared.twins[seen[0]]]}).{lacking}"
    )
    yield Finding(
        "leak" if shared.exact else "check",
        f"{counted(shared.exact or len(seen), 'test row')} in training" + "?" * (not shared.exact),
        evidence,
        "remove these rows from the training table, and train again.",
        _both(shared.scores, "on all test rows", "on the unseen ones"),
    )


def _identifiers(audit: Audit) -> Finding:
    names = audit.case.identifiers
    if not names:
        return Finding("ok", "No identifier", "No column looks like a name or serial number.", "")
    return Finding(
        "check",
        f"Identifier: {short(names[0])}" if len(names) == 1 else counted(len(names), "identifier"),
        f"Nearly every row has its own value of {', '.join(names)}, as with a name or a serial "
        "number. A model can only memorise that, or learn the order of the file from it.",
        "leave identifiers out of the features.",
    )


def _order(audit: Audit) -> Finding:
    order, target = audit.order, short(audit.case.target.name)
    if order is None:
        return Finding("ok", "No telling row order", f"{target} does not follow the row order.", "")
    if order.is_sorted:
        evidence = f"The rows are sorted by {target}."
    elif order.likeness >= abs(order.trend):
        evidence = f"Neighbouring rows have a similar {target} (correlation {order.likeness:.2f})."
    else:
        evidence = f"{target} drifts down the file (correlation {order.trend:.2f})."
    return Finding(
        "check",
        "Target follows the row order",
        f"{evidence} A row's place hints at its target.",
        "never use the row number. If the order is time or groups, split by them "
        "(--time, --group); if not, shuffle first.",
        _both(order.scores, "shuffled", "in file order"),
    )


def _group(group: Parting) -> Finding:
    name = short(group.column)
    return Finding(
        "leak" if group.leaks else "ok",
        f"Groups leak: {name}" if group.leaks else "No clear group leak",
        f"{name} makes {counted(group.distinct, 'group')}{_lacking(group, 'each alone')}. "
        + (
            "A shuffled split tests on groups that the model has already met."
            if group.leaks
            else "Keeping them whole does not lower the score by more than luck could."
        ),
        f"to predict for a new {name}, keep each on one side of the split, as GroupKFold does.",
        _both(group.scores, "shuffled", "split by group"),
    )


def _time(time: Parting) -> Finding:
    name = short(time.column)
    level: Level = "ok"
    headline = "No clear time leak"
    why = "Training only on the past costs no more than luck and fewer rows explain."
    if time.leaks:
        level, headline = "leak", f"Time leaks: {name}"
        why = "A shuffled split lets the model learn from rows later than those it predicts."
    evidence = f"{name} holds {counted(time.distinct, 'moment')}{_lacking(time, 'left out')}. {why}"
    fix = "to forecast, train on the past and test on what follows, as TimeSeriesSplit does."
    return Finding(level, headline, evidence, fix, _both(time.scores, "shuffled", "split by time"))


def _lacking(parting: Parting, fate: str) -> str:
    return f" ({counted(parting.missing, 'row')} with none: {fate})" if parting.missing else ""
