"""The numbers in what a training program printed."""

import re
from copy import deepcopy

from regtui.data.logs.printed.curves import as_records
from regtui.data.logs.printed.lines import PrintedLines
from regtui.data.logs.printed.recognise import is_console
from regtui.data.logs.printed.rows import PrintedRows
from regtui.data.logs.printed.tables import Tables
from regtui.data.logs.printed.vocabulary import is_held_out, is_measure
from regtui.data.logs.printed.wording import NUMBER, Said, read_line
from regtui.data.logs.records import Records

__all__ = ["ConsoleReader", "is_console"]

_RANK = re.compile(r" *+(?:(\d{1,4}): |\[(?:rank|default) ?(\d{1,4})\]:? ?)", re.IGNORECASE)
_MOST_RANKS = 16


class ConsoleReader:
    """Takes console output in pieces, cut anywhere, and keeps only its numbers."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._lines = PrintedLines()
        self._ranks = {-1: PrintedRows()}
        """What each process printed, by the rank that srun or torchrun puts before its lines."""
        self._rank_on_line = (0, -1)
        self._last_lines: dict[str, str] = {}
        """For each shape of line that was seen lately, the last line of that shape."""

    def feed(self, text: str) -> None:
        for line in self._lines.feed(text):
            rank, line = self._rank(line)
            self._rank_on_line = (self._lines.number, rank)
            if rank not in self._ranks:
                if rank and len(self._ranks) > _MOST_RANKS:
                    continue
                self._ranks[rank] = PrintedRows()
            said = self._ranks[rank].read(line)
            if said.values:
                if len(self._last_lines) > 100:
                    self._last_lines.clear()
                self._last_lines[said.shape] = line
            self._ranks[rank].add(line, self._lines.number, said)

    def records(self) -> Records:
        """All that has been fed so far. More may be fed afterwards."""
        ranks, notes = dict(self._ranks), []
        for line in self._lines.unfinished():
            rank, line = self._rank(line)
            if rank not in ranks or not (said := ranks[rank].read(line)).values:
                continue
            if self._is_whole(line, said):
                ranks[rank] = deepcopy(ranks[rank])
                ranks[rank].add(line, self._lines.number, said)
            elif any(map(is_measure, said.values)):
                why = "is cut short, as by a running job; it does not count"
                notes = [f"Line {self._lines.number} {why}."]
        rank = max(sorted(ranks), key=lambda rank: _fullness(ranks[rank]))
        if sum(_fullness(rows)[0] > 0 for rows in ranks.values()) > 1 and rank >= 0:
            notes.append(f"Several processes print here; these are the values of rank {rank}.")
        return as_records(ranks[rank], notes)

    def _rank(self, line: str) -> tuple[int, str]:
        """The rank that printed a line, or -1, and the line without it."""
        if prefix := _RANK.match(line):
            rank, rest = int(prefix[1] or prefix[2]), line[prefix.end() :]
            if prefix[2] or rank in self._ranks or _has_counter(rest):
                return rank, rest  # otherwise "12: " is itself the counter
        number, rank = self._rank_on_line
        return rank if number == self._lines.number else -1, line

    def _is_whole(self, line: str, said: Said) -> bool:
        """Whether a last line with no line feed ends as the others of its shape did."""
        if line.rstrip().endswith("}") or (said.bar and line.rstrip().endswith("]")):
            return True
        if said.shape not in self._last_lines:
            return False
        *_, number, end = NUMBER.split(line)
        *_, earlier, _ = NUMBER.split(self._last_lines[said.shape])
        return bool(end.strip(".eE+-")) or (not end and _is_as_long(number, earlier))


def _is_as_long(number: str, earlier: str) -> bool:
    """Whether a number has all its digits, as far as an earlier one in its place can tell."""
    if number.isalpha():
        return True
    if "e" in earlier.casefold():
        return bool(re.search(r"[eE][-+]\d\d", number))
    digits, wanted = (len(text.partition(".")[2]) for text in (number, earlier))
    return digits >= min(wanted, 8) if wanted else len(number) >= len(earlier)


def _has_counter(line: str) -> bool:
    said = read_line(line)
    return said.epoch is not None or said.step is not None or Tables().take_header(line)


def _fullness(rows: PrintedRows) -> tuple[int, int]:
    """The lengths of the longest held-out curve, and of the longest of any kind."""
    lengths = {name: len(column.rows) for name, column in rows.columns.items() if is_measure(name)}
    held_out = [length for name, length in lengths.items() if is_held_out(name)]
    return max(held_out, default=0), max(lengths.values(), default=0)
