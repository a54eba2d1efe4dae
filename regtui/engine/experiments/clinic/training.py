"""A case: a linear model, the rows it was given, how it was trained, and how it did."""

from dataclasses import dataclass

import numpy as np

from regtui.engine.arrays import Indices, Matrix, Vector
from regtui.engine.rows import Sample
from regtui.engine.validation.scores import mean_squared_error, mean_squared_errors

USEFUL, COLUMNS = 8, 160
"""The target depends on the first few columns. The others are clutter."""
VALIDATION_ROWS, LIVE_ROWS = 300, 1000
RATE = 0.1
_FLAT = 1e-13


@dataclass(frozen=True)
class Setup:
    """What the practitioner chose."""

    rows: int
    weights: int
    """The model reads this many columns, from the first."""
    penalty: float
    epochs: int
    copied: float = 0.0
    """The share of validation rows that are really copies of training rows."""
    adaptive: bool = False
    """Whether each weight's steps suit its column's spread, as with Adam. Faint clutter is then
    learnt as soon as the pattern is; otherwise it is learnt long after."""


@dataclass(frozen=True, eq=False)
class World:
    """Where a case's rows come from. A cure changes the setup, never the world."""

    truth: Vector
    clutter: float
    """The spread of the useless columns; the useful ones have 1."""
    noise: float
    start: Vector
    """The weights before training: random, and too small to add any error of their own."""
    seed: int

    def draw(self, count: int, columns: int, stream: int) -> Sample:
        """The first rows and columns of one endless table. Each `stream` is another table."""
        for_noise, for_columns = np.random.default_rng([self.seed, stream]).spawn(2)
        x = for_columns.standard_normal((count, COLUMNS))
        y = x[:, :USEFUL] @ self.truth + for_noise.normal(0, self.noise, count)
        return Sample(x[:, :columns] * self.spreads(columns), y)

    def spreads(self, columns: int) -> Vector:
        return np.where(np.arange(columns) < USEFUL, 1.0, self.clutter)


@dataclass(frozen=True, eq=False)
class Case:
    """A finished training run. Errors are mean squared; the curves are over `epochs`."""

    world: World
    setup: Setup
    epochs: Indices
    train_curve: Vector
    validation_curve: Vector
    live_misses: Vector
    """The final model's squared error on each row that it met in use."""
    baseline: float
    """The live error of always guessing the training mean."""
    penalty_share: float
    """How much of the final training loss is the penalty."""

    @property
    def train(self) -> float:
        return float(self.train_curve[-1])

    @property
    def validation(self) -> float:
        return float(self.validation_curve[-1])

    @property
    def lowest_validation(self) -> float:
        return float(self.validation_curve.min())

    @property
    def best_epoch(self) -> int:
        # Once the curve is flat, rounding error must not choose among equals.
        flat = self.validation_curve <= self.lowest_validation * (1 + 1e-9)
        return int(self.epochs[flat][-1])

    @property
    def live(self) -> float:
        return float(self.live_misses.mean())

    @property
    def floor(self) -> float:
        """The error that noise leaves to even the true model."""
        return self.world.noise**2


def descend(train: Sample, start: Vector, penalty: float, epochs: Indices, paces: Vector) -> Matrix:
    """The weights after each count of `epochs` steps w ← w − rate·pace·(Xᵀ(Xw − y) + λw)/n.

    Along each main direction of the loss, a step closes a fixed share of the way to the bottom.
    So any number of steps is one power, with the same result as taking them.
    """
    unit, curvature = np.sqrt(RATE * paces / len(train)), train.x.T @ train.x
    curvature += penalty * np.eye(len(start))
    shares, directions = np.linalg.eigh(unit[:, None] * curvature * unit)
    # With more weights than rows and no penalty, some directions are flat, and nothing moves.
    shares, directions = shares[shares > _FLAT], directions[:, shares > _FLAT]
    whole_way = (unit * (train.x.T @ train.y - curvature @ start)) @ directions / shares
    weights: Matrix = start + unit * (
        (whole_way * (1 - (1 - shares) ** epochs[:, None])) @ directions.T
    )
    return weights


def run(world: World, setup: Setup) -> Case:
    """Train by gradient descent on SSE + λ‖w‖², then meet the live rows."""
    train, validation, live = (
        world.draw(count, setup.weights, stream)
        for stream, count in enumerate((setup.rows, VALIDATION_ROWS, LIVE_ROWS))
    )
    copies = round(setup.copied * VALIDATION_ROWS)
    validation = train[np.arange(copies) % len(train)] + validation[copies:]

    epochs = np.unique(np.geomspace(1, setup.epochs, 50).round().astype(np.intp))
    paces = world.spreads(setup.weights) ** (-2 if setup.adaptive else 0)
    path = descend(train, world.start[: setup.weights], setup.penalty, epochs, paces)
    train_curve = mean_squared_errors(path @ train.x.T, train.y)
    tax = setup.penalty * float(path[-1] @ path[-1]) / len(train)
    return Case(
        world,
        setup,
        epochs,
        train_curve,
        validation_curve=mean_squared_errors(path @ validation.x.T, validation.y),
        live_misses=(live.x @ path[-1] - live.y) ** 2,
        baseline=mean_squared_error(np.full(len(live), train.y.mean()), live.y),
        penalty_share=tax / (tax + float(train_curve[-1])) if tax else 0.0,
    )
