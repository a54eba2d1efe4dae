"""Reading or making a log, for tests that care about one run."""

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
