"""Decides whether a column holds numbers or labels, and reads it as such."""

import unicodedata
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from logreg_core.arrays import Flags, Floats, Ints
from logreg_core.errors import InputError, counted, listed
from logreg_core.reading.grid import Grid, Text
from logreg_core.reading.options import Reading

BLANKS = ("", "?")
NA_WORDS = ("na", "n/a", "#n/a", "nan", "null")  # gaps among numbers, perhaps labels among text
GAPS = (*BLANKS, *NA_WORDS, "none", "-", "--", "–", "—", ".")
SYMBOL = r"(?:[A-Z]{0,2}\p{Sc}|EUR|USD|GBP|CHF|kr\.?|zł)"
DRESSED = rf"^([-+]?) ?{SYMBOL}? ?([-+]?)([\d.,](?:[\d.,' eE+-]*[\d.,])?) ?(?:{SYMBOL}|%)?$"


def _pattern(decimal: str, thousands: str) -> str:
    grouped = rf"[1-9]\d{{0,2}}(?:(?:[{thousands} ']\d{{3}})+|(?:,\d\d)+,\d{{3}})"
    return rf"^[-+]?(?:(?:\d+|{grouped})(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?$"


def _flags(values: "pa.BooleanArray") -> Flags:
    return np.asarray(values.to_numpy(zero_copy_only=False), dtype=bool)


def _among(cells: Text, words: tuple[str, ...]) -> Flags:
    return _flags(pc.is_in(pc.utf8_lower(cells), pa.array(words)))


class Spellings:
    """The distinct cells of a column, and the number that each would be under each decimal mark."""

    def __init__(self, cells: Text) -> None:
        encoded = cells.dictionary_encode()
        self.words: Text = encoded.dictionary
        self.codes: Ints = encoded.indices.to_numpy()
        self.counts = np.bincount(self.codes, minlength=len(self.words))
        self.gap = _among(self.words, GAPS)

        text = pc.utf8_normalize(self.words, "NFKC")  # wide digits, no-break spaces
        for old, new in (
            ("[−–]", "-"),
            ("’", "'"),
            (r"^\((.*)\)$", r"-\1"),
            (r"^(.*\d)-$", r"-\1"),
        ):
            text = pc.replace_substring_regex(text, old, new)
        self.percent = _flags(pc.ends_with(text, "%"))
        bare = pc.replace_substring_regex(text, DRESSED, r"\1\2\3")
        self.with_point = self._read(bare, ".", ",")
        self.with_comma = self._read(bare, ",", ".")
        point, comma = np.isfinite(self.with_point), np.isfinite(self.with_comma)
        self.number = point | comma
        self.dressed = self.number & _flags(pc.not_equal(bare, text))
        self.votes = {".": int((point & ~comma).sum()), ",": int((comma & ~point).sum())}
        self.ambiguous = point & comma & (self.with_point != self.with_comma)

    def _read(self, text: Text, decimal: str, thousands: str) -> Floats:
        fits = pc.match_substring_regex(text, _pattern(decimal, thousands))
        digits = pc.replace_substring_regex(text.filter(fits), rf"[{thousands} ']", "")
        if decimal == ",":  # the Indian grouping 1,00,000 is not a number with a decimal comma
            digits = pc.replace_substring_regex(digits, r".*,.*,.*", "nan")
        values = np.full(len(text), np.nan)
        values[_flags(fits)] = pc.replace_substring(digits, ",", ".").cast(pa.float64())
        return np.where(self.percent, values / 100, values)

    @cached_property
    def stray(self) -> Flags:
        return ~self.number & ~self.gap

    @cached_property
    def numeric(self) -> bool:
        """Mostly numbers. A few levels such as 0, 1, 2 and 3+ are labels, though."""
        numbers, strays = self.counts[self.number].sum(), self.counts[self.stray].sum()
        if self.number.sum() <= 10 and self.counts[self.stray].max(initial=0) >= max(
            3, numbers / 20
        ):
            return False
        if not numbers:
            return bool(_among(self.words, BLANKS + NA_WORDS).all())
        return bool(strays <= numbers / 4 or (strays < numbers and self.stray.sum() <= 3))


def label_key(label: str) -> str:
    """Equal for labels that differ only in letter case or spacing."""
    return " ".join(unicodedata.normalize("NFKC", label).casefold().split())


def is_number(cells: list[str]) -> Flags:
    spellings = Spellings(pa.array(cells, pa.string()))
    number: Flags = spellings.number[spellings.codes]
    return number


@dataclass(frozen=True)
class Typed:
    frame: pd.DataFrame
    notes: list[str]
    decimal: str


def type_columns(columns: dict[str, Text], lines: Ints, grid: Grid, reading: Reading) -> Typed:
    """`lines` gives each row's line in the file, for messages."""
    plain = {name: _plain_numbers(cells) for name, cells in columns.items()}
    spelled = {name: Spellings(columns[name]) for name, values in plain.items() if values is None}
    numeric = {name: s for name, s in spelled.items() if s.numeric}

    # 1.234 reads as a plain number, but is a thousand in a file that has decimal commas.
    sampled = {}
    commas = any(s.votes[","] or s.ambiguous.any() for s in numeric.values())
    if commas or grid.separator == ";" or reading.decimal == ",":
        sampled = {name: Spellings(columns[name][:500]) for name in plain if name not in spelled}
    decimal = reading.decimal or _decimal_mark(numeric | sampled, grid)
    for name, sample in sampled.items():
        if decimal == "," and not sample.votes["."]:
            numeric[name] = spelled[name] = Spellings(columns[name])

    notes = ["The comma is the decimal mark."] if decimal == "," else []
    uses_na = any(_among(s.words, NA_WORDS).any() for s in numeric.values())
    na_is_label = not uses_na if reading.na_is_label is None else reading.na_is_label
    result: dict[str, object] = {}
    for j, name in enumerate(columns):
        values = plain[name]
        if name in numeric and j not in reading.as_text:
            values = _numbers(name, numeric[name], decimal, reading.decimal, lines, notes)
        if values is None or j in reading.as_text or _is_long_code(values, columns[name]):
            spellings = spelled.get(name) or Spellings(columns[name])
            result[name] = _labels(name, spellings, na_is_label, notes)
        else:
            whole = values[0] % 1 == 0 and np.all((values % 1 == 0) & (np.abs(values) < 2**53))
            result[name] = values.astype(np.int64) if whole else values
    return Typed(pd.DataFrame(result, copy=False), notes, decimal)


def _plain_numbers(cells: Text) -> Floats | None:
    """The quick way, for a column of nothing but finite numbers and blanks."""
    try:
        blank = pc.equal(cells, pa.scalar(""))
        if pc.any(blank).as_py():
            cells = pc.if_else(blank, pa.scalar(None, pa.string()), cells)
        cells[:50].cast(pa.float64())  # fails sooner than the whole column would
        values = np.asarray(cells.cast(pa.float64()).to_numpy(zero_copy_only=False), dtype=float)
    except pa.ArrowInvalid:
        return None
    return values if (~np.isfinite(values)).sum() == cells.null_count else None


def _is_long_code(values: Floats, cells: Text) -> bool:
    """An identifier with more digits than a float can tell apart."""
    return bool(values[0] >= 2**53 and pc.all(pc.utf8_is_digit(cells)).as_py())


def _decimal_mark(columns: dict[str, Spellings], grid: Grid) -> str:
    """The mark for cells such as 1,234, going by the cells that can only be read one way."""
    marks = {
        max(s.votes, key=s.votes.__getitem__) for s in columns.values() if any(s.votes.values())
    }
    if len(marks) == 1 and grid.separator is not None:
        return marks.pop()
    for name, s in columns.items():
        if s.ambiguous.any() and not any(s.votes.values()):
            cell = s.words[int(s.ambiguous.argmax())].as_py()
            if grid.separator == ";" or ("," in cell and grid.separator != ","):
                raise InputError(
                    f"In column “{name}”, the mark in {cell} could be a decimal mark or separate "
                    "thousands. Choose the decimal mark."
                )
    return "."


def _numbers(
    name: str, s: Spellings, decimal: str, chosen: str | None, lines: Ints, notes: list[str]
) -> Floats:
    if not chosen and s.votes["."] != s.votes[","]:
        decimal = max(s.votes, key=s.votes.__getitem__)
    first, second = (s.with_point, s.with_comma)[:: 1 if decimal == "." else -1]
    values = np.where(s.number, np.where(np.isfinite(first), first, second), np.nan)

    if all(s.votes.values()):
        notes.append(f"“{name}” mixes decimal points and decimal commas. Both were read.")
    if decimal == "." and any("," in word for word in s.words.filter(s.ambiguous).to_pylist()):
        notes.append(f"In “{name}”, commas separate thousands.")
    if (s.percent & s.number).any():
        notes.append(f"In “{name}”, per cent became fractions: 50% is 0.5.")
        if (s.number & ~s.percent & (values != 0)).any():
            notes.append(f"Check “{name}”: some of its cells have no % sign, and stay as they are.")
    elif s.dressed.any():
        notes.append(f"In “{name}”, currency signs were removed.")
    if s.stray.any():
        rows = np.flatnonzero(s.stray[s.codes])
        cells = [f"“{s.words[int(s.codes[i])].as_py()[:40]}” on line {lines[i]}" for i in rows[:5]]
        more = f", of {counted(len(rows), 'such cell')}" if len(rows) > 5 else ""
        notes.append(f"“{name}” holds numbers, so these count as missing: {listed(cells)}{more}.")
    return values.take(s.codes)


def _labels(name: str, s: Spellings, na_is_label: bool, notes: list[str]) -> "pd.Series[str]":
    """Labels that differ only in case or spacing take the commonest spelling."""
    words = pd.Series(s.words, dtype="str")
    key = words.map(label_key)
    if key[~s.gap].nunique() == 1:  # case is all that tells them apart, as in AA, Aa and aa
        key = words
    by_count = np.argsort(-s.counts, kind="stable")
    merged = words.iloc[by_count].groupby(key, sort=False).transform("first").sort_index()
    if (changed := merged != words).any():
        old, new = words[changed].iloc[0], merged[changed].iloc[0]
        notes.append(f"In “{name}”, spellings such as “{old}” and “{new}” count as one label.")
    na = _among(s.words, NA_WORDS)
    if na.any():
        meaning = "is a label" if na_is_label else "means missing"
        notes.append(f"In “{name}”, “{words[na].iloc[0]}” {meaning}.")
    if s.counts[s.number].sum() > s.counts[s.stray].sum() > 0:
        examples = listed([f"“{word[:40]}”" for word in words[s.stray].iloc[:3]])
        notes.append(f"“{name}” is read as text, since it has many cells such as {examples}.")
    missing = _among(s.words, BLANKS) | (na & (not na_is_label))
    return merged.mask(missing).take(s.codes).reset_index(drop=True).str.strip()
