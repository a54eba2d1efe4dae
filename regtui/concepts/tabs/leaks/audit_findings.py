"""All of the audit's findings, the weightiest first."""

from collections.abc import Iterator
from typing import get_args

from regtui.concepts.tabs.leaks import audit_code
from regtui.concepts.tabs.leaks.audit_copies import copy_findings
from regtui.concepts.tabs.leaks.audit_finding import Finding, Level, Remedy, both, listed, short
from regtui.concepts.tabs.leaks.audit_splits import split_findings
from regtui.concepts.tabs.leaks.audit_suspects import suspect_findings
from regtui.data.audit import Audit
from regtui.data.audit.partings import Parting
from regtui.data.audit.skill import is_sorted
from regtui.data.tables.columns import filled
from regtui.spelling import counted


def findings(audit: Audit) -> list[Finding]:
    """Leaks first, then what needs a look, what passed, and what only the user can answer."""
    found = [
        *suspect_findings(audit),
        *split_findings(audit),
        *_unread(audit),
        *copy_findings(audit),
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


def _unread(audit: Audit) -> Iterator[Finding]:
    if columns := audit.case.selection.table.in_doubt:
        names = [column.name for column in columns]
        yield Finding(
            "check",
            f"Not read: {short(names[0])}" if len(names) == 1 else f"{len(names)} columns not read",
            f"No leak was looked for in {listed(names)}: {columns[0].doubt}.",
            "mend the file, and run the audit again.",
        )


def _identifiers(audit: Audit) -> Finding:
    selection = audit.case.selection
    left_out = {*selection.excluded, *(c.name for c in selection.table.columns if c.kind == "date")}
    names = tuple(name for name in audit.case.identifiers if name not in left_out)
    if not names:
        return Finding("ok", "No identifier", "No column looks like a name or serial number.")
    return Finding(
        "check",
        f"Identifier: {short(names[0])}" if len(names) == 1 else counted(len(names), "identifier"),
        f"Nearly every row has its own value of {listed(names, 5)}, as with a name or a serial "
        "number. A model can only memorise that, or learn the order of the file from it.",
        "leave identifiers out of the features.",
        code=audit_code.drop_columns(selection, names),
        remedy=Remedy("exclude", names),
    )


def _order(audit: Audit) -> Finding:
    order, target = audit.order, short(audit.case.target.name)
    if order is None:
        return Finding("ok", "No telling row order", f"{target} does not follow the row order.")
    if order.is_sorted:
        evidence = f"The rows are sorted by {target}."
    elif order.likeness >= abs(order.trend):
        evidence = f"Neighbouring rows have a similar {target} (correlation {order.likeness:.2f})."
    else:
        evidence = f"{target} drifts down the file (correlation {order.trend:.2f})."
    if explained := [part.column for part in (*audit.times, *audit.groups) if _orders(audit, part)]:
        reason = f"That is because the rows are in order of {short(explained[0])}."
        return Finding("ok", f"Rows in order of {short(explained[0])}", f"{evidence} {reason}")
    return Finding(
        "check",
        "Target follows the row order",
        f"{evidence} A row's place hints at its target.",
        "never use the row number. If the order is time or groups, split by them "
        "(--time, --group); if not, shuffle first.",
        both(order.scores, "shuffled", "in file order"),
        audit_code.shuffle(),
    )


def _orders(audit: Audit, parting: Parting) -> bool:
    """Whether the file is in order of this column, which has a finding of its own."""
    values = filled(audit.case.selection.table.find(parting.column).values)
    return is_sorted(values, classes=parting in audit.groups)
