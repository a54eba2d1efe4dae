"""Which check each printed value belongs to, given the lines before it."""

import re
from array import array
from dataclasses import dataclass, field

from regtui.data.logs.printed.tables import Tables
from regtui.data.logs.printed.vocabulary import is_held_out, is_measure
from regtui.data.logs.printed.wording import Said, read_line
from regtui.data.logs.run_log import Framework
from regtui.data.reading.text import MAX_COLUMNS

NEW, AGAIN, LATE = 0, 1, 2
"""A row is AGAIN if it follows a check with no new counter, and LATE if training had ended."""

_NONE = -1.0
"""For a counter that is not known."""
_NO_HEADING = Said()
_WITH_MEAN = re.compile(r"# \( *#\)")


@dataclass
class PrintedColumn:
    rows: "array[int]" = field(default_factory=lambda: array("i"))
    values: "array[float]" = field(default_factory=lambda: array("d"))
    lent: bool = False
    """Whether its name has a side only from the value before it."""
    by_batch: bool = False
    """Whether its latest value is only the last of several batches."""


class PrintedRows:
    """The values that one process printed. A row holds those with the same counters."""

    def __init__(self) -> None:
        self.columns: dict[str, PrintedColumn] = {}
        self.epochs, self.steps = array("d"), array("d")
        self.lines, self.kinds = array("q"), array("b")
        self.framework: Framework | None = None
        self.crowded = False
        """Whether names were dropped to stay within MAX_COLUMNS."""
        self.tables = Tables()
        self._epoch = self._step = _NONE
        self._kind = NEW
        self._named_counters = False
        self._epoch_is_over = False
        self._checked = False
        self._first_open_row: int | None = None
        """If epochs are printed once they are over, the first row that awaits its epoch."""
        self._heading = Said()
        self._bar = _Bar()

    def read(self, line: str) -> Said:
        """What the line would say here. Nothing is changed."""
        if row := self.tables.read_row(line):
            return row
        said = read_line(line, self._heading.side)
        starts_anew = said.bar or (said.epoch, said.step, said.position) != (None, None, None)
        is_hint = self._heading.side and not self._heading.heading
        return read_line(line) if is_hint and starts_anew else said

    def add(self, line: str, number: int, said: Said) -> None:
        if not said.values and said.epoch is None and self.tables.take_header(line):
            return
        heading = self._heading
        if said.heading or _announces_a_check(said):
            self._heading = said
        elif not (heading.side and _is_list_item(said)):
            self._heading = _NO_HEADING
        self.framework = said.framework or self.framework
        if said.best or (heading.best and not heading.values):
            return
        self._place(said)
        if said.bar:
            self._bar.drop_stale_values(said)
        held_out = sum(map(is_held_out, said.values))
        measures = sum(map(is_measure, said.values))
        has_counter = said.epoch is not None or said.step is not None
        closes_epoch = self._closes_epoch(said)
        if has_counter:
            self._count(said, is_check=held_out > 0, is_remark=not measures)
        elif said.ending:
            self._kind = LATE
        if "train_runtime" in said.values:  # Hugging Face's summary, with the mean loss
            self._kind = LATE
        elif said.values:
            self._store(said, number, has_counter)
            # A line with a position and only held-out values is one batch of a check.
            self._checked |= held_out > 0 and (said.position is None or held_out < measures)
        if closes_epoch:
            self._first_open_row, self._epoch = len(self.lines), self._epoch + 1
            self._kind, self._checked, self._epoch_is_over = NEW, False, False

    def _closes_epoch(self, said: Said) -> bool:
        """Whether this is "Epoch 3 done" in a log that names an epoch only then. If so, the rows
        before it are given that epoch."""
        if said.epoch is None or not said.done:
            return False
        if self._first_open_row is None and self._epoch == _NONE and self._checked:
            trained = any(is_measure(name) and not is_held_out(name) for name in self.columns)
            self._first_open_row = 0 if trained else None
        if self._first_open_row is None:
            return False
        for row in range(self._first_open_row, len(self.epochs)):
            self.epochs[row] = said.epoch
        return True

    def _place(self, said: Said) -> None:
        """Decide what the line's numbers without a name count: [3/50], or 200/500."""
        if not said.bare:
            self._named_counters |= said.epoch is not None or said.step is not None
        elif self._named_counters and not said.framework and said.step is None:
            said.position, said.epoch = said.epoch, None
        elif not (said.framework or any(map(is_measure, said.values)) or said.shape == "[#/#]"):
            said.epoch = said.step = None
        if said.position is None or said.step is not None:
            return
        if said.bar and self._named_counters:
            return
        sides = {is_held_out(name) for name in said.values if is_measure(name)}
        if len(sides) == 2:
            said.step = said.position

    def _count(self, said: Said, is_check: bool, is_remark: bool) -> None:
        epoch, step = self._epoch, self._step
        if said.epoch is not None:
            epoch, step = said.epoch, step if epoch in (said.epoch, _NONE) else _NONE
        elif self._epoch_is_over:
            epoch = _NONE  # these steps belong to the epoch that is printed next
        if said.step is not None:
            step = said.step
        goes_back = epoch < self._epoch if said.epoch is not None else step < self._step
        if said.aside and is_remark and (goes_back or (said.step is not None and epoch >= 0)):
            return
        if said.epoch is not None and (is_check or epoch != self._epoch):
            self._epoch_is_over = is_check and said.step is None
        if (epoch, step) != (self._epoch, self._step):
            self._epoch, self._step = epoch, step
            self._kind, self._checked = NEW, False

    def _store(self, said: Said, number: int, has_counter: bool) -> None:
        row = len(self.lines) - 1
        now = (self._epoch, self._step, self._kind)
        is_new = row < 0 or now != (self.epochs[row], self.steps[row], self.kinds[row])
        if self._checked and not has_counter and not is_new:
            known = (self.columns[name] for name in said.values if name in self.columns)
            if is_new := any(column.rows[-1] == row for column in known):
                self._kind, self._checked = max(self._kind, AGAIN), False
        if is_new:
            row += 1
            self.epochs.append(self._epoch)
            self.steps.append(self._step)
            self.kinds.append(self._kind)
            self.lines.append(number)
        for name, value in said.values.items():
            column = self.columns.get(name) or self._new_column(name)
            column.lent = name in said.lent
            if column.rows and column.rows[-1] == row:
                column.values[-1], column.by_batch = value, _is_one_batch(said)
            else:
                column.rows.append(row)
                column.values.append(value)
            if is_held_out(name):
                self.lines[row] = number

    def _new_column(self, name: str) -> PrintedColumn:
        if len(self.columns) >= MAX_COLUMNS - 2:  # the counters are columns too
            kept = set(sorted(self.columns, key=self._worth)[-MAX_COLUMNS // 2 :])
            self.columns = {name: self.columns[name] for name in self.columns if name in kept}
            self.crowded = True
        return self.columns.setdefault(name, PrintedColumn())

    def _worth(self, name: str) -> tuple[bool, int, int]:
        return is_measure(name), len(self.columns[name].rows), -len(name)


def _announces_a_check(said: Said) -> bool:
    """Whether values with no side that come next are held out: after "Validating...", or in the
    summary under the last batch of a check."""
    if not is_held_out(said.side) or said.done or said.bar:
        return False
    if said.values:
        return said.position is not None or said.bare
    return "#" not in said.shape and len(said.shape.split()) <= 3


def _is_one_batch(said: Said) -> bool:
    """A bar, and "0.5 (0.6)", show the mean so far."""
    return said.position is not None and not (said.bar or _WITH_MEAN.search(said.shape))


def _is_list_item(said: Said) -> bool:
    return len(said.values) == 1 and said.shape.count("#") == 1


class _Bar:
    """A training bar goes on showing the last check's values while the next epoch runs."""

    def __init__(self) -> None:
        self._shown: dict[str, float] = {}
        self._position: float | None = None
        self._validated = False

    def drop_stale_values(self, said: Said) -> None:
        if not said.values and is_held_out(said.side):
            self._validated = True  # a bar of validation batches
            said.epoch = said.step = None
            return
        if said.position == 0 and said.epoch is not None:
            said.values = {}
        shown = {name: value for name, value in said.values.items() if is_held_out(name)}
        validated = self._validated and said.position == self._position
        if shown and validated and said.epoch is not None:
            said.step = said.position
        elif repr(shown) == repr(self._shown):  # as text, NaN equals NaN
            said.values = {name: said.values[name] for name in said.values if name not in shown}
        self._shown = shown or self._shown
        self._position, self._validated = said.position, False
