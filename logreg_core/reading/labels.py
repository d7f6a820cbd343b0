"""Reads a column as labels, and decides which of its cells are gaps."""

import numpy as np
import pandas as pd

from logreg_core.arrays import Flags
from logreg_core.errors import counted, listed
from logreg_core.reading.grid import Account
from logreg_core.reading.options import Alternative, Doubt, Reading, sample
from logreg_core.reading.spellings import BLANKS, NA_WORDS, Spellings, among, label_key, matching

NAMES = "Na|Nan"  # sodium and a person, never gaps
ERRORS = r"#(DIV/0!|VALUE!|REF!|NAME\?|NUM!|NULL!)|<NA>|\\N|(?i:n\.a\.)"
FILLERS = r"\.+|[-–—]+"
# Beside these, NA is North America, Namibia or some other code.
CODES = r"[A-Z]{2}|(?i:emea|apac|latam|europe|asia)"
NOT_CODES = "NA|NO|OK|ON|UP|JA|SI"


def read_labels(name: str, s: Spellings, missing: Flags, account: Account) -> "pd.Series[str]":
    """Labels that differ only in case or spacing take the commonest spelling."""
    words = pd.Series(s.words, dtype="str")
    key = words.map(label_key)
    if key[~s.gap].nunique() == 1:  # case is all that tells them apart, as in AA, Aa and aa
        key = words
    by_count = np.argsort(-s.counts, kind="stable")
    merged = words.iloc[by_count].groupby(key, sort=False).transform("first").sort_index()
    if (changed := (merged != words) & ~missing).any():
        old, new = words[changed].iloc[0], merged[changed].iloc[0]
        account.notes.append(
            f"In “{name}”, spellings such as “{old}” and “{new}” count as one label."
        )
    for meaning, found in (
        ("means missing", missing & ~among(s.words, BLANKS)),
        ("is a label", ~missing & among(s.words, NA_WORDS)),
    ):
        if found.any():
            account.notes.append(f"In “{name}”, “{words[found].iloc[0]}” {meaning}.")
    if s.counts[s.number].sum() > s.counts[s.stray].sum() > 0:
        examples = listed([f"“{word[:40]}”" for word in words[s.stray].iloc[:3]])
        account.notes.append(f"“{name}” is read as text, since it has cells such as {examples}.")
    return merged.mask(missing).take(s.codes).reset_index(drop=True).str.strip()


def gaps_among_labels(
    name: str, place: int, s: Spellings, reading: Reading, account: Account
) -> Flags:
    """Which words of a column are gaps. Only the column itself is evidence."""
    blank = among(s.words, BLANKS) | matching(s.words, ERRORS)
    na = among(s.words, NA_WORDS) & ~matching(s.words, NAMES)
    filler = matching(s.words, FILLERS)
    others = ~(blank | na | filler)
    # Beside + or **, a dash is a label like the rest.
    if matching(s.words, r"(?s).*[\pL\pN].*")[others].all():
        blank |= filler

    chosen = dict(reading.na_in).get(place, reading.na_is_label)
    if chosen is not None:
        return blank | (na & (not chosen))
    code = matching(s.words, "NA")
    is_code = code.any() and (matching(s.words, CODES) & ~matching(s.words, NOT_CODES)).any()
    count = int(s.counts[na].sum())
    if is_code or (3 <= others.sum() <= 30 and count >= len(s.codes) / 10):
        word, labels = (
            s.words.filter(code if is_code else na)[0].as_py(),
            s.words.filter(others)[:4].to_pylist(),
        )
        both = (
            Alternative(
                "A label", sample([word, *labels]), {"na_in": (*reading.na_in, (place, True))}
            ),
            Alternative(
                "Missing",
                sample([f"({counted(count, 'gap')})", *labels]),
                {"na_in": (*reading.na_in, (place, False))},
            ),
        )
        question = f"In “{name}”, is “{word}” a label, or does it mean missing?"
        account.doubts.append(Doubt(question, both if is_code else both[::-1]))
    return blank | (na & ~(code & is_code))


def first_edition_gaps(s: Spellings, reading: Reading, among_numbers: bool) -> Flags:
    """NA is a gap in all columns if the file uses it `among_numbers`, and otherwise in none."""
    is_gap = among_numbers if reading.na_is_label is None else not reading.na_is_label
    return among(s.words, BLANKS + NA_WORDS * is_gap)
