"""The state of the app between frames, and what each key does to it."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import partial
from typing import TYPE_CHECKING

from regtui.concepts.tabs import TABS, concept_named, tab_after
from regtui.controls import Choice, Control, Setting
from regtui.engine.progress import refuse
from regtui.render.lines import Line, padded
from regtui.render.page import control_label
from regtui.render.theme import Theme
from regtui.scene import Scene
from regtui.session import Session
from regtui.ui.actions import ACTIONS, CONTROL_KEYS
from regtui.ui.dialogs import Dialog
from regtui.ui.loader import Loader

if TYPE_CHECKING:
    from regtui.lessons.play.runner import Runner
    from regtui.ui.guide import Guide


class Explorer:
    def __init__(self, session: Session, theme: Theme, runner: Runner | None = None) -> None:
        self.free, self.theme = session, theme
        session.tick = refuse  # a key never waits for a large table
        self.on_change: Callable[[], None] = lambda: None
        self.finished = False
        self.dialog: Dialog | None = None
        self.notice = ""
        self.zoom = 0
        """0 shows the views side by side; n shows view n alone."""
        self.pointed: dict[str, Setting] = {}
        """Answers that are pointed at, but not yet given."""
        self.guide: Guide | None = None
        """Set while the walkthrough is on."""
        self._resting_guide: Guide | None = None
        self.loader: Loader[Scene] = Loader(lambda: self.on_change())
        self.last_scene: Scene | None = None
        """The latest scene of this scenario, which stays up while the next is worked out."""
        self._tallest: dict[Hashable, int] = {}
        self._selected = ""
        self._stale = True
        if runner is not None:
            self._resting_guide = self._new_guide(runner)
            if runner.finished:
                self.notice = f"You have finished {runner.lesson.title}. Press t to go back to it."
            else:
                self.switch_walkthrough()
        elif session.scenario.unchosen(session.files):
            self.pick_columns()

    @property
    def session(self) -> Session:
        return self.guide.runner.session if self.guide else self.free

    @property
    def adjustable(self) -> list[Control]:
        controls = self.session.controls
        return [c for c in controls if not self.guide or self.guide.runner.allows(c.name)]

    @property
    def selected(self) -> Control | None:
        """The control that Left and Right adjust."""
        controls = {control.name: control for control in self.adjustable}
        names = [self._selected, self.session.main, *list(controls)[1:], *controls]
        return next((controls[name] for name in names if name in controls), None)

    def scene(self) -> Scene | None:
        """The scene for the current settings, or None while there is none."""
        if self._stale:
            self._stale = False
            session = self.session
            if session.scenario.unchosen(session.files):
                self.loader.clear()
            else:
                self.loader.start((self.guide or session).job())
        scene = self.loader.result
        if scene or self.loader.problem:
            self.last_scene = scene
        if scene and self.zoom > len(scene.views):
            self.zoom = 0
        if scene and self.guide:
            self.guide.observe()
        return self.scene() if self._stale else scene

    def current_loader(self) -> Loader[Scene]:
        """The loader, once it has the work that the latest key asked for."""
        self.scene()
        return self.loader

    def changed(self, afresh: bool = False) -> None:
        """Note that the scene is out of date. `afresh` is for another tab, scenario or step."""
        self._stale = True
        self.pointed = {}
        if afresh:
            self.last_scene, self.zoom, self._tallest = None, 0, {}

    def steady(self, part: Hashable, lines: list[Line]) -> list[Line]:
        """Pad a part of the page to the tallest it has been here, so that charts do not jump."""
        self._tallest[part] = max(self._tallest.get(part, 0), len(lines))
        return padded(lines, self._tallest[part])

    def arrived(self) -> None:
        """Note that this is another tab or step, which opens on its main control."""
        self._selected = ""
        self.changed(afresh=True)

    def press(self, key: str) -> None:
        self.notice = ""
        dialog = self.dialog
        if key == "ctrl+c" or (key == "q" and not (dialog and dialog.takes_text)):
            self.quit()
        elif dialog:
            dialog.press(key)
            if dialog.closed and self.dialog is dialog:
                self.dialog = None
        elif self.guide and self.guide.press(key):
            pass
        elif key.lower() in CONTROL_KEYS:
            self._step_by_letter(key)
        else:
            actions = [action for action in ACTIONS if key in action.keys]
            if usable := [action for action in actions if not action.refusal(self)]:
                usable[0].run(self, key)
            elif actions:
                self.notice = actions[0].refusal(self)

    def show(self, dialog: Dialog) -> None:
        self.dialog = dialog

    def quit(self) -> None:
        self.finished = True

    def close(self) -> None:
        self.loader.cancel()
        if self.dialog:
            self.dialog.close()
        if guide := self.guide or self._resting_guide:
            guide.runner.keep_position()

    def select(self, direction: int) -> None:
        controls = self.adjustable
        if (selected := self.selected) is not None:
            self._selected = controls[(controls.index(selected) + direction) % len(controls)].name
            self.pointed = {}

    def adjust(self, direction: int) -> None:
        control, session = self.selected, self.session
        if control is None:
            return
        if isinstance(control, Choice) and control.confirm:
            value = self.pointed.get(control.name, session.settings[control.name])
            self.pointed = {control.name: control.step(value, direction)}
        elif session.step(control.name, direction):
            self.changed(afresh=control.name == "scenario")
        elif isinstance(control, Choice):
            self.notice = f"There is only one {control.name} here."
        else:
            end, back = ("highest", "Left") if direction > 0 else ("lowest", "Right")
            self.notice = f"{control_label(control)} is at its {end}. {back} goes back."

    def confirm(self) -> None:
        for name, value in self.pointed.items():
            self.session.choose(name, value)
        self.changed()

    def _step_by_letter(self, key: str) -> None:
        letter = key.lower()
        control = next((c for c in self.session.controls if c.key == letter), None)
        if control is None:
            self.notice = self._where_to_find(letter)
        elif control not in self.adjustable:
            self.notice = f"{control_label(control)} is locked in this step. t explores freely."
        else:
            selected, self._selected = self._selected, control.name
            self.adjust(1 if key == letter else -1)
            if control.name in ("scenario", "seed") and not self.guide:
                self._selected = selected  # so that the arrows stay on what is being studied

    def _where_to_find(self, letter: str) -> str:
        def scenarios(tab: str) -> list[str]:
            offered = (s for s in concept_named(tab).scenarios if s.available(self.session.files))
            return [s.name for s in offered if any(c.key == letter for c in s.controls)]

        what = f"{letter} steps {CONTROL_KEYS[letter]}"
        if here := scenarios(self.session.tab):
            return f"{what}, which this tab has in the scenario {here[0]} (press s)."
        return f"{what}, which is on {', '.join(TABS[tab] for tab in TABS if scenarios(tab))}."

    def switch_tab(self, direction: int) -> None:
        tab = tab_after(self.session.tab, direction)
        if self.guide:
            self.switch_walkthrough()
        self.free.tab = tab
        self.arrived()

    def switch_walkthrough(self) -> None:
        if self.guide:
            self.guide, self._resting_guide = None, self.guide
            self.notice = "You are exploring freely. Press t to go back to the walkthrough."
        else:
            self.guide = self._resting_guide or self._new_guide(None)
        self.arrived()

    def _new_guide(self, runner: Runner | None) -> Guide:
        from regtui.lessons.play.runner import open_runner
        from regtui.ui.guide import Guide

        return Guide(runner or open_runner(), self)

    def next_view(self, direction: int) -> None:
        scene = self.scene() or self.last_scene
        self.zoom = (self.zoom + direction) % (len(scene.views) + 1 if scene else 1)

    def open_test(self) -> None:
        self.session.open_test()
        self.changed()

    def reset(self) -> None:
        scenario = self.session.scenario
        if self.guide:
            self.guide.runner.reset()
        else:
            self.session.reset()
        self.changed(afresh=self.session.scenario is not scenario)
        self.notice = "The controls are back at their starting values."

    def pick_columns(self) -> None:
        from regtui.ui.columns import column_picker

        self.show(column_picker(self.session, self.show, partial(self.changed, afresh=True)))
