"""Reading a log, for tests that care about one run."""

from regtui.data.logs.read import read_logs


def read_log(path, **options):
    return read_logs([path], **options).default
