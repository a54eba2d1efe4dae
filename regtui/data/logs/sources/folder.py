"""A folder of logs, kept up with: which of its files are worth reading, and which are runs."""

import re
from collections import Counter
from contextlib import suppress
from pathlib import Path

from regtui.data.logs.names import is_loss
from regtui.data.logs.run_log import RunLog
from regtui.data.logs.sources.finding import FolderSearch, Found
from regtui.data.logs.sources.followed import FollowedLog, follow
from regtui.data.logs.sources.likeness import are_copies
from regtui.data.logs.sources.streams import start_of
from regtui.data.logs.sources.text import START, TextLog
from regtui.engine.progress import Tick, silent, stage
from regtui.errors import InputError

MAX_LOGS = 200
"""The files of one folder that are read."""
MAX_FOLDER_BYTES = 2 * 2**30
GONE_AFTER = 30
"""The searches in a row that must miss a log before its runs are dropped."""
_NAMES_A_LOOK = 200
"""A larger folder is searched less often than its logs are looked at."""
_TRIAL = 4 * START
_NO_LOG = re.compile(
    r"(?i).*\.(py[cix]?|ipynb|sh|sbatch|slurm|c|cc|cpp|cu|h|r|m|js|css|html?|md|rst|tex|pdf|"
    r"ya?ml|toml|ini|cfg|lock|xml|png|jpe?g|gif|bmp|webp|tiff?|svg|mp[34]|wav|flac|pth?|ckpt|bin|"
    r"safetensors|h5|hdf5|keras|onnx|pb|pkl|pickle|joblib|np[yz]|cbm|model|arrow|parquet|xlsx?|"
    r"zip|tar|tgz|tar\.gz|so|tmp)|.*~|makefile|licen[cs]e.*|readme.*|requirements.*|merges\.txt|"
    r"(.*config|tokenizer|vocab|special_tokens_map|.*_results)\.(json|txt)"
)
_PRINTED = re.compile(r"(?i).*\.(out|err|log|std(out|err)|[oe]\d+)(\.\d+)?(\.gz)?")
_TELLING = re.compile(
    r"(?i)(?<![a-z])(log(?!o)|metric|result|histor|loss|progress|slurm|out(put)?\b|mlflow|wandb)"
)
_LOGGED_JSON = re.compile(
    rb'"[^"]{0,40}(history|loss|iterations|val)[^"]{0,40}"\s*:\s*[\[{]|"\w*loss"\s*:\s*\d+\.'
)
_FORMATS = ("JSON", "table", "catboost", "mlflow", "events", "console")
"""Of two copies of a run, the one that tells more comes first."""


class FollowedFolder:
    def __init__(self, top: Path, encoding: str | None, metric: str | None) -> None:
        self.top, self._encoding, self._metric = top, encoding, metric
        self._search = FolderSearch(top)
        self._logs: dict[Found, FollowedLog] = {}
        self._missed: Counter[Found] = Counter()
        self._no_logs: dict[Found, None] = {}
        """Large files whose start showed no curve."""
        self._skipped: Counter[str] = Counter()
        self._too_many: set[Found] = set()
        self._looks_to_wait = 0
        self._shown: list[FollowedLog] = []
        self._copies: list[str] = []

    @property
    def logs(self) -> list[FollowedLog]:
        return list(self._logs.values())

    def look(self, tick: Tick = silent) -> None:
        if self._looks_to_wait:
            self._looks_to_wait -= 1
        else:
            self._take(self._search.logs())
            self._looks_to_wait = self._search.names_seen // _NAMES_A_LOOK
        for place, log in enumerate(self._logs.values()):
            log.look(stage(tick, place, len(self._logs)))

    def _take(self, found: list[Found]) -> None:
        self._skipped = Counter(f.place.suffix or f.place.name for f in found if _is_no_log(f))
        passed_over = self._too_many.union(self._no_logs)
        present = {log: log for log in found if not _is_no_log(log) and log not in passed_over}
        for log, followed in list(self._logs.items()):
            followed.found = present.get(log, followed.found)
            self._missed[log] = 0 if present.pop(log, None) else self._missed[log] + 1
            if self._missed[log] > GONE_AFTER:
                del self._logs[log], self._missed[log]

        # Files named as logs are come first, then the newest. Later ones get room of their own.
        room = (2 if self._logs else 1) * MAX_LOGS - len(self._logs)
        new, size = [], 0
        stamps = {log: _time_and_size(log) for log in present}
        for log in sorted(stamps, key=lambda log: (_is_telling(log), stamps[log]), reverse=True):
            if room <= 0 or size > MAX_FOLDER_BYTES:
                self._too_many.add(log)
            elif stamps[log][1] > _TRIAL and not self._starts_as_a_log(log):
                self._no_logs[log] = None
            else:
                new.append(log)
                size += stamps[log][1]
            room -= 1
        for log in sorted(new, key=_natural_order):
            self._logs[log] = follow(log, self._encoding)

    def _starts_as_a_log(self, log: Found) -> bool:
        """So that a data set is not read to its end."""
        if not _is_one_file(log) or _PRINTED.fullmatch(log.place.name):
            return True
        with suppress(InputError):
            start = start_of(log.place, _TRIAL)
            text = TextLog(log.place.name, self._encoding)
            text.feed(start[: start.rfind(b"\n") + 1])
            if start.lstrip().startswith((b"{", b"[")) and _LOGGED_JSON.search(start):
                return True
            return any(map(self._is_run, text.runs(True, silent)[1]))
        return False

    def _is_run(self, run: RunLog) -> bool:
        """Any table of numbers has columns, and any settings file has one value of each."""
        first = run.metrics[0]
        named = any(metric.name == self._metric for metric in run.metrics)
        trained = run.training_loss or any(is_loss(metric.name) for metric in run.metrics)
        curves = (first.validation, first.training or (), run.training_loss or ())
        logged = named or trained or (run.has_validation and run.unit != "row")
        return bool(logged) and max(map(len, curves)) > 1

    def held(self) -> list[tuple[FollowedLog, list[RunLog]]]:
        """Each log that holds runs, with them. Copies count once, under the name first shown."""
        held = {log: list(filter(self._is_run, log.runs)) for log in self._logs.values()}
        held = {log: runs for log, runs in held.items() if runs}
        groups: dict[FollowedLog, list[FollowedLog]] = {}
        for log in sorted(held, key=lambda log: (log not in self._shown, _rank(log))):
            alike = (
                group
                for first, group in groups.items()
                if all(_may_copy(log, other) for other in group)
                and len(held[log]) == len(held[first])
                and all(map(are_copies, held[log], held[first]))
            )
            if group := next(alike, None):
                group.append(log)
            else:
                groups[log] = [log]
        self._shown = [log for log in held if log in groups]
        copies = (log for log in held if log not in groups)
        self._copies = [log.name + "'s event files" * (log.format == "events") for log in copies]
        return [(log, _furthest([held[copy] for copy in groups[log]])) for log in self._shown]

    def _left_out(self) -> list[FollowedLog]:
        lacking = (log for log in self._logs.values() if not any(map(self._is_run, log.runs)))
        return sorted(lacking, key=lambda log: (not log.given_up, not _is_telling(log.found)))

    def notes(self) -> list[str]:
        notes = [log.note for log in self._shown if log.note]
        lacking = self._left_out()
        causes = [log.fault for log in lacking if log.fault and _is_telling(log.found)]
        notes += [f"Left out: {cause}." for cause in causes[:2]]
        names = [log.name for log in lacking if log.fault not in causes[:2]]
        if names := [*names, *(log.place.name for log in self._no_logs)]:
            notes.append(f"Left out, with no curve found: {_listed(names)}.")
        if self._copies:
            notes.append(
                f"Counted once, as copies of runs that are shown: {_listed(self._copies)}."
            )
        if self._too_many:
            notes.append(
                f"{len(self._too_many):,} older files were not read: the limit for a folder is "
                f"{MAX_LOGS} files or {MAX_FOLDER_BYTES // 2**30} GB. Give a sub-folder."
            )
        if unsearched := list(dict.fromkeys(self._search.unsearched)):
            notes.append(f"Not searched: {'; '.join(unsearched[:2])}.")
        return notes

    def why_hopeless(self) -> str:
        """What was found instead of a run."""
        lacking = self._left_out()
        if causes := [log.fault for log in lacking if log.fault and _is_telling(log.found)]:
            return f"{self.top} holds no log that can be read: {causes[0]}"
        names = [*(log.name for log in lacking), *(log.place.name for log in self._no_logs)]
        kinds = [f"{count:,} {kind}" for kind, count in self._skipped.most_common()]
        parts = [f"no curve was found in {_listed(names)}"] * bool(names)
        parts += [f"skipped as code, models or pictures: {_listed(kinds)}"] * bool(kinds)
        parts += [f"not searched: {why}" for why in self._search.unsearched[:1]]
        nothing = "it is empty, but for any hidden files, empty folders or Python environments"
        return f"{self.top} holds no training log: {'; '.join(parts) or nothing}"


def _is_one_file(log: Found) -> bool:
    return log.kind == "text" and log.place in log.files


def _is_no_log(log: Found) -> bool:
    return _is_one_file(log) and bool(_NO_LOG.fullmatch(log.place.name))


def _is_telling(log: Found) -> bool:
    return not _is_one_file(log) or bool(_TELLING.search(log.place.name))


def _time_and_size(log: Found) -> tuple[float, int]:
    """A packed file counts as large, since it may be."""
    with suppress(OSError, StopIteration):
        file = next(iter(log.files))
        status = file.stat()
        return status.st_mtime, status.st_size + _TRIAL * (file.suffix == ".gz")
    return 0, 0


def _natural_order(log: Found) -> list[str]:
    """version_2 comes before version_10, and MLflow's runs come as they were started."""
    parts = (*log.place.parent.parts, log.started or log.place.name)
    return [re.sub(r"\d+", lambda digits: digits[0].zfill(20), part) for part in parts]


def _rank(log: FollowedLog) -> tuple[int, int]:
    return _FORMATS.index(log.format), len(log.name)


def _may_copy(one: FollowedLog, other: FollowedLog) -> bool:
    """Two runs with one seed can agree too. Copies differ in format, or are a file and the
    name that it was rotated or packed to."""
    short, long = sorted((str(one.found.place), str(other.found.place)), key=len)
    return one.format != other.format or bool(
        re.fullmatch(re.escape(short) + r"([.-]\d+)?(\.gz)?", long) and _is_one_file(one.found)
    )


def _furthest(copies: list[list[RunLog]]) -> list[RunLog]:
    """The first, unless another has clearly more. Writers flush at different times."""
    checks = [len(runs[-1].metrics[0].validation) for runs in copies]
    return copies[checks.index(max(checks)) if max(checks) > checks[0] + 2 else 0]


def _listed(names: list[str]) -> str:
    return ", ".join(names[:3]) + (f" and {len(names) - 3:,} more" if names[3:] else "")
