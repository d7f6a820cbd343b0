"""Decides whether a column holds numbers or labels, and reads it as such."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from logreg_core.arrays import Floats
from logreg_core.errors import counted, listed
from logreg_core.reading.grid import HEAD, Account, Text
from logreg_core.reading.labels import first_edition_gaps, gaps_among_labels, read_labels
from logreg_core.reading.layout import Layout
from logreg_core.reading.options import DECIMALS, Alternative, Doubt, Reading, Undecided, sample
from logreg_core.reading.spellings import NA_WORDS, Spellings, among, matching


def type_columns(
    layout: Layout, reading: Reading, account: Account, usual_decimal: str | None = None
) -> tuple[pd.DataFrame, str]:
    """The frame, and the decimal mark. `usual_decimal` serves if no cell settles that."""
    columns, names = layout.columns, list(layout.columns)
    forced = {names[j] for j in reading.as_numbers if 0 <= j < len(names)}
    plain = {name: _plain_numbers(cells) for name, cells in columns.items()}
    spelled = {name: Spellings(columns[name]) for name, values in plain.items() if values is None}
    numeric = {
        name: s
        for name, s in spelled.items()
        if s.numeric or (name in forced and (s.number.any() or s.gap.all()))
    }

    # 1.234 reads as a plain number, but is a thousand in a file that has decimal commas.
    sampled = {}
    commas = any(s.votes[","] or s.ambiguous.any() for s in numeric.values())
    if commas or layout.separator == ";" or "," in (reading.decimal, usual_decimal):
        sampled = {name: Spellings(columns[name][:500]) for name in plain if name not in spelled}
    decimal = reading.decimal or _decimal_mark(numeric | sampled, layout.separator, usual_decimal)
    for name, start in sampled.items():
        if decimal == "," and not start.votes["."]:
            numeric[name] = spelled[name] = Spellings(columns[name])
    account.notes += ["The comma is the decimal mark."] * (decimal == ",")

    uses_na = any(among(s.words, NA_WORDS).any() for s in numeric.values())
    result: dict[str, object] = {}
    for j, (name, cells) in enumerate(columns.items()):
        values, said = plain[name], len(account.notes)
        if name in numeric:
            values = _numbers(name, numeric[name], decimal, reading.decimal, layout, account.notes)
        if (
            values is not None
            and j not in reading.as_text
            and (name in forced or not _holds_codes(name, j, cells, values, reading, account))
        ):
            whole = values[0] % 1 == 0 and np.all((values % 1 == 0) & (np.abs(values) < 2**53))
            result[name] = values.astype(np.int64) if whole else values
            continue
        del account.notes[said:]  # they were about its numbers
        s = spelled.get(name) or Spellings(cells)
        if reading.edition > 1:
            missing = gaps_among_labels(name, j, s, reading, account)
        else:
            missing = first_edition_gaps(s, reading, uses_na)
        result[name] = read_labels(name, s, missing, account)
    return pd.DataFrame(result, copy=False), decimal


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


def _holds_codes(
    name: str, place: int, cells: Text, values: Floats, reading: Reading, account: Account
) -> bool:
    """Whether numbers would lose what the cells spell."""
    largest = values[0] if reading.edition == 1 else np.fmax.reduce(values)
    if largest >= 2**53 and pc.all(pc.utf8_is_digit(cells)).as_py():  # too many digits for a float
        return True
    rows = _lost_spellings(cells, values) if reading.edition > 1 else []
    if rows:
        rows = list(dict.fromkeys([*rows, *np.flatnonzero(np.isfinite(values[:4])).tolist()]))[:4]
        spellings, numbers = cells.take(rows).to_pylist(), [f"{x:.15g}" for x in values[rows]]
        both = (
            Alternative("Codes", sample(spellings), {"as_text": (*reading.as_text, place)}),
            Alternative("Numbers", sample(numbers), {"as_numbers": (*reading.as_numbers, place)}),
        )
        account.doubts.append(
            Doubt(f"Does “{name}” hold codes such as {spellings[0]}, or numbers?", both)
        )
    return bool(rows)


def _lost_spellings(cells: Text, values: Floats) -> list[int]:
    """Rows with a leading zero, as in 02139, or that tell 1.10 from 1.1."""
    # In the order of text, only those lie between these two. It is far quicker than a pattern.
    padded = pc.and_(pc.greater_equal(cells, pa.scalar("00")), pc.less(cells, pa.scalar("0:")))
    if padded.true_count:
        rows = np.flatnonzero(padded.to_numpy(zero_copy_only=False) & np.isfinite(values))
        return [int(row) for row in rows[:1]]
    if (
        3 * len(np.unique(values[:HEAD])) > len(start := cells[:HEAD])
        or not matching(start, r"\d+\.\d+|").all()
    ):
        return []
    words = start.to_pylist()
    if matching(start, r"1[0-2]\.(19|20)\d\d|").all():  # months
        return [int(np.isfinite(values).argmax())]
    for row in np.flatnonzero(matching(start, r"[1-9]\d*\.\d+0")).tolist():
        if min(words.count(words[row]), words.count(words[row][:-1])) > 1:
            return [row, words.index(words[row][:-1])]
    return []


def _decimal_mark(columns: dict[str, Spellings], separator: str | None, usual: str | None) -> str:
    """The mark for cells such as 1,234, going by the cells that can only be read one way."""
    marks = {
        max(s.votes, key=s.votes.__getitem__) for s in columns.values() if any(s.votes.values())
    }
    if len(marks) == 1 and separator is not None:
        return marks.pop()
    if usual:
        return usual
    for name, s in columns.items():
        if s.ambiguous.any() and not any(s.votes.values()):
            cells = s.words.filter(s.ambiguous)[:3].to_pylist()
            if separator == ";" or ("," in cells[0] and separator != ","):
                raise Undecided(
                    f"In column “{name}”, the mark in {cells[0]} could be a decimal mark or "
                    "separate thousands. Choose the decimal mark.",
                    tuple(
                        Alternative(
                            f"Decimal {title}",
                            sample(cells, [f"{x:.15g}" for x in s.values(mark)[s.ambiguous][:3]]),
                            {"decimal": mark},
                        )
                        for mark, title in DECIMALS.items()
                    ),
                )
    return "."


def _numbers(
    name: str, s: Spellings, decimal: str, chosen: str | None, layout: Layout, notes: list[str]
) -> Floats:
    if not chosen and s.votes["."] != s.votes[","]:
        decimal = max(s.votes, key=s.votes.__getitem__)
    values, lines = s.values(decimal), layout.lines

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
