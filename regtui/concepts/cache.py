"""A small cache for expensive results, which are shared and so made read-only."""

import dataclasses
import functools
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from typing import Any, ParamSpec, TypeVar

import numpy as np
from numpy.typing import NDArray

P = ParamSpec("P")
R = TypeVar("R")

SPARE_BYTES = 32_000_000
"""What one function's older entries may keep alive, besides the arrays of its newest."""


def cached(entries: int) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Keep the last few results; fewer, if they are large. A `tick=` is no part of the key."""

    def decorate(function: Callable[P, R]) -> Callable[P, R]:
        results: OrderedDict[Hashable, tuple[R, dict[int, int]]] = OrderedDict()
        lock = threading.Lock()

        def spare_bytes(newest: dict[int, int]) -> int:
            held = {array: size for _, sizes in results.values() for array, size in sizes.items()}
            return sum(size for array, size in held.items() if array not in newest)

        @functools.wraps(function)
        def recall(*args: P.args, **kwargs: P.kwargs) -> R:
            key = (args, tuple(item for item in kwargs.items() if item[0] != "tick"))
            with lock:
                if key in results:
                    results.move_to_end(key)
                    return results[key][0]
            result = function(*args, **kwargs)
            for array in _arrays(result):
                array.flags.writeable = False
            # A key can hold a whole table, and a slice keeps all of its base alive.
            owners = (
                a.base if isinstance(a.base, np.ndarray) else a for a in _arrays((key, result))
            )
            sizes = {id(owner): owner.nbytes for owner in owners}
            with lock:
                results[key] = result, sizes
                while len(results) > entries or spare_bytes(sizes) > SPARE_BYTES:
                    results.popitem(last=False)
            return result

        return recall

    return decorate


def _arrays(value: object) -> Iterator[NDArray[Any]]:
    """The arrays in a value's tuples and dataclasses."""
    if isinstance(value, np.ndarray):
        yield value
    elif isinstance(value, tuple) or dataclasses.is_dataclass(value):
        for item in value if isinstance(value, tuple) else vars(value).values():
            yield from _arrays(item)
