"""The study that most tabs are: one model, at one setting of its knob, on its error curve."""

from collections.abc import Sequence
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
from regtui.engine.validation.error_curve import ErrorCurve
from regtui.scene import Axis, Chart, Figure, Verdict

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


@cached(24)
def swept(
    model: Model[Fitted], data: Dataset, knobs: Sequence[float], truth: Truth | None, *, tick: Tick
) -> tuple[Sweep[Fitted], ErrorCurve]:
    fits = sweep(model, data.train, knobs, tick)
    return fits, fits.error_curve(data.train, data.validation, truth, tick)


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
        super().__init__(curve, setting, shares)
        self.fit = self.sweep.fits[self.place]

    def test_error(self) -> float:
        return float(_errors(self.sweep, self.data.test, tick=self.request.tick)[self.place])
