"""A run that is still being written: its strikes so far, and a word when patience runs out."""

from collections.abc import Sequence
from dataclasses import replace

from regtui.concepts.concept import Request, Study, WorkedExample
from regtui.concepts.tabs.stop.log import OwnRun
from regtui.concepts.tabs.stop.rivals import study_of
from regtui.controls import Settings
from regtui.data.logs.run_log import Logs, RunLog
from regtui.scene import Chart, Figure, Verdict, View


class LiveRun(Study):
    def __init__(self, own: OwnRun) -> None:
        self.own, self.replay = own, own.replay

    def figures(self) -> list[Figure]:
        replay, figures = self.replay, self.own.figures()
        now = Figure("now_at", replay.position(-1), f"live at {replay.recording.unit}")
        if replay.rule.triggered:
            return [now, *figures]
        strikes = Figure("strikes", replay.strikes, "strikes", unit=f"of {max(replay.patience, 1)}")
        # It has not stopped, so there is no place of stopping to show.
        return [
            now,
            strikes,
            *(replace(f, label="") if f.name == "stop_at" else f for f in figures),
        ]

    def views(self) -> list[View]:
        """The curves' names stay in the legend, where they hold still."""
        views = self.own.views()
        return [replace(view, growing=True) if isinstance(view, Chart) else view for view in views]

    def verdict(self) -> Verdict:
        return self.own.verdict(growing=True)

    def notes(self) -> Sequence[str]:
        return self.own.notes()

    def worked_example(self) -> WorkedExample:
        return self.own.worked_example()


def news(before: Logs, request: Request) -> str:
    """Tell of each run that has just diverged, or on which patience has just run out, and take
    that back if the run starts again."""
    earlier, runs = {run.label: run for run in before.runs}, request.logs.runs
    told = []
    for run in runs:
        if run is earlier.get(run.label):
            continue
        trouble = _trouble(run, request.settings)
        known = run.label in earlier and _trouble(earlier[run.label], request.settings)
        if bool(trouble) != bool(known):
            said = trouble or "The run has started again, and there is no reason to stop it now."
            told.append(f"{run.label}: {said}" if runs[1:] else said)
    return " ".join(told[:2])


def _trouble(run: RunLog, settings: Settings) -> str:
    own = study_of(run, settings)
    replay, diagnosis = own.replay, own.watched.diagnosis
    if diagnosis.code == "diverged":
        return f"{diagnosis.text} You can stop the job."
    if not (own.metric.held_out and replay.rule.triggered):
        return ""
    cause = "A value was not finite" if replay.met_nan else f"Patience {replay.patience} ran out"
    return (
        f"{cause} at {replay.named(replay.rule.stop_at)}. Early stopping would end the job "
        f"there, and keep {replay.checkpoint(replay.rule.kept_at)}."
    )
