"""Keeps users' text as text in Markdown and spreadsheets, and writes numbers as views do."""

import math
import re
from decimal import ROUND_HALF_UP, Context, Decimal, localcontext
from typing import Any

import pandas as pd

# Streamlit finds links, icons, emoji and arrows even in escaped text. A word joiner, which is
# invisible, breaks up each of those patterns.
_PATTERNS = re.compile(
    r":(?=[\w/+-])|(?<=www)(?=\.)|@(?=\w)|<(?=-)|-(?=[->])|(?<!\S)[<>~](?==\s)", re.I
)


def plain(text: object) -> str:
    """Markdown that shows exactly `text`, on one line."""
    joined = _PATTERNS.sub(lambda found: found[0] + "\u2060", " ".join(str(text).split()))
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", joined)


def defused(text: "pd.Series[Any]") -> "pd.Series[Any]":
    """A spreadsheet would run a cell that starts like a formula. An apostrophe keeps it text."""
    cells = text.astype("str")
    harmless = cells.str.fullmatch(r"-|[-+][\d.,]+([eE][-+]?\d+)?%?")
    return cells.where(harmless, cells.str.replace(r"^(\s*[=+@\-]|[\t\r])", r"'\1", regex=True))


def number(value: float, digits: int = 4) -> str:
    """As `number` in browser/format.js. tests/both_languages.json holds the two together."""
    if not math.isfinite(value):
        return "–" if math.isnan(value) else "−∞" if value < 0 else "∞"
    rounded = Context(digits, ROUND_HALF_UP).create_decimal(float(value) + 0.0).normalize()
    if not rounded or -4 <= rounded.adjusted() < 6:
        return f"{rounded:f}"
    return f"{rounded:e}".replace("+", "")


def percent(fraction: float) -> str:
    if math.isnan(fraction):
        return "–"
    with localcontext(rounding=ROUND_HALF_UP):
        return f"{Decimal(float(100 * fraction)):.1f}%"
