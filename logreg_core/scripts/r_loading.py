"""The first part of an R script: lines that leave the fitted rows in `data`.

Every label enters a script through `literal`, and every name through `symbols`, so that it stays
text whatever it holds. Both give ASCII, which R reads alike in every locale.
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from logreg_core.data.dataset import Dataset
from logreg_core.data.roles import (
    CATEGORY,
    NUMBER,
    TALLIES,
    TARGET,
    WEIGHT,
    Roles,
    fitted_rows,
    has_target,
)
from logreg_core.reading.table import Table
from logreg_core.scripts.loading import Loading, amount_columns, plain_options, spelled

GAPS = "", "NA", "?"
# R's own words, and the names that a script gives to columns of its own.
TAKEN = {
    *("if", "else", "repeat", "while", "function", "for", "next", "break", "in", "TRUE", "FALSE"),
    *("NULL", "Inf", "NaN", "NA", "NA_integer_", "NA_real_", "NA_character_", "NA_complex_"),
    *("counts", "row_weights", "v"),
}


def literal(value: str | float) -> str:
    if not isinstance(value, str):
        return repr(float(value)).removesuffix(".0")
    escaped = re.sub(r'["\\]', r"\\\g<0>", value)
    return '"' + re.sub(r"[^ -~]", lambda found: f"\\U{ord(found[0]):08x}", escaped) + '"'


def vector(values: Iterable[str | float]) -> str:
    return f"c({', '.join(map(literal, values))})"


def symbols(dataset: Dataset) -> dict[str, str]:
    """R's name for each feature, and for the target."""
    found, taken = dict[str, str](), set(TAKEN)
    for name in (*dataset.features.columns, dataset.target):
        letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
        stem = symbol = re.sub(r"^(?![A-Za-z])", "x", re.sub(r"\W+", "_", letters).strip("_")[:60])
        while symbol in taken:
            symbol = f"{stem}_{len(taken)}" if symbol == stem else f"{symbol}_"
        taken.add(found.setdefault(name, symbol))
    return found


def _read(
    source: str,
    columns: Mapping[str, int],
    text: Iterable[int],
    gaps: Iterable[str],
    **options: str | int,
) -> str:
    kinds = ", ".join(f'V{j + 1} = "character"' for j in text)
    settings = ", ".join(f"{name} = {literal(value)}" for name, value in options.items())
    chosen = ",\n  ".join(f"{symbol} = cells[[{j + 1}]]" for symbol, j in columns.items())
    return (
        f"cells <- read.table({source}, {settings},\n"
        '  quote = "\\"", comment.char = "", fill = TRUE, encoding = "UTF-8"'
        f"{f', colClasses = c({kinds})' * bool(kinds)},\n"
        f"  na.strings = {vector(gaps)}, strip.white = TRUE)\n"
        f"data <- data.frame(\n  {chosen}\n)"
    )


def _reads_alike(content: bytes, table: Table) -> bool:
    """Whether R's reader agrees with pandas on the encoding and the quotes."""
    if not (dialect := table.dialect):
        return False
    unicode = content.isascii() or dialect.encoding.startswith("utf-8")
    marked = content.startswith(b"\xef\xbb\xbf") and not dialect.lines_above
    edge = rb"\s" + re.escape(dialect.separator.encode())
    quoted = rb'(?<![^%b\xbf])"(?:[^"]++|"")*+"(?![^%b])' % (edge, edge)
    return unicode and not marked and b'"' not in re.sub(quoted, b"", content)


def from_file(
    name: str, content: bytes, table: Table, roles: Roles, dataset: Dataset
) -> Loading | None:
    """From the user's own file, if a few plain lines of R give the same rows."""
    if roles.places(*TALLIES, WEIGHT) or roles.merged or not _reads_alike(content, table):
        return None
    options = plain_options(content, table, roles, keep_default_na=False, na_values=GAPS)
    if not options:
        return None
    frame, own, place = table.frame, symbols(dataset), roles.kinds.index(TARGET)
    columns = {own[frame.columns[j]]: j for j in (place, *roles.places(NUMBER, CATEGORY))}
    read = _read(
        literal(name),
        columns,
        [j for j in options["dtype"] if j in columns.values()],
        GAPS,
        sep=options["sep"].replace(r"\s+", ""),
        dec=options["decimal"],
        skip=options["skiprows"],
    )
    y = f"data${own[dataset.target]}"
    spellings = {c: spelled(frame[c]) for c in frame.columns[roles.places(CATEGORY, TARGET)]}

    def among(labels: tuple[str, ...]) -> str:
        cells = (cell for label, cell in spellings[dataset.target].items() if label in labels)
        return f"{y} %in% {vector(cells)}"

    lines = [read, f"data <- data[!is.na({y}), ]"]
    lines += [f"data <- data[!{among(roles.left_out)}, ]"] * bool(roles.left_out)
    if (fitted_rows(frame, roles) != has_target(frame, roles)).any():
        kept = "na.omit(data)" if roles.complete else "data[rowSums(!is.na(data)) > 1, ]"
        lines.append(
            f"data <- {kept}  # rows with gaps{' only' * (not roles.complete)} are left out"
        )
    if not roles.separate:
        test = among(roles.positive) if roles.cut is None else f"{y} >= {literal(roles.cut)}"
        lines.append(f"{y} <- as.numeric({test})")
    elif len(dataset.classes) == 2:
        lines.append(f"{y} <- as.numeric({among(dataset.labels[1])})")
    return Loading("Run it in the folder of its data file.", lines, spellings)


def from_points(
    points: str | bytes, dataset: Dataset, spellings: Mapping[str, Mapping[str, str]]
) -> Loading:
    """As `loading.from_points`. With more than two classes, `spellings` has the target's too."""
    own, features = symbols(dataset), dataset.features.columns.tolist()
    names = [*(own[name] for name in features), *amount_columns(dataset), own[dataset.target]]
    text = [j for j, name in enumerate(features) if name in spellings]
    text += [len(names) - 1] * (dataset.target in spellings)
    if isinstance(points, str):
        needs, source, lines = f"Run it in the folder of {points}.", literal(points), []
    else:
        rows = ",\n  ".join(map(literal, re.split(r"\r?\n", points.decode("utf-8-sig"))[:-1]))
        needs, source, lines = "It holds its own rows.", "text = rows", [f"rows <- c(\n  {rows}\n)"]
    read = _read(source, {name: j for j, name in enumerate(names)}, text, [""], sep=",", skip=1)
    return Loading(needs, [*lines, read], spellings)
