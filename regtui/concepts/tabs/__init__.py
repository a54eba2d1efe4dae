"""The registry of tabs. Each is the folder of that name, imported when first opened."""

from __future__ import annotations

import importlib
from functools import cache
from typing import TYPE_CHECKING

from regtui.errors import InputError

if TYPE_CHECKING:
    from regtui.concepts.concept import Concept

TABS = {
    "fit": "Fit",
    "split": "Split",
    "knn": "k-NN",
    "bias": "Bias",
    "data": "Data",
    "ridge": "Ridge",
    "lasso": "Lasso",
    "trees": "Trees",
    "stop": "Stop",
    "dropout": "Dropout",
    "classify": "Classify",
    "leaks": "Leaks",
    "descent": "Descent",
    "clinic": "Clinic",
    "sandbox": "Sandbox",
    "tune": "Tune",
}


@cache
def concept_named(name: str) -> Concept:
    if name not in TABS:
        raise InputError(f"there is no tab {name!r}; the tabs are {', '.join(TABS)}")
    concept: Concept = importlib.import_module(f"{__name__}.{name}").CONCEPT
    return concept


def tab_after(name: str, direction: int = 1) -> str:
    names = list(TABS)
    return names[(names.index(name) + direction) % len(names)]
