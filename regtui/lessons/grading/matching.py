"""Whose hand-in each is, among the people of a roster. Between two of them it never guesses."""

import re
import unicodedata
from collections import defaultdict
from pathlib import PurePath

from regtui.errors import InputError
from regtui.lessons.grading.gradebook import Row
from regtui.lessons.grading.roster import Person, Roster
from regtui.lessons.grading.senders import Sender

_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)
_ACCENTS = re.compile("[\u0300-\u036f]")
_SHARES_IDS = {"Canvas": "Canvas", "Moodle": "Moodle worksheet"}
_BY_DOWNLOAD, _BY_HANDIN = 0, 1


def words(text: str) -> list[str]:
    """Its words, in small letters and without accents."""
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    # Not \w, which would drop the vowel signs of Indian scripts.
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in plain)
    return "".join(kept).translate(_PLAIN_LETTERS).split()


class Directory:
    def __init__(self, roster: Roster) -> None:
        self.roster, self.people = roster, roster.people()
        self._ids = defaultdict[str, list[Person]](list)
        self._names = defaultdict[str, list[Person]](list)
        self._logins = defaultdict[str, list[Person]](list)
        self._groups = set(map(roster.reader("group"), roster.rows)) - {""}
        for person in self.people:
            self._ids[person.id].append(person)
            # Family name first or last, and run together as Canvas writes it.
            parts = words(person.name)[:12]
            for name in {"".join(parts[n:] + parts[:n]) for n in range(len(parts))}:
                self._names[name].append(person)
            logins = {login.casefold() for login in person.logins}
            for login in logins | {login.partition("@")[0] for login in logins}:
                self._logins[login].append(person)

    def _named(self, text: str) -> list[Person]:
        return self._names.get("".join(words(text)), [])

    def _called(self, text: str) -> list[Person]:
        """By login, email or name."""
        return list(dict.fromkeys(self._logins.get(text.casefold(), []) + self._named(text)))

    def _shares_ids(self, sender: Sender) -> bool:
        return _SHARES_IDS[sender.system] == self.roster.export and sender.id.isdigit()

    def senders(self, sender: Sender) -> list[Person]:
        """Whom the download may mean. An id is final, or a namesake could get the mark."""
        if sender.name in self._groups:  # Moodle then gives the group's id, not a student's
            return []
        return (
            self._ids.get(sender.id, []) if self._shares_ids(sender) else self._named(sender.name)
        )

    def owner(self, row: Row) -> tuple[Person, int]:
        """Whose hand-in it is, and on what evidence; or an InputError that says why none is."""
        sender, typed = row.sender, row.handin.student
        found = self.senders(sender) if sender else []
        if len(found) == 1:
            return found[0], _BY_DOWNLOAD
        if sender and sender.name in self._groups:
            raise InputError("a group handed it in")
        if sender and not found and self._shares_ids(sender):
            raise InputError(f"nobody in the roster has the id {sender.id}")
        for clue in (typed, PurePath(row.path).stem):
            found = [p for p in self._called(clue) if not found or p in found] or found
        if not found:
            names = dict.fromkeys(filter(None, (sender.name if sender else "", typed)))
            quoted = " or ".join(f'"{name}"' for name in names)
            raise InputError(f"nobody in the roster is called {quoted}")
        if found[1:]:
            raise InputError(f"it could be from {' or '.join(map(str, found[:5]))}")
        return found[0], _BY_HANDIN

    def match(self, rows: list[Row]) -> tuple[dict[Person, Row], dict[Row, str]]:
        """Each person's hand-in, and why each other hand-in is nobody's."""
        claims = defaultdict[Person, dict[Row, int]](dict)
        matched, unmatched = {}, {}
        for row in rows:
            try:
                person, evidence = self.owner(row)
                claims[person][row] = evidence
            except InputError as error:
                unmatched[row] = str(error)
        for person, rivals in claims.items():
            best = [row for row, evidence in rivals.items() if evidence == min(rivals.values())]
            if len(best) == 1:
                matched[person] = best[0]
            for row in rivals:
                if row is not matched.get(person):
                    unmatched[row] = f"another hand-in also seems to be from {person}"
        return matched, unmatched
