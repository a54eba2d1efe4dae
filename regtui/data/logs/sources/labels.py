"""Short names that tell logs apart, and that stay once they are given."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from regtui.data.logs.sources.followed import FollowedLog

_SAYS_NOTHING = re.compile(
    r"(?i)(metrics|results|history|progress|output|stdout|logs?|train(ing)?([-_]log)?)\.\w+"
)


class LogLabels:
    def __init__(self) -> None:
        self._given: dict[FollowedLog, str] = {}

    def of(self, logs: Iterable[FollowedLog], given: Iterable[Path]) -> dict[FollowedLog, str]:
        """Logs of one name are told apart by the first of their other names that differ."""
        tops = set(given)
        names = {log: _names(log, tops) for log in logs}
        self._given = {log: label for log, label in self._given.items() if log in names}
        namesakes = defaultdict(list)
        for log in names:
            namesakes[log.name].append(log)
        for group in namesakes.values():
            if new := [log for log in group if log not in self._given]:
                taken = set(self._given.values())
                for choice in zip(*(names[log] for log in group), strict=True):
                    labels = dict(zip(group, choice, strict=True))
                    if len(set(choice)) == len(group) and taken.isdisjoint(map(labels.get, new)):
                        break
                for log in new:
                    self._given[log] = unused(labels[log], self._given.values())
        return self._given


def unused(label: str, taken: Iterable[str]) -> str:
    others = set(taken)
    numbered = (f"{label} ({number})" for number in range(2, len(others) + 3))
    return next(name for name in (label, *numbered) if name not in others)


def _names(log: FollowedLog, tops: set[Path]) -> list[str]:
    """What it could be called, shortest first."""
    place = log.found.place
    if log.found.title:
        return [log.name, *[f"{log.name} {_run_folder(place)[:6]}"] * 6]
    *_, third, second, first, _name = ("", "", "", *Path(os.path.abspath(place)).parts)  # noqa: PTH100
    # In a folder of runs, each results.csv goes by its sub-folder, even while it is the only one.
    is_plain = _SAYS_NOTHING.fullmatch(log.name) and tops.isdisjoint([place, place.parent])
    own = first if is_plain else log.name
    folders = [first, second, f"{first}/{log.name}", third, f"{second}/{first}"]
    return [own, *(name or own for name in folders), str(place)]


def _run_folder(place: Path) -> str:
    """MLflow names it by the run's id."""
    inside = (folder for folder in place.parents[:3] if folder.name == "metrics")
    return next((folder.parent.name for folder in inside), place.name)
