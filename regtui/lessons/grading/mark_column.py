"""The column of a roster that gets a lab's marks, and what that column is out of."""

import re
from dataclasses import dataclass

from regtui.errors import InputError
from regtui.lessons.format.lesson import Lesson
from regtui.lessons.grading.matching import words
from regtui.lessons.grading.remarks import some
from regtui.lessons.grading.roster import Roster
from regtui.lessons.grading.sheet import text_cell

# Canvas heads an assignment "Lab 1 (8812)", and Moodle "Assignment: Lab 1 (Real)". Moodle imports
# points only, so its (Percentage) and (Letter) columns are of no use.
_CANVAS = re.compile(r"(?!.*(?:Current|Final|Override) (?:Score|Points|Grade))(.*?) ?\(\d+\)")
_MOODLE = re.compile(r"(?i)(?!.* total \(Real\))(?:(?:Assignment|Quiz): )?(.*?) ?\(Real\)")
_NUMBER = re.compile(r"([0-9][0-9.,\s]{0,15}?)(?:[.,]([0-9]{1,5}))?")


@dataclass(frozen=True)
class MarkColumn:
    place: int
    stated: str
    """What the file says that it is out of, if it says."""
    added: bool = False


def number_in(cell: str) -> float | None:
    """As Canvas reads one: the last point or comma is the decimal mark."""
    found = _NUMBER.fullmatch(cell.strip())
    return float(f"{re.sub(r'[^0-9]', '', found[1])}.{found[2] or 0}") if found else None


def assignments(roster: Roster) -> dict[int, str]:
    """The title of each, by its column."""
    pattern = _CANVAS if roster.export == "Canvas" else _MOODLE
    found = (pattern.fullmatch(heading.strip()) for heading in roster.header)
    return {place: title[1] for place, title in enumerate(found) if title}


def mark_column(roster: Roster, lesson: Lesson, wanted: str | None) -> MarkColumn:
    """The column that is `wanted`, or else the lab's own. If it has none, one is added."""
    if roster.export == "Moodle worksheet":
        if roster.place("scale") is not None:
            raise InputError(f"{roster.name} is graded on a scale; give the assignment points")
        most = map(roster.reader("maximumgrade"), roster.rows)
        return MarkColumn(roster.place("grade") or 0, next(filter(None, most), ""))
    places = _of_lab(roster, lesson) if wanted is None else _called(roster, wanted)
    if places[1:]:
        headings = some([repr(roster.header[place]) for place in places])
        raise InputError(f"the marks could go in any of {headings}; name one with --column")
    if not places:
        return _added(roster, text_cell(lesson.title))
    points = roster.points_row
    return MarkColumn(places[0], points[places[0]] if points else "")


def _called(roster: Roster, wanted: str) -> list[int]:
    titles, name = assignments(roster), words(wanted)
    whole = [place for place in titles if words(roster.header[place]) == name]
    exact = [place for place, title in titles.items() if words(title) == name]
    begun = [place for place, title in titles.items() if words(title)[: len(name)] == name]
    if not (places := whole or exact or begun):
        known = ", ".join(map(repr, titles.values())) or "none"
        raise InputError(f"{roster.name} has no assignment {wanted!r}; it has {known}")
    return places


def _of_lab(roster: Roster, lesson: Lesson) -> list[int]:
    """Those named as the lab is. A mere likeness will do only where no mark could be lost."""
    titles = {place: words(title) for place, title in assignments(roster).items()}
    names, people = [words(lesson.title), words(lesson.id)], roster.people()
    empty = [n for n in titles if all(number_in(person.cells[n]) is None for person in people)]

    def alike(title: list[str]) -> bool:
        """As "Lab 1" is to "Lab 1: delivery times", and not to "Lab 10"."""
        pairs = [(f" {' '.join(title)} ", f" {' '.join(name)} ") for name in names]
        return any(theirs in ours or ours in theirs for theirs, ours in pairs)

    exact = [place for place, title in titles.items() if title and title in names]
    like = [place for place, title in titles.items() if alike(title) or len(titles) == 1]
    return exact or (like if like[1:] else [place for place in like if place in empty])


def _added(roster: Roster, title: str) -> MarkColumn:
    """Both systems ask, on import, which assignment an unknown column is for."""
    if title in roster.header:  # this file has been through regtui before
        place, points = roster.header.index(title), roster.points_row
        return MarkColumn(place, points[place] if points else "", added=True)
    place = roster.place("lastdownloadedfromthiscourse") or len(roster.header)
    roster.header.insert(place, title)
    for row in filter(None, roster.rows):
        row.insert(place, "")
    return MarkColumn(place, "", added=True)
