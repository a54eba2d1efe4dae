"""How many planted leaks the audit finds: python -m tests.benchmarks.audit [SEEDS]

Each kind of leak is planted at three strengths in real tables: scikit-learn's own, and those of
../shared/public if that folder is there. The same tables, untouched, count the false alarms.
"""

from __future__ import annotations

import re
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from sklearn import datasets

from regtui.concepts.concept import Files, Request
from regtui.concepts.tabs.leaks import CONCEPT
from regtui.data.tables.columns import holds_classes
from regtui.data.tables.read import read_table
from regtui.data.tables.table import Column, DataTable, Selection

PUBLIC = Path(__file__).resolve().parents[3] / "shared" / "public"
# Each file's target, and the columns that are known to leak or are no features.
FILES = {
    "Auto.csv": ("mpg", ["name"]),
    "prostate.data": ("lpsa", ["train"]),
    "titanic3.csv": ("survived", ["boat", "body", "name", "ticket", "cabin", "home.dest"]),
    "winequality-red.csv": ("quality", []),
}
MADE = "made"


@dataclass(frozen=True)
class Base:
    """A sound table. Its last column is the target."""

    columns: tuple[Column, ...]

    @property
    def y(self) -> np.ndarray:
        return self.columns[-1].values

    @property
    def classes(self) -> bool:
        return holds_classes(self.columns[-1])

    @property
    def table(self) -> DataTable:
        return DataTable("planted.csv", self.columns, np.arange(len(self.y)) + 2)

    def rows(self, rows) -> Base:
        return Base(tuple(replace(c, values=c.values[rows]) for c in self.columns))

    def adding(self, name: str, values, kind="number", words=()) -> Base:
        return Base((Column(name, kind, np.asarray(values, float), tuple(words)), *self.columns))

    def named(self, name: str, codes) -> Base:
        return self.adding(name, codes, "word", [f"w{k}" for k in range(max(codes) + 1)])

    def aiming_at(self, y) -> Base:
        return Base((*self.columns[:-1], replace(self.columns[-1], values=y)))

    def changed(self, change: Callable[[np.ndarray], np.ndarray]) -> Base:
        """With each feature of numbers changed."""
        features = (
            replace(c, values=change(c.values)) if c.kind == "number" else c
            for c in self.columns[:-1]
        )
        return Base((*features, self.columns[-1]))

    def above(self, other: Base) -> Base:
        pairs = zip(self.columns, other.columns, strict=True)
        return Base(tuple(replace(a, values=np.r_[a.values, b.values]) for a, b in pairs))

    def selection(self, **roles) -> Selection:
        return Selection(self.table, self.columns[-1].name, **roles)


def bundled(name: str) -> Base:
    data = getattr(datasets, f"load_{name}")(**({"scaled": False} if name == "diabetes" else {}))
    features = (Column(f"x{k}", "number", values) for k, values in enumerate(data.data.T))
    return Base((*features, Column("y", "number", data.target.astype(float))))


def real_tables() -> dict[str, Base]:
    found = {n: bundled(n) for n in ("iris", "wine", "breast_cancer", "diabetes", "digits")}
    for name, (target, left_out) in FILES.items():
        if (PUBLIC / name).exists():
            table = read_table(PUBLIC / name)
            features = (c for c in table.columns if c.name not in (target, *left_out))
            found[name] = Base((*features, table.column(target)))
    return found


def without_repeats(base: Base) -> Base:
    cells = np.nan_to_num(np.column_stack([c.values for c in base.columns]), nan=-1)
    return base.rows(np.sort(np.unique(cells, axis=0, return_index=True)[1]))


def scene_of(selection: Selection, **given):
    files = Files(selection)
    settings = CONCEPT.resolve({"scenario": "table", **given}, files, strict=True)[1]
    return CONCEPT.build(Request(settings, files))


# Each function plants one kind of leak, or returns None if that kind does not suit the table.


def some_rows(base, share, rng):
    return base.rows(rng.permutation(len(base.y))[: round(share * len(base.y))])


def jittered(base, size, rng):
    return base.changed(lambda x: x + rng.normal(0, size * np.nanstd(x), len(x)))


def exact_copies(base, share, rng):
    return base.above(some_rows(base, share, rng))


def jittered_copies(base, size, rng):
    return base.above(some_rows(jittered(base, size, rng), 0.5, rng))


def float32_copies(base, share, rng):
    base = base.changed(lambda x: x * 1.1)  # whole numbers would survive the round trip
    return base.above(some_rows(base.changed(lambda x: np.float32(x).astype(float)), share, rng))


def copies_in_capitals(base, share, rng):
    count = len(base.y)
    words = [f"Name {k}" for k in range(count)] + [f"NAME {k}" for k in range(count)]
    first, second = (base.adding("name", np.arange(count) + k, "word", words) for k in (0, count))
    return first.above(some_rows(second, share, rng))


def smote(base, share, rng):
    """Each new row lies between a row of a lesser class and one of its five nearest."""
    if not base.classes:
        return None
    labels, sizes = np.unique(base.y, return_counts=True)
    lesser = base.rows(base.y == labels[np.argsort(-sizes, kind="stable")[1]])
    x = np.nan_to_num(np.column_stack([c.values for c in lesser.columns]))
    nearest = ((x[:, None] - x) ** 2).sum(axis=2).argsort(axis=1)[:, 1:6]
    starts = rng.integers(0, len(x), round(share * len(base.y)))
    ends, steps = nearest[starts, rng.integers(0, 5, len(starts))], rng.random(len(starts))

    def mixed(values):
        return values[starts] + steps * (values[ends] - values[starts])

    made = (
        replace(c, values=mixed(c.values) if c.kind == "number" else c.values[starts])
        for c in lesser.columns
    )
    return base.above(Base(tuple(made)))


def groups(base, size, rng):
    """Each of up to 150 rows becomes a patient with four visits."""
    who = rng.permutation(np.repeat(np.arange(min(150, len(base.y))), 4))
    visits = jittered(base.rows(rng.permutation(len(base.y))[who]), size, rng)
    return visits.named(MADE, who)


def drift(base, size, rng):
    """The target wanders from day to day, by so many of its own deviations."""
    if base.classes:
        return None
    days = rng.permutation(len(base.y))
    walk = np.cumsum(rng.normal(size=len(days)))[days]
    moved = base.aiming_at(base.y + size * base.y.std() * walk / walk.std())
    return moved.adding(MADE, 19_000 + days, "date")


def group_mean(base, rows_each, rng):
    area = np.unique(rng.integers(0, len(base.y) // rows_each, len(base.y)), return_inverse=True)[1]
    means = np.bincount(area, base.y) / np.bincount(area)
    return base.named("area", area).adding(MADE, means[area].round(4))


def noisy_copy(base, size, rng):
    return base.adding(MADE, base.y + rng.normal(0, size * base.y.std(), len(base.y)))


def late_flag(base, share, rng):
    """A letter goes to this share of a lesser class or the top fifth, and to 1 in 200 others."""
    labels, sizes = np.unique(base.y, return_counts=True)
    outcome = base.y >= np.quantile(base.y, 0.8)
    if base.classes:
        outcome = base.y == labels[np.argsort(-sizes, kind="stable")[1]]
    sent = rng.random(len(base.y)) < np.where(outcome, share, 0.005)
    return base.named(MADE, sent.astype(int))


def near_sum(base, size, rng):
    """The target is two columns and a third part, of this size, that the table lacks."""
    if base.classes:
        return None
    part = base.y.mean() / 3 + rng.normal(0, 0.6 * base.y.std(), len(base.y))
    hidden = rng.normal(0, size * base.y.std(), len(base.y))
    return base.adding("part", part).adding(MADE, base.y - part - hidden)


def centred_mean(base, width, rng):
    if base.classes:
        return None
    base = base.rows(rng.permutation(len(base.y)))
    means = np.convolve(base.y, np.ones(width) / width, "same")
    return base.adding("day", 19_000 + np.arange(len(means)), "date").adding(MADE, means)


def has_copies(scene) -> bool:
    named = (t for t in scene.values["findings"] if t.startswith(("leak", "check")))
    return any(re.match(r"\w+: [\d,]+ (duplicate|near cop|rows alike|rows made)", t) for t in named)


def names_it(figure: str):
    return lambda scene: MADE in scene.values[figure]


KINDS = {
    "Exact copies; share of rows": (exact_copies, (0.3, 0.1, 0.03), has_copies),
    "Jittered copies; noise": (jittered_copies, (0.01, 0.03, 0.1), has_copies),
    "Float32 copies; share of rows": (float32_copies, (0.3, 0.1, 0.03), has_copies),
    "Copies in capitals; share of rows": (copies_in_capitals, (0.3, 0.1, 0.03), has_copies),
    "SMOTE; share of rows": (smote, (0.5, 0.2, 0.1), has_copies),
    "Unnamed groups; noise between visits": (groups, (0.1, 0.2, 0.4), names_it("group_columns")),
    "Unnamed time; drift": (drift, (4, 2, 1), names_it("time_columns")),
    "Group mean; rows a group": (group_mean, (2, 5, 20), names_it("flagged")),
    "Noisy copy; noise": (noisy_copy, (0.1, 0.25, 0.5), names_it("flagged")),
    "Late flag; share of the outcome": (late_flag, (0.95, 0.8, 0.5), names_it("flagged")),
    "Near sum; missing part": (near_sum, (0.03, 0.1, 0.25), names_it("flagged")),
    "Centred mean; rows": (centred_mean, (3, 7, 15), names_it("flagged")),
}


def main(seeds: int) -> None:
    tables = real_tables()
    print(f"{len(tables)} tables, {seeds} seeds\n")
    print("| Leak; strength | Strong | Middling | Weak |\n|---|---|---|---|")
    found = tried = bystanders = 0
    for kind, (plant, strengths, is_found) in KINDS.items():
        cells = []
        for strength in strengths:
            scenes = [
                scene_of(planted.selection())
                for base in map(without_repeats, tables.values())
                for seed in range(seeds)
                if (planted := plant(base, strength, np.random.default_rng(seed)))
            ]
            hits = sum(map(is_found, scenes))
            found, tried = found + hits, tried + len(scenes)
            bystanders += sum(bool(set(s.values["flagged"]) - {MADE, "part"}) for s in scenes)
            cells.append(f"{strength:g}: {hits} of {len(scenes)}")
        print(f"| {kind} | {' | '.join(cells)} |", flush=True)
    print(f"\nFound: {found} of {tried}. With an innocent column flagged too: {bystanders}.\n")
    print("| Untouched table | Leaks | Checks |\n|---|---|---|")
    for name, base in tables.items():
        texts = [
            t for s in range(seeds) for t in scene_of(base.selection(), seed=s).values["findings"]
        ]
        said = (
            dict.fromkeys(t.split(". ")[0].split(": ", 1)[1] for t in texts if t.startswith(level))
            for level in ("leak", "check")
        )
        print(f"| {name} | {' | '.join('; '.join(headlines) or 'none' for headlines in said)} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 3)
