"""What the text of a cell can stand for: a number under either decimal mark, or a gap."""

import unicodedata
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from logreg_core.arrays import Flags, Floats, Ints
from logreg_core.reading.grid import Text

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


def among(cells: Text, words: tuple[str, ...]) -> Flags:
    return _flags(pc.is_in(pc.utf8_lower(cells), pa.array(words)))


def matching(cells: Text, pattern: str) -> Flags:
    return _flags(pc.match_substring_regex(cells, f"^(?:{pattern})$"))


class Spellings:
    """The distinct cells of a column, and the number that each would be under each decimal mark."""

    def __init__(self, cells: Text) -> None:
        encoded = cells.dictionary_encode()
        self.words: Text = encoded.dictionary
        self.codes: Ints = encoded.indices.to_numpy()
        self.counts = np.bincount(self.codes, minlength=len(self.words))
        self.gap = among(self.words, GAPS)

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

    def values(self, decimal: str) -> Floats:
        """Of each word. One that only the other mark can read is read with that."""
        first, second = (self.with_point, self.with_comma)[:: 1 if decimal == "." else -1]
        return np.where(self.number, np.where(np.isfinite(first), first, second), np.nan)

    @cached_property
    def stray(self) -> Flags:
        neither: Flags = ~self.number & ~self.gap
        return neither

    @cached_property
    def numeric(self) -> bool:
        """Mostly numbers. A few levels such as 0, 1, 2 and 3+ are labels, though."""
        numbers, strays = self.counts[self.number].sum(), self.counts[self.stray].sum()
        if self.number.sum() <= 10 and self.counts[self.stray].max(initial=0) >= max(
            3, numbers / 20
        ):
            return False
        if not numbers:
            return bool(among(self.words, BLANKS + NA_WORDS).all())
        return bool(strays <= numbers / 4 or (strays < numbers and self.stray.sum() <= 3))


def label_key(label: str) -> str:
    """Equal for labels that differ only in letter case or spacing."""
    return " ".join(unicodedata.normalize("NFKC", label).casefold().split())


def is_number(cells: list[str]) -> Flags:
    spellings = Spellings(pa.array(cells, pa.string()))
    number: Flags = spellings.number[spellings.codes]
    return number
