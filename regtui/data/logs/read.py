"""The runs in a user's training logs, from files, folders or pipes, and again as they grow."""

import os
import stat
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from regtui.data.logs.console import is_console
from regtui.data.logs.interpret import why_no_validation
from regtui.data.logs.run_log import Logs, RunLog
from regtui.data.logs.sources.finding import Found, single_file
from regtui.data.logs.sources.folder import FollowedFolder
from regtui.data.logs.sources.followed import FollowedLog, FollowedText, follow
from regtui.data.logs.sources.labels import LogLabels, unused
from regtui.data.logs.sources.streams import LivePipe, Pipe, start_of
from regtui.data.logs.sources.text import START
from regtui.data.reading.source import STANDARD_INPUT, refusing_faults
from regtui.engine.progress import Tick, silent, stage
from regtui.errors import InputError

_WAIT_SECONDS, _JOB_SECONDS = 0.1, 1.0
_RECENT_SECONDS = 600
"""A job that wrote to its log this recently may still be running."""


def read_logs(
    paths: Sequence[Path],
    *,
    encoding: str | None = None,
    metric: str | None = None,
    tick: Tick = silent,
    live: bool = False,
    waiting: Callable[[str], None] | None = None,
) -> Logs:
    """Read logs as their tools wrote them, or raise an InputError that names the cause. Logs
    with no validation values are refused, unless `metric` names a column to watch instead.
    A pipe is read to its end or, with `live`, only until it has given a curve. With `waiting`,
    a job that has only just started is waited for, and `waiting` is told what its log lacks."""
    watch = _Watch(paths, encoding, metric, live)
    try:
        return watch.first(tick)
    except InputError as lack:
        if not (waiting and watch.has_just_started()):
            raise
        waiting(str(lack))
    while True:
        time.sleep(_JOB_SECONDS)
        with suppress(InputError):
            return watch.first(silent)


def _opened(
    path: Path, encoding: str | None, metric: str | None, live: bool
) -> FollowedLog | FollowedFolder:
    with refusing_faults(path):
        mode = stat.S_IFIFO if path == STANDARD_INPUT else path.stat().st_mode
        if stat.S_ISDIR(mode):
            return FollowedFolder(path, encoding, metric)
        if stat.S_ISREG(mode):
            return follow(single_file(path), encoding)
    if not stat.S_ISFIFO(mode):
        raise InputError(f"{path} is a device, not a log; to read standard input, give - instead")
    return FollowedText(
        Found("text", path, {path: ""}), encoding, (LivePipe if live else Pipe)(path)
    )


class _Watch:
    """All the logs that were given."""

    def __init__(
        self, paths: Sequence[Path], encoding: str | None, metric: str | None, live: bool
    ) -> None:
        self._paths, self._encoding, self._metric = paths, encoding, metric
        self._sources = [_opened(path, encoding, metric, live) for path in dict.fromkeys(paths)]
        self._labels = LogLabels()
        self._labelled: dict[tuple[RunLog, str], RunLog] = {}
        self._state: object = None

    def first(self, tick: Tick) -> Logs:
        for place, source in enumerate(self._sources):
            source.look(stage(tick, place, len(self._sources)))
            if isinstance(source, FollowedFolder):
                if not source.held():
                    raise InputError(source.why_hopeless())
                continue
            while _is_running(source) and not self._has_a_curve(source.runs):
                tick(0, 1)
                time.sleep(_WAIT_SECONDS)
                source.look()
            if source.fault and not _is_running(source):
                raise InputError(source.fault)
        self._state = self._standing()
        logs = self._logs()
        if not (self._metric or logs.default.has_validation):
            log, runs = self._held()[-1]
            raise InputError(why_no_validation(log.name, runs))
        return logs

    def has_just_started(self) -> bool:
        """Whether each log that has no curve may yet get one."""
        return all(
            self._has_a_curve([run for _, runs in source.held() for run in runs])
            or _may_get_a_curve(source)
            for source in self._sources
        )

    def newer(self) -> Logs | None:
        for source in self._sources:
            with suppress(InputError):  # a folder that is gone for now
                source.look()
        if (state := self._standing()) == self._state:
            return None
        self._state, before, logs = state, list(self._labelled), self._logs()
        # A change in a folder's data file, or in the second copy of a run, shows nowhere.
        is_new = before != list(self._labelled) or any(log.given_up for log, _ in self._held())
        return logs if is_new and self._has_a_curve(logs.runs) else None

    def _has_a_curve(self, runs: Sequence[RunLog]) -> bool:
        metrics = (metric for run in runs for metric in run.metrics)
        wanted = (self._metric or "").casefold()
        return any(metric.held_out or metric.name.casefold() == wanted for metric in metrics)

    def _standing(self) -> object:
        """What is the same for as long as nothing worth showing has happened."""
        return [
            (log.runs, log.note)
            for source in self._sources
            for log in (source.logs if isinstance(source, FollowedFolder) else [source])
            if log.runs
        ]

    def _held(self) -> list[tuple[FollowedLog, list[RunLog]]]:
        """A file that is given twice, as by itself and in its folder, counts once."""
        held: dict[object, tuple[FollowedLog, list[RunLog]]] = {}
        for source in self._sources:
            for log, runs in source.held():
                held.setdefault(frozenset(map(os.path.realpath, log.found.files)), (log, runs))
        return list(held.values())

    def _logs(self) -> Logs:
        held = self._held()
        names = self._labels.of((log for log, _ in held), self._paths)
        alone = [log for log, _ in held] == self._sources[:1]
        labelled: dict[tuple[RunLog, str], RunLog] = {}
        for log, runs in held:
            for run in runs:
                parts = [run.label] if run.label and alone else [names[log], run.label]
                label = unused(": ".join(filter(None, parts)), (taken for _, taken in labelled))
                labelled[run, label] = self._labelled.get((run, label)) or replace(run, label=label)
        self._labelled = labelled
        notes = [note for source in self._sources for note in source.notes()]
        paths = tuple(map(str, self._paths))
        return Logs(tuple(labelled.values()), paths, self._encoding, tuple(notes), self.newer)


def _may_get_a_curve(source: FollowedLog | FollowedFolder) -> bool:
    """Whether it was written just now, and so far holds only what a job begins with."""
    place = source.top if isinstance(source, FollowedFolder) else source.found.place
    with suppress(OSError, InputError):
        if time.time() - place.stat().st_mtime > _RECENT_SECONDS:
            return False
        if isinstance(source, FollowedFolder) or not place.is_file():
            return place.is_dir()
        start = start_of(place, START).decode(errors="replace")
        is_text = "\0" not in start and "\ufffd" not in start
        trains = any(run.training_loss for run in source.runs)
        return trains or (is_text and (start.count("\n") <= 1 or is_console(start)))
    return False


def _is_running(source: FollowedLog) -> bool:
    """Whether it is a pipe whose program has not ended."""
    stream = source.stream if isinstance(source, FollowedText) else None
    return isinstance(stream, Pipe) and stream.open
