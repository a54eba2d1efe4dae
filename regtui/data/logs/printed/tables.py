"""Values printed in columns, under a line of names."""

import re
from dataclasses import dataclass

from regtui.data.logs.printed.lines import LONGEST
from regtui.data.logs.printed.vocabulary import has_side, is_measure, is_side
from regtui.data.logs.printed.wording import NUMBER, Said

_BAR = re.compile(r": ++\d++%.*")
_CELL = re.compile(r"[^\s|│┃]++(?: [^\s|│┃]++)*+")
_WORD = re.compile(r"[^\s|│┃]++")
_COUNTERS = {"epoch": "epoch", "step": "step", "iter": "step", "iteration": "step"}
_GROUP = re.compile(r"(Box|Mask|Pose)\((\w+)")


@dataclass(frozen=True)
class _Header:
    names: list[str]
    ends: list[int]
    """Where each name ends on its line."""


class Tables:
    """The table being printed. Ultralytics follows each row with a second table, of scores."""

    def __init__(self) -> None:
        self._main: _Header | None = None
        self._scores: _Header | None = None

    def take_header(self, line: str) -> bool:
        """Whether the line is a header. If so, the rows that follow are read by it."""
        header = _header(line)
        if header and any(name in _COUNTERS.values() for name in header.names):
            self._main, self._scores = header, None
        elif header and self._is_ultralytics and header.names[0].casefold().startswith("class"):
            self._scores = _Header(_as_in_results(header.names), header.ends)
        else:
            return False
        return True

    @property
    def _is_ultralytics(self) -> bool:
        return self._main is not None and "gpu_mem" in map(str.casefold, self._main.names)

    def read_row(self, line: str) -> Said | None:
        if self._main is None:
            return None
        line = _BAR.sub("", line)
        is_total = self._scores is not None and line.split()[:1] == ["all"]
        header = self._scores if self._scores and is_total else self._main
        said = Said(shape=" ".join(header.names))
        said.framework = "ultralytics" if self._is_ultralytics else None
        for name, cell in _under(header, line).items():
            if name in _COUNTERS.values():
                if re.fullmatch(r"\d++(?:\.\d++)?(?:/\d++)?", cell):
                    setattr(said, name, float(cell.partition("/")[0]))
            elif NUMBER.fullmatch(number := cell.rstrip("%*")):
                said.values[name] = float(number.replace(",", ""))
        counted = is_total or said.epoch is not None or said.step is not None
        return said if counted and any(map(is_measure, said.values)) else None


def _header(line: str) -> _Header | None:
    if len(line) > LONGEST // 10 or not re.search(r"(?i)\b(?:epoch|step|iter|class)", line):
        return None
    line = _BAR.sub("", line)
    cells = [(cell[0], cell.end()) for cell in _CELL.finditer(line)]
    if len(cells) < 2:
        cells = []
        for word in _WORD.finditer(line):
            side = cells.pop()[0] + " " if cells and is_side(cells[-1][0]) else ""
            cells.append((side + word[0], word.end()))
        if not any(has_side(name) and is_measure(name) for name, _ in cells):
            return None  # a sentence
    # A logger's prefix stands before the first name.
    first = next((k for k, (name, _) in enumerate(cells) if _counter(name)), 0)
    if first and re.search(r"\d|:", cells[0][0] + cells[first][0]):
        cells = cells[first:]
    names = [_counter(name) or name for name, _ in cells]
    if any(NUMBER.search(name) or ":" in name.replace(".5:", "") for name in names):
        return None
    return _Header(names, [end for _, end in cells]) if any(map(is_measure, names)) else None


def _counter(cell: str) -> str:
    return _COUNTERS.get(re.split(r"[-:\]] ", cell)[-1].strip("# ").casefold(), "")


def _under(header: _Header, line: str) -> dict[str, str]:
    """The cell under each name."""
    width = len(header.names)
    cells = list(_CELL.finditer(line))
    if len(cells) != width:
        cells = list(_WORD.finditer(line))
    if len(cells) >= width:
        if any(cell[0][-1] in ":=" for cell in cells[-width:]):
            return {}
        return {name: cell[0] for name, cell in zip(header.names, cells[-width:], strict=True)}
    # Some cells are blank. The others must end where their names do.
    names = dict(zip(header.ends, header.names, strict=True))
    return {names[cell.end()]: cell[0] for cell in cells if cell.end() in names}


def _as_in_results(printed: list[str]) -> list[str]:
    """Ultralytics' scores, by their names in results.csv: "Box(P  R)" holds precision(B)."""
    names, group = [], ""
    for name in printed:
        if opened := _GROUP.fullmatch(name):
            group, name = f"({opened[1][0]})", opened[2]
        name = name.rstrip(")")
        name = {"P": "precision", "R": "recall"}.get(name, name)
        name = re.sub(r"(top\d)_acc", r"accuracy_\1", name)
        names.append(f"metrics/{name}{group}" if is_measure(name) else name)
    return names
