"""Two weights as a map. The fit is where a ring of equal error touches the penalty's outline."""

from dataclasses import replace

import numpy as np

from regtui.concepts.axes import around
from regtui.concepts.cache import cached
from regtui.concepts.concept import Request, Study, WorkedExample
from regtui.concepts.error_chart import alpha_figures
from regtui.concepts.tabs.lasso import weights
from regtui.concepts.tabs.lasso.weights import L1, L2, zeros
from regtui.controls import SEED, Number, show
from regtui.engine.arrays import Matrix, Vector
from regtui.engine.experiments.two_weights import (
    ROWS,
    TRUE_WEIGHTS,
    error_ring,
    penalty_outline,
    two_features,
)
from regtui.engine.models.elastic_net import charges, elastic_net
from regtui.engine.progress import Tick
from regtui.engine.round_numbers import evenly
from regtui.engine.rows import Sample
from regtui.engine.validation.scores import mean_squared_error
from regtui.scene import Axis, Bar, Bars, Chart, Figure, Role, Series, Verdict, View, several_lines
from regtui.spelling import number

LAMBDA = replace(
    weights.LAMBDA,
    help="The penalty on the weights. More of it shrinks the shape toward 0.",
    default=20.0,
    high=50.0,
    steps=evenly(0, 50, 2),
)
MIX = Number(
    "mix",
    "The share of the penalty that is L1: 0 is ridge, 1 lasso, between elastic net.",
    1.0,
    0.0,
    1.0,
    evenly(0, 1, 0.1),
    ends=("L2", "L1"),
)
CORRELATION = Number(
    "correlation",
    "How alike the two features are. It tilts and stretches the rings.",
    0.5,
    -0.9,
    0.9,
    evenly(-0.9, 0.9, 0.1),
    ends=("opposed", "alike"),
)
_BLEND = Role.THIRD


@cached(4)
def _rows(correlation: float, seed: int) -> Sample:
    return two_features(correlation, np.random.default_rng(seed))


@cached(128)
def _fitted(rows: Sample, penalty: float, mix: float) -> Vector:
    return elastic_net(rows.x, rows.y, penalty, mix, intercept=False).weights


@cached(4)
def _paths(rows: Sample, mix: float, *, tick: Tick) -> Matrix:
    fits: list[Vector] = []
    for penalty in LAMBDA.steps:
        tick(len(fits), len(LAMBDA.steps))
        fits.append(_fitted(rows, penalty, mix))
    return np.array(fits)


class Geometry(Study):
    def __init__(self, request: Request) -> None:
        settings, self.tick = request.settings, request.tick
        self.penalty, self.mix = settings[LAMBDA], settings[MIX]
        self.correlation, self.seed = settings[CORRELATION], settings[SEED]
        self.rows = rows = _rows(self.correlation, self.seed)
        self.weights = _fitted(rows, self.penalty, self.mix)
        self.unpenalised = _fitted(rows, 0.0, 1.0)
        self.error = mean_squared_error(rows.x @ self.weights, rows.y)
        shapes = {0.0: ("circle", L2), 1.0: ("diamond", L1)}
        self.shape, self.role = shapes.get(self.mix, ("blend", _BLEND))

    def figures(self) -> list[Figure]:
        first, second = self.weights.tolist()
        return [
            Figure("w1", first, "weight w1:"),
            Figure("w2", second, "weight w2:"),
            Figure("zeros", zeros(self.weights), "exact zeros"),
            Figure("train_error", self.error, "train error", Role.TRAIN),
            Figure("weights", [first, second]),
            *alpha_figures(self.penalty / ROWS),  # ElasticNet's, whose l1_ratio is the mix
        ]

    def views(self) -> list[View]:
        return [self._map(), self._charges(), self._by_penalty(), self._bars()]

    def frames(self) -> tuple[float, ...]:
        return evenly(0, LAMBDA.high, 1)

    def _map(self) -> Chart:
        now, best = self.weights, self.unpenalised
        x = Axis(-3, max(6.0, best[0] + 1), "w1 across, w2 up")
        y = Axis(min(-2.0, best[1] - 0.5), max(3.5, best[1] + 0.5))
        across, up = np.array([[x.low, x.high], [0, 0]]), np.array([[0, 0], [y.low, y.high]])
        inner, touching = (error_ring(self.rows.x, best, w) for w in ((best + now) / 2, now))
        series = [
            several_lines("", Role.RIVAL, across, up),
            Series("", Role.RIVAL, *_columns(inner)),
            Series("error" if self.penalty else "", Role.TRAIN, *_columns(touching)),
            Series("penalty", self.role, *_columns(penalty_outline(self.mix, now))),
            Series("λ 0", Role.TRAIN, best[:1], best[1:], "points"),
            Series("fit", Role.MODEL, now[:1], now[1:], "cursor"),
        ]
        return Chart("map", f"Where a ring touches the {self.shape}", x, y, series)

    def _charges(self) -> Chart:
        sizes = np.linspace(-2, 2, 81)
        curves = {0.0: ("L2: a U", L2), 1.0: ("L1: a V", L1)}
        curves.setdefault(self.mix, ("blend", _BLEND))
        series = [
            Series(name, role, sizes, charges(sizes, m)) for m, (name, role) in curves.items()
        ]
        second = self.weights[1:]
        series.append(Series("w2", Role.MODEL, second, charges(second, self.mix), "cursor"))
        axes = Axis(-2, 2, "weight"), Axis(0, 2)
        return Chart("penalties", "The penalty on one weight", *axes, series)

    def _by_penalty(self) -> Chart:
        paths = _paths(self.rows, self.mix, tick=self.tick)
        axes = Axis(0, LAMBDA.high, "λ", along=LAMBDA.name), around(np.append(paths, 0))
        along, now = (np.array(LAMBDA.steps), paths), (self.penalty, self.weights)
        chart = weights.path_chart("", axes, along, now, ["w1", "w2"])
        return replace(chart, name="paths", title="The two weights as λ grows")

    def _bars(self) -> Bars:
        rows = [
            (name, [Bar(float(free), Role.RIVAL), Bar(float(now), self.role)])
            for name, free, now in zip(("w1", "w2"), self.unpenalised, self.weights, strict=True)
        ]
        axis, columns = around(np.append(self.unpenalised, 0)), ("no penalty", "now")
        return Bars("weights", "What the penalty leaves", axis, rows, columns)

    def verdict(self) -> Verdict:
        if self.penalty == 0:
            return Verdict(
                "unpenalised",
                "No penalty: the fit sits where the training error is least. "
                "The rings have shrunk to that one point.",
            )
        if self.mix == 0:
            return Verdict(
                "round",
                "No corners: a circle shrinks the weights, but sets neither to exactly 0. "
                "L2's U is flat at the bottom, so it hardly pulls on a small weight.",
            )
        if not self.weights.any():
            return Verdict(
                "empty",
                f"Nothing left: the {self.shape} has shrunk to a point, so both weights are 0. "
                "The model predicts 0 for every row.",
            )
        if self.weights.all():
            return Verdict(
                "side",
                f"On a side: the ring misses the {self.shape}'s corners, so neither weight is 0.",
            )
        return Verdict(
            "corner",
            f"On a corner: the ring touches a tip of the {self.shape}, where "
            f"w{1 + int(self.weights[1] == 0)} is exactly 0. L1's V stays steep to the bottom, "
            "so it holds a weight there.",
        )

    def notes(self) -> list[str]:
        return [f"Points on a ring share one error. Points on the {self.shape} share one penalty."]

    def worked_example(self) -> WorkedExample:
        squares, charged = ROWS * self.error, float(charges(self.weights, self.mix).sum())
        sizes, squared = (number(np.sum(np.abs(self.weights) ** power)) for power in (1, 2))
        penalty, mix, rest = show(self.penalty), show(self.mix), show(1 - self.mix)
        formula = [
            f"penalty = {mix} × {sizes} + {rest} × ½ × {squared} = {number(charged)}",
            f"loss = ½ × {number(squares)} + {penalty} × {number(charged)} "
            f"= {number(squares / 2 + self.penalty * charged)}",
        ]
        model = f"""\
# scikit-learn divides the squared errors by the rows, so λ is divided too.
model = ElasticNet(alpha={penalty} / {ROWS}, l1_ratio={mix}, fit_intercept=False, tol=1e-10)"""
        if self.penalty == 0 or self.mix == 0:
            model = f"model = Ridge(alpha={penalty}, fit_intercept=False)  # no L1 part is left"
        code = f"""\
import numpy as np
from sklearn.linear_model import ElasticNet, Ridge
rng, r = np.random.default_rng({self.seed}), {show(self.correlation)}
drawn = rng.standard_normal(({ROWS}, 2))
a, b = np.sqrt({ROWS}) * np.linalg.qr(drawn - drawn.mean(axis=0))[0].T
X = np.column_stack([a, r * a + np.sqrt(1 - r**2) * b])  # correlation r
y = X @ {list(TRUE_WEIGHTS)} + rng.standard_normal({ROWS})
{model}
print(model.fit(X, y).coef_.tolist())"""
        return WorkedExample(formula, code, "weights")


def _columns(points: Matrix) -> tuple[Vector, Vector]:
    return points[:, 0], points[:, 1]
