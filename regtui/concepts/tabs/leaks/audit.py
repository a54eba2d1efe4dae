"""The audit: which of this tab's leaks does the user's own table have?"""

import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from regtui.concepts.cache import cached
from regtui.concepts.concept import Request, Study, WorkedExample
from regtui.concepts.tabs.leaks.audit_code import script
from regtui.concepts.tabs.leaks.audit_finding import (
    Finding,
    listed,
    paragraphs,
    score_name,
    score_text,
)
from regtui.concepts.tabs.leaks.audit_findings import findings
from regtui.concepts.tabs.leaks.leak import FINDING
from regtui.controls import SEED
from regtui.data.audit import Audit, audit
from regtui.data.audit.nearness import MOST_SEARCHED
from regtui.data.audit.partings import Parting
from regtui.data.audit.scoring import MOST_ROWS
from regtui.data.audit.suspects import MOST_IN_FORMULAS
from regtui.data.audit.task import MOST_COLUMNS
from regtui.data.tables.table import Selection
from regtui.engine.progress import Tick
from regtui.scene import Axis, Bar, Bars, Cell, Figure, Prose, Role, Table, Tone, Verdict, View
from regtui.spelling import counted, shortened

_ROLES = {"leak": Role.BAD, "check": Role.FIRST, "ok": Role.GOOD, "ask": Role.PLAIN}
_BEST_SHOWN = 10
_FINDINGS_A_VIEW = 60


@dataclass(frozen=True, eq=False)
class Report:
    audit: Audit
    findings: Sequence[Finding]
    texts: Sequence[str]
    """Each finding in full, as one paragraph."""


@cached(2)
def report(selection: Selection, seed: int, *, tick: Tick) -> Report:
    result = audit(selection, np.random.default_rng(seed), tick=tick)
    found = findings(result)
    texts = [f"{f.level}: {f.headline}. {' '.join(paragraphs(result, f))}" for f in found]
    return Report(result, found, [text.replace("?. ", "? ", 1) for text in texts])


def report_for(request: Request) -> Report:
    return report(request.table, request.settings[SEED], tick=request.tick)


class TableAudit(Study):
    def __init__(self, request: Request) -> None:
        self.selection = request.table
        self.report = report_for(request)
        self.audit, self.findings = self.report.audit, self.report.findings
        self.chosen = min(request.settings[FINDING], len(self.findings)) - 1

    def figures(self) -> list[Figure]:
        result, classes = self.audit, self.audit.case.classes
        figures = [
            Figure("rows", len(self.selection.table), "rows"),
            Figure("duplicate_rows", result.copies.exact, "duplicates"),
        ]
        if result.split:
            figures.append(Figure("shared_rows", result.split.shared.exact, "shared with test"))
        partings = {"group": result.groups, "time": result.times}
        if worst := self._worst_parting():
            leaky, honest = worst.scores.leaky.value, worst.scores.honest.value
            figures += [
                Figure("leaky_score", leaky, f"shuffled {score_name(result)}", Role.BAD, classes),
                Figure("honest_score", honest, f"honest {score_name(result)}", Role.GOOD, classes),
                *(
                    Figure(f"{by}_score", p[0].scores.honest.value)
                    for by, p in partings.items()
                    if p
                ),
            ]
        remedy = self.findings[self.chosen].remedy
        label = "" if worst else f"1-NN {score_name(result)}"
        return [
            *figures,
            Figure("score", result.score.value, label, percent=classes),
            Figure("suspects", result.lineup.names, "suspects"),
            Figure("flagged", result.lineup.flagged),
            Figure("group_columns", [group.column for group in result.groups if group.lower]),
            Figure(
                "time_columns", [n for t in result.times if t.lower for n in (t.column, *t.alike)]
            ),
            Figure("near_duplicate_rows", self._near_duplicates()),
            *self._split_figures(),
            Figure("score_kind", "accuracy" if classes else "r2"),
            Figure("identifiers", list(result.case.identifiers)),
            Figure("follows_row_order", result.order is not None),
            Figure("findings", list(self.report.texts)),
            Figure("fix_code", ["\n".join(finding.code) for finding in self.findings]),
            Figure("fix_role", remedy.role if remedy else None),
            Figure("fix_columns", list(remedy.columns) if remedy else []),
        ]

    def _near_duplicates(self) -> int:
        copies, near, split = self.audit.copies, self.audit.near, self.audit.split
        disguised = len(copies.later) - copies.exact if copies.beyond_chance else 0
        return disguised + (near.count if near else 0) + (len(split.near.seen) if split else 0)

    def _split_figures(self) -> Iterator[Figure]:
        split, groups, times = self.audit.split, self.audit.groups, self.audit.times
        if split and groups:
            yield Figure("shared_groups", split.shared_groups(groups[0].column))
        if split and times:
            yield Figure("test_after_train", split.test_after_train(times[0].column))

    def _worst_parting(self) -> Parting | None:
        """Of the columns that the user named or, if none, of those that were found."""
        found = [*self.audit.groups, *self.audit.times]
        partings = [parting for parting in found if parting.named] or found
        return min(partings, key=lambda parting: parting.scores.honest.value, default=None)

    def views(self) -> list[View]:
        finding, place = self.findings[self.chosen], self.chosen + 1
        *explanation, last = paragraphs(self.audit, finding)
        detail = Prose(
            "finding",
            shortened(f"{place}. {finding.headline}", 36),
            [*explanation, (last, Role.GOOD) if finding.fix else last],
        )
        alone = [self._alone()] if self.audit.lineup.alone else []
        return [self._glance(), detail, self._code(), *alone, self._about(), *self._in_full()]

    def _code(self) -> Prose:
        finding, title = self.findings[self.chosen], f"Code that fixes finding {self.chosen + 1}"
        lines: list[Cell] = [*(finding.code or ["This finding needs no code."])]
        if remedy := finding.remedy:
            flags = shlex.join(
                word for name in remedy.columns for word in (f"--{remedy.role}", name)
            )
            lines.append((f"# In regtui, press F or add {flags}", Role.FAINT))
        return Prose("code", title, lines)

    def _glance(self) -> Table:
        rows: list[list[Cell]] = [
            [
                ("▸" if place == self.chosen else " ") + finding.level,
                (finding.headline, _ROLES[finding.level]),
            ]
            for place, finding in enumerate(self.findings)
        ]
        title = shortened(f"Audit of {self.selection.table.short_name}", 36)
        return Table("findings", title, (), rows, focus=self.chosen)

    def _alone(self) -> Bars:
        lineup = self.audit.lineup
        roles = dict.fromkeys(lineup.flagged, Role.FIRST) | dict.fromkeys(lineup.names, Role.BAD)
        rows = [
            (found.column, [Bar(round(found.skill, 4), roles.get(found.column, Role.TRAIN))])
            for found in lineup.alone[:_BEST_SHOWN]
        ]
        caption = "0 is a guess, 1 is perfect. Gaps and formulas are tested apart from this."
        return Bars("alone", "Skill of the best columns, alone", Axis(0, 1), rows, (), caption)

    def _about(self) -> Prose:
        case, table, test = self.audit.case, self.selection.table, self.selection.test
        meaning = "the share right" if case.classes else "1 is perfect, 0 is guessing the mean"
        lines = [
            f"Scores are {score_name(self.audit)} ({meaning}) over five folds, by 1-NN on "
            f"{counted(min(len(case.features), MOST_COLUMNS), 'standardised column')}. "
            "Suspects are scored by 1-NN or a linear model, whichever does better.",
            *self.notes(),
        ]
        if self.selection.excluded:
            lines.append(f"Left out as you asked: {listed(self.selection.excluded, 10)}.")
        if unlabelled := len(table) - len(case.labelled):
            lines.append(f"Rows with no target, which count only as copies: {unlabelled:,}.")
        if self.audit.lineup.names and (self.audit.groups or self.audit.times):
            lines.append("Splits by group or time are scored without the suspects.")
        if self.audit.copies.beyond_chance:
            lines.append("Repeated rows count once in the search for suspects.")
        if case.rescaled:
            lines.append(f"Divided by a power of ten, to avoid overflow: {listed(case.rescaled)}.")
        lines += table.notes
        if test is not None:
            lines += [f"{test.short_name}: {note}" for note in test.notes]
        return Prose("about", "About your table", lines)

    def _in_full(self) -> list[Prose]:
        pages: dict[int, list[Cell]] = {}
        for place, (finding, text) in enumerate(zip(self.findings, self.report.texts, strict=True)):
            page = pages.setdefault(place // _FINDINGS_A_VIEW + 1, [])
            page.append(f"{place + 1}. {text}")
            page += [(line, Role.FAINT) for line in finding.code if finding.level != "ok"]
        return [Prose(f"report-{n}", "Every finding in full", page) for n, page in pages.items()]

    def verdict(self) -> Verdict:
        leaks, checks = (
            [finding.headline for finding in self.findings if finding.level == level]
            for level in ("leak", "check")
        )
        limit = "No table can show whether a column is known at prediction time."
        if leaks:
            named = f"“{shortened('; '.join(leaks), 110)}”"
            return Verdict(
                "leak", f"{counted(len(leaks), 'likely leak')}: {named}. {limit}", Tone.BAD
            )
        if checks:
            named = f"“{shortened('; '.join(checks), 100)}”"
            return Verdict("clean", f"{counted(len(checks), 'thing')} to check: {named}. {limit}")
        return Verdict("clean", f"No leak found: every check passed. {limit}", Tone.GOOD)

    def notes(self) -> Sequence[str]:
        case, notes = self.audit.case, []
        if len(case.labelled) > MOST_ROWS:
            notes.append(
                f"Scores, skills and formulas use a seeded sample of up to {MOST_ROWS:,} rows."
            )
        if len(case.labelled) > MOST_SEARCHED:
            notes.append("Near copies are looked for in a sample, so their number is an estimate.")
        if len(case.features) > MOST_COLUMNS:
            notes.append(
                f"Every column is tested alone, but scores use a sample of {MOST_COLUMNS} of the "
                f"{len(case.features):,}, and formulas at most the best {MOST_IN_FORMULAS}."
            )
        return notes

    def worked_example(self) -> WorkedExample:
        result, finding = self.audit, self.findings[self.chosen]
        name = score_name(result)
        formula = [
            f"1-NN {name}, shuffled = {score_text(result, result.score)}",
            *(f"{name} {how} = {score_text(result, score)}" for how, score in finding.scores),
        ]
        return WorkedExample(formula, script(self.selection, finding.code), "rows")
