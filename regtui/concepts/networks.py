"""What the tabs that train a network share: its run, its epoch, and its pictures."""

from dataclasses import dataclass, replace

import numpy as np

from regtui.concepts.cache import cached
from regtui.concepts.moons import AXES, PLANE, moons_code, plane, regions_chart
from regtui.controls import Number
from regtui.engine.arrays import Mask
from regtui.engine.experiments import datasets
from regtui.engine.models.network import Answerer, Network, Recipe, Training, train_network
from regtui.engine.progress import Tick
from regtui.engine.rows import Dataset
from regtui.engine.validation.diagnosis import SLIGHT
from regtui.engine.validation.scores import sigmoid
from regtui.engine.validation.stopping import trailing_mean
from regtui.scene import Axis, Chart, Diagram, Tone, Verdict
from regtui.spelling import number

EPOCH = Number(
    "epoch",
    "See the run as it stood at this epoch. Space plays them in turn.",
    1999,
    0,
    1999,
    steps=(0, 1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700, 1000, 1500),
    ends=("start", "end"),
)
SHARP = Recipe(sharpness=4.0)
MISLABELLED = "A fifth of 60 training labels are wrong, so memorising costs right answers."
HOLLOW = "Hollow points have the wrong label. Space shows the network learning them."
_LARGE_WEIGHT = 0.25
"""Twice the deviation that a unit's outgoing weight starts with."""
_A_WHILE = 20
"""A rise of fewer epochs than these may be no more than a jolt."""
_CLOSER_AXES = Axis(-1.5, 2.5), Axis(-1, 1.5)
_CLOSER_PLANE = plane(*_CLOSER_AXES)


@dataclass(frozen=True)
class Run:
    """One network's training on the moons."""

    recipe: Recipe
    mislabelled: bool = False
    seed: int = 0

    @property
    def data(self) -> Dataset:
        return _data(self.mislabelled, self.seed)[0]

    @property
    def flipped(self) -> Mask | None:
        return _data(self.mislabelled, self.seed)[1]

    @property
    def data_code(self) -> str:
        """Python that makes the same rows, for explain pages."""
        if not self.mislabelled:
            return moons_code(self.seed)
        rows = len(self.data.train)
        flip = f"y ^= np.random.default_rng({self.seed + 3}).random({rows}) < 0.2"
        return f"{moons_code(self.seed, rows, 0.2)}\n{flip}"

    @property
    def opening_weights_code(self) -> tuple[str, str]:
        """Python for the first layer's weights and biases, before any training."""
        if sharp := self.recipe.sharpness:
            return f"rng.normal(0, {sharp:g}, (2, 64))", f"rng.normal(0, {sharp:g}, 64)"
        return "rng.normal(0, 2**-.5, (2, 64))", "np.zeros(64)"

    def training(self, tick: Tick) -> Training:
        return _trained(self, tick=tick)

    def with_recipe(self, dropout: float, decay: float) -> "Run":
        return replace(self, recipe=replace(self.recipe, dropout=dropout, decay=decay))

    def map(self, name: str, title: str, answerer: Answerer) -> Chart:
        return replace(_map(self.mislabelled, answerer), name=name, title=title)


@cached(4)
def _data(mislabelled: bool, seed: int) -> tuple[Dataset, Mask | None]:
    return datasets.mislabelled_moons(seed) if mislabelled else (datasets.moons(seed), None)


@cached(4)
def _trained(run: Run, *, tick: Tick) -> Training:
    rng = np.random.default_rng(run.seed)
    return train_network(run.data.train, run.data.validation, run.recipe, rng, tick=tick)


@cached(4)
def _map(mislabelled: bool, answerer: Answerer) -> Chart:
    data, flipped = _data(mislabelled, answerer.seed)
    axes, places = (_CLOSER_AXES, _CLOSER_PLANE) if mislabelled else (AXES, PLANE)
    return regions_chart("", "", data.train, sigmoid(answerer.logits(places)), axes, flipped)


def units_view(network: Network, dropped: Mask, gauge: tuple[str, int, int]) -> Diagram:
    strong = np.abs(network.w2) > _LARGE_WEIGHT
    return Diagram("network", f"Its {len(strong)} units", strong, dropped, gauge)


def still_training(training: Training, epoch: int) -> Verdict:
    """What can be said of a run so far, with no knowledge of the epochs to come."""
    train, seen = (
        losses[: epoch + 1] for losses in (training.train_loss, training.validation_loss)
    )
    if epoch == 0:
        return Verdict(
            "training", f"Untrained: its weights are random. Its loss is {number(seen[0])}."
        )
    # Dropout and small batches make a loss jump about, so its course is read from means.
    train_course, course = (trailing_mean(losses, 1 + epoch // 10) for losses in (train, seen))
    lowest = int(course.argmin())
    now = f"training loss is {number(train[-1])}, and validation loss {number(seen[-1])}"
    if lowest == epoch:
        return Verdict("training", f"Learning: {now}.")
    risen = course[-1] > SLIGHT * course[lowest] and epoch - lowest >= _A_WHILE
    if risen and train_course[-1] < train_course[lowest]:
        since = f"up from {number(seen.min())} at epoch {seen.argmin()}"
        return Verdict("training", f"Memorising: {now}, {since}.", Tone.BAD)
    return Verdict("training", f"Training: {now}.")
