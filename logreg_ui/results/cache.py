"""Results shared by all visitors: computed once, bounded in bytes, and dropped after a while.

`st.cache_data` hashes only a sample of a large table, and so misses small edits. Here an
argument with a `key`, a digest of all its content, is known by that key.
"""

import threading
from collections.abc import Callable
from dataclasses import is_dataclass
from typing import Any, ParamSpec, TypeVar

import numpy as np
import pandas as pd
from cachetools import TTLCache, cached

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

MINUTES = 60
MEGABYTES = 2**20


def size_of(value: object, seen: set[int] | None = None) -> int:
    """Roughly the bytes that a result holds."""
    seen = set() if seen is None else seen
    if isinstance(value, str | bytes):
        return 50 + len(value)
    if isinstance(value, int | float | None) or id(value) in seen:
        return 30
    seen.add(id(value))
    if isinstance(value, np.ndarray):
        return value.nbytes
    if isinstance(value, pd.DataFrame):
        return int(value.memory_usage().sum()) if value.size > 10_000 else 50 * value.size
    if is_dataclass(value):
        value = {name: part for name, part in vars(value).items() if name != "source"}
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple) and value:
        sample = value if len(value) < 50 else value[:5]
        return sum(size_of(part, seen) for part in sample) * len(value) // len(sample)
    return 100


class Pool:
    def __init__(self, megabytes: int, minutes: int) -> None:
        self.entries: TTLCache[Any, Any] = TTLCache(
            megabytes * MEGABYTES, minutes * MINUTES, getsizeof=size_of
        )
        self.condition = threading.Condition()  # the second to ask waits for the first

    def __call__(self, function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
        def key(*arguments: object, **named: object) -> tuple[object, ...]:
            return function, *named, *(getattr(a, "key", a) for a in (*arguments, *named.values()))

        return cached(self.entries, key, condition=self.condition)(function)

    def expire(self) -> None:
        with self.condition:
            self.entries.expire()


# Apart, so that a class's many small fits cannot push out somebody's large table.
tables = Pool(megabytes=1024, minutes=10)
computed = Pool(megabytes=192, minutes=10)
