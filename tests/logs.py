"""Reading a log, for tests that care about one run."""

from regtui.data.logs.read import read_logs


def read_log(path, **options):
    return read_logs([path], **options).default


def curve_of(run):
    curve = run.metrics[0].validation
    return dict(zip(curve.positions.tolist(), curve.values.tolist(), strict=True))
