"""Columns that add or multiply up to the target, to within the rounding of their digits."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from regtui.data.audit.digits import SINGLE_PRECISION, decimals_of
from regtui.data.tables.columns import filled, is_whole, varies
from regtui.data.tables.table import Column
from regtui.engine.arrays import Indices, Mask, Matrix, Vector
from regtui.engine.progress import Tick, silent

_SPARE_ROWS = 8
_MOST_FORMULAS = 6
_MOST_TO_PAIR = 20
_ROWS_TO_PAIR, _MOST_PAIRED_TERMS = 30, 5
"""With fewer rows or more terms, some mix of products fits any smooth series."""
_HOLDS_IN = 0.95
_LOOSEST = 1e-3
"""However coarse the digits, a formula leaves no more of the target's variance than this."""
_NOTHING = 1e-11


@dataclass(frozen=True, eq=False)
class Term:
    """A column, its log, or a product of two. Rounding may have moved each value by `slack`."""

    columns: tuple[str, ...]
    values: Vector
    slack: Vector


@dataclass(frozen=True, eq=False)
class Formula:
    """target = constant + Σ weight × term or, with `powers`, constant × Π term^weight."""

    terms: tuple[tuple[str, ...], ...]
    weights: Vector
    constant: float
    powers: bool
    holds: int
    rows: int

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for term in self.terms for name in term))


def formulas(columns: Sequence[Column], target: Column, *, tick: Tick = silent) -> list[Formula]:
    """Formulas for the target that have no column in common."""
    if target.kind == "word":
        return []
    # Whole numbers are taken for exact counts, unless the target was rounded to whole ones too.
    coarsest = 0 if is_whole(target.values) else 1
    terms = [_term(c, coarsest) for c in columns if c.kind != "word" and varies(c.values)]
    goal, found = _term(target, 0), list[Formula]()
    while terms and len(found) < _MOST_FORMULAS:
        tick(len(found), _MOST_FORMULAS)
        formula = next(filter(None, _attempts(terms, goal)), None)
        if formula is None:
            break
        found.append(formula)
        terms = [term for term in terms if term.columns[0] not in formula.columns]
    return found


def _attempts(terms: list[Term], goal: Term) -> Iterator[Formula | None]:
    yield _search(terms, goal)
    if any(np.isnan(term.values).any() for term in terms):  # in a sum, a gap may mean 0
        zeroed = [Term(t.columns, np.nan_to_num(t.values), np.nan_to_num(t.slack)) for t in terms]
        yield _search(zeroed, goal)
    # Logs turn products, ratios and powers into sums.
    yield _search([_log(term) for term in terms], _log(goal), powers=True)
    if len(terms) <= _MOST_TO_PAIR and len(goal.values) >= _ROWS_TO_PAIR:
        paired = _search([*terms, *(_product(a, b) for a, b in combinations(terms, 2))], goal)
        yield paired if paired and len(paired.terms) <= _MOST_PAIRED_TERMS else None


def _term(column: Column, coarsest: int) -> Term:
    present = filled(column.values)
    slack = SINGLE_PRECISION * np.abs(column.values - np.median(present))
    if (decimals := decimals_of(present)) is None:
        slack += SINGLE_PRECISION * np.abs(column.values)
    elif decimals >= coarsest:
        slack += 0.5 * 10.0**-decimals
    return Term((column.name,), column.values, slack)


def _log(term: Term) -> Term:
    sizes = np.where(term.values > 0, term.values, np.nan)
    return Term(term.columns, np.log(sizes), term.slack / sizes)


def _product(a: Term, b: Term) -> Term:
    slack = np.abs(a.values) * b.slack + np.abs(b.values) * a.slack
    return Term(a.columns + b.columns, a.values * b.values, slack)


def _search(terms: list[Term], goal: Term, powers: bool = False) -> Formula | None:
    terms, rows = _fullest(terms, goal)
    if not terms:
        return None
    x, y = np.column_stack([term.values[rows] for term in terms]), goal.values[rows]
    kept = np.arange(len(y))
    # A few mistyped rows would hide a formula, so try again without the rows that fit worst.
    for _ in range(3):
        if len(kept) <= _SPARE_ROWS or not varies(y[kept]):
            break
        chosen = few_that_explain(x[kept], y[kept])
        if not len(chosen):
            break
        weights, constant = least_squares(x[kept][:, chosen], y[kept])
        if formula := _checked([terms[i] for i in chosen], weights, constant, goal, powers):
            return formula
        misses = np.abs(x[:, chosen] @ weights + constant - y)
        kept = np.argsort(misses)[: int(_HOLDS_IN * len(y))]
    return None


def _fullest(terms: list[Term], goal: Term) -> tuple[list[Term], Mask]:
    """As many terms as leave enough complete rows, those with the fewest gaps first."""
    rows, taken = np.isfinite(goal.values), list[Term]()
    for term in sorted(terms, key=lambda term: int(np.isnan(term.values).sum())):
        left = rows & np.isfinite(term.values)
        if left.sum() >= min(rows.sum(), 2 * len(taken) + 5 * _SPARE_ROWS):
            rows = left
            taken.append(term)
    return taken, rows


def _standardised(x: Matrix) -> tuple[Matrix, Vector]:
    """Columns of mean 0 and length 1 (or all 0, if constant), and what each was divided by."""
    centred = x - x.mean(axis=0)
    lengths = np.where(np.ptp(x, axis=0) > 0, np.linalg.norm(centred, axis=0), np.inf)
    return centred / lengths, lengths


def least_squares(x: Matrix, y: Vector) -> tuple[Vector, float]:
    unit, lengths = _standardised(x)
    weights = np.linalg.lstsq(unit, y - y.mean(), rcond=None)[0] / lengths
    return weights, float(y.mean() - x.mean(axis=0) @ weights)


def few_that_explain(x: Matrix, y: Vector) -> Indices:
    """Add the most helpful column until nothing is left to explain; keep the indispensable."""
    unit = _standardised(np.column_stack([x, y]))[0]
    gram = unit.T @ unit
    # A Cholesky factorisation, a column at a time. `novel` is the part of each column that the
    # chosen ones do not span, and `shared` is what that part has in common with y.
    most = min(x.shape[1], len(y) - _SPARE_ROWS, max(3, len(y) // 2))
    factor, chosen = np.zeros((most, len(gram))), list[int]()
    novel, shared = gram.diagonal().copy(), gram[-1].copy()
    for step in range(most):
        gains = np.where(novel > _NOTHING, shared**2 / np.maximum(novel, _NOTHING), 0)[:-1]
        gains = gains.round(12)  # so that a tie goes to the earlier, simpler term
        if novel[-1] < _NOTHING or not gains.any():
            break
        best = int(gains.argmax())
        factor[step] = (gram[best] - factor[:step, best] @ factor[:step]) / np.sqrt(novel[best])
        novel, shared = novel - factor[step] ** 2, shared - factor[step] * factor[step, -1]
        chosen.append(best)
    if not chosen:
        return np.array([], np.intp)
    inverse = np.linalg.inv(factor[: len(chosen), chosen])
    weights = inverse @ factor[: len(chosen), -1]
    loss_without = weights**2 / (inverse**2).sum(axis=1)
    chance = 30 / (len(y) - len(chosen))  # more than fitting noise with one column ever gains
    return np.sort(np.array(chosen)[loss_without > max(_NOTHING, min(chance, 1) * novel[-1])])


def _checked(
    terms: list[Term], weights: Vector, constant: float, goal: Term, powers: bool
) -> Formula | None:
    """The formula, if it holds in nearly all the rows that have its columns."""
    x = np.column_stack([term.values for term in terms])
    rows = np.isfinite(x).all(axis=1) & np.isfinite(goal.values)
    y = goal.values[rows]
    misses = np.abs(x[rows] @ weights + constant - y)
    slack = np.column_stack([term.slack for term in terms])[rows] @ np.abs(weights)
    holds = misses <= 1.2 * (slack + goal.slack[rows]) + 1e-6 * y.std()
    if holds.mean() < _HOLDS_IN or np.mean(misses[holds] ** 2) >= _LOOSEST * y[holds].var():
        return None
    # With few distinct rows, or a target that is nearly constant, something always fits.
    distinct = len(np.unique(x[rows][holds], axis=0))
    if distinct < 2 * len(terms) + _SPARE_ROWS - 2 or np.mean(y[holds] != np.median(y)) < 0.1:
        return None
    if powers:
        constant = float(np.exp(np.clip(constant, -700, 700)))
    elif abs(constant) <= np.mean(slack + goal.slack[rows]) + 1e-6 * y.std():
        constant = 0.0
    names = tuple(term.columns for term in terms)
    return Formula(names, weights, constant, powers, int(holds.sum()), len(y))
