"""What the keys of a lesson's step do: answering it, and moving on."""

from functools import partial

from textual.screen import Screen

from regtui.ui.explorer import Explorer
from regtui.ui.screens.dialog import Item
from regtui.ui.worker import Worker


class LessonActions(Screen[None], inherit_bindings=False):
    def __init__(self, explorer: Explorer, worker: Worker) -> None:
        super().__init__()
        self.explorer, self.worker = explorer, worker

    def _open(self, dialog: Screen[None]) -> None:
        self.app.push_screen(dialog)

    def _run(self, action: str) -> None:
        """Run an action for a dialog, once that has closed."""
        self.app.call_later(getattr(self, f"action_{action}"))

    def action_point(self, direction: int) -> None:
        self.explorer.lesson.point(direction)

    def action_point_at(self, place: int) -> None:
        guide = self.explorer.lesson
        guide.cursor = place
        if guide.runner.step.select_all:
            guide.tick()

    def action_tick(self) -> None:
        self.explorer.lesson.tick()

    def action_dial(self, key: str) -> None:
        self.explorer.lesson.type(key)

    def action_answer(self) -> None:
        from regtui.lessons.play.ticks import ticked_answer

        guide = self.explorer.lesson
        step = guide.runner.step
        if not step.options:
            self._give_number(guide.typed)
        elif not step.select_all:
            self._give(step.option_ids[guide.cursor])
        elif guide.ticked:
            self._give(ticked_answer(step, guide.ticked))
        else:
            self.explorer.notice = "Nothing is ticked yet. Space ticks an option, or unticks it."

    def _give(self, answer: str) -> None:
        self.explorer.judge(self.explorer.lesson.runner.answer_job(answer))

    def _give_number(self, typed: str) -> None:
        from regtui.lessons.play.typed import reading_in_words, readings
        from regtui.ui.screens.menu import Menu

        match readings(typed):
            case []:
                self.explorer.notice = f"{typed} is not a number or a sum. Backspace deletes."
            case [only]:
                self._give(only)
            case both:
                items = [
                    Item(one, partial(self._give, one), detail=reading_in_words(one, typed))
                    for one in both
                ]
                about = ["It can be read in two ways. Choosing one costs nothing."]
                self._open(Menu(f"What do you mean by {typed}?", items, self.explorer.theme, about))

    def action_write(self) -> None:
        from regtui.ui.screens.writing import WritingBox

        if card := self.explorer.card:
            self.explorer.lesson.offered_box = True
            self._open(WritingBox(self.explorer, card))

    action_rewrite = action_write

    def offer_box(self) -> None:
        """Open the box of a written question that is new to the learner. Whoever starts to type
        at once must not quit with a q."""
        card, guide = self.explorer.card, self.explorer.guide
        if card and guide and card.wants_text and not guide.offered_box and self.is_active:
            guide.offered_box = True
            if not card.complete and not guide.runner.record.skipped:
                self.action_write()

    def action_not_yet(self) -> None:
        explorer = self.explorer
        if card := explorer.card:
            why = "type a number first" if card.wants_number else "the goal is not met"
            why = "change something first" if explorer.lesson.runner.step.tries else why
            explorer.notice = f"Not yet: {why}. Enter again offers a hint, or a way on."
        explorer.told_not_yet = not explorer.working

    def action_next_step(self) -> None:
        from regtui.ui.screens.chapters import ending

        explorer, runner = self.explorer, self.explorer.lesson.runner
        if runner.next():
            explorer.move()
        else:
            self._open(ending(explorer, runner, self._run))

    action_skip = action_go_on = action_next_step

    def action_back(self) -> None:
        if self.explorer.lesson.runner.back():
            self.explorer.move()
        else:
            self.explorer.notice = "This is the first step."

    def action_hint(self) -> None:
        self.explorer.lesson.runner.hint()
        self.explorer.changed()

    def action_chapters(self) -> None:
        from regtui.ui.screens.chapters import chapter_menu

        self._open(chapter_menu(self.explorer, self._run, self._open))
