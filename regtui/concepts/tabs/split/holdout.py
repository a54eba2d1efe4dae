"""One shuffle decides who trains and who validates, and the score depends on it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from regtui.concepts.axes import error_axis
from regtui.concepts.cache import cached
from regtui.concepts.concept import Request, Study, WorkedExample
from regtui.concepts.division import FEWEST_KEYS
from regtui.concepts.error_chart import error_figures
from regtui.concepts.misses import chosen_misses
from regtui.concepts.polynomial_page import polynomial_code
from regtui.concepts.sources import DEGREE, DEGREES, Load, Source, crowding
from regtui.controls import SEED, Number
from regtui.engine.arrays import Indices, Mask
from regtui.engine.models.linear import LinearModel
from regtui.engine.models.polynomial import Polynomial
from regtui.engine.models.scaling import unit_range
from regtui.engine.progress import Tick
from regtui.engine.round_numbers import evenly
from regtui.engine.rows import Dataset
from regtui.engine.sweeps.sweep import Sweep, sweep
from regtui.engine.validation.diagnosis import NEAR
from regtui.engine.validation.error_curve import ErrorCurve
from regtui.scene import Axis, Chart, Figure, Role, Series, Tiles, Verdict, View
from regtui.spelling import counted, number

SHUFFLE = replace(SEED, help="Which shuffle you see. The rows themselves stay the same.")
HELD = Number(
    "held",
    "The share of the rows that validates. As many again are kept for the test.",
    0.15,
    0.05,
    0.4,
    evenly(0.05, 0.4, 0.05),
)

_ROLES = Role.TRAIN, Role.VALIDATION, Role.TEST
_MOST_TILES, _TILES_A_LINE = 100, 20
_ENDS = evenly(0.5, 1, 0.05)
"""Shares of the rows at which a table in order of time is ended. With under half, it is the want
of rows that shows."""


@dataclass(frozen=True, eq=False)
class Shuffle:
    """The (train, validation, test) parts, and each degree's fit and errors."""

    sizes: list[int]
    first_rows: list[Indices]
    """The rows of each part that the views show."""
    sweep: Sweep[LinearModel]
    curve: ErrorCurve


def _judged(source: Source, parts: Sequence[Indices]) -> Shuffle:
    rows = source.data.train
    train, validation = rows[parts[0]], rows[parts[1]]
    # In order of time, the training rows may hold only a short stretch of x.
    scale = unit_range(train.x, rows.x) if source.division.onward else source.scale
    every = sweep(Polynomial(scale), train, DEGREES)
    shown = _shown_rows(source)
    first = [part[shown[part]] for part in parts]
    return Shuffle([len(p) for p in parts], first, every, every.error_curve(train, validation))


@cached(1)
def _shown_rows(source: Source) -> Mask:
    """The rows that the views show: the first or, in order of time, some from all along it."""
    rows = len(source.data.train)
    if not source.division.onward:
        return np.arange(rows) < _MOST_TILES
    evenly_spaced = np.linspace(0, rows - 1, min(rows, _MOST_TILES)).round().astype(int)
    return np.isin(np.arange(rows), np.argsort(source.division.keys, kind="stable")[evenly_spaced])


@cached(4)
def _shuffles(source: Source, held: float, seeds: range, *, tick: Tick) -> list[Shuffle]:
    done = list[Shuffle]()
    for seed in seeds:
        tick(len(done), len(seeds))
        done.append(_judged(source, source.division.holdout(len(source.data.train), seed, held)))
    return done


@cached(4)
def _earlier_ends(source: Source, held: float, *, tick: Tick) -> dict[float, Shuffle]:
    """The same split by time, had the table ended sooner; by the share of its rows that are in."""
    times, done = source.division.keys, dict[float, Shuffle]()
    for step, end in enumerate(np.quantile(times, _ENDS, method="higher")):
        tick(step, len(_ENDS))
        known = np.flatnonzero(times <= end)
        sooner = replace(source.division, keys=times[known])
        if sooner.distinct >= FEWEST_KEYS:
            parts = [known[part] for part in sooner.holdout(len(known), 0, held)]
            done[len(known) / len(times)] = _judged(source, parts)
    return done


class Holdout(Study):
    def __init__(self, load: Load, request: Request) -> None:
        self.source, self.settings = load(request), request.settings
        self.degree, self.seed = request.settings[DEGREE], request.settings[SEED]
        self.held, self.rows = request.settings[HELD], self.source.data.train
        self.by_time = self.source.division.onward
        if self.by_time:  # there is no shuffle to be lucky in, but there is the day one stops on
            ends = _earlier_ends(self.source, self.held, tick=request.tick)
            self.seeds, self.ends = range(self.seed, self.seed + 1), list(ends)
            done, self.now = list(ends.values()), ends[1.0]
        else:
            # Seeds come a page at a time, so the chart holds still as the cursor crosses it.
            page = min(30, max(5, 3_000_000 // len(self.rows)))
            start = self.seed - self.seed % page
            self.seeds = range(start, start + page)
            done = _shuffles(self.source, self.held, self.seeds, tick=request.tick)
            self.now = done[self.seed - start]
        self.scores = np.array([shuffle.curve.validation[self.degree] for shuffle in done])
        self.score = float(self.now.curve.validation[self.degree])

    def figures(self) -> list[Figure]:
        n_train, n_val, n_test = self.now.sizes
        return [
            *error_figures(float(self.now.curve.train[self.degree]), self.score),
            Figure("lowest_error", float(self.scores.min()), "luckiest"),
            Figure("highest_error", float(self.scores.max()), "unluckiest"),
            Figure("n_train", n_train, "training rows", Role.TRAIN),
            Figure("n_val", n_val, "validation rows", Role.VALIDATION),
            Figure("n_test", n_test, "test rows", Role.TEST),
            *self.source.figures,
        ]

    def views(self) -> list[View]:
        train, validation = (self.rows[part] for part in self.now.first_rows[:2])
        fit, rows = self.now.sweep.fits[self.degree], Dataset(train, validation, train[:0])
        misses = chosen_misses(self.settings, fit, rows)
        model = self.source.chart([*misses, self.source.curve(fit)], rows=rows)
        parts, scores = self._who_went_where(), self._scores()
        first, third = (model, parts) if misses else (parts, model)
        return [first, scores, third, *self.source.views]

    def frames(self) -> range:
        return self.seeds

    def _who_went_where(self) -> Tiles:
        role_of = {
            row: role
            for part, role in zip(self.now.first_rows, _ROLES, strict=True)
            for row in part.tolist()
        }
        order = self.source.division.keys.item if self.by_time else None
        roles = [role_of[row] for row in sorted(role_of, key=order)]
        lines = [
            (
                f"{start + 1}-{min(start + _TILES_A_LINE, len(roles))}",
                roles[start : start + _TILES_A_LINE],
            )
            for start in range(0, len(roles), _TILES_A_LINE)
        ]
        first = "" if len(roles) == len(self.rows) else f" (first {len(roles)})"
        title = (
            f"{len(roles)} rows, in order of time"
            if self.by_time
            else f"Where each row went{first}"
        )
        return Tiles("parts", title, lines, [(r.value, r) for r in _ROLES])

    def _scores(self) -> Chart:
        middle, top = float(np.median(self.scores)), float(self.scores.max())
        y = error_axis(self.scores, middle) if top > 10 * middle > 0 else Axis(0, 1.1 * top or 1)
        if self.by_time:
            name, along, now = "a split", np.array(self.ends), 1.0
            x = Axis(_ENDS[0], 1, "rows known so far", percent=True)
        else:
            name, along, now = "a shuffle", np.array(self.seeds), self.seed
            x = Axis(self.seeds[0], self.seeds[-1], "seed", whole=True, along=SEED.name)
        series = [
            Series("median", Role.RIVAL, [x.low, x.high], [middle, middle]),
            Series(name, Role.VALIDATION, along, self.scores, "points"),
            Series("", Role.VALIDATION, [now], [self.score], "cursor"),
        ]
        title = (
            "Validation error at earlier times" if self.by_time else "Validation error by shuffle"
        )
        return Chart("scores", title, x, y, series)

    def verdict(self) -> Verdict:
        low, high = float(self.scores.min()), float(self.scores.max())
        judges, count = counted(self.now.sizes[1], "validation row"), len(self.scores)
        if self.by_time:
            return self._verdict_by_time(low, high)
        if high == 0:
            return Verdict("steady", f"The fit is exact: all {count} shuffles score 0.")
        span = (
            f"this shuffle scores {number(self.score)}, and {count} shuffles of the same rows "
            f"score from {number(low)} to {number(high)}."
        )
        if high <= NEAR * low:
            return Verdict("steady", f"A fair guide: {span} It has {judges}.")
        return Verdict("noisy", f"Partly luck: {span} It has only {judges}.")

    def _verdict_by_time(self, low: float, high: float) -> Verdict:
        here = f"the later rows score {number(self.score)}"
        if len(self.scores) == 1:
            return Verdict(
                "noisy", f"One try only: {here}. There are too few times to try another."
            )
        span = (
            f"{here}, and {len(self.scores)} splits by time give {number(low)} to {number(high)}."
        )
        how = "Each takes the table as it stood at one time."
        if high <= NEAR * low:
            return Verdict("steady", f"A fair guide: {span} {how}")
        return Verdict("noisy", f"It depends on when: {span} {how}")

    def notes(self) -> list[str]:
        return [*self.source.notes, *crowding(self.degree, self.now.sizes[0])]

    def worked_example(self) -> WorkedExample:
        n_train, n_val, n_test = self.now.sizes
        formula = [
            f"{len(self.rows):,} rows = {n_train:,} train + {n_val:,} validation + {n_test:,} test",
            f"validation error = {number(self.score * n_val)} / {n_val:,} = {number(self.score)}",
        ]
        split = f"""{self.source.code}
order = np.random.default_rng({self.seed}).permutation({len(self.rows)})
test, validation, train = np.split(order, [{n_test}, {n_test + n_val}])
x, y, x_val, y_val = x[train], y[train], x[validation], y[validation]"""
        return WorkedExample(
            formula, polynomial_code(self.source.code and split, self.degree), "val_error"
        )
