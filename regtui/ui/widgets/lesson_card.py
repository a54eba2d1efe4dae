"""The walkthrough's card: where you are, what it says, and the answers to choose from."""

from functools import partial

from rich.cells import cell_len

from regtui.controls import label_of, show
from regtui.render.lines import ACCENT, FRAME, TITLE, Line, cut, indented, padded, width_of, wrapped
from regtui.render.panels import framed, rule
from regtui.scene import Role
from regtui.ui.guide import Guide
from regtui.ui.widgets.lines import ExplorerLines, Target

_TRACK, _PROSE_WIDTH = 8, 72
_BESIDE_HEADING = 26
"""The cells that a heading leaves to the track, and to words such as "one guess"."""
_ROWS_AROUND = 4
"""The rows that a card must leave to the tab bar, the controls, the figures and the footer."""


class _CardLines(ExplorerLines):
    def words(self, guide: Guide, width: int, top: int, spaced: bool = False) -> list[Line]:
        """The card's lines, the first of which will stand in the row `top`."""
        from regtui.lessons.play.panel import card_parts

        if guide.card is None:
            return []
        lines: list[Line] = []
        for option, part in card_parts(
            guide.card, width, self.explorer.theme, guide.cursor, guide.typed, guide.ticked
        ):
            lines += [[]] if spaced and lines else []
            for row in range(len(part)) if option is not None else ():
                choose = partial(self._clicked, guide, guide.card, option or 0)
                self.targets.append(
                    Target(top + len(lines) + row, range(self.app.size.width), choose)
                )
            lines += part
        return lines

    def _clicked(self, guide: Guide, card: object, option: int) -> None:
        """One click points at an answer, and a second gives it. Where any number of options may
        be chosen, a click ticks one."""
        if card is not self.explorer.card:  # keys typed ahead have moved on
            return
        again, guide.cursor = guide.cursor == option, option
        if guide.runner.step.select_all:
            guide.tick()
        elif again:
            self.app.call_later(self.screen.run_action, "answer")

    def top_rule(self, guide: Guide, width: int) -> Line:
        runner, theme = guide.runner, self.explorer.theme
        chapter = runner.lesson.chapter_of(runner.step).title
        heading: Line = [(guide.heading(width - _BESIDE_HEADING, theme) + " ", TITLE)]
        heading += self.track(guide, _TRACK)
        named: Line = [*heading, (f" {theme.text(chapter)}", Role.PLAIN)]
        # A lab's heading is longer, so there the chapter's title gives way to the settings.
        taken = width_of(named if runner.lesson.built_in else heading)
        settings = self.locked(guide, width - taken - 6)
        crowded = settings and width_of(named) + width_of(settings) > width - 6
        return rule(
            heading if crowded or chapter == runner.title else named, settings, width, theme
        )

    def too_tall(self, lines: list[Line], room: int, width: int) -> list[Line]:
        """The last of the lines, which hold the question, under a word on the rest."""
        advice = cut([(" Enlarge the window to read it all.", ACCENT)], width, self.explorer.theme)
        self.targets = []
        return [advice, *lines[len(lines) + 1 - room :]]

    def track(self, guide: Guide, cells: int) -> Line:
        here, total = guide.runner.place
        done, theme = -(-cells * here // total), self.explorer.theme
        return [(theme.drawing("━" * done), ACCENT), (theme.drawing("─" * (cells - done)), FRAME)]

    def locked(self, guide: Guide, room: int) -> Line:
        """The settings that say what is on show, where the learner has no control for them.
        A question that cannot be tried again says so first."""
        session, step = guide.runner.session, guide.runner.step
        told = {session.main, *step.settings, *step.then.settings} - {"scenario", "seed"}
        named = [
            control for control in session.controls if control.name in told and step.show_settings
        ]
        fixed = (c for c in named if not guide.runner.allows(c.name))
        values = ((label_of(c), show(session.settings[c.name])) for c in fixed)
        items = [f"{name} {value}" for name, value in values if value != "none"]
        if step.kind == "predict" and not guide.runner.record.done:
            items.insert(0, "one guess")
        texts = (self.explorer.theme.text(", ".join(items[:n])) for n in range(len(items), 0, -1))
        text = next((text for text in texts if cell_len(text) <= room), "")
        return [(text, Role.FAINT)] if text else []


class LessonCard(_CardLines):
    def draw(self, width: int, height: int) -> list[Line]:
        if (guide := self.explorer.guide) is None:
            return []
        lines = indented(self.words(guide, width - 1, top=1))
        if len(lines) >= (room := self.app.size.height - _ROWS_AROUND):
            lines = self.too_tall(lines, room - 1, width)
        return [self.top_rule(guide, width), *lines]


class LessonPage(_CardLines):
    """A step with no tab: its words alone, in a column that is easy to read."""

    FILLS = True

    def draw(self, width: int, height: int) -> list[Line]:
        if (guide := self.explorer.guide) is None:
            return []
        roomy = min(width - 6, _PROSE_WIDTH)
        for inside, spaced in ((roomy, True), (roomy, False), (width - 1, False)):
            self.targets, above = [], (1 + height // 12 if spaced else 0)
            words = self.words(guide, inside, 1 + above, spaced)
            if above + len(words) < height - spaced:
                break
        else:
            words = self.too_tall(words, height - 1, inside)
        margin = " " * ((width - inside + 1) // 2), Role.PLAIN
        lines = [*padded([], above), *([margin, *line] for line in words)]
        return padded([self.top_rule(guide, width), *lines], height)


class LessonPanel(_CardLines):
    """The card in the side column."""

    FILLS = True

    def _outline(self, guide: Guide, width: int) -> list[Line]:
        """The chapters on the route: those that are done, this one, and those to come."""
        runner, theme, lines = guide.runner, self.explorer.theme, list[Line]()
        route = {step.id for step in runner.route}
        for chapter in runner.lesson.chapters:
            if not (steps := [step for step in chapter.steps if step.id in route]):
                continue
            here = chapter is runner.lesson.chapter_of(runner.step)
            done = all(runner.record_of(step).done for step in steps)
            mark = (theme.drawing("▸ " if here else "✓ " if done else "  "), ACCENT)
            title = (theme.text(chapter.title), Role.PLAIN if here else Role.FAINT)
            lines.append(cut([mark, title], width, theme))
        return lines

    def draw(self, width: int, height: int) -> list[Line]:
        if (guide := self.explorer.guide) is None:
            return []
        runner, theme, inside = guide.runner, self.explorer.theme, width - 4
        chapter = runner.lesson.chapter_of(runner.step).title
        head = [self.track(guide, inside), *wrapped((chapter, Role.MODEL), inside, theme), []]
        words = self.words(guide, inside, len(head) + 1, spaced=True)
        if len(head) + len(words) > height - 2:
            self.targets, head = [], []
            words = self.words(guide, inside, 1)
        foot: tuple[Line, Line] = [], self.locked(guide, inside)
        body, outline = head + words, self._outline(guide, inside)
        if len(body) + len(outline) < height - 3 and len(outline) > 1:
            body = padded(body, height - 2 - len(outline)) + outline
        body = padded(body, height - 2)
        return framed(guide.heading(width - 4, theme), body, width, theme, foot=foot)[:height]
