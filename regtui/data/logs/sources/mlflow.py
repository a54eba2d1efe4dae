"""MLflow's file store: a folder for each run, and in its metrics/ a file for each curve."""

import re
from array import array
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from regtui.data.logs.run_log import RunLog
from regtui.data.logs.sources.series import LoggedPoints, joined_runs
from regtui.data.logs.sources.streams import start_of
from regtui.data.reading.text import quoted
from regtui.errors import InputError

_LINE = re.compile(rb"(\xef\xbb\xbf)?\s*\d{12,14} [-+\w.]+( -?\d+( \S+ \S+)?)?[ \t]*[\r\n]")
_SMALL = 4096


def is_metric_file(start: bytes) -> bool:
    """Its lines hold the time in milliseconds, the value, the step, and perhaps a data set."""
    return bool(_LINE.match(start))


def _small_text(path: Path) -> str:
    with suppress(InputError, OSError):
        if path.is_file():
            return start_of(path, _SMALL).decode(errors="replace")
    return ""


def described(folder: Path) -> dict[str, str]:
    """The plain fields of a folder's meta.yaml. A run's name is in a tag too, with no quoting."""
    fields = re.findall(r"(?m)^(\w+): *['\"]?(.*?)['\"]?\r?$", _small_text(folder / "meta.yaml"))
    name = _small_text(folder / "tags" / "mlflow.runName").strip()
    return dict(fields) | ({"run_name": name} if name else {})


def metric_runs(name: str, texts: Mapping[str, str]) -> list[RunLog]:
    """The run whose metric files, by their names, hold these texts."""
    return joined_runs(name, {tag: _series(tag, text) for tag, text in texts.items()}, "step")


def _series(tag: str, text: str) -> LoggedPoints:
    numbers = array("d")
    lines = text.split("\n")
    for place, line in enumerate(lines, 1):
        fields = line.split()
        # Old versions wrote no step, but an unfinished line may have lost it, or some digits.
        if not fields or (place == len(lines) and not _goes_on(fields, numbers)):
            continue
        try:
            time, value, step, *_ = (*fields, "0")
            numbers.extend((float(int(time)), float(int(step)), float(value)))
        except (ValueError, OverflowError):
            raise InputError(
                f"line {place} of the MLflow metric {quoted(tag)} is not a time, a value and a step"
            ) from None
    return LoggedPoints.of(numbers)


def _goes_on(fields: list[str], numbers: "array[float]") -> bool:
    step = "".join(fields[2:3])
    return step.isdecimal() and (not numbers or float(step) > numbers[-2])
