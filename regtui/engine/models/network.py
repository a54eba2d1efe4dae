"""A network with one hidden layer, trained by gradient descent: inputs → 64 tanh → sigmoid."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from regtui.engine.arrays import Mask, Matrix, Vector
from regtui.engine.models.model import Model
from regtui.engine.progress import Tick, silent
from regtui.engine.rows import Sample
from regtui.engine.validation.error_curve import ErrorCurve, Errors
from regtui.engine.validation.scores import cross_entropies, cross_entropy, sigmoid

HIDDEN = 64
COIN_TOSS = float(np.log(2))
"""The loss of answering 50% every time."""


@dataclass(frozen=True, eq=False)
class Network:
    w1: Matrix
    b1: Vector
    w2: Vector
    b2: float

    def hidden(self, x: Matrix) -> Matrix:
        sums = np.asarray(x) @ self.w1
        sums += self.b1
        return np.tanh(sums, out=sums)

    def logits(self, x: Matrix, mask: Matrix | None = None) -> Vector:
        """Above 0, the network says class 1. A `mask` from `dropout_mask` silences units."""
        hidden = self.hidden(x)
        return (hidden if mask is None else hidden * mask) @ self.w2 + self.b2

    def predict(self, x: Matrix) -> Vector:
        return self.logits(x)

    def loss(self, sample: Sample, mask: Matrix | None = None) -> float:
        return cross_entropy(self.logits(sample.x, mask), sample.y)

    def moved(self, slope: Network, rate: float) -> Network:
        """One step of gradient descent: every weight moves against its slope."""
        return Network(
            self.w1 - rate * slope.w1,
            self.b1 - rate * slope.b1,
            self.w2 - rate * slope.w2,
            self.b2 - rate * slope.b2,
        )


@dataclass(frozen=True)
class Recipe:
    """How to train. Without a `batch` size, each step uses every row."""

    rate: float = 0.5
    epochs: int = 2000
    batch: int | None = None
    dropout: float = 0.0
    decay: float = 0.0
    sharpness: float = 0.0
    """If set, the deviation of the first layer's opening weights and biases."""


@dataclass(frozen=True, eq=False)
class Training:
    """For each epoch, the network as it stood before that epoch's update, and its losses."""

    networks: list[Network]
    train_loss: Vector
    validation_loss: Vector
    dropped: Mask
    """`dropped[epoch, unit]`: whether dropout silenced it for the last row of that epoch."""

    def error_curve(self) -> ErrorCurve:
        epochs, toss = np.arange(len(self.networks)), Errors(COIN_TOSS, COIN_TOSS)
        return ErrorCurve(epochs, False, self.train_loss, self.validation_loss, toss)


@dataclass(frozen=True)
class Answerer:
    """A trained network as it is used: with dropout left on at `rate`, or off at rate 0."""

    network: Network
    rate: float
    seed: int

    def _mask(self, rows: int) -> Matrix | None:
        # A stream of its own, so that these masks repeat none of the draws that made the data.
        rng = np.random.default_rng([self.seed, 1])
        return dropout_mask((rows, HIDDEN), self.rate, rng) if self.rate else None

    def logits(self, x: Matrix) -> Vector:
        return self.network.logits(x, self._mask(len(x)))

    def loss(self, sample: Sample) -> float:
        return self.network.loss(sample, self._mask(len(sample)))

    def accuracy(self, sample: Sample) -> float:
        return float(np.mean((self.logits(sample.x) > 0) == sample.y))


def untrained_network(inputs: int, rng: np.random.Generator, sharpness: float = 0.0) -> Network:
    """Weights of deviation 1/√(inputs to their layer), and biases of 0.

    Sharp units start as steep steps all over the plane, so they can soon box in single points.
    """
    w1 = rng.normal(0, sharpness or 1 / np.sqrt(inputs), (inputs, HIDDEN))
    b1 = rng.normal(0, sharpness, HIDDEN) if sharpness else np.zeros(HIDDEN)
    return Network(w1, b1, rng.normal(0, 1 / np.sqrt(HIDDEN), HIDDEN), 0.0)


def dropout_mask(shape: tuple[int, ...], rate: float, rng: np.random.Generator) -> Matrix:
    """0 for a dropped unit and 1/(1 − rate) for a survivor, so the average is unchanged."""
    return (rng.random(shape) >= rate) / (1 - rate)


def gradient(
    network: Network, sample: Sample, mask: Matrix | None = None, decay: float = 0.0
) -> Network:
    """The slope of loss + ½·decay·(‖W1‖² + ‖W2‖²) along every weight, by backpropagation."""
    hidden = network.hidden(sample.x)
    passed = hidden if mask is None else hidden * mask
    at_output = (sigmoid(passed @ network.w2 + network.b2) - sample.y) / len(sample)
    at_hidden = at_output[:, None] * network.w2 * (1 - hidden**2)
    if mask is not None:
        at_hidden *= mask
    return Network(
        w1=sample.x.T @ at_hidden + decay * network.w1,
        b1=at_hidden.sum(axis=0),
        w2=at_output @ passed + decay * network.w2,
        b2=float(at_output.sum()),
    )


def train_network(
    train: Sample,
    validation: Sample,
    recipe: Recipe,
    rng: np.random.Generator,
    *,
    tick: Tick = silent,
) -> Training:
    """Minimise the mean cross-entropy. Both recorded losses are measured with dropout off."""
    network = untrained_network(train.x.shape[1], rng, recipe.sharpness)
    both, rows = train + validation, len(train)
    networks, logits = [], np.empty((recipe.epochs, len(both)))
    dropped = np.zeros((recipe.epochs, HIDDEN), bool)
    for epoch in range(recipe.epochs):
        tick(epoch, recipe.epochs)
        networks.append(network)
        logits[epoch] = network.logits(both.x)
        for batch in _batches(train, recipe.batch, rng):
            shape = (len(batch), HIDDEN)
            mask = dropout_mask(shape, recipe.dropout, rng) if recipe.dropout else None
            network = network.moved(gradient(network, batch, mask, recipe.decay), recipe.rate)
            dropped[epoch] = mask is not None and mask[-1] == 0
    train_loss = cross_entropies(logits[:, :rows], train.y)
    return Training(networks, train_loss, cross_entropies(logits[:, rows:], validation.y), dropped)


def _batches(train: Sample, size: int | None, rng: np.random.Generator) -> list[Sample]:
    if size is None:
        return [train]
    order = rng.permutation(len(train))
    return [train[order[start : start + size]] for start in range(0, len(train), size)]


@dataclass(frozen=True)
class NeuralNetwork(Model[Network]):
    """The knob is how many epochs it trains for. The error is the cross-entropy of its logits."""

    recipe: Recipe
    seed: int

    def fit(self, rows: Sample, knob: float) -> Network:
        recipe, rng = replace(self.recipe, epochs=int(knob) + 1), np.random.default_rng(self.seed)
        return train_network(rows, rows, recipe, rng).networks[-1]

    def error(self, predictions: Vector, targets: Vector) -> float:
        return cross_entropy(predictions, targets)

    def constant_error(self, targets: Vector) -> float:
        shares = np.unique(targets, return_counts=True)[1] / len(targets)
        return float(-shares @ np.log(shares))


class Labeller(NeuralNetwork):
    """The same network, judged by its share of wrong labels."""

    def error(self, predictions: Vector, targets: Vector) -> float:
        return float(np.mean((predictions > 0) != targets))

    def constant_error(self, targets: Vector) -> float:
        return float(min(targets.mean(), 1 - targets.mean()))
