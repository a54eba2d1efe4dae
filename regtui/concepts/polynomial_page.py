"""The lines of an explain page that every polynomial tab needs."""

from collections.abc import Callable

from regtui.concepts.sources import Source
from regtui.engine.arrays import Vector
from regtui.engine.validation.scores import mean_squared_error
from regtui.spelling import number


def plus(value: float, spell: Callable[[float], str] = number) -> str:
    """A further term of a sum, with one sign: "+ 2", or "− 2" and never "+ -2"."""
    return f"{'−' if value < 0 else '+'} {spell(abs(value))}"


def signed(value: float, spell: Callable[[float], str] = number) -> str:
    """The first term of a sum, with the same minus sign as the others."""
    return "−" * bool(value < 0) + spell(abs(value))


def written_out(coefficients: Vector, source: Source | None = None) -> str:
    """The polynomial as an equation, with how x was scaled."""
    terms = [signed(coefficients[0])]
    for power, weight in enumerate(coefficients[1:], 1):
        x = "x" if power == 1 else f"x^{power}"
        terms.append(plus(weight) + x)
    equation = "prediction = " + " ".join(terms)
    if source is None or (source.scale.centre, source.scale.spread) == (0, 1):
        return equation
    shift = plus(-float(source.scale.centre), "{:g}".format)
    return f"{equation}, where x = ({source.x_axis.label} {shift}) / {source.scale.spread:g}"


def error_sum(predictions: Vector, targets: Vector, name: str = "train error") -> str:
    """A mean squared error with its first terms written out."""
    pairs = zip(predictions[:2], targets[:2], strict=True)
    terms = " + ".join(
        f"({signed(said)} {plus(-true) if true else '− 0'})²" for said, true in pairs
    )
    more = " + …" if len(targets) > 2 else ""
    error = number(mean_squared_error(predictions, targets))
    return f"{name} = [{terms}{more}] / {len(targets)} = {error}"


def polynomial_code(data: str, degree: int, penalty: float = 0.0, on: str = "_val") -> str:
    """A script that fits the polynomial to `data` and prints its error on `x{on}`, `y{on}`."""
    if not data:
        return ""
    return f"""\
import numpy as np
from sklearn.linear_model import Ridge
{data}
def powers(x):  # Ridge fits the intercept, so the column of 1s gets no weight
    return x[:, None] ** np.arange({degree} + 1)
model = Ridge(alpha={penalty:g}, solver="svd").fit(powers(x), y)
print(np.mean((model.predict(powers(x{on})) - y{on}) ** 2))"""
