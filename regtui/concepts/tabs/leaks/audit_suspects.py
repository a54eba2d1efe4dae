"""Why a column is a suspect, in words."""

from collections.abc import Sequence

import numpy as np

from regtui.data.audit.case import AuditedTable
from regtui.data.audit.formulas import Formula
from regtui.data.audit.gaps import Telltale
from regtui.data.audit.giveaways import EXACT, Giveaway, Rule
from regtui.data.audit.suspects import Evidence
from regtui.data.tables.columns import filled, spelled
from regtui.spelling import counted, percent, shortened

_RULES: dict[Rule, str] = {
    "copy": "{column} is {nearly}a copy of {target}",
    "relabelled": "{column} is {nearly}{target} under other labels",
    "line": "{column} is {nearly}{target} in another unit",
    "order": "{column} {nearly}ranks the rows as {target} does, or in reverse",
    "cuts": "Each class of {target} {nearly}has its own range of {column}",
    "curve": "{target} {nearly}lies on a curve in {column}",
    "binned": "{column} is {nearly}{target} sorted into {values} bins",
    "derived": "{column} can {nearly}be worked out from {target}",
    "lookup": "Rows that share a {column} {nearly}always share their {target}",
}
_DROP = "drop it, unless it is truly known before the target is."


def short(name: str) -> str:
    return shortened(name, 40)


def listed(names: Sequence[str], most: int = 3) -> str:
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(shortened(name, 20) for name in names[:most]) + more


def accusation(case: AuditedTable, evidence: Evidence) -> tuple[str, str, str]:
    """The headline, the evidence and the fix."""
    if isinstance(evidence, Giveaway):
        return _alone(case, evidence)
    if isinstance(evidence, Telltale):
        return _by_gaps(case, evidence)
    return _together(case, evidence)


def _alone(case: AuditedTable, found: Giveaway) -> tuple[str, str, str]:
    claim = _RULES[found.rule].format(
        column=short(found.column),
        target=short(case.target.name),
        values=found.values,
        nearly="" if found.skill >= EXACT else "almost ",
    )
    fix = _DROP
    if found.rule == "lookup":
        fix = "if it says who a row belongs to, split by it (--group). If not, drop it."
    return (
        f"{shortened(found.column, 16)} gives it away",
        f"{claim}: skill {found.skill:.3f} on {counted(found.rows, 'row')}, where 0 is a guess "
        "and 1 is perfect.",
        fix,
    )


def _by_gaps(case: AuditedTable, tale: Telltale) -> tuple[str, str, str]:
    count = (
        f"All {tale.rows:,}" if tale.hits == tale.rows else f"{tale.hits:,} of the {tale.rows:,}"
    )
    marks = "Zeros" if tale.side == "not 0" else "Gaps"
    return (
        f"{marks} in {shortened(tale.column, 10)} give it away",
        f"{count} rows where {short(tale.column)} is {tale.side} have {_outcome(case, tale)}, "
        f"against {percent(round(tale.share_elsewhere, 3))} of the others.",
        "drop it, if it is filled in after the outcome. Filling its gaps would not help.",
    )


def _outcome(case: AuditedTable, tale: Telltale) -> str:
    target, outcomes = case.target, tale.outcomes
    name = short(target.name)
    if case.classes or len(outcomes) == 1:
        return f"{name} = {listed([spelled(target, value) for value in outcomes])}"
    values = filled(target.values)
    low, high = (spelled(target, value) for value in outcomes[[0, -1]])
    if np.isin(values[(values >= outcomes[0]) & (values <= outcomes[-1])], outcomes).all():
        return f"{name} from {low} to {high}"
    return f"{name} in certain bands between {low} and {high}"


def _together(case: AuditedTable, formula: Formula) -> tuple[str, str, str]:
    rows = f"{formula.holds:,} of {formula.rows:,}"
    return (
        f"Formula of {listed(formula.columns)}",
        f"{short(case.target.name)} = {written(formula)}, to within rounding, in "
        f"{f'all {formula.rows:,}' if formula.holds == formula.rows else rows} rows tried.",
        "drop each column in it that is not known before the target. If all are, you need the "
        "formula, not a model.",
    )


def written(formula: Formula) -> str:
    """The right-hand side: "casual + registered", "703 × weight / height^2"."""
    terms = [" × ".join(map(short, term)) for term in formula.terms]
    sizes = [
        f"{abs(weight):.3g}" if formula.powers else f"{abs(weight):.4g}"
        for weight in formula.weights
    ]
    parts = sorted(zip(formula.weights < 0, sizes, terms, strict=True), key=lambda part: part[0])
    constant = f"{abs(formula.constant):.4g}"
    if formula.powers:
        text = constant + "".join(
            f" {'/' if negative else '×'} {term}{'' if size == '1' else '^' + size}"
            for negative, size, term in parts
        )
        return text.removeprefix("1 × ")
    text = "".join(
        f" {'−' if negative else '+'} {'' if size == '1' else size + ' × '}{term}"
        for negative, size, term in parts
    )
    if formula.constant:
        text += f" {'−' if formula.constant < 0 else '+'} {constant}"
    return text.removeprefix(" +").strip()
