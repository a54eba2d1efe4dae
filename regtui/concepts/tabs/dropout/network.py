"""A network trained with dropout and weight decay, beside the same network trained plainly."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from regtui.concepts.concept import Request, Study, WorkedExample
from regtui.concepts.networks import EPOCH, Run, still_training, units_view
from regtui.concepts.tabs.dropout.controls import DECAY, MODE, RATE
from regtui.concepts.tabs.dropout.script import network_code
from regtui.concepts.unfolding import drawn_to
from regtui.controls import SEED, show
from regtui.engine.arrays import Vector
from regtui.engine.models.network import COIN_TOSS, HIDDEN, Answerer, Training
from regtui.engine.progress import Tick, stage
from regtui.engine.validation.diagnosis import NEAR, SLIGHT, Diagnosis, diagnose
from regtui.engine.validation.scores import sigmoid
from regtui.scene import Axis, Chart, Figure, Role, Series, Tone, Verdict, View
from regtui.spelling import number, percent

ASKS = 30


def both_runs(run: Run, tick: Tick) -> tuple[Training, Training]:
    """The plain run and this one. The bar is shared only if both have to be trained."""
    plain_run = run.with_recipe(dropout=0.0, decay=0.0)
    if run == plain_run:
        plain = run.training(tick)
        return plain, plain
    shared = False

    def first_half(done: int, total: int) -> None:
        nonlocal shared
        shared = True
        stage(tick, 0, 2)(done, total)

    plain = plain_run.training(first_half)
    return plain, run.training(stage(tick, 1, 2) if shared else tick)


@dataclass(frozen=True, eq=False)
class Asked:
    """For one validation point, the chance of class B with dropout off, and at each ask."""

    point: int
    steady: float
    answers: Vector


class DroppedNetwork(Study):
    def __init__(self, plain: Run, request: Request) -> None:
        settings = request.settings
        self.rate, self.decay = settings[RATE], settings[DECAY]
        self.seed, self.training_mode = settings[SEED], settings[MODE] == "train"
        self.setup = replace(plain.with_recipe(self.rate, self.decay), seed=self.seed)
        self.plain, self.run = both_runs(self.setup, request.tick)
        self.epoch = epoch = settings[EPOCH]
        self.unfinished = epoch < len(self.run.networks) - 1
        self.data, self.network = self.setup.data, self.run.networks[epoch]
        self.answerer = Answerer(self.network, self.rate if self.training_mode else 0.0, self.seed)
        self.plain_answerer = Answerer(self.plain.networks[epoch], 0.0, self.seed)
        self.plain_error = float(self.plain.validation_loss[epoch])
        self.eval_error = float(self.run.validation_loss[epoch])
        self.train_error, self.error = float(self.run.train_loss[epoch]), self.eval_error
        if self.answerer.rate:
            self.train_error = self.answerer.loss(self.data.train)
            self.error = self.answerer.loss(self.data.validation)

    @cached_property
    def asked(self) -> Asked:
        """Of the validation points, the one nearest to a fairly sure 75%."""
        x = self.data.validation.x
        chances = sigmoid(self.network.logits(x))
        point = int(np.abs(chances - 0.75).argmin())
        answers = sigmoid(self.answerer.logits(np.tile(x[point], (ASKS, 1))))
        return Asked(point, float(chances[point]), answers)

    @property
    def treatment(self) -> str:
        parts = [("dropout", self.rate), ("decay", self.decay)]
        return " and ".join(f"{name} {show(value)}" for name, value in parts if value)

    def figures(self) -> list[Figure]:
        right, plain_right = (
            model.accuracy(self.data.validation) for model in (self.answerer, self.plain_answerer)
        )
        saved = "" if self.run is self.plain else "loss saved"
        losses = [
            Figure("train_error", self.train_error, "train loss", Role.TRAIN),
            Figure("val_error", self.error, "validation", Role.VALIDATION),
            Figure("plain_error", self.plain_error, "plain run", Role.RIVAL),
            Figure("eval_error", self.eval_error),
        ]
        shares = [
            Figure("val_accuracy", right, "right answers", Role.VALIDATION, percent=True),
            Figure("plain_accuracy", plain_right, "plain run's right answers", Role.RIVAL, True),
            Figure(
                "train_accuracy",
                self.answerer.accuracy(self.data.train),
                "in training",
                Role.TRAIN,
                True,
            ),
        ]
        return [*losses, *shares, Figure("saved", self.plain_error - self.error, saved)]

    def views(self) -> list[View]:
        dropped = self.run.dropped[self.epoch]
        gauge = "dropped", int(dropped.sum()), HIDDEN
        return [*self._charts(), units_view(self.network, dropped, gauge)]

    def frames(self) -> list[int]:
        last = len(self.run.networks) - 1  # most of the learning is early, so the steps lengthen
        return sorted({round(last * (frame / 120) ** 2) for frame in range(121)})

    def watch(self) -> list[str]:
        return ["network", "model", "losses", *["plain"] * (self.run is not self.plain)]

    def _charts(self) -> list[Chart]:
        losses = drawn_to(self.losses(), self.epoch) if self.unfinished else self.losses()
        plain = self.setup.map("plain", "What the plain run's network says", self.plain_answerer)
        title = "With dropout left on" if self.answerer.rate else "What this network says"
        model = self.setup.map("model", title, self.answerer)
        if self.training_mode:
            x, y = self.data.validation.x[self.asked.point]
            point = Series("asked", Role.VALIDATION, [x], [y], "cursor")
            return [
                self.answers(),
                replace(model, series=[*model.series, point]),
                losses,
                plain,
            ]
        if self.run is self.plain:
            return [losses, model, self.answers()]
        return [losses, model, self.answers(), plain]

    def losses(self) -> Chart:
        plain, run = self.plain, self.run
        epochs = np.arange(len(run.train_loss))
        series = [
            Series("train", Role.TRAIN, epochs, run.train_loss, "joined"),
            Series("validation", Role.VALIDATION, epochs, run.validation_loss, "joined"),
        ]
        if run is not plain:
            series[:0] = [
                Series("plain run", Role.RIVAL, epochs, plain.validation_loss),
            ]
        x = Axis(0, len(epochs), "epoch", whole=True)
        y = Axis(0, max(1.0, float(plain.validation_loss.max())))
        title = f"Loss (coin toss: {COIN_TOSS:.2f})"
        title = "Loss, in eval mode" if self.answerer.rate else title
        return Chart("losses", title, x, y, series)

    def answers(self) -> Chart:
        steady, answers, asks = self.asked.steady, self.asked.answers, np.arange(1, ASKS + 1)
        says_b = answers > 0.5
        series = [
            Series("eval mode", Role.TRUTH, [1, ASKS], [steady, steady]),
            Series("A", Role.TRAIN, asks[~says_b], answers[~says_b], "points"),
            Series("B", Role.TRAIN_B, asks[says_b], answers[says_b], "points"),
        ]
        axes = Axis(1, ASKS, "ask", whole=True), Axis(0, 1, percent=True)
        return Chart("answers", f"Chance of B, asked {ASKS} times", *axes, series)

    def verdict(self) -> Verdict:
        if self.answerer.rate:
            low, high = f"{self.asked.answers.min():.1%}", f"{self.asked.answers.max():.1%}"
            spread = (
                f"the same input gets anything from {low} to {high} for class B"
                if low != high
                else f"the answers to this input barely move from {low} for class B"
            )
            return Verdict(
                "left-on",
                f"Dropout left on: {spread}. Validation loss is {number(self.error)} on this "
                f"pass, against a steady {number(self.eval_error)} in eval mode.",
                Tone.BAD,
            )
        if self.unfinished:
            return still_training(self.run, self.epoch)
        return self.outcome()

    def outcome(self) -> Verdict:
        """The verdict on the finished run, in eval mode."""
        curve, ratio = self.run.error_curve(), self.error / self.plain_error
        beside = "below" if ratio < 1 / SLIGHT else "above" if ratio > SLIGHT else "level with"
        rival = f", {beside} the plain run's {number(self.plain_error)}" if self.treatment else ""
        treatment = self.treatment or "no dropout and no decay"
        result = f"with {treatment}, validation loss ends at {number(self.error)}{rival}."
        found, train = diagnose(curve, -1), f"training loss is {number(self.train_error)}"
        best = min(float(curve.validation.min()), float(self.plain.validation_loss.min()))
        if found is Diagnosis.GOOD and self.error <= NEAR * best:
            text = f"Good fit: {result} No epoch did much better ({number(best)} at best)."
            return Verdict("good", text, Tone.GOOD)
        # Worse on its own rows than the best epoch of either run was on new ones.
        if self.train_error > best:
            toss = f"a coin toss scores {number(COIN_TOSS)}"
            return Verdict("underfit", f"Underfitting: {result} Even {train}; {toss}.", Tone.BAD)
        if found is Diagnosis.OVERFIT:
            climb = f"It has climbed from {number(curve.validation.min())} at epoch {curve.best}"
            return Verdict("overfit", f"Overfitting: {result} {climb}, while {train}.", Tone.BAD)
        return Verdict("middling", f"Middling: {result} Stopping early gave {number(best)}.")

    def notes(self) -> list[str]:
        if self.training_mode and not self.rate:
            return ["At rate 0 nothing is dropped, so train mode is the same as eval mode."]
        if self.training_mode:
            return ["Set mode back to eval, and one input always gets one answer."]
        return ["This is the plain run, with no dropout and no decay."] * (self.run is self.plain)

    def worked_example(self) -> WorkedExample:
        rate, step = show(self.rate), show(self.setup.recipe.rate)
        return WorkedExample(
            [
                f"a unit is dropped {percent(self.rate)} of the time",
                f"if kept, after = before / (1 − {rate}) = {number(1 / (1 - self.rate))} × before",
                f"on average {show(HIDDEN * (1 - self.rate))} of the {HIDDEN} units survive",
                f"new w = w − {step} × (slope + {show(self.decay)} × w)",
            ],
            network_code(self.setup, self.epoch, self.answerer.rate),
            "val_error",
        )
