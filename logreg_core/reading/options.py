"""What a user can settle about a file, and how the reader asks when it is in doubt."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from logreg_core.errors import InputError

SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars", " ": "spaces"}
DECIMALS = {".": "point (1.5)", ",": "comma (1,5)"}


@dataclass(frozen=True)
class Reading:
    """None leaves a choice to the reader. Columns and sheets count from 0."""

    separator: Literal[",", ";", "\t", "|", " "] | None = None
    decimal: Literal[".", ","] | None = None
    header: bool | None = None
    skip: int | None = None  # lines above the header, or above the data if there is no header
    encoding: str | None = None
    sheet: int | None = None
    na_is_label: bool | None = None  # whether "NA" among text is a label rather than a gap
    as_text: tuple[int, ...] = ()  # columns to keep as text even if most cells are numbers
    as_numbers: tuple[int, ...] = ()  # columns to read as numbers even if they look like codes
    na_in: tuple[tuple[int, bool], ...] = ()  # `na_is_label` for single columns
    below_header: int | None = None  # rows between the names and the data
    # The rules for what is left open. A link must give the same fit for ever, so a rule that
    # would read an accepted file differently applies only from a new edition on.
    edition: Literal[1, 2] = 2

    def but(self, **choices: Any) -> "Reading":
        """With further choices. Those about rows and columns do not carry to another sheet."""
        if choices.get("sheet", self.sheet) != self.sheet:
            kept = Reading(decimal=self.decimal, na_is_label=self.na_is_label, edition=self.edition)
            return replace(kept, **choices)
        if "na_is_label" in choices:  # for all columns
            choices = {"na_in": ()} | choices
        return replace(self, **choices)


@dataclass(frozen=True)
class Alternative:
    title: str
    sample: str  # a few cells, as they come out this way
    choices: Mapping[str, Any]  # the fields of `Reading` that settle it


@dataclass(frozen=True)
class Doubt:
    """Plausible readings that give different fits. In a table's doubts, the first is in use."""

    question: str
    alternatives: tuple[Alternative, ...]


class Undecided(InputError):
    """A doubt in which no alternative is likely enough to go on with."""

    def __init__(self, question: str, alternatives: tuple[Alternative, ...] = ()) -> None:
        super().__init__(question)
        self.doubt = Doubt(question, alternatives)


def sample(*rows: Sequence[object]) -> str:
    """Lists of cells as a few short lines."""
    return "\n".join(
        " | ".join(" ".join(str(cell).split())[:24] for cell in row[:6]) + " | …" * (len(row) > 6)
        for row in rows
    )
