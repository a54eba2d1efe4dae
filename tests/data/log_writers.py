"""Logs as the tools write them."""

import io
import json

import numpy as np
from tensorboard.compat.proto.event_pb2 import Event
from tensorboard.summary.writer.record_writer import RecordWriter

VALID = [1.0, 0.75, 0.5, 0.625, 0.875, 1.125, 1.25, 1.5]
"""A 32-bit float holds each of these exactly."""
TRAIN = [2.0**-epoch for epoch in range(len(VALID))]
CURVE = dict(enumerate(VALID))
CHATTER = ("Loading the next shard " + "of the data set, " * 20 + "\n") * 200
"""Enough for what follows it to be read as a stream."""
HEADER = "epoch,loss,val_loss\n"


def rows(first=0, end=8, shift=0):
    return "".join(f"{k},{TRAIN[k]},{VALID[k] + shift}\n" for k in range(first, end))


def printed(first=0, end=8, shift=0):
    return "".join(
        f"Epoch {k} → loss: {TRAIN[k]:.4f} val_loss: {VALID[k] + shift:.4f}\n"
        for k in range(first, end)
    )


def json_lines(first=0, end=8):
    entries = ({"epoch": k, "loss": TRAIN[k], "val_loss": VALID[k]} for k in range(first, end))
    return "".join(json.dumps(entry) + "\n" for entry in entries)


def record(event):
    file = io.BytesIO()
    RecordWriter(file).write(event.SerializeToString())
    return file.getvalue()


VERSION = record(Event(wall_time=1, file_version="brain.Event:2"))


def scalar(tag, step, value, time=None, style="simple"):
    event = Event(wall_time=step if time is None else time, step=step)
    entry = event.summary.value.add(tag=tag)
    if style == "simple":
        entry.simple_value = value
    elif style == "listed":
        entry.tensor.dtype = 2
        entry.tensor.double_val.append(value)
    else:
        entry.tensor.dtype, entry.tensor.tensor_content = 1, np.float32(value).tobytes()
    return record(event)


def scalars(tag, values, first=0, style="simple"):
    return b"".join(scalar(tag, k, v, style=style) for k, v in enumerate(values, first))


def metric_lines(values, first=0):
    return "".join(f"{1_700_000_000_000 + k} {v} {k}\n" for k, v in enumerate(values, first))


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder
