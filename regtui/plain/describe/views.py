"""Any view as whole lines: in short, or with more of its numbers."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest

import numpy as np

from regtui.plain.describe.charts import chart_numbers, chart_text
from regtui.render.bars import bar_value
from regtui.scene import Bars, Cell, Chart, Diagram, Images, Prose, Role, Table, Tiles, View
from regtui.spelling import counted

FEW_ROWS, _MOST_ROWS = 12, 200
"""The first takes in a histogram of seeds, and the ten weights of the lasso."""
FEWEST_ROWS = 3
"""Enough to show what a table is like, where it only illustrates a step."""
_ADJACENT = re.compile(r"(?<=\d) +(?=[-−]?\d|(?:yes|no)$)")
_BRACKETED = re.compile(r"\[(.+)\]")
_INK = 0.5


def text_of(cell: Cell) -> str:
    return cell if isinstance(cell, str) else cell[0]


def sentence(text: str) -> str:
    text = text.strip()
    return text if not text or text[-1] in ".?!:" else text + "."


def capital(text: str) -> str:
    """As a sentence. A Greek letter in capitals would be another symbol."""
    text = re.sub("^λ", "lambda", text)
    return sentence(text[:1].upper() + text[1:] if text[:1].isascii() else text)


def _entry(cell: Cell) -> str:
    """A screen reader passes over brackets, so the entry that they pick out gets a word."""
    text = _ADJACENT.sub(", ", text_of(cell).strip())
    return f"{found[1]} (star)" if (found := _BRACKETED.fullmatch(text)) else text


def _named(names: Sequence[str], entries: Sequence[str]) -> str:
    """A word stands between a name that ends in a number and its value."""
    pairs = zip_longest(map(str.strip, names), entries, fillvalue="")
    said = (f"{name}{' gives' * name[-1:].isdecimal()} {entry}" for name, entry in pairs if entry)
    return "; ".join(map(str.strip, said))


def _bar_rows(view: Bars) -> Iterator[str]:
    for label, bars in view.rows:
        values = _named(view.columns, [bar_value(bar, view.axis) for bar in bars])
        yield ": ".join(filter(None, (_entry(label), values)))


def _tile_rows(view: Tiles, in_order: bool) -> Iterator[str]:
    names = {role: label for label, role in view.legend} | {Role.UNSEEN: "not shown yet"}
    for label, roles in view.rows:
        words = [names.get(role, "other") for role in roles]
        runs = [(word, len([*run])) for word, run in groupby(words)]
        tally = ", ".join(
            f"{n} {word}" for word, n in (runs if in_order else Counter(words).items())
        )
        name = label.strip() and f"{view.measure} {label.strip()}".strip()
        yield ": ".join(filter(None, (name, tally)))


def _image_rows(view: Images, in_full: bool) -> Iterator[str]:
    if not in_full:
        tally = Counter(label for label, _, _ in view.images)
        yield from (f"{counted(count, 'image')} of {label}" for label, count in tally.items())
        return
    for label, _, pixels in view.images:
        columns = ", ".join(map(str, np.sum(pixels > _INK, axis=0)))
        yield f"{label}: inked pixels in each column, from the left: {columns}"


def _diagram_rows(view: Diagram) -> Iterator[str]:
    name, count, most = view.gauge
    strong, dropped = np.sum(view.strong & ~view.dropped), np.sum(view.dropped)
    yield f"{len(view.strong)} hidden units: {strong} with a large weight, {dropped} dropped"
    yield f"{name}: {count} of {most}"


def _rows(view: Bars | Table | Tiles | Images | Diagram, in_full: bool) -> Iterator[str]:
    match view:
        case Bars():
            return _bar_rows(view)
        case Table():
            return (_named(view.header, [*map(_entry, row)]) for row in view.rows)
        case Tiles():
            return _tile_rows(view, in_full)
        case Images():
            return _image_rows(view, in_full)
    return _diagram_rows(view)


def view_text(view: View, number: int, in_full: bool = False, few: int = FEW_ROWS) -> list[str]:
    """What follows the title. `number` is the one by which the listener asks for this view."""
    if isinstance(view, Chart):
        return [*dict.fromkeys((chart_numbers if in_full else chart_text)(view))]
    if isinstance(view, Prose):
        return [text for paragraph in view.paragraphs if (text := text_of(paragraph).strip())]
    rows = [*_rows(view, in_full)]
    if isinstance(view, Bars) and not (view.columns or in_full) and len(rows) <= FEW_ROWS:
        rows = ["; ".join(rows)]
    # One row more is no longer than the line that would announce it.
    most = _MOST_ROWS if in_full else few + (len(rows) == few + 1)
    first = max(view.focus - most + 1, 0) if isinstance(view, Table) else 0
    lines = [*map(sentence, filter(None, rows[first:]))][:most]
    if left := sum(map(bool, rows)) - len(lines):
        lines.append(f"{counted(left, 'more row')}." + f" Type numbers {number}." * (not in_full))
    caption = "" if isinstance(view, Diagram) else view.caption.replace("[ ]", "A star")
    unfilled = ": ? " in caption  # it waits for a tally that the rows give as far as is known
    return [sentence(caption)] * bool(caption and not unfilled) + lines
