"""One table, tuned: the ranking, the chosen model, and the audit that must come before both."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from regtui.concepts.concept import Request, Study, WorkedExample
from regtui.concepts.preview import preview
from regtui.concepts.tabs.leaks.audit import report
from regtui.concepts.tabs.leaks.audit_finding import Finding, Remedy
from regtui.concepts.tabs.tune import ranking
from regtui.concepts.tabs.tune.advice import Advice
from regtui.concepts.tabs.tune.controls import BEND, BEST, MODEL, SCORE
from regtui.concepts.tabs.tune.views import (
    knob_view,
    learning_view,
    ranking_view,
    score_text,
    setting_text,
)
from regtui.controls import SEED
from regtui.data.tables.table import Selection
from regtui.data.tuning.curves import ScoreCurve, final_score
from regtui.data.tuning.kinds import MODELS, YOURS
from regtui.data.tuning.script import script
from regtui.engine.progress import stage
from regtui.scene import Cell, Figure, Prose, Role, Table, Tone, Value, Verdict, View
from regtui.spelling import counted, shortened

_SPLITS = {
    "shuffled": "at random",
    "stratified": "at random, with the same mix of classes in each part",
    "group": "by {group}, so that each is judged as a stranger",
    "time": "by {time}, so that each part is judged on later rows than it learnt from",
}
_EFFORT = {"forest": 4, "boost": 4, YOURS: 2, "learning": 4}
"""Roughly how long each stage takes, where most take 1, so that the progress bar runs evenly."""


class TunedTable(Study):
    def __init__(self, request: Request, selection: Selection) -> None:
        settings, own = request.settings, request.files.model
        self.request, self.selection = request, selection
        self.contest = ranking.Contest(selection, settings[SCORE], settings[SEED], own)
        self.problem, self.guess = self.contest.problem, ranking.baseline(self.contest)
        self.metric = self.problem.metric
        self._models = [*[YOURS] * bool(own), *MODELS]
        self._effort = sum(_EFFORT.get(name, 1) for name in (*self._models, "learning"))
        self.ranked = self._rank()
        wanted = self.ranked[0].family.name if settings[MODEL] == BEST else settings[MODEL]
        self.curve = next(curve for curve in self.ranked if curve.family.name == wanted)
        self.place = min(max(self.curve.best + settings[BEND], 0), len(self.curve.train) - 1)
        self.value = self.curve.family.values[self.place]

    def _rank(self) -> list[ScoreCurve]:
        ranked: list[ScoreCurve] = []
        tick, done = self.request.tick, 0
        for place, model in enumerate(self._models):
            self._preview(ranked, self._models[place:])
            effort = _EFFORT.get(model, 1)
            ranked.append(
                ranking.curve(self.contest, model, tick=stage(tick, done, self._effort, effort))
            )
            ranked.sort(key=lambda curve: -curve.top)
            done += effort
        self._preview(ranked, [])
        return ranked

    def _preview(self, ranked: Sequence[ScoreCurve], waiting: Sequence[str]) -> None:
        def views() -> list[View]:
            table = ranking_view(self.metric, ranked, self.guess, "", waiting)
            if not ranked:
                return [table, Prose("knob", "The leader so far", [])]
            return [table, knob_view(self.metric, ranked[0], ranked[0].best, self.guess)]

        preview(self.request.tick, views)

    def _score(self, name: str, score: float, label: str = "", role: Role = Role.PLAIN) -> Figure:
        return Figure(name, self.metric.sign * float(score) + 0.0, label, role)

    def figures(self) -> list[Figure]:
        curve, place, values = self.curve, self.place, self.curve.family.values
        return [
            self._score("train_score", curve.train[place], "train", Role.TRAIN),
            self._score("cv_score", curve.held.mean[place], "folds", Role.VALIDATION),
            self._score("baseline_score", self.guess.top, "constant guess", Role.FAINT),
            Figure("best_model", self.ranked[0].family.name, "best model"),
            Figure(
                "best_value", _plain(values[curve.best]), f"best {curve.family.knob}", setting=True
            ),
            Figure("one_se_value", _plain(values[curve.one_se]), "stiffest tie", setting=True),
            Figure("cv_spread", float(curve.held.spread[place]), "spread of the folds"),
            Figure("error_bar", float(curve.held.standard_error[place])),
            Figure("rows", len(self.problem.rows), "rows"),
            Figure("model", curve.family.name),
            Figure("parameter", curve.family.parameter),
            Figure("value", _plain(self.value)),
            Figure("score_kind", self.metric.name),
            Figure("split_kind", self.problem.split_kind, "split"),
            *(self._score(f"{each.family.name}_score", each.top) for each in self.ranked),
        ]

    @cached_property
    def _tested(self) -> float:
        sealed = self.problem.rows[self.problem.test]
        return final_score(self.problem, self.curve.family, self.value, sealed)

    def test_error(self) -> float:
        return self.metric.sign * self._tested

    @cached_property
    def advice(self) -> Advice:
        effort = _EFFORT["learning"]
        tick = stage(self.request.tick, self._effort - effort, self._effort, effort)
        growth = ranking.learning_curve(self.contest, self.curve, tick=tick)
        return Advice(
            self.metric, self.ranked, self.guess, growth, self.place, bool(self.problem.sample_size)
        )

    @cached_property
    def _findings(self) -> list[Finding]:
        """What the audit holds against these scores, less what this kind of split mends."""
        unsplit = replace(self.selection, group="", time="", test=None)
        found = report(unsplit, self.contest.seed, tick=lambda *_: self.request.tick(1, 1)).findings
        return [
            finding
            for finding in found
            if finding.level in ("leak", "check")
            and not (finding.remedy and self._is_mended(finding.remedy))
        ]

    def _is_mended(self, remedy: Remedy) -> bool:
        role = self.selection.split_by
        return remedy.role == self.problem.split_kind or remedy.columns == (role,)

    def views(self) -> list[View]:
        metric, guess = self.metric, self.guess
        return [
            ranking_view(metric, self.ranked, guess, self.curve.family.name),
            knob_view(metric, self.curve, self.place, guess),
            learning_view(metric, self.advice.growth, self.place, guess),
            self._about(),
            self._audit(),
        ]

    def _audit(self) -> Table:
        rows: list[list[Cell]] = [
            [found.level, (found.headline, Role.BAD if found.level == "leak" else Role.FIRST)]
            for found in self._findings
        ]
        return Table("audit", "The audit", (), rows or [[("No leak found", Role.GOOD)]])

    def _about(self) -> Prose:
        problem, selection = self.problem, self.selection
        names = [column.name for column in problem.features]
        inputs = ", ".join(names) if len(names) <= 12 else counted(len(names), "column")
        how = _SPLITS[problem.split_kind].format(group=selection.group, time=selection.time)
        lines = [
            f"It predicts {selection.target} from {inputs}.",
            f"Of {counted(len(problem.rows), 'row')}, {len(problem.test):,} are a sealed test, "
            f"and the rest make {len(problem.turns)} folds. Both are split {how}.",
            f"The score is {self.metric.label}: {self.metric.meaning}.",
            "A bar is one standard error of the folds' mean.",
            "Gaps are filled, numbers scaled and words encoded inside each fold.",
            *problem.notes,
            *selection.table.notes,
        ]
        return Prose("about", "How it was scored", lines)

    def verdict(self) -> Verdict:
        if leaks := [found for found in self._findings if found.level == "leak"]:
            named = shortened("; ".join(found.headline for found in leaks), 80)
            text = f"Audit first: these scores may flatter, given “{named}”. {self.mend(leaks[0])}"
            return Verdict("leak", text, Tone.BAD)
        verdict, held = self.advice.verdict(), self.curve.held
        mean, spread = held.mean[self.place], held.spread[self.place]
        # The test is about as large as a fold, so it strays about as far as they do.
        if verdict.code == "good" and self.request.test_open and self._tested < mean - 2 * spread:
            tested, promised = (score_text(self.metric, score) for score in (self._tested, mean))
            text = f"The test disagrees: it gives {tested}, where the folds promised {promised}."
            why = "They picked this model for its luck too, and few rows make either score noisy."
            return Verdict("fooled", f"{text} {why}", Tone.BAD)
        return verdict

    def mend(self, leak: Finding) -> str:
        if leak.remedy is None:
            return "The Leaks tab says how to mend that."
        flag = f"--{leak.remedy.role} {shortened(leak.remedy.columns[0], 30)}"
        return f"Try {flag}; the Leaks tab has more."

    def notes(self) -> list[str]:
        notes, curve = list[str](), self.curve
        if self.request.test_open:
            luck = score_text(self.metric, self.metric.sign * curve.held.spread[self.place])
            notes.append(f"Report the test score, give or take about {luck}, as the folds differ.")
        if self.place != curve.best + self.request.settings[BEND]:
            notes.append(f"The grid ends here, at {setting_text(curve, self.place)}.")
        for remedy in (found.remedy for found in self._findings if found.level == "check"):
            if remedy and remedy.role != "exclude":
                name = shortened(remedy.columns[0], 20)
                use = "to forecast" if remedy.role == "time" else f"for a new {name}"
                notes.append(f"If the model is {use}, add --{remedy.role} {name}.")
        if curve.family.name == YOURS and curve.best in (0, len(curve.train) - 1):
            notes.append("The best of your values is at one end, so try some beyond it.")
        return [*notes, *self.problem.notes, *self.advice.simpler()]

    def worked_example(self) -> WorkedExample:
        held, place = self.curve.held, self.place
        terms = ", ".join(score_text(self.metric, score) for score in held.first[:, place])
        spread, bar = (
            score_text(self.metric, self.metric.sign * each[place])
            for each in (held.spread, held.standard_error)
        )
        formula = [
            f"{self.curve.family.name} with {setting_text(self.curve, place)}",
            f"score = the mean of {terms} = {score_text(self.metric, held.mean[place])}",
            f"bar = {spread} / √{held.folds} = {bar}",
        ]
        return WorkedExample(
            formula, script(self.problem, self.curve.family, self.value), "cv_score"
        )


def _plain(value: object) -> Value:
    """A value of the knob as JSON can hold it. A user's own may be anything."""
    return value if value is None or isinstance(value, int | float | str) else str(value)
