"""Compiles the solver's inner loops with Numba."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(**options: Any) -> Callable[[Function], Function]:
    """The machine code is kept on disk, or else made anew by each process."""

    def compile_(function: Function) -> Function:
        try:
            return cast(Function, njit(cache=True, **options)(function))
        except RuntimeError:  # Numba has found no folder that it can write to
            return cast(Function, njit(**options)(function))

    return compile_
