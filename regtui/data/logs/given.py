"""Logs as a Python program hands them over."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from regtui.data.logs.read import read_logs
from regtui.data.logs.run_log import Logs


def as_logs(logs: Sequence[Any], metric: str | None) -> Logs:
    return read_logs([Path(log) for log in logs], metric=metric)
