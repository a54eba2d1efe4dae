"""What every k-NN scenario shares: the errors at every k, and the verdict on one of them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from regtui.concepts.cache import cached
from regtui.concepts.concept import Request
from regtui.concepts.error_chart import typical_miss
from regtui.concepts.flexibility import Validated
from regtui.concepts.polynomial_page import plus, signed
from regtui.controls import Number
from regtui.engine.arrays import Matrix, Vector
from regtui.engine.models.neighbours import Memory, NearestNeighbours, nearest
from regtui.engine.progress import Tick
from regtui.engine.rows import Dataset, Sample
from regtui.engine.sweeps.neighbours import sweep_neighbours
from regtui.engine.sweeps.sweep import Truth
from regtui.scene import Axis, Chart, Figure, Verdict
from regtui.spelling import counted

MOST_TRAINING = 2_000
"""Every row is compared with every training row, so a larger table is sampled."""
_FEW_ROWS = 30

K = Number(
    "k",
    "How many of the nearest training rows get a say in each answer.",
    1,
    1,
    MOST_TRAINING,
    steps=(*range(1, 31), 40, 50, 70, 100, 150, 200, 300, 500, 700, 1000, 1500),
    key="k",
    ends=("memory", "average"),
)


def k_for(rows: int, classify: bool) -> Number[int]:
    """When every row votes, classes of one size always tie, so the keys stop short of that."""
    return replace(K.up_to(rows), last_step=rows - 1 if classify else None)


@cached(4)
def every_answer(train: Sample, queries: Sample, classify: bool, *, tick: Tick) -> Matrix:
    """Row k − 1 holds k-NN's answer to each query."""
    return sweep_neighbours(train.x, train.y, queries.x, classify, tick=tick)


class Neighbours(Validated[Memory]):
    knob_label = "k ="
    unit = ""

    def __init__(
        self, request: Request, data: Dataset, classify: bool, truth: Truth | None = None
    ) -> None:
        # Another seed can leave fewer training rows, if they come in groups.
        self.k, self.classify = min(request.settings[K], len(data.train)), classify
        ks = range(1, max(self.k, len(data.train) - classify) + 1)
        super().__init__(request, NearestNeighbours(classify), data, ks, self.k, truth, classify)
        middle = len(data.validation) // 2
        self.example = data.validation[middle : middle + 1]

    def figures(self) -> list[Figure]:
        least = float(self.curve.validation[self.curve.best])
        return [
            *self.error_figures(),
            *([] if self.classify else [typical_miss(self.error, self.unit)]),
            Figure("best_k", self.best, "best k"),
            Figure("best_error", least, "validation at best k", percent=self.classify),
        ]

    def answers(self, rows: Sample, voting: bool = True) -> Vector:
        """The model's answer to each of these rows or, without `voting`, its neighbours' mean.
        Those for every other k come with it."""
        every = every_answer(
            self.data.train, rows, self.classify and voting, tick=self.request.tick
        )
        return np.asarray(every[self.k - 1])

    def errors_by_k(self) -> Chart:
        last = len(self.curve.knobs)
        return self.error_chart(Axis(1, last, "k", log=last > _FEW_ROWS, whole=True, along=K.name))

    def verdict(self) -> Verdict:
        spell, counts = self.wording.spell, np.unique(self.data.train.y, return_counts=True)[1]
        if self.classify and self.k == counts.sum() and (counts == counts.max()).sum() > 1:
            return Verdict(
                "tie",
                f"Always a tie: all {self.k} rows vote, so the nearest of the tied classes wins. "
                f"That is memory again: training error {spell(self.train)}, validation "
                f"error {spell(self.error)}.",
            )
        return self.shifted() or self.wording.memorised() or super().verdict()

    def notes(self) -> Sequence[str]:
        if self.k == 1 and self.train == 0:
            return ["Each training row is its own nearest neighbour: a perfect score, for free."]
        if self.k == 1:
            return ["Even k = 1 errs on training rows: some share their inputs, not their target."]
        if self.k == 2 and self.classify:
            return ["Two voters agree or tie, and a tie goes to the nearer: k = 2 acts as k = 1."]
        if self.k % 2 == 0 and self.classify and self.k < len(self.data.train):
            return ["A tie goes to the nearest row. For a training row that is itself: a free win."]
        if self.k == len(self.data.train) and not self.classify:
            return ["Every training row is a neighbour, so the answer is always their mean."]
        return []

    def worked_answer(self, names: Sequence[str] = ()) -> str:
        """How its neighbours' targets make the answer to the `example` row."""
        train = self.data.train
        targets = train.y[nearest(train.x, self.example.x, self.k)[0]]
        answer = self.fit.predict(self.example.x)[0]
        if self.classify:
            labels, counts = np.unique(targets, return_counts=True)
            places = np.argsort(-counts, kind="stable")[:4]
            votes = (f"{counted(counts[i], 'vote')} for {names[int(labels[i])]}" for i in places)
            return f"{', '.join(votes)} → {names[int(answer)]}"
        brief = "{:.4g}".format
        terms = [signed(targets[0], brief), *(plus(y, brief) for y in targets[1:4])]
        return f"({' '.join(terms)}{' + …' * (self.k > 4)}) / {self.k} = {signed(answer)}"
