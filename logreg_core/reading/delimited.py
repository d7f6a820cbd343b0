"""Splits a text file into a grid."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable
from itertools import islice

import chardet
import clevercsv
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from logreg_core.errors import InputError, check_size
from logreg_core.reading.grid import HEAD, Grid, Text
from logreg_core.reading.options import DETECTED, SEPARATORS, Reading

BLOCK = 2**21  # bytes parsed at a time, and so the longest that a row can be
TOO_LONG = "A quote is never closed, or a row is far too long."


def read_delimited(data: bytes, reading: Reading) -> Grid:
    encoding = (
        reading.encoding
        or chardet.detect(data, max_bytes=len(data) or 1, include_encodings=DETECTED)["encoding"]
    )
    if encoding is None:
        raise InputError("This is not a text file or an Excel workbook. Save the table as CSV.")
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except (UnicodeError, LookupError) as error:
        raise InputError(f"The file is not valid {encoding} text. Choose its encoding.") from error
    if "\0" in text:
        raise InputError("The file holds NUL characters, so it is damaged or is not a text file.")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    # A spreadsheet can leave a million rows of bare separators below the data.
    if not (end := len(text.rstrip("\n" + "".join(SEPARATORS)))):
        raise InputError("The file is empty.")
    text = text[: text.find("\n", end) + 1 or None]
    # Blank lines count here, so the exact limits wait until the rows are known.
    check_size(rows := text.count("\n") - HEAD, 1, "The file")

    separator: str | None = reading.separator
    if declared := re.match(r'"?sep=(.)"?.*', text):  # Excel's own line
        separator, text = separator or declared[1], text[declared.end() :]
    separator = separator or _sniff(text)
    if not separator.isascii() or separator == '"':
        raise InputError(f"Cells cannot be separated by {separator}. Save the table as CSV.")
    notes = [f"Read as {encoding} text, separated by {SEPARATORS.get(separator, separator)}."]
    columns, ragged = _split(text, separator, rows)
    return Grid(columns, notes, ragged, separator, encoding)


def _sniff(text: str) -> str:
    lines = [line for line in text[:1_000_000].split("\n", HEAD)[:HEAD] if re.search(r"\w", line)]
    # Offer only what most lines hold: a title must not decide, nor the spaces inside names.
    marks = [mark for mark in ",;\t|" if 2 * sum(mark in line for line in lines) > len(lines)]
    aligned = (
        len({len(line.split()) for line in lines[:30]}) == 1 and " " in lines[0].strip()
        if lines
        else False
    )
    if aligned and not any(mark in lines[0] for mark in marks):  # those are decimal commas
        return " "
    if len(marks) < 2:
        return marks[0] if marks else " "
    sample = "\n".join(line[:400] for line in lines[:30])
    dialect = clevercsv.Detector().detect(sample, delimiters=marks)
    if dialect is None or dialect.delimiter not in marks:
        choices = " or by ".join(SEPARATORS[mark] for mark in marks)
        raise InputError(f"Cells could be separated by {choices}. Choose the separator.")
    return str(dialect.delimiter)


def _split(text: str, separator: str, lines: int) -> tuple[list[Text], dict[int, int]]:
    if separator == " ":
        text = "\n".join(map(_with_tabs, text.split("\n")))
        separator = "\t"
    elif '"' in text:  # a quote only counts directly after the separator
        text = re.sub(re.escape(separator) + ' +"(?!")', lambda _: separator + '"', text)

    def cells(part: str) -> list[list[str]]:
        try:
            return list(islice(csv.reader(io.StringIO(part), delimiter=separator), HEAD))
        except csv.Error as error:
            raise InputError(TOO_LONG) from error

    lengths = [len(row) for row in cells(text[:2_000_000]) if any(map(str.strip, row))] or [1]
    counts = Counter(lengths)
    width = max(counts, key=lambda length: (counts[length], length))
    if counts[lengths[0]] > 1:  # most rows may leave off the empty cells at their end
        width = max(width, lengths[0])
    check_size(lines, width, "The file")

    odd: dict[int, str] = {}

    def set_aside(row: pyarrow.csv.InvalidRow) -> str:
        odd[(row.number or 0) - 1] = row.text
        return "skip"

    try:
        columns = _parse(text, separator, width, set_aside)
    except pa.ArrowInvalid as error:
        raise InputError(TOO_LONG) from error

    rows = [(cells(line) or [[]])[0] for line in odd.values()]
    ragged = {}
    for place, row in zip(odd, rows, strict=True):
        if any(map(str.strip, row[width:] if len(row) > width else row)):
            ragged[place] = len(row)
    if odd:  # put those rows back in their places, padded or cut to the width
        regular = np.setdiff1d(np.arange(len(columns[0]) + len(odd)), list(odd), assume_unique=True)
        order = pa.array(np.argsort(np.append(regular, list(odd))))
        for j, column in enumerate(columns):
            extra = pa.array([row[j].strip() if j < len(row) else "" for row in rows], pa.string())
            columns[j] = pa.concat_arrays([column, extra]).take(order)
    if '"' in text:
        _check_quotes(columns, separator)
    return columns, ragged


def _with_tabs(line: str) -> str:
    return "\t".join(re.findall(r'"[^"]*"|\S+', line) if '"' in line else line.split())


def _parse(
    text: str, separator: str, width: int, on_odd_row: Callable[[pyarrow.csv.InvalidRow], str]
) -> list[Text]:
    """Every cell as a string, since pyarrow's own typing would misread 1.234,5."""
    names = [str(j) for j in range(width)]
    table = pyarrow.csv.read_csv(
        pa.BufferReader((text if text.endswith("\n") else text + "\n").encode()),
        # With threads, an odd row would not know its number.
        pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=BLOCK),
        pyarrow.csv.ParseOptions(
            delimiter=separator,
            newlines_in_values='"' in text,
            ignore_empty_lines=False,
            invalid_row_handler=on_odd_row,
        ),
        pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
    )
    columns = table.columns[::-1]
    del table  # so that each column's memory serves the next
    return [pc.utf8_trim_whitespace(columns.pop()).combine_chunks() for _ in names]


def _check_quotes(columns: list[Text], separator: str) -> None:
    """A stray quote swallows the rows after it into one cell."""
    mark = re.escape(separator)
    whole_row = rf"\n(?:[^\n{mark}]*{mark}){{{min(len(columns) - 1, 100)}}}"
    for column in columns:
        if (row := pc.index(pc.match_substring(column, "\n"), True).as_py()) >= 0:
            for cell in column.filter(pc.match_substring(column, "\n")).to_pylist():
                swallowed = len(re.findall(whole_row, cell or ""))
                if swallowed and swallowed >= (cell or "").rstrip("\n").count("\n") - 1 > 0:
                    raise InputError(f"A quote near line {row + 1} is never closed.")
