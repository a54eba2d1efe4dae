"""A small cache for expensive results, which are shared and so made read-only."""

from __future__ import annotations

import dataclasses
import functools
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import ParamSpec, TypeVar

import numpy as np

P = ParamSpec("P")
R = TypeVar("R")


def cached(size: int) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Keep the last `size` results. A `tick=` keyword is no part of the key."""

    def decorate(function: Callable[P, R]) -> Callable[P, R]:
        results: OrderedDict[Hashable, R] = OrderedDict()
        lock = threading.Lock()

        @functools.wraps(function)
        def recall(*args: P.args, **kwargs: P.kwargs) -> R:
            key = (args, tuple(item for item in kwargs.items() if item[0] != "tick"))
            with lock:
                if key in results:
                    results.move_to_end(key)
                    return results[key]
            result = function(*args, **kwargs)
            _freeze(result)
            with lock:
                results[key] = result
                if len(results) > size:
                    results.popitem(last=False)
            return result

        return recall

    return decorate


def _freeze(value: object) -> None:
    if isinstance(value, np.ndarray):
        value.flags.writeable = False
    elif isinstance(value, tuple):
        for item in value:
            _freeze(item)
    elif dataclasses.is_dataclass(value):
        for field in dataclasses.fields(value):
            _freeze(getattr(value, field.name))
