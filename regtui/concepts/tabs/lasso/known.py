"""L1 beside L2 on made-up rows, where the true weights are known."""

from abc import abstractmethod
from dataclasses import replace
from typing import ClassVar

import numpy as np

from regtui.concepts.axes import around
from regtui.concepts.cache import cached
from regtui.concepts.concept import Request, Study, WorkedExample
from regtui.concepts.error_chart import alpha_figures
from regtui.concepts.sources import NOISE, POINTS, penalty_frames
from regtui.concepts.tabs.lasso import weights
from regtui.concepts.tabs.lasso.weights import L1, L2, LAMBDA, zeros
from regtui.concepts.verdicts import Wording
from regtui.controls import SEED, show
from regtui.engine.arrays import Matrix, Vector
from regtui.engine.experiments import sparse
from regtui.engine.models.lasso import soft_threshold
from regtui.engine.round_numbers import evenly, one_two_five
from regtui.engine.sweeps.lasso_path import LassoPath, lasso_path
from regtui.engine.sweeps.penalties import ridge_weights
from regtui.engine.validation.diagnosis import Diagnosis
from regtui.scene import Axis, Bar, Bars, Chart, Figure, Role, Series, Verdict, View
from regtui.spelling import number

ORTHONORMAL_LAMBDA = replace(LAMBDA, default=1.0, steps=evenly(0, 4, 0.25) + one_two_five(5, 1000))


@cached(4)
def _sparse(points: int, noise: float, seed: int, features: int) -> sparse.KnownWeights:
    return sparse.sparse(points, noise, np.random.default_rng(seed), features)


@cached(4)
def _path(problem: sparse.KnownWeights) -> LassoPath:
    x, y = problem.train.x, problem.train.y
    return lasso_path(x.T @ x, x.T @ y)


def _some_of(count: int, total: int) -> str:
    return f"all {total}" if count == total else f"{count or 'none'} of the {total}"


class _Compared(Study):
    """Both penalties at one λ."""

    def __init__(self, problem: sparse.KnownWeights, request: Request) -> None:
        self.problem, self.path, self.penalty = problem, _path(problem), request.settings[LAMBDA]
        self.l1, self.l2 = (fits[0] for fits in self.weights_at(np.array([self.penalty])))
        self.names = [f"x{place + 1}" for place in range(len(self.l1))]

    def weights_at(self, penalties: Vector) -> tuple[Matrix, Matrix]:
        """L1's weights and L2's, a row for each λ."""
        l2 = ridge_weights(self.problem.train.x, self.problem.train.y, penalties)
        return self.path.at(penalties), weights.zero_specks(l2)

    @abstractmethod
    def data_code(self) -> str:
        """Python that makes `X` and `y`."""

    def figures(self) -> list[Figure]:
        # scikit-learn divides the squared errors by the rows, so λ is divided too.
        return [*self.fit_figures(), *alpha_figures(self.penalty / len(self.problem.train))]

    def fit_figures(self) -> list[Figure]:
        order = [self.names[column] for column in self.path.entries()]
        return weights.weight_figures(self.l1, self.l2, order)

    def compared(self, x: Axis, penalties: Vector) -> list[View]:
        """The weights as bars, then the path of each penalty."""
        truth = self.problem.truth
        l1_paths, l2_paths = self.weights_at(penalties)
        y = around(np.concatenate([truth, l1_paths[0], l2_paths[0]]))
        rows = [
            (name, [Bar(float(true), Role.TRUTH), Bar(float(l1), L1), Bar(float(l2), L2)])
            for name, true, l1, l2 in zip(self.names, truth, self.l1, self.l2, strict=True)
        ]
        labels = [*self.names[:3], "useless"]
        return [
            Bars("weights", f"Weights at λ {show(self.penalty)}", y, rows, ("true", "L1", "L2")),
            weights.path_chart(
                "L1", (x, y), (penalties, l1_paths), (self.penalty, self.l1), labels
            ),
            weights.path_chart(
                "L2", (x, y), (penalties, l2_paths), (self.penalty, self.l2), labels
            ),
        ]

    def worked_example(self) -> WorkedExample:
        errors = self.problem.train_errors(np.stack([self.l1, self.l2]))
        l1_squares, l2_squares = len(self.problem.train) * errors
        formula = [
            weights.l1_loss(l1_squares, self.l1, self.penalty),
            weights.l2_loss(l2_squares, self.l2, self.penalty),
        ]
        code = f"""\
import numpy as np
from sklearn.linear_model import LassoLars
{self.data_code()}
# scikit-learn divides the squared errors by the rows, so λ is divided too.
l1 = LassoLars(alpha={show(self.penalty)} / len(y), fit_intercept=False).fit(X, y)
print(np.sum(np.abs(l1.coef_) < 1e-9))"""
        return WorkedExample(formula, code, "l1_zeros")


class Sparse(_Compared):
    features: ClassVar[int] = 10

    def __init__(self, request: Request) -> None:
        settings = request.settings
        self.seed = settings[SEED]
        problem = _sparse(settings[POINTS], settings[NOISE], self.seed, self.features)
        super().__init__(problem, request)
        self.l1_error, self.l2_error = self.problem.expected_errors(np.stack([self.l1, self.l2]))
        self.steps = np.array(LAMBDA.steps)

    def fit_figures(self) -> list[Figure]:
        return [
            *super().fit_figures(),
            Figure("l1_error", float(self.l1_error), "L1's error", L1),
            Figure("l2_error", float(self.l2_error), "L2's error", L2),
        ]

    def views(self) -> list[View]:
        x, floor = weights.penalty_axis(LAMBDA.steps), self.problem.noise**2
        l1, l2 = (self.problem.expected_errors(fit) for fit in self.weights_at(self.steps))
        series = [
            Series("noise", Role.TRUTH, self.steps[[0, -1]], [floor, floor]),
            Series("L2", L2, self.steps, l2, "joined"),
            Series("L1", L1, self.steps, l1, "joined"),
            Series("", L2, [self.penalty], [self.l2_error], "cursor"),
            Series("", L1, [self.penalty], [self.l1_error], "cursor"),
        ]
        top = 1.1 * max(l1.max(), l2.max())
        y = Axis(max(0.8 * floor, top / 10_000), top, log=True, zero=0.8 * floor < top / 10_000)
        errors = Chart("errors", "Error on new rows (log scale)", x, y, series)
        return [*self.compared(x, weights.fine_penalties(LAMBDA.steps)), errors]

    def frames(self) -> list[float]:
        return [penalty for penalty in penalty_frames(LAMBDA) for _ in range(2)]

    def wording(self) -> Wording:
        """What can be said of L1's error at this λ."""
        penalties = np.union1d(self.steps, [self.penalty])
        curve = self.problem.error_curve(penalties, self.path.at(penalties))
        return Wording(curve, curve.place_of(self.penalty), "λ")

    def verdict(self) -> Verdict:
        wording, useless = self.wording(), self.problem.truth == 0
        lost = zeros(self.l1[~useless])
        if not self.l1.any():
            l1 = "L1 sets every weight to exactly 0, so it predicts 0 for every row"
        else:
            l1 = f"L1 sets {_some_of(zeros(self.l1[useless]), 7)} useless weights to exactly 0"
            l1 += f", and {_some_of(lost, 3)} real ones" if lost else ""
        if wording.diagnosis is Diagnosis.UNDERFIT:
            l1 = f"the tax shrinks the real weights too far. {l1}"
        return wording.verdict(
            f"{l1}, where L2 zeroes {zeros(self.l2) or 'none'}. "
            f"L1's error on new rows is {number(self.l1_error)}, {wording.standing()}."
        )

    def notes(self) -> list[str]:
        rows = len(self.problem.train)
        if rows < len(self.l1):
            return [f"More weights than the {rows} points can fix: L1 keeps at most {rows}."]
        if self.penalty:
            return ["L1 (lasso) is a penalty on the sizes of weights, L2 (ridge) on their squares."]
        if self.problem.noise:
            return ["At λ 0 there is no penalty, so L1 and L2 are the same fit."]
        return ["No penalty made these zeros: with no noise, the fit finds the true weights."]

    def data_code(self) -> str:
        rows = len(self.problem.train)
        return f"""\
rng = np.random.default_rng({self.seed})
X = rng.standard_normal(({rows}, {self.features}))
y = X[:, :3] @ [3, -2, 1.5] + rng.normal(0, {show(self.problem.noise)}, {rows})"""


class Orthonormal(_Compared):
    def __init__(self, request: Request) -> None:
        super().__init__(sparse.orthonormal(), request)

    def fit_figures(self) -> list[Figure]:
        labels = {"l1_weights": ("L1 weights", L1), "l2_weights": ("L2 weights", L2)}
        return [
            Figure(figure.name, figure.value, *labels[figure.name])
            if figure.name in labels
            else figure
            for figure in super().fit_figures()
        ]

    def views(self) -> list[View]:
        before, penalty = np.linspace(-4, 4, 65), self.penalty
        series = [
            Series("no tax", Role.TRUTH, before, before),
            Series("L2", L2, before, before / (1 + penalty), "joined"),
            Series("L1", L1, before, soft_threshold(before, penalty), "joined"),
            Series("", L1, self.problem.truth, self.l1, "cursor"),
        ]
        axes = Axis(-4, 4, "true weight"), Axis(-4, 4)
        rule = Chart("rule", "What the tax leaves of a weight", *axes, series)
        return [*self.compared(Axis(0, 4, "λ", along=LAMBDA.name), np.linspace(0, 4, 65)), rule]

    def frames(self) -> tuple[float, ...]:
        return evenly(0, 4, 0.05)

    def verdict(self) -> Verdict:
        if self.penalty == 0:
            return Verdict("unpenalised", "No tax: at λ 0 both keep the true weights.")
        count = zeros(self.l1)
        code, outcome = "sparse", f"{count} of the 3 {'is' if count == 1 else 'are'} now exactly 0"
        if count == 0:
            code, outcome = "shrunk", "none has got there yet"
        elif count == 3:
            code, outcome = "empty", "all 3 are now exactly 0, so it predicts 0 for every row"
        return Verdict(
            code,
            f"{code.capitalize()}: L1 moves each weight {show(self.penalty)} toward 0 and stops "
            f"there, so {outcome}. L2 divides by {show(1 + self.penalty)}, so none ever reaches 0.",
        )

    def worked_example(self) -> WorkedExample:
        penalty = show(self.penalty)
        formula = [
            f"{name}: L1 size = max({abs(true):g} − {penalty}, 0) = {number(abs(l1))}; "
            f"L2 size = {abs(true):g} / (1 + {penalty}) = {number(abs(l2))}"
            for name, true, l1, l2 in zip(
                self.names, self.problem.truth, self.l1, self.l2, strict=True
            )
        ]
        return replace(super().worked_example(), formula=formula)

    def data_code(self) -> str:
        return "X, y = np.eye(3), np.array([3, 0.5, -2])"
