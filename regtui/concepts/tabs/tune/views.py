"""The ranking, both scores along the knob, and the learning curve."""

from collections.abc import Sequence

import numpy as np

from regtui.data.tuning.curves import ScoreCurve
from regtui.data.tuning.kinds import ScoreKind
from regtui.engine.arrays import Vector
from regtui.scene import Axis, Cell, Chart, Figure, Role, Series, Table, several_lines
from regtui.spelling import number, shortened


def score_text(metric: ScoreKind, score: float) -> str:
    """A score as its name reads, so an error loses its minus."""
    if metric.sign < 0 or abs(score) >= 100:
        return number(metric.sign * score)
    return f"{round(score, 3) + 0:.3f}"


def value_text(value: object) -> str:
    as_setting = isinstance(value, float) and Figure("", value, setting=True).text
    return as_setting or shortened(str(value), 12)


def setting_text(curve: ScoreCurve, place: int) -> str:
    return f"{shortened(curve.family.knob, 20)} {value_text(curve.family.values[place])}"


def ties(curve: ScoreCurve, leader: ScoreCurve) -> bool:
    return leader.top - curve.top <= leader.bar


def ranking_view(
    metric: ScoreKind,
    ranked: Sequence[ScoreCurve],
    guess: ScoreCurve,
    chosen: str,
    waiting: Sequence[str] = (),
) -> Table:
    """Each model at its best. Those that are `waiting` have not been scored yet."""
    rows: list[list[Cell]] = []
    for curve in sorted([guess, *ranked], key=lambda curve: -curve.top):
        name, tied = curve.family.name, curve is not guess and ties(curve, ranked[0])
        role = Role.FAINT if curve is guess else Role.MODEL if name == chosen else Role.PLAIN
        standing = "" if waiting or not tied else "best" if curve is ranked[0] else "tie"
        score, bar = score_text(metric, curve.top), score_text(metric, metric.sign * curve.bar)
        pointer = "▸ " if name == chosen else "  "
        rows.append(
            [(pointer + name, role), (score, role), (bar, Role.FAINT), (standing, Role.GOOD)]
        )
    rows += [[(f"  {name}", Role.FAINT), "", "", ("…", Role.FAINT)] for name in waiting]
    better = "higher" if metric.sign > 0 else "lower"
    focus = next((place for place, row in enumerate(rows) if row[0][1] == Role.MODEL), 0)
    caption = f"On rows held out; {better} is better. A tie is within one bar of the best."
    title = f"Ranking by {metric.label}"
    return Table("ranking", title, ["  model", "score", "± bar", ""], rows, caption, focus)


def _score_axis(
    metric: ScoreKind, shown: Sequence[Vector], curve: ScoreCurve, guess: ScoreCurve
) -> Axis:
    """One terrible setting must not flatten the rest, so it is left to run off the chart."""
    scores = np.concatenate(shown)
    high, sure = float(scores.max()), min(guess.top, curve.top - curve.bar)
    low = max(float(scores.min()), sure - 0.25 * (high - sure))
    margin = 0.05 * (high - low) or 0.05
    ends = metric.sign * (low - margin), metric.sign * (high + margin)
    return Axis(min(ends), max(ends))


def knob_view(metric: ScoreKind, curve: ScoreCurve, place: int, guess: ScoreCurve) -> Chart:
    sign, held, bars = metric.sign, curve.held.mean, curve.held.standard_error
    places = np.arange(len(held))
    ends = np.column_stack([held - bars, held + bars])
    series = [
        several_lines("", Role.RIVAL, places[:, None], sign * ends),
        Series("train", Role.TRAIN, places, sign * curve.train, "joined"),
        Series("folds", Role.VALIDATION, places, sign * held, "joined"),
        Series("", Role.TRAIN, [place], [sign * curve.train[place]], "cursor"),
        Series("", Role.VALIDATION, [place], [sign * held[place]], "cursor"),
    ]
    names = tuple(map(value_text, curve.family.values))
    x = Axis(-0.5, len(held) - 0.5, "stiff → bendy", names=names)
    y = _score_axis(metric, [curve.train, ends.ravel()], curve, guess)
    title = shortened(f"{curve.family.name}: {setting_text(curve, place)}", 36)
    return Chart("knob", title, x, y, series)


def learning_view(
    metric: ScoreKind, growth: Sequence[ScoreCurve], place: int, guess: ScoreCurve
) -> Chart:
    rows = [round(curve.rows) for curve in growth]
    train = np.array([curve.train[place] for curve in growth])
    held = np.array([curve.held.mean[place] for curve in growth])
    series = [
        Series("train", Role.TRAIN, rows, metric.sign * train, "joined"),
        Series("folds", Role.VALIDATION, rows, metric.sign * held, "joined"),
    ]
    y = _score_axis(metric, [train, held], growth[-1], guess)
    return Chart(
        "learning", "Would more rows help?", Axis(0, rows[-1], "rows", whole=True), y, series
    )
