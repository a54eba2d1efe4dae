"""What every model is: a family of fits, with one knob that sets how flexible they are."""

from abc import ABC, abstractmethod
from typing import ClassVar, Generic, Protocol, TypeVar

from regtui.engine.arrays import Matrix, Vector
from regtui.engine.rows import Sample
from regtui.engine.validation.scores import mean_squared_error


class Predictor(Protocol):
    def predict(self, x: Matrix, /) -> Vector: ...


Fitted = TypeVar("Fitted", bound=Predictor)


class Model(ABC, Generic[Fitted]):
    knob_stiffens: ClassVar[bool] = False
    """Whether turning the knob up makes it less flexible, as λ does and a degree does not."""

    @abstractmethod
    def fit(self, rows: Sample, knob: float) -> Fitted: ...

    def error(self, predictions: Vector, targets: Vector) -> float:
        return mean_squared_error(predictions, targets)

    def guess(self, targets: Vector) -> float:
        """The best answer that ignores the inputs. Here that is the mean."""
        return float(targets.mean())

    def constant_error(self, targets: Vector) -> float:
        """The error of that guess, on the rows that it was made from."""
        return float(targets.var())
