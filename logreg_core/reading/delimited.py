"""Splits a text file into a grid."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from logreg_core.errors import MAX_CELLS, MAX_ROWS, InputError, check_size
from logreg_core.reading.encodings import ENCODINGS
from logreg_core.reading.grid import HEAD, Account, Grid, Text
from logreg_core.reading.options import SEPARATORS, Alternative, Reading, Undecided, sample
from logreg_core.reading.spellings import is_number

BLOCK = 2**21  # bytes parsed at a time, and so the longest that a row can be
TOO_LONG = "A quote is never closed, or a row is longer than the limit of 2 MB."
QUOTED = r'"(?:[^"]++|"")*+"'

csv.field_size_limit(max(csv.field_size_limit(), BLOCK))  # it has no limit for one reader alone


def read_delimited(data: bytes, reading: Reading, account: Account) -> Grid:
    """`reading` must name the encoding."""
    encoding = reading.encoding or ""
    title = ENCODINGS[encoding].title if encoding in ENCODINGS else encoding
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except (UnicodeError, LookupError) as error:
        raise InputError(f"The file is not valid {title} text. Choose its encoding.") from error
    if "\0" in text:
        raise InputError("The file holds NUL characters, so it is damaged or is not a text file.")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    # A spreadsheet can leave a million rows of bare separators below the data.
    if not (end := len(text.rstrip("\n" + "".join(SEPARATORS)))):
        raise InputError("The file is empty.")
    text = text[: text.find("\n", end) + 1 or None]

    separator: str | None = reading.separator
    if declared := re.match(r'"?sep=(.)"?.*', text):  # Excel's own line
        separator, text = separator or declared[1], text[declared.end() :]
    start = text[:1_000_000]
    if reading.edition > 1:  # the lines of one cell say nothing about the separator
        start = re.sub(rf"(?<![^\n,;\t|]){QUOTED}", lambda cell: cell[0].replace("\n", " "), start)
    separator = separator or _sniff(start, reading.edition)
    if not separator.isascii() or separator == '"':
        raise InputError(f"Cells cannot be separated by {separator}. Save the table as CSV.")
    if reading.edition > 1:
        text = _with_names_uncommented(text, separator)
    account.notes.append(f"Read as {title}, separated by {SEPARATORS.get(separator, separator)}.")
    columns, ragged = _split(text, separator)
    if '"' in text and separator != " " and reading.edition > 1:
        _check_quotes(text, columns, separator)
    return Grid(columns, ragged, separator)


def _sniff(text: str, edition: int) -> str:
    lines = [line for line in text.split("\n", HEAD)[:HEAD] if re.search(r"\w", line)]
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
    if edition == 1 and find_spec("clevercsv"):  # which has no wheels for some platforms
        start = "\n".join(line[:400] for line in lines[:30])
        dialect = import_module("clevercsv").Detector().detect(start, delimiters=marks)
        if dialect and dialect.delimiter in marks:
            return str(dialect.delimiter)
    scores = {mark: _tidiness(lines[:30], mark) for mark in marks}
    best, second = sorted(marks, key=scores.__getitem__, reverse=True)[:2]
    if scores[best] == scores[second]:
        choices = " or by ".join(SEPARATORS[mark] for mark in marks)
        raise Undecided(
            f"Cells could be separated by {choices}. Choose the separator.",
            tuple(
                Alternative(
                    SEPARATORS[mark].capitalize(),
                    sample(*(line.split(mark) for line in lines[:3])),
                    {"separator": mark},
                )
                for mark in marks
            ),
        )
    return best


def _tidiness(lines: list[str], mark: str) -> float:
    """High if the mark gives rows of one width, and cells that look like one value each."""
    rows = [next(csv.reader([line], delimiter=mark, skipinitialspace=True)) for line in lines]
    width, alike = Counter(map(len, rows)).most_common(1)[0]
    cells = [cell.strip() for row in rows for cell in row[:50]]
    single = is_number(cells) | [not re.search(r'["\t]|[,;|](?! )', cell) for cell in cells]
    at_top = 0.4 ** sum(len(row) != width for row in rows[:3])  # where the header is
    return float(alike / len(rows) * at_top * single.mean() * (1 - 1 / width))


def _with_names_uncommented(text: str, separator: str) -> str:
    """NumPy and gnuplot write the header as the last comment above the numbers."""
    found = re.match(r"(?:#.*\n)*(# *)(?!of )(\w.*)\n *([-+.\d].*)", text)
    if found and len({len(found[k].split(separator.strip(" ") or None)) for k in (2, 3)}) == 1:
        return text[: found.start(1)] + text[found.end(1) :]
    return text


def _check_rows(text: str, separator: str, width: int) -> None:
    """Refuse a file past the limits before it is split. The exact check waits for its layout."""
    most = min(MAX_ROWS, MAX_CELLS // width) + HEAD
    if text.count("\n") > most:  # but a line may be empty, or part of a cell
        if text.count("\n\n") * max(width, 10) > 2 * MAX_CELLS:
            raise InputError("The file has far too many empty lines. Remove them.")
        row = rf'(?:[^"\n]++|(?<![^\n {re.escape(separator)}]){QUOTED}|")++'
        rows = sum(1 for _ in islice(re.finditer(row, text), most + 1))
        check_size(rows - HEAD, width, "The file")
    check_size(0, width, "The file")


def _split(text: str, separator: str) -> tuple[list[Text], dict[int, int]]:
    if separator == " ":
        _check_rows(text, separator, 1)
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
    _check_rows(text, separator, width)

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


def _check_quotes(text: str, columns: list[Text], separator: str) -> None:
    """A stray quote swallows the rows after it into one cell."""
    broken = [column.filter(pc.match_substring(column, "\n")) for column in columns]
    if not any(map(len, broken)):
        return
    mark = re.escape(separator)
    # Such a cell is never closed, or is closed by the quote that should have opened another.
    cell = rf' *+(?:{QUOTED} *+|"[^"\n]*+"[^\n{mark}]*+|(?!")[^\n{mark}]*+)'
    sound = re.match(rf"(?:{cell}(?:[\n{mark}]|\Z))*+", text)
    if sound and sound.end() < len(text):
        line = text.count("\n", 0, sound.end()) + 1
        raise InputError(f"A quote on line {line} is never closed.")
    # Two stray quotes can also pair up. The lines between them then look like rows.
    number = r" *[-+]?[\d.]*\d *"
    shape = [number if _is_mostly(column, number) else rf"[^\n{mark}]*" for column in columns[:100]]
    if number in shape:
        for column, cells in zip(columns, broken, strict=True):
            rows = pc.match_substring_regex(cells, rf"\n{mark.join(shape)}\n")
            if len(suspects := cells.filter(rows)):
                line = pc.index(column, suspects[0]).as_py() + 1
                raise InputError(f"A quote near line {line} swallows the rows after it.")


def _is_mostly(cells: Text, pattern: str) -> bool:
    return bool(pc.mean(pc.match_substring_regex(cells[:HEAD], f"^{pattern}$")).as_py() > 0.5)
