"""Findings about columns: why each may give the target away, in words."""

from collections.abc import Iterator

import numpy as np

from regtui.concepts.tabs.leaks import audit_code
from regtui.concepts.tabs.leaks.audit_finding import Finding, Level, Remedy, listed, short
from regtui.data.audit import Audit
from regtui.data.audit.case import AuditedTable
from regtui.data.audit.encodings import GroupStatistic
from regtui.data.audit.flags import Flag
from regtui.data.audit.formulas import Formula
from regtui.data.audit.gaps import Telltale
from regtui.data.audit.giveaways import EXACT, Giveaway, Rule
from regtui.data.audit.near_sums import NearSum
from regtui.data.audit.partings import MANY_GROUPS
from regtui.data.audit.standouts import Standout
from regtui.data.audit.suspects import Evidence, Suspect
from regtui.data.audit.windows import TargetWindow
from regtui.data.tables.columns import filled, spelled
from regtui.engine.arrays import Vector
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


def suspect_findings(audit: Audit) -> Iterator[Finding]:
    lineup, target = audit.lineup, short(audit.case.target.name)
    yield from (_suspect(audit, suspect) for suspect in lineup.suspects)
    if lineup.lags:
        yield Finding(
            "ok",
            f"Honest lag: {listed(lineup.lags, 1)}",
            f"Only earlier values of {target} go into {listed(lineup.lags)}. That is fair, as "
            "long as those values are known by the time you must predict.",
        )
    # Nobody needs telling that a date has a trend.
    dates = [column.name for column in audit.case.candidates if column.kind == "date"]
    unsaid = {*dates, *audit.case.identifiers, *lineup.flagged}
    if trends := [name for name in lineup.trends if name not in unsaid]:
        yield Finding(
            "ok",
            f"Only a trend: {listed(trends, 1)}",
            f"{target} shares a trend with {listed(trends)}, but not the small changes "
            "from one row to the next. Any two growing things do that, so it is no leak.",
        )
    if not lineup.suspects:
        yield _no_suspect(audit)


def _no_suspect(audit: Audit) -> Finding:
    lineup = audit.lineup
    if not lineup.alone:
        return Finding(
            "check",
            "No column could be judged",
            "No column varies in enough rows to tell a give-away from luck.",
            "run the audit on more rows, or more columns.",
        )
    # A patient's name settles their diagnosis, but that is the finding on groups.
    roles = {parting.column for parting in (*audit.groups, *audit.times)}
    best = min(lineup.alone, key=lambda found: found.column in roles)
    return Finding(
        "ok",
        "No give-away column",
        f"No column gives {short(audit.case.target.name)} away alone, in a formula or by its "
        f"gaps. The best alone is {short(best.column)}, with a skill of {best.skill:.3f} "
        "(0 is a guess, 1 is perfect).",
    )


def _suspect(audit: Audit, suspect: Suspect) -> Finding:
    case, evidence = audit.case, suspect.evidence
    scores, without = [], audit.lineup.score_without
    if suspect.score and without:
        them = "it" if len(suspect.columns) == 1 else "them"
        scores = [(f"with {them}", suspect.score), ("with none flagged", without)]
    code = audit_code.drop_columns(case.selection, suspect.columns)
    if isinstance(evidence, GroupStatistic) and evidence.key:
        code = audit_code.encode_within_folds(
            case.selection, evidence.column, evidence.key, audit.case.classes
        )
    elif isinstance(evidence, TargetWindow):
        clock, group = evidence.timeline.clock, evidence.timeline.group
        time = clock.column if clock else None
        code = audit_code.shift_back(evidence.column, evidence.ahead + 1, time, group)
    level: Level = "leak" if suspect.leaks else "check"
    remedy = Remedy("exclude", suspect.columns)
    if isinstance(evidence, Giveaway) and evidence.rule == "lookup" and not case.selection.group:
        remedy = Remedy("group", suspect.columns) if evidence.values >= MANY_GROUPS else remedy
    if remedy.role == "group":
        code = audit_code.group_folds(suspect.columns[0], MANY_GROUPS)
    return Finding(level, *_accusation(case, evidence), scores, code, remedy)


def _accusation(case: AuditedTable, evidence: Evidence) -> tuple[str, str, str]:
    """The headline, the evidence and the fix."""
    match evidence:
        case Giveaway():
            return _alone(case, evidence)
        case Telltale():
            return _by_gaps(case, evidence)
        case Formula():
            return _together(case, evidence)
        case TargetWindow():
            return _window(case, evidence)
        case GroupStatistic():
            return _encoding(case, evidence)
        case Standout():
            return _standout(case, evidence)
        case Flag():
            return _flag(case, evidence)
        case NearSum():
            return _near_sum(case, evidence)


def _window(case: AuditedTable, window: TargetWindow) -> tuple[str, str, str]:
    clock = window.timeline.clock
    order = f"In order of {short(clock.column.name)}" if clock else "In the order of the file"
    reach = f"up to {counted(window.ahead, 'row')} ahead" if window.ahead else "the row's own"
    return (
        f"{shortened(window.column, 12)} holds the {window.holds}",
        f"{order}, {short(window.column)} is worked out from values of "
        f"{short(case.target.name)} that include {'those ' * bool(window.ahead)}{reach} "
        f"(R² {window.skill:.3f}), as a rolling mean can be.",
        f"shift it by {counted(window.ahead + 1, 'row')}, so that it holds only the past.",
    )


def _encoding(case: AuditedTable, found: GroupStatistic) -> tuple[str, str, str]:
    groups = f"each {short(found.key)}" if found.key else "each group of rows"
    target = short(case.target.name)
    harm = f"so each row's own {target} has gone into it"
    if not found.leaks:
        harm = f"which are so large that a row's own {target} counts for little"
    return (
        f"{shortened(found.column, 12)} is a group's {found.statistic.split()[-1]}",
        f"{short(found.column)} is the {found.statistic} of {target} for {groups}, over "
        f"{counted(found.groups, 'group')}, {harm}.",
        "drop it, or work it out from the training rows alone, as TargetEncoder does.",
    )


def _standout(case: AuditedTable, found: Standout) -> tuple[str, str, str]:
    name, target = short(found.column), short(case.target.name)
    headline, claim = {
        "copy": ("is a noisy copy", f"{name} looks like {target} plus noise."),
        "echo": ("may be a copy", f"{name} looks like {target} plus noise, in another unit."),
        "alone": ("is oddly strong", f"{name} may be the main cause of {target}, or a result."),
    }[found.sign]
    return (
        f"{shortened(found.column, 14)} {headline}",
        f"{claim} Alone it has a skill of {found.skill:.2f}, and the other columns together "
        f"have {found.rest:.2f} (0 is a guess, 1 is perfect).",
        _DROP,
    )


def _flag(case: AuditedTable, flag: Flag) -> tuple[str, str, str]:
    value = shortened(spelled(case.selection.table.find(flag.column), flag.value), 20)
    return (
        f"{shortened(flag.column, 11)} marks the outcome",
        f"{_so_many(flag.hits, flag.rows)} rows where {short(flag.column)} is {value} have "
        f"{_outcome(case, flag.outcomes)}. Asked for as many rows, the other columns get "
        f"{flag.rival_hits:,} right.",
        "drop it, if it is set after the outcome is known.",
    )


def _near_sum(case: AuditedTable, found: NearSum) -> tuple[str, str, str]:
    terms, signs = tuple((name,) for name in found.columns), np.array(found.signs, float)
    right_side = written(Formula(terms, signs, float(found.product), found.product, 0, 0))
    left_over = "Weights of exactly 1 suggest that these are its parts."
    if found.remainders:
        left_over = f"What is left over nearly always takes {counted(found.remainders, 'value')}."
    return (
        f"Near {'product' if found.product else 'sum'} of {listed(found.columns)}",
        f"{short(case.target.name)} {'is in proportion to' if found.product else 'is close to'} "
        f"{right_side} (R² {found.skill:.3f}). {left_over}",
        "drop each column in it that is not known before the target.",
    )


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
    count, outcome = _so_many(tale.hits, tale.rows), _outcome(case, tale.outcomes)
    marks = "Zeros" if tale.side == "not 0" else "Gaps"
    return (
        f"{marks} in {shortened(tale.column, 10)} give it away",
        f"{count} rows where {short(tale.column)} is {tale.side} have {outcome}, "
        f"against {percent(round(tale.share_elsewhere, 3))} of the others.",
        "drop it, if it is filled in after the outcome. Filling its gaps would not help.",
    )


def _so_many(hits: int, rows: int) -> str:
    return f"All {rows:,}" if hits == rows else f"{hits:,} of the {rows:,}"


def _outcome(case: AuditedTable, outcomes: Vector) -> str:
    target = case.target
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
