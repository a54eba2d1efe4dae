"""The lines of pandas or scikit-learn that mend each finding.

They work on `table`, and on `test` if there is a test table. A column's name is always quoted
with repr, so that no name can become code. No line is indented, since a view may fold it.
"""

from collections.abc import Sequence

from regtui.data.tables.table import Column, DataTable, Selection


def script(selection: Selection, fix: Sequence[str]) -> str:
    """A fix, after the lines that read the user's files."""
    if not fix:
        return ""
    test = [_reading(selection.test), "test = table"] if selection.test is not None else []
    count = "print(len(table))  # the rows that were audited"
    return "\n".join(["import pandas as pd", *test, _reading(selection.table), count, *fix])


def _reading(table: DataTable) -> str:
    return table.pandas_code.strip() or f"table = pd.read_csv({table.name!r})"


def drop_columns(selection: Selection, names: Sequence[str]) -> list[str]:
    lines = [f"table = table.drop(columns={list(names)!r})"]
    if selection.test is not None:
        lines.append(f"test = test.drop(columns={list(names)!r}, errors='ignore')")
    return lines


def encode_within_folds(selection: Selection, name: str, key: str, classes: bool) -> list[str]:
    # Left to itself, it would take any whole numbers for classes.
    kind = "" if classes else "target_type='continuous'"
    return [
        *drop_columns(selection, [name]),
        "from sklearn.compose import make_column_transformer",
        "from sklearn.preprocessing import TargetEncoder",
        "# As a pipeline's first step, it learns from training rows only.",
        f"by_group = (TargetEncoder({kind}), [{key!r}])",
        "encode = make_column_transformer(by_group, remainder='passthrough')",
    ]


def shift_back(name: str, rows: int, time: Column | None, group: str) -> list[str]:
    """Move a column down the table, until it holds only what is already known."""
    series = f"table.groupby({group!r})" if group else "table"
    return [
        *(_sorted_by(time) if time else []),
        f"table[{name!r}] = {series}[{name!r}].shift({rows})",
    ]


def _as_time(column: Column, frame: str) -> str:
    values = f"{frame}[{column.name!r}]"
    return f"pd.to_datetime({values})" if column.kind == "date" else values


def _sorted_by(time: Column) -> list[str]:
    return [
        f"when = {_as_time(time, 'table')}",
        "in_order = when.dropna().sort_values(kind='stable')",
        "table = table.loc[in_order.index]",
    ]


def drop_copies(ignored: Sequence[str], respelt: bool) -> list[str]:
    if not (ignored or respelt):
        return ["table = table.drop_duplicates()"]
    lines = [f"same = table.drop(columns={list(ignored)!r})" if ignored else "same = table"]
    if respelt:
        lines.append("same = same.map(lambda cell: ' '.join(str(cell).casefold().split()))")
    return [*lines, "table = table[~same.duplicated()]"]


def _standardised(frame: str, ignored: Sequence[str]) -> list[str]:
    left = f".drop(columns={list(ignored)!r}, errors='ignore')" if ignored else ""
    return [
        f"x = {frame}.select_dtypes('number'){left}",
        "x = ((x - x.mean()) / x.std()).fillna(0)",
    ]


def drop_near_copies(ignored: Sequence[str], radius: float) -> list[str]:
    return [
        "from sklearn.cluster import DBSCAN",
        *_standardised("table", ignored),
        f"twins = DBSCAN(eps={radius:.2g}, min_samples=1).fit_predict(x)",
        "table = table.groupby(twins).head(1)",
    ]


def weigh_classes() -> list[str]:
    return [
        "from sklearn.linear_model import LogisticRegression",
        "# Start again from the rows that were really measured.",
        "model = LogisticRegression(class_weight='balanced')",
    ]


def drop_shared(ignored: Sequence[str]) -> list[str]:
    left = f".drop(columns={list(ignored)!r}, errors='ignore')"
    return [
        f"rows = pd.concat([table, test], join='inner'){left}",
        "same = rows.map(lambda cell: str(cell).casefold().strip())",
        "same = same.groupby(list(same)).ngroup().to_numpy()",
        "test = test[~pd.Index(same[len(table):]).isin(same[:len(table)])]",
    ]


def drop_near_test_rows(ignored: Sequence[str], radius: float) -> list[str]:
    return [
        "from sklearn.neighbors import NearestNeighbors",
        *_standardised("pd.concat([table, test], join='inner')", ignored),
        "train = NearestNeighbors(n_neighbors=1).fit(x.iloc[:len(table)])",
        "distance = train.kneighbors(x.iloc[len(table):])[0][:, 0]",
        f"test = test[distance > {radius:.2g}]",
    ]


def group_folds(name: str, groups: int) -> list[str]:
    return [
        "from sklearn.model_selection import GroupKFold",
        f"groups = table[{name!r}].factorize()[0]",
        f"folds = list(GroupKFold({min(groups, 5)}).split(table, groups=groups))",
        "# Pass cv=folds to cross_val_score or GridSearchCV.",
    ]


def time_folds(time: Column) -> list[str]:
    return [
        "from sklearn.model_selection import TimeSeriesSplit",
        *_sorted_by(time),
        "folds = list(TimeSeriesSplit(5).split(table))",
        "# Pass cv=folds to cross_val_score or GridSearchCV.",
    ]


def split_by_group(name: str) -> list[str]:
    return [
        "from sklearn.model_selection import GroupShuffleSplit",
        "rows = pd.concat([table, test], ignore_index=True)",
        f"groups = rows[{name!r}].factorize()[0]",
        "split = GroupShuffleSplit(1, test_size=0.2, random_state=0)",
        "train, held = next(split.split(rows, groups=groups))",
        "table, test = rows.iloc[train], rows.iloc[held]",
    ]


def split_by_time(time: Column) -> list[str]:
    return [
        "rows = pd.concat([table, test], ignore_index=True)",
        f"when = {_as_time(time, 'rows')}",
        "cut = when.quantile(0.8)",
        "table, test = rows[when < cut], rows[when >= cut]",
    ]


def shuffle() -> list[str]:
    return ["table = table.sample(frac=1, random_state=0)"]
