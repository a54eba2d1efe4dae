"""Cross-validation: every row validates once, and the mean score is steadier than any one."""

from dataclasses import replace

import numpy as np

from regtui.concepts import table_source
from regtui.concepts.cache import cached
from regtui.concepts.concept import Request, WorkedExample
from regtui.concepts.division import SHUFFLED, Division
from regtui.concepts.flexibility import Flexibility, with_bounded_luck
from regtui.concepts.misses import misses_of
from regtui.concepts.sources import DEGREE, DEGREES, Load, Source, crowding
from regtui.controls import SEED, Number
from regtui.engine.arrays import Indices
from regtui.engine.models.linear import LinearModel
from regtui.engine.models.polynomial import Polynomial
from regtui.engine.models.scaling import unit_range
from regtui.engine.progress import Tick
from regtui.engine.rows import Dataset
from regtui.engine.sweeps.folds import fold_errors, leave_one_out_errors, onward_errors
from regtui.engine.sweeps.sweep import Sweep, sweep
from regtui.engine.validation.cross_validation import FoldScores, summarised
from regtui.engine.validation.error_curve import ErrorCurve, Errors
from regtui.scene import Axis, Bar, Bars, Chart, Figure, Role, Tiles, Verdict, View
from regtui.spelling import counted, decimal, number, scientific

FOLDS = Number(
    "folds",
    "How many parts the rows are cut into; loo (leave one out) is one per row.",
    5,
    2,
    1_000_000,
    steps=(2, 3, 4, 5, 6, 10, 15, 20, 30, 50, 100),
    key="k",
    words=("loo",),
    ends=("few", "many"),
)

_MOST_TILES = 30
TURN = Number(
    "turn",
    "Which fold is validating; 0 sums up all the turns. Space plays them.",
    0,
    0,
    _MOST_TILES,
    fleeting=True,
)


def limits_for(rows: int, request: Request, division: Division = SHUFFLED) -> list[Number[int]]:
    folds, most = request.settings[FOLDS.name], division.most_folds(rows)
    control = FOLDS.up_to(most)
    if division.onward:
        control = replace(control, help="How many stretches of time validate in turn.", words=())
    elif division.apart:
        about = "How many parts the groups are dealt into; loo is one part for each group."
        control = replace(control, help=about)
    turns = int(control.high if folds in control.words else control.nearest(folds))
    return [control, TURN.up_to(min(turns, TURN.high))]


def limits_for_table(request: Request) -> list[Number[int]]:
    table = table_source.prepared_curve(request)
    return limits_for(len(table), request, table.division)


@cached(4)
def _refit(source: Source, *, tick: Tick) -> tuple[Sweep[LinearModel], ErrorCurve]:
    """Each degree, fitted to all the rows, and judged on fresh ones if there are any."""
    rows, fresh = source.data.train, source.data.validation
    every = sweep(source.polynomial, rows, DEGREES, tick)
    return every, every.error_curve(rows, fresh if len(fresh) else rows, source.truth)


@cached(16)
def _cross_validated(source: Source, folds: int, seed: int, *, tick: Tick) -> FoldScores:
    rows, division = source.scaled(source.data.train), source.division
    if folds == len(rows) and not division.apart:
        return summarised(leave_one_out_errors(rows.x, rows.y, DEGREE.high, tick=tick))
    errors = onward_errors if division.onward else fold_errors
    return summarised(errors(rows.x, rows.y, _parts(source, folds, seed), DEGREE.high, tick=tick))


@cached(2)
def _parts(source: Source, folds: int, seed: int) -> tuple[Indices, ...]:
    return tuple(source.division.folds(len(source.data.train), folds, seed))


def _brief(score: float) -> str:
    """Short enough to leave room beside it for a mark for every row."""
    if len(number(score)) <= 7:
        return number(score)
    return decimal(score, 2) if 1e-5 <= score < 1 else scientific(score, 1)


class KFold(Flexibility):
    knob_label = "degree"

    def __init__(self, load: Load, request: Request) -> None:
        self.source = load(request)
        settings, self.rows = request.settings, len(self.source.data.train)
        self.degree, self.turn = settings[DEGREE], settings[TURN]
        self.division = division = self.source.division
        most = division.most_folds(self.rows)
        self.folds = most if settings[FOLDS.name] in FOLDS.words else settings[FOLDS]
        # With one row in each fold, or in order of time, every shuffle gives the same folds.
        self.seed = settings[SEED] if self.folds < self.rows and not division.onward else 0
        self.sweep, refit = _refit(self.source, tick=request.tick)
        self.scores = scores = _cross_validated(
            self.source, self.folds, self.seed, tick=request.tick
        )
        fresh = refit if self.source.truth else None
        curve = replace(refit, validation=scores.mean, spread=scores.standard_error, fresh=fresh)
        if division.apart:  # degree 0 is the guess that can be made without the held-out rows
            curve = replace(curve, constant=Errors(curve.constant.train, scores.mean[0]))
        super().__init__(curve if fresh else with_bounded_luck(curve), self.degree)
        self.fold_spread = float(scores.spread[self.degree])
        self.mean_spread = float(scores.standard_error[self.degree])

    def figures(self) -> list[Figure]:
        so_far = self.scores.first[: self.turn, self.degree]
        turns = (
            [
                Figure("fold_error", float(so_far[-1]), "this fold", Role.VALIDATION),
                Figure("mean_so_far", float(so_far.mean()), "mean so far", Role.VALIDATION),
            ]
            if self.turn
            else []
        )
        return turns + [replace(f, label="") if turns else f for f in self._summary()]

    def _summary(self) -> list[Figure]:
        return [
            Figure("train_error", self.train, "train error", Role.TRAIN),
            Figure("cv_error", self.error, "mean validation", Role.VALIDATION),
            Figure("best_degree", self.best, "best degree"),
            Figure("fold_spread", self.fold_spread, "one fold strays by"),
            Figure("mean_spread", self.mean_spread, "the mean by roughly"),
            Figure("lowest_error", float(self.scores.lowest[self.degree])),
            Figure("highest_error", float(self.scores.highest[self.degree])),
            *self.source.figures,
        ]

    def views(self) -> list[View]:
        source, model = self.source, self._model()
        errors = self.error_chart(source.degree_axis)
        return [self._turns(), errors, self._spreads(), model, *source.views]

    def _model(self) -> Chart:
        """The fit to all the rows or, in a turn, to those outside its fold."""
        source, rows = self.source, self.source.data.train
        if not self.turn:
            curve = source.curve(self.sweep.fits[self.degree])
            return source.chart([curve], rows=Dataset(rows, rows[:0], rows[:0]))
        earlier_or_other, fold = self._turn_rows()
        train = rows[earlier_or_other]
        scale = unit_range(train.x, rows.x) if self.division.onward else source.scale
        fit = Polynomial(scale).fit(train, self.degree)
        curves = [*misses_of(fit, rows[fold], Role.VALIDATION), source.curve(fit)]
        chart = replace(source, truth=None).chart(curves, rows=Dataset(train, rows[:0], rows[:0]))
        on_top = sorted(chart.series, key=lambda series: series.role is Role.VALIDATION)
        title = f"Fitted {'before' if self.division.onward else 'without'} fold {self.turn}"
        return replace(chart, title=title, series=on_top)

    def _turn_rows(self) -> tuple[Indices, Indices]:
        """The rows that train in this turn, and those that validate."""
        if self.folds == self.rows and not self.division.apart:
            fold = np.array([self.turn - 1])
        elif self.division.onward:
            blocks = _parts(self.source, self.folds, self.seed)
            return np.concatenate(blocks[: self.turn]), blocks[self.turn]
        else:
            fold = _parts(self.source, self.folds, self.seed)[self.turn - 1]
        return np.setdiff1d(np.arange(self.rows), fold), fold

    def frames(self) -> list[int]:
        return [*range(1, min(self.folds, TURN.high) + 1), 0]

    def watch(self) -> list[str]:
        return ["folds", "model"]

    def verdict(self) -> Verdict:
        if not self.turn:
            return super().verdict()
        error = number(self.scores.first[self.turn - 1, self.degree])
        rows = "earlier" if self.division.onward else "other"
        return Verdict(
            "turn",
            f"Turn {self.turn} of {self.folds:,}: a new curve is fitted to the {rows} rows, and "
            f"its error on the fold that it never saw is {error}.",
        )

    def _turns(self) -> Tiles:
        """A line for each fit, with the rows in their shuffled order, or in order of time."""
        shown, onward = min(self.folds, _MOST_TILES), self.division.onward
        widths, scale = self._widths(shown + onward)
        # In order of time, the first stretch is no fold: it only trains.
        fold_of = np.repeat(np.arange(-onward, shown), widths).tolist()
        after = Role.FAINT if onward else Role.TRAIN
        lines = [
            (
                _brief(score),
                [
                    Role.TRAIN if f < turn else after if f > turn else Role.VALIDATION
                    for f in fold_of
                ],
            )
            for turn, score in enumerate(self.scores.first[:shown, self.degree])
        ]
        for later in range(self.turn or shown, shown):
            lines[later] = " " * len(lines[later][0]), [Role.UNSEEN] * len(fold_of)
        title = f"{self.folds:,} fits" if shown == self.folds else f"{shown} of {self.folds:,} fits"
        legend = [("train", Role.TRAIN), ("validation", Role.VALIDATION)]
        legend += [("later", after)] if onward else []
        caption = f"A line is one fit, with its error on the fold it never saw. {scale}"
        return Tiles("folds", f"{title} and their errors", lines, legend, caption, measure="error")

    def _widths(self, shown: int) -> tuple[list[int], str]:
        """How many marks each of the first parts gets, and a sentence on what a mark is."""
        parts = self.folds + self.division.onward
        if self.rows > _MOST_TILES:
            widths = [max(1, _MOST_TILES // shown)] * shown
        elif self.division.apart:
            widths = [len(part) for part in _parts(self.source, self.folds, self.seed)]
        else:
            widths = [len(part) for part in np.array_split(np.arange(self.rows), parts)]
        if self.rows == sum(widths):
            return widths, "A mark is a row."
        each = max(1, round(self.rows / parts / widths[0]))
        return widths, f"A mark is about {counted(each, 'row')}."

    def _spreads(self) -> Bars:
        rows = [
            ("the score of one fold", [Bar(self.fold_spread, Role.VALIDATION)]),
            (
                f"the mean of {self.folds:,} folds (an estimate)",
                [Bar(self.mean_spread, Role.FIRST)],
            ),
        ]
        caption = (
            f"In a mean, luck partly cancels, so the estimate is one fold's spread divided by "
            f"√{self.folds:,}. It is often too low, since the fits share their rows."
        )
        axis = Axis(0, self.fold_spread or 1)
        return Bars("spread", "Spread: how far a score strays", axis, rows, caption=caption)

    def notes(self) -> list[str]:
        fewest = self.rows + (-self.rows // self.folds)
        if self.division.apart:
            sizes = [len(part) for part in _parts(self.source, self.folds, self.seed)]
            fewest = sizes[0] if self.division.onward else self.rows - max(sizes)
        low, high = (number(end[self.degree]) for end in (self.scores.lowest, self.scores.highest))
        span = f"The score is a mean: single folds give from {low} to {high}."
        return [*self.source.notes, *crowding(self.degree, fewest)] or [span]

    def worked_example(self) -> WorkedExample:
        first = [number(score) for score in self.scores.first[:5, self.degree]]
        terms = " + ".join([*first, "…"] if self.folds > len(first) else first)
        formula = [
            f"mean = ({terms}) / {self.folds:,} = {number(self.error)}",
            f"estimated spread of the mean = {number(self.fold_spread)} / √{self.folds:,} "
            f"= {number(self.mean_spread)}",
        ]
        code = f"""\
import numpy as np
from sklearn.linear_model import Ridge
from sklearn.model_selection import cross_val_score
{self.source.code}
order = np.random.default_rng({self.seed}).permutation({self.rows})
folds = [(np.setdiff1d(order, f), f) for f in np.array_split(order, {self.folds})]
powers = x[:, None] ** np.arange({self.degree} + 1)
scores = cross_val_score(Ridge(alpha=0, solver="svd"), powers, y,
                         cv=folds, scoring="neg_mean_squared_error")
print(-scores.mean())"""
        return WorkedExample(formula, self.source.code and code, "cv_error")
