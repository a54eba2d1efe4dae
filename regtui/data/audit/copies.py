"""Rows that occur twice in one table, exactly or nearly, and how much they flatter a score."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from regtui.data.audit.case import AuditedTable, thinned
from regtui.data.audit.fingerprints import (
    copies_by_chance,
    first_copies,
    later_copies,
    near_misses,
    repeated,
)
from regtui.data.audit.learners import linear
from regtui.data.audit.nearness import (
    between_others,
    close_twins,
    kinds_of,
    neighbourhoods,
    points_of,
)
from regtui.data.audit.scoring import (
    MOST_ROWS,
    ScorePair,
    clearly_above,
    sample_of_clusters,
    scored,
    with_and_without_twins,
)
from regtui.data.audit.stacking import in_one_spelling
from regtui.data.audit.task import FOLDS
from regtui.engine.arrays import Indices, Vector
from regtui.engine.progress import Tick

FEWEST_THAT_MATTER = 3
"""One or two repeats turn up in sound tables, such as iris."""
_FEWEST_NEAR = 6
"""Near copies are found by their odds, and a sound table may have a handful."""
_MANY = 0.2
"""With few columns no one pair is beyond doubt, but sound tables stay under this share."""
_RARE, _COMMON = 0.005, 0.08
"""Copies under the first share of rows move no score. Over the second they hide over a tenth
of a memoriser's errors, even if it makes too few for that to show."""
_HIDES_ERROR = 0.03
"""Between those shares, this is what copies of 2% of the rows hide."""
_REPEATS_A_MISS = (0.25, 2)
"""Repeats by chance for each near miss: a tenth in iris, where misses are rare, and up to one in
surveys where most rows have a near miss. These allow twice that."""
_MOST_IN_A_SET, _CLEAR_DROP = 4, 0.04
"""Coarse rows count as copied only if their sets are small, and cost this much of the score."""


@dataclass(frozen=True, eq=False)
class Copies:
    exact: int
    firsts: Indices
    """For each row, the first that equals it in all but spelling and the `ignored` columns."""
    ignored: tuple[str, ...] = ()
    beyond_chance: bool = False
    scores: ScorePair | None = None

    @property
    def later(self) -> Indices:
        return later_copies(self.firsts)

    @property
    def leaks(self) -> bool:
        return self.beyond_chance and harmful(len(self.later), len(self.firsts), self.scores)


@dataclass(frozen=True, eq=False)
class NearCopies:
    """Rows that were made from others: by a small change, or by mixing two."""

    rows: Indices
    sources: Indices
    """For each of `rows`, a row that it lies very near to."""
    mixed: bool
    """Whether they lie on the line between two other rows, as those of SMOTE do."""
    count: int
    """As many as `rows` or, if a sample was searched, an estimate for the whole table."""
    scores: ScorePair | None
    sure: bool
    """False if rows that merely cluster could look the same."""
    leaks: bool


def harmful(copies: int, rows: int, scores: ScorePair | None) -> bool:
    if copies < max(FEWEST_THAT_MATTER, _RARE * rows):
        return False
    if copies >= _COMMON * rows or scores is None:
        return True
    return scores.hidden >= _HIDES_ERROR and scores.drop >= _RARE


def coincide(columns: Sequence[Vector], firsts: Indices, rng: np.random.Generator) -> bool:
    """Whether these columns are coarse enough to give so many equal rows by chance."""
    return _too_few_values(columns, firsts, rng) or _as_many_nearly(columns, firsts)


def _too_few_values(columns: Sequence[Vector], firsts: Indices, rng: np.random.Generator) -> bool:
    return len(columns) > 1 and len(later_copies(firsts)) <= 2 * copies_by_chance(columns, rng)


def _as_many_nearly(columns: Sequence[Vector], firsts: Indices) -> bool:
    """Shuffling misses the chance that comes from related answers. Near misses do not."""
    misses = near_misses(columns)
    crowding = misses / len(np.unique(firsts))
    return repeated(firsts) <= misses * float(np.clip(2.5 * crowding, *_REPEATS_A_MISS))


def copies(case: AuditedTable, rng: np.random.Generator) -> Copies:
    """Compare rows as a model sees them. If those only coincide, let identifiers have a say."""
    names = tuple(dict.fromkeys((*case.identifiers, *case.selection.excluded)))
    # With only the target left to compare, rows are told apart by their identifiers after all.
    if not names or len(case.selection.table.columns) - len(names) < 2:
        return _copies(case, (), rng)
    loose = _copies(case, names, rng)
    return loose if loose.beyond_chance or not len(loose.later) else _copies(case, (), rng)


def _copies(case: AuditedTable, ignored: tuple[str, ...], rng: np.random.Generator) -> Copies:
    compared = [in_one_spelling(c) for c in case.selection.table.columns if c.name not in ignored]
    columns = [column.values for column in compared]
    exact, firsts = len(later_copies(case.firsts)), first_copies(columns)
    if not repeated(firsts) or _too_few_values(columns, firsts, rng):
        return Copies(exact, firsts, ignored)
    if not _as_many_nearly(columns, firsts):
        return Copies(exact, firsts, ignored, True, _twin_scores(case, firsts, rng))
    # Coarse rows may have been copied too. Twins by chance would not let 1-NN beat a sound model.
    alike = first_copies([c.values for c in compared if c.name != case.target.name])
    scores = _twin_scores(case, alike, rng)
    if scores is None or scores.drop < max(_CLEAR_DROP, scores.leaky.luck_with(scores.honest)):
        return Copies(exact, firsts, ignored)
    task = case.task(rng.permutation(case.labelled)[:MOST_ROWS])
    copied = clearly_above(scores.leaky, scored(task, task.shuffled(rng), linear))
    return Copies(exact, firsts, ignored, copied and not _large_sets(alike), scores)


def _large_sets(firsts: Indices) -> bool:
    """Whether rows tend to have many twins, as in a table of a few categories. 1-NN then learns
    each combination from its twins, fairly."""
    return bool(np.mean(np.bincount(firsts)[firsts]) > _MOST_IN_A_SET)


def _twin_scores(case: AuditedTable, firsts: Indices, rng: np.random.Generator) -> ScorePair | None:
    rows = case.labelled[sample_of_clusters(firsts[case.labelled], rng)]
    if len(np.unique(firsts[rows])) < FOLDS:
        return None
    return with_and_without_twins(case.task(rows), firsts[rows], rng)


def near_copies(
    case: AuditedTable, distinct: Indices, rng: np.random.Generator, tick: Tick
) -> NearCopies | None:
    """Search these rows, of which no two are equal."""
    if not (columns := thinned(case.features)):
        return None
    sample = neighbourhoods(columns, distinct, rng)
    labels = [case.target] if case.classes else []
    points = points_of(columns if labels else [*columns, case.target], sample)
    twins = close_twins(points, kinds_of(columns, labels, sample), tick)
    firsts, sources = twins.firsts, twins.nearest
    made = later_copies(firsts)
    mixes, ends = between_others(points, rng, tick)
    # A few of SMOTE's rows fall right beside another, so the commoner kind names the finding.
    if mixed := len(mixes) > len(made):
        sources[mixes] = ends
        made = np.union1d(made, mixes)
    if not len(made):
        return None
    scores = None
    if mixed:
        parts = (rng.permutation(rows)[:MOST_ROWS] for rows in (sample, np.delete(sample, made)))
        tasks = [case.task(rows) for rows in parts if len(rows) >= FOLDS]
        scores = ScorePair(*(scored(t, t.shuffled(rng)) for t in tasks)) if tasks[1:] else None
    else:
        kept = sample_of_clusters(firsts, rng)
        scores = with_and_without_twins(case.task(sample[kept]), firsts[kept], rng)
    count = round(len(made) * len(distinct) / len(sample))
    many = count >= _MANY * len(distinct)
    sure = many or (count >= _FEWEST_NEAR and (mixed or twins.beyond_doubt))
    leaks = sure and harmful(count, len(distinct), scores)
    return NearCopies(sample[made], sample[sources[made]], mixed, count, scores, sure, leaks)
