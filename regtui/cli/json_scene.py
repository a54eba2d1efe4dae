"""A scene as strict JSON, at full precision."""

import dataclasses
import json
import math
from collections.abc import Mapping, Sequence

import numpy as np

from regtui.concepts.luck import Run, across
from regtui.scene import Scene
from regtui.session import Session


def _plain(value: object) -> object:
    """Lists, objects and scalars. What is not finite becomes null."""
    if isinstance(value, np.ndarray | np.generic):
        return _plain(value.tolist())
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if dataclasses.is_dataclass(value):
        return {f.name: _plain(getattr(value, f.name)) for f in dataclasses.fields(value)}
    if isinstance(value, Mapping):
        return {name: _plain(item) for name, item in value.items()}
    if isinstance(value, Sequence) and not isinstance(value, str):
        return [_plain(item) for item in value]
    return value


def scene_json(session: Session, scene: Scene, runs: Sequence[Run]) -> str:
    document = {
        "concept": session.tab,
        "settings": session.settings,
        "figures": scene.values,
        "verdict": scene.verdict,
        "notes": scene.notes,
        "views": [{"kind": type(view).__name__.lower(), **vars(view)} for view in scene.views],
    }
    if runs:
        document["repeats"] = {name: across(runs, name) for name in scene.values}
    return json.dumps(_plain(document), allow_nan=False)
