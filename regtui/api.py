"""`regtui.audit`, `tune` and `diagnose`: the tabs for your own table or log, called from Python."""

import json
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from regtui.cli import console
from regtui.cli.json_scene import scene_json
from regtui.cli.text_scene import scene_text
from regtui.concepts.concept import Files
from regtui.controls import Setting
from regtui.data.logs.given import as_logs
from regtui.data.tables.frames import as_table
from regtui.data.tables.table import Selection, select
from regtui.data.tuning.kinds import OwnModel
from regtui.errors import InputError
from regtui.picture import picture_of
from regtui.session import Session

Names = str | Iterable[str]
"""One column's name, or several."""
_MOST_VALUES = 100


class Result:
    """What a tab found. It prints as the tab's text, and a notebook shows it as a picture."""

    def __init__(self, session: Session) -> None:
        self._session, self._scene = session, session.scene()
        document = json.loads(scene_json(session, self._scene, []))
        self.figures: dict[str, Any] = document["figures"]
        self.verdict: dict[str, str] = document["verdict"]
        self.notes: list[str] = document["notes"]

    @cached_property
    def code(self) -> str:
        """An ordinary script that does the same, if the tab has one."""
        return self._session.scenario.study(self._session.request()).worked_example().code

    def __repr__(self) -> str:
        return scene_text(self._session, self._scene, [], console.theme_for(ascii_only=False))

    def _repr_svg_(self) -> str:
        return picture_of(self._session, self._scene, self._scene.views)


def audit(
    table: object,
    target: str,
    *,
    test: object = None,
    group: str | None = None,
    time: str | None = None,
    features: Names = (),
    exclude: Names = (),
    seed: int = 0,
) -> Result:
    """Search a table for leaks. It, and any `test` rows, may be a path, a DataFrame or a mapping
    of columns. Bad input raises a ValueError that names the cause."""
    selection = _selection(table, target, features, exclude, group, time, test)
    return Result(_session("leaks", Files(selection), {"seed": seed}))


def tune(
    table: object,
    target: str,
    *,
    group: str | None = None,
    time: str | None = None,
    features: Names = (),
    exclude: Names = (),
    model: str | None = None,
    score: str | None = None,
    bend: int = 0,
    estimator: object = None,
    parameter: str | None = None,
    values: Iterable[Any] | None = None,
    open_test: bool = False,
    seed: int = 0,
) -> Result:
    """Rank six models on a table, and tune the best, or the `model` that is named.

    A scikit-learn `estimator` of your own joins them, with each of the `values` for its
    `parameter`. The test rows stay sealed unless `open_test` is set.
    """
    selection = _selection(table, target, features, exclude, group, time)
    own = _own_model(estimator, parameter, values)
    settings = {"model": model, "score": score, "bend": bend, "seed": seed}
    session = _session("tune", Files(selection, model=own), settings)
    if open_test:
        session.open_test()
    return Result(session)


def diagnose(
    log: object,
    *rivals: object,
    metric: str | None = None,
    direction: str = "auto",
    patience: int | None = None,
    min_delta: float = 0.0,
    smooth: int = 1,
    restore: bool = True,
    run: str | None = None,
) -> Result:
    """Say what a training run's curves mean, and where early stopping would have ended it.

    A log may be the path of a file or a folder, a DataFrame, a mapping of curves, a list of
    dicts or a Keras `History`. Further logs are compared with it, and those that are no files are
    called "run 1", "run 2" and so on. The verdict is for the last, or for the `run` that is named.
    """
    settings: dict[str, Setting | None] = {
        "run": run,
        "metric": metric,
        "direction": direction,
        "patience": patience,
        "min-delta": min_delta,
        "smooth": smooth,
        "restore": "on" if restore else "off",
    }
    return Result(_session("stop", Files(log=as_logs([log, *rivals], metric)), settings))


def _selection(
    table: object,
    target: str,
    features: Names,
    exclude: Names,
    group: str | None,
    time: str | None,
    test: object = None,
) -> Selection:
    def name(given: object) -> str:
        if not isinstance(given, str) and isinstance(given, Iterable):
            raise InputError(f"give a column's name, not a {type(given).__name__}")
        return str(given)

    def names(given: Names) -> list[str]:
        several = isinstance(given, Iterable) and not isinstance(given, str)
        return [name(each) for each in (given if several else [given]) if each is not None]

    rows = as_table(table)
    held = None if test is None else as_table(test, name="the test table")
    group, time = (None if role is None else name(role) for role in (group, time))
    return select(rows, name(target), names(features), names(exclude), group, time, held)


def _own_model(estimator: Any, parameter: str | None, values: Any) -> OwnModel | None:
    given = [part is not None for part in (estimator, parameter, values)]
    if not any(given):
        return None
    if not all(given):
        raise InputError("an estimator of your own needs all of estimator, parameter and values")
    if isinstance(estimator, type) or not hasattr(estimator, "get_params"):
        raise InputError("estimator must be a scikit-learn model, with its brackets, such as SVC()")
    if parameter not in (known := estimator.get_params()):
        raise InputError(f"the estimator has no parameter {parameter!r}; it has {', '.join(known)}")
    several = isinstance(values, Iterable) and not isinstance(values, str)
    tried = [getattr(value, "tolist", lambda v=value: v)() for value in values] if several else []
    if not 1 <= len(tried) <= _MOST_VALUES:
        raise InputError(f"values must be a list of 1 to {_MOST_VALUES} values to try")
    return OwnModel(estimator, str(parameter), tried)


def _session(tab: str, files: Files, settings: Mapping[str, Setting | None]) -> Session:
    session = Session(tab, files, own_first=True)
    session.start(tab, {name: value for name, value in settings.items() if value is not None})
    return session
