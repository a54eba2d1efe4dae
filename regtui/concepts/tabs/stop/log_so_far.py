"""Your own run part of the way through, as early stopping would have met it."""

from dataclasses import replace

from regtui.concepts.concept import Study, WorkedExample
from regtui.concepts.tabs.stop.replay import Replay
from regtui.concepts.unfolding import drawn_to
from regtui.scene import Chart, Figure, Role, Series, Verdict, View
from regtui.spelling import counted, number


class LogSoFar(Study):
    def __init__(self, whole: Study, replay: Replay, percent: int) -> None:
        self.whole, self.replay = whole, replay
        self.check = (len(replay.recording.at) - 1) * percent // 100
        seen = min(self.check, replay.rule.stop_at)
        self.strikes = replay.rule.strikes(seen)
        self.record = max(replay.scan.waits.saved_by(seen), 0)

    def figures(self) -> list[Figure]:
        return [
            Figure("value_so_far", self.replay.value(self.check), "validation", Role.VALIDATION),
            Figure("strikes", self.strikes, "strikes"),
            *(replace(figure, label="") for figure in self.whole.figures()),
        ]

    def views(self) -> list[View]:
        curves, *others = self.whole.views()
        assert isinstance(curves, Chart)
        position, value = self.replay.position(self.record), self.replay.value(self.record)
        series = [series for series in curves.series if series.shape != "cursor"]
        series.append(Series("saved", Role.MODEL, [position], [value], "cursor"))
        return [drawn_to(replace(curves, series=series), self.replay.position(self.check)), *others]

    def verdict(self) -> Verdict:
        replay, rule = self.replay, self.replay.rule
        if rule.triggered and self.check >= rule.stop_at:
            cause = "a value was not finite" if replay.met_nan else "patience ran out"
            ran_out = f"{cause} at {replay.named(rule.stop_at)}"
            return Verdict("stopping", f"It would have stopped: {ran_out}, but your run went on.")
        best = f"{number(replay.value(self.record))}, at {replay.checkpoint(self.record)}"
        allowed = counted(max(replay.patience, 1), "strike")
        return Verdict("training", f"Training: the best so far is {best}; {allowed} would stop it.")

    def worked_example(self) -> WorkedExample:
        return self.whole.worked_example()
