"""The code that has a framework stop as the replay does."""

import json
import re
from dataclasses import dataclass
from pathlib import PurePath

from regtui.concepts.tabs.stop.replay import Replay
from regtui.controls import show
from regtui.data.logs.run_log import RunLog


@dataclass(frozen=True)
class Callback:
    line: str
    remarks: tuple[str, ...]
    """Where the line goes, what else it needs, and how the framework differs from the replay."""


def callback(log: RunLog, replay: Replay) -> Callback:
    monitor, framework = replay.recording.metric, log.framework
    # Keras writes val_loss to TensorBoard under the tag epoch_loss.
    if framework == "tensorboard" and (
        tag := re.search(r"tag-epoch_(\w+)", PurePath(log.label).name)
    ):
        monitor, framework = f"val_{tag[1]}", "keras"
    write = _WRITERS.get(framework, _own_loop)
    found = write(replay, json.dumps(monitor, ensure_ascii=False), max(replay.patience, 1))
    if replay.smooth > 1:
        return Callback(found.line, (*found.remarks, "This line does not smooth the values."))
    return found


def _mode(replay: Replay) -> str:
    return 'mode="min"' if replay.recording.lower_is_better else 'mode="max"'


def _margin(replay: Replay, keyword: str) -> str:
    return f", {keyword}={show(replay.min_delta)}" if replay.min_delta else ""


def _keras(replay: Replay, monitor: str, patience: int) -> Callback:
    plain_loss = monitor == '"val_loss"' and replay.recording.lower_is_better
    options = _margin(replay, "min_delta") + ("" if plain_loss else f", {_mode(replay)}")
    options += ", restore_best_weights=True" * replay.restore
    return Callback(
        f"EarlyStopping({monitor}, patience={patience}{options})",
        ("Import it from keras.callbacks, and pass it to model.fit in callbacks=[…].",),
    )


def _lightning(replay: Replay, monitor: str, patience: int) -> Callback:
    options = f"{_margin(replay, 'min_delta')}, {_mode(replay)}"
    restore = f"To keep the best, add ModelCheckpoint(monitor={monitor}, {_mode(replay)})."
    return Callback(
        f"EarlyStopping({monitor}, patience={patience}{options})",
        (
            "Import it from lightning.pytorch.callbacks, and pass it to Trainer in callbacks=[…].",
            *[restore] * replay.restore,
            "Lightning also stops at the first NaN.",
        ),
    )


def _transformers(replay: Replay, monitor: str, patience: int) -> Callback:
    margin = _margin(replay, "early_stopping_threshold")
    drift = "Its best moves on any gain, even one under the threshold, so it may stop sooner."
    return Callback(
        f"EarlyStoppingCallback(early_stopping_patience={patience}{margin})",
        (
            "Pass it to Trainer in callbacks=[…]. In TrainingArguments, set "
            f"metric_for_best_model={monitor}, "
            f"greater_is_better={not replay.recording.lower_is_better}, "
            "load_best_model_at_end=True, and save as often as you evaluate.",
            *[drift] * bool(margin),
        ),
    )


def _ultralytics(replay: Replay, monitor: str, patience: int) -> Callback:
    at = replay.recording.at
    epochs_a_check = max(round(float(at[-1] - at[0]) / max(len(at) - 1, 1)), 1)
    return Callback(
        f"model.train(patience={patience * epochs_a_check})  # it watches its own fitness",
        (
            "Add it to your other arguments. Ultralytics counts epochs, has no min-delta, and "
            "always saves best.pt.",
            "Its fitness for boxes is mAP50-95, in older versions with a tenth of mAP50 mixed in, "
            "so it may not stop where this replay does.",
        ),
    )


def _own_loop(replay: Replay, monitor: str, patience: int) -> Callback:
    return Callback(
        f"if checks_since_best >= {patience}: break",
        (
            "The log does not say what wrote it, so this is for a loop of your own. At each new "
            "best, save the weights and set the count to 0; at any other check, add 1.",
        ),
    )


_WRITERS = {
    "keras": _keras,
    "lightning": _lightning,
    "transformers": _transformers,
    "ultralytics": _ultralytics,
}
