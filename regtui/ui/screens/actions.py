"""What each key of a concept's screen does. Dialogs are imported on use, for a quick start."""

from functools import partial
from pathlib import Path
from typing import ClassVar

from textual import events
from textual.binding import BindingType

from regtui.concepts.tabs import tab_after
from regtui.controls import Choice, label_of
from regtui.errors import InputError
from regtui.new_files import unused_path
from regtui.scene import Scene
from regtui.ui import grip, player, roles
from regtui.ui.screens import bindings
from regtui.ui.screens.dialog import Item
from regtui.ui.screens.lesson_actions import LessonActions
from regtui.ui.widgets.views import views_on_show
from regtui.ui.worker import QUICK_SECONDS

_PATIENT_SECONDS = 2.0
_READ_THE_SCENE = ("enter", "o", "v", "V", "w", "e", "m", "f", "F")
_FRAME_KEYS = ("comma", "full_stop")
_MOVES = ("left", "right", "up", "down", "plus", "minus", "equals_sign", "u", "ctrl+c")
_LAST_IN_MENU = ("skip", "back", "chapters", "explore", "help", "app.quit")


class ConceptActions(LessonActions, inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [*bindings.BINDINGS]
    AUTO_FOCUS = ""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bindings.works(self.explorer, action, parameters)

    def on_key(self, event: events.Key) -> None:
        """Only a key that no action took comes this far."""
        event.stop()
        explorer, card = self.explorer, self.explorer.card
        # Were a sign or a letter dropped, the digits on both sides of it would run together.
        opens = event.character in ("(", "+", "−")
        typing = card and card.wants_number and (explorer.lesson.typed or opens)
        if typing and event.is_printable and event.character:
            explorer.lesson.type(event.character)
        elif typing and event.key == "escape":
            explorer.lesson.typed = ""
        else:
            explorer.notice = bindings.why_not(explorer, event.key)

    def on_paste(self, event: events.Paste) -> None:
        if (card := self.explorer.card) and card.wants_number:
            self.explorer.lesson.type(event.text.strip())

    def patience_for(self, key: str) -> float:
        """How many seconds this key may wait for a scene that is still being built."""
        explorer = self.explorer
        if key == "x":
            return QUICK_SECONDS
        if key in _FRAME_KEYS and not explorer.guide:
            return 0 if explorer.film else _PATIENT_SECONDS
        moves = key in (*_MOVES, *bindings.DIGITS) or key.lower() in bindings.CONTROL_KEYS
        if explorer.guide:
            waits = not (moves and explorer.adjustable) and key != "ctrl+c"
        else:
            waits = key in _READ_THE_SCENE or (moves and explorer.session.awaits_ranges)
        return _PATIENT_SECONDS if waits else 0

    def _actions(self) -> list[Item]:
        active = {active.binding.action for active in self.active_bindings.values()}
        usable = (binding for binding in bindings.described() if binding.action in active)
        # The first is harmless, since a second Enter chooses it.
        ordered = sorted(usable, key=lambda binding: binding.action in _LAST_IN_MENU)
        run = partial(self.app.call_later, self.run_action)
        items = [Item(b.tooltip, partial(run, b.action), b.key_display or b.key) for b in ordered]
        if selected := self.explorer.selected:
            typing = Item(f"Set {label_of(selected)} to a value", self.action_set_value)
            items.insert(sum(b.action not in _LAST_IN_MENU for b in ordered), typing)
        return items

    def action_menu(self) -> None:
        from regtui.ui.screens.menu import Menu

        self._open(Menu("What would you like to do?", self._actions(), self.explorer.theme))

    action_locked_arrow = action_menu  # so that arrows and Enter alone reach every action

    def action_find(self) -> None:
        from regtui.ui.screens.palette import Palette

        self._open(Palette(self.explorer, self._actions()))

    def action_course_map(self) -> None:
        from regtui.ui.screens.course_map import course_map

        self._open(course_map(self.explorer, self._run))

    def action_help(self) -> None:
        from regtui.ui.screens.pages import HelpPage

        self._open(HelpPage(self.explorer))

    def action_glossary(self) -> None:
        from regtui.ui.screens.revision import glossary_menu

        self._open(glossary_menu(self.explorer))

    def action_summary(self) -> None:
        from regtui.ui.screens.revision import SummaryPage

        self._open(SummaryPage(self.explorer))

    def action_exam(self) -> None:
        from regtui.ui.screens.revision import ExamPage

        self._open(ExamPage(self.explorer, self.worker))

    def action_explain(self) -> None:
        from regtui.ui.screens.pages import ExplainPage

        self._open(ExplainPage(self.explorer, self.worker))

    def action_luck(self) -> None:
        from regtui.ui.screens.pages import LuckPage

        self._open(LuckPage(self.explorer, self.worker))

    def action_columns(self) -> None:
        from regtui.ui.screens.columns import column_picker

        self._open(column_picker(self.explorer, self._open))

    action_choose_columns = action_columns

    def action_fix(self) -> None:
        if advice := roles.advice(self.explorer):
            roles.take_advice(self.explorer, *advice)

    def action_select(self, direction: int) -> None:
        self.explorer.select_next(direction)

    def action_adjust(self, direction: int) -> None:
        self.explorer.adjust_selected(direction)

    def action_letter(self, key: str) -> None:
        if control := bindings.control_with_key(self.explorer, key):
            self.explorer.step_by_letter(control, 1 if key.islower() else -1)

    def action_set_value(self, typed: str = "") -> None:
        from regtui.ui.screens.menu import Menu
        from regtui.ui.screens.value import ValuePrompt

        explorer, control = self.explorer, self.explorer.selected
        if isinstance(control, Choice):
            items = [Item(o, partial(explorer.choose, control.name, o)) for o in control.options]
            now = control.options.index(str(explorer.session.settings[control.name]))
            self._open(Menu(f"Which {control.name}?", items, explorer.theme, start=now))
        elif control:
            self._open(ValuePrompt(explorer, control, typed))

    def action_play(self) -> None:
        player.play_or_pause(self.explorer)

    action_pause = action_play

    def action_frame(self, direction: int) -> None:
        player.step_frame(self.explorer, direction)

    def action_freeze(self) -> None:
        self.explorer.freeze_or_thaw()

    action_thaw = action_freeze

    def action_grab(self) -> None:
        grip.grab_or_let_go(self.explorer)

    action_let_go = action_grab

    def action_next_point(self, direction: int) -> None:
        grip.next_point(self.explorer, direction)

    def action_nudge(self, across: int, up: int) -> None:
        grip.nudge(self.explorer, across, up)

    def action_insert(self) -> None:
        grip.insert(self.explorer)

    def action_delete(self) -> None:
        grip.delete(self.explorer)

    def action_flip(self) -> None:
        grip.flip(self.explorer)

    def action_confirm(self) -> None:
        explorer = self.explorer
        for name, value in explorer.pointed.items():
            explorer.choose(name, value)
        if explorer.guide and explorer.guide.runner.can_try:
            self.action_try()

    def action_try(self) -> None:
        self.explorer.judge(self.explorer.lesson.runner.try_job())

    def action_undo(self) -> None:
        grip.undo(self.explorer)

    def action_reset(self) -> None:
        self.explorer.reset()

    def action_open_test(self) -> None:
        self.explorer.open_test()

    def action_view(self, direction: int) -> None:
        self.explorer.next_view(direction)

    def action_cancel(self) -> None:
        self.explorer.working = False

    def action_run_again(self) -> None:
        self.explorer.changed()

    def action_switch_tab(self, direction: int) -> None:
        explorer = self.explorer
        here = explorer.session.tab
        explorer.go_to_tab(tab_after(here, direction) if here else explorer.free.tab)

    def action_next_tab(self) -> None:
        self.action_switch_tab(1)

    def action_write_svg(self) -> None:
        from regtui.picture import write_picture

        explorer, session = self.explorer, self.explorer.session
        views = [view for view in views_on_show(explorer) if not isinstance(view, Scene)]
        try:
            path = unused_path(Path(f"regtui-{session.tab}.svg"))
            if explorer.scene:
                write_picture(path, session, explorer.scene, views or explorer.scene.views)
            explorer.notice = f"Wrote {path.absolute()}"
        except InputError as error:
            explorer.notice = f"Nothing was written: {error}."

    def action_tour(self) -> None:
        self.explorer.switch_walkthrough()

    action_explore = action_tour
