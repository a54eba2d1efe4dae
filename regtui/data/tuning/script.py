"""One model's cross-validation, as the script that a user would have written."""

import textwrap
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from regtui.data.tuning.families import Family
from regtui.data.tuning.problem import (
    FEWEST_EACH,
    FOLDS,
    KEPT_OF_A_CLASS,
    TEST_SHARE,
    Problem,
    splitter,
)

_WIDTH = 76


def script(problem: Problem, family: Family, value: Any) -> str:
    """Its last line prints the cross-validated score."""
    estimator, sign = family.at(value), "-" * (problem.metric.sign < 0)
    folds = splitter(problem.split_kind, problem.classifies, problem.seed)
    steps, helpers = _preparation(problem)
    nested = [part for part in estimator.get_params().values() if hasattr(part, "fit")]
    own = [(type(part).__module__, type(part).__name__) for part in (estimator, *nested, folds)]
    splits = ["cross_val_score", *["train_test_split"] * (problem.role is None)]
    names = [*own, *helpers, *(("sklearn.model_selection", name) for name in splits)]
    shown = estimator.__repr__(N_CHAR_MAX=10**6)
    return "\n".join(
        [
            "import pandas as pd",
            *_imports(names),
            "",
            problem.selection.table.pandas_code.strip() or "# table is your DataFrame.",
            *_rows(problem),
            *_columns(problem),
            "",
            *_split(problem, " ".join(repr(folds).split())),
            "",
            *steps,
            f"estimator = {shown}",
            "model = make_pipeline(prepare, estimator)",
            "# When every choice is made, fit it to X and y, and score it once on test.",
            f"scores = cross_val_score(model, X, y, cv=folds, scoring={problem.metric.scoring!r})",
            f"print({sign}scores.mean())",
        ]
    )


def _imports(names: Iterable[tuple[str, str]]) -> list[str]:
    by_module = defaultdict(set)
    for module, name in names:
        by_module[module.partition("._")[0]].add(name)
    return [f"from {m} import {', '.join(sorted(by_module[m]))}" for m in sorted(by_module)]


def _listed(name: str, items: Iterable[str]) -> str:
    """A list over as many lines as it takes. A name is never broken, even at a space."""
    guarded = ", ".join(repr(item).replace(" ", "\0") for item in items)
    lines = textwrap.fill(
        f"{name} = [{guarded}]",
        _WIDTH,
        subsequent_indent="    ",
        break_long_words=False,
        break_on_hyphens=False,
    )
    return lines.replace("\0", " ")


def _rows(problem: Problem) -> list[str]:
    selection = problem.selection
    needed = [selection.target, *filter(None, [problem.selection.split_by])]
    lines = [f"target = {selection.target!r}", f"table = table.dropna(subset={needed!r})"]
    if problem.sample_size:
        lines.append(
            f"table = table.sample(frac=1, random_state={problem.seed}, ignore_index=True)"
        )
        rare = f" | (table.groupby(target).cumcount() < {KEPT_OF_A_CLASS})" * problem.classifies
        lines.append(f"table = table[(table.index < {problem.sample_size}){rare}]")
    if problem.rare_classes:
        sizes = "table.groupby(target)[target].transform('size')"
        lines.append(f"table = table[{sizes} >= {FEWEST_EACH}]")
    target = selection.table.column(selection.target)
    for column in (*problem.features, target):
        if column.kind == "date":
            cell = f"table[{column.name!r}]"
            lines.append(f"{cell} = ({cell} - pd.Timestamp(0)) / pd.Timedelta(days=1)")
    if problem.classifies:
        lines.append("table[target] = pd.factorize(table[target], sort=True)[0]")
    return lines


def _columns(problem: Problem) -> list[str]:
    names = [column.name for column in problem.features]
    kinds = {"numbers": names[: problem.numbers], "words": names[problem.numbers :]}
    return [_listed(kind, items) for kind, items in kinds.items() if items]


def _split(problem: Problem, folds: str) -> list[str]:
    kinds = " + ".join(
        ["numbers"] * (problem.numbers > 0) + ["words"] * (problem.numbers < len(problem.features))
    )
    x_and_y, role = f"X, y = rest[{kinds}], rest[target]", repr(problem.selection.split_by)
    if problem.split_kind == "time":
        lines = [
            f"times = table[{role}].drop_duplicates().sort_values()",
            f"past = times.iloc[: len(times) - len(times) // {FOLDS}]",
            f"sealed = ~table[{role}].isin(past)",
            "rest, test = table[~sealed], table[sealed]",
            x_and_y,
            f"folds = [[rest[{role}].isin(past.iloc[side]).to_numpy().nonzero()[0]",
            f"          for side in turn] for turn in TimeSeriesSplit({FOLDS}).split(past)]",
        ]
    elif problem.split_kind == "group":
        lines = [
            f"by_group = {folds}",
            f"kept, sealed = next(by_group.split(table, table[target], table[{role}]))",
            "rest, test = table.iloc[kept], table.iloc[sealed]",
            x_and_y,
            f"folds = list(by_group.split(X, y, rest[{role}]))",
        ]
    else:
        stratify = ",\n" + " " * 30 + "stratify=table[target]" if problem.classifies else ""
        options = f"test_size={TEST_SHARE}, random_state={problem.seed}{stratify}"
        lines = [f"rest, test = train_test_split(table, {options})", x_and_y, f"folds = {folds}"]
    if len(problem.turns) < FOLDS:
        turns = "folds.split(X, y)" if problem.role is None else "folds"
        lines.append(
            f"folds = [t for t in {turns} if all(y.iloc[side].nunique() > 1 for side in t)]"
        )
    return lines


def _preparation(problem: Problem) -> tuple[list[str], list[tuple[str, str]]]:
    """The lines that make `prepare`, and the names that they need."""
    steps = []
    names = [("sklearn.compose", "make_column_transformer"), ("sklearn.pipeline", "make_pipeline")]
    if problem.numbers:
        steps.append("(make_pipeline(SimpleImputer(strategy='median'), StandardScaler()), numbers)")
        names += [("sklearn.impute", "SimpleImputer"), ("sklearn.preprocessing", "StandardScaler")]
    if problem.numbers < len(problem.features):
        steps.append("(OneHotEncoder(handle_unknown='ignore', sparse_output=False), words)")
        names.append(("sklearn.preprocessing", "OneHotEncoder"))
    return ["prepare = make_column_transformer(", *(f"    {step}," for step in steps), ")"], names
