"""Almost as many features as rows, so that a fit with no penalty really fails."""

import numpy as np

from regtui.concepts.tabs.lasso.known import Sparse
from regtui.concepts.tabs.lasso.weights import L1, L2
from regtui.controls import show
from regtui.engine.arrays import Vector
from regtui.scene import Axis, Chart, Figure, Role, Series, Verdict, View, several_lines
from regtui.spelling import number


class Wide(Sparse):
    features = 28

    def fit_figures(self) -> list[Figure]:
        *of_weights, l1_error, l2_error = super().fit_figures()
        free = float(self.problem.expected_errors(self.path.at(np.zeros(1)))[0])
        train = float(self.problem.train_errors(self.l1[None])[0])
        return [
            l1_error,
            l2_error,
            *of_weights,
            Figure("train_error", train, "L1's train error", Role.TRAIN),
            Figure("unpenalised_error", free, "error with no penalty"),
        ]

    def views(self) -> list[View]:
        _, l1_paths, l2_paths, errors = super().views()
        l1, l2 = self._stems("weights", "L1", L1, self.l1), self._stems("l2", "L2", L2, self.l2)
        return [l1, errors, l2, l1_paths, l2_paths]

    def _stems(self, name: str, penalty: str, role: Role, weights: Vector) -> Chart:
        """A column for each weight, since a row each would not fit on the screen."""
        places, truth = np.arange(1, self.features + 1), self.problem.truth
        kept, real = weights != 0, truth != 0
        stems = np.column_stack([0 * weights, weights])
        series = [
            several_lines("", Role.RIVAL, places[:, None], stems),
            Series("true", Role.TRAIN, places[real], truth[real], "hollow"),
            Series("zero", Role.FAINT, places[~kept], weights[~kept], "points"),
            Series("kept", role, places[kept], weights[kept], "points"),
        ]
        title = f"{penalty}'s {self.features} weights at λ {show(self.penalty)}"
        x = Axis(1, self.features, "feature", whole=True)
        return Chart(name, title, x, Axis(-2.4, 3.6), series)

    def verdict(self) -> Verdict:
        wording, real = self.wording(), self.problem.truth != 0
        kept = self.l1 != 0
        return wording.verdict(
            f"L1's error on new rows is {number(self.l1_error)}, {wording.standing()}. "
            f"It keeps {kept[real].sum()} of {real.sum()} real features "
            f"and {kept[~real].sum()} of {np.sum(~real)} useless ones."
        )
