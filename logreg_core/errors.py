"""The error that bad input raises, and the limits on a table's size."""

from collections.abc import Sequence

MAX_BYTES = 200 * 2**20
MAX_ROWS = 1_000_000
MAX_COLUMNS = 20_000
MAX_CELLS = 50_000_000
MAX_CLASSES = 20
MAX_CASES = 999_999_999  # the sum of a column of counts; NumPy can deal no more into folds


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and is fit to show to a user."""


def check_size(rows: int, columns: int, what: str = "The table") -> None:
    """Refuse a shape past the limits. Call it before the memory is taken."""
    for count, limit, unit in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ):
        if count > limit:
            raise InputError(f"{what} has too many {unit}. The limit is {limit:,}.")


def check_bytes(size: int, what: str = "The file") -> None:
    if size > MAX_BYTES:
        raise InputError(f"{what} is larger than the limit of {MAX_BYTES // 2**20} MB.")


def listed(items: Sequence[object], most: int = 6) -> str:
    """Join items for a sentence: "a, b and c", or "a, b and 7 more"."""
    words = [str(item) for item in items[:most]]
    if len(items) > most:
        words.append(f"{len(items) - most:,} more")
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
