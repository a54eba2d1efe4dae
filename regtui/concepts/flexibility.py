"""The study that most tabs are: one model, at one setting of its knob, on its error curve."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar, Generic

import numpy as np

from regtui.concepts.cache import cached
from regtui.concepts.concept import Request, Study
from regtui.concepts.error_chart import error_chart, error_figures, valley_axis
from regtui.concepts.verdicts import Wording
from regtui.engine.arrays import Vector
from regtui.engine.models.model import Fitted, Model
from regtui.engine.progress import Tick
from regtui.engine.rows import Dataset, Sample
from regtui.engine.sweeps.sweep import Sweep, Truth, sweep
from regtui.engine.validation.diagnosis import FAR, MOST_LUCK, Diagnosis, is_negligible
from regtui.engine.validation.error_curve import ErrorCurve, Errors
from regtui.scene import Axis, Chart, Figure, Tone, Verdict
from regtui.spelling import number

_MOST_DRAWN = 200


class Flexibility(Study):
    """Gives the figures, chart and verdict of one place on an error curve."""

    knob_label: ClassVar[str]
    """What stands before the knob's value in a sentence: "degree", "k =" or "λ"."""

    def __init__(self, curve: ErrorCurve, setting: float, shares: bool = False) -> None:
        """With `shares`, the errors are shares of wrong labels."""
        self.curve, self.setting, self.shares = curve, setting, shares
        self.place, self.best = curve.place_of(setting), curve.knobs[curve.best].item()
        self.wording = Wording(curve, self.place, self.knob_label, shares)
        self.train, self.error = self.wording.train, self.wording.error

    def error_figures(self) -> list[Figure]:
        return error_figures(self.train, self.error, self.shares)

    def error_chart(self, x: Axis, title: str = "", y: Axis | None = None) -> Chart:
        curve, places = self.curve, np.arange(len(self.curve.knobs))
        if len(places) > _MOST_DRAWN:
            spaced = np.geomspace(1, len(places), 100).round().astype(int) - 1
            places = np.union1d(spaced, [curve.best])
        errors = curve.train[places], curve.validation[places]
        # With fresh rows, the noise is theirs, and the folds can fall below it.
        floor = curve.noise.validation if curve.noise and not curve.fresh else None
        if self.shares:
            title = f"Wrong labels by {x.label}"
            y = Axis(0, 1.05 * np.max(errors) or 1, percent=True)
        title, y = title or f"Error by {x.label} (log scale)", y or valley_axis(*errors, floor)
        now = self.setting, self.train, self.error
        return error_chart(title, (x, y), curve.knobs[places], errors, now, floor)

    def verdict(self) -> Verdict:
        return self.wording.verdict()


def with_bounded_luck(curve: ErrorCurve) -> ErrorCurve:
    """One wild fold swells the spread as much as the mean, and would excuse any error as luck."""
    most = (MOST_LUCK - 1) * curve.validation.min()
    return replace(curve, spread=np.minimum(curve.spread, most))


@cached(24)
def swept(
    model: Model[Fitted], data: Dataset, knobs: Sequence[float], truth: Truth | None, *, tick: Tick
) -> tuple[Sweep[Fitted], ErrorCurve]:
    fits = sweep(model, data.train, knobs, tick)
    curve = fits.error_curve(data.train, data.validation, truth, tick)
    if data.apart:
        # The mean of later rows, or of new groups, is not known when the guess is made.
        guesses = np.full(len(data.validation), model.guess(data.train.y))
        guessed = Errors(curve.constant.train, model.error(guesses, data.validation.y))
        curve = replace(curve, constant=guessed)
    if data.groups is not None:
        # The rows of a group are alike, so it is the count of groups that steadies the error.
        alike = len(data.groups) / (data.groups.max() + 1)
        curve = with_bounded_luck(replace(curve, spread=curve.spread * np.sqrt(alike)))
    return fits, curve


@cached(4)
def _errors(fits: Sweep[Fitted], rows: Sample, *, tick: Tick) -> Vector:
    return fits.errors(rows, tick)


class Validated(Flexibility, Generic[Fitted]):
    """Any model on any data: fitted to the training rows, and judged on the validation rows."""

    def __init__(
        self,
        request: Request,
        model: Model[Fitted],
        data: Dataset,
        knobs: Sequence[float],
        setting: float,
        truth: Truth | None = None,
        shares: bool = False,
    ) -> None:
        self.request, self.data = request, data
        self.sweep, curve = swept(model, data, knobs, truth, tick=request.tick)
        super().__init__(self.with_luck(curve), setting, shares)
        self.fit = self.sweep.fits[self.place]

    def with_luck(self, curve: ErrorCurve) -> ErrorCurve:
        """The curve to judge by. A tab may know better how far luck could move it."""
        return curve

    def verdict(self) -> Verdict:
        return self.shifted() or super().verdict()

    def shifted(self) -> Verdict | None:
        """For a model that passes as good, only because every setting fails on rows so unlike
        those that it learnt from."""
        if not self.data.apart or self.shares or self.wording.diagnosis is not Diagnosis.GOOD:
            return None
        own_spread = float(self.data.validation.y.var())
        if is_negligible(self.curve, self.error) or self.error <= FAR * max(self.train, own_spread):
            return None
        return Verdict(
            "shifted",
            f"New rows differ: validation error is {number(self.error)}, though those rows vary by "
            f"only {number(own_spread)}. That is {self.wording.standing()}, so no setting here "
            "carries over well.",
            Tone.BAD,
        )

    def test_error(self) -> float:
        return float(_errors(self.sweep, self.data.test, tick=self.request.tick)[self.place])
