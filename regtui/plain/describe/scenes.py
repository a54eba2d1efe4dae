"""A whole scene in words, and what sets it apart from the one before."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from regtui.plain.describe.views import FEW_ROWS, capital, sentence, view_text
from regtui.scene import Chart, Figure, Prose, Scene, View

_MOST_CHANGES = 3
"""Lines about the views that are worth hearing again after each turn of a control."""


def view_title(view: View, number: int) -> str:
    return sentence(f"{'Chart' if isinstance(view, Chart) else 'View'} {number}: {view.title}")


def _figure(figure: Figure) -> str:
    if figure.value == "?":
        return f"{figure.label} hidden"
    said = f"{figure.label} {figure.text_with_unit}"
    return said.replace("(+", "(up ").replace("(−", "(down ") if figure.change else said


def _lines(view: View, number: int, rows: int, scene: Scene) -> list[str]:
    """Without a line that one of the scene's notes ends in, as that is said anyway."""
    lines = view_text(view, number, few=rows)
    return [line for line in lines if not any(note.endswith(line) for note in scene.notes)]


def _subjects(lines: list[str]) -> set[str]:
    return {"Cursor" if line.startswith("Cursor") else line.partition(":")[0] for line in lines}


@dataclass(frozen=True)
class Account:
    """The lines that stand for a scene."""

    views: dict[str, tuple[str, list[str]]] = field(default_factory=dict)
    """By name, the title and lines of those that the app would show at once."""
    further: str = ""
    figures: list[str] = field(default_factory=list)
    verdict: list[str] = field(default_factory=list)
    """Its headline and main sentence, then any others, then the notes."""
    prose: frozenset[str] = frozenset()
    """The views that are words already. A change in one is always read out."""

    @staticmethod
    def of(scene: Scene, most_views: int | None = 2, rows: int = FEW_ROWS) -> Account:
        numbered = [*enumerate(scene.views, 1)]
        shown = [(n, v) for n, v in numbered if not getattr(v, "on_request", False)][:most_views]
        views = {v.name: (view_title(v, n), _lines(v, n, rows, scene)) for n, v in shown}
        others = "; ".join(f"view {n}, {v.title}" for n, v in numbered if v.name not in views)
        verdict = scene.verdict
        first, *rest = verdict.sentences
        lead = f"{verdict.headline}. {first}" if verdict.headline else first
        return Account(
            views,
            sentence(others and f"The command views also reads {others}"),
            [_figure(figure) for figure in scene.figures if figure.label],
            [*filter(None, (lead, *rest, *scene.notes))],
            frozenset(view.name for view in scene.views if isinstance(view, Prose)),
        )

    def figure_line(self, before: Account | None = None) -> str:
        return capital("; ".join(f for f in self.figures if not before or f not in before.figures))

    def verdict_line(self, before: Account | None = None) -> str:
        return " ".join(line for line in self.verdict if not before or line not in before.verdict)

    def whole(self, before: Account | None = None) -> Iterator[str]:
        """A view that was heard `before` is not read out again."""
        for name, (title, lines) in self.views.items():
            heard = before.views.get(name, ("", []))[1] if before else []
            new = [line for line in lines if line not in heard]
            if len(new) < len(lines) and _subjects(heard) <= _subjects(lines):
                yield from (f"{title} As before{', but:' if new else '.'}", *new)
            else:
                yield from (title, *lines)
        yield self.further * (not before or before.further != self.further)
        yield from (self.figure_line(), self.verdict_line())

    def view_changes(self, before: Account, briefly: bool) -> Iterator[str]:
        """With `briefly`, a cursor is left to the figures, and a long list is only announced."""
        room = _MOST_CHANGES
        for name, (title, lines) in self.views.items():
            if name not in before.views:
                yield from (title, *lines)
                continue
            new = [line for line in lines if line not in before.views[name][1]]
            if briefly and self.figure_line(before):
                new = [line for line in new if not line.startswith("Cursor")]
            room -= len(new)
            if briefly and new and room < 0 and name not in self.prose:
                number, _, about = title.partition(" ")[2].partition(": ")
                yield f"Type views {number} to hear what is new in “{about.rstrip('.')}”."
            elif new and title == before.views[name][0]:
                yield from (f"{title.partition(':')[0]}: {new[0]}", *new[1:])
            elif new:
                yield from (title, *new)
