"""Keeps BLAS to one thread during small fits, where its threads would mostly wait."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from threadpoolctl import ThreadpoolController

SMALL = range(5_000, 400_000)  # cells. On fewer, BLAS uses one thread by itself.

_lock = threading.Lock()
_limits: list[Any] = []  # one entry for each fit under way; the first can undo the limit


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


@contextmanager
def suited_to(cells: int) -> Iterator[None]:
    """The limit is the whole process's, so the first fit to start sets it and the last lifts it."""
    if cells not in SMALL:
        yield
        return
    with _lock:
        _limits.append(None if _limits else _blas().limit(limits=1))
    try:
        yield
    finally:
        with _lock:
            if limit := _limits.pop():
                limit.restore_original_limits()
