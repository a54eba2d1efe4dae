"""Findings about rows that occur twice: within the table, or in both it and the test table."""

from collections.abc import Iterator

import numpy as np

from regtui.concepts.tabs.leaks import audit_code
from regtui.concepts.tabs.leaks.audit_finding import Finding, Level, both, listed, short
from regtui.data.audit import Audit
from regtui.data.audit.case import in_safe_unit
from regtui.data.audit.copies import FEWEST_THAT_MATTER, NearCopies
from regtui.data.audit.fingerprints import first_copies, later_copies
from regtui.data.audit.given_split import GivenSplit, Shared
from regtui.data.audit.nearness import radius
from regtui.data.tables.table import DataTable
from regtui.spelling import counted

_SPLIT_TWINS = "A split can put a row in training and its copy in the test set."
_ALL_IN_TRAINING = "These are all training rows, so they do not flatter your test score."
_MOSTLY = 0.8


def copy_findings(audit: Audit) -> Iterator[Finding]:
    if audit.split and (test := audit.case.selection.test) is not None:
        yield _shared(audit, audit.split, test)
        if len(audit.split.near.seen):
            yield _nearly_shared(audit, audit.split, test)
    yield _copies(audit)
    if audit.near:
        yield _near_copies(audit, audit.near)


def _weighed(audit: Audit, count: int, leaks: bool) -> tuple[Level, str]:
    """The level of so many copies in the table, and the reason for it."""
    if count < FEWEST_THAT_MATTER:
        return "ok", "So few cannot move a score."
    if audit.split:
        return "check", _ALL_IN_TRAINING
    return ("leak", _SPLIT_TWINS) if leaks else ("check", "They barely move the score.")


def _copies(audit: Audit) -> Finding:
    copies, table = audit.copies, audit.case.selection.table
    later = copies.later
    if not len(later):
        return Finding("ok", "No duplicate rows", "No row repeats an earlier one.")
    example = f"{table.place_of(later[0])} repeats {table.place_of(copies.firsts[later[0]])}"
    as_written = first_copies([c.values for c in table.columns if c.name not in copies.ignored])
    respelt = len(later) > len(later_copies(as_written))
    overlooked = " and ".join(filter(None, (listed(copies.ignored), "case" * respelt)))
    headline = counted(copies.exact, "duplicate row")
    if len(later) > 2 * copies.exact:
        headline = f"{counted(len(later), 'row')} alike but for {'case' if respelt else 'IDs'}"
    evidence = f"Copies beyond the first: {copies.exact:,} of {len(table):,} rows"
    if len(later) > copies.exact:
        evidence += f", or {len(later):,} ignoring {overlooked}"
    evidence += f" ({example})."
    if not copies.beyond_chance:
        why = "The columns have so few values that rows match by chance. Keep them."
        return Finding("ok", f"{counted(len(later), 'row')} alike by chance", f"{evidence} {why}")
    level, why = _weighed(audit, len(later), copies.leaks)
    if level == "ok":
        return Finding(level, f"Only {headline}", f"{evidence} {why}")
    return Finding(
        level,
        headline,
        f"{evidence} {why}",
        "drop the copies before you split.",
        both(copies.scores, "with copies in training", "without"),
        audit_code.drop_copies(copies.ignored if len(later) > copies.exact else (), respelt),
    )


def _unmeasured(audit: Audit) -> list[str]:
    """The columns of numbers that play no part in how near two rows are."""
    used = {column.name for column in audit.case.features}
    columns = audit.case.selection.table.columns
    return [c.name for c in columns if c.kind == "number" and c.name not in used]


def _near_copies(audit: Audit, near: NearCopies) -> Finding:
    table = audit.case.selection.table
    row, source = table.place_of(near.rows[0]), table.place_of(near.sources[0])
    count = counted(near.count, "row")
    count = count if near.count == len(near.rows) else f"About {count}"
    level, why = _weighed(audit, near.count, near.leaks)
    if level == "check" and not (near.sure or audit.split):
        why = "Rows that merely cluster can look like this too."
    if near.mixed:
        return Finding(
            level,
            f"{counted(near.count, 'row')} made by mixing",
            f"{count} lie on the straight line between two others, as those of SMOTE do (see "
            f"{row}). {why}",
            "oversample only the training rows, after the split, or weigh the classes instead.",
            both(near.scores, "with them", "without"),
            audit_code.weigh_classes(),
        )
    evidence = (
        f"{count} {'lies' if near.count == 1 else 'lie'} far closer to an earlier one than chance "
        f"allows ({row} is near {source})."
    )
    headline = counted(near.count, "near copy", "near copies")
    for group in audit.groups:
        values = table.find(group.column).values
        inside = np.mean(values[near.rows] == values[near.sources]) >= _MOSTLY
        if inside and (group.leaks or group.named):
            reason = f"They share their {short(group.column)}, so a split by that deals with them."
            return Finding("ok", "Near copies are in one group", f"{evidence} {reason}")
    if level == "ok":
        return Finding(level, f"Only {headline}", f"{evidence} {why}")
    return Finding(
        level,
        headline,
        f"{evidence} {why}",
        "keep one row of each set, and make any copies after the split.",
        both(near.scores, "with copies in training", "without"),
        audit_code.drop_near_copies(
            _unmeasured(audit), radius(audit.case.features, near.rows, near.sources)
        ),
    )


def _example(audit: Audit, shared: Shared, test: DataTable, verb: str) -> str:
    row, table = shared.seen[0], audit.case.selection.table
    return f"test {test.place_of(row)} {verb} training {table.place_of(shared.twins[row])}"


def _by_distance(audit: Audit, split: GivenSplit, shared: Shared) -> list[str]:
    columns = [
        in_safe_unit(split.both[c.name]) for c in audit.case.features if c.name in split.both
    ]
    reach = radius(columns, split.size + shared.seen, shared.twins[shared.seen])
    return audit_code.drop_near_test_rows(_unmeasured(audit), reach)


def _shared(audit: Audit, split: GivenSplit, test: DataTable) -> Finding:
    shared, case = split.shared, audit.case
    seen = len(shared.seen)
    lacking = f" Not compared (absent or unreadable): {listed(split.unmatched)}."
    lacking *= bool(split.unmatched)
    if not seen:
        return Finding("ok", "No test row in training", f"No test row is in training.{lacking}")
    evidence = f"Test rows that are also in training: {shared.exact:,} of {len(shared.twins):,}"
    if seen > shared.exact:
        evidence += f", or {seen:,} ignoring {listed(case.identifiers)}"
    evidence += f" ({_example(audit, shared, test, 'is')}).{lacking}"
    if shared.by_chance:
        why = "The columns have so few values that training rows match each other as often."
        return Finding("ok", "Test rows alike by chance", f"{evidence} {why}")
    ignored = [case.target.name, *case.selection.excluded]
    ignored += case.identifiers if seen > shared.exact else ()
    return Finding(
        "leak" if shared.leaks else "check",
        f"{counted(seen, 'test row')} in training",
        evidence,
        "take these rows out of one table. If that is the training table, train again.",
        both(shared.scores, "on all test rows", "on the unseen ones"),
        _by_distance(audit, split, shared) if shared.rounded else audit_code.drop_shared(ignored),
    )


def _nearly_shared(audit: Audit, split: GivenSplit, test: DataTable) -> Finding:
    near = split.near
    return Finding(
        "leak" if near.leaks else "check",
        f"{counted(len(near.seen), 'test row')} nearly seen",
        f"{len(near.seen):,} of {len(near.twins):,} test rows lie far closer to training rows "
        f"than chance allows ({_example(audit, near, test, 'is near')}).",
        "split first, and only then copy, jitter or oversample the training rows.",
        both(near.scores, "on all test rows", "on the others"),
        _by_distance(audit, split, near),
    )
