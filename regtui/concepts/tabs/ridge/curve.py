"""Ridge on a polynomial: the same bendy curve, calmed by a tax on its weights."""

from collections.abc import Sequence

from regtui.concepts.concept import Request, WorkedExample
from regtui.concepts.error_chart import typical_miss
from regtui.concepts.misses import chosen_misses
from regtui.concepts.polynomial_page import polynomial_code
from regtui.concepts.sources import DEGREE, Load, crowding
from regtui.concepts.tabs.ridge.penalty import Penalised, size_chart
from regtui.controls import Number, show
from regtui.engine.models.polynomial import Powers
from regtui.engine.models.ridge import Ridge
from regtui.engine.validation.diagnosis import Diagnosis, is_too_stiff
from regtui.scene import Axis, Bar, Bars, Chart, Figure, Role, View


class RidgeCurve(Penalised):
    def __init__(self, control: Number[float], load: Load, request: Request) -> None:
        self.source, self.degree = load(request), request.settings[DEGREE]
        model = Ridge(Powers(self.degree, self.source.scale))
        super().__init__(request, control, model, self.source.data, self.source.truth)

    def figures(self) -> list[Figure]:
        train, validation, *others = super().figures()
        miss = typical_miss(self.error, self.source.unit)
        return [train, validation, miss, *others, *self.source.figures]

    def views(self) -> list[View]:
        source = self.source
        # At λ 0 the two curves are one.
        rival = [source.curve(self.unpenalised, "λ 0", Role.RIVAL)] if self.penalty else []
        misses = chosen_misses(self.request.settings, self.fit, self.data)
        return [
            source.chart([*rival, *misses, source.curve(self.fit)], self.request.test_open),
            self.error_chart(self.axis),
            self._weights(),
            self._sizes(),
            *source.on_new_rows(source.curve(self.fit)),
            *source.views,
        ]

    def _weights(self) -> Bars:
        pairs = zip(self.fit.weights, self.unpenalised.weights, strict=True)
        rows = [
            (f"x^{power}" if power > 1 else "x", [Bar(now, Role.MODEL), Bar(free, Role.RIVAL)])
            for power, (now, free) in enumerate(pairs, 1)
        ]
        reach = self.unpenalised.max_weight or 1.0
        columns = [f"λ {show(self.penalty)}", "no tax"]
        caption = "" if rows else "Degree 0 has no weights to tax."
        return Bars("weights", "The weights", Axis(-reach, reach), rows, columns, caption)

    def _sizes(self) -> Chart:
        sizes = [model.weight_norm for model in self.sweep.fits]
        return size_chart(self.axis, self.sweep.knobs, sizes, (self.penalty, self.fit.weight_norm))

    def notes(self) -> Sequence[str]:
        if self.wording.diagnosis is Diagnosis.UNDERFIT and is_too_stiff(self.curve, 0):
            stiff = "Even at λ 0 this degree is too stiff, so no λ can mend it. d raises it."
            return [*self.source.notes, stiff]
        crowded = [] if self.penalty else crowding(self.degree, len(self.data.train))
        return [*self.source.notes, *crowded]

    def worked_example(self) -> WorkedExample:
        code = polynomial_code(self.source.code, self.degree, self.penalty)
        return WorkedExample(self.formula(), code, "val_error")
