"""How XGBoost, LightGBM and CatBoost name their curves, and which of their sets is which."""

import re
from collections.abc import Collection, Mapping
from typing import Any

import numpy as np

from regtui.data.logs import names
from regtui.data.logs.direction import guessed_direction
from regtui.data.logs.run_log import Curve, Framework
from regtui.engine.arrays import Vector

LIBRARIES = ("xgboost", "lightgbm", "catboost")

_XGBOOST = r"m?logloss|m?error(@.*)?|aucpr|rmsle|mphe|mae|[\w-]+-(nloglik|deviance)|pre(@.*)?"
_LIGHTGBM = r"l[12]|(binary|multi)_(logloss|error)|average_precision|auc_mu|huber|fair|poisson"
_EITHER = r"rmse|auc|mape|(ndcg|map)(@.*)?"
_FEWEST_ROUNDS = 10
"""Fewer rounds than this only improve on any set."""


def library_of_names(columns: Collection[str]) -> Framework | None:
    """By the names as each library prints them, or as its cv function does."""

    def some(pattern: str) -> bool:
        return any(re.fullmatch(pattern, name) for name in columns if len(name) < 200)

    if some(r"learn(-\w.*)?") or (some("iterations") and some(r"test-[A-Z].*-mean")):
        return "catboost"
    if some(r"\w+'s \w.*|valid_\d+-.+|valid \w+-mean"):
        return "lightgbm"
    if some(rf"validation_\d+-.+|d?(eval|test|val\w*)-({_XGBOOST}|{_EITHER})(-mean)?"):
        return "xgboost"
    return None


def library_of_sets(sets: Mapping[str, Mapping[str, Any]]) -> Framework:
    """By a result of the form {set: {metric: values}}, which all three libraries give."""
    metrics = [metric for curves in sets.values() for metric in curves if len(metric) < 200]
    if "learn" in sets:
        return "catboost"
    if any(re.fullmatch(r"validation_\d+", name) for name in sets):
        return "xgboost"
    if any(re.fullmatch(r"training|valid_\d+", name) for name in sets):
        return "lightgbm" if not any(map(_is_plain, metrics)) else "other"
    if any(re.fullmatch(_LIGHTGBM, metric) for metric in metrics):
        return "lightgbm"
    # RMSE and AUC could be either's. Then the sets are named as in XGBoost's manual, or not.
    known = _XGBOOST + f"|{_EITHER}" * any(re.fullmatch(r"eval|test|d\w+", name) for name in sets)
    xgboost = any(re.fullmatch(known, metric) for metric in metrics)
    return "xgboost" if xgboost and not any(map(_is_plain, metrics)) else "other"


def _is_plain(metric: str) -> bool:
    """No boosting library has a metric of these names, but a loop of one's own does."""
    return names.quantity(metric) in (("loss",), ("acc",))


def metric_of(name: str) -> str:
    """The library's own name for what a column measures: logloss, of validation_0-logloss."""
    parts = re.split(r"'s |[-/ ]", name.removeprefix("cv_agg's ").removesuffix("-mean"), maxsplit=1)
    return (
        parts[1] if parts[1:] else "" if names.is_side(name) or names.numbered_set(name) else name
    )


def sort_sets(curves: Mapping[str, Curve], named_training: bool) -> tuple[list[str], str]:
    """Of columns named as held out, those that really are, the validation set's first; and a note.

    A numbered set is whatever the user passed in that place. The last is the one that early
    stopping watches, and the first is most often the training rows.
    """
    sets: dict[int, list[str]] = {}
    for name in curves:
        if numbered := names.numbered_set(name):
            sets.setdefault(numbered[0], []).append(name)
    if not sets:
        return list(curves), ""
    *earlier, last = sorted(sets)
    losses = {number: _as_loss([curves[name] for name in sets[number]]) for number in sets}
    called = {number: re.split("-|'s ", sets[number][0])[0] for number in sets}
    training, note = [], ""
    if named_training:
        pass
    elif not earlier:
        if called[last].casefold() == "validation_0" and _never_worsens(losses[last]):
            note = (
                "validation_0 only ever improves, so it is probably the training set. "
                "If so, add validation rows to the end of eval_set."
            )
    elif _never_worsens(losses[last]) and all(
        not _never_worsens(losses[k]) and losses[k][-1] > losses[last][-1] for k in earlier
    ):
        training = [last]
    else:
        training = [k for k in earlier if _only_improves(losses[k])][:1]
    held_out = [k for k in sorted(sets, reverse=True) if k not in training]
    if training:
        note = (
            f"{called[training[0]]} only improves, so it is taken for the training set, "
            f"and {called[held_out[0]]} for validation."
        )
    elif earlier:
        note = f"The last set, {called[last]}, is taken for validation; metric picks another."
    others = [name for name in curves if not names.numbered_set(name)]
    return [name for k in held_out for name in sets[k]] + others, note


def _as_loss(curves: list[Curve]) -> Vector:
    """The smoothest of a set's curves, which is its loss if it has one, with lower as better."""
    curve = min(curves, key=lambda curve: not names.is_loss(curve.name))
    better = names.direction(curve.name) or guessed_direction(curve, None)[0]
    finite = curve.values[np.isfinite(curve.values)]
    return -finite if better == "max" else finite


def _never_worsens(losses: Vector) -> bool:
    return len(losses) >= _FEWEST_ROUNDS and bool((np.diff(losses) <= 0).all())


def _only_improves(losses: Vector) -> bool:
    """Apart from the small setbacks of subsampling, or of a metric that counts mistakes."""
    setbacks, gain = losses - np.minimum.accumulate(losses), losses[0] - losses.min()
    return bool(setbacks.max() <= gain / 4 and setbacks[-1] <= gain / 50)
