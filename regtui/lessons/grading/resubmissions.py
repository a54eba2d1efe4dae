"""Which hand-ins are one student's, and which of those is the latest."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace

from regtui.lessons.format.lesson import Lesson
from regtui.lessons.grading.handin import Handin
from regtui.lessons.grading.senders import Sender

_COPY = re.compile(r"(?:-| \()([0-9]{1,3})\)?\.\w+$")
"""As in ada-2.json and ada (2).json."""


@dataclass(frozen=True, eq=False)
class Submission:
    path: str
    sender: Sender | None
    handin: Handin


def original_name(path: str) -> str:
    """The path without its ending, and without the number that a second copy is given."""
    return _COPY.sub("", path).removesuffix(".json")


def by_student(lesson: Lesson, submissions: list[Submission]) -> list[list[Submission]]:
    """Each student's hand-ins, with the one that counts first. Students keep their order.

    The download says who sent what. Without one, hand-ins are one student's if they bear one name
    and their answers agree, so two students with one login stay apart.
    """
    lasting = [step.id for step in lesson.steps if step.kind != "write"]
    submissions = _without_false_senders(submissions)
    sent = defaultdict[tuple[str, str], list[Submission]](list)
    for each in submissions:
        if each.sender:
            sent[each.sender.system, each.sender.id].append(each)
    groups = list(sent.values())
    named = defaultdict[str, list[list[Submission]]](list)
    for group in groups:
        for name in {each.handin.student for each in group}:
            named[name].append(group)
    for each in (each for each in submissions if not each.sender):
        namesakes = named[each.handin.student]
        fitting = [
            group
            for group in namesakes
            if not any(each.handin.contradicts(other.handin, lasting) for other in group)
        ]
        if len(fitting) == 1:
            fitting[0].append(each)
        else:
            groups.append([each])
            namesakes.append(groups[-1])
    places = {each: place for place, each in enumerate(submissions)}
    groups.sort(key=lambda group: min(places[each] for each in group))
    return [_latest_first(group) for group in groups]


def _without_false_senders(submissions: list[Submission]) -> list[Submission]:
    """A name such as lab_1_2_ada.json only looks like Canvas's, and must not make a class one
    student. A real sender uses a name or two, and each of their files has a number of its own."""
    names, files = defaultdict[Sender, set[str]](set), defaultdict[Sender, set[int]](set)
    for each in submissions:
        if each.sender and each.sender.system == "Canvas" and not each.handin.empty:
            names[each.sender].add(each.handin.student)
            files[each.sender].add(each.sender.file_id)
    false = {sender for sender in names if len(names[sender]) > min(len(files[sender]), 2)}
    return [replace(each, sender=None) if each.sender in false else each for each in submissions]


def _latest_first(group: list[Submission]) -> list[Submission]:
    """An empty hand-in comes last whatever its date, as a mistyped name makes one."""
    numbered = all(each.sender and each.sender.file_id for each in group)

    def recency(each: Submission) -> tuple[bool, int, str, int, int, int]:
        handin, copy = each.handin, _COPY.search(each.path)
        arrival = each.sender.file_id if each.sender and numbered else 0
        # Formats 1 and 2 have no date, but work only grows.
        work = sum(r.attempted + len(r.answers or r.tries) for r in handin.steps.values())
        number = int(copy[1]) if copy else 0
        return not handin.empty, arrival, handin.written, handin.restarts, work, number

    return sorted(group, key=recency, reverse=True)
