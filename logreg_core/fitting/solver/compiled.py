"""Compiles the solver with Numba. Its functions are loops, since those compile far sooner."""

from collections.abc import Callable
from functools import wraps
from types import FunctionType
from typing import Any, TypeVar, cast

from numba import njit, types
from numba.extending import overload_method, register_jitable

from logreg_core.fitting.solver import VERSION

Function = TypeVar("Function", bound=Callable[..., Any])

# Sums may be reordered, so that they use vector instructions. NaN and infinity keep their meaning.
OPTIONS: dict[str, Any] = {
    "fastmath": {"reassoc", "contract", "nsz"},
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
}


def compiled(function: Function) -> Function:
    """Machine code that releases the GIL. It is kept on disk, or else made by each process."""
    copy = FunctionType(function.__code__, function.__globals__)
    copy.__qualname__ = f"{function.__name__}_{VERSION}"
    try:
        return cast(Function, njit(cache=True, nogil=True, **OPTIONS)(copy))
    except RuntimeError:  # Numba has found no folder that it can write to
        return cast(Function, njit(nogil=True, **OPTIONS)(copy))


def compilable(function: Function) -> Function:
    """Plain Python, which becomes part of any compiled function that calls it."""
    return register_jitable(**OPTIONS)(function)


def compilable_method(method: Function) -> Function:
    """The same for a method of a NamedTuple."""
    overload_method(  # type: ignore[call-arg]
        types.BaseNamedTuple, method.__name__, jit_options=OPTIONS, strict=False
    )(wraps(method)(lambda *_: method))
    return method
