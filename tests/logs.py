"""Reading or making a log, for tests that care about one run."""

import json

import numpy as np

from regtui.concepts.concept import Files
from regtui.concepts.tabs.stop.log import OwnRun
from regtui.data.logs.read import read_logs
from regtui.data.logs.run_log import Curve, Logs, Metric, RunLog
from regtui.session import Session


def read_log(path, **options):
    return read_logs([path], **options).default


def made_log(values, train=None, framework="other", name="val_loss", every=1, offset=0, **metric):
    def curve(name, values):
        return Curve(name, every * np.arange(len(values), dtype=float), np.array(values, float))

    twin = None if train is None else curve("train", train)
    made = Metric(curve(name, values), twin, **{"direction": "min", **metric})
    return RunLog("log.csv", framework, "epoch", (made,), shown_offset=offset)


def opened(log, **given):
    session = Session(files=Files(log=Logs((log,))))
    session.start("stop", {"scenario": "log", **{k.replace("_", "-"): v for k, v in given.items()}})
    return session


def studied(log, **given):
    return OwnRun(log, opened(log, **given).settings)


def read_written(folder, content, name="log.txt", **options):
    """The logs in a file of these bytes, this text, or this data as JSON."""
    if not isinstance(content, bytes):
        content = (content if isinstance(content, str) else json.dumps(content)).encode()
    (folder / name).write_bytes(content)
    return read_logs([folder / name], **options)


def points(log):
    curve = log.metrics[0].validation
    return list(zip(curve.positions.tolist(), curve.values.tolist(), strict=True))


def held_out(log):
    return [metric.name for metric in log.metrics if metric.held_out]


def said(log):
    return " ".join([*log.notes, *log.metrics[0].notes])


def curve_of(run):
    curve = run.metrics[0].validation
    return dict(zip(curve.positions.tolist(), curve.values.tolist(), strict=True))
