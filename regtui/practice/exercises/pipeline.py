"""A Pipeline with PolynomialFeatures."""

import numpy as np

from regtui.engine.arrays import Vector
from regtui.engine.experiments.datasets import delivery
from regtui.engine.rows import Sample
from regtui.practice.judging import Function, expect, numbers, require
from regtui.practice.scenery import KM, curve, orders_chart, scaled, towns
from regtui.scene import View


def _minutes(function: Function, degree: int, train: Sample) -> Vector:
    model = function(degree)
    require(model is not None, "Your function gave None for the model. Is a return missing?")
    steps = [step for _, step in getattr(model, "steps", [("", model)])]
    for step in steps:
        name = getattr(step, "__name__", "")
        require(not isinstance(step, type), f"{name} needs its brackets: {name}().")
    require(
        hasattr(model, "predict"),
        "Your model cannot predict. Give make_pipeline each step as an argument of its own, with "
        "LinearRegression() last.",
    )
    model.fit(scaled(train.x)[:, None], train.y)
    return numbers(model.predict(scaled(KM)[:, None]), "the predictions", KM.shape)


def check(function: Function, rng: np.random.Generator) -> str:
    for degree, orders in zip((3, 1, 2, 5), towns(rng, 3), strict=True):
        train, asked = orders.train, f"Asked for degree {degree}, your model"
        slips = {
            f"{asked} has degree {other}. Pass the degree on to PolynomialFeatures.": (
                curve(train, other, KM)
            )
            for other in range(1, 8)
        }
        slips["Your model has a penalty. Plain LinearRegression() has none."] = curve(
            train, degree, KM, penalty=1
        )
        got, right = _minutes(function, degree, train), curve(train, degree, KM)
        expect(got, right, slips, f"{asked} is not the best-fitting curve of that degree.", 1e-3)
    return "A pipeline fits all its steps together, so none of them ever sees a test row."


def chart(function: Function) -> View:
    return orders_chart("make_model(7)", _minutes(function, 7, delivery().train))
