"""The state of the app, and each change that a learner can make to it. No Textual is here."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from regtui.concepts.board import ADD, DROP, Point
from regtui.concepts.concept import A_LOG, SCENARIO
from regtui.concepts.rival import beside
from regtui.concepts.unfolding import swept_to
from regtui.controls import SEED, Choice, Control, Listed, Setting, Settings, label_of
from regtui.data.logs.run_log import Logs
from regtui.engine.progress import Tick
from regtui.errors import InputError
from regtui.render.theme import Theme
from regtui.scene import Scene, View
from regtui.session import Session
from regtui.ui.film import Film
from regtui.ui.guide import Guide

if TYPE_CHECKING:
    from regtui.lessons.play.card import Card
    from regtui.lessons.play.recorder import Judging
    from regtui.lessons.play.runner import Runner

_MOST_UNDOS = 200


class Explorer:
    def __init__(self, session: Session, theme: Theme, runner: Runner | None = None) -> None:
        self.free, self.theme = session, theme
        session.hurried = True
        self.guide: Guide | None = None
        """Set while the walkthrough is on."""
        self._lesson = Guide(runner) if runner else None
        """The lesson or exam that t goes back to."""
        self._walkthrough = self._lesson
        self.scene: Scene | None = None
        """The latest scene of this scenario, which stays up while the next is worked out."""
        self.preview: Sequence[View] = ()
        """What slow work has to show so far."""
        self.current = False
        """Whether that scene is for the present settings."""
        self.stale = True
        """Whether a change is waiting for its job to be started."""
        self.working = False
        self.progress = 0.0
        self.problem = self.notice = ""
        self.farewell = ""
        """What must be said once the app has closed."""
        self.zoom = 0
        """0 shows the views side by side; n shows view n alone."""
        self.pointed: dict[str, Setting] = {}
        """Answers that are pointed at, but not yet given."""
        self.just_selected = self.told_not_yet = False
        self.last_step: tuple[Control, int] | None = None
        """The number that the last change moved, and in which direction."""
        self.film: Film | None = None
        """Set while play is running or paused. Any other change ends it."""
        self.plays_next = False
        """Whether to play as soon as the scene is ready."""
        self.grip: tuple[int, Point] | None = None
        """While points are grabbed: the number of the one in hand, and where it was."""
        self._built: Scene | None = None
        self._frozen: dict[str, tuple[Scene, Settings]] = {}
        self._selected = ""
        self._undos: defaultdict[str, deque[dict[str, Setting]]] = defaultdict(
            lambda: deque(maxlen=_MOST_UNDOS)
        )
        if runner and runner.finished:
            self.notice = f"You have finished {runner.lesson.title}. Press t to go back to it."
        elif runner:
            self.guide = self._lesson

    @property
    def session(self) -> Session:
        return self.guide.runner.session if self.guide else self.free

    @property
    def walkthrough(self) -> Guide:
        """The walkthrough or the lab, whether it is on or not."""
        if self._walkthrough is None:
            from regtui.lessons.play.runner import open_runner

            self._walkthrough = Guide(open_runner())
        return self._walkthrough

    @property
    def walkthrough_is_built_in(self) -> bool:
        return self._walkthrough is None or self._walkthrough.runner.lesson.built_in

    @property
    def lesson(self) -> Guide:
        """The walkthrough, or an exam that was opened since."""
        return self._lesson or self.walkthrough

    @property
    def card(self) -> Card | None:
        """The walkthrough's card, unless it is out of date."""
        return self.guide.card if self.guide and self.current else None

    @property
    def unchosen(self) -> str:
        return self.session.scenario.unchosen(self.session.files)

    @property
    def adjustable(self) -> list[Control]:
        scenarios, *controls = self.session.controls
        if isinstance(scenarios, Choice) and len(scenarios.options) > 1:
            controls.insert(0, scenarios)
        free = (c for c in controls if not self.guide or self.guide.runner.allows(c.name))
        return [control for control in free if not isinstance(control, Listed)]

    @property
    def main(self) -> Control | None:
        """The control that has the slider."""
        name = self.session.main
        return min(
            self.adjustable, key=lambda c: (c.name != name, c.name == "scenario"), default=None
        )

    @property
    def selected(self) -> Control | None:
        """The control that Left and Right adjust."""
        return next((c for c in self.adjustable if c.name == self._selected), None) or self.main

    @property
    def view_count(self) -> int:
        """Outside the walkthrough, one more view follows the scene's own: its result in full."""
        return len(self.scene.views) + (self.guide is None) if self.scene else 0

    def job(self) -> Callable[[Tick], Scene | Card | Callable[[], None]] | None:
        """The work that the latest changes call for, which is then taken to be under way."""
        self.stale, self.problem, self.progress = False, "", 0.0
        self.working = not self.unchosen
        return (self.guide or self.session).job() if self.working else None

    def look_at(self, preview: Sequence[View]) -> None:
        if self.working and not self.stale and not self.guide:  # a step may keep them hidden
            self.preview = preview

    def receive(self, result: Scene | Card | Callable[[], None] | InputError) -> None:
        self.working, self.preview = False, ()
        if isinstance(result, InputError):
            self.scene, self.film, self.problem = None, None, str(result)
        elif isinstance(result, Scene):
            self._present(result)
        elif self.guide:
            self.guide.receive(result)
            if callable(result):
                self.changed()
            else:
                self._present(result.scene)
        if self.zoom > self.view_count:
            self.zoom = 0

    def _present(self, scene: Scene) -> None:
        """Show a scene for the present settings, beside any frozen one and as far as play is."""
        self._built, self.current = scene, True
        if frozen := self.frozen:
            scene = beside(scene, frozen[0])
        if film := self.film:
            film.mark_seen()
            if not film.ended and not isinstance(film.value, str):
                scene = swept_to(scene, film.control.name, film.value)
        self.scene = scene

    @property
    def _place(self) -> str:
        return f"step {self.guide.runner.step.id}" if self.guide else self.free.tab

    @property
    def _comparable(self) -> str:
        """Names the scenes that can be compared: one scenario's, unless scenarios are the point."""
        session = self.session
        return f"{self._place} {session.scenario.name * (session.main != SCENARIO.name)}"

    @property
    def frozen(self) -> tuple[Scene, Settings] | None:
        return self._frozen.get(self._comparable)

    def freeze_or_thaw(self) -> None:
        assert self._built is not None, "the key works only while the scene is current"
        if self._frozen.pop(self._comparable, None) is None:
            self._frozen[self._comparable] = self._built, self.session.settings
        self._present(self._built)

    @property
    def playing(self) -> bool:
        return bool(self.film and self.film.running)

    def pause(self) -> None:
        """Stop at the frame on show, so that no key waits for one that is being worked out."""
        self.plays_next = False
        if (film := self.film) and film.running:
            film.running = False
            if not self.current and film.go_back_to_seen():
                self.session.choose(film.control.name, film.value)
                self.current, self.stale, self.working = True, False, False

    def show_frame(self, film: Film) -> None:
        """Move to the film's frame. All of a film is undone at once."""
        name, new = film.control.name, self.film is None
        if new:
            self.undos.append(self.session.chosen)
        if new or film.ended or film.value != self.session.settings[name]:
            self.session.choose(name, film.value)
            self.changed()
        self.film, self.just_selected = film, False

    def changed(self, afresh: bool = False) -> None:
        """Note that the scene is out of date. `afresh` is for another tab, scenario or step."""
        self.stale, self.current, self.pointed, self.last_step = True, False, {}, None
        self.film = None
        if afresh:
            self.scene, self.preview, self.zoom, self.grip = None, (), 0, None

    def take_logs(self, logs: Logs, news: str) -> None:
        """The user's logs have grown. The scene on show stays up until the next one is ready."""
        self.free.take_logs(logs)
        self.stale |= self.session.scenario.needs is A_LOG
        self.notice = news or self.notice

    def _arrive(self) -> None:
        self._selected, self.just_selected = "", False
        self.changed(afresh=True)

    def close(self) -> None:
        if self._walkthrough:
            from regtui.lessons.grading.sitting import leave

            self.farewell = leave(self._walkthrough.runner)

    def select(self, control: Control) -> None:
        if control != self.selected:
            self._selected, self.pointed, self.just_selected = control.name, {}, True

    def select_next(self, direction: int) -> None:
        controls = self.adjustable
        if (selected := self.selected) is not None:
            self.select(controls[(controls.index(selected) + direction) % len(controls)])

    def adjust(self, control: Control, direction: int) -> None:
        now = self.pointed.get(control.name, self.session.settings[control.name])
        value = control.step(now, direction)
        if isinstance(control, Choice) and control.confirm:
            self.pointed = {control.name: value}
        elif value != now:
            self.choose(control.name, value)
            self.last_step = None if isinstance(control, Choice) else (control, direction)
        elif isinstance(control, Choice):
            self.notice = f"There is only one {control.name} here."
        else:
            end, back = ("highest", "Left") if direction > 0 else ("lowest", "Right")
            self.notice = f"{label_of(control)} is at its {end}. {back} goes back."

    def adjust_selected(self, direction: int) -> None:
        if selected := self.selected:
            self._selected = selected.name  # even if the next scenario has another main control
            self.adjust(selected, direction)

    def step_by_letter(self, control: Control, direction: int) -> None:
        # The arrows stay on what is being studied.
        if self.guide or control.name not in (SCENARIO.name, SEED.name):
            self.select(control)
        self.adjust(control, direction)

    def choose(self, name: str, value: Setting) -> None:
        self.choose_all({name: value})

    def choose_all(self, settings: Mapping[str, Setting], joined: bool = False) -> None:
        """A `joined` change is undone together with the one before it."""
        with self._undoable(joined):
            for name, value in settings.items():
                self.session.choose(name, value)

    def reset(self) -> None:
        with self._undoable():
            (self.guide.runner if self.guide else self.session).reset()
        self.notice = "The controls are back at their starting values."

    @property
    def undos(self) -> deque[dict[str, Setting]]:
        """Earlier settings of this tab or step, the latest last."""
        return self._undos[self._place]

    @contextmanager
    def _undoable(self, joined: bool = False) -> Iterator[None]:
        before, scenario = self.session.chosen, self.session.scenario
        yield
        if self.session.chosen != before and not joined:
            self.undos.append(before)
        if self.session.scenario is not scenario and any(map(before.get, (ADD.name, DROP.name))):
            self.notice = f"Your edits stay behind with {scenario.name}. u goes back to them."
        self.just_selected = False
        self.changed(afresh=self.session.scenario is not scenario)

    def undo(self) -> None:
        scenario = self.session.scenario
        self.session.chosen = self.undos.pop()
        self.changed(afresh=self.session.scenario is not scenario)

    def open_test(self) -> None:
        self.session.open_test()
        self.just_selected = False
        self.changed()

    def next_view(self, direction: int) -> None:
        self.zoom = (self.zoom + direction) % (self.view_count + 1)

    def go_to_tab(self, tab: str, scenario: str = "") -> None:
        if self.guide:
            self.switch_walkthrough()
        self.free.tab = tab
        self._arrive()
        if scenario:
            self.choose(SCENARIO.name, scenario)

    def switch_walkthrough(self) -> None:
        if self.guide:
            self.guide.runner.keep_position()
            left = self.guide.runner.route_name.lower()
            self.notice = f"You are exploring freely. Press t to go back to the {left}."
        self.guide = None if self.guide else self.lesson
        self._arrive()

    def move(self, change: Callable[[], object] = lambda: None) -> None:
        """Show the lesson's step, after any change that leads to another."""
        self.guide = self.lesson
        change()
        self.guide.begin_step()
        self._arrive()

    def in_walkthrough(self, change: Callable[[Runner], object] = lambda _: None) -> None:
        """As `move`, but any exam is left first."""
        self._lesson = self.walkthrough
        self.move(lambda: change(self.walkthrough.runner))

    def sit(self, exam: Runner) -> None:
        self.walkthrough.runner.keep_position()
        self._lesson = Guide(exam)
        self.move()

    def judge(self, work: Judging) -> None:
        self.lesson.judging, self.lesson.typed, self.zoom = work, "", 0
        self.changed()
