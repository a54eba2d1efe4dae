"""Early stopping on a network that is really trained."""

from dataclasses import replace

import numpy as np

from regtui.concepts.concept import Request, Study, WorkedExample
from regtui.concepts.networks import EPOCH, HOLLOW, Run, still_training, units_view
from regtui.concepts.tabs.stop.replay import Recording, Replay
from regtui.controls import SEED
from regtui.engine.models.network import Answerer
from regtui.engine.round_numbers import slow_start
from regtui.scene import Axis, Chart, Figure, Role, Verdict, View

_PAUSE = 20
"""The frames for which the stop, and then the kept network, stay up."""


class NetworkRun(Study):
    def __init__(self, run: Run, request: Request) -> None:
        self.settings = settings = request.settings
        self.run, self.epoch = replace(run, seed=settings[SEED]), settings[EPOCH]
        self.training, self.last = self.run.training(request.tick), run.recipe.epochs - 1
        epochs = np.arange(run.recipe.epochs)
        losses = self.training.validation_loss, epochs, self.training.train_loss
        self.whole = Recording(epochs, *losses)
        self.replay = Replay(self.whole.until(self.epoch), settings, self.epoch < self.last)
        self.restored = self.epoch > self.replay.rule.stop_at or self.epoch == self.last

    def _at(self, epoch: int) -> Answerer:
        return Answerer(self.training.networks[epoch], 0.0, self.run.seed)

    def figures(self) -> list[Figure]:
        data, kept, now = self.run.data, self._at(self.replay.rule.kept_at), self._at(self.epoch)
        loss, end = float(self.training.validation_loss[self.epoch]), self.epoch == self.last
        right = Figure(
            "last_accuracy", now.accuracy(data.validation), "right answers", percent=True
        )
        rule = [
            *self.replay.figures(),
            Figure("last_value", loss, "loss at the end" * end),
            Figure(
                "val_accuracy",
                kept.accuracy(data.validation),
                "kept accuracy",
                Role.VALIDATION,
                True,
            ),
        ]
        train = Figure("train_accuracy", now.accuracy(data.train), "", Role.TRAIN, True)
        if not self.restored:
            shown = [
                replace(train, label="right in training"),
                replace(right, label="on validation", role=Role.VALIDATION),
            ]
            return [*shown, *(replace(figure, label="") for figure in rule)]
        right = replace(right, label="last accuracy" if end else "accuracy if unstopped")
        if self.run.mislabelled:
            return [rule[-1], right, *rule[:-1], train]
        return [*rule, right, train]

    def _map(self, name: str, title: str, epoch: int) -> Chart:
        return self.run.map(name, f"{title}, epoch {epoch}", self._at(epoch))

    def views(self) -> list[View]:
        replay, losses = self.replay, self.training.validation_loss
        epochs = Axis(1, self.last + 1, "epoch", log=True, zero=True)
        whole = Axis(0, min(max(losses.max(), self.training.train_loss[0]), 4 * losses.min()))
        # Small batches make the loss jump, which takes more room than a shallow dip does.
        reach = (0.25 if self.run.recipe.batch else 0.11) * losses.min()
        close = Axis(losses.min() - reach / 6, losses.min() + reach)
        curves = replay.chart("curves", "Loss (lower is better)", epochs, whole)
        close_up = replay.chart("close-up", "Validation loss, close up", epochs, close, False)
        kept = self._map("kept", "Kept network", replay.rule.kept_at)
        last = self._map(
            "last", "Last network" if self.epoch == self.last else "Network", self.epoch
        )
        shown = replay.rule.kept_at if self.restored else self.epoch
        gauge = "patience", replay.strikes, max(replay.patience, 1)
        units = units_view(self.training.networks[shown], self.training.dropped[shown], gauge)
        if self.run.mislabelled:
            return [kept, last, curves, close_up, units]
        return [curves, close_up, kept, last, units]

    def frames(self) -> list[int]:
        """Up to the best epoch, evenly through the last wait, and quickly over what was saved."""
        rule = Replay(self.whole, self.settings).rule
        stop, waited = rule.stop_at, rule.stop_at - rule.strikes(rule.stop_at)
        if not rule.triggered:
            return slow_start(self.last, 140)
        evenly = np.linspace(waited, stop, 25).round().astype(int).tolist()
        trained = sorted({*slow_start(stop, 80), *evenly})
        after = np.geomspace(min(stop + 1, self.last), self.last, 20).round().astype(int).tolist()
        each = max(60 // len(trained), 1)
        slowly = [epoch for epoch in trained for _ in range(each)]
        return [*slowly, *[stop] * _PAUSE, *after[:1] * _PAUSE, *after]

    def watch(self) -> list[str]:
        return ["network", "kept" if self.restored else "last", "curves", "close-up"]

    def verdict(self) -> Verdict:
        if self.replay.running:
            return still_training(self.training, self.epoch)
        return self.replay.verdict() if self.restored else self.replay.stopping_now()

    def notes(self) -> list[str]:
        return [HOLLOW] * self.run.mislabelled

    def worked_example(self) -> WorkedExample:
        recipe, seed, rows = self.run.recipe, self.run.seed, len(self.run.data.train)
        batches = (
            f"rng.permutation({rows}).reshape(-1, {recipe.batch})"
            if recipe.batch
            else "[slice(None)]"
        )
        w1, b1 = self.run.opening_weights_code
        prelude = f"""\
from sklearn.metrics import log_loss
from sklearn.neural_network import MLPClassifier
{self.run.data_code}
rng = np.random.default_rng({seed})
net = MLPClassifier([64], activation="tanh", solver="sgd", alpha=0,
                    momentum=0, learning_rate_init={recipe.rate})
net.partial_fit(X, y, classes=[0, 1])  # only to create the weights
w1, b1 = {w1}, {b1}
net.coefs_[:] = w1, rng.normal(0, 1/8, (64, 1))
net.intercepts_[:] = b1, np.zeros(1)
def training():
    for _ in range({self.epoch + 1}):
        yield log_loss(y_val, net.predict_proba(X_val))
        for rows in {batches}:
            net.partial_fit(X[rows], y[rows])
"""
        return WorkedExample(
            self.replay.formula(), self.replay.code("training()", prelude), "kept_at"
        )
