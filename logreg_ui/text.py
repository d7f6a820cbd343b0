"""Keeps users' text as text in Markdown, and writes numbers as the live views do."""

import re

# Streamlit finds links, icons, emoji and arrows even in escaped text. A word joiner, which is
# invisible, breaks up each of those patterns.
_PATTERNS = re.compile(
    r":(?=[\w/+-])|(?<=www)(?=\.)|@(?=\w)|<(?=-)|-(?=[->])|(?<!\S)[<>~](?==\s)", re.I
)


def plain(text: object) -> str:
    """Markdown that shows exactly `text`, on one line."""
    joined = _PATTERNS.sub(lambda found: found[0] + "\u2060", " ".join(str(text).split()))
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", joined)


def number(value: float, digits: int = 4) -> str:
    text = re.sub(r"e\+?(-?)0*", r"e\1", f"{value + 0.0:.{digits}g}")
    return text.replace("inf", "∞").replace("nan", "–")


def percent(fraction: float) -> str:
    return f"{100 * fraction:.1f}%"
