"""A network whose hidden layer is random and fixed, so that only its last layer is fitted.

Its width can pass the number of training points, which is where double descent shows.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from regtui.engine.arrays import Matrix, Vector
from regtui.engine.models.linear import ridge_weights
from regtui.engine.progress import Tick, silent
from regtui.engine.rows import Sample
from regtui.engine.validation.scores import mean_squared_errors

INPUTS = 10
MAX_WIDTH = 400
VALIDATION_POINTS = 500


@dataclass(frozen=True, eq=False)
class Problem:
    """Training and validation rows, and the random direction R of each hidden unit."""

    train: Sample
    validation: Sample
    directions: Matrix

    def features(self, x: Matrix, width: int) -> Matrix:
        """max(0, x·R) for the first `width` units. Dividing by √width keeps the length of a
        row, and so the meaning of λ, alike at every width."""
        features: Matrix = np.maximum(0, x @ self.directions[:, :width]) / np.sqrt(width)
        return features


@dataclass(frozen=True, eq=False)
class Fits:
    """At one width, a row or an entry for each λ."""

    weight_norm: Vector
    train_predictions: Matrix
    validation_predictions: Matrix
    train_error: Vector
    validation_error: Vector


@dataclass(frozen=True, eq=False)
class Sweep:
    """At one λ, both errors and ‖w‖ for each width."""

    widths: tuple[int, ...]
    train: Vector
    validation: Vector
    norm: Vector


def draw_problem(points: int, noise: float, rng: np.random.Generator) -> Problem:
    """y = Σx / √10 plus normal noise, for ten unit normal inputs."""

    def sample(count: int) -> Sample:
        x = rng.standard_normal((count, INPUTS))
        return Sample(x, x.sum(axis=1) / np.sqrt(INPUTS) + rng.normal(0, noise, count))

    train, validation = sample(points), sample(VALIDATION_POINTS)
    return Problem(train, validation, rng.normal(0, 1 / np.sqrt(INPUTS), (INPUTS, MAX_WIDTH)))


def fit_width(problem: Problem, width: int, penalties: Vector) -> Fits:
    """Minimise ‖y − Fw‖² + λ‖w‖². Where many w fit exactly, λ = 0 takes the shortest."""
    train, validation = problem.train, problem.validation
    features = problem.features(train.x, width)
    weights = ridge_weights(features, train.y, penalties)
    on_train, on_validation = (
        weights @ features.T,
        weights @ problem.features(validation.x, width).T,
    )
    return Fits(
        np.linalg.norm(weights, axis=1),
        on_train,
        on_validation,
        mean_squared_errors(on_train, train.y),
        mean_squared_errors(on_validation, validation.y),
    )


def sweep_widths(
    problem: Problem, widths: tuple[int, ...], penalties: Vector, *, tick: Tick = silent
) -> list[Sweep]:
    """A sweep for each λ. One SVD at each width serves them all."""
    train, validation, norm = np.empty((3, len(penalties), len(widths)))
    for place, width in enumerate(widths):
        tick(place, len(widths))
        fits = fit_width(problem, width, penalties)
        train[:, place], validation[:, place] = fits.train_error, fits.validation_error
        norm[:, place] = fits.weight_norm
    return [Sweep(widths, *rows) for rows in zip(train, validation, norm, strict=True)]
