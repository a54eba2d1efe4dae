"""Which files make up each log, given a file or a folder."""

import os
import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Literal

from regtui.data.logs.names import training_twin
from regtui.data.logs.sources import catboost, events, mlflow
from regtui.data.logs.sources.streams import start_of
from regtui.data.reading.source import refusing_faults
from regtui.errors import InputError

MAX_DEPTH = 6
MAX_NAMES = 20_000
"""The names of files and sub-folders that one search looks at."""
_MAX_NAMES_IN_ONE = 2_000
_GLANCE = 2048
_TRAINER_STATE = "trainer_state.json"
_NEVER_ENTERED = re.compile(r"\..*|__pycache__|node_modules|site-packages")


@dataclass(frozen=True)
class Found:
    """One log. Its kind and place stay the same while its files come and go."""

    kind: Literal["text", "events", "mlflow", "catboost"]
    place: Path
    """Its file or, if it has several, their folder."""
    files: dict[Path, str] = field(compare=False)
    """Each with the part of the log that it holds: a curve's name, or a side."""
    title: str = field(default="", compare=False)
    """The name that its writer gave it."""
    started: str = field(default="", compare=False)


def single_file(path: Path) -> Found:
    """The log in a file. A file that holds only the validation curve brings its training one."""
    start = start_of(path, _GLANCE)
    if events.is_event_file(start) or (not start and "tfevents" in path.name):
        return Found("events", path, {path: FolderSearch(path.parent).part_of_run(path)})
    if path.name in catboost.TABLES:
        return Found("catboost", path, _catboost_tables(path.parent))
    if mlflow.is_metric_file(start):
        whole = Path(os.path.abspath(path))  # noqa: PTH100
        top = next((folder for folder in whole.parents[:3] if folder.name == "metrics"), None)
        files = FolderSearch(top).metric_files() if top else {}
        name = files.get(whole, path.name)
        twin = training_twin(name, [other for other in files.values() if other != name])
        beside = {file: other for file, other in files.items() if other == twin}
        return Found("mlflow", path, {path: name} | beside, name)
    return Found("text", path, {path: ""})


def _catboost_tables(folder: Path) -> dict[Path, str]:
    return {folder / n: side for n, side in catboost.TABLES.items() if (folder / n).is_file()}


class FolderSearch:
    """A search of a folder and its sub-folders, nearest first. It can be repeated."""

    def __init__(self, top: Path) -> None:
        self.top = top
        self.names_seen = 0
        self.unsearched: list[str] = []
        """Why the last search was not complete."""
        self._seen: set[tuple[int, int]] = set()
        self._parts: dict[Path, str] = {}

    def logs(self) -> list[Found]:
        """Every file that is not part of something else is offered as text."""
        self.names_seen, self.unsearched, self._seen = 0, [], set()
        with refusing_faults(self.top), os.scandir(self.top):
            pass  # a fault further down only leaves that part out
        found: dict[Found, Found] = {}
        waiting = deque([(self.top, 0)])
        while waiting:
            folder, depth = waiting.popleft()
            files, folders = self._listed(folder)
            for log in self._logs_in(folder, files, folders):
                found.setdefault(log, log).files.update(log.files)
            if depth < MAX_DEPTH:
                waiting += [(inner, depth + 1) for inner in folders]
            elif folders:
                self.unsearched.append(f"folders more than {MAX_DEPTH} deep")
        return list(found.values())

    def _listed(self, folder: Path) -> tuple[list[Path], list[Path]]:
        """Its files and its sub-folders, each of them once, however many links lead there."""
        files: list[Path] = []
        folders: list[Path] = []
        room = min(_MAX_NAMES_IN_ONE, MAX_NAMES - self.names_seen)
        try:
            status = folder.stat()
            if (status.st_dev, status.st_ino) in self._seen:
                return files, folders
            self._seen.add((status.st_dev, status.st_ino))
            with os.scandir(folder) as listing:
                entries = list(islice(listing, room + 1))
        except OSError:
            self.unsearched.append(f"{folder.name}, which cannot be read")
            return files, folders
        if len(entries) > room:
            self.unsearched.append(
                f"part of {folder.name or folder}, which holds over {room:,} names"
                if room == _MAX_NAMES_IN_ONE
                else f"all but the first {MAX_NAMES:,} names"
            )
        entries = sorted(entries[:room], key=lambda entry: (entry.is_symlink(), entry.name))
        self.names_seen += len(entries)
        for entry in entries:
            with suppress(OSError):
                if entry.is_dir() and not _NEVER_ENTERED.fullmatch(entry.name):
                    folders.append(folder / entry.name)
                elif entry.is_file() and not entry.name.startswith("."):
                    files.append(folder / entry.name)
        return files, folders

    def _logs_in(self, folder: Path, files: list[Path], folders: list[Path]) -> Iterator[Found]:
        """Takes out of `folders` those that need no search of their own."""
        names = {file.name for file in files}
        if {"pyvenv.cfg", "conda-meta"} & {*names, *(inner.name for inner in folders)}:
            folders.clear()
        elif catboost.JSON_FILE in names:
            folders.clear()
            yield Found("text", folder, {folder / catboost.JSON_FILE: ""})
        elif names & set(catboost.TABLES):
            folders.clear()
            yield Found("catboost", folder, _catboost_tables(folder))
        elif metrics := self._mlflow_metrics(folder, names, folders):
            folders.clear()
            about = mlflow.described(folder)
            is_run = about.get("lifecycle_stage") != "deleted" and "model_id" not in about
            if is_run or folder == self.top:
                title, started = about.get("run_name", ""), about.get("start_time", "")
                yield Found("mlflow", folder, metrics, title, started)
        else:
            yield from _trainer_state(folder, files, folders)
            yield from self._event_logs(folder, files)
            for file in files:
                if "tfevents" not in file.name and file.name != _TRAINER_STATE:
                    yield Found("text", file, {file: ""})

    def _mlflow_metrics(
        self, folder: Path, names: set[str], folders: list[Path]
    ) -> dict[Path, str]:
        inner = folder if folder == self.top and folder.name == "metrics" else folder / "metrics"
        if inner not in (folder, *folders):
            return {}
        search = FolderSearch(inner)
        metrics = search.metric_files()
        self.names_seen += search.names_seen
        return metrics if "meta.yaml" in names or _are_metrics(list(metrics)) else {}

    def metric_files(self) -> dict[Path, str]:
        """MLflow keeps the metric val/loss in a sub-folder, and the machine's load in system/."""
        files, waiting = [], [self.top]
        while waiting:
            found, folders = self._listed(waiting.pop())
            files += found
            waiting += [folder for folder in folders if folder != self.top / "system"]
        return {file: file.relative_to(self.top).as_posix() for file in files}

    def _event_logs(self, folder: Path, files: list[Path]) -> Iterator[Found]:
        if logged := [file for file in files if "tfevents" in file.name]:
            part = self.part_of_run(logged[0]) if logged == files else ""
            place = folder.parent if part and folder != self.top else folder
            yield Found("events", place, dict.fromkeys(logged, part))

    def part_of_run(self, file: Path) -> str:
        """What an event file's first tags say of its folder. It is asked until there are some."""
        if file in self._parts:
            return self._parts[file]
        reader, start = events.EventReader(file.name), b""
        with suppress(InputError):
            reader.feed(start := start_of(file, _GLANCE))
        part = events.part_named(file.absolute().parent.name, reader.points)
        if reader.points or len(start) == _GLANCE:
            self._parts[file] = part
        return part


def _are_metrics(files: list[Path]) -> bool:
    with suppress(InputError):
        return any(mlflow.is_metric_file(start_of(file, _GLANCE)) for file in files[:3])
    return False


def _trainer_state(folder: Path, files: list[Path], folders: list[Path]) -> Iterator[Found]:
    """Each Hugging Face checkpoint holds the history so far, so only the latest counts."""
    checkpoints = [inner for inner in folders if re.fullmatch(r"checkpoint-\d+", inner.name)]
    folders[:] = sorted(set(folders) - set(checkpoints), key=lambda f: (f.is_symlink(), f))
    checkpoints.sort(key=lambda inner: int(inner.name.split("-")[1]), reverse=True)
    with suppress(OSError):
        saved = (inner / _TRAINER_STATE for inner in checkpoints)
        states = [file for file in files if file.name == _TRAINER_STATE]
        if states := [*states, *islice(filter(Path.is_file, saved), 1)]:
            yield Found("text", folder, {max(states, key=lambda file: file.stat().st_size): ""})
