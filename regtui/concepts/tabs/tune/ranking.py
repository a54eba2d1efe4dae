"""Every model's curve for one table, worked out one at a time and kept."""

from dataclasses import dataclass

from regtui.concepts.cache import cached
from regtui.data.tables.table import Selection
from regtui.data.tuning import curves
from regtui.data.tuning.curves import ScoreCurve
from regtui.data.tuning.families import family_of
from regtui.data.tuning.kinds import METRICS, YOURS, OwnModel
from regtui.data.tuning.problem import Problem, problem_of
from regtui.engine.progress import Tick

_TABLES = 6


@dataclass(frozen=True)
class Contest:
    """All that a ranking depends on."""

    selection: Selection
    score: str
    seed: int
    own: OwnModel | None = None

    @property
    def problem(self) -> Problem:
        return _problem(self.selection, self.score, self.seed)


@cached(_TABLES)
def _problem(selection: Selection, score: str, seed: int) -> Problem:
    return problem_of(selection, METRICS[score], seed)


@cached(_TABLES)
def baseline(contest: Contest) -> ScoreCurve:
    return curves.constant_guess(contest.problem)


@cached(7 * _TABLES)
def curve(contest: Contest, model: str, *, tick: Tick) -> ScoreCurve:
    problem = contest.problem
    found = curves.curve_of(problem, family_of(model, problem, contest.own), tick=tick)
    return curves.stiffest_first(found) if model == YOURS else found


@cached(2 * _TABLES)
def learning_curve(contest: Contest, whole: ScoreCurve, *, tick: Tick) -> list[ScoreCurve]:
    return [*curves.smaller_curves(contest.problem, whole.family, tick=tick), whole]
