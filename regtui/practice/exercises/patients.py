"""Patients on both sides of the split."""

import numpy as np

from regtui.engine.arrays import Indices
from regtui.engine.rows import Sample
from regtui.practice.judging import Function, fixed, require, require_each_row_once, row_sets
from regtui.practice.scenery import split_chart
from regtui.scene import Axis, View


def _split(function: Function, patient: Indices, rng: np.random.Generator) -> dict[str, Indices]:
    return row_sets(function(patient, rng), len(patient), "train", "test")


def check(function: Function, rng: np.random.Generator) -> str:
    for source, count in ((fixed(), 40), (rng, 200)):
        names = source.choice(np.arange(1000, 9999), count, replace=False)
        patient = source.permutation(np.repeat(names, source.integers(4, 7, count)))
        split = _split(function, patient, source)
        require(
            not np.isin(split["test"], split["train"]).any(),
            "Some rows are in both train and test.",
        )
        both = np.intersect1d(patient[split["train"]], patient[split["test"]])
        require(
            not len(both),
            f"Of {count} patients, {len(both)} have visits on both sides. The model can pass your "
            "test by recognising them.",
        )
        require_each_row_once(len(patient), split)
        share = len(split["test"]) / len(patient)
        require(
            0.1 < share < 0.4, f"Your test has {share:.0%} of the rows, and not about a quarter."
        )
    return (
        "Every patient is now wholly on one side, so the test is made of strangers, as real use is."
    )


def chart(function: Function) -> View:
    patient, visit = np.repeat(np.arange(1, 13), 4), np.tile(np.arange(1.0, 5), 12)
    axes = Axis(0.5, 12.5, "patient", whole=True), Axis(1, 4, whole=True)
    split = _split(function, patient, fixed())
    return split_chart(
        "four visits each", *axes, Sample(patient.astype(float), visit), *split.values()
    )
