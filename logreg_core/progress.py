"""Lets a caller follow long work, and stop it by raising from its listener."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
Listener = Callable[[float], None]

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)
_fraction: ContextVar[float] = ContextVar("fraction", default=0.0)


@contextmanager
def watch(listener: Listener | None) -> Iterator[None]:
    """Tell `listener` the fraction done, from 0 to 1, of the work inside the block."""
    token = _listener.set(listener)
    _fraction.set(0.0)
    try:
        yield
    finally:
        _listener.reset(token)


def report(fraction: float) -> None:
    if listener := _listener.get():
        _fraction.set(fraction)
        listener(fraction)


def check() -> None:
    """Give the listener a chance to stop the work, when there is no progress to tell."""
    report(_fraction.get())


def each(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """Do `work` on each item, counting whatever it reports as that item's share of the whole."""
    outer = _listener.get()
    results: list[Result] = []

    def relay(fraction: float) -> None:
        if outer:
            outer((len(results) + fraction) / len(items))

    with watch(outer and relay):
        for item in items:
            relay(0)
            results.append(work(item))
    return results
