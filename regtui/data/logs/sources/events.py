"""TensorBoard's event files: the scalars in them, and how the frameworks lay those out."""

import re
import shlex
import struct
import sys
from array import array
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from regtui.data.logs.names import words
from regtui.data.logs.run_log import RunLog
from regtui.data.logs.sources.series import LoggedPoints, joined_runs
from regtui.data.reading.text import MAX_CELLS, MAX_COLUMNS, too_many
from regtui.errors import InputError

SIDES = ("train", "training", "validation", "valid", "val", "eval", "dev", "test")
"""Sub-folders of these names hold the parts of one run."""
ZERO_HEADER = 12
# A record is its length and a checksum, the event, and another checksum.
_HEADER, _FOOTER = struct.Struct("<Q4x"), 4
_LARGEST_WITH_SCALARS = 2**18
_LARGEST = 2**31
_FLOATS = {1: ("float_val", "<f"), 2: ("double_val", "<d")}
"""By TensorFlow's number for the type: the two ways in which a tensor holds it."""
_NO_CURVE = re.compile(r"_hparams_/.*|hp_metric|evaluation_.*_vs_iterations")
_MOST_POINTS = MAX_CELLS // 3


def is_event_file(start: bytes) -> bool:
    return start[4:8] == bytes(4) and b"brain.Event:" in start[:64]


class EventReader:
    """Takes an event file in pieces, cut anywhere, and keeps only its scalars."""

    limit = 2**34

    def __init__(self, name: str) -> None:
        self.name, self.damaged = name, False
        self.points: dict[str, array[float]] = defaultdict(lambda: array("d"))
        """For each tag, the time, step and value of one point after another."""
        self._unfinished, self._to_skip = b"", 0

    def feed(self, piece: bytes) -> None:
        data, at = self._unfinished + piece, self._to_skip
        parse, not_an_event = _parser(self.name)
        while not self.damaged and at + _HEADER.size <= len(data):
            (length,) = _HEADER.unpack_from(data, at)
            end = at + _HEADER.size + length
            if not 0 < length < _LARGEST:
                self.damaged = True
            elif length <= _LARGEST_WITH_SCALARS:  # the others are pictures and graphs
                if end + _FOOTER > len(data):
                    break
                try:
                    self._keep(parse(data[at + _HEADER.size : end]))
                except not_an_event:
                    self.damaged = True
            at = end + _FOOTER
        self._unfinished = b"" if self.damaged else data[at:]
        self._to_skip = max(at - len(data), 0)
        if len(self.points) > MAX_COLUMNS:
            raise too_many(self.name, MAX_COLUMNS, "curves")
        if sum(map(len, self.points.values())) > 3 * _MOST_POINTS:
            raise too_many(self.name, _MOST_POINTS, "points")

    def _keep(self, event: Any) -> None:
        for entry in event.summary.value:
            if (value := _scalar(entry)) is not None:
                self.points[entry.tag].extend((event.wall_time, event.step, value))


def _parser(name: str) -> tuple[Any, type[Exception]]:
    try:
        from google.protobuf.message import DecodeError
        from tensorboard.compat.proto.event_pb2 import Event
    except ImportError:
        install = shlex.join([sys.executable, "-m", "pip", "install", "tensorboard"])
        raise InputError(
            f"{name} is a TensorBoard log, which needs tensorboard; run: {install}"
        ) from None
    return Event.FromString, DecodeError


def _scalar(entry: Any) -> float | None:
    kind = entry.WhichOneof("value")
    if kind == "simple_value":
        return float(entry.simple_value)
    if kind != "tensor" or entry.tensor.tensor_shape.dim or entry.tensor.dtype not in _FLOATS:
        return None
    listed, packed = _FLOATS[entry.tensor.dtype]
    if len(content := entry.tensor.tensor_content) == struct.calcsize(packed):
        return float(struct.unpack(packed, content)[0])
    return next(iter(getattr(entry.tensor, listed)), None)


def part_named(folder: str, tags: Collection[str]) -> str:
    """The part of its parent's run that a folder with these tags holds, if it holds one.
    PyTorch's add_scalars("loss", {"val": …}) logs the tag loss in a sub-folder loss_val."""
    if folder.casefold() in SIDES:
        is_whole_run = any(word in SIDES for tag in tags for word in words(tag))
        return "" if is_whole_run else folder
    starts = (tag.replace("/", "_") + "_" for tag in tags)
    return next((folder.removeprefix(start) for start in starts if folder.startswith(start)), "")


def event_runs(name: str, files: Iterable[tuple[str, EventReader]]) -> list[RunLog]:
    """The run in these files, each given with the part of the run that its folder stands for."""
    parts: dict[tuple[str, str], list[array[float]]] = defaultdict(list)
    notes = []
    for part, reader in files:
        notes += [f"{reader.name} is damaged, and is read only up to there."] * reader.damaged
        for tag, points in reader.points.items():
            if not _NO_CURVE.fullmatch(tag):
                parts[part, tag].append(points)
    if notes and not parts:
        raise InputError(f"{name} is a TensorBoard log that is damaged")
    curves = {
        key: LoggedPoints.of(np.concatenate(sorted(pieces, key=lambda points: points[0])))
        for key, pieces in parts.items()
    }
    return [replace(run, notes=(*run.notes, *notes)) for run in _by_writer(name, curves)]


def _by_writer(name: str, curves: dict[tuple[str, str], LoggedPoints]) -> list[RunLog]:
    """Give the curves the names that they have in the framework that wrote them."""
    if any(tag == "epoch_loss" and part in ("train", "validation") for part, tag in curves):
        named = {
            "val_" * (part == "validation") + tag.removeprefix("epoch_"): curve
            for (part, tag), curve in curves.items()
            if tag.startswith("epoch_")
        }
        return joined_runs(name, named, "epoch", "keras")
    named = {_with_part(tag, part): curve for (part, tag), curve in curves.items()}
    if "train/epoch" in named and {"eval/runtime", "train/learning_rate"} & set(named):
        return joined_runs(name, _as_in_transformers(named), "step", "transformers")
    if all(any(tag.startswith(side) for tag in named) for side in ("metrics/mAP", "lr/pg")):
        return joined_runs(name, named, "epoch", "ultralytics")
    return joined_runs(name, named, "step")


def _with_part(tag: str, part: str) -> str:
    """The part "Training" of the tag "Training vs. Validation Loss" is "Loss/Training"."""
    if part.casefold() in SIDES:
        tag = re.sub(rf"(?i)\b({'|'.join(SIDES)}|vs)\b\W*", "", tag).strip(" /") or tag
    return f"{tag}/{part}" if part else tag


def _as_in_transformers(curves: dict[str, LoggedPoints]) -> dict[str, LoggedPoints]:
    """An evaluation after the closing summary scores whichever checkpoint was loaded then."""
    summary, loss = curves.get("train/train_loss"), curves.get("train/loss")
    ended = summary and not (loss and loss.times[-1] > summary.times[-1])
    end = summary.times[-1] if summary and ended else np.inf
    named = {}
    for tag, curve in curves.items():
        if not tag.startswith(("train/train_", "train/total_")):
            during = curve.only(curve.times <= end)
            named[tag.removeprefix("train/").replace("eval/", "eval_")] = during or curve
    return named
