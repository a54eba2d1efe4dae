"""Who uploaded a file, as Canvas and Moodle write that into its name."""

import re
from dataclasses import dataclass, field
from typing import Literal

System = Literal["Canvas", "Moodle"]

# lovelaceada_LATE_4821_99310_name.json: the student's id, then the file's. Anonymous marking
# puts anon_ and five characters in place of the student.
_CANVAS = re.compile(
    r"(?:(?:LATE_)?anon_(?P<anonymous>[A-Za-z0-9]{5})"
    r"|(?P<name>.*?)(?:_LATE|_late)?_(?P<id>[1-9][0-9]{0,19}))_(?P<file>[1-9][0-9]{0,19})_."
)
# Ada Lovelace_4821_assignsubmission_file_, which is a folder or the start of a file's name.
_MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>[0-9]{1,20})_assignsubmission_")


@dataclass(frozen=True)
class Sender:
    system: System
    id: str
    name: str
    file_id: int = field(default=0, compare=False)
    """Canvas numbers files as they arrive."""

    def __str__(self) -> str:
        return f"{self.name} {self.id}".strip()


def sender_of(path: str) -> Sender | None:
    parts = re.split(r"[/\\]", path)
    for part in parts:
        if found := _MOODLE.match(part):
            return Sender("Moodle", found["id"], found["name"])
    if found := _CANVAS.match(parts[-1]):
        who = found["id"] or f"anon_{found['anonymous']}"
        return Sender("Canvas", who, found["name"] or "", int(found["file"]))
    return None
