"""Put every column to each test of giving the target away, the surest tests first."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from regtui.data.audit.case import AuditedTable, in_rows, thinned
from regtui.data.audit.encodings import GroupStatistic, encodings
from regtui.data.audit.flags import Flag, flags
from regtui.data.audit.formulas import Formula, formulas
from regtui.data.audit.gaps import MOSTLY_ZERO, Telltale, outcome_bands, telltale
from regtui.data.audit.giveaways import EXACT, Giveaway, Pair, giveaway
from regtui.data.audit.learners import linear, memoriser
from regtui.data.audit.near_sums import NearSum, near_sum
from regtui.data.audit.roles import Key
from regtui.data.audit.scoring import MOST_ROWS, best_score, turns
from regtui.data.audit.skill import is_sorted
from regtui.data.audit.standouts import STRONG, Standout, standouts
from regtui.data.audit.task import MOST_COLUMNS
from regtui.data.audit.timelines import TimeOrder
from regtui.data.audit.trends import shares_a_trend
from regtui.data.audit.windows import TargetWindow, windows
from regtui.data.tables.table import Column
from regtui.engine.arrays import Indices
from regtui.engine.progress import Tick, stage
from regtui.engine.validation.scores import Score

MOST_IN_FORMULAS = 400
"""The search takes time by the cube of the columns. At this many it takes about a second."""
_MOST_SCORED = 5
_STEPS = 6

Evidence = Giveaway | Telltale | Formula | TargetWindow | GroupStatistic | Standout | Flag | NearSum


@dataclass(frozen=True, eq=False)
class Suspect:
    columns: tuple[str, ...]
    evidence: Evidence
    leaks: bool = True
    """If not, it is a near miss, for the user to check."""
    score: Score | None = None
    """With these columns added to those that are not flagged."""


@dataclass(frozen=True, eq=False)
class Lineup:
    suspects: tuple[Suspect, ...]
    alone: tuple[Giveaway, ...]
    """Every column that could be judged alone, the best predictor first."""
    lags: tuple[str, ...]
    """Columns that are made from the target's past alone."""
    trends: tuple[str, ...]
    """Strong predictors that only drift along with the target."""
    score_without: Score | None = None

    @property
    def names(self) -> list[str]:
        """The columns that leak."""
        return _names([suspect for suspect in self.suspects if suspect.leaks])

    @property
    def flagged(self) -> list[str]:
        """The columns that leak, and the near misses."""
        return _names(self.suspects)

    def excusing(self, groups: Sequence[Key], case: AuditedTable) -> "Lineup":
        """Any trait of a group fixes the group's target, so that is no evidence against it."""

        def is_trait(suspect: Suspect) -> bool:
            rules = {found.column: found.rule for found in self.alone}
            by_lookup = isinstance(suspect.evidence, Giveaway | Standout) and (
                rules[suspect.columns[0]] == "lookup"
            )
            values = case.selection.table.find(suspect.columns[0]).values
            return by_lookup and any(key.fixes(values) for key in groups)

        return replace(self, suspects=tuple(s for s in self.suspects if not is_trait(s)))


def _names(suspects: Sequence[Suspect]) -> list[str]:
    return list(dict.fromkeys(name for suspect in suspects for name in suspect.columns))


def lineup(
    case: AuditedTable,
    rows: Indices,
    keys: Sequence[Key],
    timelines: Sequence[TimeOrder],
    rng: np.random.Generator,
    tick: Tick,
) -> Lineup:
    """Judge the candidate columns on these rows."""
    rows = rng.permutation(rows)
    bands = outcome_bands(case.target.values[rows], case.classes)
    # Taking the classes in turn keeps a rare class in any sample cut from the front.
    balanced = rows[np.argsort(turns(bands), kind="stable")] if case.classes else rows
    made = windows(case, timelines, stage(tick, 0, _STEPS))
    encoded = encodings(case, keys, stage(tick, 1, _STEPS))
    lags = tuple(name for name, window in made.items() if window.holds == "past")
    alone, suspects, trends = [], list[Suspect](), list[str]()
    for done, column in enumerate(case.candidates):
        stage(tick, 2, _STEPS)(done, len(case.candidates))
        name, best = column.name, _alone(case, column, balanced)
        alone += [best] if best else []
        if name in lags:
            continue
        if best and best.rule == "copy" and best.skill >= EXACT:
            suspects.append(Suspect((name,), best))
        elif window := made.get(name):
            # Without a time column, a file that runs backwards makes the past look like this.
            sure = window.timeline.clock is not None or window.holds == "present"
            suspects.append(Suspect((name,), window, sure))
        elif encoding := encoded.get(name):
            suspects.append(Suspect((name,), encoding, encoding.leaks))
        elif best and _only_drifts(case, column, best, timelines):
            trends.append(name)
        elif evidence := best if best and best.suspect else _by_gaps(case, column, rows, bands):
            suspects.append(Suspect((name,), evidence))
    alone.sort(key=lambda found: -found.skill)

    sample = rows[:MOST_ROWS]
    judged = set(_best_first(case, alone, lags)[:MOST_IN_FORMULAS])
    sampled = [in_rows(column, sample) for column in case.candidates if column in judged]
    caught = {suspect.columns for suspect in suspects}
    for formula in formulas(sampled, in_rows(case.target, sample), tick=stage(tick, 3, _STEPS)):
        if formula.columns not in caught:
            suspects.append(Suspect(formula.columns, formula))
    found = Lineup(tuple(suspects), tuple(alone), lags, tuple(trends))
    suspects += _near_misses(case, found, sampled, rows, rng, stage(tick, 4, _STEPS))
    found = replace(found, suspects=tuple(sorted(suspects, key=lambda s: not s.leaks)))
    return _with_scores(case, found, sample, rng, stage(tick, 5, _STEPS))


def _best_first(
    case: AuditedTable, alone: Sequence[Giveaway], left_out: Collection[str]
) -> list[Column]:
    skills = {found.column: found.skill for found in alone}
    columns = [column for column in case.candidates if column.name not in left_out]
    return sorted(columns, key=lambda column: -skills.get(column.name, 0))


def _only_drifts(
    case: AuditedTable, column: Column, best: Giveaway, timelines: Sequence[TimeOrder]
) -> bool:
    if best.skill < STRONG or best.rule == "copy":
        return False
    # Bands of the target linger as a series does, but only a clock never turns back.
    if best.rule == "binned":
        timelines = [line for line in timelines if is_sorted(column.values[line.rows])]
    return shares_a_trend(case, column, timelines)


def _near_misses(
    case: AuditedTable,
    found: Lineup,
    sampled: Sequence[Column],
    rows: Indices,
    rng: np.random.Generator,
    tick: Tick,
) -> Iterator[Suspect]:
    """Weaker signs, which count only beside what the columns not yet flagged can do."""
    case, settled = case.without(found.flagged), {*found.flagged, *found.lags}
    left = [column for column in sampled if column.name not in settled]
    if not case.classes and (summed := near_sum(left, in_rows(case.target, rows[:MOST_ROWS]))):
        settled.update(summed.columns)
        yield Suspect(summed.columns, summed, summed.leaks)
    settled.update(found.trends, case.identifiers)
    columns = [column for column in case.candidates if column.name not in settled]
    for flag in flags(case, columns, rows, rng, tick):
        settled.add(flag.column)
        yield Suspect((flag.column,), flag, flag.leaks)
    dates = {column.name for column in case.candidates if column.kind == "date"}
    for standout in standouts(case, found.alone, settled | dates, rows, rng, tick):
        yield Suspect((standout.column,), standout, standout.leaks)


def _alone(case: AuditedTable, column: Column, rows: Indices) -> Giveaway | None:
    rows = rows[np.isfinite(column.values[rows])][:MOST_ROWS]
    pair = Pair(
        in_rows(column, rows), in_rows(case.target, rows), case.classes, len(case.candidates)
    )
    # Anything with a trend follows the clock closely, and a sole feature is the whole model.
    is_clock = column.kind == "date" or column.name in case.identifiers
    exact_only = is_clock or len(case.selection.table.columns) == 2
    return giveaway(pair, exact_only=exact_only, grouped=bool(case.selection.group))


def _by_gaps(case: AuditedTable, column: Column, rows: Indices, bands: Indices) -> Telltale | None:
    if np.isfinite(column.values).all() and np.mean(column.values == 0) < MOSTLY_ZERO:
        return None
    rivals, targets = len(case.candidates), case.target.values
    tale = telltale(in_rows(column, rows), targets[rows], bands, rivals)
    if tale is None or len(rows) == len(case.labelled):
        return tale
    # Copies add no proof, but the counts should be those that the user will find in the file.
    targets = targets[case.labelled]
    bands = outcome_bands(targets, case.classes)
    return telltale(in_rows(column, case.labelled), targets, bands, rivals) or tale


def _with_scores(
    case: AuditedTable, found: Lineup, rows: Indices, rng: np.random.Generator, tick: Tick
) -> Lineup:
    if not found.suspects:
        return found
    honest = thinned(case.without(found.flagged).features, MOST_COLUMNS // 2)
    splits = case.task(rows, []).shuffled(rng)

    def better_score(columns: list[Column]) -> Score:
        tick(len(case.candidates), len(case.candidates) + 1)
        return best_score(case.task(rows, columns), splits, (linear, memoriser))

    suspects = list(found.suspects)
    for place, suspect in enumerate(suspects[:_MOST_SCORED]):
        added = [column for column in case.candidates if column.name in suspect.columns]
        if isinstance(tale := suspect.evidence, Telltale):
            values = added[0].values
            marked = np.nan_to_num(values) != 0 if tale.side == "not 0" else np.isfinite(values)
            added = [Column(tale.column, "number", marked.astype(float))]
        suspects[place] = replace(suspect, score=better_score(honest + added))
    return replace(found, suspects=tuple(suspects), score_without=better_score(honest))
