"""Is it luck? The same scenario over many seeds, and the spread of its figures."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from regtui.concepts.concept import Concept, Request
from regtui.controls import SEED
from regtui.engine.round_numbers import without_dust
from regtui.engine.validation.histogram import MOST_BINS, histogram
from regtui.errors import InputError
from regtui.scene import Axis, Bar, Bars, Cell, Figure, Role, Scene, Table, Verdict
from regtui.spelling import counted

Run = Sequence[Figure]
"""The figures of one seed."""

DEFAULT_SEEDS = 200
MOST_SEEDS = 10_000


def runs(concept: Concept, request: Request, count: int) -> Iterator[Run]:
    """The figures at seed, seed + 1, and so on. No view or verdict is built."""
    scenario = concept.scenario(request.settings)
    if SEED.name not in request.settings:
        raise InputError(f"the scenario {scenario.name} has no seed, so luck plays no part in it")
    first = request.settings[SEED]
    for seed in range(first, first + count):
        reseeded = replace(request, settings=request.settings.but(seed=seed))
        yield scenario.figures(scenario.study(reseeded), reseeded)


def across(done: Sequence[Run], name: str) -> list[object]:
    """One figure's value in each run; None where a run lacks it."""
    return [next((f.value for f in run if f.name == name), None) for run in done]


def _numbers(done: Sequence[Run], name: str) -> list[float]:
    """A figure's values, rounded so that one on a bin's edge falls in the bin that starts there."""
    numbers = (v for v in across(done, name) if isinstance(v, int | float))
    return [without_dust(v) if isinstance(v, float) else v for v in numbers]


def _name(figure: Figure) -> str:
    """A label that ends in a number has a colon, to keep it apart from its value."""
    return figure.label.removesuffix(":")


def _written(value: float, figure: Figure) -> str:
    return replace(figure, value=value).text


def _quantiles(values: list[float], figure: Figure) -> list[str]:
    """The 5th, 50th and 95th percentiles. At least nine values in ten lie within the outer two."""
    ordered, tail = sorted(values), len(values) // 20
    middle = float(np.median(values))
    if isinstance(figure.value, int) and middle.is_integer():
        middle = int(middle)
    return [_written(value, figure) for value in (ordered[tail], middle, ordered[-1 - tail])]


def _repeating(values: list[float]) -> bool:
    return len(set(values)) <= min(MOST_BINS, len(values) / 2)


def _edge_text(edge: float, figure: Figure) -> str:
    if figure.percent:
        return f"{100 * edge:,.12g}%"
    if edge and not 1e-3 <= abs(edge) < 1e5:
        return np.format_float_scientific(edge, trim="-", exp_digits=1).replace("+", "")
    return f"{edge:,.12g}"


def _bins(values: list[float], figure: Figure) -> list[tuple[str, int, bool]]:
    """A histogram: each bin's label, its count, and whether this seed is in it."""
    tally = Counter(values)
    few = len(tally) <= (MOST_BINS if isinstance(figure.value, int) else 1)
    if few or _repeating(values):
        return [(_written(v, figure), n, v == values[0]) for v, n in sorted(tally.items())]
    return [
        (f"{_edge_text(low, figure)} to {_edge_text(high, figure)}", n, low <= values[0] < high)
        for (low, high), n in histogram(values).items()
    ]


def _sentence(values: list[float], figure: Figure) -> Verdict:
    here, seeds = f"This seed: {figure.label} {figure.text}", counted(len(values), "seed")
    if len(values) == 1:
        return Verdict("steady", f"{here}. There is no other seed to compare it with.")
    if min(values) == max(values):
        return Verdict("steady", f"{here}, and no different on any of {seeds}.")
    if _repeating(values):
        tally = Counter(values)
        commonest, wins = tally.most_common(1)[0]
        here += f", as on {tally[values[0]]} of {seeds}."
        if tally[values[0]] == wins:
            return Verdict("typical", f"{here} No other answer is commoner.")
        winner = _written(commonest, figure)
        return Verdict(
            "unusual", f"{here} But the commonest answer is {winner}, on {wins} of them."
        )
    low, middle, high = _quantiles(values, figure)
    below, above = sum(v < values[0] for v in values), sum(v > values[0] for v in values)
    side = f"{below} of {seeds} give less" if below >= above else f"{above} of {seeds} give more"
    gains = sum(v > 0 for v in values)
    sign = f" It is above 0 on {gains} of them." if min(values) < 0 < max(values) else ""
    most = "nine in ten" if len(values) >= 20 else "all"
    return Verdict(
        "unusual" if max(below, above) > 0.9 * len(values) else "typical",
        f"{here}; {side}. The median is {middle}, and {most} lie from {low} to {high}.{sign}",
    )


def spread(done: Sequence[Run], headline: str) -> Scene:
    """How the figures vary over the runs so far. The first run is this seed's."""
    figures = [
        f for f in done[0] if f.label and f.name != "peeks" and isinstance(f.value, int | float)
    ]
    if not figures:
        return Scene([], Verdict("steady", "There is no figure here to compare."), [])
    main = next((f for f in figures if f.name == headline), figures[0])
    values = _numbers(done, main.name)
    bins = _bins(values, main)
    bars = Bars(
        "spread",
        f'How many seeds give each value of "{_name(main)}"',
        Axis(0, max(count for _, count, _ in bins), whole=True),
        [
            (f"[{label}]" if mine else label, [Bar(count, Role.FIRST if mine else Role.RIVAL)])
            for label, count, mine in bins
        ],
        caption="Each row: a value, then its count of seeds. [ ] holds this seed.",
    )
    rows: list[list[Cell]] = [
        [(_name(f), f.role), f.text, *_quantiles(_numbers(done, f.name), f)]
        for f in figures
        if not isinstance(f.value, bool)
    ]
    header = ["", "this seed", "low (5%)", "median", "high (95%)"]
    table = Table("quantiles", f"Over {counted(len(done), 'seed')}", header, rows)
    return Scene([], _sentence(values, main), [bars, table])
