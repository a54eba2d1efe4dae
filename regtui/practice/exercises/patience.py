"""Early stopping: patience, with restore."""

import numpy as np

from regtui.engine.arrays import Vector
from regtui.engine.validation.stopping import early_stop
from regtui.practice.judging import Function, expect, fixed, numbers, require, shown
from regtui.scene import Axis, Chart, Role, Series, View

_EPOCHS, _PATIENCE = 100, 5


class ScriptedModel:
    """A model whose training is a recording. Each epoch has its own weights, and its loss."""

    def __init__(self, rng: np.random.Generator, best_near: float = 14) -> None:
        epochs = np.arange(_EPOCHS)
        valley = np.exp(-2 * epochs / best_near) + 0.27 * epochs / best_near
        self.losses: Vector = valley + rng.normal(0, 0.04, _EPOCHS)
        self._history = rng.normal(size=(_EPOCHS, 4))
        self.weights, self.epochs_run = np.zeros(4), 0

    def train_one_epoch(self) -> None:
        require(self.epochs_run < _EPOCHS, f"You train for more than {_EPOCHS} epochs.")
        self.weights[:] = self._history[self.epochs_run]
        self.epochs_run += 1

    def validation_loss(self) -> float:
        return float(self.losses[self.kept_epoch()]) if self.epochs_run else 2.0

    def kept_epoch(self) -> int:
        weights = numbers(self.weights, "model.weights", (4,))
        found = np.flatnonzero((self._history == weights).all(axis=1))
        require(len(found), "model.weights ends up as weights that no epoch had.")
        return int(found[0])


def _stop_without_reset(losses: Vector, patience: int) -> int:
    failed = np.cumsum(np.append(False, losses[1:] >= np.minimum.accumulate(losses)[:-1]))
    return min(int(np.searchsorted(failed, patience)), _EPOCHS - 1)


def check(function: Function, rng: np.random.Generator) -> str:
    runs = [
        (ScriptedModel(fixed()), _PATIENCE),
        *((ScriptedModel(rng), each) for each in (1, 2, 3, 4, 6, 8)),
    ]
    runs.append((ScriptedModel(rng, best_near=90), _EPOCHS))  # its patience never runs out
    runs.append((level := ScriptedModel(rng), 3))
    level.losses[1:] = level.losses[0]
    for model, patience in runs:
        function(model, patience)
    rules = [early_stop(model.losses, patience) for model, patience in runs]
    stopped, right = [model.epochs_run - 1 for model, _ in runs], [r.stop_at for r in rules]
    slips = {
        f"You never stop: all {_EPOCHS} epochs ran.": [_EPOCHS - 1] * len(runs),
        "You wait one epoch too long. Stop as soon as the strikes reach patience.": [
            early_stop(model.losses, patience + 1).stop_at for model, patience in runs
        ],
        "You stop too soon, as your strikes add up over the whole run. A new best should set "
        "them back to 0.": [
            _stop_without_reset(model.losses, patience) for model, patience in runs
        ],
    }
    slips["An equal loss is no better than the best, so it is a strike."] = [
        *right[:-1],
        _EPOCHS - 1,
    ]
    odd = int(np.not_equal(stopped, right).argmax())
    otherwise = (
        f"With patience {runs[odd][1]} and its best at epoch {rules[odd].kept_at}, a run should "
        f"stop at epoch {right[odd]}. Yours stopped at {stopped[odd]}."
    )
    expect(stopped, right, slips, otherwise)
    for (model, _), rule in zip(runs, rules, strict=True):
        kept = model.kept_epoch()
        unrestored = (
            "You stop in the right place, but end with the last weights. Save a .copy() of the "
            "best, as training changes the array, and reach the line that puts it back."
        )
        otherwise = f"You kept the weights of epoch {kept}, but the best was epoch {rule.kept_at}."
        if rule.triggered or kept != rule.stop_at:
            expect(kept, rule.kept_at, {unrestored: rule.stop_at}, otherwise)
        require(kept == rule.kept_at, "Put the best weights back even if patience never runs out.")
    losses, rule = runs[0][0].losses, rules[0]
    return (
        f"With patience {_PATIENCE} you stop at epoch {rule.stop_at} and go back to epoch "
        f"{rule.kept_at}, for a loss of {shown(losses[rule.kept_at])}. The last epoch would have "
        f"had {shown(losses[-1])}."
    )


def chart(function: Function) -> View:
    model = ScriptedModel(fixed())
    function(model, _PATIENCE)
    ran, kept = np.arange(model.epochs_run), model.kept_epoch()
    series = [
        Series("loss", Role.VALIDATION, ran, model.losses[ran]),
        Series("kept", Role.MODEL, [kept], [model.losses[kept]], "cursor"),
    ]
    title = f"stops at {ran[-1]}, keeps {kept}"
    return Chart("run", title, Axis(0, 40, "epoch", whole=True), Axis(0.2, 1.1), series)
