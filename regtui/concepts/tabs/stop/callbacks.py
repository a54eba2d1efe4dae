"""The code that has a library stop as the replay does."""

import json
from dataclasses import dataclass

import numpy as np

from regtui.concepts.tabs.stop import libraries
from regtui.concepts.tabs.stop.replay import Replay
from regtui.controls import show
from regtui.data.logs.run_log import Metric


@dataclass(frozen=True)
class Callback:
    line: str
    remarks: tuple[str, ...]
    """Where the line goes, what else it needs, and how the library differs from the replay."""


def callback(metric: Metric, replay: Replay) -> Callback:
    write = _WRITERS[replay.recording.library.name]
    # To some libraries a patience of 0 means "never stop", and to others "stop at once".
    found = write(replay, metric, max(replay.patience, 1))
    if replay.smooth > 1:
        return Callback(found.line, (*found.remarks, "This line does not smooth the values."))
    return found


def _monitor(metric: Metric) -> str:
    return json.dumps(metric.monitor or metric.name, ensure_ascii=False)


def _mode(replay: Replay) -> str:
    return 'mode="min"' if replay.recording.lower_is_better else 'mode="max"'


def _margin(replay: Replay, keyword: str) -> str:
    return f", {keyword}={show(replay.min_delta)}" if replay.min_delta else ""


def _lacks_margin(replay: Replay) -> list[str]:
    lack = f"{replay.recording.library.name} has no min-delta, so it may stop later than this."
    return [lack] * bool(replay.min_delta)


def _in_rounds(replay: Replay, patience: int) -> tuple[int, list[str]]:
    """For a library that counts every round or epoch, even those that it does not print."""
    gaps = np.diff(replay.recording.at)
    apart = max(round(float(np.median(gaps))), 1) if len(gaps) else 1
    unit = "round" if replay.recording.library.boosts else "epoch"
    unseen = f"It counts every {unit}, and the log shows one in {apart}, so it may stop elsewhere."
    return patience * apart, [unseen] * (apart > 1)


def _keras(replay: Replay, metric: Metric, patience: int) -> Callback:
    plain_loss = _monitor(metric) == '"val_loss"' and replay.recording.lower_is_better
    options = _margin(replay, "min_delta") + ("" if plain_loss else f", {_mode(replay)}")
    options += ", restore_best_weights=True" * replay.restore
    return Callback(
        f"EarlyStopping({_monitor(metric)}, patience={patience}{options})",
        ("Import it from keras.callbacks, and pass it to model.fit in callbacks=[…].",),
    )


def _lightning(replay: Replay, metric: Metric, patience: int) -> Callback:
    options = f"{_margin(replay, 'min_delta')}, {_mode(replay)}"
    saver = f"ModelCheckpoint(monitor={_monitor(metric)}, {_mode(replay)})"
    return Callback(
        f"EarlyStopping({_monitor(metric)}, patience={patience}{options})",
        (
            "Import it from lightning.pytorch.callbacks, and pass it to Trainer in callbacks=[…].",
            *[f"To keep the best, add {saver}."] * replay.restore,
            "Lightning also stops at the first NaN.",
        ),
    )


def _transformers(replay: Replay, metric: Metric, patience: int) -> Callback:
    margin = _margin(replay, "early_stopping_threshold")
    drift = "A gain under the threshold is a strike, but still becomes its best."
    return Callback(
        f"EarlyStoppingCallback(early_stopping_patience={patience}{margin})",
        (
            "Pass it to Trainer in callbacks=[…]. In TrainingArguments, set "
            f"metric_for_best_model={_monitor(metric)}, "
            f"greater_is_better={not replay.recording.lower_is_better}, "
            f"load_best_model_at_end={replay.restore}, and save as often as you evaluate.",
            *[drift] * bool(margin),
        ),
    )


def _ultralytics(replay: Replay, metric: Metric, patience: int) -> Callback:
    epochs, unseen = _in_rounds(replay, patience)
    other = f"It does not watch {metric.name}, so it may not stop where this replay does."
    return Callback(
        f"model.train(patience={epochs})  # it watches its own fitness",
        (
            f"Add it to your other arguments, and load {'best' if replay.restore else 'last'}.pt.",
            "Ultralytics spends no patience while its best fitness is 0. Older versions mix a "
            "tenth of mAP50 into that fitness.",
            *[other] * (metric.name != "fitness"),
            *unseen,
            *_lacks_margin(replay),
        ),
    )


def _xgboost(replay: Replay, metric: Metric, patience: int) -> Callback:
    rounds, unseen = _in_rounds(replay, patience)
    options = f", metric_name={_monitor(metric)}" * bool(metric.monitor)
    options += f"{_margin(replay, 'min_delta')}, maximize={not replay.recording.lower_is_better}"
    watched = "the last set" if metric.monitor else "the last metric of the last set"
    anyway = "XGBClassifier and XGBRegressor predict with the best round all the same."
    return Callback(
        f"EarlyStopping(rounds={rounds}{options}{', save_best=True' * replay.restore})",
        (
            "Import it from xgboost.callback, and pass it to xgboost.train or to the model's "
            f"constructor in callbacks=[…]. It watches {watched} that you evaluate.",
            *[anyway] * (not replay.restore),
            *unseen,
        ),
    )


def _lightgbm(replay: Replay, metric: Metric, patience: int) -> Callback:
    rounds, unseen = _in_rounds(replay, patience)
    anyway = "LightGBM goes back to the best round, even though restore is off here."
    return Callback(
        f"early_stopping({rounds}, first_metric_only=True{_margin(replay, 'min_delta')})",
        (
            "Import it from lightgbm, and pass it to train or fit in callbacks=[…]. Make "
            f"{metric.monitor or 'this one'} the first of your metrics.",
            *[anyway] * (not replay.restore),
            *unseen,
        ),
    )


def _catboost(replay: Replay, metric: Metric, patience: int) -> Callback:
    rounds, unseen = _in_rounds(replay, patience)
    return Callback(
        f"early_stopping_rounds={rounds}, use_best_model={replay.restore}",
        (
            "Add these to model.fit, beside eval_set. CatBoost watches the model's eval_metric "
            "on the last set there.",
            *unseen,
            *_lacks_margin(replay),
        ),
    )


def _own_loop(replay: Replay, metric: Metric, patience: int) -> Callback:
    margin = f" by more than {show(replay.min_delta)}" * bool(replay.min_delta)
    return Callback(
        f"if checks_since_best >= {patience}: break",
        (
            "The log does not say what wrote it, so this is for a loop of your own. When a check "
            f"beats the best{margin}, save the weights and set the count to 0; at any other "
            "check, add 1.",
        ),
    )


_WRITERS = {
    libraries.KERAS.name: _keras,
    libraries.LIGHTNING.name: _lightning,
    libraries.TRANSFORMERS.name: _transformers,
    libraries.ULTRALYTICS.name: _ultralytics,
    libraries.XGBOOST.name: _xgboost,
    libraries.LIGHTGBM.name: _lightgbm,
    libraries.CATBOOST.name: _catboost,
    libraries.OWN_LOOP.name: _own_loop,
}
